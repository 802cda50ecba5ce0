"""What a party could change: its clothes, its armour and its pace."""

from collections.abc import Iterator, Sequence
from typing import cast

from bot.game.settings import Configure
from bot.odds.advice import Trial, at_risk, editing, joining, trying
from bot.odds.trek import Outlook, Trek
from bot.rulesets.fifth_edition.hazards import Climate
from bot.rulesets.fifth_edition.rules import FifthEdition
from bot.rulesets.fifth_edition.sheet import Adventurer
from bot.text.phrases import plural


def _climates(trek: Trek) -> set[Climate]:
    """All that the trek could meet."""
    possible, met = {trek.party.conditions}, set[Climate]()
    for index in range(len(trek.legs)):
        possible = {today for yesterday in possible for today in trek.conditions(index, yesterday)}
        met |= cast(set[Climate], possible)
    return met


def _changes(trek: Trek, endangered: Sequence[Adventurer]) -> Iterator[Trial]:
    climates = _climates(trek)
    if trek.can_stock_up and any(climate.cold for climate in climates):
        chilled = [one for one in endangered if not one.warm]
        yield from editing(trek, "warm", chilled, "dress warmly", warm=True)
    if any(climate.hot for climate in climates):
        sweltering = [one for one in endangered if one.armoured and not one.fireproof]
        yield from editing(trek, "armour", sweltering, "take off armour", armoured=False)
    if march := cast(FifthEdition, trek.party.rules).march:
        words = f"March {plural(march, 'hour')} less a day"
        yield from trying(trek, "march", words, Configure(options={"march": 0}))


def advice(trek: Trek, base: Outlook) -> Iterator[Trial]:
    return joining(_changes(trek, cast(list[Adventurer], at_risk(trek, base))))
