"""Taking a route, and leaving it."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from bot.game import itinerary, supplies
from bot.game.action import Action, Draft
from bot.game.calendar import announce_day, follow_route
from bot.game.events import Delayed, RouteSet
from bot.game.legs import read_route
from bot.game.party import MAX_JOURNEY, MAX_LEGS, Days, Party, Route
from bot.game.weather import change_today, changing_course, head_for
from bot.text.refusal import Refusal


def adopt(party: Party, legs: Route | None) -> None:
    party.supplies, party.local = supplies.on_leaving(party), replace(party.local, thirst_warning=0)
    with changing_course(party):
        party.route, party.route_day = legs, 0
        if coming := itinerary.after_today(party):
            head_for(party, coming[0].terrain)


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
            raise Refusal("The party has no route. /route plans one.")
        adopt(party, legs)
        draft.log(RouteSet(legs=legs))
        if legs and not party.underway:
            change_today(party, legs[0], {})
            follow_route(draft)
            announce_day(draft)


class Delay(Action, frozen=True, kw_only=True):
    """Add days to one of the legs still ahead. The route's count goes on."""

    who: ClassVar = "gm"
    doing: ClassVar = "change the route"

    days: Days
    leg: Annotated[int, Meta(ge=0, lt=MAX_LEGS)] = 0

    def apply(self, draft: Draft) -> None:
        party, legs = draft.party, list(draft.party.route or ())
        if self.leg >= len(legs):
            raise Refusal("The party has no such leg ahead. /route shows its route.")
        if party.route_day + sum([leg.days for leg in legs]) + self.days > MAX_JOURNEY:
            raise Refusal(f"That would make the route longer than {MAX_JOURNEY} days.")
        legs[self.leg] = replace(legs[self.leg], days=legs[self.leg].days + self.days)
        party.route = tuple(legs)
        draft.log(Delayed(terrain=legs[self.leg].terrain, days=self.days))
