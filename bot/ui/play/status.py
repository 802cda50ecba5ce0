"""How things stand: the party, a sheet, the house rules and the forecast."""

from typing import ClassVar

from bot.game import daily
from bot.game.founding import StartParty
from bot.game.intent import Actor
from bot.game.legs import show_route
from bot.game.party import Party
from bot.game.weather import forecast
from bot.model.fields import declared
from bot.model.sheets import show_field
from bot.rulesets import installed
from bot.text.phrases import escape, when
from bot.ui.card import Button, Card, heading, lines, notice, small
from bot.ui.forms.arrivals import START
from bot.ui.play import controls, day_card
from bot.ui.play.dangers import dangers, takes_long
from bot.ui.play.sheet_card import standing
from bot.ui.views import Context, View
from bot.ui.wording import words
from bot.ui.wording.crowds import CROWD, alike, headline, is_crowd
from bot.ui.wording.words import place, sky


def _members(party: Party) -> str:
    """The worst hurt first. Those who need no track share lines, as do hirelings and crowds."""
    leader, flags = daily.leader(party), dangers(party)
    crowd = is_crowd(party, party.characters)
    members = sorted(party.characters, key=lambda c: (c.dead, c.hireling, -party.rules.severity(c.wounds)))
    standings = [(c, lines(standing(party, c, leader), flags.get(c.id, ""))) for c in members]
    groups = alike(
        (text if crowd or c.hireling or c.dead or not any(c.wounds) else c.id, (c.name, text))
        for c, text in standings
    )
    return lines(*[headline([name for name, _ in group], group[0][1]) for group in groups])


def status(party: Party) -> Card:
    plans = day_card.todays_plans(party)
    settings = [
        party.rules.title,
        *words(party).settings(party.rules),
        when(party.food != "auto", f"food: {party.food}"),
        when(party.auto_weather, "generated weather"),
    ]
    blocks = [
        day_card.day_heading(party, *settings),
        _members(party),
        lines(
            day_card.stores(party),
            f"🧭 Ahead: {show_route(party.route)}" if party.route else "",
            day_card.warnings(party),
            day_card.still_to_roll(plans) if plans else day_card.no_plans(party),
            day_card.deadline(party),
        ),
    ]
    return Card(blocks, controls.day_buttons(party, plans), with_gm_menu=True)


def no_party(actor: Actor) -> Card:
    if not actor.is_gm:
        return notice("This channel has no party yet. Ask a GM to start one.")
    samples = [
        Button(f"Sample party: {game.rules.title}", StartParty(ruleset=name, sample=True))
        for name, game in installed().items()
    ]
    return notice("This channel has no party yet. Start your own, or try a sample.", [START, *samples])


class ShowStatus(View, frozen=True, kw_only=True):
    who: ClassVar = "anyone"

    private: bool = False

    async def card(self, context: Context) -> Card:
        party = await context.party()
        return await context.compute(status, party) if takes_long(party) else status(party)


class ShowHouseRules(View, frozen=True, kw_only=True):
    who: ClassVar = "anyone"

    async def card(self, context: Context) -> Card:
        house = (await context.party()).rules.house_rules
        rules = [
            lines(f"`{name}`: {escape(show_field(getattr(house, name)))}", small(field.hint))
            for name, field in declared(type(house)).items()
        ]
        return Card([heading("House rules"), lines(*rules)])


class ShowForecast(View, frozen=True, kw_only=True):
    who: ClassVar = "gm"
    doing: ClassVar = "see the forecast"

    async def card(self, context: Context) -> Card:
        party = await context.party()
        days = forecast(party)
        rows = [
            lines(
                f"⛺ **Day {day}** · rest"
                if resting
                else f"{sky(to_come)} **Day {day}** · {escape(place(to_come))}",
                small(when(len(days) <= 2 * CROWD and not resting, words(party).difficulty(to_come))),
            )
            for day, to_come, resting in days
        ]
        note = "For your eyes only. It holds until you set other conditions."
        return Card([heading("Forecast", note), lines(*rows)])
