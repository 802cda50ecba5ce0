"""Foraging: a Survival check, and a d6 for how much it finds."""

from bot.model.conditions import Terrain
from bot.model.dice import Dice, Odds, mapped, total_odds
from bot.model.records import Forage, Roll, Term, Terms, modifiers, total
from bot.model.ruleset import ForagePlan
from bot.rulesets.fifth_edition.day import D20, chance
from bot.rulesets.fifth_edition.sheet import PENALTY, Adventurer

DCS: dict[Terrain, int] = {
    "forest": 10, "swamp": 10, "jungle": 10, "plains": 15, "foothills": 15, "park": 15,
    "arctic": 20, "desert": 20, "mountains": 20, "underground": 20, "tundra": 20,
}  # fmt: skip


class AdventurerForaging(ForagePlan):
    name: str
    parts: Terms
    dc: int
    wis: int

    @property
    def needed(self) -> int:
        return self.dc - int(total(self.parts))

    def found(self, d6: int) -> int:
        return max(1, d6 + self.wis)

    def roll(self, dice: Dice) -> Forage:
        faces, found = dice.roll(1, sides=D20), 0
        if faces[0] >= self.needed:
            faces += dice.roll(1)
            found = self.found(faces[1])
        return Forage(target=self.dc, parts=self.parts, rolls=[Roll(self.name, faces)], found=found)

    def odds(self) -> Odds:
        success = chance(self.needed)
        odds = {found: success * part for found, part in mapped(total_odds(1), self.found).items()}
        return {found: part for found, part in ({0: 1 - success} | odds).items() if part}


def plan(adventurer: Adventurer, terrain: Terrain) -> AdventurerForaging:
    parts = (Term("survival", adventurer.survival), *modifiers(exhaustion=-PENALTY * adventurer.exhaustion))
    return AdventurerForaging(adventurer.name, parts, DCS[terrain], adventurer.wis)
