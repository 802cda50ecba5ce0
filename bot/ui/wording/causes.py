"""Names the causes of harm and of risk, each once for everyone whom it affects."""

from collections.abc import Iterable, Mapping, Sequence

from bot.game.party import Party
from bot.model.records import Test
from bot.model.ruleset import Plan
from bot.text.phrases import escape, when
from bot.ui.components.card import dotted, small_markdown
from bot.ui.wording.name_lists import FEW, MANY_HURT, group_by_key
from bot.ui.wording.ruleset_words import words_for

# This maps each cause to the names of those whom it affects.
Causes = Mapping[str, Sequence[str]]


def _by_cause(pairs: Iterable[tuple[str, str]]) -> Causes:
    return group_by_key(dict.fromkeys(pairs).keys())


def of_harm(party: Party, tests: Iterable[Test]) -> Causes:
    """Return the causes of whatever harm these tests did. A test restored without its reasons has none."""
    words = words_for(party)
    return _by_cause(
        (cause, name)
        for test in tests
        if test.conditions and any(test.damage.values())
        for cause in words.harm_causes(test)
        for name, harm in test.damage.items()
        if harm
    )


def _own_causes(causes: Causes, *, brief: bool) -> list[str]:
    """Write these causes in plain text, with who has each. If it must be `brief`, they share one phrase."""
    groups = group_by_key((tuple(names), cause) for cause, names in causes.items())
    if brief and len(groups) > 1:
        return [f"for some: {', '.join(causes)}"]
    most = 1 if brief else FEW
    who = {names: ", ".join(names) if len(names) <= most else f"{len(names)} of them" for names in groups}
    return [f"{', '.join(own)} ({who[names]})" for names, own in groups.items()]


def _cause_line(opening: str, causes: Causes) -> str:
    """Write the causes that everyone shares after `opening`, and then who has each of the others."""
    everyone = len({name for names in causes.values() for name in names})
    shared = [f"**{escape(cause)}**" for cause, names in causes.items() if len(names) == everyone]
    others = {cause: names for cause, names in causes.items() if len(names) < everyone}
    said = map(escape, _own_causes(others, brief=everyone > MANY_HURT))
    return small_markdown(when(causes, f"{opening} {dotted(', '.join(shared), *said)}"))


def harm_line(party: Party, tests: Iterable[Test]) -> str:
    """Write what caused the harm in these tests, if there was any."""
    harmful = [test for test in tests if any(test.damage.values())]
    return _cause_line("Harm from", of_harm(party, harmful)) if harmful else ""


def risk_line(party: Party, plans: Iterable[Plan]) -> str:
    """Write what could cause harm in these tests, which are still to come."""
    causes = _by_cause(
        (cause, character.name)
        for plan in plans
        if max(plan.harm_odds())
        for cause in words_for(party).risk_causes(plan)
        for character in plan.characters
    )
    return _cause_line("At risk from", causes)
