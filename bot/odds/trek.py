"""Defines a trek, which is the days that the odds are asked about, and the figures that answer."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.game.conditions import itinerary
from bot.game.day import daily_tests
from bot.game.morning import start_morning, stranded_tomorrow
from bot.game.party import Leg, Party
from bot.game.supplies import food_and_water
from bot.game.travel import routes
from bot.model.character import Character
from bot.model.conditions import Conditions, Season
from bot.model.fields import Options
from bot.model.records import Wounds
from bot.model.ruleset import Plan


class WeatherSettings(NamedTuple):
    """What decides a day's conditions, apart from the route and the day before."""

    changes: tuple[tuple[str, object], ...]
    generated: bool
    new_day: bool


class Trek(Struct, frozen=True, dict=True):
    """A party and the days ahead of it."""

    party: Party
    legs: Sequence[Leg | None]  # There is one for each day from the next test. None means no move.
    supposing: Options = {}  # These conditions hold on every day.
    about: int | None = None  # If set, the party's figures are about only this character.
    route: tuple[Leg, ...] | None = None  # This is set if the days all belong to one route.
    planned: bool = False  # The party has yet to take that route.

    @property
    def first_day(self) -> int:
        return self.party.next_test_day

    @property
    def watched(self) -> list[int]:
        """Return the indexes, among those present, of the characters whom the party's figures are about."""
        return [index for index, c in enumerate(self.party.present) if self.about in (None, c.id)]

    @property
    def can_stock_up(self) -> bool:
        """Return whether the party can stock up: before its first test, at a route's start, or at water."""
        party = self.party
        setting_out = not party.route_day if party.route else not party.last_test_day
        return setting_out or party.conditions.water

    def rests(self, number: int) -> bool:
        leg = self.legs[number]
        return leg is not None and leg.terrain == "rest"

    def weather_settings(self, number: int) -> WeatherSettings:
        party, day = self.party, self.first_day + number
        changes = (party.tomorrow if day == party.day + 1 else {}) | self.supposing
        return WeatherSettings(tuple(changes.items()), party.auto_weather, day > party.day)

    def conditions(self, number: int, before: Conditions) -> dict[Conditions, float]:
        """Return a day's possible conditions, with their chances, if the party keeps to its plan."""
        return condition_chances(self.weather_settings(number), self.legs[number], before)

    def mornings(self) -> Iterator[Party]:
        """Yield the same copy of the party, advanced to each morning in turn with no tests or rests."""
        party = self.party.copy()
        for day in range(self.first_day, self.first_day + len(self.legs)):
            if day > party.day:
                start_morning(party)
            yield party

    def daily_conditions(self) -> list[Conditions]:
        """Return each day's conditions if the party keeps to its plan. Only the weather may then differ."""
        steps = accumulate(
            range(len(self.legs)),
            lambda before, number: next(iter(self.conditions(number, before))),
            initial=self.party.conditions,
        )
        return list(steps)[1:]

    def needs(self) -> dict[str, list[int]]:
        """Return what each day draws from each store, if nobody dies. Only a certain downpour saves water."""
        needs: dict[str, list[int]] = {"food": [], "water": []}
        before = self.party.conditions
        for number, (party, today) in enumerate(zip(self.mornings(), self.daily_conditions(), strict=True)):
            day, served = party.day, party.underway
            eaters = [c for c in food_and_water.eaters(party) if c.done_on < day and not self.rests(number)]
            needs["food"].append(sum([not served or c.ate_on < day for c in eaters]))
            wet = today.water or (today.downpour and len(self.conditions(number, before)) == 1)
            before = today
            needs["water"].append(sum([not (wet or (served and c.drank_on == day)) for c in eaters]))
        return needs

    def as_legs(self) -> tuple[Leg, ...]:
        """Return the days as legs, with any detour from the route."""
        days = [
            replace(leg, days=1, entered=False) if leg and self.rests(number) else _one_day_leg(leg, today)
            for number, (leg, today) in enumerate(zip(self.legs, self.daily_conditions(), strict=True))
        ]
        return tuple([replace(leg, days=len(list(run))) for leg, run in groupby(days)])

    @cached_property
    def stretches(self) -> dict[str, list[list[int]]]:
        """Return each store's daily needs, split wherever it is filled again."""
        needs, water = self.needs(), list[list[int]]([[]])
        for leg, need in zip(itinerary.legs_by_day(self.as_legs()), needs["water"], strict=True):
            water[-1].append(need)
            if leg.fills_waterskins:
                water.append([])
        return {"food": [needs["food"]], "water": water}

    def days_stores_last(self) -> dict[str, int]:
        """Return how many days each store that runs short will last, if nobody dies or finds anything."""
        stores, lasting = self.party.supplies, {}
        for store, stock in food_and_water.counted(stores).items():
            covered = [
                used <= ((stores.waterskins or 0) if number else stock)
                for number, stretch in enumerate(self.stretches[store])
                for used in accumulate(stretch)
            ]
            if not all(covered):
                lasting[store] = covered.index(False)
        return lasting


def _one_day_leg(leg: Leg | None, today: Conditions) -> Leg:
    """Return a one-day leg in these conditions, with the weather and season of `leg` where they hold."""
    weather = today.weather if itinerary.has_weather_of(today, leg) else None
    season = today.season if leg and leg.season == today.season else None
    return Leg(today.terrain, 1, today.water, weather, season)


@lru_cache(1024)
def condition_chances(
    settings: WeatherSettings, leg: Leg | None, before: Conditions
) -> dict[Conditions, float]:
    """Return the conditions that can follow `before`, with their chances, whatever the weather's seed."""
    changes, generated, new_day = settings
    weights = itinerary.weighted(before, leg, dict(changes), generated=generated, new_day=new_day)
    return {conditions: weight / sum(weights.values()) for conditions, weight in weights.items()}


def _with_waterskins_filled(party: Party) -> Party:
    return replace(party, supplies=food_and_water.on_leaving(party)) if party.complete else party


def starts_stranded(party: Party) -> bool:
    """Return whether the party will stay put on the day of its next test."""
    return stranded_tomorrow(party) if party.complete else party.stranded


def days_before_route(party: Party) -> int:
    """Return how many days of tests come before the route's next leg: one if partly rolled or stranded."""
    return int(party.partly_rolled or starts_stranded(party))


def trek_ahead(
    party: Party, days: int | None = None, supposing: Options | None = None, about: str | None = None
) -> Trek:
    """Return a trek of so many days of tests, with the route's rests in between.

    By default it is the rest of the route, or one day if there is no route.
    """
    daily_tests.must_have_members(party)
    if character := None if about is None else party.find(about):
        daily_tests.must_take_part(character)
    party, supposing = _with_waterskins_filled(party), supposing or {}
    legs: list[Leg | None] = []
    if party.route and "terrain" not in supposing:
        if starts_stranded(party):
            legs.append(None)
        elif not party.complete:
            legs.append(replace(_one_day_leg(routes.current_leg(party), party.conditions), entered=True))
        legs += itinerary.legs_ahead(party)
    route = party.route if legs and not days else None
    if not route:
        legs += [None] * (days or 1)
        tests = [number for number, leg in enumerate(legs) if not leg or leg.terrain != "rest"]
        del legs[tests[(days or 1) - 1] + 1 :]
    return Trek(party, legs, supposing, character.id if character else None, route)


def trek_along(party: Party, route: tuple[Leg, ...], season: Season | None = None) -> Trek:
    """Return the trek if a GM took this route now. A `season` replaces any that the legs name."""
    daily_tests.must_have_members(party)
    if season:
        route = tuple([replace(leg, season=None if number else season) for number, leg in enumerate(route)])
    party = party.copy()
    routes.set_route(party, route)
    waiting = [None] * days_before_route(party)
    return Trek(party, [*waiting, *itinerary.legs_by_day(route)], route=route, planned=True)


class CharacterOdds(Struct, frozen=True):
    character: Character
    collapse: float  # This is the chance of being collapsed or dead at the end of any day.
    death: float
    likely: Wounds  # These are the median wounds at the end.


class HarmfulTest(NamedTuple):
    """A test on the way that can do harm, from which a card learns the causes of the risk."""

    day: int  # The trek's first day is 0.
    harm: float  # This is the harm that it can be expected to do.
    plan: Plan


class TrekOdds(Struct, frozen=True):
    """The odds of a trek. An exact chance is 0 or 1 only if it is impossible or certain."""

    by_character: list[CharacterOdds]  # It has everyone who is present.
    someone_down: float  # This is the chance that anyone is collapsed or dead at the end.
    someone_dead: float
    falls: list[float]  # For each day, this is the chance that anyone collapses or dies on it.
    deaths: list[float]  # For each day, this is the chance that anyone dies on it.
    runs: int = 0  # This many treks were simulated. It is 0 if the odds are exact.
    harmful_tests: Sequence[HarmfulTest] = ()  # They are found only when asked for.
    stranded: float = 0  # This is the chance that survivors end short of the route's goal.

    @property
    def dead_or_stranded(self) -> float:
        """Return the greater of the two chances. A stranded party is likely to die unless it is rescued."""
        return max(self.someone_dead, self.stranded)

    @property
    def margin(self) -> float:
        """Return the widest 95% margin of any of the chances."""
        return float(0.98 / self.runs**0.5) if self.runs else 0


def median(spread: dict[Wounds, float]) -> Wounds:
    ordered = sorted(spread, key=lambda wounds: (sum(wounds), wounds))
    reached = accumulate(map(spread.__getitem__, ordered))
    return next(wounds for wounds, so_far in zip(ordered, reached, strict=True) if so_far >= 0.5)
