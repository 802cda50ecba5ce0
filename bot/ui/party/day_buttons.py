"""The buttons that move play on.

A phone shows about three short labels in a row. The day's card has three rows at most, so it keeps only the
buttons that are pressed every day, and More has the others.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.day import deadly_days
from bot.game.party import Party
from bot.game.supplies.foraging import ToggleForaging, able_to_forage
from bot.game.travel.journeys import Travel
from bot.game.turns.roll_buttons import NextDay, RollGroup, RollOwn, RollRest, waiting_mask
from bot.game.turns.schedule import ResumeClock
from bot.game.turns.who_may_roll import rolls_as_group
from bot.model.records import MAX_CHARACTERS
from bot.model.ruleset import Plan
from bot.ui.components.card import Button
from bot.ui.components.ruleset_buttons import ruleset_buttons
from bot.ui.forms.characters import RestForm
from bot.ui.forms.new_characters import START, JoinForm
from bot.ui.party.sheet_card import ShowSheet
from bot.ui.wording.ruleset_words import words_for


def _roll_buttons(party: Party, plans: Sequence[Plan]) -> list[Button]:
    if not plans:
        return [Button("Next day", NextDay(), "primary")]
    named, warned = waiting_mask(party), deadly_days.percents(party)
    needs_dice = any(plan.needs_dice for plan in plans)
    if rolls_as_group(party) or not needs_dice:
        label = words_for(party).shared_test.capitalize() if needs_dice else "Play the day"
        return [Button(label, RollGroup(named=named, warned=warned), "primary")]
    return [
        Button("Roll", RollOwn(named=named, warned=warned), "primary"),
        *ruleset_buttons(party).before_rolling(party, plans),
        Button("Roll the rest", RollRest(named=named, warned=warned)),
    ]


def next_steps(party: Party, plans: Sequence[Plan], *, is_day_card: bool = False) -> list[Button]:
    """Return the buttons that roll today's `plans`, or that move on once there are none.

    A party on a clock is offered Resume and never Travel. A result has room for Travel once all have rolled.
    A party with nobody standing is offered a rest instead.
    """
    if not party.present:
        return []
    buttons = _roll_buttons(party, plans)
    row_is_full = bool(buttons[1:])
    if not (plans or party.anyone_standing):
        buttons.append(Button("Rest in safety", RestForm()))
    if schedule := party.local.schedule:
        if schedule.paused:
            buttons.append(Button("Resume", ResumeClock(), "success", lower_row=row_is_full))
    elif party.route and (is_day_card or not row_is_full) and party.anyone_standing:
        buttons.append(Button("Travel", Travel(), "success", lower_row=row_is_full))
    return buttons


def forage_button(party: Party) -> list[Button]:
    return [Button("Forage", ToggleForaging(), lower_row=True)] if able_to_forage(party) else []


def day_buttons(party: Party, plans: Sequence[Plan]) -> list[Button]:
    """Return the buttons of the day's card and the status. `plans` are today's."""
    buttons = [
        *next_steps(party, plans, is_day_card=True),
        *ruleset_buttons(party).for_healing(party),
        *ruleset_buttons(party).on_day_card(party),
        *forage_button(party),
    ]
    if not (party.last_test_day and party.present):
        if len(party.characters) < MAX_CHARACTERS:
            buttons.append(Button("Join", JoinForm(), lower_row=True))
        if party.characters:
            buttons.append(Button("Sheet", ShowSheet(private=True), lower_row=True))
    if party.local.untouched_sample:
        buttons.append(replace(START, style="secondary", lower_row=True))
    return buttons
