"""One interaction as a test sees it, and the faults that its answers can meet."""

import asyncio
import time
from collections import deque
from typing import NamedTuple

from tests.limits import buttons_of, plain, text_in
from tests.standin.world import EPHEMERAL, PATIENCE


class Fault(NamedTuple):
    status: int | None  # with none, the connection drops
    taken: bool = False  # Discord acts on the request all the same


class Exchange:
    """One interaction, and what the bot did about it."""

    def __init__(self, payload):
        self.payload, self.sent_at = payload, time.perf_counter()
        self.requests, self.messages, self.files = [], [], {}
        self.acknowledged_after = self.answered_after = self.deferred_flags = None
        # What becomes of its next requests: a status, a `Fault`, or an event to wait for.
        self.faults = deque()
        self.called = asyncio.Event()
        self._answered = asyncio.get_running_loop().create_future()

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self._answered), PATIENCE).__await__()

    def show(self, message):
        self.messages.append(message)
        self._settle()

    def delete_original(self):
        del self.messages[0]
        self._settle()

    def _settle(self):
        """A defer with the wrong visibility is filled with an ellipsis, until the answer has followed it."""
        filler = self.deferred_flags is not None and self.text.partition("\n")[0] == "…"
        if not (filler or self._answered.done()):
            self.answered_after = time.perf_counter() - self.sent_at
            self._answered.set_result(self)

    @property
    def text(self):
        return plain("\n".join(text_in(message) for message in self.messages))

    @property
    def private(self):
        return all(message.get("flags", 0) & EPHEMERAL for message in self.messages)

    @property
    def buttons(self):
        return buttons_of(self.messages[-1]["components"])
