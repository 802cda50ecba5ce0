"""Simulates a trek many times at once in arrays, under any rule set. Each simulation is a run."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from msgspec.structs import replace

from bot.model.conditions import Conditions
from bot.model.records import STATES, Wounds
from bot.model.ruleset import MEALS, Choices, SampledScene, Scene
from bot.model.tables import Array, column, count_marked, look_up, share_harm
from bot.odds import next_test
from bot.odds.rule_tables import TODAY, RuleTables
from bot.odds.stores import SampledStores
from bot.odds.trek import CharacterOdds, HarmfulTest, Trek, TrekOdds, median

OddsCache = dict[Hashable, Any]  # It keeps what has been worked out, for other treks to use.

_UP, _DEAD = STATES.index("up"), STATES.index("dead")
# A day's harm is explained from this many of the treks, and for this many of the characters.
_TREKS_EXPLAINED, _CHARACTERS_EXPLAINED = 500, 4


class Sampler:
    """Many runs of one trek, played a day at a time.

    `party` holds what is the same in every run on the day reached. The arrays have a row for each character
    and a column for each run.
    """

    def __init__(self, trek: Trek, runs: int, cache: OddsCache) -> None:
        self.trek, self.runs, self.cache, self.luck = trek, runs, cache, np.random.default_rng(0)
        self.party = party = trek.party
        if party.rules not in cache:
            cache[party.rules] = RuleTables(party)
        self.book: RuleTables = cache[party.rules]
        self.rows = {character.id: row for row, character in enumerate(party.present)}
        self.ties = [(self.rows[c.id], self.rows[c.tied_to]) for c in party.present if c.tied_to in self.rows]
        ends = [effect.until for character in party.present for effect in character.effects]
        self.last_days = {max(until, party.day) for until in ends if until is not None}
        self.sheets = column(map(self.book.sheets.number, party.present))
        self._set_states(column([self.book.state(c, party.day) for c in party.present]).repeat(runs, 1))
        self.legs = np.array(list(map(self.book.legs.number, [*trek.legs, None])), np.int32)
        self.rests = np.array([*map(trek.rests, range(len(trek.legs))), False])
        self.progress = np.zeros(runs, np.int32)  # Each run has this many of the trek's legs behind it.
        self.weather: Array = np.full(runs, self.book.weathers.number(party.conditions), np.int32)
        self.stores = SampledStores(party.supplies, runs)

    def _set_states(self, states: Array) -> None:
        status = self.book.status(states)
        self.states, self.up, self.alive = states, status == _UP, status != _DEAD

    def _set_out(self, number: int) -> Array:
        """Draw the day's conditions, and return the index in `legs` of each run's leg."""
        book, stranded = self.book, self.alive.any(0) > self.up.any(0)
        # If the party starts stranded, its first leg is already None. A rest needs nobody conscious.
        stranded &= number > 0 and ~look_up(self.rests, self.progress)
        legs = np.where(stranded, -1, self.progress)
        self.progress += ~stranded
        settings = book.weather_settings.number(self.trek.weather_settings(number))
        self.weather = book.next_weather(self.luck, settings, look_up(self.legs, legs), self.weather)
        self.conditions = book.as_conditions(self.weather)
        return legs

    def _by_terrain(self, runs: Array) -> Iterator[tuple[Conditions, Array]]:
        """Yield conditions and a mask for each terrain that these runs are in. Stranded runs fall behind."""
        terrains = self.book.terrain(self.conditions)
        while runs.any():
            first = runs.argmax()
            alike = runs & (terrains == terrains[first])
            yield self.book.conditions[self.conditions[first]], alike
            runs = runs & ~alike

    def _wake(self) -> None:
        """Simulate a night. Nights on which no effect ends are alike, so they share one table entry."""
        eve = self.party.day - 1
        night = self.book.eves.number(eve if eve in self.last_days else 1)
        self._set_states(self.book.night(night, self.states))

    def _finish_day(self) -> None:
        """Take the tests that are left on a partly rolled day, which the game can plan in full."""
        book = self.book
        for _, party, plans in next_test.situations(self.trek):
            self.stores = SampledStores(party.supplies, self.runs)
            treks = np.flatnonzero(self.conditions == book.conditions.number(party.conditions))
            for plan in plans if treks.size else ():
                odds = plan.harm_odds()
                harm = self.luck.choice(list(odds), treks.size, p=list(odds.values()))
                sharers = [character for tier in plan.tiers() for character in tier]
                tiers = column([rank for rank, tier in enumerate(plan.tiers()) for _ in tier])
                shares = share_harm(self.luck, harm, np.ones((len(sharers), treks.size), bool), tiers)
                plan.taken(party.day)
                for character, share in zip(sharers, shares, strict=True):
                    state = book.state(character, party.day)
                    self.states[self.rows[character.id], treks] = book.after(book.harmed(share), state)
        self._set_states(self.states)

    def _forage(self, testing: Array) -> Array:
        book, foraged = self.book, np.zeros(self.up.shape, bool)
        rows = [row for row, character in enumerate(self.party.present) if character.forages]
        if rows and "food" in self.stores.stocks:
            people = book.person(self.sheets[rows], self.states[rows])
            foraged[rows] = book.forages(self.conditions, people)
            self.states[rows] = book.foraged(foraged[rows], self.states[rows])
            self.stores.add(book.finds(self.luck, self.conditions, people).sum(0, np.int32) * testing)
        return foraged

    def _severity(self, treks: Array) -> Array:
        return self.book.severity(self.states.take(treks, 1))

    def _guide_order(self, conditions: Conditions) -> Iterator[tuple[int, int]]:
        """Yield the row and the person index of each possible guide, in the order they would take over."""
        book, party = self.book, self.party
        left = list(map(replace, party.present))
        for character in left:
            character.correct(dict.fromkeys(party.rules.tracks, 0))
        while guide := party.rules.leader(Scene(TODAY, conditions, left, {}, party.leader), ()):
            left.remove(guide)
            person = book.person(self.sheets[self.rows[guide.id]], book.state(guide, 0)).item()
            yield self.rows[guide.id], book.guides.number(book.people[person])

    def _guides(self) -> Array:
        guides = np.full(self.runs, self.book.guides.number(None), np.int32)
        for conditions, unguided in self._by_terrain(self.up.any(0)):
            key = self.party.rules, self.party.leader, conditions.terrain, self.sheets.tobytes()
            if key not in self.cache:
                self.cache[key] = list(self._guide_order(conditions))
            for row, guide in self.cache[key]:
                np.putmask(guides, unguided & self.up[row], guide)
                if not (unguided := unguided & ~self.up[row]).any():
                    break
        return guides

    def _with_partners(self, people: Array) -> Array:
        joined = people.copy() if self.ties else people
        for one, other in self.ties:
            joined[[one, other]] = self.book.joined(joined[[one, other]], people[[other, one]])
        return joined

    def _runs_with_group_test(self) -> Array:
        """Return a mask of the runs with a group test, which needs two alive and one of them conscious."""
        if not self.party.rules.together(Choices()):
            return np.zeros(self.runs, bool)
        return np.asarray((count_marked(self.alive) > 1) & self.up.any(0))

    def _take_tests(self, testing: Array) -> tuple[Array, Array, Array]:
        """Simulate a day's tests in the runs marked. Return everyone's person, meal and outcome by run."""
        book, party = self.book, self.party
        untested = None if testing.all() else self.states.copy()
        foraged = self._forage(testing)
        wet = book.free_water(self.conditions).view(bool)
        wet = wet[:1] if wet.all() or not wet.any() else wet  # One value for all is quicker.
        meals = self.stores.share_out(party, wet, self.alive & testing, self._severity)
        people = book.person(self.sheets, self.states)
        grouped = self._runs_with_group_test()
        outcomes = np.empty_like(people)
        if not grouped.all():
            settings = book.setting(self.conditions, self._guides())
            outcomes = book.test(self.luck, settings, meals, self._with_partners(people))
        for _, alike in self._by_terrain(grouped):
            treks = slice(None) if alike.all() else np.flatnonzero(alike)
            meals = np.broadcast_to(meals, people.shape)
            arrays = self.conditions, people, meals, foraged, self.up, self.alive
            crowd = SampledScene(party.present, party.leader, *[array[..., treks] for array in arrays])
            outcomes[:, treks] = book.harmed(book.group(self.luck, crowd))
        states = book.after(outcomes, self.states)
        if untested is not None:
            states, outcomes = (
                np.where(testing, states, untested),
                np.where(testing, outcomes, book.harmed(0)),
            )
        self._set_states(states)
        return people, meals, outcomes

    def _rest(self, resting: Array, legs: Array) -> None:
        """Simulate a day's rest in the runs marked."""
        book, last = self.book, np.flatnonzero(self.rests)[-1]
        states = np.where(resting, book.rest(self.luck, self.states), self.states)
        if (done := legs == last).any():  # Without their unfinished healing, many states are the same.
            states = np.where(done, book.done_resting(states), states)
        self._set_states(states)

    def _harmful_tests(self, day: int, people: Array, meals: Array, outcomes: Array) -> list[HarmfulTest]:
        """Return the tests of those whom a day harms most, as they were in a trek where it harmed them."""
        book, rules, watched = self.book, self.party.rules, self.trek.watched
        harm = book.harm(outcomes[watched, :_TREKS_EXPLAINED])
        expected = harm.mean(1)
        worst = [int(row) for row in np.argsort(-expected)[:_CHARACTERS_EXPLAINED] if expected[row]]
        if not worst:
            return []
        run = np.flatnonzero(harm[worst[0]])[0]
        everyone = [book.people[person] for person in people[:, run].tolist()]
        eaten = np.broadcast_to(meals, people.shape)[:, run].tolist()
        by_id = {character.id: MEALS[meal] for character, meal in zip(everyone, eaten, strict=True)}
        scene = Scene(TODAY, book.weathers[self.weather[run]], everyone, by_id, self.party.leader)
        weights = {watched[row]: float(expected[row]) for row in worst}
        testing = everyone if rules.together(Choices()) else [everyone[row] for row in weights]
        return [
            HarmfulTest(day, sum([weights.get(self.rows[c.id], 0) for c in plan.characters]), plan)
            for plan in rules.plans(scene, [character for character in testing if not character.dead])
        ]

    def spread(self, row: int) -> dict[Wounds, float]:
        """Return one character's odds of each set of wounds, as its share of the simulated runs."""
        shares, spread = np.bincount(self.states[row]) / self.runs, Counter[Wounds]()
        for state in np.flatnonzero(shares):
            spread[self.book.states[state].wounds] += shares[state]
        return dict(spread)

    def play(self, *, explain: bool = False) -> TrekOdds:
        trek, days = self.trek, len(self.trek.legs)
        watched = slice(None) if trek.about is None else trek.watched
        falls, deaths, fell = [0.0] * days, [0.0] * days, np.zeros_like(self.up)
        harmful: list[HarmfulTest] = []
        for number, party in enumerate(trek.mornings()):
            if not self.alive.any():
                break
            self.party = party
            if party.day > trek.party.day:
                self._wake()
            legs = self._set_out(number)
            up, alive, resting = self.up[watched], self.alive[watched], look_up(self.rests, legs)
            if resting.any():
                self._rest(resting, legs)
            if party.underway:
                self._finish_day()
                harmful += next_test.harmful_tests(trek) if explain else []
            elif not resting.all():
                tests = self._take_tests(~resting)
                harmful += self._harmful_tests(number, *tests) if explain else []
            self.stores.carry_water(resting | self.book.at_water(self.conditions).view(bool))
            fell |= ~self.up
            dying = (alive > self.alive[watched]).any(0)
            falls[number] = np.count_nonzero(dying | (up > self.up[watched]).any(0)) / self.runs
            deaths[number] = np.count_nonzero(dying) / self.runs
        collapsed, died = fell.mean(1).tolist(), (~self.alive).mean(1).tolist()
        likely = [median(self.spread(row)) for row in self.rows.values()]
        fates = list(map(CharacterOdds, trek.party.present, collapsed, died, likely))
        down, dead = (float(1 - fine[watched].all(0).mean()) for fine in (self.up, self.alive))
        stranded = float(((self.progress < days) & self.alive.any(0)).mean()) if trek.route else 0
        return TrekOdds(fates, down, dead, falls, deaths, self.runs, harmful, stranded)
