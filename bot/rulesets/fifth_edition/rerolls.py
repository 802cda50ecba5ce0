"""Spends Heroic Inspiration to reroll one of today's saves."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import ClassVar, cast

from msgspec.structs import replace

from bot.game.action import Action, Draft
from bot.game.day.rerolls import Reroller, nothing_to_reroll, todays_events, undid_a_reroll, whole_day
from bot.game.intent import OutOfDate, Question, Span
from bot.game.party import Party
from bot.model.dice import Dice
from bot.model.records import Event, Roll
from bot.rulesets.fifth_edition.checks import D20
from bot.rulesets.fifth_edition.daily_tests import DayTest, Reroll, roll_saves
from bot.rulesets.fifth_edition.sheet import Adventurer
from bot.text.refusal import Refusal
from bot.ui.components.card import Button


def _todays_tests(party: Party, events: Iterable[Event]) -> dict[int, DayTest]:
    """Return today's tests by character id, as any rerolls have left them."""
    tests = [e.test if isinstance(e, Reroll) else e for e in events if e.day == party.day and not e.undone]
    return {test.changes[0].id: test for test in tests if isinstance(test, DayTest) and test.changes}


def _save_to_reroll(test: DayTest) -> int | None:
    """Return the index of the first failed save that a reroll could pass, given any second die, or None."""
    for index, result in enumerate(test.results):
        if result.failed and (result.spare or D20) + result.bonus >= result.save.dc:
            return index
    return None


def _reroll_save(test: DayTest, index: int, dice: Dice) -> Reroll:
    """Reroll the die that counted in one save, judge the later saves again, and return the log entry."""
    roll, throws, [new] = test.rolls[0], test.throws, dice.roll(1, sides=D20)
    old = roll.dice[index]
    throws[index][throws[index].index(old)] = new
    revised = replace(test, damage={roll.character: roll_saves(test.ordeal, throws, dice)})
    revised.record(throws)
    return Reroll(
        rolls=[Roll(roll.character, [new, *revised.rolls[0].dice[len(roll.dice) :]])],
        damage=revised.damage,
        save=index,
        old=old,
        test=revised,
    )


def _why_no_reroll(adventurer: Adventurer, test: DayTest) -> str:
    """Return the reason that Inspiration cannot be spent on this test, or "" if it can."""
    name = adventurer.name
    if not adventurer.inspiration:
        return f"{name} has no Heroic Inspiration. /character edit gives it."
    if adventurer.wounds != test.changes[0].after:
        return f"{name}'s Exhaustion has changed since today's saves, so they can no longer be rerolled."
    if not any(result.failed for result in test.results):
        return f"{name} failed no save today, so there is nothing to reroll."
    index, twenties = _save_to_reroll(test), Dice(lambda sides: repeat(sides))
    if index is None or _reroll_save(test, index, twenties).damage == test.damage:
        return f"Even a 20 would not help {name}, so they keep their Inspiration."
    return ""


def _tested(party: Party, tests: dict[int, DayTest]) -> list[Adventurer]:
    return [cast(Adventurer, character) for character in party.characters if character.id in tests]


class SpendInspiration(Action, frozen=True, kw_only=True):
    """The action that rerolls today's first failed save that a new die could pass."""

    who: ClassVar = "owner"
    doing: ClassVar = "spend Heroic Inspiration"
    reads: ClassVar = "today"

    character: Reroller = None
    card: Span | None = None  # These are the log entries of the card that the button was on.

    def relies_on(self, party: Party) -> object:
        return party.day

    def _tests(self, draft: Draft) -> dict[int, DayTest]:
        """Return today's tests by character id. For a button, they are those of its card that still stand."""
        tests = _todays_tests(draft.party, todays_events(draft))
        if not self.card:
            return tests
        shown = _todays_tests(draft.party, todays_events(draft, self.card))
        if not shown:
            raise nothing_to_reroll(draft, OutOfDate())
        return {character: tests[character] for character in shown}

    def _choose(self, draft: Draft, tests: dict[int, DayTest]) -> Adventurer:
        """Return whose Inspiration to spend. Ask if that is unclear, and refuse if nobody's can be."""
        actor, tested = draft.actor, _tested(draft.party, tests)
        if self.character is None:
            meant, whom = list(filter(actor.owns, tested)), "any character of yours"
        else:
            actor.must_control(named := draft.party.find(self.character))
            meant = tested = [adventurer for adventurer in tested if adventurer is named]
            whom = named.name
        able = [one for one in (tested if actor.is_gm else meant) if not _why_no_reroll(one, tests[one.id])]
        if len(able) == 1 and able[0] in meant:  # A GM spends a player's only by naming the character.
            return able[0]
        if able:
            today = self.card or whole_day(draft)
            choices = [(one.name, SpendInspiration(character=one.name, card=today)) for one in able]
            raise Question("Whose Heroic Inspiration?", choices)
        if not meant:
            where = "That card" if self.card else "This party's log for today"
            usual = Refusal(f"{where} has no saves by {whom}, so there is nothing to reroll.")
            raise nothing_to_reroll(draft, usual)
        closest = max(meant, key=lambda adventurer: adventurer.inspiration)
        raise Refusal(_why_no_reroll(closest, tests[closest.id]))

    def apply(self, draft: Draft) -> None:
        tests = self._tests(draft)
        adventurer = self._choose(draft, tests)
        test = tests[adventurer.id]
        event, [was] = _reroll_save(test, cast(int, _save_to_reroll(test)), draft.dice), test.changes
        adventurer.inspiration = False
        adventurer.exhaustion = was.before[0]
        adventurer.hurt(sum(event.damage.values()))
        now = replace(draft.settle(adventurer, was.before), character=was.character)
        cast(DayTest, event.test).changes = [now]
        event.changes = [replace(now, before=was.after)]
        draft.log(event)


def reroll_buttons(party: Party, events: Sequence[Event], span: Span, only: set[int]) -> list[Button]:
    """Return Reroll, if Inspiration could help one of the tests among these events."""
    if not any(cast(Adventurer, character).inspiration for character in party.characters):
        return []
    label = "Inspiration" if party.may_lose_today else "Reroll (Inspiration)"  # Lose the day needs the room.
    tests = _todays_tests(party, events)
    if undid_a_reroll(events[-1:]):
        return [Button(label, SpendInspiration(), "success")]
    meant = [adventurer for adventurer in _tested(party, tests) if not only or adventurer.id in only]
    if all(_why_no_reroll(adventurer, tests[adventurer.id]) for adventurer in meant):
        return []
    return [Button(label, SpendInspiration(card=span), "success")]
