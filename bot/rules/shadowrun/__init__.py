"""The Survival Test of Shadowrun, third edition."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from bot.rules.conditions import MAX_DIFFICULTY
from bot.rules.records import MAX_WOUND, Wounds
from bot.rules.ruleset import Choices, Ruleset, Scene, TestKind
from bot.rules.shadowrun import foraging, planning, sheet
from bot.rules.shadowrun.karma import Reroll
from bot.rules.shadowrun.sampled_group import SampledGroup
from bot.rules.shadowrun.sheet import BOXES, LEVELS, SERIOUS, Runner
from bot.rules.shadowrun.survival import SurvivalPlan, SurvivalTest
from bot.rules.shadowrun.targets import MAX_EXERTION, Effort, Ground, RunnerHouseRules
from bot.rules.sheets import BadField
from bot.text.numbers import whole
from bot.text.refusal import Refusal


class Shadowrun(Ruleset[Runner, Ground], frozen=True):
    title: ClassVar = "Shadowrun"
    character_type: ClassVar = Runner
    conditions_type: ClassVar = Ground
    event_types: ClassVar = (SurvivalTest, Reroll)
    sheet: ClassVar = sheet.READERS
    required: ClassVar = ("survival", "body", "willpower")
    sample: ClassVar = (
        {"name": "Wren", "survival": "5", "body": "4", "willpower": "3", "gear": "full", "karma": "3"},
        {
            "name": "Moth",
            "survival": "3",
            "body": "3",
            "willpower": "5",
            "specialisms": "desert 5",
            "gear": "partial",
            "karma": "2",
        },
        {"name": "Anvil", "survival": "2", "body": "9", "willpower": "3", "gear": "partial", "karma": "1"},
        {"name": "Static", "survival": "0", "body": "2", "willpower": "6", "clothing": "2", "karma": "1"},
    )
    tracks: ClassVar = ("stun", "physical")
    max_wounds: ClassVar = (BOXES, MAX_WOUND)
    corrections: ClassVar = ("stun", "physical", "exposure")
    leader_keywords: ClassVar = ("auto",)

    house_rules: RunnerHouseRules = RunnerHouseRules()
    test: TestKind = "group"
    exertion: Annotated[int, Meta(ge=0, le=MAX_EXERTION)] = 0
    climate_control: bool = False

    @property
    def effort(self) -> Effort:
        return Effort(self.house_rules, self.exertion, self.climate_control)

    def read_difficulty(self, typed: object) -> float:
        return float(whole(typed, 0, MAX_DIFFICULTY))

    def read_wound(self, typed: object) -> int:
        word = str(typed).strip().lower()
        try:
            return next((lv.boxes for lv in LEVELS if word in (lv.key, lv.key[0])), 0) or whole(typed, 0, 100)
        except Refusal as refusal:
            raise Refusal(f"{refusal} It can also be L, M, S or D.") from None

    def severity(self, wounds: Wounds) -> float:
        # The fuller track decides, and the other breaks ties.
        return (max(wounds) + min(wounds) / 100) / BOXES

    def serious(self, wounds: Wounds) -> bool:
        return max(wounds) >= SERIOUS

    def check_choices(self, choices: Choices) -> None:
        if choices.dice is not None:
            raise Refusal("The option “dice” means nothing in a Shadowrun party.")
        if choices.leader and not self.together(choices):
            raise Refusal("Individual tests have no leader. Only a Group Test of everyone waiting does.")

    def check_sheet(self, fields: Mapping[str, object], character: Runner) -> None:
        if "karma_spent" in fields and character.karma_spent > character.karma:
            raise BadField("karma_spent", f"{character.name}'s Karma Pool is only {character.karma}.")

    def together(self, choices: Choices) -> bool:
        return (choices.test or self.test) == "group"

    def leader(self, scene: Scene[Runner, Ground], testing: Sequence[Runner]) -> Runner | None:
        return next((plan.leader for plan in self.plans(scene, testing) if len(plan.characters) > 1), None)

    def plans(self, scene: Scene[Runner, Ground], testing: Sequence[Runner]) -> list[SurvivalPlan]:
        return planning.plans(scene, testing, self.effort, self.together(scene.choices))

    def forage_plan(self, character: Runner, conditions: Ground) -> foraging.RunnerForaging:
        return foraging.plan(character, conditions)

    def sampled_group(self, conditions: Sequence[Ground], people: Sequence[Runner]) -> SampledGroup:
        return SampledGroup(self.effort, conditions, people)

    def morning(self, character: Runner) -> None:
        character.wake()
        if self.house_rules.karma_refresh == "daily":
            character.karma_spent = 0
