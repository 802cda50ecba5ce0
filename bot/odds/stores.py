"""Tracks food and water in many runs of a trek at once, as `food_and_water.share_out` does in play."""

from collections.abc import Callable
from functools import cache

import numpy as np

from bot.game.party import Party, Supplies
from bot.game.supplies import food_and_water
from bot.model.character import FoodSetting
from bot.model.ruleset import MEALS
from bot.model.tables import Array, ahead_in_queue, column, count_marked


@cache
def _meal_indexes(diet: FoodSetting, food_counted: bool) -> list[int]:
    """Return the indexes in MEALS for lacking nothing, food, water, and both."""
    return [
        MEALS.index(food_and_water.meal_of(diet, food_counted, no_food, no_water))
        for no_water in (False, True)
        for no_food in (False, True)
    ]


def _where(marks: Array | bool, marked: Array, unmarked: Array) -> Array:
    """Choose between two arrays as `np.where` does, which is many times slower on irregular masks."""
    return np.asarray(unmarked + marks * (marked - unmarked))


class SampledStores:
    def __init__(self, stores: Supplies, runs: int) -> None:
        self.stocks: dict[str, Array] = {
            store: np.full(runs, stock, np.int32) for store, stock in food_and_water.counted(stores).items()
        }
        self.waterskins = stores.waterskins

    def add(self, found: Array) -> None:
        for stock in self.stocks.values():
            stock += found

    def share_out(self, party: Party, wet: Array, alive: Array, severity: Callable[[Array], Array]) -> Array:
        """Take a day's portions from the stores, and return everyone's meal as its index in MEALS.

        `wet` is true for runs with free water. `severity` returns how badly hurt everyone is in some runs.
        """
        diets = [food_and_water.diet(party, character) for character in party.present]
        eating = alive & column([diet in food_and_water.FROM_STORES for diet in diets], bool)
        mouths = count_marked(eating)
        if "water" in self.stocks:  # Free water is as much as they are about to drink.
            self.stocks["water"] += wet * mouths
        short = {store: stock for store, stock in self.stocks.items() if (stock < mouths).any()}
        without = {store: np.tile(stock == 0, (len(diets), 1)) for store, stock in short.items()}
        # Only where there is some, but not enough, does it matter who is worst hurt.
        scarce = np.flatnonzero(np.any([(stock > 0) & (stock < mouths) for stock in short.values()], 0))
        if scarce.size:
            ahead = ahead_in_queue(-severity(scarce), eating.take(scarce, 1))
            for store, stock in short.items():
                without[store][:, scarce] = ahead >= stock[scarce]
        self.stocks = {store: np.maximum(0, stock - mouths) for store, stock in self.stocks.items()}
        meals = np.array([_meal_indexes(diet, "food" in self.stocks) for diet in diets], np.int8)
        fed, hungry, thirsty, both = meals.T[:, :, None]
        nothing = column([diet == "none" for diet in diets], bool)
        no_food, no_water = (nothing | without.get(store, False) for store in food_and_water.STORES)
        no_water = no_water & ~wet
        return _where(no_water, _where(no_food, both, thirsty), _where(no_food, hungry, fed))

    def carry_water(self, fill: Array) -> None:
        """Keep only the water that the waterskins hold, and fill them in the runs marked by `fill`."""
        if self.waterskins is not None:
            water = self.stocks["water"]
            np.minimum(water + fill * np.int32(self.waterskins), self.waterskins, out=water)
