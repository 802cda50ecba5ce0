"""Writes events as the blocks of a card. With `in_full`, each event stands alone and shows its sums."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from textwrap import shorten

from msgspec.structs import replace

from bot.game import events as game
from bot.game.party import Party
from bot.model.records import Event, Forage, PartyRoll, Revision, Test, WoundChange
from bot.text.phrases import escape, when
from bot.ui.components.card import lines, prose, small, small_markdown
from bot.ui.wording import roll_lines, sentences
from bot.ui.wording.day_lines import stranded_line
from bot.ui.wording.name_lists import (
    CROWD,
    FEW,
    LONG_LIST,
    compact_names,
    group_by_key,
    named_or_counted,
    names_line,
)
from bot.ui.wording.party_rolls import party_roll_words
from bot.ui.wording.ruleset_words import day_title, words_for
from bot.ui.wording.wound_lines import many_hurt, net_changes, wound_changes

NOTE_LENGTH = 120
UNDONE = "### ↩️ Undone, so none of this counts"

_FOR_SEVERAL = (
    game.WoundsEdited, game.SheetChanged, game.PresenceChanged, game.ForagingSet, game.EffectSet, game.Rested
)  # fmt: skip
_EVENT_ICONS: dict[type[Event], str] = {
    game.Scheduled: "⏰", game.Deadline: "⏰", game.Paused: "⏸️",
    game.Rested: "⛺", game.Stocked: "🎒", game.ForagingSet: "🌿", Forage: "🌿", game.Arrived: "🏁",
    game.RouteSet: "🧭", game.Joined: "👋", game.Undone: "↩️", game.EffectSet: "✨",
    game.Morning: "🌅", game.Stranded: "🧭",
}  # fmt: skip


def short_sentence(party: Party, event: Event) -> str:
    """Return an event's sentence as plain text, cut short if it is long."""
    text = sentences.sentence(party, event)
    return text if len(text) <= NOTE_LENGTH else shorten(text, NOTE_LENGTH, placeholder=" …")


def _played_by(owner: str | None) -> str:
    return when(owner, f"-# Played by <@{owner}>")


def _rest(party: Party, rest: game.Rested, in_full: bool) -> str:
    rolls = rest.recoveries if in_full or len(rest.recoveries) <= FEW else ()
    missed = named_or_counted(rest.missed, in_full=in_full)
    note = f"Away, so not healed: {missed}. /party rest can rest one character."
    words = words_for(party)
    # A rest that heals nothing draws no tracks, but may still have brought healing nearer.
    unhealed = rest.changes if rest.healed_nothing and len(rest.changes) <= FEW and not in_full else ()
    details = {one.character: words.wound_details(one) for one in unhealed}
    progress = [small(name, *said) for name, said in details.items() if any(said)]
    return lines(small_markdown(*map(words.recovery, rolls)), *progress, when(missed, prose(note)))


def _details(party: Party, event: Event, in_full: bool) -> str:
    match event:
        case Forage():
            return small_markdown(*words_for(party).forage_working(event)) if event.parts else ""
        case game.SheetChanged():
            return _played_by(event.owner)
        case game.Rested():
            return _rest(party, event, in_full)
        case game.Imported():
            who = named_or_counted(event.unchanged, in_full=in_full)
            unchanged = when(who, f"Already up to date: {who}")
            notes = {"Assumed": event.assumed, "Left out or left alone": event.ignored}
            lists = [
                [f"**{title}**", *(f"- {prose(s)}" for s in said)] for title, said in notes.items() if said
            ]
            return lines(small(unchanged), *(lines(*one) for one in lists))
    return ""


def _icon(party: Party, event: Event) -> str:
    icon = _EVENT_ICONS.get(type(event)) or words_for(party).icons.get(type(event))
    return when(icon, f"{icon} ")


def _with_fewer_names(event: Event) -> Event:
    """Return a split or a rejoin with a count in place of most of its names, if they would fill a screen."""
    if not isinstance(event, game.PartySplit | game.Rejoined):
        return event
    names = [name for name in event.characters if name not in event.absent]
    if len(compact_names(names)) <= LONG_LIST // 3 or len(names) <= CROWD:
        return event
    return replace(event, characters=[*names[:FEW], f"and {len(names) - FEW} others"])


def _one_event(party: Party, event: Event, in_full: bool) -> str:
    event = event if in_full else _with_fewer_names(event)
    changes = wound_changes(party, event.changes, in_full=True) if in_full else ""
    write = short_sentence if isinstance(event, game.RouteSet) and not in_full else sentences.sentence
    return lines(_icon(party, event) + prose(write(party, event)), changes, _details(party, event, in_full))


def _morning(party: Party, morning: game.Morning, tests: int) -> str:
    """Write what the night did. Above many tests, their tracks are enough to show its healing."""
    is_news = morning.expired or morning.passed or tests <= FEW
    return small(f"🌅 {short_sentence(party, morning)}") if is_news else ""


def _newcomers(party: Party, joined: Sequence[game.Joined]) -> str:
    """Write who joins the party, with their players and sheets unless there are too many."""
    said = []
    players = len({event.owner for event in joined})
    groups = group_by_key(((event.starts, players <= CROWD and event.owner), event) for event in joined)
    for group in groups.values():
        first, names = group[0], [event.character for event in group]
        said.append(f"👋 {names_line(names, sentences.joining(first, len(group) > 1), with_and=True)}")
        sheets = group_by_key((tuple(event.sheet.items()), event) for event in group)
        if max(players, len(sheets)) <= CROWD:
            for same in sheets.values():
                whose = when(len(sheets) > 1, f"{named_or_counted([event.character for event in same])}: ")
                said.append(small(whose + sentences.sheet(party, same[0].sheet)))
        said.append(when(players <= CROWD, _played_by(first.owner)))
    return lines(*said)


def _for_several(party: Party, run: Sequence[game.CharacterEvent | game.Rested]) -> str:
    """Write one action on several characters, saying each thing once."""
    said = [_icon(party, run[0]) + prose(sentence) for sentence in sentences.shared_sentences(party, run)]
    details = dict.fromkeys(filter(None, [_details(party, event, False) for event in run]))
    return lines(*said[:CROWD], when(said[CROWD:], "…"), *(details if len(details) <= FEW else ()))


def total_found(party: Party, forages: Sequence[Forage]) -> str:
    """Return what the foragers found, as plain text. Where water is counted, a find is water too."""
    found = sum([forage.found for forage in forages])
    if found and party.supplies.water is not None:
        return f"{found:,} food and {found:,} water"
    return sentences.finds(found)


def _foraging(party: Party, forages: Sequence[Forage]) -> str:
    found = total_found(party, forages)
    fills_both = forages[0].found and party.supplies.water is not None  # That leaves no room for a name.
    if len(forages) > 1 or fills_both:
        return small(f"🌿 Foraged: {found}")
    return small(f"🌿 {forages[0].rolls[0].character} finds {found}")


def _same_kind(party: Party, run: Sequence[Event], in_full: bool) -> str:
    """Write a run of events of one kind, such as come from a file or an action on several characters."""
    first = run[0]
    if isinstance(first, game.Joined):
        return _newcomers(party, [event for event in run if isinstance(event, game.Joined)])
    if isinstance(first, Forage) and not in_full:
        return _foraging(party, [event for event in run if isinstance(event, Forage)])
    if len(run) > 1 and isinstance(first, game.Skipped):
        skipped = [event.character for event in run if isinstance(event, game.Skipped)]
        return escape(f"Skipped on day {first.day}: {named_or_counted(skipped)}.")
    if len(run) > 1 and isinstance(first, _FOR_SEVERAL):
        return _for_several(party, [event for event in run if isinstance(event, _FOR_SEVERAL)])
    return lines(*[_one_event(party, event, in_full) for event in run])


def blocks_for(party: Party, events: Sequence[Event], *, in_full: bool = False) -> list[str]:
    """Write events as blocks, with a day's heading over its other rolls and then its tests.

    Unless it is `in_full`, only tests and rerolls draw their tracks. `undrawn_changes` gives the others.
    """
    blocks: list[str] = []
    shown, before_tests = None, list[str]()
    for (day, kind, _), same in groupby(
        events, lambda event: (event.day, type(event), in_full and id(event))
    ):
        run = list(same)
        if issubclass(kind, Test):
            for conditions, tests in groupby([e for e in run if isinstance(e, Test)], lambda t: t.conditions):
                title = ""
                if conditions and shown != (day, conditions):
                    shown = day, conditions
                    title = day_title(day, conditions)
                blocks.append(lines(title, *before_tests, roll_lines.results(party, list(tests))))
                before_tests = []
        elif isinstance(run[0], PartyRoll):
            said = party_roll_words(party.ruleset)
            sums = in_full and lines(escape(said.sentence(run[0])), *said.working(run[0]))
            before_tests.append(sums or said.result(run[0], brief=many_hurt(events)))
        elif kind is game.Stranded and not in_full:  # One line tells of all their days.
            before_tests += [] if (line := stranded_line(events)) in before_tests else [line]
        elif kind is Forage:
            before_tests.append(_same_kind(party, run, in_full))
        elif issubclass(kind, Revision):
            for event in run:
                blocks += words_for(party).revision(party, event) if isinstance(event, Revision) else []
        elif kind is game.Morning and not in_full:
            tested = sum([len(event.changes) for event in events if isinstance(event, Test)])
            said_of_nights = [_morning(party, one, tested) for one in run if isinstance(one, game.Morning)]
            blocks += [line for line in said_of_nights if line not in blocks]
        else:
            blocks.append(_same_kind(party, run, in_full))
    return [*blocks, *before_tests]


def undrawn_changes(events: Sequence[Event]) -> list[WoundChange]:
    """Return the wounds that changed after the last test or reroll. `blocks_for` draws any earlier ones."""
    later = takewhile(lambda event: not isinstance(event, Test | Revision), reversed(events))
    news = [event for event in later if not (isinstance(event, game.Rested) and event.healed_nothing)]
    return net_changes(reversed(news))
