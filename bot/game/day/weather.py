"""Setting the terrain, weather and season, and forecasting them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from bot.game.action import Action, Draft
from bot.game.conditions import generated_weather, itinerary
from bot.game.day.calendar import announce_day, open_day
from bot.game.events import RouteSet, SettingsChanged, TomorrowSet
from bot.game.intent import Question
from bot.game.morning import stranded_tomorrow
from bot.game.party import Leg, Party, names
from bot.game.validation import with_changes
from bot.model.conditions import MAX_WEATHER_DAYS, Conditions, Modifier, Season, Terrain, Weather
from bot.model.fields import Options, check_options, declared
from bot.text.names import clean_name, name_key
from bot.text.phrases import join_words, plural
from bot.text.refusal import Refusal

FORECAST_DAYS = 7

When = Literal["today", "tomorrow"]


def change_today(party: Party, leg: Leg | None, changes: Mapping[str, object]) -> None:
    options = itinerary.weighted(party.conditions, leg, changes, generated=party.auto_weather, new_day=False)
    party.conditions = itinerary.pick(options, party.weather_seed, party.day)


def forget_other_place(party: Party, terrain: str) -> None:
    """Drop tomorrow's settings, except the weather and season, if they were set for another terrain."""
    if party.tomorrow.get("terrain", terrain) != terrain:
        party.unset_tomorrow(*party.tomorrow.keys() - {"weather", "days", "season"})


def _tomorrows_conditions(party: Party) -> Conditions:
    leg = next(iter(itinerary.legs_ahead(party)), None)
    [conditions] = itinerary.weighted(party.conditions, leg, party.tomorrow, generated=False)
    return conditions


def _forget_stray_weather(party: Party, was: Conditions) -> None:
    """Drop the weather set for tomorrow, if tomorrow's terrain or season never has that weather."""
    now = _tomorrows_conditions(party)
    if (now.terrain, now.season) != (was.terrain, was.season) and not generated_weather.natural(now):
        party.unset_tomorrow("weather", "days")


@contextmanager
def changing_course(party: Party) -> Iterator[None]:
    was = _tomorrows_conditions(party)
    yield
    _forget_stray_weather(party, was)


def _set_tomorrow(party: Party, changes: Options, was: Conditions) -> None:
    """Add these changes to tomorrow's. `was` is how tomorrow stood before any change to the route."""
    if "terrain" in changes:
        forget_other_place(party, str(changes["terrain"]))
    if "weather" in changes:  # The days belonged to the weather that this replaces.
        party.unset_tomorrow("days")
    party.tomorrow = party.tomorrow | changes
    _forget_stray_weather(party, was)
    party.tomorrow = party.tomorrow | changes  # Weather that is named in this change holds anywhere.


def outcomes(party: Party, when: When, changes: Options) -> list[Conditions]:
    """Return every set of conditions that the day could have after these changes."""
    generated = party.auto_weather
    if when == "today":
        return list(itinerary.weighted(party.conditions, None, changes, generated=generated, new_day=False))
    trial = replace(party)
    _set_tomorrow(trial, changes, _tomorrows_conditions(party))
    legs: list[Leg | None] = [*itinerary.legs_ahead(party)[:1]]
    if not legs or "terrain" in changes:  # A new terrain may mean that the party leaves the route.
        legs.append(None)
    by_leg = [itinerary.weighted(party.conditions, leg, trial.tomorrow, generated=generated) for leg in legs]
    return [conditions for options in by_leg for conditions in options]


def _fewest_changes(party: Party, when: When, wanted: Options) -> Options:
    """Return the fewest changes that give the wanted conditions, allowing for what each one clears."""
    changes: Options = {}
    while missing := {
        name: value
        for name, value in wanted.items()
        if name not in changes and any(getattr(day, name) != value for day in outcomes(party, when, changes))
    }:
        changes |= missing
    usual = party.conditions if when == "today" else _tomorrows_conditions(party)
    if changes.get("weather") != usual.weather:
        return changes
    # The weather is named only so that it stays, and so what goes with it stays too.
    kept = ["days"] if "terrain" in changes else ["days", "difficulty", "label", *usual.weather_fields]
    renamed = itinerary.apply_changes(usual, {"weather": usual.weather})
    lost = {name: getattr(usual, name) for name in kept if getattr(usual, name) != getattr(renamed, name)}
    return lost | {name: wanted[name] for name in kept if name in wanted} | changes


def _without_overrides(leg: Leg, changes: Options) -> Leg:
    if "water" in changes and leg.terrain != "rest":
        leg = replace(leg, water=bool(changes["water"]))
    if changes.get("season", leg.season) != leg.season:
        leg = replace(leg, season=None)
    return replace(leg, weather=None, entered=False) if changes.keys() & {"weather", "days"} else leg


def _read_difficulty(party: Party, typed: str) -> float | None:
    word, grades = name_key(typed.replace("-", " ").replace("_", " ")), party.conditions.grades
    # A phone may send a suggestion's label in place of its value.
    known = grades | {f"{grade} ({value})": value for grade, value in grades.items()}
    try:
        return None if word == "auto" else party.rules.read_difficulty(known.get(word, typed))
    except Refusal as refusal:
        words = join_words([*grades, "auto"], "or")
        raise Refusal(f"Difficulty: {refusal} It can also be {words}.") from None


class SetWeather(Action, frozen=True, kw_only=True):
    """Change today's conditions or tomorrow's. On a complete day, that opens the next."""

    who: ClassVar = "gm"
    doing: ClassVar = "set the weather"

    terrain: Terrain | None = None
    weather: Weather | None = None
    season: Season | None = None
    difficulty: str | None = None
    modifier: Modifier | None = None
    options: Options = {}  # These are values for the rule set's own conditions.
    label: str | None = None  # An empty label clears the old one.
    water: bool | None = None
    days: Annotated[int, Meta(ge=1, le=MAX_WEATHER_DAYS)] | None = None  # The weather lasts this long.
    when: When | None = None
    route: Literal["detour", "leave"] | None = None  # This says what a terrain off the route means.
    as_a_whole: bool = False  # The values describe the whole day, so only those that differ are applied.

    def relies_on(self, party: Party) -> object:
        return itinerary.outlook(party), party.complete

    def _changes(self, party: Party) -> Options:
        check_options(self.options, declared(party.rules.conditions_type), party.rules.title)
        changes = self.given("terrain", "weather", "season", "modifier", "water", "days") | self.options
        if self.difficulty is not None:
            changes["difficulty"] = _read_difficulty(party, self.difficulty)
        if self.label is not None:
            changes["label"] = self.label and clean_name(self.label, "label")
        if not changes:
            raise Refusal("Give at least one condition. /weather show tells you today's.")
        with_changes(party.conditions, changes, party.rules.title)
        return changes

    def _when(self, party: Party) -> When:
        if self.when or not party.underway:
            return self.when or "today"
        if not (waiting := party.waiting):
            return "tomorrow"
        who = join_words(names(waiting)) if len(waiting) <= 6 else plural(len(waiting), "character")
        raise Question(
            f"Day {party.day} is partly rolled. Should {who} face this today, or does it start tomorrow?",
            [("Today", replace(self, when="today")), ("Tomorrow", replace(self, when="tomorrow"))],
        )

    def _fit_route(self, draft: Draft, when: When, changes: Options) -> None:
        party = draft.party
        days = itinerary.legs_by_day(party.route) if when == "today" else itinerary.legs_ahead(party)
        if not (party.route and days) or (when == "today" and not (party.moves_today or party.moved_today)):
            return
        leg = days[0]
        planned = party.conditions.terrain if when == "today" or leg.terrain == "rest" else leg.terrain
        if changes.get("terrain", planned) == planned:
            if when == "today" and party.underway and party.finished_leg:
                party.finished_leg = _without_overrides(party.finished_leg, changes)
            else:
                legs = list(party.route)
                index = int(when == "tomorrow" and party.moves_today and legs[0].days == 1)
                legs[index] = _without_overrides(legs[index], changes)
                party.route = tuple(legs)
        elif self.route == "leave":
            itinerary.leave_leg(party)
            party.route, party.route_day = None, 0
            draft.log(RouteSet(legs=None))
        elif not self.route:
            raise Question(
                f"The route has {planned} for {when}. Is {self.terrain} for that day only, or does the party "
                "leave the route?",
                [
                    ("For one day", replace(self, when=when, route="detour")),
                    ("Leave the route", replace(self, when=when, route="leave")),
                ],
            )

    def apply(self, draft: Draft) -> None:
        party = draft.party
        changes, when = self._changes(party), self._when(party)
        if self.days and not self.weather and when == "tomorrow":
            raise Refusal("Say which weather lasts that long from tomorrow.")
        if self.as_a_whole and not (changes := _fewest_changes(party, when, changes)):
            raise Refusal(f"For {when}, everything is already as you have it, so nothing has changed.")
        was = _tomorrows_conditions(party)
        self._fit_route(draft, when, changes)
        if when == "today":
            change_today(party, None, changes)
            _forget_stray_weather(party, was)
            announce_day(draft)
            return
        _set_tomorrow(party, changes, was)
        if party.complete:
            open_day(draft)
            announce_day(draft)
        else:
            draft.log(TomorrowSet(values=party.tomorrow))


class GenerateWeather(Action, frozen=True, kw_only=True):
    who: ClassVar = "gm"
    doing: ClassVar = "switch generated weather"

    enabled: bool

    def relies_on(self, party: Party) -> object:
        return party.auto_weather

    def apply(self, draft: Draft) -> None:
        if draft.party.auto_weather == self.enabled:
            raise Refusal(f"Generated weather is already {'on' if self.enabled else 'off'}.")
        draft.party.auto_weather = self.enabled
        draft.log(SettingsChanged(values={"auto_weather": self.enabled}))


def forecast(party: Party) -> list[tuple[int, Conditions, bool]]:
    """Return each coming day's number, its conditions, and whether the route has a rest on it."""
    if not (party.auto_weather or party.route):
        raise Refusal("The weather stays as you set it, so there is no forecast. /weather auto changes that.")
    legs: list[Leg | None] = [] if stranded_tomorrow(party) else [*itinerary.legs_ahead(party)]
    conditions, changes, days = party.conditions, party.tomorrow, []
    for day, leg in enumerate(legs + [None] * (FORECAST_DAYS - len(legs)), party.day + 1):
        options = itinerary.weighted(conditions, leg, changes, generated=party.auto_weather)
        conditions, changes = itinerary.pick(options, party.weather_seed, day), {}
        days.append((day, conditions, leg is not None and leg.terrain == "rest"))
    return days
