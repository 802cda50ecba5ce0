"""Living rough, from Age of Magic: a daily Survival roll against the terrain and the weather."""

from bot.files.exports.version1_log import Version1
from bot.model.registry import Package
from bot.odds.trials import Advisor
from bot.rulesets.living_rough.advice import advice
from bot.rulesets.living_rough.buttons import LivingRoughButtons
from bot.rulesets.living_rough.rules import LivingRough
from bot.rulesets.living_rough.version1 import LivingRoughLogUpgrader
from bot.rulesets.living_rough.wording import LivingRoughWords

PACKAGE = Package(
    LivingRough,
    [LivingRoughWords(), LivingRoughButtons(), Advisor(advice), Version1(LivingRoughLogUpgrader)],
    rank=1,
)
