"""Taking back the latest action."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from bot.game.action import Action, Draft, wound_change
from bot.game.events import (
    Arrived,
    CharacterEvent,
    ConditionsSet,
    Deadline,
    Imported,
    JourneyEnded,
    Morning,
    Note,
    Paused,
    Rested,
    RouteSet,
    Stranded,
    Undone,
    kind_of,
)
from bot.game.intent import OutOfDate
from bot.game.party import Party, Schedule
from bot.model.records import MAX_CHARACTERS, Event, Forage, Revision, Test
from bot.text.refusal import Refusal

_SIDE_EFFECTS = Morning, Forage, Stranded, Arrived


def _changes_made(events: Sequence[Event]) -> list[Event]:
    """Return the events that say what an action was, without those that only follow from it."""
    for kinds in ((JourneyEnded, Imported, RouteSet, Deadline), (Test,)):
        if found := next((event for event in events if isinstance(event, kinds)), None):
            return [event for event in events if type(event) is type(found)]
    first, *others = [e for e in events if not isinstance(e, _SIDE_EFFECTS)] or events[-1:]
    return [first, *[event for event in others if not isinstance(event, ConditionsSet | Paused)]]


def _undo_kind(event: Event) -> str:
    if isinstance(event, ConditionsSet) and event.opened:
        return "day"
    return event.topic if isinstance(event, Note) else kind_of(event)


def _character_names(event: Event) -> list[str]:
    match event:
        case CharacterEvent(character=str(name)) | Rested(character=str(name)):
            return [name]
        case Revision():
            return [roll.character for roll in event.rolls]
    return list(event.damage) if isinstance(event, Test) else []


def _undone_event(events: Sequence[Event], from_day: int) -> Undone:
    kinds: dict[str, list[str]] = {}
    for event in _changes_made(events):
        named = kinds.get(_undo_kind(event), []) + _character_names(event)
        kinds[_undo_kind(event)] = list(dict.fromkeys(named))[:MAX_CHARACTERS]
    (what, characters), *also = kinds.items()
    return Undone(what=what, characters=characters, also=dict(also), from_day=from_day)


def _restored_schedule(then: Schedule, current: Schedule | None, now: int) -> Schedule:
    """Return the schedule that an undo restores.

    Real time does not run backward, so any deadline but the current one starts afresh and calls nobody.
    """
    if then.paused:
        return replace(then, said="all")
    if current and current.paused == "behind":  # A switch cannot be undone, so neither can its pause.
        return replace(then, paused="behind", said="all")
    if current and not current.paused and (current.due, current.every) == (then.due, then.every):
        return replace(then, said=current.said)
    return replace(then, due=now + then.every, said="call")


class Undo(Action, frozen=True, kw_only=True):
    """Take back the party's latest action.

    A button gives `entry_id`, where its own action starts in the log, and so undoes that action or nothing.
    """

    who: ClassVar = "gm"
    doing: ClassVar = "undo a change"
    reads: ClassVar = "latest"

    entry_id: int | None = None

    def relies_on(self, party: Party) -> object:
        return None

    def apply(self, draft: Draft) -> None:
        step, now = draft.history.latest, draft.party
        if self.entry_id is not None and not (step and step.span.first == self.entry_id):
            raise OutOfDate
        if not step:
            raise Refusal("There is nothing more to undo.")
        party, undone = step.party, _undone_event(step.events, now.day)
        # Dice counts and used ids must never run backward.
        party.faces, party.other_faces = now.faces, now.other_faces
        party.local = replace(party.local, last_character=now.local.last_character)
        if party.local.schedule:
            party.set_schedule(_restored_schedule(party.local.schedule, now.local.schedule, draft.now))
        draft.before, draft.party = party.copy(), party
        for character in party.characters:
            if (later := now.by_id(character.id)) and later.wounds != character.wounds:
                undone.changes.append(wound_change(character, later.wounds))
        if party.local.channel != now.local.channel:
            undone.channel = str(party.local.channel)
        draft.log(undone)
