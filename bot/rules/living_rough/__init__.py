"""Living rough, from Age of Magic."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.rules.conditions import MAX_DIFFICULTY, Conditions
from bot.rules.living_rough import foraging, sheet, survival
from bot.rules.living_rough.sheet import DAYS_TO_HEAL, FATAL, SERIOUS, RoughHouseRules, Traveller
from bot.rules.living_rough.survival import RoughPlan, RoughTest
from bot.rules.records import Wounds
from bot.rules.ruleset import Choices, Ruleset, Scene
from bot.rules.sheets import BadField
from bot.text.numbers import score, whole
from bot.text.refusal import Refusal


class LivingRough(Ruleset[Traveller], frozen=True):
    title: ClassVar = "Living rough"
    character_type: ClassVar = Traveller
    conditions_type: ClassVar = Conditions
    event_types: ClassVar = (RoughTest,)
    sheet: ClassVar = sheet.READERS
    required: ClassVar = ("survival", "st")
    sample: ClassVar = (
        {"name": "Ilka", "survival": "6", "st": "4", "talent": "2"},
        {"name": "Tomas", "survival": "3", "st": "-0.5"},
        {"name": "Brannoc", "survival": "2", "st": "3", "mining": "5", "underground": "1"},
        {"name": "Sefa", "survival": "4", "st": "1", "shelter": "1", "specialisms": "desert 2, arctic 1/2"},
    )
    tracks: ClassVar = ("exposure", "other")
    max_wounds: ClassVar = (FATAL, FATAL)
    corrections: ClassVar = ("exposure", "other")
    leader_keywords: ClassVar = ("auto", "nobody")
    useful_rest: ClassVar = DAYS_TO_HEAL

    house_rules: RoughHouseRules = RoughHouseRules()

    def read_difficulty(self, typed: object) -> float:
        return score(typed, -MAX_DIFFICULTY, MAX_DIFFICULTY)

    def read_wound(self, typed: object) -> int:
        return whole(typed, 0, 100)

    def severity(self, wounds: Wounds) -> float:
        return max(wounds) / FATAL

    def serious(self, wounds: Wounds) -> bool:
        return max(wounds) >= SERIOUS

    def check_choices(self, choices: Choices) -> None:
        if choices.test == "group":
            raise Refusal("The option “test: group” means nothing in a Living rough party.")
        if (choices.dice or 0) > (most := self.house_rules.max_dice):
            raise Refusal(f"This party risks 0 to {most} dice, not {choices.dice}.")

    def check_sheet(self, fields: Mapping[str, object], character: Traveller) -> None:
        if "dice" in fields and character.dice > (most := self.house_rules.max_dice):
            raise BadField("dice", f"This party risks at most {most}.")

    def together(self, choices: Choices) -> bool:
        return False

    def leader(self, scene: Scene[Traveller], testing: Sequence[Traveller]) -> Traveller | None:
        if (chosen := scene.chosen_leader) or scene.leader == "nobody":
            return chosen
        able = [traveller for traveller in scene.characters if traveller.able(scene.day)]
        return max(able, key=lambda guide: survival.guidance(guide, scene.conditions), default=None)

    def plans(self, scene: Scene[Traveller], testing: Sequence[Traveller]) -> list[RoughPlan]:
        guide, house = self.leader(scene, testing), self.house_rules
        return [
            survival.plan(
                traveller,
                scene.conditions,
                guide,
                scene.meals[traveller.id],
                house.forage_cost * (traveller.foraged_on == scene.day),
                house.risked(traveller, scene.choices.dice),
            )
            for traveller in testing
        ]

    def forage_plan(self, character: Traveller, conditions: Conditions) -> foraging.RoughForaging:
        return foraging.plan(character, conditions, self.house_rules.risked(character))
