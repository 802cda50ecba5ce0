"""The one interface through which the game, the cards and the odds reach a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Generic, TypeVar

from msgspec import Meta, Struct

from bot.rules.character import Character, Reader, Wounds
from bot.rules.conditions import Conditions, Food
from bot.rules.dice import Dice, Odds
from bot.rules.results import State, Test

C = TypeVar("C", bound=Character)

MAX_DICE = 10
MAX_FOOD_RULE = 10


class HouseRules(Struct, frozen=True, cache_hash=True):
    rations: Annotated[int, Meta(ge=-MAX_FOOD_RULE, le=0)] = -1
    no_food: Annotated[int, Meta(ge=0, le=MAX_FOOD_RULE)] = 2
    helpers_need_success: bool = False
    max_dice: Annotated[int, Meta(ge=0, le=MAX_DICE)] = 3


@dataclass(slots=True)
class Member(Generic[C]):
    """A character as today's test finds them. The wounds stand apart so that the odds can try others."""

    character: C
    wounds: Wounds
    food: Food = "foraged"
    watered: bool = False
    tending: bool = False
    carer: str | None = None

    def wounded(self, wounds: Wounds) -> "Member[C]":
        return Member(self.character, wounds, self.food, self.watered, self.tending, self.carer)


@dataclass(slots=True)
class Scene(Generic[C]):
    """What everyone's test has in common."""

    conditions: Conditions
    house: HouseRules
    exertion: int = 0
    climate_control: bool = False
    leader: C | None = None
    dice: int | None = None


class Ruleset(ABC, Generic[C]):
    """All the wording returned here is plain text."""

    title: ClassVar[str]
    # How each field of a sheet is read, and which ones a new character must have.
    sheet: ClassVar[dict[str, Reader]]
    required: ClassVar[tuple[str, ...]]
    # The two wounds of `Character.wounds`, and the most that either can be set to.
    tracks: ClassVar[tuple[str, str]]
    max_wounds: ClassVar[Wounds]
    harm_unit: ClassVar[tuple[str, str]]
    rest_rule: ClassVar[str]
    # The command options that mean something under this rule set only.
    options: ClassVar[frozenset[str]]
    character_type: type[C]

    @abstractmethod
    def read_difficulty(self, typed: object) -> float: ...

    @abstractmethod
    def default_guide(self, candidates: Sequence[C]) -> C | None:
        """Whose skill helps with the others' individual tests, unless the GM says otherwise."""

    @abstractmethod
    def test(self, member: Member[C], scene: Scene[C], dice: Dice) -> Test: ...

    @abstractmethod
    def harm_odds(self, member: Member[C], scene: Scene[C]) -> Odds:
        """The exact odds of the damage that `test` deals."""

    @abstractmethod
    def hurt(self, wounds: Wounds, harm: int) -> Wounds: ...

    @abstractmethod
    def state(self, character: C, wounds: Wounds) -> State: ...

    @abstractmethod
    def serious(self, wounds: Wounds) -> bool: ...

    @abstractmethod
    def severity(self, wounds: Wounds) -> float:
        """How badly hurt, from 0 (not at all) to 1 (down) and beyond."""

    @abstractmethod
    def set_wounds(self, character: C, wounds: Wounds, *, exposure: bool = False) -> None: ...

    @abstractmethod
    def add_wounds(self, wounds: Wounds, added: Wounds) -> Wounds: ...

    @abstractmethod
    def heal(self, character: C, healed: Wounds) -> None: ...

    @abstractmethod
    def rest(self, character: C, hours: int) -> None:
        """Rest in a safe place."""

    @abstractmethod
    def describe_difficulty(self, conditions: Conditions) -> str:
        """What the conditions mean for the test, with the reasons."""

    @abstractmethod
    def describe_prospect(self, member: Member[C], scene: Scene[C]) -> str:
        """What one character is about to roll."""

    @abstractmethod
    def describe_wounds(self, wounds: Wounds) -> str:
        """The wounds in a few words."""

    @abstractmethod
    def draw_tracks(self, wounds: Wounds) -> str:
        """The wound tracks with their penalties, a line each."""

    @abstractmethod
    def explain(self, test: Test) -> list[str]:
        """The arithmetic of a result, a line for each step."""


class GroupRules(Ruleset[C]):
    """A rule set that also has a Group Test, in which collapsed members are helped and take no share."""

    @abstractmethod
    def group_leader(self, members: Sequence[Member[C]], scene: Scene[C]) -> Member[C]: ...

    @abstractmethod
    def group_test(self, members: Sequence[Member[C]], scene: Scene[C], dice: Dice) -> Test: ...

    @abstractmethod
    def group_harm_odds(self, members: Sequence[Member[C]], scene: Scene[C]) -> Odds:
        """The exact odds of the damage that `group_test` splits."""

    @abstractmethod
    def group_penalty(self, wounds: Wounds) -> int:
        """All that a conscious member's wounds change about a Group Test."""

    @abstractmethod
    def toughness(self, character: C) -> int:
        """The least tough take the odd boxes."""

    @abstractmethod
    def describe_group_prospect(self, members: Sequence[Member[C]], scene: Scene[C]) -> str: ...

    def can_group(self, members: Sequence[Member[C]]) -> bool:
        """A group of one, or one with nobody conscious, takes individual tests."""
        return len(members) > 1 and any(self.state(m.character, m.wounds) == "up" for m in members)


def track(filled: int, size: int) -> str:
    return "■" * min(filled, size) + "□" * (size - filled)
