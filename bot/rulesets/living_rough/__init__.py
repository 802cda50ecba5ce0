"""Living rough, from Age of Magic."""

from bot.rulesets import Package
from bot.rulesets.living_rough.dice_choice import RoughOffers, advice
from bot.rulesets.living_rough.rules import LivingRough
from bot.rulesets.living_rough.words import RoughWords

PACKAGE = Package(LivingRough, RoughWords(), rank=1, offers=RoughOffers(), advice=advice)
