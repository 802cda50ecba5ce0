"""The form for getting lost, or finding a short cut."""

from typing import ClassVar

from bot.game.intent import Intent
from bot.game.party import Party
from bot.game.routes import Delay, current_leg
from bot.ui.forms.form import Entries, Page, PartyForm
from bot.ui.forms.inputs import DAYS, number


class DelayForm(PartyForm, frozen=True, kw_only=True):
    doing: ClassVar = Delay.doing
    command: ClassVar = "/route"

    def layout(self, party: Party) -> Page:
        terrain = current_leg(party).terrain
        days = number("days", "Days", hint="2 adds two days to this leg, and -1 takes one off", units=DAYS)
        return Page(f"Delay the {terrain} leg", [days._replace(required=True)], (party.day, terrain))

    def intent(self, party: Party, entries: Entries) -> Intent:
        return Delay(**entries.changes)
