"""Telling what an action did: a day in one line, a journey, or any other events."""

from collections.abc import Sequence
from itertools import groupby

from bot.game import events as game
from bot.game.party import Party
from bot.model.records import Event, Forage, Revision, Test
from bot.text.phrases import escape, plural, when
from bot.ui.card import (
    lines,
    small,
)
from bot.ui.wording import blocks, sentences, words
from bot.ui.wording.crowds import NAMES_IN_A_LINE, headline, roll_call
from bot.ui.wording.words import place

DAYS_THAT_MATTERED = 6


def day_line(party: Party, events: Sequence[Event], only: int | None = None) -> str:
    """What one day's tests and rerolls came to, for everyone or for one character."""
    tests = [event for event in events if isinstance(event, Test)]
    harm = {name: n for e in events if isinstance(e, Test | Revision) for name, n in e.damage.items()}
    changes = blocks.overall(event for event in events if isinstance(event, Test | Revision))
    theirs = {change.character for change in changes if change.id == only}
    hurt = {name: amount for name, amount in harm.items() if amount and (only is None or name in theirs)}
    if len(hurt) > NAMES_IN_A_LINE:
        toll = f"{len(hurt)} hurt, {words(party).harm(sum(hurt.values()))} in all"
    else:
        toll = ", ".join([f"{name} +{amount}" for name, amount in hurt.items()]) or "no harm"
    fates = [
        f" · {icon} **{escape(roll_call(names))} {state}**"
        for state, icon in (("collapsed", "😵"), ("dead", "💀"))
        if (names := [c.character for c in changes if c.state == state and only in (None, c.id)])
    ]
    where = f" · {escape(place(tests[-1].conditions))}" if tests and tests[-1].conditions else ""
    return f"**Day {events[0].day}**{where}: {escape(toll)}{''.join(fates)}"


def _journey(party: Party, events: Sequence[Event], ending: game.JourneyEnded) -> list[str]:
    tests = [event for event in events if isinstance(event, Test)]
    days = [list(of_day) for _, of_day in groupby(tests, lambda test: test.day)]
    arrival = [f"🏁 **{sentences.sentence(party, e)}**" for e in events if isinstance(e, game.Arrived)]
    verdict = lines(
        when(ending.troubled or not arrival, escape(sentences.sentence(party, ending))),
        *arrival,
    )
    if not tests or ending.first_day == ending.day - bool(ending.deadly):  # one day needs no summary
        day = [event for event in events if not isinstance(event, game.JourneyEnded | game.Arrived)]
        told = blocks.of_events(party, day)
        return [*told, verdict] if ending.deadly else [verdict, *told]
    rests = [event for event in events if isinstance(event, game.Rested)]
    last = max([tests[-1].day, *[rest.day + rest.hours // 24 - 1 for rest in rests]])
    tolls = {day[0].day: sum([sum(test.damage.values()) for test in day]) for day in days}
    grave = {test.day for test in tests for c in test.changes if c.state != "up" and c.before != c.after}
    hard = [day for day, toll in tolls.items() if toll]
    worst = sorted(hard, key=lambda day: (day != ending.day, day not in grave, -tolls[day]))[
        :DAYS_THAT_MATTERED
    ]
    changes, found = blocks.overall(events), [event.found for event in events if isinstance(event, Forage)]
    news = [
        f"Day {event.day}: {sentences.sentence(party, event)}"
        for event in events
        if isinstance(event, game.Rested)
        or (isinstance(event, game.Morning) and (event.expired or event.passed))
    ]
    dead = [change.character for change in changes if change.state == "dead"]
    harmed = {name for test in tests for name, harm in test.damage.items() if harm}
    spared = [c.character for c in changes if c.after == c.before and c.character not in harmed]
    others = when(len(hard) > len(worst), f"{plural(len(hard) - len(worst), 'other day')} did less harm.")
    return [
        lines(f"### 🧭 Journey · days {ending.first_day} to {last}", verdict),
        lines(
            f"💀 {headline(dead, ': **dead**')}" if dead else "",
            blocks.wound_changes(
                party, [c for c in changes if c.character not in dead + spared], healing=False
            ),
            blocks.unharmed([c for c in changes if c.character in spared], "no harm"),
        ),
        lines(
            when(worst, "**The days that mattered**"),
            *[day_line(party, day) for day in days if day[0].day in worst],
            small(others, *news, when(found, f"Foraging found {sentences.finds(sum(found))}.")),
        ),
    ]


def told(party: Party, events: Sequence[Event]) -> list[str]:
    """What happened, without how things stand now. Only a restore has no events."""
    if not events:
        return [escape(f"📦 Restored {party.name}.")]
    ending = next((event for event in events[-2:] if isinstance(event, game.JourneyEnded)), None)
    return _journey(party, events, ending) if ending else blocks.of_events(party, events)
