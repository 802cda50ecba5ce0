"""Finding the two parties of a split, a switch or a rejoin, and saving both in one transaction."""

from msgspec.structs import replace

from bot.app.request import Request
from bot.game.action import Draft
from bot.game.events import Parted
from bot.game.intent import Question
from bot.game.party import MAX_PARTIES, Party
from bot.game.rejoining import Rejoin, adopting, came_from
from bot.game.splitting import MAX_IN_A_CHANNEL, Regrouping, Switch
from bot.storage.database import Database, Listing, SavedChange
from bot.text.names import name_key
from bot.text.phrases import quote
from bot.text.refusal import Refusal


def _the_only(others: list[Listing], action: Switch | Rejoin) -> Listing:
    if not others:
        raise Refusal("This party has not split, and has the channel to itself. /party split makes a second.")
    if len(others) > 1:
        raise Question(
            "Which party?", [(other.name, replace(action, party=str(other.id))) for other in others]
        )
    return others[0]


async def _to_switch_to(request: Request, front: Party, action: Switch) -> Party:
    database = await request.database()
    others = [listing for listing in database.sharing(front.local.channel) if listing.id != front.id]
    chosen = await request.listing(action.party) if action.party else _the_only(others, action)
    if chosen.id == front.id:
        raise Refusal(f"{front.name} is already in front.")
    if chosen not in others:
        raise Refusal(f"{chosen.name} plays in another channel, so its commands go there.")
    return await database.party(chosen)


async def _to_rejoin(request: Request, front: Party, action: Rejoin) -> tuple[Party, Party]:
    """The one that goes on is the one that the other left, or else the one in front."""
    database = await request.database()
    if action.party:
        chosen = await request.listing(action.party)
    else:
        chosen = _the_only(await database.kin(front), action)
    if chosen.id == front.id:
        raise Refusal(f"{front.name} is the party in front here. Name the other one.")
    other = await database.party(chosen)
    return (other, front) if came_from(front, other) else (front, other)


async def parties(request: Request, action: Regrouping) -> tuple[Party, Party | None]:
    """The one that the action is applied to, and the other if there is one yet."""
    front = await request.party()
    if isinstance(action, Switch):
        return await _to_switch_to(request, front, action), front
    if isinstance(action, Rejoin):
        return await _to_rejoin(request, front, action)
    return front, None


def _must_have_room(database: Database, detachment: Party) -> None:
    neighbours = database.sharing(detachment.local.channel)
    if len(neighbours) >= MAX_IN_A_CHANNEL:
        raise Refusal(f"A channel holds up to {MAX_IN_A_CHANNEL} parties. /party move gives one a thread.")
    if len(database.listings) >= MAX_PARTIES:
        raise Refusal(f"A server holds up to {MAX_PARTIES} parties. /party delete makes room.")
    if any(name_key(neighbour.name) == name_key(detachment.name) for neighbour in neighbours):
        raise Refusal(f"This channel already has a party called {quote(detachment.name)}. Give another name.")


async def save(database: Database, action: Regrouping, draft: Draft, unseen: list[SavedChange]) -> None:
    party, other, events = draft.party, draft.other, draft.events
    assert other
    if isinstance(action, Switch):
        await database.save_switch(party, events, unseen, other)
    elif isinstance(action, Rejoin):
        unseen = [*database.unseen[other.id], *unseen]
        await database.save_rejoin(
            party, events, unseen, database.listings[other.id], adopting(draft.before, other)
        )
    else:
        _must_have_room(database, other)
        other.local = replace(other.local, id=unseen[-1].action)
        [parted] = [event for event in events if isinstance(event, Parted)]
        await database.save_split(
            party, events, unseen, other, replace(parted, name=party.name, leaving=True)
        )
