"""The sampler under rules that it has never seen, which give it no array code and no hints."""

from collections import defaultdict
from typing import Annotated

import pytest

from bot.game.party import Leg, Party, Supplies
from bot.model.character import Character
from bot.model.conditions import Conditions
from bot.model.dice import every_way, mean, success_odds, total_odds
from bot.model.fields import track
from bot.model.ruleset import Plan, Ruleset
from bot.odds.sampler import Sampler
from bot.odds.trek import Trek

FATAL, HOURS, DAYS_UNFED = 6, 8, 5


class Walker(Character, kw_only=True):
    """One track, a count of hungry days, and a mark of the last day that went short."""

    grit: int = 0
    fatigue: Annotated[int, track("Fatigue", "Levels", FATAL)] = 0
    hunger: int = 0
    deprived: bool = False

    @property
    def wounds(self):
        return (self.fatigue,)

    def state_at(self, wounds):
        return "dead" if wounds[0] >= FATAL else "up"

    def hurt(self, harm):
        self.fatigue = min(FATAL, self.fatigue + harm)

    def correct(self, amounts):
        self.fatigue = amounts["fatigue"]

    def rest(self, hours, dice):
        self.fatigue = max(0, self.fatigue - sum(dice.roll(1, sides=4)))
        return []


class Slog(Plan):
    saves: int
    hunger: int
    levels: int  # for hunger and thirst

    def harm_odds(self):
        [walker], odds = self.characters, {0: 1.0}
        for _ in range(self.saves):
            before, odds = odds, defaultdict(float)
            for harm, chance in before.items():
                for face in range(1, 21):
                    odds[harm + (face + walker.grit - 2 * (walker.fatigue + harm) < 10)] += chance / 20
        return {harm + self.levels: chance for harm, chance in odds.items()}

    def taken(self, day):
        self.characters[0].hunger, self.characters[0].deprived = self.hunger, bool(self.levels)


class Slogging(Ruleset, frozen=True):
    character_type = Walker

    def severity(self, wounds):
        return wounds[0] / FATAL

    def together(self, choices):
        return False

    def leader(self, scene, testing):
        return None

    def plans(self, scene, testing):
        def plan(walker, meal):
            hunger = walker.hunger + 1 if "no_food" in meal else 0
            saves = HOURS * (scene.conditions.terrain == "arctic")
            return Slog([walker], saves, hunger, (hunger >= DAYS_UNFED) + ("water" in meal))

        return [plan(walker, scene.meals[walker.id]) for walker in testing]

    def morning(self, character):
        if not character.deprived:
            character.fatigue = max(0, character.fatigue - 1)
        character.deprived = False


def sampled(terrain, legs, *walkers, **stores):
    party = Party(
        name="Walkers",
        ruleset="slogging",
        rules=Slogging(),
        conditions=Conditions(terrain, "clear", "spring"),
        supplies=Supplies(**stores),
        characters=[Walker(name=f"W{n}", id=n, **sheet) for n, sheet in enumerate(walkers, 1)],
    )
    sampler = Sampler(Trek(party, legs), 40_000, {})
    return sampler.play(), {wounds[0]: share for wounds, share in sampler.spread(0).items()}


def test_a_night_heals_between_two_days_of_saves():
    odds, levels = sampled("arctic", [None] * 2, {"grit": 5}, {"grit": 30})
    assert [fate.death for fate in odds.fates] == pytest.approx([0.43, 0], abs=0.01)
    assert mean(levels) == pytest.approx(4.07, abs=0.05)


@pytest.mark.parametrize(("stores", "last_day"), [({"food": 0}, 10), ({"food": 3}, 13), ({"water": 0}, 6)])
def test_what_a_test_marks_carries_on_to_later_days(stores, last_day):
    odds, _ = sampled("forest", [None] * 14, {}, **stores)
    assert odds.deaths.index(1) + 1 == last_day and odds.fates[0].likely == (FATAL,)


def test_a_rest_rolls_its_own_dice():
    _, levels = sampled("forest", [Leg("rest", 1)], {"fatigue": 3})
    assert levels == pytest.approx({0: 0.5, 1: 0.25, 2: 0.25}, abs=0.01)


def test_every_way_that_dice_can_fall_is_weighed():
    def rolled_again_after_a_six(dice):
        [first] = dice.roll(1)
        return first + sum(dice.roll(first == 6))

    assert every_way(lambda dice: sum(dice.roll(3))) == pytest.approx(total_odds(3))
    assert every_way(lambda dice: sum(die >= 8 for die in dice.against(8, 5))) == success_odds(5, 8)
    assert mean(every_way(rolled_again_after_a_six)) == pytest.approx(3.5 + 3.5 / 6)
