"""Taking one person's Discord id out of stored JSON: from the fields that hold ids, and from users' text."""

import re
import secrets

from msgspec import json

from bot.model.ids import change_ids
from bot.rulesets import installed
from bot.storage import codec


class Erasure:
    """Within text, the id gives way to a stand-in. That is the same everywhere, so a log still agrees with
    itself, and nobody can have guessed it, so names stay distinct.
    """

    def __init__(self, user: str) -> None:
        self._user = user
        self._stand_in = f"(erased {secrets.randbelow(10**6):06})".encode()
        # Discord's ids are longer than the stand-in, so a name stays within its limit.
        # A shorter number could be a score or a day, unless it is in a mention.
        is_long = len(user) >= len(self._stand_in)
        self._in_text = re.compile((user if is_long else f"(?<=[@!]){user}(?=>)").encode())

    def _blank_untyped(self, value: object) -> None:
        """For a party whose rule set is not installed, and so has no types to go by."""
        if isinstance(value, dict):
            value |= {key: None for key in ("owner", "by") if value.get(key) == self._user}
        for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            self._blank_untyped(item)

    def of_text(self, text: bytes) -> bytes:
        return self._in_text.sub(self._stand_in, text)

    def of_value(self, value: object) -> bytes:
        """It changes `value`, which must be freshly decoded."""
        change_ids(value, "user", lambda user: None if user == self._user else user)
        if isinstance(value, dict):
            self._blank_untyped(value)
        return self.of_text(json.encode(value))

    def of_party(self, ruleset: str, state: bytes) -> bytes:
        return self.of_value(codec.party(ruleset, state) if ruleset in installed() else json.decode(state))

    def of_entry(self, ruleset: str, entry: bytes) -> bytes:
        return self.of_value(codec.event(ruleset, entry) if ruleset in installed() else json.decode(entry))
