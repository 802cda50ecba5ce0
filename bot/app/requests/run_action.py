"""The path of an action whose permission has been checked: its guards, then load, perform, save, answer."""

from functools import partial

from bot.app.discord_io import posting
from bot.app.requests import reroll_guard, retry_guard, split_parties, start_or_move
from bot.app.requests.outdated_buttons import must_be_current
from bot.app.requests.request import Request
from bot.app.requests.saving import perform_action, save
from bot.game.action import Action, History, NeedsApproval
from bot.game.characters.members import AddCharacter, EditCharacter
from bot.game.party import Party
from bot.game.roster_import.import_sheets import ImportSheets
from bot.game.splits.rejoining import Rejoin
from bot.game.splits.splitting import Split, Switch
from bot.game.start_party import MoveParty, StartParty
from bot.game.turns.who_may_roll import AlreadyRolled
from bot.game.undo import Undo
from bot.storage import log
from bot.text.refusal import Refusal
from bot.ui.components.button_ids import Press
from bot.ui.components.card import Card
from bot.ui.results import approval_cards, result_card


async def _load(request: Request, action: Action) -> tuple[Party, History]:
    """Return the channel's party, and as much of its history as the action reads."""
    database, party = await request.database(), await request.party()
    gives_names = isinstance(action, AddCharacter | EditCharacter | ImportSheets | Undo)
    answered_elsewhere = party.local.last_thread != request.origin.elsewhere(party)
    return party, History(
        database.next_entry,
        today=await log.today(database, party) if action.reads == "today" else (),
        latest=await log.latest_step(database, party) if action.reads == "latest" else None,
        chances_may_be_unseen=answered_elsewhere or bool(request.bot.delivery.unseen(database, party.id)),
        parts=await split_parties.parts_and_neighbours(database, party) if gives_names else (),
        reroll_question=await reroll_guard.reroll_question(database, party, action),
    )


async def _change_party(request: Request, action: Action) -> Card:
    database = await request.database()
    party, history = await _load(request, action)
    draft, card = await perform_action(request, action, party, history)
    return await save(request, draft, card, partial(database.save, draft.party, draft.events))


async def _undo(request: Request, action: Undo) -> Card:
    database = await request.database()
    party, history = await _load(request, action)
    draft, card = await perform_action(request, action, party, history)
    if draft.party.local.channel != party.local.channel:
        card = await start_or_move.arrive(database, draft, card)
    step = history.latest
    assert step
    return await save(
        request, draft, card, lambda unseen: database.save_undo(draft.party, draft.events, unseen, step.span)
    )


async def commit(request: Request, action: Action) -> Card:
    """Apply an action and save it. Return its card, which has still to be sent."""
    match action:
        case StartParty():
            return await start_or_move.start(request, action)
        case MoveParty():
            return await start_or_move.move(request, action)
        case Split():
            return await split_parties.split(request, action)
        case Switch():
            return await split_parties.switch(request, action)
        case Rejoin():
            return await split_parties.rejoin(request, action)
        case Undo():
            return await _undo(request, action)
    return await _change_party(request, action)


async def _must_be_able_to_post(request: Request) -> None:
    channel = (await request.party_row()).channel
    await request.release()
    if obstacle := await posting.why_cannot_post(request.bot, request.origin.server or 0, channel):
        raise Refusal(f"I cannot post scheduled days, so nothing has changed. {obstacle}.")


async def _already_rolled_card(request: Request, rolled: AlreadyRolled) -> Card:
    party = await request.party()
    today = await log.today(await request.database(), party)
    return result_card.already_rolled_card(
        party, today, {character.id for character in rolled.characters}, str(rolled)
    )


async def run(request: Request, action: Action, press: Press | None = None) -> None:
    """Apply an action and answer with its card, unless it is held or its button is out of date."""
    if action.starts_clock:
        await _must_be_able_to_post(request)
    if await retry_guard.hold_if_answer_lost(request, action, press):
        return
    await must_be_current(request, press)
    await split_parties.must_not_name_another_part(request, action)
    try:
        card = await commit(request, action)
    except AlreadyRolled as rolled:
        await request.answer(await _already_rolled_card(request, rolled))
    except NeedsApproval as needed:
        await request.answer(approval_cards.request_card(await request.party(), needed, request.origin.user))
    else:
        await request.answer(card, replacing=bool(press and press.replaces))
