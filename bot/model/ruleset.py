"""The one interface through which the game reaches a rule set."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Annotated, ClassVar, Generic, Literal, get_args

from msgspec import Struct
from typing_extensions import TypeVar

from bot.model.character import Character, tracks_of
from bot.model.conditions import MAX_DIFFICULTY, Conditions
from bot.model.dice import Dice, Odds
from bot.model.fields import Field, Options, declared, limited
from bot.model.records import CharacterId, Event, Forage, PartyRoll, Test, Wounds
from bot.model.tables import Array, Rng
from bot.text.numbers import read_whole

C = TypeVar("C", bound=Character, default=Character)
K = TypeVar("K", bound=Conditions, default=Conditions)

Leader = CharacterId | Literal["auto", "nobody"]
Meal = Literal["rations", "foraged", "no_food", "no_water", "no_food_or_water"]

MEALS: tuple[Meal, ...] = get_args(Meal)
LACKING: tuple[Meal, ...] = ("no_food", "no_water", "no_food_or_water")
ForageCost = Annotated[int, limited("Cost of foraging", "How much harder a forager's own test is", 0, 4)]


class HouseRules(Struct, frozen=True, cache_hash=True):
    forage_cost: ForageCost = 1


class Choices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The options given for one roll, which override the party's settings."""

    leader: CharacterId | None = None
    apart: bool = False  # The character rolls alone, even if the party takes its test together.
    options: Options = {}  # These are values for the rule set's `roll_options`.


class Scene(Struct, Generic[C, K]):
    """What the rules know of the party when they plan a day's tests, after the food has been shared out."""

    day: int
    conditions: K
    characters: Sequence[C]
    meals: Mapping[int, Meal]  # The keys are character ids.
    leader: Leader
    choices: Choices = Choices()

    @property
    def chosen_leader(self) -> C | None:
        """Return the chosen leader, or None if there is none or they are away or collapsed."""
        chosen = self.choices.leader or self.leader
        if isinstance(chosen, str):
            return None
        return next((c for c in self.characters if c.id == chosen and c.able(self.day)), None)


class SampledScene(Struct, Generic[C]):
    """A group's `Scene` in many simulated treks. Arrays have a row per member and a column per trek."""

    members: Sequence[C]  # Read only their sheets and effects, since wounds differ by trek.
    leader: Leader
    conditions: Array  # They all have the same terrain.
    people: Array
    meals: Array  # These are indexes into MEALS.
    foraged: Array
    up: Array
    alive: Array


def share(harm: int, sharers: int, index: int) -> int:
    """Return one character's even share of a test's harm. Those early in the order take the remainder."""
    return harm // sharers + (index < harm % sharers)


class Plan(Struct):
    """A test before any die is rolled: who takes it, their pool, the target, and the terms of each."""

    characters: Sequence[Character]

    @property
    @abstractmethod
    def needs_dice(self) -> bool:
        """Return whether there is anything to roll or to decide."""

    @abstractmethod
    def roll(self, dice: Dice) -> Test:
        """Roll the dice and return the test with its damage, which the caller applies."""

    @abstractmethod
    def harm_odds(self) -> Odds:
        """Return the exact odds of all the damage that `roll` deals."""

    def tiers(self) -> Sequence[Sequence[Character]]:
        """Return who shares the damage, in tiers that take the remainder in turn. Each tier draws lots."""
        return [self.characters]

    def taken(self, day: int) -> None:
        """Update the characters with any effects of taking this test that last for the rest of the day."""


class ForagePlan(Struct):
    """One character's foraging before any die is rolled."""

    @abstractmethod
    def roll(self, dice: Dice) -> Forage: ...

    @abstractmethod
    def odds(self) -> Odds:
        """Return the exact odds of the person-days that `roll` finds."""


class Ruleset(Struct, Generic[C, K], frozen=True, cache_hash=True):
    """A game's rules. The class holds its types and tables, and an instance has one party's settings."""

    title: ClassVar[str]
    character_type: ClassVar[type[Character]]
    conditions_type: ClassVar[type[Conditions]] = Conditions
    event_types: ClassVar[tuple[type[Event], ...]]
    sample: ClassVar[Sequence[Mapping[str, str]]]
    variants: ClassVar[Sequence[Options]] = ({},)  # The start form offers each of these sets of house rules.
    roll_options: ClassVar[tuple[Field, ...]] = ()  # These are extra options for /survive.
    leader_keywords: ClassVar[tuple[str, ...]] = ()  # If there are none, nobody ever leads or guides.
    useful_rest: ClassVar[int] = 1  # A rest must last this many days to heal anything.

    # These follow from what `character_type` declares.
    sheet: ClassVar[Mapping[str, Field]]  # These are the fields that this rule set adds to a sheet.
    fields: ClassVar[Mapping[str, Field]]  # These include the fields that every sheet has.
    required: ClassVar[tuple[str, ...]]  # A new character must have these fields of `sheet`.
    wound_fields: ClassVar[Mapping[str, Field]]
    tracks: ClassVar[tuple[str, ...]]
    max_wounds: ClassVar[Wounds]

    house_rules: HouseRules = HouseRules()

    def __init_subclass__(cls) -> None:
        common, everything = declared(Character), declared(cls.character_type)
        own = {name: field for name, field in everything.items() if name not in common}
        cls.sheet = {name: field for name, field in own.items() if field.role == "sheet"}
        cls.fields = {"name": common["name"], **cls.sheet, **common}
        cls.required = tuple([name for name, field in cls.sheet.items() if field.required])
        cls.wound_fields = {name: field for name, field in own.items() if field.role != "sheet"}
        cls.tracks = tuple([track.name for track in tracks_of(cls.character_type)])
        cls.max_wounds = tuple([track.most for track in tracks_of(cls.character_type)])

    @property
    def full_title(self) -> str:
        """Return the title, with the variant that is played if the game has several."""
        return self.title

    @property
    def foraging_ban(self) -> str:
        """Return the words that complete "Nobody can forage", if the party's settings forbid it."""
        return ""

    @property
    def has_party_roll(self) -> bool:
        """Return whether each day's first test begins with `party_roll`."""
        return False

    def party_roll(self, scene: Scene[C, K], dice: Dice) -> PartyRoll:
        """Make the day's roll for the whole party. It comes before foraging, so the scene has no meals."""
        raise NotImplementedError

    @property
    def unhurt(self) -> Wounds:
        return (0,) * len(self.tracks)

    def read_difficulty(self, typed: object) -> float:
        return float(read_whole(typed, 0, MAX_DIFFICULTY))

    def severity(self, wounds: Wounds) -> float:
        """Return how bad these wounds are, from 0 (unhurt) to 1 (collapsed) and beyond."""
        return max(wounds) / self.max_wounds[0]

    @abstractmethod
    def serious(self, wounds: Wounds) -> bool:
        """Return whether a GM would stop a journey for someone so hurt."""

    def check_choices(self, choices: Choices) -> None:
        """Refuse a roll's choices if the party's settings, or the other choices, do not allow them."""

    def check_sheet(self, fields: Mapping[str, object], character: C) -> None:
        """Refuse newly typed fields that the house rules, or the rest of the sheet, do not allow."""

    def check_night_rest(self, scene: Scene[C, K]) -> None:
        """Refuse a night's rest that would skip this unplayed day, if these rules do not allow that."""

    @classmethod
    def foreign_roster(cls, headings: Set[str]) -> str:
        """Name the other game whose roster has these headings, if it could pass for one of this game."""
        return ""

    def together(self, choices: Choices) -> bool:
        """Return whether everyone waiting takes one test."""
        return False

    def leader(self, scene: Scene[C, K], testing: Sequence[C]) -> C | None:
        """Return who leads or guides those about to be tested."""
        return None

    @abstractmethod
    def plans(self, scene: Scene[C, K], testing: Sequence[C]) -> Sequence[Plan]: ...

    @abstractmethod
    def forage_plan(self, character: C, conditions: K) -> ForagePlan: ...

    def sampled_group(
        self, conditions: Sequence[K], people: Sequence[C]
    ) -> Callable[[Rng, SampledScene[C]], Array]:
        """Return the function that draws each member's harm in a test taken `together`, for the odds.

        The arrays of the scene that it is given hold indexes into these two lists.
        """
        raise NotImplementedError

    def morning(self, character: C) -> None:
        """Apply to a living character whatever the night does, such as healing."""
