"""Writes the text that users read about living rough."""

from collections.abc import Sequence
from functools import lru_cache

from bot.model.conditions import Conditions
from bot.model.records import Forage, Terms, WoundChange, Wounds, total
from bot.rulesets.living_rough.daily_tests import (
    COST_OF_A_DIE,
    POINTS_A_LEVEL,
    LivingRoughPlan,
    LivingRoughTest,
    final_value,
)
from bot.rulesets.living_rough.difficulties import difficulty
from bot.rulesets.living_rough.foraging import POINTS_A_DAY
from bot.rulesets.living_rough.rules import LivingRough
from bot.rulesets.living_rough.sheet import FATAL, LEVEL_NAMES, PENALTIES, Traveller
from bot.text.numbers import show_number
from bot.text.phrases import escape, plural, when
from bot.ui.wording.ruleset_words import (
    Sums,
    Words,
    bar,
    before_and_after,
    exposure_cause,
    going_without,
    time_to_heal,
    worse_track,
)

totalled = Sums(
    guide="guide", survival="Survival", mining="Mining", st="ST", wp="WP", wound="wounds"
).totalled

HELP = {
    "rolling": "In living rough, **Dice** shows the odds for each number of dice that you could risk.",
    "rules": (
        "**Living rough** (*Age of Magic*): if your basic value meets the difficulty, you are safe. If not,"
        " you risk dice, each adding its roll less 3. Every 2 points short is a level of exposure."
    ),
    "characters": (
        "Living-rough scores take halves and quarters: `4`, `-1/2`, `4.5`. Specialisms are bonuses: `desert"
        " 2, arctic 1/2`."
    ),
    "supplies": "In living rough, going without makes the test harder, and so does foraging.",
    "wounds": "In living rough, every 14 days of rest heal a level.",
}

_DIFFICULTY = "The difficulty is the worse of the terrain and the weather, unless the GM names one."
_ROLLING = (
    "Whoever starts at the difficulty or more is safe. Anyone else may risk dice: each adds what it shows, "
    f"and costs {COST_OF_A_DIE}."
)
_HARM = (
    f"Every {POINTS_A_LEVEL} points short, or part of them, is a level of exposure. Level {FATAL} is fatal."
)
_PENALTY = (
    "The number beside a wound is its penalty, which comes off every later test until it heals. "
    "Only the worst wound counts: "
    + ", ".join([f"{LEVEL_NAMES[level]} {PENALTIES[level]}" for level in range(1, FATAL)])
    + "."
)
_TERM_RULES = {
    "guide": "A guide lifts a lower score halfway to their own.",
    "mining": "Underground, Mining stands in for Survival when it is better.",
    "wound": _PENALTY,
    "foraging": "The hours spent foraging make the day harder.",
    "no_food": "Going without food costs 2.",
    "no_water": "Going without water costs 2.",
    "no_food_or_water": "Going without food and water costs 2.",
    "effect": "Spells and kit count as the GM has set them.",
}


def _level_name(level: int) -> str:
    return LEVEL_NAMES[min(level, FATAL)]


def _final_value(parts: Terms, dice: Sequence[int]) -> float:
    return final_value(total(parts), len(dice), sum(dice))


@lru_cache(4096)
def _sum_lines(parts: Terms, dice: tuple[int, ...]) -> tuple[str, ...]:
    """Write the lines that lead from the basic value, through the dice, to the result."""
    start = escape(f"Starts at {totalled(parts, total(parts))}")
    if not dice:
        return (start,)
    cost = f"less {COST_OF_A_DIE}{' each, make' if len(dice) > 1 else ', makes'}"
    faces = " + ".join([f"`{die}`" for die in dice])
    return start, f"🎲 {faces}, {cost} it **{show_number(_final_value(parts, dice))}**"


@lru_cache(4096)
def _rolled(parts: Terms, dice: tuple[int, ...], target: float) -> str:
    """Write the dice as a sum, with the basic value less the cost of the dice as one modifier."""
    reached = _final_value(parts, dice)
    verdict = f"**{show_number(reached)}** against {show_number(target)}"
    if not dice:
        return f"🎲 No dice → {verdict}"
    modifier = reached - sum(dice)
    added = when(modifier, f" {'-' if modifier < 0 else '+'} {show_number(abs(modifier))}")
    return f"🎲 ({'+'.join(map(str, dice))}){added} = {verdict}"


@lru_cache(1024)
def _causes(conditions: Conditions, parts: Terms) -> tuple[str, ...]:
    return exposure_cause(difficulty(conditions)[0].key, conditions), *going_without(parts)


class LivingRoughWords(Words[Traveller, Conditions, LivingRough, LivingRoughTest, LivingRoughPlan]):
    leads = "guides"
    harm_unit = ("level", "levels")
    help = HELP
    forage_rule = (
        "Foraging is rolled like the daily test, against the terrain's foraging difficulty, with no guide. "
        f"Success finds one person-day, and every full {POINTS_A_DAY} points over find one more."
    )

    def wounds(self, wounds: Wounds) -> str:
        exposure, other = wounds
        if not other:
            return _level_name(exposure) + when(exposure > 1, " wound")
        return f"{when(exposure, f'exposure {_level_name(exposure)}, ')}other wound {_level_name(other)}"

    def amount(self, track: str, amount: int) -> str:
        return f"{self.harm(amount)} of {'exposure' if track == 'exposure' else 'another wound'}"

    def track(self, change: WoundChange) -> str:
        """Write one track as a bar: the only one that grew, or else the worse. Add the wound penalty."""
        drawn = worse_track(change)
        was, now, second = change.before[drawn], change.after[drawn], change.after[1 - drawn]
        penalty = PENALTIES[worst] if (worst := max(change.after)) < FATAL else 0
        cost, start = when(penalty, f" {penalty}"), f"{bar(now, FATAL)} {when(drawn, 'Other: ')}"
        second_name = "exposure" if drawn else "other"
        if second > now:
            return f"{start}{_level_name(now)}, {second_name} {_level_name(second)}{cost}"
        if second and was == now:
            return f"{start}{_level_name(now)}{cost}, {second_name} {_level_name(second)}"
        return f"{start}{before_and_after(_level_name(was), _level_name(now))}{cost}"

    def wound_details(self, change: WoundChange) -> list[str]:
        others = change.marks.get("other_wounds")
        return [when(others, f"The worst of {others} other wounds counts"), time_to_heal(change)]

    def aftermath(self, change: WoundChange) -> str:
        exposure, other = change.after
        rise = f"Exposure {change.before[0]} → {exposure}"
        if change.state == "dead":
            return f"{rise}: dead, as level {FATAL} is fatal"
        if other > exposure:
            return f"{rise}: {_level_name(exposure)}. Their {_level_name(other)} wound still sets the penalty"
        penalty = PENALTIES[exposure]
        return (
            f"{rise}: {_level_name(exposure)}, {f'so {penalty} on later tests' if penalty else 'no penalty'}"
        )

    def difficulty(self, conditions: Conditions) -> str:
        terms = difficulty(conditions)
        return f"Difficulty {totalled(terms, total(terms))}"

    def preview(self, plan: LivingRoughPlan, brief: bool) -> str:
        if not plan.needs_dice:
            return "no roll needed"
        risks = f"risks {plural(plan.risked, 'die', 'dice')}" if plan.risked else "risks no dice"
        return f"Starts at {show_number(plan.basic)}, and {risks}"

    def harm_causes(self, test: LivingRoughTest) -> Sequence[str]:
        return _causes(test.conditions, test.parts) if test.conditions else ()

    def risk_causes(self, plan: LivingRoughPlan) -> Sequence[str]:
        return _causes(plan.conditions, plan.parts)

    def rolled(self, test: LivingRoughTest) -> list[str]:
        return [_rolled(test.parts, tuple(test.rolls[0].dice), test.target)]

    def working(self, test: LivingRoughTest) -> list[str]:
        dice = test.rolls[0].dice
        short, target = test.target - _final_value(test.parts, dice), show_number(test.target)
        if short <= 0:
            verdict = f"That meets {target}"
        else:
            verdict = f"{show_number(short)} short of {target}: {self.harm(sum(test.damage.values()))}"
        return [*_sum_lines(test.parts, tuple(dice)), verdict]

    def why_no_roll(self, test: LivingRoughTest) -> str:
        return f"Starts at {totalled(test.parts, total(test.parts))}, which meets the difficulty"

    def rules(self, test: LivingRoughTest) -> list[str]:
        kinds = [term.key.partition(":")[0] for term in test.parts]
        harm = [_HARM, _PENALTY] if any(test.damage.values()) else []
        return [_DIFFICULTY, _ROLLING, *[_TERM_RULES[kind] for kind in kinds if kind in _TERM_RULES], *harm]

    def forage_working(self, forage: Forage) -> list[str]:
        dice, target = forage.rolls[0].dice, show_number(forage.target)
        over = _final_value(forage.parts, dice) - forage.target
        more = when(over >= POINTS_A_DAY, f", and {show_number(over)} over finds {forage.found - 1} more")
        verdict = f"Meeting {target} finds 1{more}"
        return [
            *_sum_lines(forage.parts, tuple(dice)),
            verdict if over >= 0 else f"{show_number(-over)} short of {target}",
        ]
