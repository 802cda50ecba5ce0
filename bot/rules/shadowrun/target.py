"""The target number, the dice pool and the hazard of a Survival Test, alone or in a group."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.conditions import TERRAINS, WEATHERS, Conditions
from bot.rules.results import Parts, total
from bot.rules.ruleset import Member, Scene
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
    modifiers: Parts = [
        (conditions.weather, 0 if conditions.sheltered else WEATHERS[conditions.weather].target),
        (conditions.season, 2 if conditions.bad_season else 0),
        ("toxic", conditions.toxic),
        ("modifier", conditions.modifier),
    ]
    return [base, *[part for part in modifiers if part[1]]]


def shared_parts(group: Group, scene: Scene[Runner]) -> Parts:
    """The part of the target that is the same whoever leads. One runner is a group of one."""
    gear = _reached_by_half([GEAR[member.character.gear] for member in group])
    meals, half = [member.food for member in group], len(group) / 2
    modifiers: Parts = [
        ("full gear" if gear == GEAR["full"] else "partial gear", -gear),
        ("rations", scene.house.rations if meals.count("rations") >= half else 0),
        ("no food or water", scene.house.no_food if meals.count("none") >= half else 0),
        ("heating or cooling", -scene.climate_control),
        ("clothing", _reached_by_half([member.character.clothing for member in group])),
        ("exertion", scene.exertion),
    ]
    return surroundings(scene.conditions) + [part for part in modifiers if part[1]]


def body_part(runner: Runner) -> Parts:
    """Applies to individual tests only."""
    return [("high Body", -2 if runner.body >= 13 else -1)] if runner.body >= 6 else []


def skill_pool(runner: Runner, conditions: Conditions) -> int:
    return max(runner.survival, int(runner.specialism(conditions.terrain)))


def attempt(member: Member[Runner], shared: Parts, conditions: Conditions) -> Attempt:
    runner, parts = member.character, shared.copy()
    if modifier := wound_modifier(member.wounds):
        parts.append(("wounds", modifier))
    if member.tending:
        parts.append(("tending", 1))
    trained = int(total(parts))
    target = max(LOWEST_TARGET, trained)
    if pool := skill_pool(runner, conditions):
        return Attempt(
            parts, pool, target, target, f"{conditions.terrain} specialization" * (pool > runner.survival)
        )
    if trained >= TOO_HARD_UNTRAINED:
        return Attempt(
            parts, 0, target, target, f"untrained, and cannot roll at TN {TOO_HARD_UNTRAINED} or more"
        )
    parts.append(("untrained", UNTRAINED))
    return Attempt(parts, runner.willpower, max(LOWEST_TARGET, trained + UNTRAINED), target, "Willpower")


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
