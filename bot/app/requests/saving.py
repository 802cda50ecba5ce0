"""The steps that every kind of action shares: performing it on a loaded party, and saving the result."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from bot.app.requests.request import Request
from bot.game.action import Action, Draft, History, perform
from bot.game.party import Party
from bot.game.splits.splitting import MAX_IN_A_CHANNEL
from bot.game.turns.schedule import PauseClock
from bot.storage import quota
from bot.storage.database import Database, PartyRow, SavedChange
from bot.text.names import name_key
from bot.text.phrases import quote
from bot.text.refusal import Refusal
from bot.ui.components.card import Card
from bot.ui.planning.advice_lines import add_way_on
from bot.ui.results import result_card


def must_fit_channel(database: Database, party: Party, replaced: Sequence[PartyRow] = ()) -> None:
    """Refuse a party whose channel is full, or has another party of the same name."""
    neighbours = [one for one in database.neighbours(party) if one not in replaced]
    if len(neighbours) >= MAX_IN_A_CHANNEL:
        raise Refusal(f"A channel holds up to {MAX_IN_A_CHANNEL} parties. /party move gives one a thread.")
    if any(name_key(neighbour.name) == name_key(party.name) for neighbour in neighbours):
        raise Refusal(f"The channel already has a party called {quote(party.name)}. One needs another name.")


async def perform_action(
    request: Request, action: Action, party: Party, history: History
) -> tuple[Draft, Card]:
    """Perform an action and build its card. Nothing is saved yet, so a fault in either changes nothing."""
    bot, database = request.bot, await request.database()
    if database.next_entry >= database.next_quota_check and not isinstance(action, PauseClock):
        await quota.must_have_room(database)

    def work() -> tuple[Draft, Card]:
        draft = perform(action, party, request.origin.actor(database), bot.dice(), bot.clock(), history)
        card = result_card.result_card(draft.party, draft.events, draft.span)
        add_way_on(card, action, draft.party)
        return draft, card

    draft, card = await (await request.take_turn()).run(work) if action.heavy else work()
    if draft.party.name != party.name:
        must_fit_channel(database, draft.party)
    return draft, card


async def save(
    request: Request, draft: Draft, card: Card, write: Callable[[list[SavedChange]], Awaitable[None]]
) -> Card:
    """Save a draft as a change that nobody has seen yet, and return its card, which shows that change.

    `write` stores the draft. It is given the party's unseen changes, of which this one is the last.
    """
    bot, origin, database, party = request.bot, request.origin, await request.database(), draft.party
    if party.local.schedule:
        await bot.timer.expect(origin.server or 0, party)
    elsewhere = origin.elsewhere(party)
    party.local = replace(party.local, last_thread=elsewhere)
    change = SavedChange(origin.id, draft.span, origin.user, elsewhere)
    before = database.unseen.get(party.id, [])
    await write([*bot.delivery.unseen(database, party.id), change])
    bot.delivery.forget_marked(before, database.unseen[party.id])
    request.note_saved(party, database)
    card.shows, card.quotes = [change], draft.events
    return card
