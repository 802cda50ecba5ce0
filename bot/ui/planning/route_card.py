"""Planning a route, setting two side by side, and seeing the party's own."""

from contextlib import suppress
from math import hypot
from typing import ClassVar

from bot.game.checks import checked
from bot.game.journeys import Travel
from bot.game.legs import EXAMPLE, read_route, show_route
from bot.game.party import Leg, Party
from bot.game.routes import TakeRoute
from bot.model.conditions import Season
from bot.model.fields import Options
from bot.odds.advice import WORTH_SAYING
from bot.odds.outlook import outlook
from bot.odds.trek import Outlook, Trek, ahead, along
from bot.text.phrases import plural
from bot.text.refusal import Refusal
from bot.ui.card import Button, Card, dotted, heading, lines
from bot.ui.charts.risk_chart import risk_chart
from bot.ui.planning import chances
from bot.ui.planning.advice_lines import advice_for
from bot.ui.planning.odds_card import setting, span, trek_card
from bot.ui.play.day_card import on_route
from bot.ui.views import Context, View

ORDINALS = ("first", "second")

Legs = tuple[Leg, ...]


def _length(legs: Legs) -> str:
    return plural(sum([leg.days for leg in legs]), "day")


def _take(label: str, legs: Legs) -> Button:
    return Button(label, TakeRoute(legs=show_route(legs)), "success")


def _replaces(party: Party) -> str:
    return f"It would replace {show_route(party.route)}" if party.route else ""


def _own(party: Party, supposing: Options) -> Card:
    trek = ahead(party, supposing=supposing)
    buttons = [Button("Travel", Travel(), "success"), Button("Abandon route", TakeRoute(), "danger")]
    ahead_of_them = dotted(f"Ahead: {show_route(trek.as_legs())}", span(trek))
    return trek_card(trek, f"🧭 {on_route(party).capitalize()}", ahead_of_them, buttons=buttons)


def _planned(party: Party, legs: Legs, supposing: Options) -> Card:
    trek = along(party, legs, supposing)
    where, take = dotted(show_route(legs).capitalize(), span(trek)), _take("Take route", legs)
    return trek_card(trek, f"🧭 A route of {_length(legs)}", where, _replaces(party), buttons=[take])


def _safer(first: Outlook, second: Outlook) -> int | None:
    """Which costs fewer lives, or else leaves fewer down. Neither, if sampling's luck could be all of it."""
    noise = max(WORTH_SAYING, hypot(first.margin, second.margin))
    deaths = [sum([fate.death for fate in odds.fates]) for odds in (first, second)]
    leads = [
        first.someone_dead - second.someone_dead,
        (deaths[0] - deaths[1]) / len(first.fates),
        first.someone_down - second.someone_down,
    ]
    return next((int(lead > 0) for lead in leads if abs(lead) > noise), None)


def _summary(name: str, legs: Legs, trek: Trek, odds: Outlook) -> str:
    return lines(
        heading(f"{name.capitalize()} · {_length(legs)}", show_route(legs).capitalize()),
        chances.verdict(trek, odds),
        chances.fates(trek, odds, brief=True),
        chances.stores(trek),
    )


def _compared(party: Party, routes: list[Legs], supposing: Options) -> Card:
    treks = [along(party, legs, supposing) for legs in routes]
    outlooks = list(map(outlook, treks))
    safer = _safer(*outlooks)
    best = safer or 0
    advice, changes = advice_for(treks[best], outlooks[best], f"What would help the {ORDINALS[best]}")
    takes = [_take(f"Take {name}", legs) for name, legs in zip(ORDINALS, routes, strict=True)]
    verdict = "The routes are about as safe" if safer is None else f"The {ORDINALS[best]} route is safer"
    return Card(
        [
            heading(f"🧭 {verdict}", *dict.fromkeys(map(setting, treks))),
            *map(_summary, ORDINALS, routes, treks, outlooks),
            advice,
            chances.method(party, *outlooks),
        ],
        [*takes, *changes],
        chances.accent(outlooks[best]),
        chart=risk_chart(
            [*zip([f"{name.capitalize()} route" for name in ORDINALS], treks, outlooks, strict=True)]
        ),
    )


class PlanRoute(View, frozen=True, kw_only=True):
    """With no `legs`, the party's own route stands in for them."""

    who: ClassVar = "anyone"

    legs: str | None = None
    versus: str | None = None
    season: Season | None = None
    private: bool = False

    def _typed(self) -> list[Legs | None]:
        checked(self)
        return [None if text is None else read_route(text) for text in (self.legs, self.versus)]

    @property
    def heavy(self) -> bool:
        """One that cannot be read is refused without waiting for a turn."""
        with suppress(Refusal):
            return bool(self._typed())
        return False

    async def card(self, context: Context) -> Card:
        (typed, versus), supposing, party = self._typed(), self.given("season"), await context.party()
        if not (legs := typed or party.route):
            none = (
                "This is the last day of the party's route" if party.route_day else "The party has no route"
            )
            raise Refusal(f"{none}. To plan one, give /route legs such as: {EXAMPLE}")
        if versus == legs:
            raise Refusal("Those are the same route. Change one, or leave out versus.")
        if versus:
            return await context.compute(_compared, party, [legs, versus], supposing)
        if typed:
            return await context.compute(_planned, party, legs, supposing)
        return await context.compute(_own, party, supposing)
