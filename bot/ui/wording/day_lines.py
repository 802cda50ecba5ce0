"""Sums up a day's tests in a few short lines, for the log and for journeys."""

from collections.abc import Iterable, Sequence

from bot.game.events import Stranded
from bot.game.party import Party
from bot.model.records import Event, PartyRoll, Revision, Test
from bot.text.phrases import escape, join_words, plural, when
from bot.ui.components.card import small
from bot.ui.wording import causes, wound_lines
from bot.ui.wording.ruleset_words import show_conditions, words_for

MOST_NAMED = 3


def show_days(days: Iterable[int]) -> str:
    """Write these days in order with each run as a range, as in "days 1 to 7 and 9"."""
    ordered = sorted(known := set(days))
    firsts = [day for day in ordered if day - 1 not in known]
    lasts = [day for day in ordered if day + 1 not in known]
    runs = [f"{first}{when(last > first, f' to {last}')}" for first, last in zip(firsts, lasts, strict=True)]
    return f"day{when(ordered[1:], 's')} {join_words(runs)}"


def no_harm(events: Iterable[Event]) -> str:
    """Sum up days on which nobody was hurt, with any miles that they covered."""
    miles = sum([event.miles for event in events if isinstance(event, PartyRoll)])
    return when(miles, f"{plural(miles, 'mile')}, ") + "no harm"


def stranded_line(events: Iterable[Event]) -> str:
    days = [event.day for event in events if isinstance(event, Stranded)]
    return small(f"🧭 Stranded on {show_days(days)}") if days else ""


def _two_names_or_count(names: Sequence[str]) -> str:
    return plural(len(names), "character") if len(names) > 2 else join_words(names)


def fallen_lines(party: Party, events: Sequence[Event], only: int | None = None) -> list[str]:
    """Return a line for those who collapsed in these events, and a line for those who died."""
    ids = {change.id for event in events for change in event.changes if wound_lines.fell(party, change)}
    changes = [one for one in wound_lines.net_changes(events) if one.id in ids and only in (None, one.id)]
    return [
        f"{wound_lines.ICONS[state]} **{escape(_two_names_or_count(names))} {verb}**"
        for state, verb in (("collapsed", "collapsed"), ("dead", "died"))
        if (names := [change.character for change in changes if change.state == state])
    ]


def _harm_done(party: Party, events: Sequence[Event], only: int | None) -> str:
    """Say, as plain text, who was hurt and by what. A reroll's damage replaces that of its test."""
    rolls = [event for event in events if isinstance(event, Test | Revision)]
    theirs = {change.character for event in rolls for change in event.changes if change.id == only}
    damage = {name: amount for event in rolls for name, amount in event.damage.items()}
    hurt = {name: amount for name, amount in damage.items() if amount and (only is None or name in theirs)}
    toll = ", ".join([f"{name} +{amount}" for name, amount in hurt.items()])
    if len(hurt) > MOST_NAMED:
        toll = f"{len(hurt)} hurt, {words_for(party).harm(sum(hurt.values()))} in all"
    harm = causes.of_harm(party, [event for event in rolls if isinstance(event, Test)])
    why = [cause for cause, names in harm.items() if hurt.keys() & names]
    return f"{toll}, from {join_words(why)}" if why else toll


def day_rows(party: Party, events: Sequence[Event], only: int | None = None) -> list[str]:
    """Return a day's title, its harm and who fell. `only` is the id of one character to report on."""
    places = [event.conditions for event in events if isinstance(event, Test) and event.conditions]
    title = f"**Day {events[0].day}**" + (f" · {escape(show_conditions(places[-1]))}" if places else "")
    toll = _harm_done(party, events, only)
    return [
        *([title, small(toll)] if toll else [f"{title}: {no_harm(events)}"]),
        *fallen_lines(party, events, only),
    ]
