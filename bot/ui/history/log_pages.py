"""The cards of the log: a page of days, and one day by itself."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import indent, shorten
from typing import ClassVar

from msgspec.structs import replace

from bot.game import events as game
from bot.game.events import by_party
from bot.game.intent import Intent
from bot.game.party import Party
from bot.model.records import Count, Day, Event, Forage, PartyRoll, Revision, Test
from bot.storage import log
from bot.text.phrases import escape, join_some, plural, when
from bot.ui.charts.wound_chart import wound_chart
from bot.ui.components.card import Button, Card, heading, lines, small
from bot.ui.components.inputs import number
from bot.ui.components.views import Context, View
from bot.ui.forms.form import Entries, Page, PartyForm
from bot.ui.history.explanations import explanations
from bot.ui.history.log_visibility import must_know
from bot.ui.wording import causes, event_blocks
from bot.ui.wording.day_lines import day_rows, fallen_lines, no_harm, show_days
from bot.ui.wording.name_lists import group_by_key
from bot.ui.wording.ruleset_words import day_title
from bot.ui.wording.sentences import sentence

DAYS_A_PAGE = 10
# A row is a day's title, its harm, those who fell, or a note. This many keep a public page under 900 px.
ROWS_A_PAGE = 12
NOTES_A_DAY = 3
NOTE_LENGTH = 80
ENTRIES_A_PAGE = 60
# A public card sums a day up if it has more items than this to show.
FEW_ITEMS = 8

_MILESTONES = (game.Rested, game.Stranded, game.Arrived, game.PartySplit, game.Rejoined)


def _days_rested(event: Event) -> int:
    """Return the whole days that the party spent on this event, if it is a rest."""
    return event.hours // 24 if isinstance(event, game.Rested) and not event.about else 0


def _resting(rest: game.Rested, day: int) -> str:
    days = _days_rested(rest)
    which = when(days > 1, f": day {day - rest.day + 1} of {days}, from day {rest.day}")
    return f"⛺ The party was resting{which}."


def _notes(party: Party, events: Sequence[Event]) -> list[str]:
    """Return a row for each of a few events, with milestones preferred, and one that counts the others."""

    def is_minor(event: Event) -> bool:
        return not (
            isinstance(event, _MILESTONES) or (isinstance(event, game.Note) and event.topic == "rest")
        )

    shown = sorted(sorted(range(len(events)), key=lambda index: is_minor(events[index]))[:NOTES_A_DAY])
    notes = [shorten(sentence(party, events[index]), NOTE_LENGTH, placeholder="…") for index in shown]
    if others := len(events) - len(shown):
        notes.append(f"and {plural(others, 'more change')}")
    return [small(note) for note in notes]


def _is_routine(event: Event) -> bool:
    """Return whether the title and the harm of a day with tests say enough about this event."""
    if isinstance(event, PartyRoll):
        return not event.setback
    return isinstance(event, Test | Revision | Forage | game.ConditionsSet)


def _rows(party: Party, events: Sequence[Event], only: int | None) -> list[str]:
    """Sum up one day, for the party and then for each party that has since joined it."""
    rows = []
    for own in by_party(events):
        if any(isinstance(event, Test) for event in own):
            title, *news = day_rows(party, own, only)
            news += _notes(party, [event for event in own if not _is_routine(event)])
        else:
            first, rested = own[0].day, max(map(_days_rested, own))
            days = show_days(range(first, first + max(1, rested))).capitalize()
            title = f"**{days}**{when(rested, ' · ⛺ rest')}"
            news = [*fallen_lines(party, own, only), *_notes(party, own)]
        rows += [f"🚩 **{escape(name)}** · {title}" if (name := own[0].party) else title, *news]
    return rows[:ROWS_A_PAGE]


def _quiet_days(events: Sequence[Event]) -> str:
    """Write the one row of several days with nothing to report."""
    terrains = dict.fromkeys([e.conditions.terrain for e in events if isinstance(e, Test) and e.conditions])
    where = f" · {join_some(list(terrains), 2).capitalize()}" if terrains else ""
    return f"**{show_days([event.day for event in events]).capitalize()}**{where}: {no_harm(events)}"


def _summaries(party: Party, events: Sequence[Event], only: int | None) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the rows of each day, newest first. A run of uneventful days is one row."""
    days = [
        (of_day, _rows(party, of_day, only)) for of_day in group_by_key((e.day, e) for e in events).values()
    ]

    def is_quiet(day: tuple[list[Event], list[str]]) -> bool:
        of_day, rows = day
        return len(rows) == 1 and not of_day[0].party

    for quiet, group in groupby(reversed(days), is_quiet):
        run = list(group)
        if quiet and len(run) > 1:
            yield run[0][0][0].day, [_quiet_days([event for of_day, _ in reversed(run) for event in of_day])]
        else:
            yield from [(of_day[0].day, rows) for of_day, rows in run]


async def _standing(context: Context, party: Party, first: int, last: int, only: int | None) -> list[Event]:
    """Return the events of these days that were not undone, for everyone or for one character."""
    events = await log.of_days(await context.database(), party, first, last)
    return [
        event
        for event in events
        if not isinstance(event, game.Switched)
        and (only is None or only in game.character_ids(event) or _days_rested(event))
    ]


class _LogView(View, frozen=True, kw_only=True):
    who: ClassVar = "anyone"

    character: str | None = None
    private: bool = False

    def about(self, party: Party) -> int | None:
        return None if self.character is None else party.find(self.character).id


class ShowLog(_LogView, frozen=True, kw_only=True):
    """A view of one page of the log, with the newest day first."""

    heavy: ClassVar = True

    up_to: Day | None = None

    async def card(self, context: Context) -> Card:
        party, database = await context.party(), await context.database()
        only, up_to = self.about(party), min(party.day, self.up_to or party.day)
        days = await log.latest_days(database, party, up_to, DAYS_A_PAGE + 1)
        shown, older = days[:DAYS_A_PAGE], days[DAYS_A_PAGE:]
        events = await _standing(context, party, shown[-1], shown[0], only) if shown else []
        said: list[str] = []
        for day, rows in _summaries(party, events, only):
            if len(said) + len(rows) > ROWS_A_PAGE:
                older = [day]
                break
            said += rows
        title = party.name if self.character is None else party.find(self.character).name
        onward = [Button("Next page", replace(self, up_to=day, private=True)) for day in older]
        return Card(
            [
                heading(f"📖 Log · {title}"),
                lines(*said) or "Nothing in these days.",
                "-# **One day** has every die.",
            ],
            [*onward, Button("One day", LoggedDayForm())],
            chart=wound_chart(party, events, only),
            quotes=events,
        )


def _in_full(party: Party, events: Sequence[Event]) -> list[str]:
    tests = [event for event in events if isinstance(event, Test)]
    titles = dict.fromkeys([day_title(test.day, test.conditions) for test in tests if test.conditions])
    harm = causes.harm_line(party, tests)
    return [lines(*titles, harm), *explanations(party, events, set())]


def _entries(party: Party, events: Sequence[Event], *, in_full: bool) -> list[str]:
    """Return the blocks of the events that were not undone, and then those of the rest as quotations."""

    def blocks(*, undone: bool) -> Iterator[str]:
        for own in by_party([event for event in events if event.undone == undone]):
            flag = small(when(own[0].party, f"🚩 {own[0].party}"))
            told = _in_full(party, own) if in_full else event_blocks.blocks_for(party, own)
            fallen = (
                [] if in_full else fallen_lines(party, [e for e in own if not isinstance(e, Test | Revision)])
            )
            yield from filter(None, [flag, *told, *fallen])

    quoted = [indent(block, "> ", lambda _: True) for block in blocks(undone=True)]
    return [*blocks(undone=False), when(quoted, event_blocks.UNDONE), *quoted]


def _items(event: Event) -> int:
    """Count the characters, or the notes of an import, that an event puts on a card."""
    notes = len(event.ignored + event.assumed) if isinstance(event, game.Imported) else 0
    return max(1, len(event.changes)) + notes


class ShowLoggedDay(_LogView, frozen=True, kw_only=True):
    """A view of one day of the log. In private it has every sum, a page at a time."""

    day: Day
    skip: Count = 0

    async def card(self, context: Context) -> Card:
        party, database = await context.party(), await context.database()
        must_know(party, await context.actor(), self.day)
        only = self.about(party)
        events = await log.of_day(database, party, self.day, only, self.skip, ENTRIES_A_PAGE + 1)
        rest = None if self.skip else await log.rest_on(database, party, self.day)
        page = events[:ENTRIES_A_PAGE]
        head = [small(f"From the log of {party.name}, day {self.day}")]
        if rest and rest not in page:
            head.append(_resting(rest, self.day))
        elif not self.skip and all(event.undone for event in page):
            head.append("Nothing stands on that day.")
        if self.private or self.day > party.day:  # What only a GM may read is not for the channel.
            following = Button("Next page", replace(self, skip=self.skip + ENTRIES_A_PAGE, private=True))
            buttons = [following] if len(events) > ENTRIES_A_PAGE else []
            return Card([*head, *_entries(party, page, in_full=True)], buttons, private=True, quotes=page)
        if sum(map(_items, page)) <= FEW_ITEMS:
            said = _entries(party, page, in_full=False)
        else:
            page = await _standing(context, party, self.day, self.day, only)
            said = [lines(*_rows(party, page, only))]
        return Card([*head, *said], quotes=page, full_view=replace(self, private=True) if events else None)


class LoggedDayForm(PartyForm, frozen=True, kw_only=True):
    who: ClassVar = ShowLoggedDay.who
    command: ClassVar = "/log show"

    def layout(self, party: Party) -> Page:
        day = number("day", "Day", hint=f"It is now day {party.day}")

        def read(typed: str) -> object:
            return day.read(typed.lower().removeprefix("day").strip())

        return Page("One day of the log", [day._replace(required=True, read=read)])

    def intent(self, party: Party, entries: Entries) -> Intent:
        return ShowLoggedDay(**entries.changes, private=True)
