"""What every way of revising one of today's tests has in common."""

from collections.abc import Sequence
from typing import Annotated

from bot.game.action import Draft
from bot.game.events import Undone
from bot.game.intent import Span
from bot.model.fields import declare
from bot.model.records import Event

Whose = Annotated[str | None, declare("Character", "Whose (default: your character's)", names_character=True)]


def todays_events(draft: Draft, within: Span | None = None) -> list[Event]:
    today = draft.history.today
    return [event for entry_id, event in today if not within or within.first <= entry_id <= within.last]


def whole_day(draft: Draft) -> Span:
    return Span(draft.history.today[0][0], draft.history.today[-1][0])


def undid_a_reroll(events: Sequence[Event]) -> bool:
    """If so, it can be made again."""
    return any(isinstance(event, Undone) and event.what == "reroll" for event in events)
