"""Plans, rolls and judges a traveller's daily Survival test."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from bot.model.conditions import Conditions
from bot.model.dice import Dice, Odds, map_odds, total_odds
from bot.model.records import Roll, Term, Terms, Test, modifiers, total
from bot.model.ruleset import LACKING, Plan, Scene
from bot.model.sheets import specialism
from bot.rulesets.living_rough.difficulties import difficulty
from bot.rulesets.living_rough.sheet import Traveller

HUNGER = -2
COST_OF_A_DIE = 3
POINTS_A_LEVEL = 2


class LivingRoughTest(Test, kw_only=True, tag="test"):
    """The log entry for a test. `parts` add up to the basic value, and `against` to the target."""

    against: Terms = ()

    @property
    def has_target(self) -> bool:
        return True

    @property
    def terms(self) -> Terms:
        return self.parts + self.against


def final_value(basic: float, dice: int, rolled: int) -> float:
    return basic + rolled - COST_OF_A_DIE * dice


def exposure_levels(target: float, reached: float) -> int:
    """Return the levels of exposure: one for every 2 points short of the target, rounded up."""
    return max(0, ceil((target - reached) / POINTS_A_LEVEL))


@lru_cache(1024)
def _harm_odds(short: float, risked: int) -> Odds:
    return map_odds(total_odds(risked), lambda rolled: exposure_levels(short, final_value(0, risked, rolled)))


class LivingRoughPlan(Plan):
    characters: Sequence[Traveller]
    conditions: Conditions
    parts: Terms
    basic: float
    target: float
    risked: int

    @property
    def needs_dice(self) -> bool:
        return self.basic < self.target

    def roll(self, dice: Dice) -> LivingRoughTest:
        name, faces = self.characters[0].name, dice.roll(self.risked)
        return LivingRoughTest(
            conditions=self.conditions,
            target=self.target,
            against=difficulty(self.conditions),
            parts=self.parts,
            rolls=[Roll(name, faces)],
            damage={name: exposure_levels(self.target, final_value(self.basic, self.risked, sum(faces)))},
        )

    def harm_odds(self) -> Odds:
        return _harm_odds(self.target - self.basic, self.risked)


def guide_score(guide: Traveller, conditions: Conditions) -> float:
    """Return the score that a guide offers, without bonuses. Underground, it may be their Mining."""
    return max(guide.survival, guide.mining) if conditions.terrain == "underground" else guide.survival


def _guided(key: str, own: float, guide: Traveller | None, conditions: Conditions) -> Terms:
    if guide and (offered := guide_score(guide, conditions)) > own:
        return Term(key, own), Term(f"guide:{guide.name}", (offered - own) / 2)  # This averages the two.
    return (Term(key, own),)


def _skill_terms(traveller: Traveller, conditions: Conditions, guide: Traveller | None) -> Terms:
    guide = None if guide and guide.id == traveller.id else guide
    survival = _guided("survival", traveller.survival, guide, conditions) + modifiers(
        talent=traveller.talent,
        shelter=traveller.shelter,
        specialism=specialism(traveller.specialisms, conditions.terrain),
    )
    if conditions.terrain == "underground" and (traveller.mining or traveller.underground):
        mining = _guided("mining", traveller.mining, guide, conditions)
        return max(survival, mining + modifiers(underground=traveller.underground), key=total)
    return survival


def plan(
    scene: Scene[Traveller], traveller: Traveller, guide: Traveller | None, forage_cost: int, risked: int
) -> LivingRoughPlan:
    conditions, meal = scene.conditions, scene.meals[traveller.id]
    parts = _skill_terms(traveller, conditions, guide) + modifiers(
        st=traveller.st, wound=traveller.penalty, foraging=-forage_cost * (traveller.foraged_on == scene.day)
    )
    if meal in LACKING:
        parts += (Term(meal, HUNGER),)
    if traveller.effects:
        parts += traveller.effect_terms(harder=-1)
    basic, target = total(parts), total(difficulty(conditions))
    return LivingRoughPlan([traveller], conditions, parts, basic, target, risked if basic < target else 0)
