"""Lists characters' names. To keep a large party's card short, those with the same news share a line."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from bot.game.party import Party
from bot.model.character import Character
from bot.model.records import WoundChange
from bot.text.phrases import join_words, plural, when
from bot.ui.components.card import bold, lines, small

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

# More characters than this are too many to show one by one.
CROWD = 8
# With more than this many hurt, their own lines fill a phone's screen, so the card's other lines are brief.
MANY_HURT = 4
# A card has room for every detail of this many characters.
FEW = 2
# These are the most letters that a list of names may have: in a sentence, and in all of a crowd's summary.
SHORT_LIST, LONG_LIST = 60, 480

_NUMBERED = re.compile(r"(.+) (0|[1-9][0-9]{0,2})")


def lacks_room_for(names: Sequence[str]) -> bool:
    """Return whether a large party's card lacks the room to give each of these names its own lines."""
    return len(names) > CROWD or sum(map(len, names)) > 2 * SHORT_LIST


def is_crowd(party: Party, people: Sequence[Character | WoundChange]) -> bool:
    """Return whether there are too many to show one by one. Hirelings share lines, so they do not count."""
    if len(people) <= CROWD:
        return False
    names = {one.id: one.character if isinstance(one, WoundChange) else one.name for one in people}
    return lacks_room_for([names[who] for who in names.keys() - party.hirelings])


def separate_crowd(party: Party, changes: Sequence[WoundChange]) -> tuple[Sequence[WoundChange], ...]:
    """Return the changes shown singly, then the rest. In a crowd hirelings share; with many heroes all do."""
    if len(changes) <= CROWD:
        return changes, ()
    if is_crowd(party, changes):
        return (), changes
    hirelings = party.hirelings
    heroes = [change for change in changes if change.id not in hirelings]
    return heroes, [change for change in changes if change.id in hirelings]


def group_by_key(keyed: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    """Group the items of (key, item) pairs, in the order in which each key first appears."""
    groups: dict[K, list[T]] = {}
    for key, item in keyed:
        groups.setdefault(key, []).append(item)
    return groups


def _stem(name: str) -> str:
    found = _NUMBERED.fullmatch(name.partition("–")[0])
    return f"{found[1]} " if found else name


def _numbers_of(stem: str, names: list[str]) -> list[str]:
    return names if len(names) < 3 else [stem + ", ".join([name.removeprefix(stem) for name in names])]


@lru_cache(1024)
def _with_ranges(names: tuple[str, ...]) -> tuple[str, ...]:
    def series(indexed: tuple[int, str]) -> object:
        """Return a key that is the same for neighbours whose numbers go up by one."""
        index, name = indexed
        found = _NUMBERED.fullmatch(name)
        return (found[1], int(found[2]) - index) if found else indexed

    runs = [[name for _, name in run] for _, run in groupby(enumerate(names), series)]
    ranges = [
        name for run in runs for name in (run if len(run) < 3 else [f"{run[0]}–{run[-1].rpartition(' ')[2]}"])
    ]
    return tuple(name for stem, same in groupby(ranges, _stem) for name in _numbers_of(stem, list(same)))


def compact_names(names: Sequence[str], *, with_and: bool = False) -> str:
    """List names as plain text, with numbered ones together, as in `Porter 1, 3, 8`, and runs as ranges."""
    compacted = _with_ranges(tuple(names))
    return join_words(compacted) if with_and else ", ".join(compacted)


def _counted(names: Sequence[str], text: str) -> str:
    return f"**{plural(len(names), 'character')}**{text}"


def names_line(names: Sequence[str], text: str, *, in_full: bool = False, with_and: bool = False) -> str:
    """Write the names in bold, and then `text`. A long list is counted, and named in small print."""
    listed = names[0] if len(names) == 1 else compact_names(names, with_and=with_and)
    if len(names) == 1 or len(listed) <= SHORT_LIST:
        return bold(listed) + text
    first, _, rest = text.partition("\n")
    return lines(_counted(names, first), small(when(in_full or len(listed) <= LONG_LIST, listed)), rest)


def named_or_counted(names: Sequence[str], *, in_full: bool = False) -> str:
    """Return a short list of names as plain text, or the count of a long one. One name is never long."""
    listed = compact_names(names)
    return (
        listed if in_full or len(names) == 1 or len(listed) <= SHORT_LIST else plural(len(names), "character")
    )


class NameGroup(NamedTuple):
    """Characters who share one line, with the icon before their names and the text after them."""

    icon: str
    names: Sequence[str]
    text: str


def crowd_lines(groups: Iterable[NameGroup], *, shown_singly: int = 0) -> str:
    """Write a line for each group, with its names while there is room and after that a count.

    `shown_singly` is how many other characters have lines of their own on the card, which leaves less room.
    """
    said, room = [], max(SHORT_LIST, LONG_LIST - shown_singly * SHORT_LIST)
    for icon, names, text in groups:
        if (size := len(compact_names(names))) <= room or len(names) == 1:
            room -= size
            said.append(f"{icon} {names_line(names, text)}")
        else:
            said.append(f"{icon} {_counted(names, text)}")
    return lines(*said)
