"""Whether each saved change has reached its channel.

A change is saved as unseen, and cleared once Discord has taken a card that shows it. Until then it is
either in flight or lost. If the process dies before the clearing, the change is shown a second time,
which is the safe way to be wrong.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from bot.storage.database import Database, SavedChange
from bot.storage.store import Store
from bot.text.refusal import Refusal

# How long a clearing waits to share the commit of the party's next action, before it gets its own.
LINGER = 0.1


class Delivery:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._flights: dict[int, asyncio.Future[None]] = {}  # by action
        self._arrived: set[int] = set()  # which the file does not say yet
        self._lingering: dict[int, tuple[int, Sequence[SavedChange]]] = {}  # by their last action
        self._recording: set[asyncio.Task[None]] = set()

    def unseen(self, database: Database, party: int) -> list[SavedChange]:
        return [change for change in database.unseen.get(party, ()) if change.action not in self._arrived]

    def flight_of(self, change: SavedChange) -> asyncio.Future[None] | None:
        return self._flights.get(change.action)

    def has_arrived(self, change: SavedChange) -> bool:
        return change.action in self._arrived

    def is_lost(self, change: SavedChange) -> bool:
        return change.action not in self._flights and change.action not in self._arrived

    @contextmanager
    def flight(self, changes: Sequence[SavedChange]) -> Iterator[None]:
        """Send a card that shows these changes inside this. If that fails, they are lost."""
        landing, actions = asyncio.get_running_loop().create_future(), [change.action for change in changes]
        self._flights.update(dict.fromkeys(actions, landing))
        try:
            yield
            self._arrived.update(actions)
        finally:
            for action in actions:
                if self._flights.get(action) is landing:
                    del self._flights[action]
            landing.set_result(None)

    def recorded(self, before: Sequence[SavedChange], after: Sequence[SavedChange]) -> None:
        """The file has gone from one list of a party's unseen changes to the other."""
        self._arrived.difference_update([change.action for change in before if change not in after])

    def record_soon(self, server: int, arrived: Sequence[SavedChange]) -> None:
        """Only a timer lingers, so that the request which showed these changes can end."""
        self._lingering[arrived[-1].action] = server, arrived
        asyncio.get_running_loop().call_later(LINGER, self._stop_lingering, arrived[-1].action)

    def _stop_lingering(self, action: int) -> None:
        if action not in self._lingering:  # closing came before the timer
            return
        server, arrived = self._lingering.pop(action)
        if not self._arrived.isdisjoint([change.action for change in arrived]):
            task = asyncio.create_task(self._record(server, arrived))
            self._recording.add(task)
            task.add_done_callback(self._recording.discard)

    async def _record(self, server: int, arrived: Sequence[SavedChange]) -> None:
        """It looks in every party, since a rejoin hands a party's unseen changes to another."""
        with suppress(Refusal):  # the store has logged the fault, and the next save will clear them
            async with self._store.hold(server) as database:
                for party, before in list(database.unseen.items()):
                    if before and (after := self.unseen(database, party)) != before:
                        await database.set_unseen(party, after)
                        self.recorded(before, after)
                self.recorded(arrived, [])

    async def close(self) -> None:
        for action in list(self._lingering):
            self._stop_lingering(action)
        await asyncio.gather(*self._recording)
