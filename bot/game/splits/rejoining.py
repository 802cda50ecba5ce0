"""Joining two parties into one."""

from collections.abc import Callable
from typing import ClassVar
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from bot.game.action import Draft, wound_change
from bot.game.characters.members import edit, free_name
from bot.game.day.calendar import MAX_REST_DAYS, announce_day, open_day, wait_until
from bot.game.events import Rejoined, Rested
from bot.game.intent import Intent, Question
from bot.game.party import MAX_SUPPLIES, Party, ServerState, names
from bot.game.splits.splitting import Switch, TwoPartyAction, absent
from bot.game.supplies.food_and_water import STORES
from bot.model.ids import change_ids
from bot.model.records import MAX_CHARACTERS, Event
from bot.text.phrases import join_words, plural, when
from bot.text.refusal import Refusal


def _last_ids(party: Party) -> dict[int, int]:
    """Return the last character id known from this party and each that it split from, by party id."""
    return dict(party.local.lineage) | {party.id: party.local.last_character}


def ids_in_common(one: Party, other: Party) -> int:
    """Return the highest character id that the two have from before a split, or 0 if they were never one."""
    ours, theirs = _last_ids(one), _last_ids(other)
    return max([min(ours[party], theirs[party]) for party in ours.keys() & theirs.keys()], default=0)


def _renumbering(draft: Draft) -> Callable[[int], int]:
    """Return a function that gives each joining character an id that fits in the host party."""
    assert draft.other
    common, known = ids_in_common(draft.before, draft.other), draft.history.same_people
    shift = draft.before.local.last_character - common
    return lambda old: known.get(old, old + shift) if isinstance(old, int) and old > common else old


def event_adopter(draft: Draft) -> Callable[[Event], Event]:
    """Return a function that rewrites an event of the joining party, in place, for the host's log."""
    assert draft.other
    renumbered, name = _renumbering(draft), draft.other.name

    def adopt(event: Event) -> Event:
        change_ids(event, "character", renumbered)
        event.party = event.party or name
        return event

    return adopt


def _rename_hirelings(host: Party, joining: Draft) -> None:
    """Give a joining hireling, such as Porter 6, the next free number if the host has that name too."""
    for character in joining.party.characters:
        stem, _, number = character.name.rpartition(" ")
        if character.hireling and stem and number.isdecimal() and host.named(character.name):
            free = free_name(joining, stem, int(number), names(host.characters))
            edit(joining, character, {"name": free}, None)


def _check_compatible(host: Party, joiner: Party) -> None:
    if host.ruleset != joiner.ruleset:
        raise Refusal(f"{host.name} plays {host.rules.title}, and {joiner.name} {joiner.rules.title}.")
    if namesakes := [character for character in joiner.characters if host.named(character.name)]:
        raise Refusal(f"Both parties have someone called {join_words(names(namesakes))}. Rename one first.")
    if (size := len(host.characters) + len(joiner.characters)) > MAX_CHARACTERS:
        raise Refusal(f"Together they would be {size}, and a party holds up to {MAX_CHARACTERS} characters.")
    for store in STORES:
        if (getattr(host.supplies, store) is None) != (getattr(joiner.supplies, store) is None):
            raise Refusal(f"Only one of the two is counting {store}. Count it in both first, or in neither.")
    total = host.supplies.plus(joiner.supplies)
    if max(total.food or 0, total.waterskins or 0) > MAX_SUPPLIES:
        raise Refusal(f"Together they would have more than the {MAX_SUPPLIES:,} that a store holds.")
    for party in (host, joiner):
        if party.partly_rolled:
            raise Refusal(f"Day {party.day} is partly rolled for {party.name}. Finish it first.")


def _days_of_travel(party: Party) -> int:
    return sum([leg.days for leg in party.route or () if leg.terrain != "rest"])


class Rejoin(TwoPartyAction, frozen=True, kw_only=True):
    """Merge `draft.other` (the joiner) into `draft.party` (the host). Only the host remains."""

    doing: ClassVar = "bring two parties together"

    party: str | None = None  # This is the name or id of the party that is not the channel's active one.
    agreed: int | None = None  # This is the checksum of the facts in the question that a GM has answered.
    waited: bool = False  # The host stayed where it was on its route during the days that it skips.

    @property
    def heavy(self) -> bool:
        return True

    def _must_be_agreed(self, draft: Draft, joiner: Party, behind: Party) -> None:
        """Ask a GM to confirm what splitting again could not undo, such as days that one party skips."""
        host, day = draft.before, draft.party.next_test_day
        said, choices = [], list[tuple[str, Intent]]()
        if days := day - behind.next_test_day:
            said.append(
                f"{behind.name} has {plural(days, 'day')} to make up before they meet on day "
                f"{day}. Play those days first, or skip them: nobody then takes a test, eats or drinks."
            )
            if behind.id in draft.history.switchable:
                choices.append(("Switch", Switch(party=str(behind.id))))
        if not ids_in_common(host, joiner):
            said.append(f"I know of no split between them. {host.name} would take in {joiner.name}.")
        if ending := ["route"] * bool(joiner.route) + ["clock"] * bool(joiner.local.schedule):
            said.append(f"Rejoining ends the {join_words(ending)} of {joiner.name}.")
        for party in (host, joiner):
            if party.id in draft.history.rerollable and party.day != draft.party.day:
                said.append(f"The test of {party.name} can still be rerolled, but not after they rejoin.")
        # The day on which they meet can depend on the answer, so the checksum has what decides that day.
        facts = replace(host, local=ServerState()), joiner.next_test_day, said[bool(days) :]
        if not said or self.agreed == (checksum := crc32(json.encode(facts))):
            return
        question = " ".join([*said, "It cannot be undone."])
        choices.append(("Skip" if days else "Rejoin", replace(self, agreed=checksum, waited=False)))
        if behind is host and days and (self.waited or _days_of_travel(draft.party) < _days_of_travel(host)):
            resting = when(any(isinstance(one, Rested) for one in draft.events), ", rests and all")
            question += f" Skipping moves {host.name} along its route{resting}."
            question += " If they waited, they get no further."
            choices.append(("They waited", replace(self, agreed=checksum, waited=True)))
        raise Question(question, choices)

    def _meet(self, draft: Draft, joining: Draft) -> None:
        """Bring both parties to the same morning, unless both have just completed the same day."""
        host, joiner = draft.party, joining.party
        if joiner.all_dead and joiner.day < host.day:  # The dead have no days to catch up on.
            self._must_be_agreed(draft, joining.before, draft.before)
            return
        # On a tie the joiner counts as behind, since a rest on the host's route can still put the host ahead.
        behind = min(joining.before, draft.before, key=lambda party: party.next_test_day)
        if abs(host.next_test_day - joiner.next_test_day) > MAX_REST_DAYS:
            raise Refusal(f"{behind.name} is more than {MAX_REST_DAYS} days behind: too many to skip.")
        joiner.route, joiner.route_day = None, 0
        if self.waited and joiner.next_test_day > host.next_test_day:
            wait_until(draft, joiner.next_test_day)
        while (host.day, host.complete) != (joiner.day, joiner.complete):
            open_day(min(draft, joining, key=lambda one: one.party.day))
        self._must_be_agreed(draft, joining.before, behind)

    def apply(self, draft: Draft) -> None:
        assert draft.other
        joining = Draft(draft.other, draft.actor, draft.dice, draft.now, draft.history)
        host, joiner = draft.party, joining.party
        renumbered = _renumbering(draft)
        _rename_hirelings(host, joining)
        _check_compatible(host, joiner)
        self._meet(draft, joining)
        draft.events += map(event_adopter(draft), joining.events)
        change_ids(joiner.characters, "character", renumbered)
        host.characters = sorted([*host.characters, *joiner.characters], key=lambda character: character.id)
        last_character = host.local.last_character + joiner.local.last_character - ids_in_common(host, joiner)
        host.local = replace(host.local, last_character=last_character)
        host.last_test_day = max(host.last_test_day, joiner.last_test_day)
        host.supplies = host.supplies.plus(joiner.supplies)
        host.count_faces({len(joiner.faces): joiner.faces, **joiner.other_faces})
        if host.day > draft.before.day:
            announce_day(draft)
        back = Rejoined(name=joiner.name, characters=names(joiner.characters), supplies=joiner.supplies)
        back.absent = absent(joiner)
        back.changes = [wound_change(one, one.wounds) for one in joiner.characters if any(one.wounds)]
        draft.log(back)
