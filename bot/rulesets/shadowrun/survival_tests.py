"""The arithmetic of a Shadowrun Survival Test: in short lines, and in sentences."""

from functools import lru_cache

from bot.model.dice import count_successes
from bot.model.records import Roll, Terms, total
from bot.rulesets.shadowrun.survival import SurvivalTest, as_help, boxes
from bot.rulesets.shadowrun.targets import LOWEST_TARGET, TOO_HARD_UNTRAINED, UNTRAINED, Basis
from bot.text.numbers import show, signed
from bot.text.phrases import escape, plural, some, when
from bot.ui.wording.words import Sums

# More helpers than this share one line.
HELPERS_SHOWN = 6
_USUAL_DIE = 30

NO_DICE: dict[Basis, str] = {
    "too_hard": f"untrained, so no roll at TN {TOO_HARD_UNTRAINED} or more",
    "untended": "collapsed and untended, so no roll",
    "tended": "collapsed, but tended",
}
_SOURCES: dict[Basis, str] = {
    "skill": "one for each point of Wilderness Survival",
    "specialism": "one for each point of their specialization in this terrain",
    "willpower": f"their Willpower, since they are untrained, which adds {UNTRAINED} to the TN",
}


SUMS = Sums(
    body="Body", climate_control="heating or cooling", clothing="wrong clothing", toxic="toxic ground"
)
totalled = SUMS.totalled


def carer_needed(names: list[str]) -> str:
    needs = "needs" if len(names) == 1 else "each need"
    return f"{some(names)} {needs} a carer, or will take the whole hazard."


def successes(count: int) -> str:
    return plural(count, "success", "successes")


def _face(die: int, target: float) -> str:
    sixes, rest = divmod(die, 6)
    shown = "+".join(["6"] * sixes + [str(rest)] * bool(rest)) if sixes < 5 else f"6×{sixes}+{rest}"
    return f"**{shown}**" if die >= target else shown


@lru_cache(64)
def _usual_faces(target: float) -> list[str]:
    return [_face(die, target) for die in range(_USUAL_DIE)]


def faces(dice: list[int], target: float) -> str:
    """Successes are in bold, and a six that was rolled again shows each throw."""
    usual = _usual_faces(target)
    return ", ".join([usual[die] if die < _USUAL_DIE else _face(die, target) for die in dice])


@lru_cache(1024)
def target_line(parts: Terms, target: float) -> str:
    floor = when(total(parts) < target, f" (never under {LOWEST_TARGET})")
    return escape(f"TN {totalled(parts, target)}{floor}")


def _hits(test: SurvivalTest, roll: Roll) -> int:
    return count_successes(roll.dice, test.target_of(roll))


def _rolled(test: SurvivalTest, roll: Roll) -> str:
    if not roll.dice:
        return NO_DICE.get(test.basis, "no dice")
    result = "all ones!" if max(roll.dice) == 1 else successes(_hits(test, roll))
    return f"{faces(roll.dice, test.target_of(roll))} → {result}"


def _harm(test: SurvivalTest) -> int:
    return boxes(sum(test.hazard), len(test.damage), test.successes)


@lru_cache(1024)
def _hazard_sum(hazard: tuple[int, ...], members: int, hits: int) -> str:
    if members == 1 and len(hazard) < 2 and not hits:
        return f"Hazard roll {sum(hazard)}, with nothing off it"
    harm = boxes(sum(hazard), members, hits)
    return (
        f"Hazard roll {' + '.join(map(str, hazard))}"
        + when(members > 1, f" + {plural(members - 1, 'companion')}")
        + when(hits, f" - {successes(hits)}")
        + (f" = {plural(harm, 'box', 'boxes')}" if harm else ": no harm")
    )


def _hazard(test: SurvivalTest) -> str:
    return _hazard_sum(tuple(test.hazard), len(test.damage), test.successes)


def _split(test: SurvivalTest) -> str:
    if not (test.sharing and _harm(test)):
        return ""
    each, odd = divmod(_harm(test), len(test.sharing))
    among = when(len(test.sharing) < len(test.damage), f" for the {len(test.sharing)} who are conscious")
    if not odd:
        return f"{each} each{among}"
    takers = some([f"{name} ({body})" for name, body in test.sharing[:odd]])
    drawn = when(test.sharing[odd - 1][1] == test.sharing[odd][1], ", with ties drawn by lot")
    start = f"{each} each{among}, and 1 more" if each else "1" + when(odd > 1, " each")
    return escape(f"{start} for the lowest Body: {takers}{drawn}")


def _helper(test: SurvivalTest, roll: Roll) -> str:
    target, hits = test.target_of(roll), _hits(test, roll)
    half = f"half {'rounds to' if hits % 2 else 'is'} {as_help(hits)}"
    where = when(target != test.target, f" at TN {show(target)}")
    return f"🎲 {escape(roll.character)} helps{where}: {_rolled(test, roll)}{when(hits, f', {half}')}"


def _unhelped(test: SurvivalTest) -> bool:
    return bool(test.helpers_need_success) and len(test.rolls) > 1 and not _hits(test, test.rolls[0])


def working(test: SurvivalTest) -> list[str]:
    lead, *helpers = test.rolls
    if test.carer:
        return [escape(f"Collapsed, but tended by {test.carer}")]
    leading = when(len(test.damage) > 1, f"{escape(lead.character)} leads: ")
    source = when(test.basis == "willpower", "Willpower ")
    if len(helpers) <= HELPERS_SHOWN:
        helping = [_helper(test, roll) for roll in helpers]
    else:
        helped = sum([as_help(_hits(test, roll)) for roll in helpers])
        helping = [f"🎲 {len(helpers)} helpers add {helped}: half of each one's successes"]
    return [
        target_line(test.parts, test.target) if test.parts else "",
        f"🎲 {leading}{source}{_rolled(test, lead)}",
        *helping,
        when(_unhelped(test), "House rule: help counts only if the leader has a success"),
        when(test.hazard, _hazard(test)),
        _split(test),
    ]


def _uncounted(test: SurvivalTest) -> str:
    if not test.uncounted:
        return ""
    effects = some([f"{name} ({signed(modifier)})" for name, modifier in test.uncounted])
    counted = {term.value > 0 for term in test.parts if term.key.startswith("effect:")}
    partly = any((modifier > 0) in counted for _, modifier in test.uncounted)
    return f" So do effects, which is why {escape(effects)} **did not count{when(partly, ' in full')}**."


def _why_roll(test: SurvivalTest) -> list[str]:
    lead, *helpers = test.rolls
    name, group = escape(lead.character), len(test.damage) > 1
    steps = [
        f"**The target number (TN) is {escape(totalled(test.parts, test.target))}**. Lower is easier, "
        f"and it is never under {LOWEST_TARGET}."
        + when(group, " In a group, gear, food and clothing count if at least half have them.")
        + _uncounted(test),
        f"{name}{when(group, ' leads, and')} rolls {plural(len(lead.dice), 'die', 'dice')}, "
        f"{_SOURCES.get(test.basis, 'from their sheet')}: {faces(lead.dice, test.target)}. "
        "A six is rolled again and added. Each die that reaches the TN is a success: "
        f"**{successes(_hits(test, lead))}**."
        if lead.dice
        else f"{name} is untrained, and **cannot roll** at a TN of {TOO_HARD_UNTRAINED} or more.",
    ]
    if helpers:
        each = "\n".join([_helper(test, roll) for roll in helpers])
        rule = when(_unhelped(test), " By this party's house rule, help counts only if the leader succeeds.")
        steps.append(
            f"Everyone else with the skill helps, and adds half of their successes, rounded down.\n{each}\n"
            f"The group has **{successes(test.successes)}**.{rule}"
        )
    return steps


def why(test: SurvivalTest) -> list[str]:
    name, group = escape(test.rolls[0].character), len(test.damage) > 1
    if test.carer:
        return [f"{name} has collapsed, but {escape(test.carer)} tends them, so **there is no harm**."]
    steps = _why_roll(test) if test.parts else [f"{name} has collapsed with no carer, and **cannot roll**."]
    steps.append(
        f"The wilderness rolls its hazard, {len(test.hazard)}d6."
        + when(group, " Each member past the first adds a box.")
        + f" Each success takes a box away. **{_hazard(test)}.** "
        + "The boxes are Stun, and Stun past 10 becomes Physical."
    )
    if split := _split(test):
        steps.append(
            f"Those who are conscious share it evenly, and the frailest take the odd boxes. {split}."
        )
    return steps
