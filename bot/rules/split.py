"""Sharing a group's damage among its members."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Division(NamedTuple):
    """What each member takes for certain. `drawn` of the `tied` members take one box more."""

    certain: tuple[int, ...]
    tied: tuple[int, ...]
    drawn: int

    def shares(self, unlucky: Iterable[int]) -> list[int]:
        shares = list(self.certain)
        for member in unlucky:
            shares[member] += 1
        return shares


@lru_cache(1024)
def divide(boxes: int, bodies: tuple[int, ...]) -> Division:
    """Divide evenly. The remainder goes one box each, from the lowest Body upward."""
    each, remainder = divmod(boxes, len(bodies))
    first_spared = sorted(bodies)[remainder]
    certain = tuple(each + (body < first_spared) for body in bodies)
    tied = tuple(member for member, body in enumerate(bodies) if body == first_spared)
    return Division(certain, tied, boxes - sum(certain))
