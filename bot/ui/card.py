"""A card: Markdown blocks with buttons, a chart or files, and how it is cut into messages."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from textwrap import wrap
from typing import Literal, NamedTuple

from bot.game.intent import Intent
from bot.model.records import Event
from bot.storage.database import SavedChange
from bot.text.phrases import escape
from bot.ui.forms.inputs import Input

MESSAGE_LIMIT = 4000
FEW_CHOICES = 8

# The stripe down a card's side. The text always says the same thing.
CALM, INFO, HURT, DIRE = 0x5B8C5A, 0x6C8EAD, 0xD9A441, 0xC8483C

_COMMAND = re.compile(
    r"(?<!\S)/(?:survive|reroll|forage|route|odds|undo|help"
    r"|(?:party|character|weather|day|supplies|wound|log|settings) [a-z-]+)\b"
)


class Button(NamedTuple):
    """Or a line in a menu. Its intent holds who may press it, what it relies on and what it does."""

    label: str
    intent: Intent
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    replaces: bool = False  # the answer takes the place of the card that this is on
    aside: bool = False  # it does not move play on, so it goes in a row under those that do


class Menu(NamedTuple):
    prompt: str
    choices: Sequence[Button]


class Dialog(NamedTuple):
    """It opens in place of its card, and is submitted as the card's one button."""

    title: str
    fields: Mapping[str, Input]  # by id
    command: str  # that does the same


class Strip(NamedTuple):
    """Two kinds of bar, from 0 to 1, for each column of its plot."""

    name: str
    result: str
    light: Sequence[float]
    dark: Sequence[float]
    marks: Mapping[int, str]  # what happens just before a column


class Plot(NamedTuple):
    """Strips over the same columns. Each has its terrain, or "rest", and its day."""

    strips: Sequence[Strip]
    places: Sequence[str]
    days: Sequence[int | None]


class Chart(NamedTuple):
    title: str
    key: tuple[str, str]  # what the light and the dark bars are
    plots: Sequence[Plot]


@dataclass(slots=True)
class Card:
    blocks: list[str]
    buttons: Sequence[Button] = ()
    accent: int = INFO
    private: bool = False
    chart: Chart | None = None
    files: Sequence[tuple[str, bytes]] = ()
    menu: Menu | None = None
    with_gm_menu: bool = False  # unless it has a menu of its own
    dialog: Dialog | None = None
    shows: Sequence[SavedChange] = ()  # for a view: the saved changes that it tells of
    quotes: Sequence[Event] = ()  # from the log, where there may be names that the party no longer has


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def lines(*markdown: str) -> str:
    """One block, without the gap that separates blocks."""
    return "\n".join(filter(None, markdown))


def small(*texts: str) -> str:
    return "\n".join([f"-# {escape(text)}" for text in texts if text])


def fine_print(*markdown: str) -> str:
    return "\n".join([f"-# {line}" for line in markdown if line])


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def heading(title: str, *details: str) -> str:
    return lines(f"### {escape(title)}", small(*details))


def prose(text: str) -> str:
    """Plain text, with the commands that it mentions set as code."""
    return _COMMAND.sub(r"`\g<0>`", "\n".join(map(escape, text.split("\n"))))


def notice(text: str, buttons: Sequence[Button] = (), *, private: bool = True) -> Card:
    return Card([prose(text)], buttons, private=private)


def choosing(card: Card, prompt: str, choices: Sequence[Button]) -> Card:
    """Offer a few choices as buttons, and many as a menu."""
    if len(choices) <= FEW_CHOICES:
        card.buttons = choices
    else:
        card.menu = Menu(prompt, choices)
    return card


def length(text: str) -> int:
    """In UTF-16 units, which is never less than however Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _pack(pieces: Iterable[str], joint: str) -> list[str]:
    packs: list[list[str]] = []
    room = 0
    for piece in pieces:
        if (size := length(piece)) > room:
            packs.append([])
            room = MESSAGE_LIMIT
        packs[-1].append(piece)
        room -= size + len(joint)
    return [joint.join(pack) for pack in packs]


def _cut(block: str) -> list[str]:
    if length(block) <= MESSAGE_LIMIT:
        return [block]
    wrapped = (wrap(line, MESSAGE_LIMIT // 2, break_on_hyphens=False) for line in block.split("\n"))
    return _pack(chain.from_iterable(wrapped), "\n")


def paginate(blocks: Sequence[str]) -> list[str]:
    """Join blocks into as few messages as fit, cutting between blocks where possible."""
    blocks = [block for block in blocks if block]
    if length(whole := "\n\n".join(blocks)) <= MESSAGE_LIMIT:
        return [whole]
    return _pack(chain.from_iterable(map(_cut, blocks)), "\n\n")
