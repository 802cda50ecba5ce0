"""The GM's menu. Each entry looks at the party only when it is chosen, so a menu never goes out of date."""

from functools import cache
from typing import ClassVar

from bot.game.undo import Undo
from bot.model.fields import declared
from bot.rulesets import rules_of
from bot.storage import log
from bot.text.refusal import Refusal
from bot.ui.card import Button, Card, Menu, choosing, notice
from bot.ui.forms import arrivals, plans, preferences, trek
from bot.ui.forms.sheets import WoundForm
from bot.ui.history.logbook import ShowLog
from bot.ui.play.clock_cards import ShowSchedule
from bot.ui.play.day_card import ShowDay
from bot.ui.play.sheet_card import NOBODY, ShowSheet
from bot.ui.play.status import ShowForecast, ShowStatus
from bot.ui.views import Cancel, Context, View
from bot.ui.wording.telling import told


class ChooseWounds(View, frozen=True, kw_only=True):
    who: ClassVar = "gm"
    doing: ClassVar = "change everyone's wounds"

    async def card(self, context: Context) -> Card:
        living = [character for character in (await context.party()).characters if not character.dead]
        if not living:
            raise Refusal(NOBODY)
        card = notice("Whose wounds? To correct a track, open their sheet under Characters.")
        return choosing(card, "Choose a character", [Button(c.name, WoundForm(of=c.id)) for c in living])


class OfferUndo(View, frozen=True, kw_only=True):
    """An undone roll cannot be had again, so a slip in a menu must not be enough."""

    who: ClassVar = "gm"
    doing: ClassVar = Undo.doing

    async def card(self, context: Context) -> Card:
        party = await context.party()
        if not (step := await log.latest_step(await context.database(), party)):
            raise Refusal("There is nothing more to undo.")
        return Card(
            ["**Take this back?**", *told(party, step.events)],
            [
                Button("Undo", Undo(entry_id=step.span.first), "danger"),
                Button("Cancel", Cancel(), replaces=True),
            ],
        )


@cache
def gm_menu(ruleset: str) -> Menu:
    entries = {
        "Weather": trek.WeatherForm(),
        "Supplies": trek.SuppliesForm(),
        "Wounds": ChooseWounds(),
        "Rest": trek.RestForm(),
        "Route": plans.RouteForm(),
        "Odds": plans.OddsForm(),
        "Play several days": trek.JourneyForm(),
        "Characters": ShowSheet(private=True),
        "Add characters": arrivals.RosterForm(),
        "Add hirelings": arrivals.HireForm(),
        "Difficulty": trek.DifficultyForm(),
        **({"Hazards": trek.HazardForm()} if declared(rules_of(ruleset).conditions_type) else {}),
        "Generated weather": trek.ClimateForm(),
        "Forecast": ShowForecast(),
        "Today's card": ShowDay(),
        "Party status": ShowStatus(),
        "Log": ShowLog(private=True),
        "Clock": ShowSchedule(),
        "Settings": preferences.SettingsForm(),
        "House rules": preferences.HouseRulesForm(),
        "Rename the party": preferences.RenameForm(),
        "Undo": OfferUndo(),
    }
    return Menu("GM's menu", [Button(label, intent) for label, intent in entries.items()])
