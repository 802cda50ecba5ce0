"""Writes a day's saves, their sums, and the rules behind them."""

from functools import lru_cache

from bot.model.sheets import show_modifier
from bot.rulesets.fifth_edition.daily_tests import DayPlan, DayTest, Reroll, SaveResult
from bot.rulesets.fifth_edition.difficulties import DayHazards, HourlySaves, saves
from bot.rulesets.fifth_edition.editions import EDITIONS, EditionYear
from bot.rulesets.fifth_edition.sheet import Shortage
from bot.text.numbers import signed
from bot.text.phrases import escape, join_words, plural, when
from bot.ui.wording.ruleset_words import Sums, label

# Of more saves than this, a result shows only the dice that failed.
DICE_IN_A_LINE = 4

SUMS = Sums(survival="Survival", exhaustion="Exhaustion")

_CAUSES = {
    "cold": "cold",
    "heat": "heat",
    "march": "marching",
    "thirst": "no water",
    "hunger": "hunger",
}
_RULES = {
    "cold": "Extreme cold takes a save each hour, unless they are warm.",
    "heat": "Extreme heat takes a save each hour from those without water, and the DC rises by 1 each time.",
    "march": "Each hour of forced march takes a save, and the DC rises by 1 each time.",
}
_EDITION_RULES: dict[EditionYear, dict[str, str]] = {
    "2024": {
        "thirst": "A day without water costs a level, with no save, and that night removes none.",
        "hunger": "From day 5 without food, each costs a level. No hungry night removes one.",
        "exhaustion": "In the 2024 rules, each level takes 2 from every later d20, and level 6 is death.",
    },
    "2014": {
        "thirst": (
            "A day without water costs a level, or two for someone who by then has any. "
            "There is no save, and that night removes none."
        ),
        "hunger": (
            "They can go without food for 3 days plus their Con modifier, and at least one. "
            "Each day after that costs a level, and no hungry night removes one."
        ),
        "exhaustion": (
            "In the 2014 rules, Exhaustion gives disadvantage (the lower of two d20s) on checks from "
            "level 1, and on saves from level 3. Level 6 is death."
        ),
    },
}
_SAVES = "A save is a d20 plus their Con save, and must reach the DC. A failure is a level of Exhaustion."
_ARMOUR = "In heat, the armoured roll two d20s and take the lower."


@lru_cache(256)
def _dc_range(*stretches: HourlySaves) -> str:
    dcs = {save.dc for save in saves(stretches)}
    return f"{min(dcs)}{when(len(dcs) > 1, f'–{max(dcs)}')}"


def saves_ahead(hazards: DayHazards, brief: bool) -> str:
    """Return, as plain text, the saves of a day that is still to come."""
    stretches, bonus = hazards.stretches, signed(hazards.bonus(hazards.exhaustion))
    tired = hazards.exhaustion >= EDITIONS[hazards.edition].save_disadvantage_from
    armoured = any(stretch.disadvantage for stretch in stretches)
    if brief:
        hindered = when(tired or armoured, ", disadv.")
        return f"{plural(len(saves(stretches)), 'save')} at {bonus}, DC {_dc_range(*stretches)}{hindered}"
    kinds = join_words([f"{stretch.hours} {stretch.cause}" for stretch in stretches])
    noun = "saves" if saves(stretches)[1:] else "save"
    hindered = ", with disadvantage" if tired else when(armoured, ", in armour")
    return f"{kinds} {noun} at {bonus}, DC {join_words(map(_dc_range, stretches))}{hindered}"


def _shortage_levels(test: DayTest, results: list[SaveResult]) -> dict[Shortage, int]:
    """Return the levels that thirst and hunger each cost them, as far as they lived to take them."""
    return test.ordeal.shortage_levels(test.ordeal.exhaustion + sum([result.failed for result in results]))


def harm_causes(test: DayTest) -> list[str]:
    results = test.results
    failed = [result.save.stretch.cause for result in results if result.failed]
    dry = ["thirst"] if "heat" in failed else []  # Only those without water suffer the heat.
    return [_CAUSES[cause] for cause in dict.fromkeys([*failed, *dry, *_shortage_levels(test, results)])]


def harm_note(test: DayTest) -> str:
    """Say how many levels came from thirst or hunger, on a day that also had saves."""
    if not (test.ordeal.wants and (results := test.results) and (levels := _shortage_levels(test, results))):
        return ""
    return f"({sum(levels.values())} {'no save' if len(levels) > 1 else next(iter(levels))})"


def risk_causes(plan: DayPlan) -> list[str]:
    hazards = plan.hazards
    return [_CAUSES[cause] for cause in [*[stretch.cause for stretch in hazards.stretches], *hazards.wants]]


@lru_cache(1024)
def _marked(die: int, bonus: int, failed: bool) -> str:
    return f"{die}{bonus:+}✗" if failed else f"**{die}{bonus:+}**"


def rolled(test: DayTest) -> list[str]:
    """Write each save as its die and bonus, and mark those that failed. Thirst and hunger need no roll."""
    if not (results := test.results):
        return []
    dcs = _dc_range(*test.ordeal.stretches)
    if len(results) <= DICE_IN_A_LINE:
        return [f"DC {dcs} 🎲 {' '.join([_marked(one.die, one.bonus, one.failed) for one in results])}"]
    failed = [result for result in results if result.failed]
    has_room = len(failed) <= DICE_IN_A_LINE // 2
    dice = " ".join([f"{one.die}{one.bonus:+}" if has_room else str(one.die) for one in failed])
    return [f"DC {dcs} failed {len(failed)} of {len(results)}{when(dice, f': {dice}')}"]


def rerolled(reroll: Reroll) -> str:
    """Write the old die and the new one, or "" for a reroll that was restored without its test."""
    if not (reroll.test and reroll.rolls[0].dice):
        return ""
    new = reroll.rolls[0].dice[0]
    outdone = new not in reroll.test.rolls[0].dice[reroll.save : reroll.save + 1]
    swap = f"🎲 ~~{reroll.old}~~ → `{new}` on save {reroll.save + 1}"
    return swap + when(outdone, ", but its other d20 is lower, and counts")


def d20_text(die: int, spare: int | None) -> str:
    """Write the d20 that counted, and the other if there were two."""
    return f"`{die}`{when(spare, f' (not {spare})')}"


def _save_sum(result: SaveResult) -> str:
    reached = f"{d20_text(result.die, result.spare)} {signed(result.bonus)} = {result.die + result.bonus}"
    verdict = f"**fails** DC {result.save.dc}" if result.failed else f"meets DC {result.save.dc}"
    return f"{result.save.stretch.cause.capitalize()}: {reached}, {verdict}"


def working(test: DayTest) -> list[str]:
    hazards, results, said = test.ordeal, test.results, []
    if results:
        penalty = EDITIONS[hazards.edition].penalty_per_level * hazards.exhaustion
        said.append(f"Con save {signed(hazards.con)}{when(penalty, f', Exhaustion {-penalty}')}")
        said += [escape(f"{label(term.key)}: each DC is {show_modifier(term.value)}") for term in test.parts]
        said += map(_save_sum, results)
    reasons = {"thirst": "No water today", "hunger": f"Day {test.hunger} without food"}
    for shortage, levels in _shortage_levels(test, results).items():
        said.append(f"{reasons[shortage]}: **{plural(levels, 'level')}**")
    return said or ["No saves today"]


def why_no_roll(test: DayTest) -> str:
    conditions = test.conditions
    cold = when(conditions and conditions.cold, "Warm enough for the cold")
    heat = when(conditions and conditions.hot, "Water for the heat")
    meals = "hunger costs no level yet" if test.hunger else "enough to eat and drink"
    return f"{cold or heat or 'No extreme cold or heat'}, and {meals}"


def rules(test: DayTest) -> list[str]:
    stretches, texts = test.ordeal.stretches, _RULES | _EDITION_RULES[test.ordeal.edition]
    causes = [*[stretch.cause for stretch in stretches], *test.ordeal.wants]
    said = [
        *[texts[cause] for cause in causes],
        when(stretches, _SAVES),
        when(any(stretch.disadvantage for stretch in stretches), _ARMOUR),
        when(causes, texts["exhaustion"]),
    ]
    return list(filter(None, said))
