"""What happened, in words. Each rule set adds its own."""

from typing import cast

from bot.game.party import Party
from bot.rulesets import package
from bot.ui.wording.words import Words


def words(party: Party) -> Words:
    return cast(Words, package(party.ruleset).words)
