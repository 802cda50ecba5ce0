"""Suggests changes that may make a trek safer: tending, camping gear and the other kind of test."""

from collections.abc import Iterator
from itertools import islice

from bot.game.settings import Configure
from bot.model.character import Character
from bot.odds.trek import Trek, TrekOdds
from bot.odds.trials import Trial, try_change, try_sheet_edit
from bot.rulesets.shadowrun.rules import as_shadowrun
from bot.rulesets.shadowrun.tending import Tend

MOST_PATIENTS = 3  # The advice offers to tend no more than these at once.


def _try_carers(trek: Trek, base: TrekOdds, patient: Character) -> Iterator[Trial]:
    """Yield a trial for each possible carer, starting with the one who is least likely to collapse."""
    for fate in sorted(base.by_character, key=lambda fate: (fate.collapse, fate.death)):
        tend = Tend(character=patient.name, carer=fate.character.name)
        yield from try_change(trek, f"tend {patient.id}", f"Have {tend.carer} tend {patient.name}", tend)


def advice(trek: Trek, base: TrekOdds) -> Iterator[Trial]:
    party = as_shadowrun(trek.party)
    patients = [party.present[index] for index in trek.watched if not party.present[index].conscious]
    offered = (next(_try_carers(trek, base, patient), None) for patient in patients)
    yield from islice(filter(None, offered), MOST_PATIENTS)
    if trek.can_stock_up:
        lacking = [runner for runner in party.present if runner.gear == "none"]
        yield from try_sheet_edit(trek, "gear", lacking, "take camping gear", gear="full")
    if len(party.present) > 1:
        other = "individual" if party.rules.test == "group" else "group"
        words = "Group Tests" if other == "group" else "individual tests"
        yield from try_change(trek, "test", f"Take {words}", Configure(options={"test": other}))
