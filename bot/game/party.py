from collections.abc import Mapping, Sequence
from operator import add
from typing import Annotated, Generic, Literal, NamedTuple

from msgspec import Meta, Struct, field
from msgspec.structs import astuple, replace
from typing_extensions import TypeVar

from bot.model.character import FoodSetting
from bot.model.conditions import Season, Terrain, Weather
from bot.model.fields import Options
from bot.model.records import MAX_DAY, Count, Day, Key, Name, UserId
from bot.model.registry import rules_of
from bot.model.ruleset import C, K, Leader, Ruleset
from bot.text.durations import DAY, MINUTE
from bot.text.names import looks_like_several, match_name, name_key, stored_name_key
from bot.text.phrases import join_words, quote
from bot.text.refusal import Refusal

MAX_PARTIES = 200
MAX_SUPPLIES = 1_000_000
MAX_JOURNEY = 90
MAX_LEGS = 20
MIN_PERIOD, MAX_PERIOD = MINUTE, 14 * DAY

R = TypeVar("R", default=Ruleset)

Stock = Annotated[int, Meta(ge=0, le=MAX_SUPPLIES)]
Days = Annotated[int, Meta(ge=1, le=MAX_JOURNEY)]


class Supplies(Struct, frozen=True):
    """The party's stores, in person-days. A store that is `None` is not counted."""

    food: Stock | None = None
    water: Stock | None = None
    waterskins: Stock | None = None  # This is the most water that they can carry.

    def plus(self, other: "Supplies", times: int = 1) -> "Supplies":
        """Return these stores with `times` the others added. Both must count the same stores."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Supplies(*[None if ours is None else ours + times * theirs for ours, theirs in pairs])


class Leg(Struct, frozen=True, omit_defaults=True):
    terrain: Terrain | Literal["rest"]
    days: Days
    water: bool = False
    weather: Weather | None = None  # It begins when the party enters the leg.
    season: Season | None = None  # It holds from this leg on.
    entered: bool = False  # Its weather has begun, and `Conditions.days` now counts it down.

    @property
    def fills_waterskins(self) -> bool:
        return self.water or self.terrain == "rest"


Route = Annotated[tuple[Leg, ...], Meta(min_length=1, max_length=MAX_LEGS)]


PauseReason = Literal[
    "asked", "trouble", "deadly", "arrived", "quiet", "nobody", "cannot_post", "full", "behind"
]


class Schedule(Struct, frozen=True):
    """The party's clock, in seconds and Unix time."""

    every: int
    due: int  # This is today's deadline.
    paused: PauseReason | None = None
    said: Literal["nothing", "call", "all"] = "nothing"  # The clock posts a call, and then a reminder.
    acted: bool = False  # Someone has acted since the last deadline.
    quiet: int = 0  # This many deadlines in a row passed with nobody acting.
    since: int = 0  # The GM had seen the log up to this entry on starting the clock.
    stock: Supplies = Supplies()  # These were the stores before today's first test.

    @property
    def next_wakeup(self) -> int | None:
        """Return when the clock next has work, or None. It reminds with a quarter of the period left."""
        if self.said == "nothing":
            return 0
        return None if self.paused else self.due - (self.every // 4 if self.said == "call" else 0)

    def with_full_period(self, now: int) -> "Schedule":
        """Move the deadline to a whole period from now, unless at least nine tenths of one is left."""
        return self if self.due - now >= 0.9 * self.every else replace(self, due=now + self.every)


class Completion(Struct, frozen=True):
    """The action that made a day complete."""

    entry_id: int = field(default=0, name="place")  # This is the action's first entry in the log.
    by: UserId | None = None
    by_player: bool = False
    at: int = 0


class Ancestor(NamedTuple):
    """A party that another split from, and the last character id that it had given out by then."""

    id: int
    last_character: int


class ServerState(Struct, frozen=True, omit_defaults=True):
    """The state that ties a party to one server. An export leaves it out."""

    id: int = 0
    channel: int = 0
    last_character: int = 0
    untouched_sample: bool = False
    completed: Completion = Completion()  # This is about the latest complete day.
    schedule: Schedule | None = None
    lineage: tuple[Ancestor, ...] = ()  # The nearest ancestor comes last.
    thirst_warning: int = 0  # Play last stopped on this day because the water would not last.
    setback_day: int = 0  # This day of the route had a setback, and the route has not been delayed since.
    last_thread: int = 0  # The latest change was answered in this thread, and not in the party's channel.

    @property
    def running(self) -> bool:
        return bool(self.schedule and not self.schedule.paused)


class NotInParty(Refusal):
    def __init__(self, typed: str) -> None:
        super().__init__(f"Nobody in this party is called {quote(typed)}. /party status lists everyone.")
        self.typed = typed


class Party(Struct, Generic[C, K, R], kw_only=True):
    name: Name
    ruleset: Key
    rules: R
    day: Annotated[int, Meta(ge=1, le=MAX_DAY)] = 1
    last_test_day: Day = 0
    conditions: K
    tomorrow: Options = {}  # The GM has set these conditions for the next day.
    route: Route | None = None  # These are the legs still ahead.
    route_day: Annotated[int, Meta(ge=0, le=MAX_JOURNEY)] = 0  # This many of its days have begun.
    finished_leg: Leg | None = None  # This is set if the latest of those days was a leg's last.
    stranded_day: Day = 0  # Nobody was conscious to travel on this day, so it is not a day of the route.
    total_miles: Count = 0  # This sums the miles of the party's rolls.
    leader: Leader = "auto"
    food: FoodSetting = "auto"
    supplies: Supplies = Supplies()
    auto_weather: bool = False
    weather_seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    local: ServerState = ServerState()
    # This counts how often each face has come up. Undone rolls stay, or undoing bad luck would skew it.
    faces: tuple[int, ...] = (0,) * 6
    other_faces: dict[int, tuple[int, ...]] = {}  # This does the same for other dice, by number of sides.
    characters: list[C] = field(default_factory=list)

    @property
    def id(self) -> int:
        return self.local.id

    @property
    def present(self) -> list[C]:
        return [c for c in self.characters if not (c.away or c.dead)]

    @property
    def standing(self) -> list[C]:
        return [c for c in self.present if c.state == "up"]

    @property
    def anyone_standing(self) -> bool:
        return any(c.state == "up" and not c.away for c in self.characters)

    @property
    def living(self) -> list[C]:
        return [c for c in self.characters if not c.dead]

    @property
    def waiting(self) -> list[C]:
        day = self.day
        return [c for c in self.characters if c.done_on < day and not (c.away or c.dead)]

    @property
    def hirelings(self) -> set[int]:
        return {character.id for character in self.characters if character.hireling}

    @property
    def underway(self) -> bool:
        """Return whether today has had a test."""
        return self.last_test_day == self.day

    @property
    def partly_rolled(self) -> bool:
        return self.last_test_day == self.day and bool(self.waiting)

    @property
    def complete(self) -> bool:
        return self.last_test_day == self.day and not self.waiting

    @property
    def travel_is_next(self) -> bool:
        """Return whether the party has a route whose next day is not a rest."""
        return self.route is not None and self.route[0].terrain != "rest"

    @property
    def cannot_travel(self) -> bool:
        """Return whether travel is next, and everyone who would travel has collapsed or died."""
        if not self.travel_is_next or self.anyone_standing:
            return False
        return any(c.dead or not c.away for c in self.characters)

    @property
    def stranded(self) -> bool:
        """Return whether the route waits today, because nobody is conscious or nobody was this morning."""
        if self.stranded_day == self.day:
            return self.travel_is_next
        return not self.underway and self.cannot_travel

    @property
    def moves_today(self) -> bool:
        """Return whether today has still to be counted as a day of the route."""
        return not (self.underway or self.stranded)

    @property
    def moved_today(self) -> bool:
        """Return whether today has been counted as a day of the route."""
        return self.underway and self.route_day > 0 and not self.stranded

    @property
    def may_lose_today(self) -> bool:
        """Return whether today had a setback that the GM may still add to the route."""
        return self.local.setback_day == self.day

    @property
    def next_test_day(self) -> int:
        return self.day + 1 if self.complete else self.day

    @property
    def all_dead(self) -> bool:
        return bool(self.characters) and all(c.dead for c in self.characters)

    def copy(self) -> "Party[C, K, R]":
        """Return a copy whose fields and characters can be changed without affecting this party."""
        party = replace(self)
        party.characters = list(map(replace, self.characters))
        return party

    def came_from(self, other: "Party") -> bool:
        return any(ancestor.id == other.id for ancestor in self.local.lineage)

    def count_faces(self, rolled: Mapping[int, Sequence[int]]) -> None:
        for sides, counts in rolled.items():
            if sides == len(self.faces):
                self.faces = tuple(map(add, self.faces, counts))
            else:
                so_far = self.other_faces.get(sides, (0,) * sides)
                self.other_faces = self.other_faces | {sides: tuple(map(add, so_far, counts))}

    def set_schedule(self, schedule: Schedule | None) -> None:
        self.local = replace(self.local, schedule=schedule)

    def unset_tomorrow(self, *conditions: str) -> None:
        self.tomorrow = {name: value for name, value in self.tomorrow.items() if name not in conditions}

    def by_id(self, character_id: object) -> C | None:
        return next((character for character in self.characters if character.id == character_id), None)

    def named(self, name: str) -> C | None:
        key = name_key(name)
        return next((one for one in self.characters if stored_name_key(one.name) == key), None)

    def find(self, typed: str) -> C:
        found = match_name(typed, [(character.name, character) for character in self.characters])
        if not found and looks_like_several(typed):
            raise Refusal(
                f"Nobody in this party is called {quote(typed)}, and this takes one character, not several."
            )
        if not found:
            raise NotInParty(typed)
        if len(found) > 1:
            raise Refusal(f"{quote(typed)} could be {join_words(names(found), 'or')}. Type more of the name.")
        return found[0]


def party_type(ruleset: str) -> type[Party]:
    """Return the type to decode a party of this rule set as."""
    rules = rules_of(ruleset)
    return Party[rules.character_type, rules.conditions_type, rules]  # type: ignore[name-defined,valid-type]


def names(characters: list[C]) -> list[str]:
    return [character.name for character in characters]
