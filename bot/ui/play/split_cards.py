"""What a card adds while a party is split."""

from dataclasses import replace

from bot.game.intent import Actor
from bot.game.party import Party, names
from bot.game.rejoining import Rejoin
from bot.game.splitting import Switch
from bot.text.phrases import escape, some
from bot.ui.card import Button, Card, lines

SWITCH, REJOIN = Button("Switch", Switch(), aside=True), Button("Rejoin", Rejoin(), aside=True)


def among_others(card: Card, party: Party, *, shares_channel: bool, is_here: bool) -> Card:
    """It names its party, and the day's card can cut to another or bring them together."""
    first, *others = [block for block in card.blocks if block] or [""]
    if shares_channel or not is_here:
        where = "" if is_here else f", in <#{party.local.channel}>"
        first = lines(f"-# 🚩 {escape(party.name)}{where}", first)
    buttons = [SWITCH] * shares_channel + [REJOIN] if card.is_day and is_here else []
    return replace(card, blocks=[first, *others], buttons=[*card.buttons, *buttons])


def whereabouts(actor: Actor, front: Party, other: Party) -> str:
    """For a player whose characters are with another party than the one that they have just spoken to."""
    if not (theirs := names([character for character in other.characters if character.owner == actor.id])):
        return ""
    same_channel = other.local.channel == front.local.channel
    where = "A GM can **Switch** to it." if same_channel else f"It plays in <#{other.local.channel}>."
    verb = "is" if len(theirs) == 1 else "are"
    return f"🚩 {escape(some(theirs))} {verb} with **{escape(other.name)}**. {where}"
