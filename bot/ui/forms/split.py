"""The form that splits a party."""

from typing import ClassVar

from bot.game.intent import Intent
from bot.game.party import Party
from bot.game.splitting import Split
from bot.game.supplies import counted
from bot.ui.forms.form import Entries
from bot.ui.forms.inputs import Input, number
from bot.ui.forms.several import SeveralForm


class SplitForm(SeveralForm, frozen=True, kw_only=True):
    doing: ClassVar = Split.doing
    command: ClassVar = "/party split"
    title: ClassVar = "Split: who goes their own way?"

    def fields(self, party: Party) -> list[Input]:
        stores = [
            number(
                store,
                store.capitalize(),
                hint=f"Of {stock:,}. Left empty, their share by head",
                units=(store,),
            )
            for store, stock in counted(party.supplies).items()
        ]
        return [Input("name", "Name", hint="What their party is called, such as Scouts"), *stores]

    def intent(self, party: Party, entries: Entries) -> Intent:
        values = dict(entries.given)
        return Split(characters=values.pop("character"), **values)
