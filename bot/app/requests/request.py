"""One command, press or form: who asks, the server's database, and the answer."""

import logging
from collections.abc import Callable, Container
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, Protocol, TypeVar

import discord

from bot.app.discord_io import chart_images, messages
from bot.app.discord_io.fallbacks import fallback_messages
from bot.app.discord_io.messages import Message
from bot.app.discord_io.reply import is_rejection
from bot.app.heavy_work import Lane
from bot.app.requests import party_names
from bot.app.services import Services
from bot.game.intent import Actor
from bot.game.party import Party
from bot.storage import button_payloads, log
from bot.storage.database import Database, PartyRow
from bot.text.refusal import Refusal
from bot.ui.components import button_ids
from bot.ui.components.card import Card
from bot.ui.finishing import finish
from bot.ui.results.lost_changes import LostChange

if TYPE_CHECKING:
    from bot.ui.charts.drawing import Picture

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)


class Origin(NamedTuple):
    """The sender of a request, and the place that it came from."""

    id: int  # No two requests share an id.
    server: int | None
    channel: int
    parent: int  # This is the channel that a thread is in.
    user: str | None
    manages_server: bool
    roles: Container[int]
    upload_limit: int
    bots: Container[str] = ()  # These are the bots among the users chosen in its options or its form.
    party: int = 0  # This is the id of the party meant, if that is not the channel's active one.

    def party_row(self, database: Database) -> PartyRow | None:
        """Return the channel's active party. A thread or forum post with none uses its parent's."""
        if self.party:
            return database.party_rows.get(self.party)
        return database.in_front.get(self.channel) or database.in_front.get(self.parent)

    def elsewhere(self, party: Party) -> int:
        """Return the request's channel, such as a thread, or 0 if that is the party's own."""
        return 0 if party.local.channel == self.channel else self.channel

    def actor(self, database: Database) -> Actor:
        role = database.gm_role
        has_role = role is not None and (role == self.server or role in self.roles)
        return Actor(self.user, has_role or self.manages_server, self.manages_server)


class Outlet(Protocol):
    """The destination of an answer: the reply to an interaction, or a channel."""

    private: bool

    async def post(self, message: Message, *, replacing: bool = False) -> None: ...


class NoParty(Refusal):
    def __init__(self, actor: Actor) -> None:
        super().__init__("This channel has no party yet.")
        self.actor = actor


class Request:
    """One command, press, form or scheduled post, used inside `async with request`.

    It locks the server's database at its first use, until `release`, the answer or the end of the block.
    """

    def __init__(self, bot: Services, origin: Origin, outlet: Outlet) -> None:
        self.bot, self.origin, self.outlet = bot, origin, outlet
        self._hold: AbstractAsyncContextManager[Database] | None = None
        self._turn: AbstractAsyncContextManager[Lane] | None = None
        self.saved = False
        self._database: Database | None = None
        self._lane: Lane | None = None
        self._came_while_stopping = bot.stopping
        self._parties: list[Party] = []  # This has the party as it was loaded, and then as it was saved.
        self._shares_channel = False
        self._lost: list[LostChange] = []

    async def __aenter__(self) -> None:
        pass

    async def __aexit__(self, *error: Any) -> bool | None:
        """Release the database. The store sees any error, so that it can explain a fault of the disk."""
        hold, self._hold, self._database = self._hold, None, None
        return await hold.__aexit__(*error) if hold else None

    @property
    def upload_limit(self) -> int:
        return self.origin.upload_limit

    @property
    def found_party(self) -> Party | None:
        """Return the party that the request has loaded or saved, if any."""
        return self._parties[-1] if self._parties else None

    @property
    def has_lost_changes(self) -> bool:
        return bool(self._lost)

    @property
    def privacy_url(self) -> str:
        return self.bot.settings.privacy_url

    async def database(self) -> Database:
        if self._database is None:
            if self.origin.server is None:
                raise Refusal("Hardtack works in a server's channels, not in direct messages.")
            if self._came_while_stopping:
                raise Refusal("The bot is restarting. Try again in a moment.")
            hold = self.bot.store.hold(self.origin.server)
            self._database, self._hold = await hold.__aenter__(), hold
        return self._database

    async def release(self) -> None:
        """Release the database, so that the server's other commands can go on."""
        await self.__aexit__(None, None, None)

    async def take_turn(self, *, bulky: bool = False) -> Lane:
        """Wait for the server's turn at heavy work, unless the request has it. It lasts until the answer."""
        if not self._lane:
            await self.release()
            turn = self.bot.heavy.turn(self.origin.server or 0, bulky=bulky)
            self._lane, self._turn = await turn.__aenter__(), turn
        return self._lane

    async def end_turn(self) -> None:
        if turn := self._turn:
            self._lane = self._turn = None
            await turn.__aexit__(None, None, None)

    async def compute(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Release the database, and call `work` off the event loop in the server's turn."""
        await self.release()
        return await (await self.take_turn()).run(work, *args, **kwargs)

    async def actor(self) -> Actor:
        return self.origin.actor(await self.database())

    async def party_row(self, name: str | None = None, *, exact: bool = False) -> PartyRow:
        """Return this channel's party or, for a GM, any of the server's by name or id."""
        database = await self.database()
        if name is None:
            if not (row := self.origin.party_row(database)):
                raise NoParty(await self.actor())
            return row
        (await self.actor()).must_be_gm("reach a party from another channel")
        return party_names.find(name, database.party_rows.values(), exact=exact)

    async def party(self, name: str | None = None) -> Party:
        if name is None and (party := await self.party_here()):
            return party
        return await (await self.database()).party(await self.party_row(name))

    async def party_here(self) -> Party | None:
        """Return this channel's party, if any, and load its lost changes for the answer to show."""
        database, delivery = await self.database(), self.bot.delivery
        if not (row := self.origin.party_row(database)):
            return None
        party = await database.party(row)
        if party.local.schedule:  # A database restored from a backup may lack its .due file.
            await self.bot.timer.expect(self.origin.server or 0, party)
        self._parties = [party]
        self._shares_channel = len(database.parties_in_channel(row.channel)) > 1
        self._lost = [
            LostChange(change, await log.of_span(database, party, change.span), party)
            for change in database.unseen[party.id]
            if delivery.is_lost(change)
        ]
        return party

    def note_saved(self, party: Party, database: Database) -> None:
        """Note that an action has been saved, so that the answer is about the party as it now is."""
        self.saved = True
        self._parties.append(party)
        self._shares_channel = len(database.parties_in_channel(party.local.channel)) > 1
        self._lost = [one for one in self._lost if one.change in database.unseen[party.id]]
        if (found := self._parties[0]).id != party.id:  # It has rejoined another, so label its events.
            for event in [event for one in self._lost for event in one.events]:
                event.party = event.party or found.name

    async def _messages(self, card: Card, picture: "Picture | None") -> list[Message]:
        """Turn a finished card into messages, and release the database and the turn at heavy work."""
        party, payloads = self.found_party, dict[str, str]()
        buttons = [
            messages.encode_button(one, button_ids.encode(one, party, payloads)) for one in card.buttons
        ]
        async with self:
            if payloads:
                await button_payloads.save(await self.database(), party.id if party else None, payloads)
        await self.end_turn()
        return messages.of_card(card, picture, buttons)

    async def _post(self, message: Message, card: Card, replacing: bool) -> None:
        """Send a message. While Discord rejects it, try simpler forms of it."""
        fallbacks = None
        while True:
            try:
                return await self.outlet.post(message, replacing=replacing)
            except discord.HTTPException as error:
                fallbacks = fallbacks or fallback_messages(message, self._parties, card.quotes)
                if not (is_rejection(error) and (simpler := next(fallbacks, None))):
                    raise
                logger.warning("Discord refused a card, so I am sending a plainer one: %s", error)
                message = simpler

    async def answer(self, card: Card, *, replacing: bool = False) -> None:
        """Finish a card and send it. Only a public card counts as showing the changes that it tells of."""
        party, origin, delivery = self.found_party, self.origin, self.bot.delivery
        is_here = party is not None and party.local.channel in (origin.channel, origin.parent)
        lost = [one for one in self._lost if delivery.is_lost(one.change) and one.change not in card.shows]
        changes = [] if card.private else [*(one.change for one in lost), *card.shows]
        with delivery.sending(changes):
            picture = await self.compute(chart_images.draw, card.chart) if card.chart else None
            key = picture.key if picture else ()
            card = finish(
                card, party, is_here=is_here, shares_channel=self._shares_channel, lost=lost, chart_key=key
            )
            for message in await self._messages(card, picture):
                await self._post(message, card, replacing)
        if changes:
            delivery.mark_seen_soon(origin.server or 0, changes)
