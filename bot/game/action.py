"""An action, and the draft of the party that it changes."""

from abc import abstractmethod
from collections.abc import Container, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from bot.game.conditions import itinerary
from bot.game.events import Arrived, Stranded
from bot.game.intent import Actor, Intent, Question, Span
from bot.game.party import Completion, Party, Schedule
from bot.game.selection import select
from bot.game.validation import validated
from bot.model.character import Character
from bot.model.dice import Dice
from bot.model.records import Day, Event, WoundChange, Wounds
from bot.text.phrases import when
from bot.text.refusal import Refusal


class Step(NamedTuple):
    """An action that can be undone: its events, and the party as it was before."""

    span: Span
    events: Sequence[Event]
    party: Party


class History(NamedTuple):
    """What an action may know of the log and of other parties. Only the parts that it needs are filled in."""

    next_entry: int = 1
    today: Sequence[tuple[int, Event]] = ()  # These are today's events with their ids, less any undone.
    latest: Step | None = None
    chances_may_be_unseen: bool = False  # An earlier answer was lost, or was sent elsewhere.
    other: Party | None = None  # This is the second party, in an action on two.
    switchable: Container[int] = ()  # These parties are inactive in the same channel.
    rerollable: Container[int] = ()  # In a rejoin, these parties have a reroll on offer.
    same_people: Mapping[int, int] = {}  # In a rejoin, this maps joining characters to their ids here.
    parts: Sequence[Party] = ()  # These are a split party's other parts, for an action that gives names.
    reroll_question: Question | None = None  # A hero who died today could still be saved.

    def part_with(self, name: str) -> Party | None:
        """Return the other part of a split party that has a character of this name."""
        return next((part for part in self.parts if part.named(name)), None)


class Draft:
    """An action in progress. It changes `party`, a copy, so a refusal leaves `before` as it was."""

    def __init__(self, before: Party, actor: Actor, dice: Dice, now: float, history: History) -> None:
        self.before, self.party = before, before.copy()
        self.actor, self.dice, self.now, self.history = actor, dice, int(now), history
        self.other = history.other and history.other.copy()
        self.events: list[Event] = []

    @property
    def span(self) -> Span:
        """Return the ids that its events will have in the log."""
        return Span(self.history.next_entry, self.history.next_entry + len(self.events) - 1)

    def log(self, event: Event) -> None:
        event.day, event.by, event.at = self.party.day, self.actor.id, self.now
        self.events.append(event)

    def settle(self, character: Character, before: Wounds) -> WoundChange:
        """Bring a character's state up to date after their wounds have changed, and describe the change."""
        character.settle()
        return wound_change(character, before)

    def must_not_end_a_reroll(self) -> None:
        """Ask before play moves on from a death that a reroll could undo. Call this before any dice."""
        if self.history.reroll_question:
            raise self.history.reroll_question

    def set_out(self) -> None:
        """Count today as a day of the route, unless the party is stranded."""
        if self.party.stranded:
            itinerary.strand(self.party)
            self.log(Stranded())
        else:
            itinerary.advance(self.party)

    def arrive(self) -> bool:
        """End the route if its last day is over, and return whether it was."""
        party = self.party
        if arrived := bool(party.route_day and not party.route and not party.partly_rolled):
            self.log(Arrived(days=party.route_day, all_dead=party.all_dead or UNSET))
            party.route_day = 0
            if schedule := party.local.schedule:
                party.set_schedule(replace(schedule, paused="arrived", said="all"))
        return arrived

    def _update_schedule(self, schedule: Schedule) -> None:
        """Note on a running clock that someone has acted. A day that they open gets a whole period."""
        party, before = self.party, self.before
        if party.day != before.day:
            schedule = Schedule(schedule.every, self.now + schedule.every, acted=True)
        else:
            moved = party.local.channel != before.local.channel
            schedule = replace(schedule, acted=True, said="nothing" if moved else schedule.said)
        party.set_schedule(schedule)

    def finish(self) -> None:
        """Update what follows every action: dice counts, a completed day, arrival and the clock."""
        party, before = self.party, self.before
        party.count_faces(self.dice.counts)
        if party.day == before.day and before.complete:
            for newcomer in party.waiting:  # They start on the next day.
                newcomer.done_on = party.day
        elif party.complete:
            completed = Completion(self.history.next_entry, self.actor.id, not self.actor.is_gm, self.now)
            party.local = replace(party.local, completed=completed)
        if before.local.untouched_sample:
            party.local = replace(party.local, untouched_sample=False)
        self.arrive()
        if (schedule := party.local.schedule) and not schedule.paused and schedule is before.local.schedule:
            self._update_schedule(schedule)
        if (schedule := party.local.schedule) and party.last_test_day != before.last_test_day:
            party.set_schedule(replace(schedule, stock=before.supplies))


class Action(Intent, frozen=True, kw_only=True):
    """An intent that changes a party. It is applied once, logged, shown, and can be undone."""

    reads: ClassVar[Literal["nothing", "today", "latest"]] = "nothing"

    ends_rerolls_of: Day = 0  # The GM has agreed to move on from this day, despite a reroll on offer.

    @property
    def starts_clock(self) -> bool:
        """Return whether it starts the clock, for which the bot must be able to post in the channel."""
        return False

    @abstractmethod
    def apply(self, draft: Draft) -> None: ...


class Unchanged(Refusal):
    """The refusal for a character whom an action would not change."""


class CharacterAction(Action, frozen=True, kw_only=True):
    """An action on one character or several, all or nothing. It skips those whom it would not change."""

    character: str

    def chosen(self, party: Party) -> list[Character]:
        return select(party, self.character)

    def facts(self, party: Party, character: Character) -> object:
        """Return the facts about one character that a button for this action relies on."""
        return character.away

    def relies_on(self, party: Party) -> object:
        return [(character.id, self.facts(party, character)) for character in self.chosen(party)]

    def apply(self, draft: Draft) -> None:
        chosen, unchanged = self.chosen(draft.party), []
        for character in chosen:
            draft.actor.must_control(character)
        for character in chosen:
            try:
                self.apply_to(draft, character)
            except Unchanged as reason:
                unchanged.append(reason)
        if len(unchanged) == len(chosen):
            raise Refusal(f"{unchanged[0]}{when(len(chosen) > 1, ' The same goes for the others.')}")

    @abstractmethod
    def apply_to(self, draft: Draft, character: Character) -> None: ...


class NeedsApproval(Refusal):
    """A player's request for what only a GM may grant, with `Allow`. `events` are what it would do."""

    def __init__(self, action: Action, events: Sequence[Event]) -> None:
        super().__init__("A GM has to allow that.")
        self.action, self.events = action, events


def wound_change(character: Character, before: Wounds) -> WoundChange:
    after = character.wounds
    marks = character.marks() if any(after) else {}
    return WoundChange(character.name, character.id, before, after, character.state, marks)


def perform(action: Action, party: Party, actor: Actor, dice: Dice, now: float, history: History) -> Draft:
    """Apply an action to a copy of a party, and return the draft with the new party and the events.

    The caller has already checked that the actor may do this, with `action.permit`.
    """
    draft = Draft(party, actor, dice, now, history)
    validated(action).apply(draft)
    for character in draft.party.characters if history.parts else ():
        if (part := history.part_with(name := character.name)) and not party.named(name):
            raise Refusal(f"{name} is with {part.name}, and no two in a split party can share a name.")
    draft.finish()
    return draft


class Commands(dict[str, tuple[str, type[Action]]]):
    """The part of a rule set's package that adds slash commands.

    It maps a name, such as "party tend", to a description and to the action whose fields are the options.
    """
