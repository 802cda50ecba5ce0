"""The More panel, which privately lists what the presser may do at that moment."""

from contextlib import suppress
from typing import ClassVar, Literal

from bot.game.day.weather import GenerateWeather
from bot.game.intent import Actor, Intent
from bot.game.party import Party
from bot.game.splits.rejoining import Rejoin
from bot.game.splits.splitting import Switch
from bot.game.supplies.foraging import ToggleForaging, able_to_forage
from bot.game.travel.journeys import Travel
from bot.game.turns.schedule import PauseClock, ResumeClock
from bot.game.undo import Undo
from bot.model.fields import declared
from bot.model.records import MAX_CHARACTERS
from bot.storage import log
from bot.text.refusal import Refusal
from bot.ui.components.card import Button, Card, heading
from bot.ui.components.ruleset_buttons import ruleset_buttons
from bot.ui.components.views import Context, View, or_cancel
from bot.ui.forms import characters, new_characters, settings, supplies, travel, weather
from bot.ui.history.dice_counts import ShowDice
from bot.ui.history.downloads import ExportJournal, ExportParty
from bot.ui.history.log_pages import LoggedDayForm, ShowLog
from bot.ui.menus.help import ShowHelp
from bot.ui.party.clock_cards import ShowSchedule
from bot.ui.party.forecast_card import ShowForecast
from bot.ui.party.sheet_card import ShowSheet
from bot.ui.party.status_card import ShowStatus
from bot.ui.planning import forms
from bot.ui.wording.summaries import describe_events

Section = Literal["Characters", "Weather options", "Log", "Settings"]
# A menu maps labels to intents. An entry that is of no use as the party stands is None.
Menu = dict[str, Intent | None]


class OfferUndo(View, frozen=True, kw_only=True):
    """A confirmation of Undo. An undone roll cannot be had again, so one slip must not be enough."""

    who: ClassVar = "gm"
    doing: ClassVar = Undo.doing

    async def card(self, context: Context) -> Card:
        party = await context.party()
        if not (step := await log.latest_step(await context.database(), party)):
            raise Refusal("There is nothing more to undo.")
        undo = Button("Undo", Undo(entry_id=step.span.first), "danger")
        return Card(
            ["**Take this back?**", *describe_events(party, step.events)], or_cancel(undo), private=True
        )


def _if(condition: object, intent: Intent) -> Intent | None:
    return intent if condition else None


def _for_a_gm(party: Party, neighbours: int, has_kin: bool) -> Menu:
    """Return a GM's panel. While the party is split, a further split is under Characters."""
    schedule = party.local.schedule
    return {
        "Weather": weather.WeatherForm(),
        "Supplies": supplies.SuppliesForm(),
        **{button.label: button.intent for button in ruleset_buttons(party).under_more(party)},
        "Route": forms.RouteForm(),
        "Odds": _if(party.present, forms.OddsForm()),
        "Wounds": _if(party.present, characters.WoundForm()),
        "Rest in safety": _if(party.characters and not party.all_dead, characters.RestForm()),
        "Travel": _if(party.anyone_standing, Travel() if party.route else travel.JourneyForm()),
        "Pause": _if(party.local.running, PauseClock()),
        "Resume": _if(party.present and schedule and schedule.paused, ResumeClock()),
        "Split": _if(party.present and party.characters[1:] and not has_kin, characters.SplitForm()),
        "Switch": _if(neighbours, Switch()),
        "Rejoin": _if(has_kin, Rejoin()),
        "Party status": ShowStatus(),
        "Undo": OfferUndo(),
        "Characters": ShowPanel(section="Characters"),
        "Weather options": ShowPanel(section="Weather options"),
        "Log": ShowPanel(section="Log"),
        "Settings": ShowPanel(section="Settings"),
    }


def _for_a_player(party: Party, actor: Actor) -> Menu:
    can_forage = any(map(actor.owns, able_to_forage(party)))
    return {
        "Party status": ShowStatus(private=True),
        "Sheet": _if(party.characters, ShowSheet(private=True)),
        "Forage": _if(can_forage, ToggleForaging()),
        "Join": _if(len(party.characters) < MAX_CHARACTERS, new_characters.JoinForm()),
        "Odds": _if(party.present, forms.OddsForm()),
        "Route": _if(party.present, forms.RouteForm()),
        "Log": ShowPanel(section="Log"),
        "Help": ShowHelp(),
    }


def _in_section(party: Party, section: Section) -> Menu:
    match section:
        case "Characters":
            living = [character for character in party.characters if not character.dead]
            has_room = len(party.characters) < MAX_CHARACTERS
            return {
                "Sheets": _if(party.characters, ShowSheet(private=True)),
                "Add characters": new_characters.RosterForm(),
                "Add hirelings": _if(has_room, new_characters.HireForm()),
                "Foraging": _if(able_to_forage(party), characters.ForagingForm()),
                "Effects": _if(party.present, characters.EffectForm()),
                "Away or back": _if(living, characters.WhereaboutsForm()),
                "Split": _if(party.present and party.characters[1:], characters.SplitForm()),
            }
        case "Weather options":
            switch = "Stop generating" if party.auto_weather else "Generate the weather"
            return {
                "Difficulty": weather.DifficultyForm(),
                "Hazards": _if(declared(party.rules.conditions_type), weather.HazardForm()),
                switch: GenerateWeather(enabled=not party.auto_weather),
                "Forecast": _if(party.auto_weather or party.route, ShowForecast()),
            }
        case "Log":
            return {
                "Latest days": ShowLog(private=True),
                "One day": LoggedDayForm(),
                "Dice rolled": ShowDice(private=True),
                "Export the log": ExportJournal(),
                "Export the party": ExportParty(),
            }
        case "Settings":
            return {
                "Party settings": settings.SettingsForm(),
                "House rules": settings.HouseRulesForm(),
                "Clock": ShowSchedule(),
                "Rename the party": settings.RenameForm(),
                "Help": ShowHelp(),
            }


def _may(actor: Actor, intent: Intent) -> bool:
    with suppress(Refusal):
        intent.permit(actor)
        return True
    return False


def _button(label: str, intent: Intent) -> Button:
    """Return an entry's button. One that opens another level of the panel replaces this level."""
    is_level = isinstance(intent, ShowPanel)
    return Button(label, intent, replaces=is_level, lower_row=is_level)


class ShowPanel(View, frozen=True, kw_only=True):
    who: ClassVar = "anyone"

    section: Section | None = None

    async def card(self, context: Context) -> Card:
        party, actor = await context.party(), await context.actor()
        if self.section:
            menu = _in_section(party, self.section) | {"Back": ShowPanel()}
        elif actor.is_gm:
            database = await context.database()
            neighbours = len(database.parties_in_channel(party.local.channel)) - 1
            menu = _for_a_gm(party, neighbours, has_kin=bool(await database.related_parties(party)))
        else:
            menu = _for_a_player(party, actor)
        buttons = [_button(label, intent) for label, intent in menu.items() if intent and _may(actor, intent)]
        return Card([heading(self.section or party.name)], buttons, private=True)
