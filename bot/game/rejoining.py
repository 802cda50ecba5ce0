"""Making one party of two, with nothing lost or doubled."""

from collections.abc import Callable, Container
from typing import ClassVar

from msgspec.structs import replace

from bot.game.action import Draft
from bot.game.calendar import MAX_REST_DAYS, announce_day, open_day
from bot.game.events import Rejoined
from bot.game.intent import Question
from bot.game.party import MAX_SUPPLIES, Party, names
from bot.game.splitting import Regrouping, Switch
from bot.game.supplies import STORES
from bot.model.ids import change_ids
from bot.model.records import MAX_CHARACTERS, Day, Event
from bot.text.phrases import listing, plural
from bot.text.refusal import Refusal


def _last_ids(party: Party) -> dict[int, int]:
    """By party, the last character id that this one knows of: its own, and each ancestor's."""
    return dict(party.local.lineage) | {party.id: party.local.last_character}


def _ids_in_common(one: Party, other: Party) -> int:
    """Up to this, a character's id means the same person in both."""
    ours, theirs = _last_ids(one), _last_ids(other)
    return max([min(ours[party], theirs[party]) for party in ours.keys() & theirs.keys()], default=0)


def _renumbering(host: Party, joiner: Party) -> Callable[[int], int]:
    """For the joiner's ids. Those that the host may have given to someone else go after its own."""
    common = _ids_in_common(host, joiner)
    shift = host.local.last_character - common
    return lambda old: old + shift if isinstance(old, int) and old > common else old


def adopting(host: Party, joiner: Party) -> Callable[[Event], Event]:
    """What makes an entry of the joiner's log one of the host's. It changes the entry that it is given."""
    renumbered = _renumbering(host, joiner)

    def adopt(event: Event) -> Event:
        change_ids(event, "character", renumbered)
        event.party = event.party or joiner.name
        return event

    return adopt


def _must_fit(host: Party, joiner: Party) -> None:
    if host.ruleset != joiner.ruleset:
        raise Refusal(f"{host.name} plays {host.rules.title}, and {joiner.name} {joiner.rules.title}.")
    if namesakes := [character for character in joiner.characters if host.named(character.name)]:
        raise Refusal(f"Both parties have someone called {listing(names(namesakes))}. Rename one first.")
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


class Rejoin(Regrouping, frozen=True, kw_only=True):
    """It is applied to the party that goes on. The other ends."""

    doing: ClassVar = "bring two parties together"

    party: str | None = None  # the name or id of the one that is not in front here, for the server to find
    skip_to: Day | None = None  # the day that a GM has agreed to skip to

    @property
    def heavy(self) -> bool:
        return True

    def _ask(self, behind: Party, day: int, switchable: Container[int]) -> Question:
        days = plural(day - behind.next_test_day, "day")
        switch = [("Switch", Switch(party=str(behind.id)))] if behind.id in switchable else []
        return Question(
            f"{behind.name} is {days} behind, and they can only meet on day {day}. "
            "Play those days first, or skip them: nobody then rolls, eats or drinks.",
            [*switch, ("Skip", replace(self, skip_to=day))],
        )

    def _meet(self, draft: Draft, joining: Draft) -> None:
        """Bring both to the same morning, unless both are at the same evening."""
        host, joiner = draft.party, joining.party
        # On a tie it is the joiner, since a rest on the host's route can still put the host ahead.
        behind = min(joining.before, draft.before, key=lambda party: party.next_test_day)
        if abs(host.next_test_day - joiner.next_test_day) > MAX_REST_DAYS:
            raise Refusal(
                f"{behind.name} is more than {MAX_REST_DAYS} days behind, which is too many to skip."
            )
        joiner.route, joiner.route_day = None, 0
        while (host.day, host.complete) != (joiner.day, joiner.complete):
            earlier = min(draft, joining, key=lambda one: (one.party.day, not one.party.complete))
            open_day(earlier)
        if host.next_test_day not in (behind.next_test_day, self.skip_to):
            raise self._ask(behind, host.next_test_day, draft.history.switchable)

    def apply(self, draft: Draft) -> None:
        assert draft.other
        joining = Draft(draft.other, draft.actor, draft.dice, draft.now, draft.history)
        host, joiner = draft.party, joining.party
        renumbered = _renumbering(host, joiner)
        _must_fit(host, joiner)
        self._meet(draft, joining)
        draft.events += map(adopting(host, joiner), joining.events)
        change_ids(joiner.characters, "character", renumbered)
        host.characters = sorted([*host.characters, *joiner.characters], key=lambda character: character.id)
        last_character = max(host.local.last_character, renumbered(joiner.local.last_character))
        host.local = replace(host.local, last_character=last_character)
        host.last_test_day = max(host.last_test_day, joiner.last_test_day)
        host.supplies = host.supplies.plus(joiner.supplies)
        host.count_faces({len(joiner.faces): joiner.faces, **joiner.other_faces})
        if host.day > draft.before.day:
            announce_day(draft)
        draft.log(Rejoined(name=joiner.name, characters=names(joiner.characters), supplies=joiner.supplies))
