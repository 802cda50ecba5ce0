"""Six-sided dice: rolling them, and the exact odds of what they show."""

import os
import random
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, product, repeat
from math import comb, erfc, exp, pi, sqrt
from typing import TypeVar

T = TypeVar("T")

# The chance of each outcome. An outcome that can happen has a key, however small its chance.
Odds = dict[int, float]

_SYSTEM = random.SystemRandom()
# 252 is a multiple of 6. Keeping the four bytes above it would favour the low faces.
_FACE_OF_BYTE, _SPARE_BYTES = bytes(byte % 6 + 1 for byte in range(256)), bytes(range(252, 256))


class _SystemFaces(threading.local):
    """Read in bulk, since each read gives up the interpreter lock. Threads cannot share a generator."""

    def __init__(self) -> None:
        reads = (os.urandom(4096).translate(_FACE_OF_BYTE, _SPARE_BYTES) for _ in repeat(None))
        self.faces = chain.from_iterable(reads)


_SYSTEM_FACES = _SystemFaces()


class Dice:
    """Dice from the operating system's random source, or from `faces`. They count what they show."""

    def __init__(self, faces: Iterator[int] | None = None, lots: random.Random = _SYSTEM) -> None:
        self._faces = faces or _SYSTEM_FACES.faces
        self._lots = lots
        self.counts = [0] * 6

    def roll(self, count: int, *, open_ended: bool = False) -> list[int]:
        """Open-ended dice follow the Rule of Six: a 6 is rolled again and added, without end."""
        dice: list[int] = []
        total, counts = 0, self.counts
        while len(dice) < count:
            face = next(self._faces)
            counts[face - 1] += 1
            total += face
            if face < 6 or not open_ended:
                dice.append(total)
                total = 0
        return dice

    def against(self, target: int, count: int) -> list[int]:
        """Open-ended dice, of which all that matters is how many reach the target."""
        return self.roll(count, open_ended=True)

    def draw(self, candidates: Sequence[T], count: int) -> list[T]:
        return self._lots.sample(candidates, count)


class _Rehearsal(Dice):
    """Dice that follow a script. Past its end they fall the first way, and note the other ways."""

    def __init__(self, script: list[list[int]], chance: float) -> None:
        self._script, self._shown, self.chance = script, list[list[int]](), chance
        self.others: list[_Rehearsal] = []

    def _fall(self, ways: Iterator[tuple[list[int], float]]) -> list[int]:
        if len(self._shown) < len(self._script):
            faces = self._script[len(self._shown)]
        else:
            faces, chance = next(ways)
            self.others += [_Rehearsal([*self._shown, other], self.chance * part) for other, part in ways]
            self.chance *= chance
        self._shown.append(faces)
        return list(faces)

    def roll(self, count: int, *, sides: int = 6, open_ended: bool = False) -> list[int]:
        assert not open_ended, "those can fall in endless ways: use `against`"
        return self._fall(
            (list(faces), sides**-count) for faces in product(range(1, sides + 1), repeat=count)
        )

    def against(self, target: int, count: int) -> list[int]:
        odds = success_odds(count, target)
        return self._fall(([target] * hits + [1] * (count - hits), odds[hits]) for hits in odds)


def every_way(rule: Callable[[Dice], int]) -> Odds:
    """The exact odds of a rule that rolls a few dice, found by playing it once for each way they can fall."""
    odds: Odds = defaultdict(float)
    waiting = [_Rehearsal([], 1)]
    while waiting:
        dice = waiting.pop()
        outcome = rule(dice)
        odds[outcome] += dice.chance
        waiting += dice.others
    return dict(odds)


def combine(first: Odds, second: Odds, outcome: Callable[[int, int], int]) -> Odds:
    """The odds of `outcome(a, b)` for two independent results."""
    odds: Odds = defaultdict(float)
    for a, chance_of_a in first.items():
        for b, chance_of_b in second.items():
            odds[outcome(a, b)] += chance_of_a * chance_of_b
    return dict(odds)


def mapped(odds: Odds, outcome: Callable[[int], int]) -> Odds:
    return combine(odds, {0: 1.0}, lambda result, _: outcome(result))


def mean(odds: Odds) -> float:
    return sum(outcome * chance for outcome, chance in odds.items())


@cache
def total_odds(dice: int) -> Odds:
    if dice == 0:
        return {0: 1.0}
    return combine(total_odds(dice - 1), dict.fromkeys(range(1, 7), 1 / 6), int.__add__)


def count_successes(dice: list[int], target: float) -> int:
    return len([die for die in dice if die >= target])


def success_chance(target: int) -> float:
    """The chance that one open-ended die meets a target of 2 or more."""
    sixes, rest = divmod(target - 1, 6)
    return (6 - rest) / 6 / 6.0**sixes


def success_odds(pool: int, target: int) -> Odds:
    hit = success_chance(target)
    return {hits: comb(pool, hits) * hit**hits * (1 - hit) ** (pool - hits) for hits in range(pool + 1)}


def fairness(counts: Sequence[int]) -> float:
    """How often fair dice give counts at least this uneven: Pearson's test, 5 degrees of freedom."""
    expected = sum(counts) / 6
    spread = sum((count - expected) ** 2 / expected for count in counts)
    return erfc(sqrt(spread / 2)) + sqrt(2 * spread / pi) * exp(-spread / 2) * (1 + spread / 3)
