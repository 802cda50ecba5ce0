"""Caches a rule set's nights, rests and tests in tables, which fill while treks are sampled.

A state is the part of a character that a day changes or depends on, so different characters can share one. A
person is one character in one state, as far as a test can tell. Both are always dated `TODAY`.
"""

from collections.abc import Callable, Hashable
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from msgspec import msgpack
from msgspec.structs import fields, replace

from bot.game.morning import start_morning
from bot.game.party import Leg, Party, Supplies
from bot.game.supplies import food_and_water
from bot.model.character import Character
from bot.model.conditions import Conditions
from bot.model.dice import Dice, Odds, exact_odds
from bot.model.records import MAX_DAY, MAX_WOUND, STATES
from bot.model.ruleset import MEALS, Choices, Meal, SampledScene, Scene
from bot.model.sheets import TERRAINS
from bot.model.tables import FLAGS, Array, Draws, Numbering, Rng, Table
from bot.odds.trek import WeatherSettings, condition_chances

TODAY = MAX_DAY
_FIXED = ("name", "id", "owner", "food", "forages", "hireling", "tested")
_ALONE = Choices(apart=True)

Marks = tuple[tuple[str, object], ...]  # These are the fields that a test sets, with their values.


class Outcome(NamedTuple):
    """The harm and the other changes that a test gives one character."""

    harm: int
    marks: Marks = ()


class RuleTables:
    """The tables for any trek under one set of rules. Each takes and returns indexes in the numberings."""

    def __init__(self, party: Party) -> None:
        self.party, self.rules, kind = party, party.rules, party.rules.character_type
        idle = () if kind.health_fields is None else self.rules.sheet.keys() - kind.health_fields
        self.changing = [name for name in kind.__struct_fields__ if name not in (*_FIXED, *idle)]
        self.stamps = [name for name in self.changing if name.endswith("_on")]
        self.values = attrgetter(*self.changing)

        self.sheets = Numbering[Character](msgpack.encode)  # These are the characters as they set out.
        self.states = Numbering[Character](self.values)
        self.eves, self.outcomes = Numbering[int](), Numbering[Outcome]()
        self.weather_settings, self.legs = Numbering[WeatherSettings](), Numbering[Leg | None]()
        self.weathers = Numbering[Conditions]()  # Unlike `conditions`, these know how long the weather lasts.
        self.conditions = Numbering[Conditions](lambda today: replace(today, label="", days=0, then=None))
        # A character cannot be hashed, but each numbered one is kept alive here, so its `id` will do.
        self.people, self.guides = Numbering[Character](id), Numbering[Character | None](id)
        self.settings = Numbering[tuple[Conditions, Character | None]](lambda pair: (pair[0], id(pair[1])))
        self._alike: dict[Hashable, Character] = {}  # States that test alike share one person.
        self._partners: dict[int, tuple[Character, ...]] = {}  # A person is tied to these partners.
        self._numbered: dict[Hashable, Odds] = {}  # This caches each plan's odds of numbered outcomes.

        self.next_weather = Draws(self._next_weather, self.weather_settings, self.legs, self.weathers)
        self.as_conditions = Table(self.conditions.number, self.weathers)
        self.terrain = Table(lambda today: TERRAINS.index(today.terrain), self.conditions)
        self.at_water = Table(attrgetter("water"), self.conditions, dtype=np.int8)
        self.free_water = Table(attrgetter("free_water"), self.conditions, dtype=np.int8)
        self.status = Table(lambda state: STATES.index(state.state), self.states, dtype=np.int8)
        self.severity = Table(lambda state: round(1000 * self.rules.severity(state.wounds)), self.states)
        self.person = Table(self._person, self.sheets, self.states)
        self.night = Table(self._night, self.eves, self.states)
        self.rest = Draws(self._rest, self.states)
        unrested = {field.name: field.default for field in fields(kind) if field.name in kind.rest_fields}
        self.done_resting = Table(lambda state: self.states.number(replace(state, **unrested)), self.states)
        self.forages = Table(self._forages, self.conditions, self.people, dtype=np.int8)
        self.finds = Draws(self._finds, self.conditions, self.people)
        self.foraged = Table(self._foraged, FLAGS, self.states)
        self.joined = Table(self._joined, self.people, self.people)
        self.setting = Table(lambda *setting: self.settings.number(setting), self.conditions, self.guides)
        self.test = Draws(self._test, self.settings, MEALS, self.people)
        self.harmed = Table(lambda harm: self.outcomes.number(Outcome(harm)), range(MAX_WOUND))
        self.harm = Table(attrgetter("harm"), self.outcomes)
        self.after = Table(self._after, self.outcomes, self.states)

    @cached_property
    def group(self) -> Callable[[Rng, SampledScene], Array]:
        return self.rules.sampled_group(self.conditions, self.people)

    def _redated(self, character: Character, old: int, new: int) -> Character:
        """Return a copy in which whatever is dated `old` is dated `new`, and other dates are cleared."""
        stamps = {name: new if day == old else 0 for name in self.stamps if (day := getattr(character, name))}
        return replace(character, **stamps)

    def state(self, character: Character, day: int) -> int:
        return self.states.number(self._redated(character, day, TODAY))

    def _marks(self, before: Character, after: Character) -> Marks:
        if before == after:
            return ()
        values = zip(self.changing, self.values(before), self.values(after), strict=True)
        return tuple([(name, new) for name, old, new in values if new != old])

    def _next_weather(self, settings: WeatherSettings, leg: Leg | None, before: Conditions) -> Odds:
        chances = condition_chances(settings, leg, before)
        return {self.weathers.number(today): chance for today, chance in chances.items()}

    def _person(self, sheet: Character, state: Character) -> int:
        key = id(sheet), state.state, state.effects, state.foraged_on, state.plan_key or id(state)
        if key not in self._alike:
            self._alike[key] = replace(sheet, **dict(zip(self.changing, self.values(state), strict=True)))
        return self.people.number(self._alike[key])

    def _night(self, eve: int, state: Character) -> int:
        sleeper = self._redated(state, TODAY, eve)
        start_morning(replace(self.party, day=eve, characters=[sleeper]))
        return self.state(sleeper, eve + 1)

    def _rest(self, state: Character) -> Odds:
        def rested(dice: Dice) -> int:
            character = replace(state)
            if not character.dead:
                character.rest(24, dice)
                character.settle()
            return self.states.number(character)

        return exact_odds(rested)

    def _forages(self, conditions: Conditions, person: Character) -> bool:
        party = replace(self.party, day=TODAY, conditions=conditions, supplies=Supplies(food=0))
        party.characters = [person]
        return bool(food_and_water.foragers(party))

    def _finds(self, conditions: Conditions, person: Character) -> Odds:
        if not self._forages(conditions, person):
            return {0: 1}
        return self.rules.forage_plan(person, conditions).odds()

    def _foraged(self, foraged: bool, state: Character) -> int:
        return self.states.number(replace(state, foraged_on=TODAY) if foraged else state)

    def _joined(self, person: Character, partner: Character) -> int:
        """Return the index of a person, kept apart by their partner's state if the two are tied."""
        if person.tied_to == partner.id or partner.tied_to == person.id:
            partners = *self._partners.get(id(person), ()), partner
            person = replace(person)
            self._partners[id(person)] = partners
        return self.people.number(person)

    def _test(self, setting: tuple[Conditions, Character | None], meal: Meal, person: Character) -> Odds:
        if person.dead:
            return {self.outcomes.number(Outcome(0)): 1}
        (conditions, guide), taker = setting, replace(person)
        present = [taker, *map(replace, self._partners.get(id(person), ()))]
        present += [replace(guide)] if guide else []
        scene = Scene(TODAY, conditions, present, {taker.id: meal}, guide.id if guide else "nobody", _ALONE)
        [plan] = self.rules.plans(scene, [taker])
        odds = tuple(plan.harm_odds().items())
        plan.taken(TODAY)
        marks = self._marks(person, taker)
        if (odds, marks) not in self._numbered:
            self._numbered[odds, marks] = {self.outcomes.number(Outcome(harm, marks)): p for harm, p in odds}
        return self._numbered[odds, marks]

    def _after(self, outcome: Outcome, state: Character) -> int:
        character = replace(state, **dict(outcome.marks))
        if outcome.harm:
            character.hurt(outcome.harm)
        character.settle()
        return self.states.number(character)
