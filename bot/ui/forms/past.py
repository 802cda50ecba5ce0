"""The form that looks up one day of the log."""

from typing import ClassVar

from bot.game.intent import Intent
from bot.game.party import Party
from bot.ui.forms.form import Entries, Page, PartyForm
from bot.ui.forms.inputs import number
from bot.ui.history.logbook import ShowLoggedDay


class LoggedDayForm(PartyForm, frozen=True, kw_only=True):
    who: ClassVar = ShowLoggedDay.who
    command: ClassVar = "/log show"

    def layout(self, party: Party) -> Page:
        day = number("day", "Day", hint=f"It is now day {party.day}")
        return Page("One day of the log", [day._replace(required=True)])

    def intent(self, party: Party, entries: Entries) -> Intent:
        return ShowLoggedDay(**entries.changes, private=True)
