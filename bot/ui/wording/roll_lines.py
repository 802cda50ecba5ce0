"""Writes one day's tests: each character's harm, their track, and their target and dice."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.game.party import Party
from bot.model.records import Test, WoundChange
from bot.text.phrases import escape, when
from bot.ui.components.card import bold, lines, small, small_markdown
from bot.ui.wording import causes, sentences
from bot.ui.wording.name_lists import NameGroup, crowd_lines, group_by_key, separate_crowd
from bot.ui.wording.ruleset_words import words_for
from bot.ui.wording.wound_lines import ICONS, fell, names, track_lines, unharmed, unharmed_lines


def dice(party: Party, test: Test) -> str:
    """Write a test's target and dice. One that was restored without its conditions has only the dice."""
    if not test.conditions:
        return small(*(f"{r.character} rolled {', '.join(map(str, r.dice))}" for r in test.rolls if r.dice))
    return small_markdown(*words_for(party).rolled(test))


def _harm_lines(party: Party, change: WoundChange, harm: int, note: str = "") -> str:
    if not harm and change.state == "up":
        return f"✅ {bold(change.character)}: no harm"
    if not harm:
        return unharmed_lines(party, [change], "no harm")
    what = f"takes {harm}"
    if change.state == "dead":
        what = "**dies**"
    elif change.state == "collapsed" and fell(party, change):
        what = "collapses"
    track = track_lines(party, change, detailed=False)
    return f"{ICONS[change.state]} {bold(change.character)} {what}\n{track}{when(note, f' {escape(note)}')}"


def _by_harm(party: Party, changes: Sequence[WoundChange], damage: Mapping[str, int]) -> list[NameGroup]:
    """Group a crowd: the dead, the collapsed, those who took the same harm, and those who took none."""
    hurt = [change for change in changes if damage.get(change.character)]
    others = [change for change in changes if not damage.get(change.character)]
    groups = list(
        group_by_key((damage[c.character] if c.state == "up" else c.state, c) for c in hurt).values()
    )
    groups.sort(key=lambda same: (same[0].state != "dead", same[0].state == "up", -damage[same[0].character]))
    named = []
    for group in groups:
        state, takes = group[0].state, "each take" if len(group) > 1 else "takes"
        what = f" {takes} {damage[group[0].character]}" if state == "up" else f": **{state}**"
        named.append(NameGroup(ICONS[state], names(group), what))
    return [*named, *unharmed(others, "no harm")]


def _shared_test(party: Party, test: Test) -> str:
    hurt = [change for change in test.changes if test.damage.get(change.character)]
    others = [change for change in test.changes if not test.damage.get(change.character)]
    own, crowd = separate_crowd(party, hurt)
    words, harm = words_for(party), sum(test.damage.values())
    rest = unharmed_lines(party, others, "no harm")
    if crowd:
        rest = crowd_lines(_by_harm(party, [*crowd, *others], test.damage), shown_singly=len(own))
    return lines(
        f"**{words.shared_test}: {words.harm(harm) if harm else 'no harm'}**",
        dice(party, test),
        *[_harm_lines(party, change, test.damage[change.character]) for change in own],
        rest,
    )


def _individual_tests(party: Party, tests: Sequence[Test]) -> str:
    rolled, safe, words = list[Test](), list[WoundChange](), words_for(party)
    for test in tests:
        if test.rolls[0].dice or any(test.damage.values()):
            rolled.append(test)
        else:
            safe += test.changes
    own, crowd = separate_crowd(party, [test.changes[0] for test in rolled])
    said = list[str]()
    for test in [test for test in rolled if test.changes[0] in own] if crowd else rolled:
        harm = sum(test.damage.values())
        said += _harm_lines(party, test.changes[0], harm, words.harm_note(test)), dice(party, test)
    if not crowd:
        return lines(*said, unharmed_lines(party, safe, words.no_roll))
    damage = {name: harm for test in rolled for name, harm in test.damage.items()}
    spared = unharmed(safe, words.no_roll)
    return lines(*said, crowd_lines([*_by_harm(party, crowd, damage), *spared], shown_singly=len(own)))


def results(party: Party, tests: Sequence[Test]) -> str:
    """Write a day's tests, under what caused any harm."""
    said = [causes.harm_line(party, tests)]
    for size, run in groupby(tests, lambda test: min(len(test.changes), 2)):
        if size == 1:
            said.append(_individual_tests(party, list(run)))
        elif size:
            said += [_shared_test(party, test) for test in run]
        else:  # It was restored without its wounds.
            said += [lines(escape(sentences.sentence(party, test)), dice(party, test)) for test in run]
    return lines(*said)
