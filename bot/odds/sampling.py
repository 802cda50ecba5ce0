"""Playing many treks at once. This is the day that every rule set shares, and each adds its own tests."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, get_args

import numpy as np
from msgspec.structs import replace

from bot.game import supplies
from bot.game.party import Party
from bot.game.risks import after
from bot.odds import next_test
from bot.odds.tables import Array, Draws, Lookup, column, count, earliest, noise
from bot.odds.trek import Fate, Outlook, Trek, median, set_wounds
from bot.rules.character import FoodSetting
from bot.rules.records import State, Wounds
from bot.rules.ruleset import C, K, Meal, Scene
from bot.rules.shadowrun.survival import share

STATES: tuple[State, ...] = get_args(State)
UP, COLLAPSED, DEAD = range(3)
MEALS: tuple[Meal, ...] = get_args(Meal)
DIETS: tuple[FoodSetting, ...] = get_args(FoodSetting)

# A pair of wounds is one number: the first, plus STEP times the second.
STEP = 16
WOUNDS, HARM, FLAG = range(STEP * 64), range(64), range(2)

_MEAL = Lookup(
    lambda diet, *lacks: MEALS.index(supplies.meal_of(DIETS[diet], *map(bool, lacks))),
    *(range(len(DIETS)), FLAG, FLAG, FLAG),
)
_EVEN_SHARE = Lookup(lambda harm, sharers: share(harm, sharers, sharers - 1), HARM, HARM)


def packed(wounds: Wounds) -> int:
    return wounds[0] + STEP * min(63, wounds[1])


def unpacked(wounds: int) -> Wounds:
    return wounds % STEP, wounds // STEP


class Treks(ABC, Generic[C, K]):
    """`party` holds what is the same in every trek on the day reached, and the arrays hold the rest."""

    useful_rest: ClassVar[int]  # the fewest days that heal anything

    party: Party[C, K, Any]
    members: list[C]
    options: list[K]  # the day's possible conditions, which differ only in what the weather changes

    def __init__(self, trek: Trek, runs: int, known: dict[Hashable, Any]) -> None:
        """`known` keeps what has been worked out, for other treks by the same characters."""
        self.trek, self.runs, self.known, self.luck = trek, runs, known, np.random.default_rng(0)
        rules, members = trek.party.rules, trek.party.present

        def hurt(wounds: int, harm: int) -> int:
            set_wounds(trek.party, anyone := replace(members[0]), unpacked(wounds))
            return packed(after(anyone, harm))

        self._hurt, self._state, self._severity = known.setdefault(
            "tables",
            (
                Lookup(hurt, WOUNDS, HARM),
                Lookup(
                    lambda n, w: STATES.index(members[n].state_at(unpacked(w))), range(len(members)), WOUNDS
                ),
                Lookup(lambda wounds: round(1000 * rules.severity(unpacked(wounds))), WOUNDS),
            ),
        )
        self.places = column(range(len(members)))
        self.wounds = np.repeat(column([packed(c.wounds) for c in members]), runs, 1)
        self.settle()
        self.weather = np.zeros(runs, np.intp)  # each trek's place in `options`
        self.stores: dict[str, Array] = {}
        self._stock(trek.party)

    @staticmethod
    @abstractmethod
    def supporters(party: Party, scene: Scene) -> Hashable:
        """All that anyone's individual test takes from the others, such as who guides."""

    @abstractmethod
    def finds(self, rows: list[int]) -> Array:
        """What these characters would find by foraging."""

    @abstractmethod
    def harm(self, meals: Array, foraged: Array) -> Array:
        """What the day's tests deal to the living."""

    @abstractmethod
    def rest(self) -> None:
        """A day of it, for the living."""

    def wake(self) -> None:
        """What a new day does."""

    def settle(self) -> None:
        self.state = self._state(self.places, self.wounds)
        self.up, self.alive = self.state == UP, self.state != DEAD

    def hurt(self, harm: Array) -> None:
        self.wounds = self._hurt(self.wounds, harm * self.alive)

    def by_weather(self, values: Sequence[float]) -> Array:
        """One value for each of the day's possible conditions becomes one for each trek."""
        return np.array(values, np.int16)[self.weather]

    def deal(self, harm: Array, sharing: Array, tiers: Array) -> Array:
        """Share out each trek's harm. What does not divide goes to the lowest tiers, and in a tier by lot."""
        sharers = np.maximum(1, count(sharing))
        even = _EVEN_SHARE(harm, sharers)
        lots = noise(self.luck, sharing.size, np.uint16).reshape(sharing.shape)
        odd = earliest(tiers.astype(np.int32) * 2**16 + lots, sharing, harm - even * sharers)
        return np.asarray(even * sharing + odd)

    def _stock(self, party: Party) -> None:
        for store, stock in supplies.counted(party.supplies).items():
            self.stores[store] = np.full(self.runs, stock, np.int32)

    def _turn_weather(self, number: int) -> None:
        following = [self.trek.conditions(number, before) for before in self.options]
        options: list[Any] = list(dict.fromkeys([one for chances in following for one in chances]))
        if len(options) == 1:
            self.weather = np.zeros(self.runs, np.intp)
        else:
            self.weather = _weather_after(
                tuple([tuple([c.get(one, 0) for one in options]) for c in following])
            )(self.luck, self.weather).astype(np.intp)
        self.options = options

    def _finish_day(self) -> Array:
        """The tests that are left on a partly rolled day, which the game can plan in full."""
        harm, rows = np.zeros_like(self.wounds), {c.id: row for row, c in enumerate(self.members)}
        for option, (_, party, plans) in enumerate(next_test.situations(self.trek)):
            self._stock(party)
            for plan in plans:
                odds = plan.harm_odds()
                dealt = self.luck.choice(list(odds), self.runs, p=list(odds.values()))
                tiers = {rows[c.id]: place for place, tier in enumerate(plan.tiers()) for c in tier}
                sharing = np.broadcast_to(self.weather == option, (len(tiers), self.runs))
                harm[list(tiers)] += self.deal(dealt * sharing[0], sharing, column(tiers.values()))
        return np.asarray(harm)

    def _forage(self) -> Array:
        foraged = np.zeros_like(self.up)
        rows = [row for row, character in enumerate(self.members) if character.forages]
        if rows and "food" in self.stores:
            foraged[rows] = self.up[rows] & (self.by_weather([c.stops_foraging for c in self.options]) == 0)
            found = (self.finds(rows) * foraged[rows]).sum(0, dtype=np.int32)
            self.stores = {store: stock + found for store, stock in self.stores.items()}
        return np.asarray(foraged)

    def _without(self, store: str, eating: Array) -> Array | bool:
        """Hand out one store, worst hurt first, and mark who gets none."""
        if store not in self.stores:
            return False
        stock, mouths = self.stores[store], count(eating)
        self.stores[store], short = np.maximum(0, stock - mouths), stock < mouths
        if not short.any():
            return False
        without = np.repeat(short[None], len(eating), 0)
        if (some := np.flatnonzero(short & (stock > 0))).size:
            worst_first = -self._severity(self.wounds.take(some, 1))
            without[:, some] = ~earliest(worst_first, eating.take(some, 1), stock[some])
        return without

    def _meals(self) -> Array:
        party: Any = self.party
        diets = [supplies.diet(party, character) for character in self.members]
        eating = self.alive & column([diet in supplies.FROM_STORES for diet in diets], bool)
        nothing = column([diet == "none" for diet in diets], bool)
        no_food = nothing | self._without("food", eating)
        no_water = 0 if self.options[0].water else nothing | self._without("water", eating)
        return _MEAL(column(map(DIETS.index, diets)), "food" in self.stores, no_food, no_water)

    def _live(self, number: int) -> None:
        room = self.party.supplies.waterskins
        if self.trek.rests(number):
            self.rest()
        elif self.party.underway:
            self.hurt(self._finish_day())
        else:
            foraged = self._forage()
            self.hurt(self.harm(self._meals(), foraged))
        if room is not None:
            fills = self.trek.rests(number) or self.options[0].water
            self.stores["water"] = self.stores["water"].clip(room if fills else 0, room)
        self.settle()

    def play(self) -> Outlook:
        trek, days = self.trek, len(self.trek.legs)
        watched = slice(None) if trek.about is None else trek.watched
        falls, deaths, fell = [0.0] * days, [0.0] * days, np.zeros_like(self.up)
        party: Any = trek.party
        self.options = [party.conditions]
        for number, party in enumerate(trek.mornings()):
            if not self.alive.any():
                break
            self.party, self.members = party, party.present
            self._turn_weather(number)
            if party.day > trek.party.day:
                self.wake()
            up, alive = self.up[watched], self.alive[watched]
            self._live(number)
            fell |= ~self.up
            falls[number] = np.count_nonzero(up > self.up[watched]) / self.runs
            deaths[number] = np.count_nonzero(alive > self.alive[watched]) / self.runs
        fates = [
            Fate(character, float(down.mean()), float(1 - alive.mean()), _median(wounds))
            for character, down, alive, wounds in zip(
                trek.party.present, fell, self.alive, self.wounds, strict=True
            )
        ]
        down, dead = (float(1 - fine[watched].all(0).mean()) for fine in (self.up, self.alive))
        return Outlook(fates, down, dead, falls, deaths, self.runs)


@lru_cache(256)
def _weather_after(chances: tuple[tuple[float, ...], ...]) -> Draws:
    return Draws(lambda before: dict(enumerate(chances[before])), range(len(chances)), most=len(chances[0]))


def _median(wounds: Array) -> Wounds:
    shares = np.bincount(wounds) / len(wounds)
    return median({unpacked(int(one)): shares[one] for one in np.flatnonzero(shares)})
