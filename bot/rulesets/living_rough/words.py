"""Living rough, in words."""

from functools import lru_cache

from bot.model.conditions import Conditions
from bot.model.records import Forage, Terms, WoundChange, Wounds, total
from bot.rulesets.living_rough.difficulties import difficulty
from bot.rulesets.living_rough.foraging import POINTS_A_DAY
from bot.rulesets.living_rough.rules import LivingRough
from bot.rulesets.living_rough.sheet import FATAL, PENALTIES, Traveller
from bot.rulesets.living_rough.survival import COST_OF_A_DIE, POINTS_A_LEVEL, RoughPlan, RoughTest, result
from bot.text.numbers import show
from bot.text.phrases import escape, listing, plural, when
from bot.ui.card import lines
from bot.ui.wording.words import Sums, Words, boxes, to_heal

LEVELS = ("Unhurt", "Scratch", "Light", "Medium", "Serious", "Critical", "Fatal")

totalled = Sums(survival="Survival", mining="Mining", st="ST", wp="WP", wound="wounds").totalled

HELP = {
    "rolling": (
        "In living rough, **Choose dice** shows the odds for each number of dice that you could risk."
    ),
    "rules": (
        "**Living rough** (*Age of Magic*): if your basic value meets the difficulty, you are safe. If not,"
        " you risk dice, each adding its roll less 3. Every 2 points short is a level of exposure."
    ),
    "characters": (
        "Living-rough scores take halves and quarters: `4`, `-1/2`, `4.5`. Specialisms are bonuses: `desert"
        " 2, arctic 1/2`."
    ),
    "wounds": ("In living rough, every 14 days of rest heal a level."),
}

# The rule behind each kind of term.
_RULES = {
    "guide": "A guide lifts a lower score halfway to their own.",
    "mining": "Underground, Mining stands in for Survival when it is better.",
    "wound": "The worst wound sets a penalty, from -1 for Light to -6 for Critical.",
    "foraging": "The hours spent foraging make the day harder.",
    "no_food": "Going without food costs 2.",
    "no_water": "Going without water costs 2.",
    "no_food_or_water": "Going without food and water costs 2.",
    "effect": "Spells and kit count as the GM has set them.",
}


def _level(level: int) -> str:
    return LEVELS[min(level, FATAL)]


def _track(before: int, after: int, worst: bool, filled: str) -> str:
    penalty = PENALTIES[after] if worst and after < FATAL else 0
    return f"{boxes(before, after, FATAL, filled)} {_level(after)}{when(penalty, f' {penalty}')}"


def _wound(level: int) -> str:
    return _level(level) + when(level > 1, " wound")


@lru_cache(1024)
def _tracks(before: Wounds, after: Wounds, other_wounds: int) -> str:
    exposure, other = after
    exposed = _track(before[0], exposure, exposure >= other, "🟧")
    if not other:
        return exposed
    return lines(
        when(exposure, f"{exposed}\n-# Exposure"),
        _track(before[1], other, other > exposure, "🟥"),
        f"-# The worst of {other_wounds} other wounds" if other_wounds else "-# A wound, not from exposure",
    )


@lru_cache(4096)
def _attempt(parts: Terms, dice: tuple[int, ...]) -> tuple[str, ...]:
    """From the basic value to the result."""
    basic = total(parts)
    start = escape(f"Starts at {totalled(parts, basic)}")
    if not dice:
        return (start,)
    cost = f"less {COST_OF_A_DIE}{' each, make' if len(dice) > 1 else ', makes'}"
    faces = " + ".join([f"`{die}`" for die in dice])
    return start, f"🎲 {faces}, {cost} it **{show(result(basic, len(dice), sum(dice)))}**"


def _reached(parts: Terms, dice: list[int]) -> float:
    return result(total(parts), len(dice), sum(dice))


class RoughWords(Words[Traveller, Conditions, LivingRough, RoughTest, RoughPlan]):
    leads = "guides"
    harm_unit = ("level", "levels")
    help = HELP
    forage_rule = (
        "Foraging is rolled like the daily test, against the terrain's own difficulty and with no guide. "
        f"Success finds one person-day, and every full {POINTS_A_DAY} points over find one more."
    )

    def wounds(self, wounds: Wounds) -> str:
        exposure, other = wounds
        if not other:
            return _wound(exposure)
        return f"{when(exposure, f'exposure {_level(exposure)}, ')}other wound {_level(other)}"

    def amount(self, track: str, amount: int) -> str:
        return f"{self.harm(amount)} of {'exposure' if track == 'exposure' else 'another wound'}"

    def tracks(self, change: WoundChange, healing: bool = False) -> str:
        tracks = _tracks(change.before, change.after, change.marks.get("other_wounds", 0))
        heals_in = healing and change.state != "dead" and change.marks.get("heals_in")
        return f"{tracks}\n-# {to_heal(heals_in)}" if heals_in else tracks

    def difficulty(self, conditions: Conditions) -> str:
        terms = difficulty(conditions)
        return f"Difficulty {totalled(terms, total(terms))}"

    def prospect(self, plan: RoughPlan, brief: bool) -> str:
        if not plan.needs_dice:
            return "no roll needed"
        risks = f"risks {plural(plan.risked, 'die', 'dice')}" if plan.risked else "risks no dice"
        return f"Starts at {show(plan.basic)}, and {risks}"

    def working(self, test: RoughTest) -> list[str]:
        dice = test.rolls[0].dice
        short, target = test.target - _reached(test.parts, dice), show(test.target)
        if short <= 0:
            verdict = f"That meets {target}"
        else:
            verdict = f"{show(short)} short of {target}, at {POINTS_A_LEVEL} points a level"
        return [*_attempt(test.parts, tuple(dice)), verdict]

    def why(self, test: RoughTest) -> list[str]:
        dice, basic = test.rolls[0].dice, total(test.parts)
        reached, kinds = _reached(test.parts, dice), [term.key.partition(":")[0] for term in test.parts]
        steps = [
            f"**The difficulty is {escape(totalled(test.against, test.target))}**. "
            "It is the worse of the terrain and the weather, unless the GM names one.",
            f"**The basic value is {escape(totalled(test.parts, basic))}**. "
            + " ".join([_RULES[kind] for kind in dict.fromkeys(kinds) if kind in _RULES]),
        ]
        if basic >= test.target:
            return [*steps, "That meets the difficulty, so **there is no roll and no harm**."]
        if dice:
            steps.append(
                f"That is too low, so they risk {plural(len(dice), 'die', 'dice')}, and roll "
                f"{listing(map(str, dice))}. Each die adds what it shows and costs {COST_OF_A_DIE}: "
                f"{show(basic)} + {sum(dice)} - {COST_OF_A_DIE * len(dice)} = **{show(reached)}**."
            )
        else:
            steps.append("That is too low, and they risk no dice to raise it.")
        if reached >= test.target:
            return [*steps, "That meets the difficulty, so **there is no harm**."]
        return [
            *steps,
            f"That is {show(test.target - reached)} short. Every {POINTS_A_LEVEL} points, or part of them, "
            f"is a level of exposure: **{self.harm(sum(test.damage.values()))}**. Level {FATAL} is fatal.",
        ]

    def forage_working(self, forage: Forage) -> list[str]:
        dice, target = forage.rolls[0].dice, show(forage.target)
        over = _reached(forage.parts, dice) - forage.target
        more = when(over >= POINTS_A_DAY, f", and {show(over)} over finds {forage.found - 1} more")
        verdict = f"Meeting {target} finds 1{more}"
        return [
            *_attempt(forage.parts, tuple(dice)),
            verdict if over >= 0 else f"{show(-over)} short of {target}",
        ]
