"""What a party could change: its clothes, its armour and its pace."""

from collections.abc import Iterator, Sequence
from typing import cast

from bot.game.characters import EditCharacter
from bot.game.settings import Configure
from bot.odds.advice import Trial, at_risk, briefly, trying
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


def _dressing(trek: Trek, who: Sequence[Adventurer], doing: str, field: str, value: bool) -> Iterator[Trial]:
    if who:
        ruleset = trek.party.ruleset
        steps = [EditCharacter(ruleset=ruleset, character=one.name, sheet={field: value}) for one in who]
        yield from trying(trek, field, f"Have {briefly(who)} {doing}", *steps)


def advice(trek: Trek, base: Outlook) -> Iterator[Trial]:
    endangered, climates = cast(list[Adventurer], at_risk(trek, base)), _climates(trek)
    if any(climate.cold for climate in climates):
        chilled = [one for one in endangered if not one.warm]
        yield from _dressing(trek, chilled, "dress warmly", "warm", True)
    if any(climate.hot for climate in climates):
        sweltering = [one for one in endangered if one.armoured and not one.fireproof]
        yield from _dressing(trek, sweltering, "take off armour", "armoured", False)
    if march := cast(FifthEdition, trek.party.rules).march:
        words = f"March {plural(march, 'hour')} less a day"
        yield from trying(trek, "march", words, Configure(options={"march": 0}))
