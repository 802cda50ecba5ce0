"""The fields of a form: what each shows, and how its entry is read."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from bot.rules.sheets import BadField
from bot.text.phrases import quote
from bot.text.refusal import Refusal

MAX_OPTIONS = 25
TICKED = "yes"

DAYS = ("days", "day", "d")
HOURS = ("hours", "hour", "hrs", "hr", "h")
DICE = ("dice", "die")
TN = ("TN",)

_AMOUNT_AND_WORDS = re.compile(r"(.*\d)\s*(\D+)")
_WHOLE = re.compile(r"([-+]?) ?(\d{1,9}|\d{1,3}(?:[,. ]\d{3}){1,2})")


class Field(NamedTuple):
    """Every entry is text: an option's value, a user's id, or `TICKED`."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    kind: Literal["line", "lines", "select", "radio", "tick", "user", "file"] = "line"
    options: Mapping[str, str] = {}  # labels, by value
    required: bool = False
    empty: object = None  # what it means with nothing in it
    read: Callable[[str], object] = str
    units: tuple[str, ...] = ()  # spellings of the one unit that may follow a number
    replaces: str = ""  # for a field that opens empty: the value that an entry would replace

    def _without_unit(self, entry: str) -> str:
        found = _AMOUNT_AND_WORDS.fullmatch(entry)
        return found[1] if found and found[2].casefold() in map(str.casefold, self.units) else entry

    def meant_by(self, entry: str) -> object:
        try:
            return self.read(self._without_unit(entry)) if entry else self.empty
        except Refusal as refusal:
            raise BadField(self.label, refusal) from None

    @property
    def shown(self) -> str:
        return self.replaces or self.options.get(self.value, self.value)


def number(
    name: str,
    label: str,
    value: int | None = None,
    hint: str = "",
    *,
    empty: int | None = None,
    units: tuple[str, ...] = (),
) -> Field:
    """Its range is for the action to check."""
    wanted = f"a whole number of {units[0]}" if units else "a whole number"

    def read(typed: str) -> int:
        if not (found := _WHOLE.fullmatch(re.sub("[−–]", "-", typed))):
            raise Refusal(f"{quote(typed)} is not {wanted}.")
        return int(found[1] + re.sub(r"\D", "", found[2]))

    return Field(name, label, "" if value is None else str(value), hint, empty=empty, read=read, units=units)


def tick(name: str, label: str, value: bool, hint: str = "") -> Field:
    options = {TICKED: "on", "": "off"}
    return Field(name, label, TICKED * value, hint, "tick", options, empty=False, read=bool)


def choice(
    name: str,
    label: str,
    options: Iterable[str] | Mapping[str, str],
    value: str | None = None,
    hint: str = "",
) -> Field:
    """With more options than Discord lists, the choice is typed."""
    if not isinstance(options, Mapping):
        options = {option: option.replace("-", " ").capitalize() for option in options}
    kind: Literal["select", "line"] = "select" if len(options) <= MAX_OPTIONS else "line"
    return Field(name, label, value if value and value in options else "", hint, kind, options)


def one_of(name: str, label: str, options: Mapping[str, str], value: str = "") -> Field:
    return Field(name, label, value, kind="radio", options=options, required=True)
