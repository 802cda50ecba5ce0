"""The rules: pure functions and exact numbers, with the dice passed in."""

from typing import Any, Literal

from bot.rules.living_rough import LivingRough
from bot.rules.ruleset import Ruleset
from bot.rules.shadowrun import Shadowrun

RulesetName = Literal["living-rough", "shadowrun"]

RULESETS: dict[RulesetName, Ruleset[Any]] = {"living-rough": LivingRough(), "shadowrun": Shadowrun()}
