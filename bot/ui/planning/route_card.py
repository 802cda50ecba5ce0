"""Builds the cards for a planned route and for the party's own."""

from contextlib import suppress

from bot.game.party import Party
from bot.game.travel.journeys import Travel
from bot.game.travel.route_parser import EXAMPLE, read_route, show_route
from bot.game.travel.routes import TakeRoute
from bot.game.validation import validated
from bot.model.conditions import Season
from bot.model.fields import Options
from bot.odds.trek import starts_stranded, trek_ahead, trek_along
from bot.text.phrases import plural, when
from bot.text.refusal import Refusal
from bot.ui.components.card import Button, Card
from bot.ui.components.views import Context
from bot.ui.forms.travel import DelayForm
from bot.ui.party.party_lines import route_progress
from bot.ui.planning.comparison import Legs, comparison_card, take_route_button
from bot.ui.planning.odds_card import LookAhead, legs_line, trek_card


def own_route(party: Party, supposing: Options, in_full: bool = False) -> Card:
    trek = trek_ahead(party, supposing=supposing)
    travel = [Button("Travel", Travel(), "success")] if party.anyone_standing else []
    buttons = [*travel, Button("Delay", DelayForm()), Button("Abandon route", TakeRoute(), "danger")]
    ahead = party.route if party.route and starts_stranded(party) else trek.as_legs()
    where = legs_line(ahead, "Ahead: ", in_full=in_full)
    return trek_card(
        trek, f"🧭 {route_progress(party).capitalize()}", where, buttons=buttons, in_full=in_full
    )


def planned_route(party: Party, legs: Legs, season: Season | None, in_full: bool = False) -> Card:
    trek = trek_along(party, legs, season)
    legs = trek.route or ()
    title = f"🧭 A route of {plural(sum([leg.days for leg in legs]), 'day')}"
    details = legs_line(legs, in_full=in_full), when(party.route, "It would replace their route")
    return trek_card(trek, title, *details, buttons=[take_route_button("Take route", legs)], in_full=in_full)


class PlanRoute(LookAhead, frozen=True, kw_only=True):
    """The view of a route's odds, or of two routes' odds. With no `legs`, it uses the party's own route."""

    legs: str | None = None
    versus: str | None = None
    season: Season | None = None

    def _typed(self) -> list[Legs | None]:
        validated(self)
        return [None if text is None else read_route(text) for text in (self.legs, self.versus)]

    @property
    def heavy(self) -> bool:
        """Return False for an unreadable route, so that it is refused without waiting for a turn."""
        with suppress(Refusal):
            return bool(self._typed())
        return False

    async def card(self, context: Context) -> Card:
        (typed, versus), party = self._typed(), await context.party()
        own = party.route and read_route(show_route(party.route))  # Take route would read the same.
        if not (legs := typed or own):
            last_day = "This is the last day of the party's route"
            none = last_day if party.route_day else "The party has no route"
            raise Refusal(f"{none}. To plan one, give /route legs such as: {EXAMPLE}")
        if versus == legs:
            raise Refusal("Those are the same route. Change one, or leave out versus.")
        if versus:
            card = await context.compute(comparison_card, party, [legs, versus], self.season, self.in_full)
        elif typed:
            card = await context.compute(planned_route, party, legs, self.season, self.in_full)
        else:
            card = await context.compute(own_route, party, self.given("season"), self.in_full)
        return self.with_show_all(card)
