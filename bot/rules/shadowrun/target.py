"""The target number, the dice pool and the hazard of a Survival Test, alone or in a group."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.rules.conditions import TERRAINS, WEATHERS, Conditions
from bot.rules.results import Parts, modified, total
from bot.rules.ruleset import HouseRules, Member, Scene
from bot.rules.shadowrun.tracks import Runner, wound_modifier

LOWEST_TARGET = 2
UNTRAINED = 4
TOO_HARD_UNTRAINED = 8
GEAR = {"none": 0, "partial": 1, "full": 2}

Group = Sequence[Member[Runner]]


class Attempt(NamedTuple):
    """The roll of a lone runner or a group's leader. An empty pool cannot roll."""

    parts: Parts
    pool: int
    target: int
    helpers_target: int
    note: str


def _reached_by_half(values: list[int]) -> int:
    """The highest value that at least half of the group reach."""
    return sorted(values)[len(values) // 2]


def surroundings(conditions: Conditions) -> Parts:
    base = (
        (conditions.terrain, TERRAINS[conditions.terrain].target)
        if conditions.difficulty is None
        else ("set by the GM", conditions.difficulty)
    )
    return modified(
        (base,),
        (conditions.weather, 0 if conditions.sheltered else WEATHERS[conditions.weather].target),
        (conditions.season, 2 if conditions.bad_season else 0),
        ("toxic", conditions.toxic),
        ("modifier", conditions.modifier),
    )


def shared_parts(group: Group, scene: Scene[Runner]) -> Parts:
    """The part of the target that is the same whoever leads. One runner is a group of one."""
    kits = tuple([(member.character.gear, member.character.clothing, member.food) for member in group])
    return _shared_parts(kits, scene.conditions, scene.house, scene.exertion, scene.climate_control)


@lru_cache(1024)
def _shared_parts(
    kits: tuple[tuple[str, int, str], ...],
    conditions: Conditions,
    house: HouseRules,
    exertion: int,
    climate_control: bool,
) -> Parts:
    gear = _reached_by_half([GEAR[gear] for gear, _, _ in kits])
    meals, half = [food for _, _, food in kits], len(kits) / 2
    return modified(
        surroundings(conditions),
        ("full gear" if gear == GEAR["full"] else "partial gear", -gear),
        ("rations", house.rations if meals.count("rations") >= half else 0),
        ("no food or water", house.no_food if meals.count("none") >= half else 0),
        ("heating or cooling", -climate_control),
        ("clothing", _reached_by_half([clothing for _, clothing, _ in kits])),
        ("exertion", exertion),
    )


def body_part(runner: Runner) -> Parts:
    """Applies to individual tests only."""
    return (("high Body", -2 if runner.body >= 13 else -1),) if runner.body >= 6 else ()


def skill_pool(runner: Runner, conditions: Conditions) -> int:
    return (
        max(runner.survival, int(runner.specialism(conditions.terrain)))
        if runner.specialisms
        else runner.survival
    )


def attempt(member: Member[Runner], shared: Parts, conditions: Conditions) -> Attempt:
    runner, pool = member.character, skill_pool(member.character, conditions)
    note = f"{conditions.terrain} specialization" if pool > runner.survival else ""
    return _attempt(shared, wound_modifier(member.wounds), member.tending, pool, note, runner.willpower)


@lru_cache(4096)
def _attempt(shared: Parts, wounds: int, tending: bool, pool: int, note: str, willpower: int) -> Attempt:
    parts = modified(shared, ("wounds", wounds), ("tending", int(tending)))
    trained = int(total(parts))
    target = max(LOWEST_TARGET, trained)
    if pool:
        return Attempt(parts, pool, target, target, note)
    if trained >= TOO_HARD_UNTRAINED:
        return Attempt(
            parts, 0, target, target, f"Untrained, and cannot roll at TN {TOO_HARD_UNTRAINED} or more"
        )
    parts = modified(parts, ("untrained", UNTRAINED))
    return Attempt(parts, willpower, max(LOWEST_TARGET, trained + UNTRAINED), target, "Willpower")


def freezing(conditions: Conditions) -> bool:
    return conditions.terrain == "arctic" and conditions.weather in ("blizzard", "gale", "hurricane")


def scorching(conditions: Conditions) -> bool:
    return conditions.terrain == "desert" and conditions.weather in ("hot", "heatwave")


def hazard_dice(group: Group, conditions: Conditions) -> int:
    if conditions.hazard != "auto":
        return 2 if conditions.hazard == "extreme" else 1
    if scorching(conditions):
        return 1 + _reached_by_half([member.food == "none" and not member.watered for member in group])
    return 2 if freezing(conditions) else 1


def boxes(hazard: int, members: int, successes: int) -> int:
    """The hazard roll, plus 1 for each member past the first, minus the successes."""
    return max(0, hazard + members - 1 - successes)


def count_successes(dice: list[int], target: float) -> int:
    return len([die for die in dice if die >= target])


def as_help(successes: int) -> int:
    """Half of a helper's successes count, rounded down."""
    return successes // 2
