"""A runner's sheet, and the Stun and Physical tracks."""

from functools import lru_cache
from typing import Literal

from bot.rules.character import Character, Wound, Wounds
from bot.rules.ruleset import track

BOXES = 10
SERIOUS = 6
MAX_CLOTHING = 4
# By boxes filled.
LEVELS = ("", *["Light"] * 2, *["Moderate"] * 3, *["Serious"] * 4, "Deadly")
MODIFIERS = (0, 1, 1, 2, 2, 2, 3, 3, 3, 3)

Gear = Literal["none", "partial", "full"]


class Runner(Character, kw_only=True):
    survival: int
    body: int
    willpower: int
    gear: Gear = "none"
    clothing: int = 0
    stun: int = 0
    physical: int = 0
    exposure_stun: Wound = 0  # the part of `stun` that cannot be healed in the wild

    @property
    def wounds(self) -> Wounds:
        return self.stun, self.physical


def add(wounds: Wounds, stun: int, physical: int = 0) -> Wounds:
    """Stun past the end of its track goes to Physical, box for box."""
    stun += wounds[0]
    overflow = max(0, stun - BOXES)
    return stun - overflow, wounds[1] + physical + overflow


def collapsed(wounds: Wounds) -> bool:
    return wounds[0] >= BOXES or wounds[1] >= BOXES


def wound_modifier(wounds: Wounds) -> int:
    """For a conscious runner."""
    return MODIFIERS[wounds[0]] + MODIFIERS[wounds[1]]


def describe(wounds: Wounds) -> str:
    filled = [f"{name} {boxes}" for name, boxes in zip(("Stun", "Physical"), wounds, strict=True) if boxes]
    return ", ".join(filled) or "Unhurt"


def _draw_track(name: str, boxes: int, conscious: bool) -> str:
    level = f", {LEVELS[min(boxes, BOXES)]}" if boxes else ""
    modifier = f" (+{MODIFIERS[boxes]} TN)" if boxes and conscious else ""
    return f"{track(boxes, BOXES)} {name} {boxes}{level}{modifier}"


@lru_cache(1024)
def draw(wounds: Wounds) -> str:
    conscious = not collapsed(wounds)
    stun = _draw_track("Stun", wounds[0], conscious)
    return f"{stun}\n{_draw_track('Physical', wounds[1], conscious)}" if wounds[1] else stun
