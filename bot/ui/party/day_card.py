"""The day's card: today's conditions, who has still to roll, and what can be done next."""

from collections.abc import Sequence
from typing import ClassVar

from bot.game.party import Party
from bot.game.supplies import food_and_water
from bot.game.supplies.foraging import able_to_forage
from bot.model.dice import mean
from bot.model.records import WoundChange
from bot.model.ruleset import Plan
from bot.text.phrases import escape, when
from bot.ui.components.card import Card, lines, small
from bot.ui.components.views import Context, View
from bot.ui.party.day_buttons import day_buttons
from bot.ui.party.party_lines import (
    day_heading,
    deadline,
    names_in,
    route_progress,
    still_to_roll,
    store_lines,
    todays_plans,
    warnings,
    weather_outlook,
    why_no_tests,
)
from bot.ui.party.risk_warnings import (
    Danger,
    Dangers,
    danger_banner,
    danger_lines,
    dangers_today,
    harm_chances,
    wounds_and_deaths,
)
from bot.ui.wording import causes
from bot.ui.wording.name_lists import (
    CROWD,
    FEW,
    MANY_HURT,
    group_by_key,
    is_crowd,
    named_or_counted,
    names_line,
)
from bot.ui.wording.party_rolls import party_roll_words
from bot.ui.wording.ruleset_words import day_title, words_for

MOST_TESTS_SHOWN = 4  # A card with navigation, foraging or a warning has room to describe this many rolls.


def _chance(plan: Plan, danger: Danger | None) -> str:
    """Return a test's worst chance, in few enough letters to share a line with a long name."""
    worst = danger or harm_chances([plan]).get(plan.characters[0].id)
    return worst.text if worst else "no risk"


def _plans_with_room(party: Party, plans: Sequence[Plan], dangers: Dangers) -> Sequence[Plan]:
    """Return the tests that a public card has room to describe. Those of hirelings are the first to go."""
    if is_crowd(party, [plan.characters[0] for plan in plans]):
        return []
    kinds = {
        (_chance(plan, dangers.get(plan.characters[0].id)), words_for(party).preview(plan, True))
        for plan in plans
        if len(plans) > CROWD and plan.characters[0].hireling
    }
    return [plan for plan in plans if not plan.characters[0].hireling] if len(kinds) > FEW else plans


def _previews(party: Party, plans: Sequence[Plan], dangers: Dangers, *, in_full: bool, is_busy: bool) -> str:
    """Write each of these tests with its chances, and then anyone else's danger. Hirelings share lines."""
    dangers, words = dict(dangers), words_for(party)
    brief = len(plans) > FEW and not in_full
    has_room = in_full or not is_busy or sum([plan.needs_dice for plan in plans]) <= MOST_TESTS_SHOWN
    alone = []
    for plan in [plan for plan in plans if len(plan.characters) == 1]:
        one = plan.characters[0]
        stands_apart = (plan.needs_dice or one.id in dangers) and not one.hireling
        test = when(has_room or not plan.needs_dice, words.preview(plan, brief))
        text = lines(
            f": {escape(_chance(plan, dangers.pop(one.id, None)))}", small(when(test != words.no_roll, test))
        )
        alone.append(((text, stands_apart and one.id), one.name))
    said = [names_line(names, text, in_full=in_full) for (text, _), names in group_by_key(alone).items()]
    for plan in [plan for plan in plans if len(plan.characters) > 1]:
        expected = words.harm(round(mean(plan.harm_odds())))  # A group is seldom spared, so show the harm.
        members = when(party.partly_rolled, f"For {named_or_counted(names_in([plan]), in_full=in_full)}")
        said += f"**{words.shared_test}**: about {expected}", small(words.preview(plan, brief), members)
    return lines(*said, danger_lines(party, dangers.values(), in_full=in_full))


def foraging_caveat(party: Party, *, deadly: bool = False) -> str:
    """Say what the odds assume. On a `deadly` day's card, the chances of death allow for any find."""
    said = "Harm odds assume a poor find" if deadly else "The odds assume a poor find"
    return small(when(food_and_water.meals_depend_on_dice(party), said))


def _foraging(party: Party, *, deadly: bool) -> str:
    foragers = [character for character in able_to_forage(party) if character.forages]
    names = [forager.name for forager in foragers]
    if not names:
        return ""
    if party.conditions.stops_foraging:
        return f"🌿 Nobody can forage in a {party.conditions.weather}."
    if ban := party.rules.foraging_ban:
        return f"🌿 Nobody can forage {ban}."
    hopeless = [forager.name for forager in foragers if food_and_water.finds_nothing(party, forager)]
    hopeful = [name for name in names if name not in hopeless]
    return lines(
        small(
            when(hopeful, f"🌿 Foraging: {named_or_counted(hopeful)}"),
            when(hopeless, f"🌿 {named_or_counted(hopeless)} cannot find anything here"),
        ),
        foraging_caveat(party, deadly=deadly),
    )


def day_card(party: Party, *news: str, in_full: bool = False) -> Card:
    """Build the day's card, under any news. For a crowd, it says only who has to roll or is in danger."""
    plans = todays_plans(party)
    dangers = dangers_today(party, plans) if plans else {}
    party_roll = party_roll_words(party.ruleset).preview(party)
    foraging = _foraging(party, deadly=any(danger.of == "death" for danger in dangers.values()))
    warned = warnings(party)
    shown = plans if in_full else _plans_with_room(party, plans, dangers)
    is_summary = len(shown) < len(plans)
    tests = lines(
        still_to_roll(plans) if is_summary else when(not plans, why_no_tests(party)),
        danger_banner(dangers),
        causes.risk_line(party, plans),
        _previews(party, shown, dangers, in_full=in_full, is_busy=bool(party_roll or foraging or warned)),
    )
    heading = day_heading(party, words_for(party).difficulty(party.conditions))
    footer = lines(tests, party_roll, store_lines(party), foraging, warned, deadline(party))
    full_view = ShowDay(private=True) if is_summary else None
    return Card([*news, heading, footer], day_buttons(party, plans), is_day_card=True, full_view=full_view)


def short_day_card(
    party: Party, news: Sequence[str], changes: Sequence[WoundChange], *, with_odds: bool = False
) -> Card:
    """Build the day's card under news of wounds, whose tracks take the place of each test's details."""
    plans = todays_plans(party)
    every_risk = with_odds and not is_crowd(party, party.characters)
    tests = wounds_and_deaths(party, plans, changes, every_risk=every_risk) or causes.risk_line(party, plans)
    waiting = when(len(changes) <= MANY_HURT or is_crowd(party, changes), still_to_roll(plans))
    footer = lines(tests, waiting, store_lines(party), warnings(party), deadline(party))
    if every_risk and len(changes) <= FEW:
        title = day_heading(party, words_for(party).difficulty(party.conditions))
    else:
        stranded = when(with_odds and party.stranded, route_progress(party).capitalize())
        title = lines(day_title(party.day, party.conditions), small(stranded, weather_outlook(party)))
    return Card([*news, title, footer], day_buttons(party, plans), is_day_card=True)


class ShowDay(View, frozen=True, kw_only=True):
    who: ClassVar = "anyone"

    private: bool = False

    async def card(self, context: Context) -> Card:
        return day_card(await context.party(), in_full=self.private)
