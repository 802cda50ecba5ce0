"""Builds the card for what an action did, from the party and the events alone, so it can be shown again."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import events as game
from bot.game.intent import Span
from bot.game.party import Party
from bot.game.travel.journeys import Travel
from bot.game.undo import Undo
from bot.model.records import Event, Revision, Test
from bot.ui.charts.wound_chart import wound_chart
from bot.ui.components.card import CALM, DIRE, HURT, INFO, Button, Card, prose, small_markdown
from bot.ui.components.ruleset_buttons import ruleset_buttons
from bot.ui.forms.characters import RestForm
from bot.ui.forms.travel import DelayForm
from bot.ui.party.sheet_card import ShowSheet, sheet_pages
from bot.ui.planning.odds_card import ShowOdds
from bot.ui.results import approval_cards
from bot.ui.results.result_layouts import card_for_events, card_with_next_steps
from bot.ui.results.why import Why
from bot.ui.wording import event_blocks
from bot.ui.wording.name_lists import CROWD, FEW
from bot.ui.wording.shortages import went_without
from bot.ui.wording.summaries import Summary, journey_ending


def _accent(events: Sequence[Event]) -> int:
    changes = [change for event in events for change in event.changes]
    worse = [change for change in changes if sum(change.after) > sum(change.before)]
    if any(change.state != "up" for change in worse):
        return DIRE
    return HURT if worse else CALM if changes else INFO


def _sheet_buttons(party: Party, events: Sequence[Event]) -> list[Button]:
    """Return a button to the sheet, if the events only added or edited one character."""
    match events:
        case [game.Joined(about=int(joined))]:
            return sheet_pages(party, joined)[1:2]
        case [game.SheetChanged(about=edited)] if character := party.by_id(edited):
            return [Button("Sheet", ShowSheet(character=character.name, private=True))]
    return []


def _roll_card(party: Party, events: Sequence[Event], span: Span) -> Card:
    """Build the card for events that include a test or a reroll."""
    card = card_for_events(party, events, rolled=True)
    if hungry := went_without(party, events):
        card.add_to_footer(hungry)
    offers = ruleset_buttons(party).on_result(party, events, span, set())
    if party.may_lose_today or (offers and (len(card.buttons) > 2 or not party.anyone_standing)):
        # The rows are full, so these give way to the game's buttons. More has them too.
        card.buttons = [button for button in card.buttons if button.intent not in (Travel(), RestForm())]
    # The game's last button goes in the second row. A reroll's long label shares that only with More.
    upper, lower = offers[:-1], [replace(button, lower_row=True) for button in offers[-1:]]
    why = Button("Why?", Why(of=span), lower_row=len(offers) != 1 or len(card.buttons) > 2)
    has_room = not offers and (card.is_day_card or not any(button.lower_row for button in card.buttons))
    undo = [Button("Undo", Undo(entry_id=span.first), replaces=True, lower_row=True)] if has_room else []
    card.buttons = [*card.buttons, *upper, *lower, why, *undo]
    if journey_ending(events):
        card.chart = wound_chart(party, events)
    return card


def _as_newcomer(party: Party, event: Event) -> Event:
    """Return a `Joined` event, which shows scores, in place of the arrival of a newcomer who was let in."""
    if not (isinstance(event, game.PresenceChanged) and party.last_test_day):
        return event
    character = party.by_id(event.about)
    if not character or character.away or character.tested:
        return event
    starts = "tomorrow" if event.now == "back_tomorrow" else "now"
    return replace(approval_cards.as_joined(party, character), starts=starts)


def _people_in(events: Sequence[Event]) -> int:
    """Count the characters whose details Why? would add to the card for these events."""
    ids = {who for event in events if not isinstance(event, game.Undone) for who in game.character_ids(event)}
    parts = [len(event.characters) for event in events if isinstance(event, game.PartySplit | game.Rejoined)]
    return max([len(ids), *[size for size in parts if size > CROWD]])


def _change_card(party: Party, events: Sequence[Event], span: Span) -> Card:
    """Build the card for events in which nobody took a test."""
    events = [_as_newcomer(party, event) for event in events]
    card, sheet = card_for_events(party, events, rolled=False), _sheet_buttons(party, events)
    asked = {one.about for one in events if isinstance(one, game.Joined) and one.starts == "when_allowed"}
    if waiting := [character for character in party.characters if character.id in asked]:
        request = approval_cards.join_request_card(party, waiting)
        card.blocks.insert(0, request.blocks[0])
        card.buttons = [*request.buttons, *sheet]
    else:
        card.buttons = [*card.buttons, *sheet, *ruleset_buttons(party).on_result(party, events, span, set())]
    if _people_in(events) > (FEW if party.last_test_day else CROWD):
        card.buttons = [*card.buttons, Button("Why?", Why(of=span), lower_row=True)]
    return card


def result_card(party: Party, events: Sequence[Event], span: Span) -> Card:
    rolled = any(isinstance(event, (Test, Revision)) for event in events)
    card = _roll_card(party, events, span) if rolled else _change_card(party, events, span)
    stopped_short = (ending := journey_ending(events)) and ending.played < ending.planned
    can_go_on = stopped_short and party.anyone_standing and not party.may_lose_today
    if can_go_on and sum([not button.lower_row for button in card.buttons]) < 3:
        card.buttons = [*card.buttons, Button("Odds", ShowOdds())]
    if party.underway and party.present and game.Arrived in map(type, events):
        card.buttons = [*card.buttons, Button("Delay", DelayForm())]
    card.accent = _accent(events)
    return card


def already_rolled_card(
    party: Party, today: Sequence[tuple[int, Event]], asked: set[int], reason: str
) -> Card:
    """Show today's results in private for the characters in `asked`, in place of a second roll."""
    theirs = {at: e for at, e in today if isinstance(e, Test | Revision) and game.character_ids(e) & asked}
    events = list(theirs.values())
    said = event_blocks.blocks_for(party, events) or ["No test is due until the next day."]
    card = card_with_next_steps(party, Summary([*said, small_markdown(prose(reason))], []))
    card.private, card.quotes = True, events
    if theirs:
        span = Span(min(theirs), max(theirs))
        reroll = ruleset_buttons(party).on_result(party, [event for _, event in today], span, asked)
        card.buttons = [*card.buttons, *reroll, Button("Why?", Why(of=span), lower_row=True)]
    return card
