"""Offering Karma on a result."""

from collections.abc import Sequence

from bot.game.events import Undone
from bot.game.intent import Span
from bot.game.party import Party, team
from bot.game.rerolling import SpendKarma, chances
from bot.rules.records import Event
from bot.rules.shadowrun.karma import Reroll
from bot.rules.shadowrun.survival import SurvivalTest
from bot.ui.card import Button


def _button(span: Span, price: int | None) -> Button:
    """One with no price answers with the price, and spends nothing."""
    label = f"Reroll ({price} Karma)" if price else "Reroll"
    return Button(label, SpendKarma(card=span, price=price), "success")


def reroll_after_undo(events: Sequence[Event], span: Span) -> list[Button]:
    """A reroll that has been taken back can be made again."""
    undone = any(isinstance(event, Undone) and event.what == "reroll" for event in events)
    return [_button(span, None)] if undone else []


def reroll_button(
    party: Party, events: Sequence[Event], span: Span, only: set[int] | None = None
) -> list[Button]:
    if not any(isinstance(event, SurvivalTest | Reroll) for event in events):
        return []
    runners = team(party)
    if not any(runner.karma_left for runner in runners.characters):
        return []
    usable = [c for c in chances(runners, events) if not c.obstacle and (not only or c.runner.id in only)]
    # One reroll's event does not say what the others in its test have spent.
    last = events[-1]
    known = not isinstance(last, Reroll) or [c.roll.character for c in usable] == [last.rolls[0].character]
    costs = {chance.cost for chance in usable}
    return [_button(span, min(costs) if known and len(costs) == 1 else None)] if usable else []
