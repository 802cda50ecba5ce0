"""Chooses how much of the party's state a result shows under the summary of what happened."""

from collections.abc import Sequence

from bot.game import events as game
from bot.game.day import deadly_days
from bot.game.party import Party
from bot.game.travel.journeys import Travel
from bot.model.records import Event
from bot.text.phrases import when
from bot.ui.components.card import Button, Card, lines, small
from bot.ui.components.ruleset_buttons import ruleset_buttons
from bot.ui.party import day_buttons, day_card, party_lines
from bot.ui.party.risk_warnings import wounds_and_deaths
from bot.ui.wording.party_rolls import party_roll_words
from bot.ui.wording.summaries import Summary, describe_events, summarise

# After these events, earlier cards no longer say how the day stands.
_RESETS_THE_DAY = (
    game.ConditionsSet, game.Founded, game.Moved, game.Undone, game.RouteSet, game.Imported, game.Scheduled,
    game.Delayed, game.PartySplit, game.Rejoined, game.Switched,
)  # fmt: skip
_NOT_ROLLED = "-# To roll it, tap or send `/survive`"


def card_with_next_steps(party: Party, summary: Summary, *, stores: str = "", clock: bool = True) -> Card:
    """Build a card of what happened, with the warnings, who has still to roll, and the buttons that go on."""
    plans = party_lines.todays_plans(party)
    footer = lines(
        wounds_and_deaths(party, plans, summary.changes) if plans or summary.changes else "",
        party_lines.still_to_roll(plans),
        party_lines.warnings(party),
        stores,
        when(clock, party_lines.deadline(party)),
    )
    buttons = [*day_buttons.next_steps(party, plans), *ruleset_buttons(party).for_healing(party)]
    return Card([*summary.blocks, footer], buttons)


def _news_above_the_day(party: Party, events: Sequence[Event]) -> Summary:
    last = events[-1] if events else None
    if isinstance(last, game.ConditionsSet):  # The day's card says this itself.
        return summarise(party, events[:-1]) if events[:-1] else Summary([], [])
    if isinstance(last, game.Founded):  # The list of who joined makes a count of sheets needless.
        events = [one for one in events if not isinstance(one, game.Imported) or one.ignored or one.assumed]
    news, changes = summarise(party, events)
    if isinstance(last, game.Founded | game.Imported):  # The summary leads, and a sample needs no more.
        return Summary([news[-1], *([] if party.local.untouched_sample else news[:-1])], changes)
    return Summary(news, changes)


def _new_day_card(party: Party, events: Sequence[Event], *, rolled: bool) -> Card:
    """Build the day's card under what led to it. If `/survive` stopped at a deadly day, say how to roll."""
    news, changes = _news_above_the_day(party, events)
    if rolled or changes:
        card = day_card.short_day_card(party, news, changes, with_odds=not rolled)
    else:
        card = day_card.day_card(party, *news)
    last, others = events[-1] if events else None, events[:-1]
    opened = isinstance(last, game.ConditionsSet) and last.opened
    if opened and all(isinstance(event, game.Morning) for event in others) and deadly_days.at_risk(party):
        card.add_to_footer(_NOT_ROLLED)
    return card


def _before_a_deadly_day(party: Party, summary: Summary, ending: game.JourneyEnded) -> Card:
    card = day_card.short_day_card(party, *summary)
    onward = Travel(days=ending.planned - ending.played, choices=ending.choices, anyway=True)
    card.add_to_footer(small("Travel anyway rolls deadly days too"))
    rolls = [button for button in card.buttons if not (button.lower_row or isinstance(button.intent, Travel))]
    card.buttons, card.is_day_card = [*rolls, Button("Travel anyway", onward, "danger")], False
    return card


def card_for_events(party: Party, events: Sequence[Event], *, rolled: bool) -> Card:
    """Build the card of what happened, followed by how the day stands and its next step."""
    last = events[-1] if events else None
    if isinstance(last, game.Undone) and last.channel:
        return Card([*describe_events(party, events), f"The party is back in <#{last.channel}>."])
    if not last or isinstance(last, _RESETS_THE_DAY):
        return _new_day_card(party, events, rolled=rolled)
    summary = summarise(party, events)
    if isinstance(last, game.SettingsChanged):
        summary.blocks.append(party_roll_words(party.ruleset).preview(party))
    if isinstance(last, game.JourneyEnded) and last.deadly:
        return _before_a_deadly_day(party, summary, last)
    stocked = isinstance(last, game.Stocked)
    shows_stores = stocked or rolled or isinstance(last, game.JourneyEnded)
    stores = party_lines.store_lines(party, brief=not stocked) if shows_stores else ""
    card = card_with_next_steps(party, summary, stores=stores, clock=not isinstance(last, game.Paused))
    if isinstance(last, game.Stocked) and last.before.food is None:  # The day's card had no Forage button.
        card.buttons = [*card.buttons, *day_buttons.forage_button(party)]
    return card
