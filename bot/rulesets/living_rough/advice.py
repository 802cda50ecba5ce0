"""Suggests how many dice to risk on a trek."""

from collections.abc import Iterator, Sequence
from typing import cast

from bot.odds.advice import at_risk
from bot.odds.trek import Trek, TrekOdds
from bot.odds.trials import Trial, try_sheet_edit
from bot.rulesets.living_rough.rules import LivingRough
from bot.rulesets.living_rough.sheet import Traveller
from bot.text.phrases import plural


def _try_dice(trek: Trek, travellers: Sequence[Traveller], dice: int) -> Iterator[Trial]:
    house = cast(LivingRough, trek.party.rules).house_rules
    changing = [traveller for traveller in travellers if house.risked(traveller) != dice]
    return try_sheet_edit(trek, "dice", changing, f"risk {plural(dice, 'die', 'dice')}", dice=dice)


def advice(trek: Trek, base: TrekOdds) -> Iterator[Trial]:
    """Yield trials of the most dice for everyone at risk, and of fewer for whoever is most at risk.

    A trek of one day gets none, because the Dice button already shows those odds.
    """
    if len(trek.legs) == 1:
        return
    house = cast(LivingRough, trek.party.rules).house_rules
    endangered = cast(list[Traveller], at_risk(trek, base))
    yield from _try_dice(trek, sorted(endangered, key=lambda traveller: traveller.id), house.max_dice)
    worst = endangered[0]
    for dice in sorted({0, max(0, house.risked(worst) - 1)}):
        yield from (trial._replace(at_risk_to=worst.id) for trial in _try_dice(trek, [worst], dice))
