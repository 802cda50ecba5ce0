"""A day's saves: their odds, rolling them, and judging the dice."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from bot.model.dice import Dice, Odds
from bot.model.records import Count, Faces, Revision, Roll, Terms, Test
from bot.model.ruleset import Plan
from bot.rulesets.fifth_edition.hazards import Climate, Ordeal, Save, saves
from bot.rulesets.fifth_edition.sheet import FATAL, Adventurer
from bot.text.refusal import Refusal

D20 = 20


class Result(Struct, gc=False):
    save: Save
    die: int
    bonus: int
    failed: bool


class DayTest(Test, kw_only=True, tag="test"):
    """`target` is the first save's DC, and `parts` are what the character's own affairs add to every DC."""

    conditions: Climate | None = None
    ordeal: Ordeal = Ordeal()
    spare: Faces = []  # the higher die of each save that had two
    hunger: Count = 0

    @property
    def results(self) -> list[Result]:
        return judge(self.ordeal, self.rolls[0].dice)

    @property
    def spares(self) -> dict[int, int]:
        """By the index of their save."""
        doubled = [index for index, save in enumerate(saves(self.ordeal.stretches)) if save.dice > 1]
        return dict(zip(doubled, self.spare, strict=False))

    def check(self, *, revisable: bool) -> None:
        faces = self.rolls[0].dice
        if len(self.damage) > 1 or max(faces + self.spare, default=1) > D20:
            raise Refusal("It is not one character's d20s.")
        if self.conditions and len(faces) != len(self.results):
            raise Refusal("It has more dice than saves.")


class Reroll(Revision, kw_only=True, tag="reroll"):
    """`rolls` has the new die. If it averts a death, the dice of the saves that were left follow it."""

    save: Count = 0  # its index in the test
    old: Count = 0  # the die that gave way
    test: DayTest | None = None


def judge(ordeal: Ordeal, faces: Sequence[int]) -> list[Result]:
    results, exhaustion = [], ordeal.exhaustion
    for save, die in zip(saves(ordeal.stretches), faces, strict=False):
        bonus = ordeal.bonus(exhaustion)
        failed = die + bonus < save.dc
        results.append(Result(save, die, bonus, failed))
        exhaustion += failed
    return results


def play(ordeal: Ordeal, faces: list[int], spare: list[int], dice: Dice) -> int:
    """Add to these dice until the saves or the character's life run out. Returns the day's levels."""
    exhaustion = ordeal.exhaustion
    for index, save in enumerate(saves(ordeal.stretches)):
        if exhaustion >= FATAL:
            break
        if index == len(faces):
            lowest, *others = sorted(dice.roll(save.dice, sides=D20))
            faces.append(lowest)
            spare += others
        exhaustion += faces[index] + ordeal.bonus(exhaustion) < save.dc
    return ordeal.levels(exhaustion)


def chance(needed: int) -> float:
    """That a d20 shows at least this."""
    return min(D20, max(0, D20 + 1 - needed)) / D20


@lru_cache(4096)
def harm_odds(ordeal: Ordeal) -> Odds:
    reached: Odds = {ordeal.exhaustion: 1.0}
    for save in saves(ordeal.stretches):
        before, reached = reached, defaultdict(float)
        for exhaustion, so_far in before.items():
            passes = chance(save.dc - ordeal.bonus(exhaustion)) ** save.dice if exhaustion < FATAL else 1
            if passes > 0:
                reached[exhaustion] += so_far * passes
            if passes < 1:
                reached[exhaustion + 1] += so_far * (1 - passes)
    odds: Odds = defaultdict(float)
    for exhaustion, so_far in reached.items():
        odds[ordeal.levels(exhaustion)] += so_far
    return dict(odds)


class DayPlan(Plan):
    characters: Sequence[Adventurer]
    conditions: Climate
    ordeal: Ordeal
    parts: Terms
    hunger: int  # with today

    @property
    def doomed(self) -> bool:
        """Whether thirst or hunger kills them, whatever they roll."""
        return self.ordeal.exhaustion + len(self.ordeal.wants) >= FATAL

    @property
    def needs_dice(self) -> bool:
        """A hero's death waits for someone to play it, even with no die to roll."""
        return bool(self.ordeal.stretches) or (self.doomed and not self.characters[0].hireling)

    def roll(self, dice: Dice) -> DayTest:
        name, ordeal = self.characters[0].name, self.ordeal
        faces: list[int] = []
        spare: list[int] = []
        levels = play(ordeal, faces, spare, dice)
        return DayTest(
            conditions=self.conditions,
            target=ordeal.stretches[0].dc if ordeal.stretches else 0,
            parts=self.parts,
            rolls=[Roll(name, faces)],
            damage={name: levels},
            ordeal=ordeal,
            spare=spare,
            hunger=self.hunger,
        )

    def harm_odds(self) -> Odds:
        return harm_odds(self.ordeal)

    def taken(self, day: int) -> None:
        adventurer = self.characters[0]
        adventurer.hunger, adventurer.wants, adventurer.rested_nights = self.hunger, self.ordeal.wants, 0
