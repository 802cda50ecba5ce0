"""Playing many days in one go, until something happens that a GM would stop for."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from bot.game.action import Action, Draft
from bot.game.conditions import itinerary
from bot.game.day import daily_tests, deadly_days
from bot.game.day.calendar import announce_day, open_day
from bot.game.events import JourneyEnded, Thirst
from bot.game.party import Days, Party
from bot.game.supplies import food_and_water
from bot.model.character import Character
from bot.model.records import Event, PartyRoll, Test, WoundChange
from bot.model.ruleset import Choices
from bot.text.refusal import Refusal


def _alarming(party: Party, character: Character, change: WoundChange) -> bool:
    if change.state != character.state_at(change.before):
        return change.state == "dead" or not character.hireling
    serious = party.rules.serious
    return not character.hireling and serious(change.after) and not serious(change.before)


def alarms(party: Party, events: Iterable[Event]) -> list[WoundChange]:
    """Return the wound changes that stop a journey: a death, or a non-hireling's collapse or bad wound."""
    characters = {character.id: character for character in party.characters}
    return [
        change
        for event in events
        if isinstance(event, Test)
        for change in event.changes
        if change.before != change.after
        and change.id in characters
        and _alarming(party, characters[change.id], change)
    ]


def had_setback(events: Iterable[Event]) -> bool:
    """Return whether a roll for this party went wrong. Those of a part that has rejoined it do not count."""
    return any(isinstance(event, PartyRoll) and event.setback and not event.party for event in events)


def warn_of_thirst(party: Party) -> Thirst | None:
    """Return any warning of thirst ahead, and note that it was given. Call this on a complete day.

    Whoever goes on after the warning has chosen to, so it is given once.
    """
    if party.local.thirst_warning == party.day or not (thirst := food_and_water.thirst_ahead(party)):
        return None
    party.local = replace(party.local, thirst_warning=party.day)
    return thirst


def _play_day(draft: Draft, ending: JourneyEnded) -> None:
    party, logged, stock = draft.party, len(draft.events), draft.party.supplies
    if party.stranded or not party.anyone_standing:
        ending.stranded = True
    daily_tests.roll(draft, party.waiting, ending.choices)
    ending.played += 1
    ending.alarms = alarms(party, draft.events[logged:])
    ending.ran_out = food_and_water.ran_out(stock, party.supplies)
    if had_setback(draft.events[logged:]):
        ending.setback = True


def travel(draft: Draft, days: int, choices: Choices, *, anyway: bool = False) -> None:
    """Play up to this many days of tests. A route's rests come in between, and its end is a stop."""
    draft.must_not_end_a_reroll()
    party = draft.party
    ending = JourneyEnded(first_day=party.next_test_day, played=0, planned=days, choices=choices)
    while party.present and not ending.troubled:
        only_rest_is_left = party.route and all(leg.terrain == "rest" for leg in party.route)
        if ending.played >= days and not only_rest_is_left:
            break
        if party.complete:
            ending.thirst = warn_of_thirst(party)
            if ending.thirst or open_day(draft):
                break
        ending.deadly = {} if anyway else deadly_days.chances_by_name(party, choices)
        if not ending.deadly:
            _play_day(draft, ending)
            if draft.arrive():
                break
    if ending.played or ending.troubled:
        draft.log(ending)
    else:
        announce_day(draft)


class Travel(Action, frozen=True, kw_only=True):
    """Play on to the end of the route, or for so many days, or to the next stop."""

    who: ClassVar = "gm"
    doing: ClassVar = "travel the route"

    days: Days | None = None
    choices: Choices = daily_tests.AS_USUAL
    anyway: bool = False  # The journey goes on through deadly days.

    @property
    def heavy(self) -> bool:
        return True

    def relies_on(self, party: Party) -> object:
        """Return facts that change when a journey stops, even on its first day, but not as players roll."""
        completed = party.local.completed
        stop = completed.entry_id if party.complete and not completed.by_player else 0
        at_stake = [(c.id, c.wounds) for c in party.present] if self.anyway else None
        return itinerary.outlook(party), party.rules, stop, at_stake, party.local.thirst_warning

    def apply(self, draft: Draft) -> None:
        party = draft.party
        if not (party.route or self.days):
            raise Refusal(itinerary.NO_ROUTE)
        daily_tests.must_have_members(party)
        ahead = [leg for leg in itinerary.legs_by_day(party.route) if leg.terrain != "rest"]
        today = not (party.complete or party.moves_today)  # Today is left to play, and is not among them.
        travel(draft, self.days or len(ahead) + today, self.choices, anyway=self.anyway)
