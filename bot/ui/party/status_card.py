"""The party's status card: its settings, each character's state, and the stores."""

from typing import ClassVar

from bot.game.party import Party
from bot.game.travel.route_parser import show_route
from bot.text.phrases import plural, when
from bot.ui.components.card import Card, dotted, lines, small
from bot.ui.components.views import Context, View
from bot.ui.party import day_buttons, party_lines
from bot.ui.party.member_lines import crowd_summary, member_lines
from bot.ui.party.risk_warnings import dangers_at_next_test, odds_are_slow
from bot.ui.wording import causes
from bot.ui.wording.name_lists import CROWD, is_crowd
from bot.ui.wording.ruleset_words import words_for

# A status with details has room for this many characters and effects. One hurt or in danger counts as three.
DETAILED_ROOM = 9


def status(party: Party, *, in_full: bool = False) -> Card:
    """Build the status card. With many characters, wounds or effects, details go behind Show all."""
    plans, dangers = party_lines.todays_plans(party), dangers_at_next_test(party)
    kinds = len({c.wounds if c.hireling else c.id for c in party.characters})
    is_summary = (kinds > CROWD or is_crowd(party, party.characters)) and not in_full
    details = sum([2 * (any(c.wounds) or c.id in dangers) + len(c.effects) for c in party.characters])
    detailed = in_full or (kinds + details <= DETAILED_ROOM and not is_summary)
    settings = dotted(
        party.rules.full_title,
        *(words_for(party).settings(party.rules) if detailed else ()),
        when(party.total_miles, f"{plural(party.total_miles, 'mile')} so far"),
        when(party.food != "auto", f"food: {party.food}"),
        when(party.auto_weather, "generated weather"),
    )
    difficulty = when(detailed, words_for(party).difficulty(party.conditions))
    footer = lines(
        crowd_summary(party, dangers) if is_summary else member_lines(party, dangers, detailed=detailed),
        small(when(dangers, "Chances are at their next test")),
        causes.risk_line(party, [danger.plan for danger in dangers.values() if danger.plan]),
        party_lines.store_lines(party),
        small(f"🧭 Ahead: {show_route(party.route)}") if party.route and detailed else "",
        party_lines.warnings(party),
        party_lines.still_to_roll(plans) if plans else party_lines.why_no_tests(party),
        party_lines.deadline(party),
    )
    blocks = [party_lines.day_heading(party, settings, difficulty), footer]
    full_view = None if detailed else ShowStatus(private=True)
    return Card(blocks, day_buttons.day_buttons(party, plans), is_day_card=True, full_view=full_view)


class ShowStatus(View, frozen=True, kw_only=True):
    who: ClassVar = "anyone"

    private: bool = False

    async def card(self, context: Context) -> Card:
        party = await context.party()
        if odds_are_slow(party):
            return await context.compute(status, party, in_full=self.private)
        return status(party, in_full=self.private)
