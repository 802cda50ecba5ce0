"""Opening new days, and resting."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from bot.game.action import Action, Draft, wound_change
from bot.game.conditions import itinerary
from bot.game.day import daily_tests
from bot.game.events import ConditionsSet, Morning, Rested
from bot.game.morning import start_morning
from bot.game.party import Party, names
from bot.game.selection import select
from bot.game.supplies import food_and_water
from bot.model.character import Character
from bot.model.records import MAX_DAY
from bot.text.phrases import join_some
from bot.text.refusal import Refusal

MAX_REST_DAYS = 365
A_NIGHT = 8


def _next_morning(draft: Draft, *, resting: bool = False) -> Morning:
    party = draft.party
    draft.must_not_end_a_reroll()
    if party.day >= MAX_DAY:
        raise Refusal(f"A party's calendar ends at day {MAX_DAY:,}.")
    morning = start_morning(party)
    before, generated = party.conditions, party.auto_weather
    passes = itinerary.passes_tonight(before, generated=generated)
    if party.route or party.tomorrow or generated or before.days or passes:
        leg = party.route[0] if party.route else None
        if party.stranded:
            itinerary.strand(party)
            leg = None
        elif resting and not (_rest_days_next(party) or itinerary.has_weather_of(before, leg)):
            leg = None  # A party at rest enters no leg, so the weather of the next one waits for it.
        options = itinerary.weighted(before, leg, party.tomorrow, generated=generated)
        party.conditions, party.tomorrow = itinerary.pick(options, party.weather_seed, party.day), {}
        if leg:
            itinerary.enter_leg(party)
    if passes and party.conditions.weather != before.weather and not before.sheltered:
        morning.passed = before.weather
    return morning


def _log_morning(draft: Draft, morning: Morning) -> None:
    if morning.expired or morning.changes or morning.passed:
        draft.log(morning)


def _rest(draft: Draft, rested: Rested, characters: list[Character], hours: int) -> None:
    for character in characters:
        rested.recoveries += character.rest(hours, draft.dice)
        character.settle()


def _rest_days_next(party: Party) -> int:
    return party.route[0].days if party.route and party.route[0].terrain == "rest" else 0


def _spend_day_resting(party: Party) -> None:
    if _rest_days_next(party) and not party.underway:
        itinerary.advance(party)
        party.supplies = food_and_water.refilled(party.supplies)


def _rest_party(draft: Draft, hours: int, stay_until: int = 0) -> None:
    """Rest everyone present, and advance the date if the rest lasts a night or more.

    Characters with a healing effect rest one day at a time, because the effect also heals them each morning.
    The party then enters its next leg, unless it is to `stay_until` a later day.
    """
    party = draft.party
    missed = [character for character in party.living if character.away and any(character.wounds)]
    rested = Rested(hours=hours, missed=names(missed))
    draft.log(rested)
    hurt = [(character, character.wounds) for character in party.present if any(character.wounds)]
    patients = [character for character, _ in hurt if any(effect.heals for effect in character.effects)]
    _rest(draft, rested, [character for character in party.present if character not in patients], hours)
    resting = names(party.present)
    while hours >= 48:
        _rest(draft, rested, patients, 24)
        hours -= 24
        _spend_day_resting(party)
        _log_morning(draft, _move_healing_to_rest(_next_morning(draft, resting=True), rested, resting))
    _rest(draft, rested, patients, hours)
    if rested.hours >= A_NIGHT:
        _spend_day_resting(party)
        morning = _next_morning(draft, resting=party.day + 1 < stay_until)
        _log_morning(draft, _move_healing_to_rest(morning, rested, resting))
    rested.changes = [wound_change(character, before) for character, before in hurt]


def _move_healing_to_rest(morning: Morning, rested: Rested, resting: list[str]) -> Morning:
    """Take the resting characters' healing out of the morning, so that the rest reports it once."""
    rested.treated += [pair for pair in morning.treated if pair[0] in resting and pair not in rested.treated]
    morning.treated = [pair for pair in morning.treated if pair[0] not in resting]
    morning.changes = [change for change in morning.changes if change.character not in resting]
    return morning


def follow_route(draft: Draft, stay_until: int = 0) -> bool:
    """Take any rest that is next on the route, on an untested day. Return whether the route is over."""
    while days := _rest_days_next(draft.party):
        _rest_party(draft, 24 * days, stay_until)
    return draft.arrive()


def open_day(draft: Draft) -> bool:
    """Move on to the next day that has a test, and return whether that ended the route."""
    if not draft.party.underway:  # A day that nobody rolled for is still a day of the route.
        draft.set_out()
    draft.party.supplies = food_and_water.on_leaving(draft.party)
    _log_morning(draft, _next_morning(draft))
    return follow_route(draft)


def wait_until(draft: Draft, day: int) -> None:
    """Move on to the morning of this day with no tests or travel. A rest that is next is still taken."""
    party = draft.party
    party.supplies = food_and_water.on_leaving(party)
    while party.day < day:
        _log_morning(draft, _next_morning(draft, resting=party.day + 1 < day))
        follow_route(draft, stay_until=day)


def announce_day(draft: Draft) -> None:
    draft.log(ConditionsSet(conditions=draft.party.conditions, opened=draft.party.day > draft.before.day))


def _rest_apart(draft: Draft, characters: list[Character], hours: int) -> None:
    for character in characters:
        character.must_be_alive()
        before, rested = replace(character), Rested(hours=hours, about=character.id, character=character.name)
        _rest(draft, rested, [character], hours)
        if any(before.wounds):
            rested.changes = [wound_change(character, before.wounds)]
        if character != before:
            draft.log(rested)
    if not draft.events:
        raise Refusal(f"That rest would change nothing for {join_some(names(characters))}.")


class Rest(Action, frozen=True, kw_only=True):
    """Rest in a safe place. The date stays if the rest is under a night, or only for chosen characters."""

    who: ClassVar = "gm"
    doing: ClassVar = "call a rest"

    hours: Annotated[int, Meta(ge=0, le=24 * MAX_REST_DAYS)] | None = None
    days: Annotated[int, Meta(ge=0, le=MAX_REST_DAYS)] | None = None
    character: str | None = None

    def relies_on(self, party: Party) -> object:
        if self.character is None:
            return party.day, [character.id for character in party.present]
        return [(character.id, character.health) for character in select(party, self.character, party.living)]

    @property
    def length(self) -> int:
        return A_NIGHT if self.hours is self.days is None else 24 * (self.days or 0) + (self.hours or 0)

    def apply(self, draft: Draft) -> None:
        party, hours = draft.party, self.length
        if not 1 <= hours <= 24 * MAX_REST_DAYS:
            raise Refusal(f"A rest lasts from 1 hour to {MAX_REST_DAYS} days.")
        if self.character is not None:
            _rest_apart(draft, select(party, self.character, party.living), hours)
            return
        if hours < A_NIGHT:
            _rest_party(draft, hours)
            return
        if party.partly_rolled:
            raise Refusal(
                "Today is partly rolled, so use /day next, which rolls or skips the others, and then rest."
            )
        if hours < 24 and not party.underway:
            party.rules.check_night_rest(daily_tests.scene(daily_tests.before_next_test(party)))
        party.supplies = food_and_water.on_leaving(party)
        if party.complete and hours >= 24:  # Today is spent, so the rest begins tomorrow.
            _log_morning(draft, _next_morning(draft, resting=True))
        _rest_party(draft, hours)
        follow_route(draft)
        announce_day(draft)
