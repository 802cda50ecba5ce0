"""Finds who could collapse or die at their next test, and writes the warnings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from bot.game.day import deadly_days, risks
from bot.game.day.risks import Risk
from bot.game.party import Party
from bot.game.supplies.food_and_water import counted
from bot.model.records import WoundChange
from bot.model.ruleset import Plan
from bot.odds import next_test
from bot.text.numbers import percent, whole_percent
from bot.text.phrases import escape, when
from bot.ui.components.card import bold, lines
from bot.ui.wording import causes
from bot.ui.wording.name_lists import (
    CROWD,
    FEW,
    group_by_key,
    lacks_room_for,
    named_or_counted,
    separate_crowd,
)
from bot.ui.wording.ruleset_words import words_for
from bot.ui.wording.wound_lines import wound_changes

LEAST_CHANCE_SHOWN = 0.01

Outcome = Literal["death", "collapse", "harm"]  # The worst comes first.


class Danger(NamedTuple):
    """A character's chance of dying at a test or, if that is slight, of collapsing or else of harm."""

    name: str
    chance: float
    of: Outcome
    plan: Plan | None = None

    @property
    def text(self) -> str:
        """Return the warning, in few enough letters to share a line with a long name."""
        if self.of == "harm":
            return f"{whole_percent(self.chance)} harm"
        if self.of == "collapse":
            return f"{whole_percent(self.chance)} to fall"
        return f"{whole_percent(self.chance) if self.chance > 0.999 else percent(self.chance)} death"


Dangers = dict[int, Danger]  # The keys are character ids.


def deaths_today(party: Party) -> Dangers:
    """Return the chance of death of each character for whom today is deadly."""
    return {one.id: Danger(one.name, chance, "death") for one, chance in deadly_days.at_risk(party)}


def _dangers(party: Party, by_id: Mapping[int, Risk], *, deaths: bool) -> Dangers:
    found = {}
    for who, risk in by_id.items():
        name, can_collapse = risk.character.name, words_for(party).collapses and risk.character.state == "up"
        if deaths and (chance := risk.of("dead")) >= LEAST_CHANCE_SHOWN:
            found[who] = Danger(name, chance, "death", risk.plan)
        elif can_collapse and (chance := risk.of("collapsed", "dead")) >= LEAST_CHANCE_SHOWN:
            found[who] = Danger(name, chance, "collapse")
    return found


def dangers_today(party: Party, plans: Sequence[Plan]) -> Dangers:
    """Return one danger for each character at risk in `plans`: death if today is deadly, else collapse."""
    tested = risks.risks([risks.Situation(1, party, plans)]) if words_for(party).collapses else {}
    return _dangers(party, tested, deaths=False) | deaths_today(party)


def harm_chances(plans: Sequence[Plan]) -> Dangers:
    """Return the chance of harm of each character who is tested alone and could be harmed."""
    found = {}
    for plan in plans:
        one, *others = plan.characters
        chance = round(sum([chance for amount, chance in plan.harm_odds().items() if amount]), 12)
        if chance and not others:
            found[one.id] = Danger(one.name, chance, "harm")
    return found


def dangers_at_next_test(party: Party) -> Dangers:
    """Return one danger for each character at risk today or, if they have rolled, tomorrow."""
    return _dangers(party, next_test.risks_by_character(party), deaths=True)


def odds_are_slow(party: Party) -> bool:
    """Return whether the odds are slow to find, as they are when a crowd lives on what it forages."""
    mouths = len(party.present)
    short = any(stock < 2 * mouths for stock in counted(party.supplies).values())
    return short and mouths > 2 * CROWD and any(character.forages for character in party.present)


def danger_banner(dangers: Dangers) -> str:
    if any(danger.of == "death" for danger in dangers.values()):
        return "💀 **Today's test could kill**"
    return when(dangers, "😵 **Some could collapse**")


def danger_lines(party: Party, dangers: Iterable[Danger], *, in_full: bool = False) -> str:
    """Write a line for each chance, the worst first. In a crowd, all but the worst share an "up to" line."""
    worst_first = sorted(dangers, key=lambda danger: (get_args(Outcome).index(danger.of), -danger.chance))
    is_tight = len(party.characters) > CROWD and lacks_room_for([danger.name for danger in worst_first])
    said = []
    for of_a_kind in group_by_key((danger.of, danger) for danger in worst_first).values():
        groups = list(group_by_key((danger.text, danger.name) for danger in of_a_kind).items())
        if is_tight and len(groups) > FEW and not in_full:
            groups[1:] = [(f"up to {groups[1][0]}", [name for _, names in groups[1:] for name in names])]
        said += [
            f"{bold(named_or_counted(names, in_full=in_full))}: {escape(text)}" for text, names in groups
        ]
    return lines(*said)


def wounds_and_deaths(
    party: Party, plans: Sequence[Plan], changes: Sequence[WoundChange] = (), *, every_risk: bool = False
) -> str:
    """Write the tracks that changed, and the chances of death in today's `plans`, with their causes.

    With `every_risk`, the other conscious heroes have their chance of collapse, or else of harm.
    """
    deaths = deaths_today(party)
    if every_risk:
        heroes = [plan for plan in plans if any(c.state == "up" and not c.hireling for c in plan.characters)]
        shown, risky = harm_chances(heroes) | dangers_today(party, heroes), plans
    else:
        shown, risky = deaths, [plan for plan in plans if any(one.id in deaths for one in plan.characters)]
    drawn = {change.id for change in separate_crowd(party, changes)[0]}
    return lines(
        danger_banner(deaths),
        causes.risk_line(party, risky) if risky else "",
        wound_changes(party, changes, {who: danger.text for who, danger in shown.items()}) if changes else "",
        danger_lines(party, [danger for who, danger in shown.items() if who not in drawn]) if shown else "",
    )
