"""Describes what an action did: a journey in summary, or any other events in turn."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.game import events as game
from bot.game.party import Party
from bot.model.records import Event, Forage, PartyRoll, Test, WoundChange
from bot.text.phrases import escape, when
from bot.ui.components.card import lines, small
from bot.ui.wording import causes, event_blocks, sentences, wound_lines
from bot.ui.wording.day_lines import day_rows, stranded_line
from bot.ui.wording.name_lists import named_or_counted
from bot.ui.wording.party_rolls import party_roll_words

# A journey's card tells of this many days, less one for every two characters who were hurt.
NOTABLE_DAYS = 3


class Summary(NamedTuple):
    """The blocks that say what happened, and the changes in wounds that those blocks do not show."""

    blocks: list[str]
    changes: Sequence[WoundChange]


def _notable_days(party: Party, events: Sequence[Event], most: int) -> str:
    """Write up to `most` days of a journey. Prefer collapses and deaths, then harm, then other news."""
    tests = [event for event in events if isinstance(event, Test)]
    days = {day: list(of_day) for day, of_day in groupby(tests, lambda test: test.day)}
    tolls = {day: sum([sum(test.damage.values()) for test in of_day]) for day, of_day in days.items()}
    grave = {test.day for test in tests for c in test.changes if c.state != "up" and c.before != c.after}
    hard = sorted(filter(tolls.get, days), key=lambda day: (day not in grave, -tolls[day]))[:most]
    notes = [
        event
        for event in events
        if isinstance(event, game.Rested)
        or (isinstance(event, game.Morning) and (event.expired or event.passed))
    ]
    told = [
        (note.day, small(f"Day {note.day}: {event_blocks.short_sentence(party, note)}"))
        for note in notes[:most]
    ]
    told = [*[(day, lines(*day_rows(party, days[day]))) for day in hard], *told][:most]
    return lines(*[line for _, line in sorted(told, key=lambda pair: pair[0])])


def _journey(party: Party, events: Sequence[Event], ending: game.JourneyEnded) -> Summary:
    tests = [event for event in events if isinstance(event, Test)]
    arrival = [f"🏁 **{sentences.sentence(party, e)}**" for e in events if isinstance(e, game.Arrived)]
    # A deadly day's chances are given below the summary, beside each name.
    stop = f"Stopped before day {ending.day}." if ending.deadly else sentences.sentence(party, ending)
    how_it_ended = lines(when(ending.troubled or not arrival, escape(stop)), *arrival)
    last_played = ending.day - 1 if ending.deadly else ending.day
    if not tests or (last_played == ending.first_day and not ending.deadly):  # One day needs no summary.
        day = [event for event in events if not isinstance(event, game.JourneyEnded | game.Arrived)]
        # Where many are hurt, their lines and the warnings say all that the ending would.
        opening = lines(*arrival) if wound_lines.many_hurt(tests) else how_it_ended
        return Summary([opening, *event_blocks.blocks_for(party, day)], event_blocks.undrawn_changes(day))
    rests = [event for event in events if isinstance(event, game.Rested)]
    first, last = ending.first_day, max([tests[-1].day, *[rest.day + rest.hours // 24 - 1 for rest in rests]])
    harmed = {name for test in tests for name, amount in test.damage.items() if amount}
    changes = wound_lines.net_changes(events)
    changed = [c for c in changes if c.after != c.before or c.character in harmed]
    forages = [event for event in events if isinstance(event, Forage)]
    between_tests = [
        c for event in events if isinstance(event, game.Morning | game.Rested) for c in event.changes
    ]
    recovered = list(dict.fromkeys([c.character for c in between_tests if c.after != c.before]))
    room = 0 if ending.deadly else max(0, NOTABLE_DAYS - len(changed) // 2)  # A deadly day follows below.
    harmful_days = {test.day for test in tests if any(test.damage.values())}
    summary = lines(
        f"### 🧭 Journey · {f'days {first} to' if first < last else 'day'} {last}",
        how_it_ended,
        stranded_line(events),
        party_roll_words(party.ruleset).journey([e for e in events if isinstance(e, PartyRoll)]),
        _notable_days(party, events, room),
        small(when(recovered, f"🌅 Recovered between days: {named_or_counted(recovered)}")),
        small(when(forages, f"🌿 Foraging found {event_blocks.total_found(party, forages)}")),
        wound_lines.unharmed_lines(party, [change for change in changes if change not in changed], "no harm"),
        when(len(harmful_days) > room, causes.harm_line(party, tests)),  # Each day above names its causes.
    )
    return Summary([summary], changed)


def journey_ending(events: Sequence[Event]) -> game.JourneyEnded | None:
    """Return the event that ended a journey, which is the last or the last but one."""
    return next((event for event in events[-2:] if isinstance(event, game.JourneyEnded)), None)


def summarise(party: Party, events: Sequence[Event]) -> Summary:
    """Describe what happened, without how things stand now. Only a restore has no events."""
    if not events:
        return Summary([escape(f"📦 Restored {party.name}.")], [])
    if ending := journey_ending(events):
        summary = _journey(party, events, ending)
    else:
        summary = Summary(event_blocks.blocks_for(party, events), event_blocks.undrawn_changes(events))
    whose = [small(f"🚩 {name}")] if (name := events[-1].party) else []
    return Summary([*whose, *filter(None, summary.blocks)], summary.changes)


def describe_events(party: Party, events: Sequence[Event]) -> list[str]:
    """Return the blocks that say what happened, with every track that changed."""
    blocks, changes = summarise(party, events)
    return [*blocks, wound_lines.wound_changes(party, changes)] if changes else blocks
