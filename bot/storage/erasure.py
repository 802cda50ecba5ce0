"""Taking one person's Discord id out of stored JSON: from the fields that hold ids, and from users' text."""

import re
import secrets
from functools import cache

from msgspec import Struct, inspect, json
from msgspec.structs import force_setattr

from bot.model.records import OF_A_USER
from bot.rulesets import installed
from bot.storage import codec


def _can_hold_an_id(kind: inspect.Type) -> bool:
    match kind:
        case inspect.Metadata():
            return kind.extra == OF_A_USER.extra or _can_hold_an_id(kind.type)
        case inspect.UnionType():
            return any(map(_can_hold_an_id, kind.types))
        case inspect.CollectionType():
            return _can_hold_an_id(kind.item_type)
        case inspect.StructType():
            return any(_can_hold_an_id(field.type) for field in kind.fields)
    return False


@cache
def _id_fields(struct: type) -> list[str]:
    """Those that are a `UserId`, or have one somewhere inside them."""
    kind = inspect.type_info(struct)
    assert isinstance(kind, inspect.StructType)
    return [field.name for field in kind.fields if _can_hold_an_id(field.type)]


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

    def _blank(self, value: object) -> None:
        if isinstance(value, Struct):
            for field in _id_fields(type(value)):
                held = getattr(value, field)
                if held == self._user:
                    force_setattr(value, field, None)
                elif held:
                    self._blank(held)
        elif isinstance(value, dict):  # of a rule set that is not installed, so with no types to go by
            value |= {key: None for key in ("owner", "by") if value.get(key) == self._user}
            self._blank(list(value.values()))
        elif isinstance(value, list | tuple):
            for item in value:
                self._blank(item)

    def of_text(self, text: bytes) -> bytes:
        return self._in_text.sub(self._stand_in, text)

    def of_value(self, value: object) -> bytes:
        """It changes `value`, which must be freshly decoded."""
        self._blank(value)
        return self.of_text(json.encode(value))

    def of_party(self, ruleset: str, state: bytes) -> bytes:
        return self.of_value(codec.party(ruleset, state) if ruleset in installed() else json.decode(state))

    def of_entry(self, ruleset: str, entry: bytes) -> bytes:
        return self.of_value(codec.event(ruleset, entry) if ruleset in installed() else json.decode(entry))
