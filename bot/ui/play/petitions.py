"""The card of a player's request: while it waits for a GM, and once it has ended without being granted."""

from typing import ClassVar

from bot.game.action import Action, Petition
from bot.game.carrying import Allow
from bot.game.intent import Intent
from bot.game.party import Party
from bot.text.phrases import escape, some
from bot.ui.card import Button, Card, lines
from bot.ui.wording import harm, sentences

LAPSED = "⌛ **This request has lapsed**, because things have changed since. Ask again if it is still wanted."


class Decline(Intent, frozen=True, kw_only=True):
    """It changes nothing but the card that it is on."""

    who: ClassVar = "gm"
    doing: ClassVar = "decline a request"

    def relies_on(self, party: Party) -> object:
        return None


def verdicts(*asked: Action) -> list[Button]:
    return [
        Button("Allow", Allow.of(*asked), "success", replaces=True),
        Button("Decline", Decline(), replaces=True),
    ]


def petition_card(party: Party, asked: Petition, user: str | None) -> Card:
    wish = some([sentences.sentence(party, event) for event in asked.events])
    changes = [change for event in asked.events for change in event.changes]
    return Card(
        [
            f"🙋 <@{user}> asks a GM to allow this. Nothing has changed yet.",
            lines(escape(wish), harm.wound_changes(party, changes)),
        ],
        verdicts(asked.action),
    )


def declined_by(gm: str | None) -> str:
    return f"🚫 **This request was declined** by <@{gm}>."


def ended_card(ending: str, request: str) -> Card:
    """`request` is what its card said, which is kept as a quotation."""
    return Card([ending, lines(*[f"> {line}" for line in request.split("\n") if line])])
