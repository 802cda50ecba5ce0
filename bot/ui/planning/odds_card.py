"""The odds of the next test, or of a trek. Building a card does all the arithmetic, so it is heavy work."""

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar

from bot.game.checks import checked
from bot.game.legs import show_route
from bot.game.party import Days
from bot.game.risks import risks
from bot.model.conditions import Season, Terrain, Weather
from bot.model.dice import mean
from bot.odds import next_test
from bot.odds.outlook import outlook
from bot.odds.trek import Fate, Outlook, Trek, ahead
from bot.text.numbers import percent
from bot.text.phrases import escape, listing, plural, when
from bot.ui.card import Button, Card, dotted, heading, lines
from bot.ui.charts.risk_chart import risk_chart
from bot.ui.planning import chances
from bot.ui.planning.advice_lines import advice_for
from bot.ui.play.dangers import danger
from bot.ui.views import Context, View
from bot.ui.wording import words
from bot.ui.wording.crowds import CROWD, alike, headline
from bot.ui.wording.words import label, place


def span(trek: Trek) -> str:
    last = trek.first_day + len(trek.legs) - 1
    return f"days {trek.first_day:,} to {last:,}" if last > trek.first_day else f"day {last:,}"


def _supposed(trek: Trek) -> str:
    supposed = [label(str(value)) for value in trek.supposing.values()]
    return f"supposing {listing(supposed)}" if supposed else ""


def setting(trek: Trek) -> str:
    """Plain: the season and weather that the figures are for, and what was only supposed."""
    places, generated = trek.places(), trek.party.auto_weather and "weather" not in trek.supposing
    skies = [label(weather) for weather, _ in groupby([p.weather for p in places if not p.sheltered])]
    weather = "generated weather" if generated else ", then ".join(skies)
    return dotted(places[0].season.capitalize(), weather, _supposed(trek))


def _one_day(trek: Trek, odds: Outlook) -> list[str]:
    party, tests = trek.party, risks(list(next_test.situations(trek)))
    conditions, *others = trek.conditions(0, party.conditions)

    def news(fate: Fate) -> str:
        if not (risk := tests.get(fate.character.id)):
            return " · already rolled"
        unharmed = risk.chance(lambda harm: not harm)
        return lines(
            when(risk.character.state != "up", " · collapsed") + f" · {escape(percent(unharmed))} no harm",
            danger(party, risk, least=0),
            when(unharmed < 1, f"-# {mean(risk.harm):.2f} {words(party).harm_unit[1]} expected"),
        )

    watched = sorted([odds.fates[at] for at in trek.watched], key=lambda fate: -fate.death - fate.collapse)
    told = [(fate.character, news(fate)) for fate in watched]
    groups = alike((text if len(told) > CROWD or c.hireling else c.id, (c.name, text)) for c, text in told)
    where = (
        [dotted(conditions.terrain.capitalize(), setting(trek))]
        if others
        else [dotted(place(conditions), _supposed(trek)), words(party).difficulty(conditions)]
    )
    return [
        heading(f"🎲 Odds for {span(trek)}", *where),
        lines(*[headline([name for name, _ in group], group[0][1]) for group in groups]),
    ]


def trek_card(trek: Trek, title: str, *details: str, buttons: Sequence[Button] = ()) -> Card:
    odds, party = outlook(trek), trek.party
    if len(trek.legs) == 1 and not (trek.route or trek.rests(0)):
        blocks = _one_day(trek, odds)
    else:
        blocks = [
            heading(title, *details, setting(trek)),
            chances.verdict(trek, odds),
            chances.fates(trek, odds),
            chances.stores(trek),
        ]
    advice, changes = advice_for(trek, odds)
    return Card(
        [*blocks, advice, chances.method(party, odds)],
        [*buttons, *changes],
        chances.accent(odds),
        chart=risk_chart([("", trek, odds)]),
    )


def odds_card(trek: Trek) -> Card:
    terrains = [terrain for terrain, _ in groupby([conditions.terrain for conditions in trek.places()])]
    where = show_route(trek.as_legs()) if trek.route else ", then ".join(terrains)
    return trek_card(
        trek, f"🎲 Odds for {plural(len(trek.legs), 'day')}", dotted(where.capitalize(), span(trek))
    )


class ShowOdds(View, frozen=True, kw_only=True):
    who: ClassVar = "anyone"

    days: Days | None = None
    character: str | None = None
    terrain: Terrain | None = None
    weather: Weather | None = None
    season: Season | None = None
    private: bool = False

    @property
    def heavy(self) -> bool:
        return True

    async def card(self, context: Context) -> Card:
        supposing = checked(self).given("terrain", "weather", "season")
        return await context.compute(
            odds_card, ahead(await context.party(), self.days, supposing, self.character)
        )
