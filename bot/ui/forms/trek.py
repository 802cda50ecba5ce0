"""Forms for the trek: conditions, supplies, rest and the way ahead."""

from abc import abstractmethod
from typing import ClassVar, cast, get_args

from bot.game import itinerary
from bot.game.calendar import A_NIGHT, Rest
from bot.game.intent import Intent
from bot.game.party import Party
from bot.game.restocking import AddSupplies, SetSupplies, StopCounting
from bot.game.rolling import Survive
from bot.game.supplies import STORES
from bot.game.weather import GenerateWeather, SetWeather, When
from bot.rules.conditions import GRADES, Conditions, Season, Terrain, Weather
from bot.rules.shadowrun.targets import Ground, Toxic
from bot.text.numbers import show
from bot.text.phrases import listing
from bot.text.refusal import Refusal
from bot.ui.forms.fields import Field, choice, number, tick
from bot.ui.forms.form import UNCHANGED, CharacterForm, Entries, Page, PartyForm


def _to_set(party: Party) -> Conditions:
    """Today's conditions or, once today is over, tomorrow's as far as they are not generated."""
    if not party.complete:
        return party.conditions
    leg = party.route[0] if party.route else None
    return next(iter(itinerary.possible(party.conditions, leg, party.tomorrow, generated=False)))


class _ConditionsForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = SetWeather.doing
    title: ClassVar[str]

    @abstractmethod
    def fields(self, party: Party, conditions: Conditions) -> list[Field]: ...

    def layout(self, party: Party) -> Page:
        usual = "tomorrow" if party.complete else None if party.underway else "today"
        fields = [*self.fields(party, _to_set(party)), choice("when", "When", get_args(When), usual)]
        return Page(f"{self.title}, day {party.day + party.complete}", fields, (party.day, party.complete))

    def intent(self, party: Party, entries: Entries) -> Intent:
        if set(entries.changes) == {"when"}:
            raise Refusal(UNCHANGED)
        return SetWeather(**entries.changes)


class WeatherForm(_ConditionsForm, frozen=True, kw_only=True):
    title: ClassVar = "Weather"

    def fields(self, party: Party, conditions: Conditions) -> list[Field]:
        generated = party.complete and party.auto_weather and "weather" not in party.tomorrow
        weather, hint = (
            (None, "Leave it empty to have it generated") if generated else (conditions.weather, "")
        )
        return [
            choice("terrain", "Terrain", get_args(Terrain), conditions.terrain),
            choice("weather", "Weather", get_args(Weather), weather, hint),
            choice("season", "Season", get_args(Season), conditions.season),
            tick(
                "water",
                "Water here",
                conditions.water,
                "Nobody draws on that store, until the terrain changes",
            ),
        ]


class DifficultyForm(_ConditionsForm, frozen=True, kw_only=True):
    title: ClassVar = "Difficulty"

    def fields(self, party: Party, conditions: Conditions) -> list[Field]:
        own = "" if conditions.difficulty is None else show(conditions.difficulty)
        hint = f"A number, or {listing(GRADES, 'or')}. Empty follows the terrain"
        return [
            Field("difficulty", "Difficulty", own, hint, empty="auto"),
            number("modifier", "Modifier", conditions.modifier, "Positive is harder", empty=0),
            Field("label", "Label", conditions.label, "Your own name for the place or the day", empty=""),
        ]


class HazardForm(_ConditionsForm, frozen=True, kw_only=True):
    title: ClassVar = "Hazards"

    def fields(self, party: Party, conditions: Conditions) -> list[Field]:
        ground = cast(Ground, conditions)
        toxic = {str(tn): f"TN +{tn}" if tn else "No" for tn in get_args(Toxic)}
        hazards = {"auto": "As the conditions have it", "normal": "Normal: 1d6", "extreme": "Extreme: 2d6"}
        return [
            choice("toxic", "Toxic terrain", toxic, str(ground.toxic))._replace(read=int),
            choice("hazard", "Hazard", hazards, ground.hazard),
        ]


class ClimateForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = GenerateWeather.doing

    def layout(self, party: Party) -> Page:
        hint = "Each new day brings its own, from the terrain and the season"
        return Page("Generated weather", [tick("enabled", "Generate the weather", party.auto_weather, hint)])

    def intent(self, party: Party, entries: Entries) -> Intent:
        return GenerateWeather(**entries.changes)


class SuppliesForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = SetSupplies.doing

    def layout(self, party: Party) -> Page:
        hint = "Person-days. +10 or -10 adds or takes away. Empty is not counted"
        stocks = [number(store, store.capitalize(), getattr(party.supplies, store), hint) for store in STORES]
        return Page("Supplies", stocks)

    def intent(self, party: Party, entries: Entries) -> Intent:
        if not (changed := entries.changed):
            raise Refusal(UNCHANGED)
        if all(amount is None for amount in changed.values()):
            return StopCounting(**dict.fromkeys(changed, True))
        signed = [not entries.submission.entry(store)[:1].isdigit() for store in changed]
        if None in changed.values() or any(signed) != all(signed):
            raise Refusal("Change both stores in the same way, or one at a time: a total, + or -, or empty.")
        return (AddSupplies if any(signed) else SetSupplies)(**changed)


def _rest_fields() -> list[Field]:
    return [
        number("days", "Days", hint="In a safe place, with no tests"),
        number("hours", "Hours", hint=f"With neither, the rest is a night: {A_NIGHT} hours"),
    ]


class RestForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = Rest.doing

    def layout(self, party: Party) -> Page:
        return Page("Rest the party", _rest_fields(), party.day)

    def intent(self, party: Party, entries: Entries) -> Intent:
        return Rest(**entries.given)


class RestAloneForm(CharacterForm, frozen=True, kw_only=True):
    doing: ClassVar = Rest.doing

    def layout(self, party: Party) -> Page:
        return Page(f"Rest for {self.character(party).name}", _rest_fields())

    def intent(self, party: Party, entries: Entries) -> Intent:
        return Rest(character=self.character(party).name, **entries.given)


class JourneyForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = "play a journey"

    def layout(self, party: Party) -> Page:
        hint = "It stops early if someone is badly hurt, or a store runs out"
        return Page(
            "Play several days", [number("days", "Days", hint=hint)._replace(required=True)], party.day
        )

    def intent(self, party: Party, entries: Entries) -> Intent:
        return Survive(**entries.changes)
