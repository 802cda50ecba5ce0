"""Food and water in many treks at once, as `supplies.share_out` hands them out."""

from collections.abc import Callable
from typing import get_args

import numpy as np

from bot.game import supplies
from bot.game.party import Party, Supplies
from bot.model.character import FoodSetting
from bot.model.ruleset import MEALS
from bot.model.tables import FLAGS, Array, Table, column, count, places

_DIETS: tuple[FoodSetting, ...] = get_args(FoodSetting)


def _meal(diet: FoodSetting, food_counted: bool, wet: bool, no_food: bool, no_water: bool) -> int:
    nothing = diet == "none"
    return MEALS.index(
        supplies.meal_of(diet, food_counted, nothing or no_food, (nothing or no_water) and not wet)
    )


class Stores:
    def __init__(self, stores: Supplies, runs: int) -> None:
        self.stocks: dict[str, Array] = {
            store: np.full(runs, stock, np.int32) for store, stock in supplies.counted(stores).items()
        }
        self.waterskins = stores.waterskins
        self.meal = Table(_meal, _DIETS, FLAGS, FLAGS, FLAGS, FLAGS, dtype=np.int8)

    def add(self, found: Array) -> None:
        for stock in self.stocks.values():
            stock += found

    def share_out(self, party: Party, wet: bool, alive: Array, severity: Callable[[Array], Array]) -> Array:
        """Everyone's meal, as its place in MEALS. `severity` tells how badly hurt they are in some treks."""
        diets = [supplies.diet(party, character) for character in party.present]
        eating = alive & column([diet in supplies.FROM_STORES for diet in diets], bool)
        mouths = count(eating)
        used = {store: stock for store, stock in self.stocks.items() if not (store == "water" and wet)}
        short = {store: stock for store, stock in used.items() if (stock < mouths).any()}
        without = {store: np.tile(stock == 0, (len(diets), 1)) for store, stock in short.items()}
        # Only where there is some, but not enough, does it matter who is worst hurt.
        scarce = np.flatnonzero(np.any([(stock > 0) & (stock < mouths) for stock in short.values()], 0))
        if scarce.size:
            ahead = places(-severity(scarce), eating.take(scarce, 1))
            for store, stock in short.items():
                without[store][:, scarce] = ahead >= stock[scarce]
        self.stocks |= {store: np.maximum(0, stock - mouths) for store, stock in used.items()}
        lacks = [without.get(store, False) for store in supplies.STORES]
        return self.meal(column(map(_DIETS.index, diets)), "food" in self.stocks, wet, *lacks)

    def carry_water(self, *, fill: bool) -> None:
        if self.waterskins is not None:
            water = self.stocks["water"]
            water[:] = self.waterskins if fill else np.minimum(water, self.waterskins)
