"""The card of a player's request: while it waits for a GM, and once it has ended without being granted."""

from typing import ClassVar

from bot.game.action import Action, Petition
from bot.game.carrying import Allow
from bot.game.intent import Intent
from bot.game.party import Party
from bot.text.phrases import escape, some, when
from bot.ui.card import Button, Card, lines, small
from bot.ui.wording import harm, sentences

_HAND = "🙋"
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


def asking(user: str | None, wish: str) -> str:
    """The one line of a request that stays true however it ends."""
    return f"{_HAND} <@{user}> asks a GM to allow this: {escape(wish)}"


def petition_card(party: Party, asked: Petition, user: str | None) -> Card:
    wish = some([sentences.sentence(party, event) for event in asked.events])
    changes = [change for event in asked.events for change in event.changes]
    note = "Nothing has changed yet." + when(changes, " The request lapses if these wounds change first.")
    return Card(
        [asking(user, wish), lines(harm.wound_changes(party, changes), small(note))], verdicts(asked.action)
    )


def declined_by(gm: str | None) -> str:
    return f"🚫 **This request was declined** by <@{gm}>."


def ended_card(ending: str, request: str) -> Card:
    """`request` is what its card said, of which only who asked for what is kept."""
    return Card([ending, lines(*[f"> {line}" for line in request.split("\n") if line.startswith(_HAND)])])
