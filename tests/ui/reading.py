"""Cards as a reader sees them."""

import re

from bot.ui.results import result_card, why
from tests.limits import plain


def read(card):
    return plain("\n".join(filter(None, card.blocks)))


def chances_of_death(answer):
    """Return, by name, the percentage that an answer gives for each character's death."""
    text = answer.text.replace(">99% death", "99.9% death")  # A card says that only of a chance above 99.9%.
    found = re.findall(r"^(?:💀 )?(.+): (?:up to )?<?([\d.]+)% death$", text, re.MULTILINE)
    return {name: float(chance) for names, chance in found for name in names.split(", ")}


def result(game):
    return result_card.result_card(game.party, game.events, game.span)


def labels(card):
    return [button.label for button in card.buttons]


def explained(game, own=()):
    """What Why? says of the latest action."""
    return plain("\n".join(why.explanations(game.party, game.events, {game[name].id for name in own})))
