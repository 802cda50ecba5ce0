"""Writes the lines that show a character's wounds: their name, their track, and any details."""

from collections.abc import Iterable, Mapping, Sequence

from bot.game.party import Party
from bot.model.records import Event, Test, WoundChange, Wounds
from bot.text.phrases import escape, when
from bot.ui.components.card import bold, lines, small
from bot.ui.wording.name_lists import (
    CROWD,
    FEW,
    MANY_HURT,
    NameGroup,
    crowd_lines,
    group_by_key,
    names_line,
    separate_crowd,
)
from bot.ui.wording.ruleset_words import words_for

ICONS = {"up": "🩸", "collapsed": "😵", "dead": "💀"}


def names(changes: Iterable[WoundChange]) -> list[str]:
    return [change.character for change in changes]


def many_hurt(events: Iterable[Event]) -> bool:
    """Return whether these events' tests hurt so many that the card has no room for extras."""
    harm = [harm for event in events if isinstance(event, Test) for harm in event.damage.values() if harm]
    return len(harm) > MANY_HURT


def net_changes(events: Iterable[Event]) -> list[WoundChange]:
    """Return each character's wounds before the first of these events and after the last."""
    changes: dict[int, WoundChange] = {}
    for event in events:
        for change in event.changes:
            before = changes.get(change.id, change).before
            changes[change.id] = WoundChange(
                change.character, change.id, before, change.after, change.state, change.marks
            )
    return list(changes.values())


def fell(party: Party, change: WoundChange) -> bool:
    """Return whether this change is the one in which a character collapsed or died."""
    if change.state == "up" or change.before == change.after:
        return False
    character = party.by_id(change.id)
    return change.state == "dead" or not character or character.state_at(change.before) == "up"


def track_lines(party: Party, change: WoundChange, *, detailed: bool) -> str:
    """Write a character's track in small print, and under it any details, such as when a wound will heal."""
    words = words_for(party)
    return small(words.track(change), *(words.wound_details(change) if detailed else ()))


def unharmed(changes: Sequence[WoundChange], what: str) -> list[NameGroup]:
    """Group those who took no harm into the conscious, who get a tick, and the collapsed."""
    up, down = ([c.character for c in changes if c.state == state] for state in ("up", "collapsed"))
    groups = NameGroup("✅", up, f": {what}"), NameGroup("😵", down, ": still down")
    return [one for one in groups if one.names]


def unharmed_lines(party: Party, changes: Sequence[WoundChange], what: str) -> str:
    """Write one line for those who took no harm. Anyone who is still down shows how near death they are."""
    if not changes:
        return ""
    down = [change for change in changes if change.state == "collapsed"] if len(changes) <= CROWD else []
    groups = unharmed([change for change in changes if change not in down], what)
    return lines(
        *[f"{icon} {names_line(who, text)}" for icon, who, text in groups],
        *[f"😵 {bold(one.character)}: still down\n{track_lines(party, one, detailed=False)}" for one in down],
    )


def _roughly(party: Party, wounds: Wounds) -> str:
    return "badly hurt" if party.rules.serious(wounds) else "hurt" if any(wounds) else "unhurt"


def by_wounds(party: Party, changes: Sequence[WoundChange]) -> list[NameGroup]:
    """Group a crowd by their wounds, the worst first. If too many differ, say only how badly each is hurt."""
    exact = len({change.after for change in changes if change.state == "up"}) <= CROWD // 2

    def describe(change: WoundChange) -> str:
        if change.state != "up":
            return f"**{change.state}**"
        if exact and any(change.after):
            return escape(words_for(party).wounds(change.after))
        return _roughly(party, change.after)

    def urgency(change: WoundChange) -> tuple[bool, bool, float]:
        return change.state != "dead", change.state == "up", -party.rules.severity(change.after)

    groups = group_by_key((describe(change), change) for change in changes)
    return [
        NameGroup(ICONS[same[0].state] if any(same[0].after) else "✅", names(same), f": {text}")
        for text, same in sorted(groups.items(), key=lambda group: min(map(urgency, group[1])))
    ]


def _name_and_track(party: Party, change: WoundChange, warning: str = "", *, detailed: bool) -> str:
    """Write a character's name with their state, or with a warning in its place, and then their track."""
    name = bold(change.character)
    if warning:
        title = f"{name}: {escape(warning)}"  # An icon as well would make a long name wrap.
    elif change.state != "up":
        title = f"{ICONS[change.state]} {name} is {'dead' if change.state == 'dead' else 'down'}"
    else:
        title = f"🩸 {name}" if any(change.after) else f"✅ {name}: unhurt"
    has_track = change.before != change.after or (any(change.after) and change.state != "dead")
    return lines(title, when(has_track, track_lines(party, change, detailed=detailed)))


def wound_changes(
    party: Party, changes: Sequence[WoundChange], warnings: Mapping[int, str] = {}, *, in_full: bool = False
) -> str:
    """Write each character's wounds before and after. `warnings` go beside their names, by character id."""
    own, crowd = (changes, ()) if in_full else separate_crowd(party, changes)
    detailed = in_full or len(changes) <= FEW
    return lines(
        *[_name_and_track(party, change, warnings.get(change.id, ""), detailed=detailed) for change in own],
        crowd_lines(by_wounds(party, crowd), shown_singly=len(own)),
    )
