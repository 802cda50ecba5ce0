from collections.abc import Iterator, Sequence
from math import hypot

from bot.game.party import Leg, Party
from bot.game.travel.route_parser import show_route
from bot.game.travel.routes import TakeRoute
from bot.model.conditions import Season
from bot.odds.advice import WORTH_SAYING
from bot.odds.estimate import trek_odds
from bot.odds.sampler import OddsCache
from bot.odds.trek import Trek, TrekOdds, starts_stranded, trek_along
from bot.text.phrases import join_words, when
from bot.ui.components.card import Button, Card, bold, heading, lines, small
from bot.ui.planning import character_risks, party_risks
from bot.ui.planning.advice_lines import buttons_of, tip_lines, tips_for
from bot.ui.planning.odds_card import legs_line, season_and_weather, stranded_note
from bot.ui.planning.risk_chart import risk_chart
from bot.ui.wording.party_rolls import party_roll_words
from bot.ui.wording.ruleset_words import words_for

ORDINALS = ("first", "second")
# A route is fatal if the chance of a death on it is above this.
FATAL = 0.99

Legs = tuple[Leg, ...]


def take_route_button(label: str, legs: Legs) -> Button:
    return Button(label, TakeRoute(legs=show_route(legs)), "success")


def _deaths(odds: TrekOdds) -> float:
    return sum([fate.death for fate in odds.by_character])


def safer(first: TrekOdds, second: TrekOdds) -> int | None:
    """Return the index of the safer route, by the worst outcome that differs by more than luck, or None."""
    noise = max(WORTH_SAYING, hypot(first.margin, second.margin))
    leads = [
        first.dead_or_stranded - second.dead_or_stranded,
        first.someone_dead - second.someone_dead,
        (_deaths(first) - _deaths(second)) / len(first.by_character),
        first.someone_down - second.someone_down,
    ]
    return next((int(lead > 0) for lead in leads if abs(lead) > noise), None)


def _verdict(all_odds: Sequence[TrekOdds], winner: int | None) -> str:
    """Say which route is better, without calling a dangerous one safe."""
    if all(odds.someone_dead > FATAL for odds in all_odds):
        return "Both routes are fatal"
    risky = all_odds[winner or 0].someone_down >= party_risks.GRAVE
    if winner is None:
        return f"The routes are about as {'risky' if risky else 'safe'}"
    return f"The {ORDINALS[winner]} route is {'less risky' if risky else 'safer'}"


def _route_lines(name: str, trek: Trek, odds: TrekOdds, in_full: bool) -> str:
    causes = party_risks.causes(trek.party, odds)[: None if in_full else party_risks.MOST_CAUSES]
    risky = causes and max([fate.collapse for fate in odds.by_character]) >= party_risks.SLIGHT
    legs = legs_line(trek.route or (), f"{name}: ", in_full=in_full)
    return small(legs, f"⚠️ Risk from {join_words(causes)}" if risky else "")


def _rows(treks: Sequence[Trek], all_odds: Sequence[TrekOdds]) -> Iterator[tuple[str, list[str]]]:
    """Yield each row's label and its figure for each route, leaving out rows with nothing to say."""
    party = treks[0].party
    yield "", [name.capitalize() for name in ORDINALS]
    yield "Days", [str(sum([leg.days for leg in trek.route or ()])) for trek in treks]
    all_well = "Standing" if words_for(party).collapses else "All live"
    yield all_well, [party_risks.plain_chance(o, 1 - o.someone_down) for o in all_odds]
    deadliest = max([odds.someone_dead for odds in all_odds])
    if words_for(party).collapses and deadliest >= party_risks.SAFE:
        yield "Any dead", [party_risks.plain_chance(odds, odds.someone_dead) for odds in all_odds]
    if len(party.present) > 1 and deadliest >= party_risks.LIKELY:
        yield "Avg dead", [f"{_deaths(odds):.1f}" for odds in all_odds]
    if max([odds.stranded for odds in all_odds]) >= party_risks.SAFE:
        yield "Stranded", [party_risks.plain_chance(odds, odds.stranded) for odds in all_odds]
    stretches, short = [trek.stretches for trek in treks], [trek.days_stores_last() for trek in treks]
    for store in stretches[0]:
        if any(needs := [max(map(sum, one[store])) for one in stretches]):
            yield f"{store.capitalize()} use", [f"{need:,}" for need in needs]
    if any(short):
        label = "Must find" if party_risks.forages(party) else "Short of"
        yield label, ["both" if len(stores) > 1 else next(iter(stores), "-") for stores in short]


def _table(treks: Sequence[Trek], all_odds: Sequence[TrekOdds]) -> str:
    """Return the figures in a code block, which alone lines up columns. A phone fits 22 characters in it."""
    rows = [f"{label:9}{first:>6}{second:>7}" for label, (first, second) in _rows(treks, all_odds)]
    return lines("```", *rows, "```")


def _in_full(name: str, trek: Trek, odds: TrekOdds) -> str:
    return lines(
        heading(f"{name.capitalize()} route"),
        character_risks.in_full(character_risks.over_a_trek(trek, odds)),
        party_risks.stores_in_full(trek),
    )


def comparison_card(party: Party, routes: list[Legs], season: Season | None, in_full: bool = False) -> Card:
    cache: OddsCache = {}
    treks = [trek_along(party, legs, season) for legs in routes]
    routes = [trek.route or () for trek in treks]
    all_odds = [trek_odds(trek, cache=cache, explain=True) for trek in treks]
    winner = safer(*all_odds)
    best = winner or 0
    tips = tips_for(treks[best], all_odds[best], cache, in_full)[: None if in_full else 1]
    advice = lines(small(party_roll_words(party.ruleset).odds_note(treks[best])), tip_lines(tips))
    takes = [take_route_button(f"Take {name}", legs) for name, legs in zip(ORDINALS, routes, strict=True)]
    names = [f"{name.capitalize()} route" for name in ORDINALS]
    chart = risk_chart([*zip(names, treks, all_odds, strict=True)])
    settings = set(map(season_and_weather, treks))
    shared = settings.pop() if len(settings) == 1 else ""
    each = list(zip(ORDINALS, treks, all_odds, strict=True))
    stuck = all(trek.party.cannot_travel and starts_stranded(trek.party) for trek in treks)
    verdict = "Nobody can travel" if stuck else _verdict(all_odds, winner)
    top = lines(
        heading(f"🧭 {verdict}", shared.capitalize(), stranded_note(treks[best])),
        *[_route_lines(*route, in_full) for route in each],
        _table(treks, all_odds),
        when(advice, lines(bold(f"On the {ORDINALS[best]} route"), advice)),
    )
    more = (
        [*[_in_full(*route) for route in each], party_risks.method_note(party, *all_odds)] if in_full else []
    )
    return Card([top, *more], [*takes, *buttons_of(tips)], party_risks.accent(all_odds[best]), chart=chart)
