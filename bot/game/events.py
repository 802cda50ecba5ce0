"""The events that every game shares, as plain facts. Their wording is in `bot.ui`."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Generic, Literal, cast

from msgspec import UNSET, Meta, Struct, UnsetType, field

from bot.game.party import MAX_JOURNEY, MAX_PERIOD, MIN_PERIOD, PauseReason, Route, Supplies
from bot.model.conditions import Terrain, Weather
from bot.model.fields import Options
from bot.model.records import (
    MAX_CHARACTERS,
    MAX_TRACKS,
    CharacterId,
    Count,
    Day,
    Effect,
    Event,
    Forage,
    Key,
    Name,
    Recovery,
    UserId,
    WoundChange,
)
from bot.model.registry import rules_of
from bot.model.ruleset import Choices, K

MAX_IGNORED = 200

Line = Annotated[str, Meta(max_length=2000, pattern=r"^[^\x00-\x1f]*\Z")]
Names = Annotated[list[Name], Meta(max_length=MAX_CHARACTERS)]
# Each pair is the name of a character and of one of their effects.
EffectsByCharacter = Annotated[list[tuple[Name, Name]], Meta(max_length=500)]
Absent = Annotated[dict[Name, Literal["dead", "away"]], Meta(max_length=MAX_CHARACTERS)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Store = Literal["food", "water"]


class CharacterEvent(Event, kw_only=True):
    about: CharacterId
    character: Name


class Note(Event, kw_only=True, tag="note"):
    """A line of text that came with a log. It is shown as it is."""

    topic: Key
    text: Line
    about: CharacterId | None = None


class Founded(Event, kw_only=True, tag="founded"):
    name: Name
    sample: bool = False


class Moved(Event, kw_only=True, tag="moved"):
    pass


class SettingsChanged(Event, kw_only=True, tag="settings"):
    values: Options
    house_rules: bool = False


class ConditionsSet(Event, Generic[K], kw_only=True, tag="conditions"):
    conditions: K
    opened: bool = False


class TomorrowSet(Event, kw_only=True, tag="tomorrow"):
    values: Options


class Morning(Event, kw_only=True, tag="morning"):
    """What changed overnight: wounds that healed, effects that ran out, and weather that passed."""

    expired: EffectsByCharacter = []
    passed: Weather | None = None
    treated: EffectsByCharacter = []  # These effects healed their characters.


class Skipped(CharacterEvent, kw_only=True, tag="skipped"):
    pass


class Stocked(Event, kw_only=True, tag="supplies"):
    before: Supplies
    after: Supplies


class ForagingSet(CharacterEvent, kw_only=True, tag="foraging"):
    enabled: bool
    tomorrow: bool = False
    hopeless: bool = False  # They can find nothing here.


class WoundsEdited(CharacterEvent, kw_only=True, tag="wound"):
    how: Literal["add", "heal", "set"]
    amounts: Annotated[dict[Key, Count], Meta(min_length=1, max_length=2 * MAX_TRACKS)]


class Rested(Event, kw_only=True, tag="rest"):
    """A rest by the whole party or, if `about` is set, by one character."""

    hours: Count
    about: CharacterId | None = None
    character: Name | None = None
    recoveries: Annotated[list[Recovery], Meta(max_length=4 * MAX_CHARACTERS)] = []
    missed: Names = []  # These were wounded, but away.
    treated: EffectsByCharacter = []  # These effects healed their characters during the rest.

    @property
    def healed_nothing(self) -> bool:
        """Return whether there were wounds, and all of them are as they were."""
        return bool(self.changes) and all(change.after == change.before for change in self.changes)


class Joined(CharacterEvent, kw_only=True, tag="joined"):
    sheet: Annotated[dict[Key, Line], Meta(max_length=20)]
    owner: UserId | None = None
    starts: Literal["now", "tomorrow", "when_allowed"] = "now"


class SheetChanged(CharacterEvent, kw_only=True, tag="sheet"):
    fields: Annotated[dict[Key, tuple[Line, Line]], Meta(max_length=20)]  # Each pair is old, then new.
    owner: UserId | None = None  # This is set only if the owner changed.


class PresenceChanged(CharacterEvent, kw_only=True, tag="whereabouts"):
    now: Literal["away", "back", "back_tomorrow", "left"]


class EffectSet(CharacterEvent, kw_only=True, tag="effect"):
    effect: Effect
    ended: bool = False


class Imported(Event, kw_only=True, tag="imported"):
    sheets: Count
    unchanged: Names = []
    ignored: Annotated[list[Line], Meta(max_length=MAX_IGNORED)] = []
    assumed: Annotated[list[Line], Meta(max_length=MAX_IGNORED)] = []


class Released(Event, kw_only=True, tag="released"):
    """Characters who have become the GM's, because their player asked to be forgotten."""

    characters: Names


class PartySplit(Event, kw_only=True, tag="split"):
    """A split, in which these characters leave with these stores. In each log, `name` is the other party."""

    name: Name
    characters: Names
    supplies: Supplies
    leaving: bool = False  # This entry is in the log of those who leave.
    separated: Names = field(default=[], name="untended")  # These lost whoever looked after them.
    leader_left: bool = False
    absent: Absent = {}  # These are among the characters, but are dead or away.


class Rejoined(Event, kw_only=True, tag="rejoined"):
    name: Name
    characters: Names
    supplies: Supplies
    absent: Absent = {}


class Switched(Event, kw_only=True, tag="switched"):
    """A switch, in which this party takes over the channel from the one named."""

    name: Name
    clock_paused: bool = False


class RouteSet(Event, kw_only=True, tag="route"):
    legs: Route | None


class Arrived(Event, kw_only=True, tag="arrived"):
    days: Count
    all_dead: bool | UnsetType = UNSET  # The last of them died on the route's last day.


class Delayed(Event, kw_only=True, tag="delay"):
    """A change in the number of days that a leg of the route takes."""

    terrain: Terrain | Literal["rest"]
    days: Annotated[int, Meta(ge=-MAX_JOURNEY, le=MAX_JOURNEY)]


class Stranded(Event, kw_only=True, tag="stranded"):
    """A day that did not count on the route, because nobody was conscious to travel."""


class Thirst(Struct, frozen=True):
    """A warning that the dry days ahead need more water than the party can carry."""

    days: Count
    needed: Count
    carried: Count


class Stop(Event, kw_only=True):
    """A stop in a journey or the clock, with its reasons. `deadly` has today's chances of death."""

    alarms: Annotated[list[WoundChange], Meta(max_length=MAX_CHARACTERS)] = []
    ran_out: Annotated[list[Store], Meta(max_length=2)] = []
    thirst: Thirst | None = None
    deadly: Annotated[dict[Name, Chance], Meta(max_length=MAX_CHARACTERS)] = {}
    setback: bool | UnsetType = UNSET  # The day's roll for the whole party went wrong.

    @property
    def troubled(self) -> bool:
        return bool(self.alarms or self.ran_out or self.thirst or self.deadly or self.setback)


class JourneyEnded(Stop, kw_only=True, tag="journey"):
    first_day: Day
    played: Count
    planned: Count
    stranded: bool | UnsetType = UNSET  # On one of its days or more, nobody was conscious to travel.
    choices: Choices = Choices()  # A button uses these to go on in the same way.


class Scheduled(Event, kw_only=True, tag="schedule"):
    every: Annotated[int, Meta(ge=MIN_PERIOD, le=MAX_PERIOD)] | None  # This is in seconds, and None is off.
    resumed: bool = False


class Deadline(Event, kw_only=True, tag="deadline"):
    late: Names = []  # These still had dice to roll.


class Paused(Stop, kw_only=True, tag="paused"):
    why: PauseReason


class Undone(Event, kw_only=True, tag="undo"):
    """An undo. `what` is the kind of the main event taken back, and `from_day` the party's day before."""

    what: Key
    characters: Names = []
    also: Annotated[dict[Key, Names], Meta(max_length=50)] = {}  # These are any further kinds, and whose.
    from_day: Day
    channel: Annotated[str, Meta(pattern=r"^[0-9]{1,20}\Z")] | None = None  # A moved party is back here.


_SHARED = (
    Note, Founded, Moved, SettingsChanged, TomorrowSet, Morning, Skipped, Stocked, ForagingSet, Forage,
    WoundsEdited, Rested, Joined, SheetChanged, PresenceChanged, EffectSet, Imported, RouteSet, Arrived,
    JourneyEnded, Scheduled, Deadline, Paused, Undone, Released, Delayed, Stranded,
    PartySplit, Rejoined, Switched,
)  # fmt: skip


@cache
def event_type(ruleset: str) -> type[Event]:
    """Return the union of the event classes that this rule set's log can hold, for decoding it."""
    rules = rules_of(ruleset)
    conditions = ConditionsSet[rules.conditions_type]  # type: ignore[name-defined]
    return cast(type[Event], reduce(or_, (*_SHARED, *rules.event_types, conditions)))


def kind_of(event: Event) -> str:
    return str(event.__struct_config__.tag)


def character_ids(event: Event) -> set[int]:
    """Return the ids of the characters whom the event is about."""
    about = event.about if isinstance(event, CharacterEvent | Note | Forage | Rested) else None
    return {change.id for change in event.changes} | ({about} if about else set())


def by_party(events: Iterable[Event]) -> list[list[Event]]:
    """Group the events by party: this party's own first, and then those of each that has joined it."""
    groups: dict[str, list[Event]] = {"": []}
    for event in events:
        groups.setdefault(event.party or "", []).append(event)
    return [group for group in groups.values() if group]
