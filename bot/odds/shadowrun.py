"""Shadowrun, for many treks at once.

A roll depends only on the runner's dice and on what the terms of the target add up to. So the terms are
measured one by one and added up, and the odds are those of a stand-in with those dice and that target.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

import numpy as np
from msgspec.structs import replace

from bot.game.party import Party
from bot.odds.sampling import COLLAPSED, FLAG, HARM, MEALS, STEP, WOUNDS, Treks, unpacked
from bot.odds.tables import Array, Draws, Lookup, column, count
from bot.odds.trek import Trek
from bot.rules.dice import success_odds, total_odds
from bot.rules.records import Term, total
from bot.rules.ruleset import Scene
from bot.rules.shadowrun import foraging, planning, survival, targets
from bot.rules.shadowrun.sheet import MAX_CLOTHING, Runner, healing_hours, level_of
from bot.rules.shadowrun.targets import GEAR, Attempt, Effort, Ground
from bot.text.numbers import MAX_RATING

RATINGS = range(MAX_RATING + 1)
# A runner's dice are their skill's pool, or with none UNSKILLED plus their Willpower.
UNSKILLED = len(RATINGS)
DICE, TARGETS = range(2 * UNSKILLED), range(-2, 62)  # past these, a target makes no difference
SUCCESSES = range(128)

_DOWN = np.int16(2**14)
_NOWHERE = Ground("park", "clear", "spring")
_ANYONE = Runner(name="-", survival=1, body=1, willpower=1)
_TENDING = np.int16(total(targets.attempt(_ANYONE, _NOWHERE, (), tending=True).parts))
_RATIONS, _FORAGED, _NO_FOOD, _NO_WATER = map(MEALS.index, ("rations", "foraged", "no_food", "no_water"))


def _attempt(dice: int, target: int) -> Attempt:
    runner = replace(_ANYONE, survival=dice * (dice < UNSKILLED), willpower=dice - UNSKILLED)
    return targets.attempt(runner, _NOWHERE, (Term("gm", target),))


def _successes(dice: int, target: int) -> dict[int, float]:
    roll = _attempt(dice, target)
    return success_odds(roll.pool, roll.target)


def _wound_modifier(wounds: int) -> int:
    stun, physical = unpacked(wounds)
    runner = replace(_ANYONE, stun=stun, physical=physical)
    return runner.wound_modifier if runner.conscious else 0


def _led(dice: int, target: int) -> float:
    roll = _attempt(dice, target)
    return planning.expected_successes(roll.pool, roll.target, roll.helpers_target, 0, (), False)


def _helpers_target(target: int) -> int:
    return _attempt(1, target).helpers_target


_SUCCESSES = Draws(_successes, DICE, TARGETS, most=MAX_RATING)
_HELP = Draws(
    lambda pool, t: survival.help_odds(pool, _helpers_target(t)), RATINGS, TARGETS, most=MAX_RATING // 2
)
_HAZARD = Draws(total_odds, range(3), most=12)
_HEALING = Draws(
    lambda body, boxes: success_odds(body, level_of(boxes).target), RATINGS, HARM, most=MAX_RATING
)
_HOURS = Lookup(lambda boxes, successes: healing_hours(level_of(boxes), successes), HARM, RATINGS)
_HEALED_TO = Lookup(lambda boxes: level_of(boxes).healed_to, HARM)
_WOUND = Lookup(_wound_modifier, WOUNDS)
_COUNTED = Lookup(survival.group_successes, RATINGS, SUCCESSES, FLAG)
_BOXES = Lookup(survival.boxes, range(13), HARM, range(2 * len(SUCCESSES)))
_EXPECTED = Lookup(_led, DICE, TARGETS, dtype=np.float64)
_EXPECTED_HELP = Lookup(
    lambda p, t: planning.expected_help(p, _helpers_target(t)), RATINGS, TARGETS, dtype=np.float64
)
_SUCCEEDS = Lookup(lambda dice, target: 1 - _successes(dice, target)[0], DICE, TARGETS, dtype=np.float64)


@lru_cache(16)
def _kit_terms(effort: Effort) -> Lookup:
    """What gear, clothing, rations and hunger add. A pair stands in, as half a group may each have one."""

    def terms(gear: int, clothing: int, rations: int, lacking: int) -> float:
        meals = MEALS[_RATIONS if rations else _FORAGED], MEALS[_NO_FOOD if lacking else _FORAGED]
        kits = tuple([(list(GEAR)[gear], clothing, meal) for meal in meals])
        return total(targets.shared_terms(kits, _NOWHERE, effort)) - total(targets.surroundings(_NOWHERE))

    return Lookup(terms, range(len(GEAR)), range(MAX_CLOTHING + 1), FLAG, FLAG)


def _within(target: Array) -> Array:
    return target.clip(np.int16(TARGETS[0]), np.int16(TARGETS[-1]))


class _Day(NamedTuple):
    """Arrays that have a column for each of the treks in hand."""

    up: Array
    alive: Array
    meals: Array
    foraged: Array
    own: Array  # what wounds and foraging add to a runner's target
    place: Array  # what the terrain and weather add
    hazard: Array  # dice, with water and without

    def of(self, treks: Array) -> "_Day":
        return self if treks.all() else _Day(*[array.compress(treks, -1) for array in self])


class RunnerTreks(Treks[Runner, Ground]):
    useful_rest: ClassVar = 1

    def __init__(self, trek: Trek, runs: int, known: dict[Hashable, Any]) -> None:
        party: Any = trek.party
        runners: list[Runner] = party.present
        rows = {runner.id: row for row, runner in enumerate(runners)}
        # By the rows of a patient and a carer: the treks in which the patient has not come round.
        self.care = {(rows[r.id], rows[r.carer]): np.ones(runs, bool) for r in runners if r.carer in rows}
        super().__init__(trek, runs, known)
        self.bodies = column([runner.body for runner in runners])
        self.sturdiness = column(map(targets.body_modifier, runners))
        self.gear, self.clothing = (
            column([GEAR[r.gear] for r in runners]),
            column([r.clothing for r in runners]),
        )
        self.fading: Array | None = column([runner.stun - runner.exposure_stun for runner in runners])
        self.hours_left = np.repeat(column([r.marks().get("heals_in", 0) for r in runners]), runs, 1)
        self.mending = self.wounds // STEP  # the Physical that `hours_left` was rolled for
        self.kit_terms = _kit_terms(party.rules.effort)

    @staticmethod
    def supporters(party: Party, scene: Scene) -> Hashable:
        runners: Any = scene.characters
        return tuple(planning.carers(runners, scene.day))

    def settle(self) -> None:
        super().settle()
        for (patient, _), lasting in self.care.items():
            lasting &= self.state[patient] == COLLAPSED

    def wake(self) -> None:
        if self.fading is not None:
            self.wounds, self.fading = self.wounds - self.fading * self.alive, None
            self.settle()

    def _dice(self) -> tuple[Array, Array]:
        """Each runner's skill pool here, and their dice."""
        if (key := ("dice", self.options[0].terrain)) not in self.known:
            pools = column([targets.skill_pool(runner, self.options[0]) for runner in self.members])
            willpower = column([runner.willpower for runner in self.members])
            self.known[key] = pools, np.where(pools, pools, UNSKILLED + willpower)
        pools, dice = self.known[key]
        return pools, dice

    def finds(self, rows: list[int]) -> Array:
        place = self.by_weather(
            [total(foraging.plan(_ANYONE, ground).attempt.parts) for ground in self.options]
        )
        return _SUCCESSES(self.luck, self._dice()[1][rows], _within(place + _WOUND(self.wounds[rows])))

    def harm(self, meals: Array, foraged: Array) -> Array:
        rules, grounds = self.party.rules, self.options
        day = _Day(
            self.up,
            self.alive,
            np.broadcast_to(meals, self.up.shape),
            foraged,
            _WOUND(self.wounds) + foraged * np.int16(rules.house_rules.forage_cost),
            self.by_weather([total(targets.surroundings(ground)) for ground in grounds]),
            np.array(
                [
                    self.by_weather([targets.hazard_dice([MEALS[m]], g) for g in grounds])
                    for m in (_RATIONS, _NO_WATER)
                ]
            ),
        )
        living, harm = count(self.alive), np.zeros_like(self.wounds)
        together = (living > 1) & self.up.any(0) & (rules.test == "group")
        for treks, test in ((together, self._together), (~together & (living > 0), self._alone)):
            if treks.all():
                return test(day, treks)
            if treks.any():
                harm[:, treks] = test(day.of(treks), treks)
        return harm

    def _effects(self, sign: int) -> Array:
        return column([targets.effect_strength(r, sign) if r.effects else 0 for r in self.members])

    def _alone(self, day: _Day, treks: Array) -> Array:
        kit = self.kit_terms(self.gear, self.clothing, day.meals == _RATIONS, day.meals >= _NO_FOOD)
        target = day.place + kit + day.own + self.sturdiness + (self._effects(1) - self._effects(-1))
        hazard = np.where(day.meals >= _NO_WATER, day.hazard[1], day.hazard[0])
        tending = np.zeros_like(day.up)
        for (patient, carer), lasting in self.care.items():
            tended = lasting[treks] & day.up[carer]
            tending[carer] |= tended
            hazard[patient] *= ~tended
        successes = _SUCCESSES(self.luck, self._dice()[1], _within(target + tending * _TENDING)) * day.up
        return _BOXES(_HAZARD(self.luck, hazard), 1, successes)

    def _leaders(self, day: _Day, target: Array, helping: Array) -> Array:
        """The GM's choice if they can lead, else whoever gives the most expected successes."""
        pools, dice = self._dice()
        chosen = next((row for row, r in enumerate(self.members) if r.id == self.party.leader), None)
        if chosen is not None and day.up[chosen].all():
            return np.full(len(day.place), chosen)
        # Of those with the same dice and the same job, only the one with the lowest target can be the best.
        kinds: dict[tuple[int, bool], list[int]] = {}
        for row, runner in enumerate(self.members):
            kinds.setdefault((int(dice[row, 0]), runner.forages), []).append(row)
        standing = target * np.int16(64) + self.places + ~day.up * _DOWN
        best = np.array([standing[rows].min(0) for rows in kinds.values()])
        rows, target = best & 63, np.minimum(best >> 6, TARGETS[-1])
        firsts = [rows[0] for rows in kinds.values()]
        pools, dice, helpers = (
            pools[firsts],
            dice[firsts],
            np.array([count(helping[r]) for r in kinds.values()]),
        )
        runs, least = len(day.place), int(target.min())
        span = np.arange(least, int(target[best < _DOWN // 2].max()) + 1)
        everyones = np.einsum("kt,kr->tr", _EXPECTED_HELP(pools, span), helpers.astype(float))
        helped = everyones.take((target - least).astype(np.intp) * runs + np.arange(runs), mode="clip")
        helped -= _EXPECTED_HELP(pools, target) * (helpers > 0)
        if self.party.rules.house_rules.helpers_need_success:
            helped *= _SUCCEEDS(dice, target)
        # In whole numbers, so that rounding noise breaks no tie, and a tie goes to the first.
        merit = ((_EXPECTED(dice, target) + helped) * 1e10 + 1.5).astype(np.int64) * (best < _DOWN // 2)
        leaders = 63 - (merit * 64 + 63 - rows).max(0) % 64
        return np.asarray(leaders if chosen is None else np.where(day.up[chosen], chosen, leaders))

    def _together(self, day: _Day, treks: Array) -> Array:
        (pools, dice), size, columns = self._dice(), count(day.alive), np.arange(len(day.place))

        def half(marks: Array) -> Array:
            return np.asarray(2 * count(marks & day.alive) >= size)

        def reached_by_half(values: Array) -> Array | int:
            return sum([half(values > step) for step in range(values.max())])

        gear, clothing = reached_by_half(self.gear), reached_by_half(self.clothing)
        kit = self.kit_terms(gear, clothing, half(day.meals == _RATIONS), half(day.meals >= _NO_FOOD))
        target, helping = day.place + kit + day.own, day.up & ~day.foraged
        leaders = self._leaders(day, _within(target), helping)
        effects = reached_by_half(self._effects(1)) - reached_by_half(self._effects(-1))
        target = _within(target[leaders, columns] + effects)
        helping[leaders, columns] = False
        helped = (_HELP(self.luck, pools, target) * helping).sum(0, dtype=np.int16)
        successes = _COUNTED(
            _SUCCESSES(self.luck, dice[leaders, 0], target),
            np.minimum(helped, SUCCESSES[-1]),
            self.party.rules.house_rules.helpers_need_success,
        )
        hazard = _HAZARD(self.luck, np.where(half(day.meals >= _NO_WATER), day.hazard[1], day.hazard[0]))
        return self.deal(_BOXES(hazard, size, successes), day.up, self.bodies)

    def rest(self) -> None:
        physical, self.fading = self.wounds // STEP, None
        hurt = np.nonzero(self.alive & (physical > 0))
        boxes, bodies = physical[hurt], self.bodies[hurt[0], 0]
        left = self.hours_left[hurt] * (self.mending[hurt] == boxes)  # new damage starts the level again
        hours = np.full_like(boxes, 24)
        while (healing := np.flatnonzero((hours > 0) & (boxes > 0))).size:
            if (new := healing[left[healing] == 0]).size:
                left[new] = _HOURS(boxes[new], _HEALING(self.luck, bodies[new], boxes[new]))
            spent = np.minimum(hours[healing], left[healing])
            hours[healing] -= spent
            left[healing] -= spent
            boxes[healing] = np.where(left[healing], boxes[healing], _HEALED_TO(boxes[healing]))
        physical[hurt], self.hours_left[hurt], self.mending = boxes, left, physical
        self.wounds = np.where(self.alive, physical * STEP, self.wounds)
