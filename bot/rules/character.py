"""What a character has under any rule set."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from bot.rules.conditions import Modifier, Terrain
from bot.rules.dice import Dice
from bot.rules.records import CharacterId, Day, Name, Recovery, State, Term, UserId, Wounds
from bot.text.numbers import MAX_RATING

MAX_EFFECTS = 10

FoodSetting = Literal["auto", "rations", "foraged", "none"]


class Effect(Struct, frozen=True):
    """A spell, an implant or a piece of kit. A positive modifier is harder."""

    name: Name
    modifier: Modifier = 0
    fed: bool = False
    until: Day | None = None  # its last day


class Character(Struct, kw_only=True, omit_defaults=True):
    """Each rule set adds its own sheet and wounds. Nested values are replaced, never changed in place.

    A field at its default is not stored, so changing a default takes a migration.
    """

    # Fields that no day changes, and that no wound, night or rest depends on. Naming them speeds the odds.
    fixed: ClassVar[tuple[str, ...]] = (
        "name",
        "id",
        "owner",
        "specialisms",
        "food",
        "forages",
        "hireling",
        "tested",
    )

    name: Name
    id: CharacterId = 0
    owner: UserId | None = None
    specialisms: dict[Terrain, float] = {}
    food: FoodSetting = "auto"
    forages: bool = False
    hireling: bool = False
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    away: bool = False
    dead: bool = False
    tested: bool = False
    # The latest day on which each of these happened, so that a new day has nothing to reset.
    # The odds keep a field that ends in `_on` only until the next morning is over.
    done_on: Day = 0
    ate_on: Day = 0
    drank_on: Day = 0
    foraged_on: Day = 0
    fell_on: Day = 0

    @property
    def present(self) -> bool:
        return not (self.away or self.dead)

    @property
    def state(self) -> State:
        return "dead" if self.dead else self.state_at(self.wounds)

    @property
    def fed(self) -> bool:
        return any(effect.fed for effect in self.effects) if self.effects else False

    @property
    def health(self) -> object:
        """All that is known of their wounds, for telling whether any of it has changed."""
        return self.wounds, self.marks(), self.dead

    @property
    def standing(self) -> tuple[Hashable, ...] | None:
        """All that a plan reads or sets of their wounds and other changing fields. It speeds the odds."""
        return None

    @property
    def tied_to(self) -> int | None:
        """The id of someone, such as a carer, whose state bears on their test, and theirs on that one's."""
        return None

    def able(self, day: int) -> bool:
        """Whether they can guide or tend. Someone who falls to a day's test does so all that day."""
        return not self.away and (self.fell_on == day or self.state == "up")

    def specialism(self, terrain: Terrain) -> float:
        if terrain == "foothills" and "mountains" in self.specialisms:
            return max(self.specialisms["mountains"], self.specialisms.get(terrain, -MAX_RATING))
        return self.specialisms.get(terrain, 0)

    def effect_terms(self, harder: int) -> tuple[Term, ...]:
        """`harder` is the sign that makes the rule set's test harder."""
        return tuple([Term(f"effect:{e.name}", harder * e.modifier) for e in self.effects if e.modifier])

    @property
    @abstractmethod
    def wounds(self) -> Wounds: ...

    @abstractmethod
    def marks(self) -> dict[str, int]:
        """What a wound track shows beside the pair of wounds."""

    @abstractmethod
    def state_at(self, wounds: Wounds) -> State: ...

    @abstractmethod
    def hurt(self, harm: int) -> None:
        """Take a test's damage."""

    @abstractmethod
    def wound(self, amounts: Wounds) -> None:
        """Take wounds from any other cause."""

    @abstractmethod
    def heal(self, amounts: Wounds) -> Wounds:
        """Returns how much there was to heal."""

    @abstractmethod
    def correct(self, amounts: Mapping[str, int]) -> None:
        """Set wounds by name, whatever the healing rules say."""

    @abstractmethod
    def rest(self, hours: int, dice: Dice) -> list[Recovery]:
        """Rest in a safe place. Returns any rolls for healing."""

    @abstractmethod
    def make_consistent(self, day: int, others: Mapping[int, "Character"]) -> None:
        """Refuse a restored character whom play could not have produced, or mend what is derived."""

    def settle(self) -> None:
        """Draw the consequences of a change in wounds."""
        self.dead = self.state_at(self.wounds) == "dead"

    def part_from(self, leaving: "Character") -> None:
        """End any tie to someone who is leaving, who may be this character."""
