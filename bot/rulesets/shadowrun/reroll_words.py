"""What a Karma reroll came to, in words."""

from collections.abc import Sequence

from bot.game.party import Party
from bot.model.records import State, WoundChange
from bot.rulesets.shadowrun import survival_tests
from bot.rulesets.shadowrun.karma import Reroll
from bot.text.phrases import when
from bot.ui.card import bold, lines
from bot.ui.wording import blocks, words

_KARMA = (
    "Karma rerolls every die that failed. A test's first reroll costs 1, its second 2, and so on. The hazard "
    "roll stays, so nobody ends worse off. This is the test as that reroll left it:"
)
# By what a test had done to someone, and what it does after a reroll: for one runner, and for several.
_FATES: dict[tuple[State, State], tuple[str, str]] = {
    ("collapsed", "up"): ("does not collapse", "do not collapse"),
    ("collapsed", "collapsed"): ("still collapses", "still collapse"),
    ("dead", "up"): ("does not die, or collapse", "do not die, or collapse"),
    ("dead", "collapsed"): ("does not die, but collapses", "do not die, but collapse"),
    ("dead", "dead"): ("still dies", "still die"),
}


def _fate(reroll: Reroll, change: WoundChange, many: bool = False) -> str:
    """Plain: what a reroll came to for someone whom the test had struck down."""
    was = (reroll.saved_from or {}).get(change.character, change.state)
    struck = change.before != change.after or reroll.damage.get(change.character)
    return _FATES.get((was, change.state), ("", ""))[many] if struck else ""


def _eased(party: Party, event: Reroll, group: Sequence[WoundChange]) -> str:
    """The dead get nothing back that matters."""
    change, many, said = group[0], len(group) > 1, words(party)
    fate, back = _fate(event, change, many), sum(change.before) - sum(change.after)
    icon = when(change.state != "up", f"{blocks.ICONS[change.state]} ")
    if not back:
        return icon + blocks.about(group, f" **{fate}**")
    if change.state == "dead":
        news = f" {'each take' if many else 'takes'} {said.harm(back)} less"
    else:
        news = f" {'each get' if many else 'gets'} **{said.harm(back)}** back"
    joint = "but" if fate.startswith("still") else "and"
    return icon + blocks.about(group, f"{news}{when(fate, f', {joint} **{fate}**')}\n{said.tracks(change)}")


def _outcome(party: Party, event: Reroll) -> str:
    """Who is better off, and what has become of anyone whom the test struck down."""
    told = [c for c in event.changes if c.before != c.after or _fate(event, c)]
    stands = when(all(change.before == change.after for change in told), "The damage stands.")
    return lines(
        stands,
        *[_eased(party, event, g) for g in blocks.same_news(party, told, {}, blocks.extras(party, told))],
    )


def card(party: Party, event: Reroll) -> list[str]:
    roll, test = event.rolls[0], event.test
    mine = next((one for one in test.rolls if one.character == roll.character), None) if test else None
    target = test.target_of(mine) if test and mine else 0
    failed = when(event.failed, f"~~{survival_tests.faces(event.failed, target)}~~ → ")
    spent = f"🍀 {bold(roll.character)} spends **{event.cost} Karma**, with {event.karma_left} left"
    return [
        lines(spent, f"🎲 {failed}{survival_tests.faces(roll.dice, target)}"),
        _outcome(party, event),
        blocks.working(party, test) if test else "",
    ]


def why(party: Party, event: Reroll) -> list[str]:
    return [_KARMA, *survival_tests.why(event.test), _outcome(party, event)] if event.test else []
