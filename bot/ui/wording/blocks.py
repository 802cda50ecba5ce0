"""Events as blocks of a card: the outcome first, and under it the arithmetic."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.game import events as game
from bot.game.party import Party
from bot.model.records import Event, Forage, Revision, Test, WoundChange
from bot.text.phrases import escape, when
from bot.ui.card import fine_print, lines, prose, small
from bot.ui.wording import sentences, words
from bot.ui.wording.crowds import CROWD, alike, headline, is_crowd, roll_call
from bot.ui.wording.words import day_title

# Up to this many who came to no harm still have their dice shown.
LUCKY_FEW = 4

ICONS = {"up": "🩸", "collapsed": "😵", "dead": "💀"}
_EVENT_ICONS: dict[type[Event], str] = {
    game.Scheduled: "⏰", game.Deadline: "⏰", game.Paused: "⏸️",
    game.Rested: "⛺", game.Stocked: "🎒", game.ForagingSet: "🌿", Forage: "🌿", game.Arrived: "🏁",
    game.RouteSet: "🧭", game.Joined: "👋", game.Undone: "↩️", game.EffectSet: "✨",
    game.Morning: "🌅",
}  # fmt: skip


def overall(events: Iterable[Event]) -> list[WoundChange]:
    """Each character's wounds before the first of these events and after the last."""
    changes: dict[int, WoundChange] = {}
    for event in events:
        for change in event.changes:
            before = changes.get(change.id, change).before
            changes[change.id] = WoundChange(
                change.character, change.id, before, change.after, change.state, change.marks
            )
    return list(changes.values())


def extras(party: Party, changes: Sequence[WoundChange]) -> set[int]:
    """Those who may share a line: hirelings, and in a crowd everyone."""
    return {change.id for change in changes} if is_crowd(party, changes) else party.hirelings


def same_news(
    party: Party, changes: Sequence[WoundChange], damage: Mapping[str, int], together: set[int]
) -> list[list[WoundChange]]:
    """Extras with the same outcome go together, after the others and the worst hurt first."""
    alone = [[change] for change in changes if change.id not in together]
    if not together:
        return alone
    tracks, severity = words(party).tracks, party.rules.severity
    groups = alike(
        [((c.before, c.state, tracks(c), damage.get(c.character)), c) for c in changes if c.id in together]
    )
    return alone + sorted(groups, key=lambda group: -severity(group[0].after))


def about(group: Sequence[WoundChange], news: str) -> str:
    return headline([change.character for change in group], news)


def wound_changes(party: Party, changes: Sequence[WoundChange], *, healing: bool = True) -> str:
    """When there is much to tell, extras have only how they are now."""
    said, blocks = words(party), []
    healed = [change.character for change in changes if not any(change.after) and len(changes) > 1]
    changes = [change for change in changes if change.character not in healed]
    brief = extras(party, changes)
    if len(groups := same_news(party, changes, {}, brief)) > CROWD:
        groups = same_news(
            party, [replace(c, before=c.after) if c.id in brief else c for c in changes], {}, brief
        )
    for group in groups:
        change = group[0]
        state = when(change.state != "up", f" · {ICONS[change.state]} **{change.state}**")
        was = when(
            any(change.before) and change.before != change.after, f" · was {said.wounds(change.before)}"
        )
        now = (
            f"\n{said.tracks(change, healing)}" if any(change.after) else f"{', now' if was else ' ·'} unhurt"
        )
        blocks.append(about(group, state + was + now))
    return lines(*blocks, spared(healed, "now unhurt"))


def _hurt(party: Party, group: Sequence[WoundChange], harm: int, brief: bool = False) -> str:
    change, said = group[0], words(party)
    takes, dies = ("each take", "die") if len(group) > 1 else ("takes", "dies")
    fate = {"up": "", "collapsed": " · **collapsed**", "dead": f" and **{dies}**"}[change.state]
    now = f", to {said.wounds(change.after)}" if brief and not fate else f"{fate}\n{said.tracks(change)}"
    news = f" {takes} **{said.harm(harm)}**{now}"
    return f"{ICONS[change.state]} {about(group, news)}"


def spared(names: Sequence[str], what: str) -> str:
    return f"✅ {headline(names, f': {what}')}" if names else ""


def still_down(changes: Iterable[WoundChange]) -> str:
    """Of some who took nothing, those who lie collapsed."""
    names = [change.character for change in changes if change.state == "collapsed"]
    return f"😵 {headline(names, ': no new harm, still **collapsed**')}" if names else ""


def unharmed(changes: Sequence[WoundChange], what: str) -> str:
    """Only those on their feet get a tick."""
    return lines(spared([c.character for c in changes if c.state == "up"], what), still_down(changes))


def working(party: Party, test: Test) -> str:
    """A test restored from another program's export has its dice, but not the reasons."""
    if test.conditions:
        return fine_print(*words(party).working(test))
    return small(*(f"{r.character} rolled {', '.join(map(str, r.dice))}" for r in test.rolls if r.dice))


def _group_test(party: Party, test: Test) -> list[str]:
    harm, hurt = sum(test.damage.values()), [c for c in test.changes if test.damage.get(c.character)]
    outcome = f"**Group Test: {words(party).harm(harm)} to share**" if harm else "✅ **Group Test: no harm**"
    shares = [
        _hurt(party, group, test.damage[group[0].character])
        for group in same_news(party, hurt, test.damage, extras(party, hurt))
    ]
    others = [change for change in test.changes if not test.damage.get(change.character)]
    rest = unharmed(others, "no harm") if harm else still_down(others)
    return [lines(outcome, *shares, rest), working(party, test)]


def _individual_tests(party: Party, tests: Sequence[Test]) -> list[str]:
    """Those who share a line leave their arithmetic to Why?. On a long card, extras get no track either."""
    damage = {name: harm for test in tests for name, harm in test.damage.items()}
    hurt = {test.changes[0].id: test for test in tests if any(test.damage.values())}
    changes = [test.changes[0] for test in hurt.values()]
    together = extras(party, changes)
    groups = same_news(party, changes, damage, together)
    roomy = len(groups) <= CROWD
    brief = () if roomy else together
    blocks, briefs = [], []
    for group in groups:
        first = group[0]
        news = _hurt(party, group, damage.get(first.character, 0), first.id in brief)
        if first.id in brief:
            briefs.append(news)
        else:
            blocks.append(lines(news, working(party, hurt[first.id])) if len(group) == 1 else news)
    if briefs:
        blocks.append(lines(*briefs))
    lucky = [test for test in tests if test.changes[0].id not in hurt]
    rolled = [test for test in lucky if test.rolls[0].dice or len(tests) == 1]
    if roomy and len(rolled) <= LUCKY_FEW:
        blocks += [lines(unharmed(test.changes, "no harm"), working(party, test)) for test in rolled]
    else:
        blocks.append(unharmed([test.changes[0] for test in rolled], "rolled, and no harm"))
    safe = [test.changes[0] for test in lucky if not test.rolls[0].dice and len(tests) > 1]
    return [*blocks, unharmed(safe, "no roll needed")]


def _tests(party: Party, tests: Sequence[Test]) -> list[str]:
    blocks = []
    for kind, run in groupby(tests, lambda test: min(len(test.changes), 2)):
        if kind == 1:
            blocks += _individual_tests(party, list(run))
        elif kind:
            blocks += [block for test in run for block in _group_test(party, test)]
        else:
            blocks += [lines(escape(sentences.sentence(party, test)), working(party, test)) for test in run]
    return blocks


def _played_by(owner: str | None) -> str:
    return when(owner, f"-# Played by <@{owner}>")


def _details(party: Party, event: Event) -> str:
    match event:
        case Forage():
            return fine_print(*words(party).forage_working(event)) if event.parts else ""
        case game.SheetChanged():
            return _played_by(event.owner)
        case game.Rested():
            rolls = event.recoveries if len(event.recoveries) <= 2 * CROWD else []
            missed = f"Away, so not healed: {roll_call(event.missed)}. /party rest can rest one character."
            return lines(fine_print(*map(words(party).recovery, rolls)), when(event.missed, prose(missed)))
        case game.Imported():
            unchanged = f"Already up to date: {roll_call(event.unchanged)}" if event.unchanged else ""
            left_out = when(event.ignored, "**Left out or left alone**")
            return lines(small(unchanged), left_out, *(f"- {prose(line)}" for line in event.ignored))
    return ""


def _other(party: Party, event: Event) -> str:
    icon = _EVENT_ICONS.get(type(event)) or words(party).icons.get(type(event))
    return lines(
        f"{when(icon, f'{icon} ')}{prose(sentences.sentence(party, event))}",
        wound_changes(party, event.changes),
        _details(party, event),
    )


def _arrivals(party: Party, joined: Sequence[game.Joined]) -> str:
    said = []
    for group in alike(((event.starts, event.owner), event) for event in joined):
        first, names = group[0], [event.character for event in group]
        sheets = alike((tuple(event.sheet.items()), event) for event in group)
        shown = sheets if len(sheets) <= CROWD else []
        said += [
            f"👋 {headline(names, sentences.joining(first, len(group) > 1))}",
            small(
                *[
                    when(len(sheets) > 1, f"{roll_call([event.character for event in same])}: ")
                    + sentences.sheet(party, same[0].sheet)
                    for same in shown
                ]
            ),
            _played_by(first.owner),
        ]
    return lines(*said, wound_changes(party, [change for event in joined for change in event.changes]))


def _others(party: Party, run: Sequence[Event]) -> list[str]:
    """Events of one kind. Many come from a file, or from adding hirelings."""
    first = run[0]
    if isinstance(first, game.Joined):
        return [_arrivals(party, [event for event in run if isinstance(event, game.Joined)])]
    if len(run) > 1 and isinstance(first, game.Skipped):
        skipped = [event.character for event in run if isinstance(event, game.Skipped)]
        return [escape(f"Skipped on day {first.day}: {roll_call(skipped)}.")]
    if len(run) > CROWD and isinstance(first, Forage):
        found = sum([event.found for event in run if isinstance(event, Forage)])
        return [f"🌿 {len(run)} foragers find {sentences.finds(found)}."]
    return [lines(*[_other(party, event) for event in run])]


def of_events(party: Party, events: Sequence[Event], *, whole: bool = False) -> list[str]:
    """A day's heading stands over its tests and its foraging. With `whole`, no events share a block."""
    blocks: list[str] = []
    shown, foraging = None, list[str]()
    for (day, kind, _), same in groupby(events, lambda event: (event.day, type(event), whole and id(event))):
        run = list(same)
        if issubclass(kind, Test):
            for conditions, tests in groupby([e for e in run if isinstance(e, Test)], lambda t: t.conditions):
                if conditions and shown != (day, conditions):
                    shown = day, conditions
                    blocks.append(
                        f"{day_title(day, conditions)}\n{small(words(party).difficulty(conditions))}"
                    )
                blocks += [*_tests(party, list(tests)), *foraging]
                foraging = []
        elif kind is Forage:
            foraging += _others(party, run)
        elif issubclass(kind, Revision):
            blocks += [
                block for e in run if isinstance(e, Revision) for block in words(party).revision(party, e)
            ]
        else:
            blocks += _others(party, run)
    return [*blocks, *foraging]
