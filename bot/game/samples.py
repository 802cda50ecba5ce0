"""A ready-made party for each rule set."""

from bot.game import parties, roster
from bot.game.party import AnyParty
from bot.game.turn import Turn
from bot.rules import RulesetName

NAME = "The Long Walk"
SHEETS: dict[RulesetName, list[dict[str, str]]] = {
    "living-rough": [
        {"name": "Ilka", "survival": "6", "st": "4", "talent": "2"},
        {"name": "Tomas", "survival": "3", "st": "-0.5"},
        {"name": "Brannoc", "survival": "2", "st": "3", "mining": "5", "underground": "1"},
        {"name": "Sefa", "survival": "4", "st": "1", "shelter": "1", "specialisms": "desert 2, arctic 1/2"},
    ],
    "shadowrun": [
        {"name": "Wren", "survival": "5", "body": "4", "willpower": "3", "gear": "full"},
        {
            "name": "Moth",
            "survival": "3",
            "body": "3",
            "willpower": "5",
            "specialisms": "desert 5",
            "gear": "partial",
        },
        {"name": "Anvil", "survival": "2", "body": "9", "willpower": "3", "gear": "partial"},
        {"name": "Static", "survival": "0", "body": "2", "willpower": "6", "clothing": "2"},
    ],
}


def sample_party(ruleset: RulesetName) -> AnyParty:
    return parties.new_party(NAME, ruleset)


def fill(turn: Turn) -> None:
    parties.announce(turn)
    for sheet in SHEETS[turn.party.ruleset]:
        roster.add(turn, turn.party.ruleset, **sheet)
