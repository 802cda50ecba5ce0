"""The events that rule sets log. Each holds all that its card needs, so later changes never alter it."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from msgspec import UNSET, Meta, Struct, UnsetType, field

from bot.model.conditions import Conditions, Modifier
from bot.model.ids import id_of
from bot.text.names import MAX_NAME

MAX_DAY = 1_000_000
MAX_WOUND = 999
MAX_DIE = 1000  # An open-ended die can add up to far more than its highest face.
MAX_CHARACTERS = 50
MAX_EFFECTS = 10
MAX_HEALS = 10
MAX_TRACKS = 4
MAX_COUNT = 10**6

Day = Annotated[int, Meta(ge=0, le=MAX_DAY + 1000)]
CharacterId = Annotated[int, id_of("character"), Meta(ge=0, le=10**12)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
UserId = Annotated[str, id_of("user"), Meta(pattern=r"^[0-9]{1,20}\Z")]
Key = Annotated[str, Meta(pattern=r"^[a-z_-]{1,24}\Z")]
Number = Annotated[float, Meta(ge=-2000, le=2000)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Faces = Annotated[list[Annotated[int, Meta(ge=1, le=MAX_DIE)]], Meta(max_length=50)]
Wound = Annotated[int, Meta(ge=0, le=MAX_WOUND)]
# Wounds have one number for each of a rule set's tracks.
Wounds = Annotated[tuple[Wound, ...], Meta(min_length=1, max_length=MAX_TRACKS)]
Damage = Annotated[dict[Name, Wound], Meta(min_length=1, max_length=MAX_CHARACTERS)]
State = Literal["up", "collapsed", "dead"]
STATES: tuple[State, ...] = get_args(State)


class Term(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """One number in a sum. A key may name its source, as `guide:Ilka` does."""

    key: str
    value: Number


# The first term is the base, and the rest modify it.
Terms = Annotated[tuple[Term, ...], Meta(max_length=40)]


def modifiers(**values: float) -> tuple[Term, ...]:
    """Return a term for each value that is not 0."""
    return tuple([Term(key, value) for key, value in values.items() if value])


def total(terms: Terms) -> float:
    return sum([term.value for term in terms])


class Effect(Struct, frozen=True):
    """A spell, an implant or a piece of kit. A positive modifier is harder."""

    name: Name
    modifier: Modifier = 0
    fed: bool = False
    until: Day | None = None  # This is its last day.
    heals: Annotated[int, Meta(ge=0, le=MAX_HEALS)] = 0  # It heals this much each morning.


class WoundChange(Struct, omit_defaults=True, gc=False):
    character: Name
    id: CharacterId
    before: Wounds
    after: Wounds
    state: State
    marks: Annotated[dict[Key, Count], Meta(max_length=8)] = {}


class Roll(Struct, gc=False):
    character: Name
    dice: Faces


class Recovery(Struct):
    """A roll for how long a level of a wound takes to heal."""

    character: Name
    wound: Wound = field(name="boxes")
    target: Count
    dice: Faces
    hours: Count


class Event(Struct, kw_only=True, tag_field="kind"):
    day: Day = 0
    undone: bool = False
    # This is a UserId. A restore checks it once for each person, and not for each entry.
    by: Annotated[str, id_of("user")] | None = None
    at: Annotated[int, Meta(ge=0, lt=2**33)] = 0
    changes: Annotated[list[WoundChange], Meta(max_length=MAX_CHARACTERS)] = field(default=[], name="effects")
    party: Name | UnsetType = UNSET  # If the event came from a party that has joined this one, this names it.


class Test(Event, kw_only=True):
    """One character's test, or a group's. The leader's roll comes first."""

    conditions: Conditions | None = None
    target: Number
    parts: Terms = ()
    rolls: Annotated[Sequence[Roll], Meta(min_length=1, max_length=MAX_CHARACTERS)]
    damage: Damage
    hazard: Faces = []  # These are any dice that were rolled against the characters.

    @property
    def has_target(self) -> bool:
        """Return whether `target` is a real number to reach. A game stores 0 for a test that has none."""
        return bool(self.target or self.rolls[0].dice)

    @property
    def terms(self) -> Terms:
        """Return every term in the test, for a restore to check."""
        return self.parts

    def check(self, *, revisable: bool) -> None:
        """Refuse a restored test that play could not have produced. A `revisable` one can be rerolled."""


class Revision(Event, kw_only=True):
    """A reroll of some of a test's dice. `rolls` has the new dice, and `damage` and `test` the new result."""

    rolls: Annotated[list[Roll], Meta(min_length=1, max_length=1)]
    damage: Damage
    test: Test | None = None


class PartyRoll(Event, kw_only=True):
    """A roll that is made for the whole party, once a day. `rolls` is empty if the day needed no dice."""

    target: Number
    parts: Terms = ()
    rolls: Annotated[list[Roll], Meta(max_length=1)]
    miles: Count
    total_miles: Count = 0  # The party had come this far by the end of the day.

    @property
    def setback(self) -> bool:
        """Return whether it went so badly that a journey or the clock stops after this day."""
        return False

    def check(self) -> None:
        """Refuse a restored roll that play could not have produced."""


class Forage(Event, kw_only=True, tag="forage"):
    about: CharacterId | None = None
    target: Number
    parts: Terms = ()
    rolls: Annotated[list[Roll], Meta(min_length=1, max_length=1)]
    spare: Faces | UnsetType = UNSET  # These dice were rolled and did not count.
    found: Count
