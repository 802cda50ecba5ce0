"""Works out the days that a party may lose on a trek, and the changes that would make it safer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from bot.game.settings import Configure
from bot.odds.advice import at_risk
from bot.odds.trek import Trek, TrekOdds
from bot.odds.trials import Trial, also_combined, try_change, try_sheet_edit
from bot.rulesets.fifth_edition.difficulties import FifthEditionConditions
from bot.rulesets.fifth_edition.rules import FifthEdition, FifthEditionParty, next_navigation
from bot.rulesets.fifth_edition.sheet import Adventurer
from bot.text.phrases import plural


def daily_conditions(trek: Trek) -> Iterator[dict[FifthEditionConditions, float]]:
    """Yield each day's possible conditions, with their chances."""
    today = {trek.party.conditions: 1.0}
    for index in range(len(trek.legs)):
        yesterday, today = today, defaultdict(float)
        for before, so_far in yesterday.items():
            for conditions, chance in trek.conditions(index, before).items():
                today[conditions] += so_far * chance
        yield cast(dict[FifthEditionConditions, float], today)


def lost_chances(trek: Trek) -> list[float]:
    """Return the chance of being lost on each day of a trek that has a navigation roll still to come."""
    party, chances = cast(FifthEditionParty, trek.party), []
    for index, possible in enumerate(daily_conditions(trek) if party.rules.navigate else ()):
        if not (trek.rests(index) or (index == 0 and party.partly_rolled)):
            plans = [(next_navigation(party, conditions), chance) for conditions, chance in possible.items()]
            chances.append(sum([plan.lost_chance * chance for plan, chance in plans if plan]))
    return chances


def _changes_to_try(trek: Trek, endangered: Sequence[Adventurer]) -> Iterator[Trial]:
    possible = {conditions for day in daily_conditions(trek) for conditions in day}
    if trek.can_stock_up and any(conditions.cold for conditions in possible):
        chilled = [one for one in endangered if not one.warm]
        yield from try_sheet_edit(trek, "warm", chilled, "dress warmly", warm=True)
    if any(conditions.hot for conditions in possible):
        sweltering = [one for one in endangered if one.armoured and not one.fireproof]
        yield from try_sheet_edit(trek, "armour", sweltering, "take off armour", armoured=False)
    if march := cast(FifthEdition, trek.party.rules).march:
        words = f"March {plural(march, 'hour')} less a day"
        yield from try_change(trek, "march", words, Configure(options={"march": 0}))


def advice(trek: Trek, base: TrekOdds) -> Iterator[Trial]:
    """Yield the changes of clothing, armour and forced march that may help those at risk."""
    return also_combined(_changes_to_try(trek, cast(list[Adventurer], at_risk(trek, base))))
