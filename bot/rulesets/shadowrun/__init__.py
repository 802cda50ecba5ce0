"""Shadowrun, third edition: Survival Tests alone or in a group, Karma rerolls, and tending."""

from bot.files.exports.version1_log import Version1
from bot.game.action import Commands
from bot.model.registry import Package
from bot.odds.trials import Advisor
from bot.rulesets.shadowrun.advice import advice
from bot.rulesets.shadowrun.buttons import ShadowrunButtons
from bot.rulesets.shadowrun.rerolls import SpendKarma
from bot.rulesets.shadowrun.roster_format import ROSTER_FORMAT
from bot.rulesets.shadowrun.rules import Shadowrun
from bot.rulesets.shadowrun.tending import Tend
from bot.rulesets.shadowrun.version1 import ShadowrunLogUpgrader
from bot.rulesets.shadowrun.wording.words import ShadowrunWords

_COMMANDS = Commands(
    {
        "reroll": ("spend Karma to reroll today's failed dice", SpendKarma),
        "party tend": ("look after a collapsed runner, so that they take no more damage", Tend),
    }
)

PACKAGE = Package(
    Shadowrun,
    [
        ShadowrunWords(),
        ShadowrunButtons(),
        _COMMANDS,
        Advisor(advice),
        ROSTER_FORMAT,
        Version1(ShadowrunLogUpgrader),
    ],
    rank=2,
)
