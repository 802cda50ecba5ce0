"""A traveller's sheet and wounds, and the house rules."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from bot.rules.character import Character
from bot.rules.dice import Dice
from bot.rules.records import Recovery, State, Wounds
from bot.rules.ruleset import HouseRules
from bot.rules.sheets import Reader, read_specialisms
from bot.text.numbers import MAX_RATING, score, whole
from bot.text.refusal import Refusal

PENALTIES = (0, 0, -1, -2, -4, -6, -6)  # by level
SERIOUS, FATAL = 4, 6
DAYS_TO_HEAL = 14
HOURS_TO_HEAL = 24 * DAYS_TO_HEAL
MAX_DICE = 10
MAX_OTHER_WOUNDS = 20

Level = Annotated[int, Meta(ge=0, le=FATAL)]
RestHours = Annotated[int, Meta(ge=0, lt=HOURS_TO_HEAL)]
# A wound's level, and the hours of rest that it has had toward the next one down.
Injury = tuple[Level, RestHours]

_bonus = partial(score, low=-MAX_RATING)

READERS: dict[str, Reader] = {
    "survival": score,
    "st": _bonus,
    "talent": _bonus,
    "shelter": _bonus,
    "mining": score,
    "underground": _bonus,
    "specialisms": partial(read_specialisms, read_rating=_bonus),
    "dice": partial(whole, high=MAX_DICE),
    "wp": _bonus,
    "foraging": _bonus,
}


def after_rest(injury: Injury, hours: int) -> Injury:
    """Rest cannot be saved up for a wound that has not happened yet."""
    healed, rested = divmod(injury[1] + hours, HOURS_TO_HEAL)
    return (injury[0] - healed, rested) if injury[0] > healed else (0, 0)


class Traveller(Character, kw_only=True):
    fixed: ClassVar = (*Character.fixed, *READERS)

    survival: float
    st: float
    talent: float = 0.0
    shelter: float = 0.0
    mining: float = 0.0
    underground: float = 0.0
    dice: int = 2
    wp: float = 0.0
    foraging: float = 0.0
    exposure: Level = 0
    other: Level = 0  # the worst wound that is not exposure
    rested: tuple[RestHours, RestHours] = (0, 0)  # of those two
    lesser: Annotated[tuple[Injury, ...], Meta(max_length=MAX_OTHER_WOUNDS - 1)] = ()

    @property
    def wounds(self) -> Wounds:
        return self.exposure, self.other

    @property
    def health(self) -> object:
        return self.wounds, self.rested, self.lesser

    @property
    def penalty(self) -> int:
        return PENALTIES[max(self.exposure, self.other)]

    @property
    def standing(self) -> tuple[int]:
        return (self.penalty,)

    @property
    def injuries(self) -> list[Injury]:
        """Every wound but exposure, worst first."""
        return [(self.other, self.rested[1]), *self.lesser] if self.other else []

    def _set(self, exposure: int, injuries: Iterable[Injury], exposure_rested: int | None = None) -> None:
        # Of two wounds at one level, the one that has had less rest is the worse.
        left = sorted([one for one in injuries if one[0] > 0], key=lambda one: (-one[0], one[1]))
        (self.other, rested), *lesser = left or [(0, 0)]
        self.exposure, self.lesser = exposure, tuple(lesser)
        self.rested = (exposure and (self.rested[0] if exposure_rested is None else exposure_rested), rested)

    def marks(self) -> dict[str, int]:
        marks = {"other_wounds": 1 + len(self.lesser)} if self.lesser else {}
        if rested := self.rested[self.other > self.exposure]:
            marks["heals_in"] = HOURS_TO_HEAL - rested
        return marks

    def state_at(self, wounds: Wounds) -> State:
        return "dead" if FATAL in wounds else "up"

    def hurt(self, harm: int) -> None:
        self.exposure = min(FATAL, self.exposure + harm)

    def wound(self, amounts: Wounds) -> None:
        if amounts[1] and len(self.injuries) == MAX_OTHER_WOUNDS:
            raise Refusal(f"{self.name} already has {MAX_OTHER_WOUNDS} wounds, which is all that I keep.")
        self.hurt(amounts[0])
        self._set(self.exposure, [*self.injuries, (min(FATAL, amounts[1]), 0)])

    def heal(self, amounts: Wounds) -> Wounds:
        healed = min(amounts[0], self.exposure), min(amounts[1], self.other)
        self._set(self.exposure - healed[0], [(self.other - healed[1], self.rested[1]), *self.lesser])
        return healed

    def correct(self, amounts: Mapping[str, int]) -> None:
        """`other` becomes the worst other wound, so no other is left worse than it."""
        other = amounts.get("other", self.other)
        lesser = [(min(other, level), rested) for level, rested in self.lesser]
        self._set(amounts.get("exposure", self.exposure), [(other, self.rested[1]), *lesser])

    def rest(self, hours: int, dice: Dice) -> list[Recovery]:
        exposure, rested = after_rest((self.exposure, self.rested[0]), hours)
        self._set(exposure, [after_rest(injury, hours) for injury in self.injuries], rested)
        return []

    def make_consistent(self, day: int, others: Mapping[int, Character]) -> None:
        self._set(self.exposure, [(self.other, self.rested[1]), *self.lesser])


class RoughHouseRules(HouseRules, frozen=True):
    max_dice: Annotated[int, Meta(ge=0, le=MAX_DICE)] = 3

    def risked(self, traveller: Traveller, chosen: int | None = None) -> int:
        """A sheet may hold more than a cap that was lowered later."""
        return min(traveller.dice if chosen is None else chosen, self.max_dice)
