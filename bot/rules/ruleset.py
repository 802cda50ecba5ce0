"""The one interface through which the game reaches a rule set."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, ClassVar, Generic, Literal, get_args

from msgspec import Meta, Struct
from typing_extensions import TypeVar

from bot.rules.character import Character
from bot.rules.conditions import Conditions
from bot.rules.dice import Dice, Odds
from bot.rules.records import CharacterId, Event, Forage, Test, Wounds
from bot.rules.sheets import Reader
from bot.rules.tables import Array, Luck
from bot.text.numbers import MAX_RATING

C = TypeVar("C", bound=Character, default=Character)
K = TypeVar("K", bound=Conditions, default=Conditions)

TestKind = Literal["individual", "group"]
Leader = CharacterId | Literal["auto", "nobody"]
Meal = Literal["rations", "foraged", "no_food", "no_water", "no_food_or_water"]

MEALS: tuple[Meal, ...] = get_args(Meal)
LACKING: tuple[Meal, ...] = ("no_food", "no_water", "no_food_or_water")
MAX_FORAGE_COST = 4


class HouseRules(Struct, frozen=True, cache_hash=True):
    forage_cost: Annotated[int, Meta(ge=0, le=MAX_FORAGE_COST)] = 1


class Choices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What was asked for this one roll, in place of the party's settings."""

    test: TestKind | None = None
    leader: CharacterId | None = None
    dice: Annotated[int, Meta(ge=0, le=MAX_RATING)] | None = None


class Scene(Struct, Generic[C, K]):
    """The party as a day's tests find it, once the food has been handed out."""

    day: int
    conditions: K
    characters: Sequence[C]
    meals: Mapping[int, Meal]  # by character id
    leader: Leader
    choices: Choices = Choices()

    @property
    def chosen_leader(self) -> C | None:
        """One who is away or down gives way to the rule set's default."""
        chosen = self.choices.leader or self.leader
        if isinstance(chosen, str):
            return None
        return next((c for c in self.characters if c.id == chosen and c.able(self.day)), None)


class Crowd(Struct, Generic[C]):
    """A group's scene in many sampled treks. Arrays have a row for each member and a column for each trek."""

    members: Sequence[C]  # for their sheets and effects, and not their wounds
    leader: Leader
    conditions: Array
    people: Array
    meals: Array  # places in MEALS
    foraged: Array
    up: Array
    alive: Array


class Plan(Struct):
    """A test before any die is rolled: who takes it, their pool, the target, and the terms of each."""

    characters: Sequence[Character]

    @property
    @abstractmethod
    def needs_dice(self) -> bool:
        """Whether there is anything to roll or to decide."""

    @abstractmethod
    def roll(self, dice: Dice) -> Test:
        """Roll, and judge the dice."""

    @abstractmethod
    def harm_odds(self) -> Odds:
        """The exact odds of all the damage that `roll` deals."""

    def tiers(self) -> Sequence[Sequence[Character]]:
        """Who shares the damage, in the order that they take what does not divide. Each tier draws lots."""
        return [self.characters]

    def taken(self, day: int) -> None:
        """Mark on the characters whatever having taken this test means for the rest of the day."""


class ForagePlan(Struct):
    @abstractmethod
    def roll(self, dice: Dice) -> Forage: ...

    @abstractmethod
    def odds(self) -> Odds:
        """The exact odds of the person-days that `roll` finds."""


class Ruleset(Struct, Generic[C, K], frozen=True, cache_hash=True):
    """The class holds a rule set's types and tables. An instance is those rules as one party has set them."""

    title: ClassVar[str]
    character_type: ClassVar[type[Character]]
    conditions_type: ClassVar[type[Conditions]]
    event_types: ClassVar[tuple[type[Event], ...]]
    # How each field of a sheet is read, and which ones a new character must have.
    sheet: ClassVar[Mapping[str, Reader]]
    required: ClassVar[tuple[str, ...]]
    sample: ClassVar[Sequence[Mapping[str, str]]]
    # The two wounds of `Character.wounds`, the most that each can be, and what `correct` takes.
    tracks: ClassVar[tuple[str, str]]
    max_wounds: ClassVar[Wounds]
    corrections: ClassVar[tuple[str, ...]]
    leader_keywords: ClassVar[tuple[str, ...]]
    useful_rest: ClassVar[int] = 1  # the fewest days that heal anything

    house_rules: HouseRules = HouseRules()

    @abstractmethod
    def read_difficulty(self, typed: object) -> float: ...

    @abstractmethod
    def read_wound(self, typed: object) -> int: ...

    @abstractmethod
    def severity(self, wounds: Wounds) -> float:
        """How badly hurt, from 0 (not at all) to 1 (down) and beyond."""

    @abstractmethod
    def serious(self, wounds: Wounds) -> bool: ...

    @abstractmethod
    def check_choices(self, choices: Choices) -> None:
        """Refuse any that mean nothing under these rules."""

    def check_sheet(self, fields: Mapping[str, object], character: C) -> None:
        """Refuse newly typed fields that the house rules, or the rest of the sheet, do not allow."""

    @abstractmethod
    def together(self, choices: Choices) -> bool:
        """Whether everyone waiting takes one test."""

    @abstractmethod
    def leader(self, scene: Scene[C, K], testing: Sequence[C]) -> C | None:
        """Who leads or guides those about to be tested."""

    @abstractmethod
    def plans(self, scene: Scene[C, K], testing: Sequence[C]) -> Sequence[Plan]: ...

    @abstractmethod
    def forage_plan(self, character: C, conditions: K) -> ForagePlan: ...

    def sampled_group(
        self, conditions: Sequence[K], people: Sequence[C]
    ) -> Callable[[Luck, Crowd[C]], Array]:
        """For rules that test `together`: what draws each member's harm. A crowd indexes these two lists."""
        raise NotImplementedError

    def morning(self, character: C) -> None:
        """What a new day does for a living character."""
