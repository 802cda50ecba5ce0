"""Taking a route, and leaving it."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from bot.game.action import Action, Draft
from bot.game.conditions import itinerary
from bot.game.day.calendar import announce_day, follow_route
from bot.game.day.weather import change_today, changing_course, forget_other_place
from bot.game.events import Arrived, Delayed, RouteSet
from bot.game.party import MAX_JOURNEY, MAX_LEGS, Leg, Party, Route
from bot.game.supplies import food_and_water
from bot.game.travel.route_parser import read_route
from bot.model.records import Test
from bot.text.phrases import plural
from bot.text.refusal import Refusal


def set_route(party: Party, legs: Route | None) -> None:
    """Replace the route. The old leg's weather ends tonight, or at once if the new route starts today."""
    ending = itinerary.leave_leg(party)
    if ending and legs and not party.underway and legs[0].weather != party.conditions.weather:
        [party.conditions] = itinerary.weighted(party.conditions, None, {}, generated=False)
    party.supplies = food_and_water.on_leaving(party)
    party.local = replace(party.local, thirst_warning=0, setback_day=0)
    with changing_course(party):
        party.route, party.route_day = legs, 0
        if party.stranded:
            itinerary.strand(party)
        if coming := itinerary.legs_ahead(party):
            forget_other_place(party, coming[0].terrain)
            if coming[0].weather:
                party.unset_tomorrow("weather", "days")
            if coming[0].season:
                party.unset_tomorrow("season")


class TakeRoute(Action, frozen=True, kw_only=True):
    """Adopt a route from the next untested day, in place of any other. With no legs, leave the route."""

    who: ClassVar = "gm"
    doing: ClassVar = "choose the route"

    legs: str | None = None

    def relies_on(self, party: Party) -> object:
        return party.day + party.underway, party.route

    def apply(self, draft: Draft) -> None:
        party = draft.party
        legs: Route | None = None if self.legs is None else read_route(self.legs)
        if not (legs or party.route):
            raise Refusal(itinerary.NO_ROUTE)
        set_route(party, legs)
        draft.log(RouteSet(legs=legs))
        if legs and party.moves_today:
            change_today(party, legs[0], {})
            itinerary.enter_leg(party)
            follow_route(draft)
            announce_day(draft)


def _from_today(party: Party) -> list[Leg]:
    """Return the legs ahead. If today finished a leg, that leg comes first, with 0 days."""
    ending = party.finished_leg if party.moved_today else None
    legs = [*([replace(ending, days=0)] if ending else []), *(party.route or ())]
    if not legs:
        raise Refusal(itinerary.NO_ROUTE)
    return legs


def current_leg(party: Party) -> Leg:
    return _from_today(party)[0]


def _take_back_arrival(draft: Draft) -> None:
    """Reopen a route that ended today, so that a delay can still add to its last leg."""
    ours = [e for _, e in draft.history.today if isinstance(e, Arrived | RouteSet | Test) and not e.party]
    if draft.party.underway and ours and isinstance(ours[-1], Arrived) and not draft.party.route:
        draft.party.route_day = ours[-1].days


class Delay(Action, frozen=True, kw_only=True):
    """Add days to the current leg, or take them off. The route's count goes on."""

    who: ClassVar = "gm"
    doing: ClassVar = "change the route"
    reads: ClassVar = "today"

    days: Annotated[int, Meta(ge=-MAX_JOURNEY, le=MAX_JOURNEY)]
    leg: Annotated[int, Meta(ge=0, lt=MAX_LEGS)] | None = None  # This picks another of the legs ahead.

    def _index(self, party: Party, legs: list[Leg]) -> int:
        if self.leg is None:
            return 0
        if self.leg >= len(party.route or ()):
            raise Refusal("The party has no such leg ahead. /route shows its route.")
        return self.leg + (legs[0].days == 0)

    def apply(self, draft: Draft) -> None:
        _take_back_arrival(draft)
        party, legs = draft.party, _from_today(draft.party)
        index = self._index(party, legs)
        leg, begun = legs[index], index == 0 and party.moved_today
        spare = leg.days if begun else leg.days - 1
        if not self.days:
            raise Refusal("A delay of 0 days changes nothing. 2 adds two days, and -1 takes one off.")
        if -self.days > spare:
            most = f"can lose {plural(spare, 'day')} at most" if spare else "has no day left to lose"
            raise Refusal(f"The {leg.terrain} leg {most}. /route plans another way.")
        if party.route_day + sum([one.days for one in legs]) + self.days > MAX_JOURNEY:
            raise Refusal(f"That would make the route longer than {MAX_JOURNEY} days.")
        legs[index] = replace(leg, days=leg.days + self.days)
        with changing_course(party):
            if index == 0:
                itinerary.leave_leg(party, legs[0].days + begun)
            party.route = tuple([one for one in legs if one.days]) or None
        if begun:
            party.finished_leg = None if legs[0].days else replace(leg, days=1)
        if self.days > 0:
            party.local = replace(party.local, setback_day=0)
        draft.log(Delayed(terrain=leg.terrain, days=self.days))
