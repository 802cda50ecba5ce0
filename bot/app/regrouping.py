"""Finding the two parties of a split, a switch or a rejoin, and having both saved."""

from msgspec.structs import replace

from bot.app.request import Request
from bot.game.action import Draft, History
from bot.game.intent import Question
from bot.game.party import Party
from bot.game.rejoining import Rejoin
from bot.game.splitting import MAX_IN_A_CHANNEL, Regrouping, Switch
from bot.storage import quota, regrouped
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


async def _to_switch_to(request: Request, front: Party, others: list[Listing], action: Switch) -> Party:
    chosen = await request.listing(action.party) if action.party else _the_only(others, action)
    if chosen.id == front.id:
        raise Refusal(f"{front.name} is already in front.")
    if chosen not in others:
        raise Refusal(f"{chosen.name} plays in another channel, so its commands go there.")
    return await (await request.database()).party(chosen)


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
    return (other, front) if front.came_from(other) else (front, other)


async def subject(request: Request, action: Regrouping) -> tuple[Party, History]:
    """The party that the action is applied to. The history has the other, if there is one yet."""
    database, front = await request.database(), await request.party()
    others = database.neighbours(front)
    party, other = front, None
    if isinstance(action, Switch):
        party, other = await _to_switch_to(request, front, others, action), front
    elif isinstance(action, Rejoin):
        party, other = await _to_rejoin(request, front, action)
    return party, History(database.next_entry, other=other, switchable=[one.id for one in others])


def _must_have_room(database: Database, detachment: Party) -> None:
    neighbours = database.sharing(detachment.local.channel)
    if len(neighbours) >= MAX_IN_A_CHANNEL:
        raise Refusal(f"A channel holds up to {MAX_IN_A_CHANNEL} parties. /party move gives one a thread.")
    quota.must_fit_party(database)
    if any(name_key(neighbour.name) == name_key(detachment.name) for neighbour in neighbours):
        raise Refusal(f"This channel already has a party called {quote(detachment.name)}. Give another name.")


async def save(database: Database, action: Regrouping, draft: Draft, unseen: list[SavedChange]) -> None:
    assert draft.other
    if isinstance(action, Switch):
        await regrouped.save_switch(database, draft, draft.other, unseen)
    elif isinstance(action, Rejoin):
        await regrouped.save_rejoin(database, draft, draft.other, unseen)
    else:
        _must_have_room(database, draft.other)
        await regrouped.save_split(database, draft, draft.other, unseen)
