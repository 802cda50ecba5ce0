"""A day's saves in words: at a glance, sum by sum, and the rules behind them."""

from collections.abc import Iterator
from itertools import groupby

from bot.rulesets.fifth_edition.day import DayTest, Result
from bot.rulesets.fifth_edition.hazards import FIRST_HUNGRY_DAY, Stretch, Want
from bot.rulesets.fifth_edition.sheet import FATAL, PENALTY
from bot.text.numbers import signed
from bot.text.phrases import escape, listing, plural, when
from bot.ui.wording.words import Sums

SUMS = Sums(survival="Survival", exhaustion="Exhaustion")

_RULES = {
    "cold": "Extreme cold takes a save each hour, unless they are warm.",
    "heat": "Extreme heat takes a save each hour from those without water, and the DC rises by 1 each time.",
    "march": "Each hour of forced march takes a save, and the DC rises by 1 each time.",
    "thirst": "A day without water costs a level, with no save, and that night removes none.",
    "hunger": f"From day {FIRST_HUNGRY_DAY} without food, each costs a level, and that night removes none.",
}
_SAVES = "A save is a d20 plus their Con save, and must reach the DC. A failure is a level of Exhaustion."
_ARMOUR = "In heat, the armoured roll two d20s and take the lower."
_EXHAUSTION = f"Each level takes {PENALTY} from every later d20, and level {FATAL} is death."


def _dcs(stretch: Stretch) -> str:
    first, last = stretch.dc, stretch.dcs[-1]
    return str(first) if first == last else f"{first}–{last}"


def asked(stretch: Stretch) -> str:
    """Plain."""
    saves = plural(stretch.hours, f"{stretch.cause} save")
    return f"{saves}{when(stretch.disadvantage, ' in armour')}, DC {_dcs(stretch)}"


def _by_stretch(test: DayTest) -> Iterator[tuple[Stretch, Iterator[Result]]]:
    return groupby(test.results, lambda result: result.save.stretch)


def _wants_met(test: DayTest) -> tuple[Want, ...]:
    """Those that they lived to suffer."""
    return test.ordeal.wants[: max(0, sum(test.damage.values()) - sum([r.failed for r in test.results]))]


def rolled(test: DayTest) -> list[str]:
    said = [
        f"{stretch.cause.capitalize()} {_dcs(stretch)}: "
        + " ".join([f"**✗{result.die}**" if result.failed else str(result.die) for result in results])
        for stretch, results in _by_stretch(test)
    ]
    if test.ordeal.wants and (wants := _wants_met(test)):
        said.append(f"{listing(wants).capitalize()}, with no save")
    return said or ["No saves today"]


def _sum(result: Result, spare: int | None) -> str:
    reached = (
        f"`{result.die}`{when(spare, f' (not {spare})')} {signed(result.bonus)} = {result.die + result.bonus}"
    )
    verdict = f"**fails** DC {result.save.dc}" if result.failed else f"meets DC {result.save.dc}"
    return f"{result.save.stretch.cause.capitalize()}: {reached}, {verdict}"


def working(test: DayTest) -> list[str]:
    ordeal, results, spares, said = test.ordeal, test.results, test.spares, []
    if results:
        tired = when(ordeal.exhaustion, f", Exhaustion {-PENALTY * ordeal.exhaustion}")
        said.append(f"Con save {signed(ordeal.con)}{tired}")
        if test.parts:
            said.append(escape(f"In each DC: {SUMS.modified_by(test.parts)}"))
        said += [_sum(result, spares.get(index)) for index, result in enumerate(results)]
    reasons = {"thirst": "No water today", "hunger": f"Day {test.hunger} without food"}
    said += [f"{reasons[want]}: **1 level**" for want in _wants_met(test)]
    return said or ["No saves today"]


def rules(test: DayTest) -> list[str]:
    stretches = test.ordeal.stretches
    causes = [*[stretch.cause for stretch in stretches], *test.ordeal.wants]
    said = [
        *[_RULES[cause] for cause in causes],
        when(stretches, _SAVES),
        when(any(stretch.disadvantage for stretch in stretches), _ARMOUR),
        when(causes, _EXHAUSTION),
    ]
    return list(filter(None, said))
