"""Builds the odds card, for the next test or for a trek. That works out the odds, so it is heavy work."""

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar

from msgspec.structs import replace

from bot.game.party import Days, Leg
from bot.game.travel.route_parser import show_route
from bot.game.validation import validated
from bot.model.conditions import Season, Terrain, Weather
from bot.odds.estimate import trek_odds
from bot.odds.sampler import OddsCache
from bot.odds.trek import Trek, starts_stranded, trek_ahead
from bot.text.phrases import join_words, plural, when
from bot.ui.components.card import Button, Card, dotted, heading, lines, show_all, small
from bot.ui.components.views import Context, View
from bot.ui.planning import character_risks, party_risks
from bot.ui.planning.advice_lines import buttons_of, tip_lines, tips_for, tips_in_brief
from bot.ui.planning.risk_chart import risk_chart
from bot.ui.wording.party_rolls import party_roll_words
from bot.ui.wording.ruleset_words import label, show_conditions, words_for

MOST_LEGS = 3


def legs_line(legs: tuple[Leg, ...], opening: str = "", *, in_full: bool) -> str:
    """Return a route as plain text. A long one has only its first legs, and a count of the others."""
    shown = legs if in_full or len(legs) <= MOST_LEGS else legs[: MOST_LEGS - 1]
    others = when(len(shown) < len(legs), f", +{len(legs) - len(shown)}")
    return f"{opening}{show_route(shown)}{others}".capitalize()


def _day_range(trek: Trek) -> str:
    last = trek.first_day + len(trek.legs) - 1
    return f"days {trek.first_day:,} to {last:,}" if last > trek.first_day else f"day {last:,}"


def _suppositions(trek: Trek) -> str:
    values = [label(str(value)) for value in trek.supposing.values()]
    return f"supposing {join_words(values)}" if values else ""


def _in_sequence(values: Sequence[str], kind: str) -> str:
    """Name the values in the order that they come, or say only that they change if there are many."""
    runs = [label(value) for value, _ in groupby(values)]
    return f"changing {kind}" if len(runs) > 2 else ", then ".join(runs)


def season_and_weather(trek: Trek) -> str:
    """Return, as plain text, the season and weather that the figures are for, and what was supposed."""
    days = trek.daily_conditions()
    season = _in_sequence([day.season for day in days], "seasons")
    weather = _in_sequence([day.weather for day in days if not day.sheltered], "weather")
    if trek.party.auto_weather:
        weather = "generated weather"
    given = trek.supposing
    return dotted(
        when("season" not in given, season), when("weather" not in given, weather), _suppositions(trek)
    )


def stranded_note(trek: Trek) -> str:
    """Say, as plain text, how long the party stays where it is, if it starts the trek stranded."""
    how_long = "until someone wakes" if trek.party.cannot_travel else f"on day {trek.first_day:,}"
    return when(starts_stranded(trek.party), f"Stranded {how_long}")


def _one_days_heading(trek: Trek) -> str:
    title = f"🎲 Odds for {_day_range(trek)}"
    conditions, *others = trek.conditions(0, trek.party.conditions)
    if others:
        return heading(title, dotted(conditions.terrain.capitalize(), season_and_weather(trek)))
    difficulty = words_for(trek.party).difficulty(conditions)
    return heading(title, dotted(show_conditions(conditions), _suppositions(trek)), difficulty)


def trek_card(
    trek: Trek, title: str, *details: str, buttons: Sequence[Button] = (), in_full: bool = False
) -> Card:
    """Build the odds card for a trek. A single test has a heading of its own, in place of `title`."""
    party = trek.party
    cache: OddsCache = {}
    odds = trek_odds(trek, cache=cache, explain=True)
    if len(trek.legs) == 1 and not (trek.route or trek.rests(0)):
        top, rows = _one_days_heading(trek), character_risks.at_one_test(trek, odds)
        verdict = stores = ""
    else:
        top = heading(
            title,
            *details,
            dotted(when(in_full or not trek.route, _day_range(trek)), season_and_weather(trek)).capitalize(),
            stranded_note(trek),
        )
        rows, verdict = character_risks.over_a_trek(trek, odds), party_risks.verdict(trek, odds)
        stores = (
            party_risks.stores_in_full(trek)
            if in_full
            else party_risks.shortages(trek) or party_risks.needs(trek)
        )
    notable = len([row for row in rows if row.brief])
    tips = tips_for(trek, odds, cache, in_full)
    tips = tips if in_full else tips_in_brief(tips, notable)
    every_figure = in_full or party_risks.only_name(trek)
    people = character_risks.in_full(rows) if every_figure else character_risks.crowd_lines(rows)
    cause = party_risks.cause_line(party, odds, in_full=in_full) if notable else ""
    blocks = [
        lines(top, verdict, cause, people),
        lines(stores, small(party_roll_words(party.ruleset).odds_note(trek)), tip_lines(tips)),
        when(in_full, party_risks.method_note(party, odds)),
    ]
    chart = risk_chart([("", trek, odds)])
    return Card(blocks, [*buttons, *buttons_of(tips)], party_risks.accent(odds), chart=chart)


def odds_card(trek: Trek, in_full: bool = False) -> Card:
    title = f"🎲 Odds for {plural(len(trek.legs), 'day')}"
    return trek_card(trek, title, legs_line(trek.as_legs(), in_full=in_full), in_full=in_full)


class LookAhead(View, frozen=True, kw_only=True):
    """A view of the odds, which has a brief form and a full one."""

    who: ClassVar = "anyone"

    private: bool = False
    in_full: bool = False

    def with_show_all(self, card: Card) -> Card:
        """Add Show all to a brief card, since only the full one says how the odds were found."""
        if not self.in_full:
            card.buttons = [*card.buttons, show_all(replace(self, in_full=True, private=True))]
        return card


class ShowOdds(LookAhead, frozen=True, kw_only=True):
    heavy: ClassVar = True

    days: Days | None = None
    character: str | None = None
    terrain: Terrain | None = None
    weather: Weather | None = None
    season: Season | None = None

    async def card(self, context: Context) -> Card:
        supposing = validated(self).given("terrain", "weather", "season")
        trek = trek_ahead(await context.party(), self.days, supposing, self.character)
        return self.with_show_all(await context.compute(odds_card, trek, self.in_full))
