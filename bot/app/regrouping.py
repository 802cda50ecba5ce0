"""Finding the two parties of a split, a switch or a rejoin, having both saved, and sharing a channel."""

from msgspec.structs import replace

from bot.app.request import Request
from bot.game.action import Draft, History
from bot.game.events import Undone, character_ids
from bot.game.intent import Question, Span
from bot.game.party import Party
from bot.game.rejoining import Rejoin, ids_in_common
from bot.game.splitting import MAX_IN_A_CHANNEL, Regrouping, Split, Switch, stand_back
from bot.model.records import Test
from bot.storage import log, quota, regrouped
from bot.storage.database import Database, Listing, SavedChange
from bot.text.names import name_key
from bot.text.phrases import quote
from bot.text.refusal import Refusal
from bot.ui.offers import offers


def _the_only(others: list[Listing], action: Switch | Rejoin) -> Listing:
    if not others:
        raise Refusal("This party has not split, and has the channel to itself. /party split makes a second.")
    if len(others) > 1:
        raise Question(
            "Which party?", [(other.name, replace(action, party=str(other.id))) for other in others]
        )
    return others[0]


async def _to_switch_to(request: Request, front: Party, others: list[Listing], action: Switch) -> Party:
    database = await request.database()
    if action.party:
        chosen = await request.listing(action.party)
    else:
        chosen = _the_only(others or (await database.kin(front))[:1], action)
    if chosen.id == front.id:
        raise Refusal(f"The party {front.name} is already in front.")
    if chosen not in others:
        raise Refusal(f"The party {chosen.name} plays in another channel, so its commands go there.")
    return await database.party(chosen)


async def _to_rejoin(request: Request, front: Party, action: Rejoin) -> tuple[Party, Party]:
    """The one that goes on is the one that the other left, or else the one in front."""
    database = await request.database()
    if action.party:
        chosen = await request.listing(action.party)
    else:
        chosen = _the_only(await database.kin(front), action)
    if chosen.id == front.id:
        raise Refusal(f"The party in front here is {front.name}. Name the other one.")
    other = await database.party(chosen)
    return (other, front) if front.came_from(other) else (front, other)


async def _known_to_both(database: Database, one: Party, other: Party) -> set[int]:
    """An export has no lineage, so after a restore only the names show which ids mean the same person."""
    if ids_in_common(one, other):
        return set()
    named = await log.everyone_named(database, one) & await log.everyone_named(database, other)
    return {key for key, _ in named if not (one.by_id(key) and other.by_id(key))}


async def subject(request: Request, action: Regrouping) -> tuple[Party, History]:
    """The party that the action is applied to. The history has the other, if there is one yet."""
    database, front = await request.database(), await request.party()
    others = database.neighbours(front)
    party, other, known = front, None, set[int]()
    if isinstance(action, Switch):
        party, other = await _to_switch_to(request, front, others, action), front
    elif isinstance(action, Rejoin):
        party, other = await _to_rejoin(request, front, action)
        known = await _known_to_both(database, party, other)
    switchable = [one.id for one in others]
    return party, History(database.next_entry, other=other, switchable=switchable, known_to_both=known)


def must_fit_channel(database: Database, party: Party) -> None:
    neighbours = database.neighbours(party)
    if len(neighbours) >= MAX_IN_A_CHANNEL:
        raise Refusal(f"A channel holds up to {MAX_IN_A_CHANNEL} parties. /party move gives one a thread.")
    if any(name_key(neighbour.name) == name_key(party.name) for neighbour in neighbours):
        raise Refusal(f"The channel already has a party called {quote(party.name)}. One needs another name.")


async def move_in(database: Database, party: Party) -> Listing | None:
    """Only parts of one party share a channel. Returns the one that stays in front of this, if any."""
    if not (front := database.in_front.get(party.local.channel)):
        return None
    if front.ruleset != party.ruleset or not ids_in_common(party, await database.party(front)):
        raise Refusal(f"That would move the party to a channel that already has one, {quote(front.name)}.")
    must_fit_channel(database, party)
    stand_back(party)
    return front


async def _must_spare_rerolls(database: Database, action: Split, party: Party, detachment: Party) -> None:
    """Ask first, if a test that someone who leaves was in would still offer a reroll."""
    today = [event for _, event in await log.today(database, party) if not isinstance(event, Undone)]
    leaving = {character.id for character in detachment.characters}
    tests = [character_ids(event) for event in today if isinstance(event, Test)]
    affected = {member for members in tests if members & leaving for member in members}
    if affected and offers(party).on_result(party, today, Span(0, 0), affected):
        raise Question(
            "Today's test can still be rerolled, but not while anyone who took it is split off. "
            "Let the players reroll first, if they want to.",
            [("Split anyway", replace(action, anyway=True))],
        )


async def save(database: Database, action: Regrouping, draft: Draft, unseen: list[SavedChange]) -> None:
    assert draft.other
    if isinstance(action, Switch):
        await regrouped.save_switch(database, draft, draft.other, unseen)
    elif isinstance(action, Rejoin):
        await regrouped.save_rejoin(database, draft, draft.other, unseen)
    elif isinstance(action, Split):
        must_fit_channel(database, draft.other)
        quota.must_fit_party(database)
        if draft.before.underway and not action.anyway:
            await _must_spare_rerolls(database, action, draft.before, draft.other)
        await regrouped.save_split(database, draft, draft.other, unseen)
