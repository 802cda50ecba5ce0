"""Odds for a party that takes Group Tests, where everyone's wounds affect everyone's next day.

The chain runs over the whole party's wounds. It is exact while that has at most `MAX_STATES`
states. From the day it has more, a fixed-seed sample of parties walks on in its place.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations, product
from math import comb, prod, sqrt
from typing import Any, NamedTuple, TypeVar

from bot.rules.character import Wounds
from bot.rules.dice import Odds
from bot.rules.odds import Chain, Spread
from bot.rules.ruleset import GroupRules, Member, Scene
from bot.rules.split import divide

MAX_STATES = 2_000
MAX_RUNS, MIN_RUNS = 2_000, 300
# Character-days of simulation. Large parties on long trips get fewer runs, and a wider margin.
WORK = 400_000

Joint = tuple[Wounds, ...]
# One day's members, with `None` for anyone who has already rolled: as a group, and one by one.
Lineup = Sequence[Member[Any] | None]


class GroupDay(NamedTuple):
    together: Lineup
    apart: Lineup


class GroupCourse(NamedTuple):
    spreads: list[list[Spread]]  # by character, then by day, from the start
    margin: float  # 0 if exact, else the widest 95% margin of any chance


T = TypeVar("T")
_Pairs = tuple[tuple[int, T], ...]


class _Together:
    """One Group Test, as a move from one joint state to the next."""

    def __init__(
        self, odds: _Pairs[float], bodies: _Pairs[int], hurt: Callable[[Wounds, int], Wounds]
    ) -> None:
        """`bodies` has the place and the Body of everyone who takes a share."""
        self._sharing, self._hurt = [index for index, _ in bodies], hurt
        self._divisions = [divide(harm, tuple([body for _, body in bodies])) for harm, _ in odds]
        self._chances = [chance for _, chance in odds]
        self._cumulative = list(accumulate(self._chances))

    def _after(self, joint: Joint, shares: list[int]) -> Joint:
        after = list(joint)
        for index, share in zip(self._sharing, shares, strict=True):
            if share:
                after[index] = self._hurt(joint[index], share)
        return tuple(after)

    def outcomes(self, joint: Joint) -> Iterator[tuple[Joint, float]]:
        for division, chance in zip(self._divisions, self._chances, strict=True):
            each = chance / comb(len(division.tied), division.drawn)
            for unlucky in combinations(division.tied, division.drawn):
                yield self._after(joint, division.shares(unlucky)), each

    def sample(self, joint: Joint, count: int, lots: random.Random) -> list[Joint]:
        return [
            self._after(joint, d.shares(lots.sample(d.tied, d.drawn) if d.drawn else ()))
            for d in lots.choices(self._divisions, cum_weights=self._cumulative, k=count)
        ]


class _Apart(NamedTuple):
    """Individual tests as such a move, for the stragglers of a partly rolled day."""

    spreads: list[Spread]

    def outcomes(self, joint: Joint) -> Iterator[tuple[Joint, float]]:
        for results in product(*self.spreads):
            yield results, prod(map(dict.__getitem__, self.spreads, results))

    def sample(self, joint: Joint, count: int, lots: random.Random) -> list[Joint]:
        each = [lots.choices(list(spread), list(spread.values()), k=count) for spread in self.spreads]
        return list(zip(*each, strict=True))


_Moves = list[tuple[Joint, float, _Together | _Apart]]


class _GroupTests:
    """The Group Test that a lineup takes from any joint state, each worked out once."""

    def __init__(self, rules: GroupRules[Any], scene: Scene[Any], lineup: Lineup) -> None:
        self.lineup, self._rules, self._scene = lineup, rules, scene
        self._hurt, self._together = cache(rules.hurt), cache(_Together)
        self._standing = cache(self._stand)
        self._tests: dict[tuple[object, ...], _Together | None] = {}

    def _stand(self, index: int, wounds: Wounds) -> object:
        member = self.lineup[index]
        state = self._rules.state(member.character, wounds) if member else "dead"
        return self._rules.group_penalty(wounds) if state == "up" else state

    def at(self, joint: Joint) -> _Together | None:
        """`None` if there is no group to test."""
        key = tuple(map(self._standing, range(len(joint)), joint))
        if key not in self._tests:
            self._tests[key] = self._work_out(joint, key)
        return self._tests[key]

    def _work_out(self, joint: Joint, standing: tuple[object, ...]) -> _Together | None:
        rules = self._rules
        living = {i: m.wounded(joint[i]) for i, m in enumerate(self.lineup) if m and standing[i] != "dead"}
        if not rules.can_group(group := list(living.values())):
            return None
        bodies = {i: rules.toughness(m.character) for i, m in living.items() if standing[i] != "collapsed"}
        return self._together(
            tuple(rules.group_harm_odds(group, self._scene).items()), tuple(bodies.items()), self._hurt
        )


class _Walk:
    """Steps the joint chain: exactly while it can, then by sampling."""

    def __init__(self, runs: int) -> None:
        self.runs, self.sampling = runs, False
        self._lots, self._run_weight = random.Random(0), 0.0

    def step(self, moves: _Moves) -> dict[Joint, float]:
        if not self.sampling and (exact := self._exact(moves)) is not None:
            return exact
        after: dict[Joint, float] = defaultdict(float)
        for (joint, _, move), count in zip(
            moves, self._share_runs([weight for _, weight, _ in moves]), strict=True
        ):
            for result in move.sample(joint, count, self._lots):
                after[result] += self._run_weight
        return after

    def _exact(self, moves: _Moves) -> dict[Joint, float] | None:
        after: dict[Joint, float] = defaultdict(float)
        for joint, weight, move in moves:
            for result, chance in move.outcomes(joint):
                after[result] += weight * chance
                if len(after) > MAX_STATES:
                    return None
        return after

    def _share_runs(self, weights: list[float]) -> list[int]:
        if self.sampling:
            return [round(weight / self._run_weight) for weight in weights]
        weights = [weight or 1e-300 for weight in weights]  # a possible state may have rounded to 0
        self.sampling, self._run_weight = True, sum(weights) / self.runs
        picked = Counter(self._lots.choices(range(len(weights)), weights, k=self.runs))
        return [picked[index] for index in range(len(weights))]


def _add_margins(spreads: list[Spread], joints: dict[Joint, float]) -> None:
    for index, spread in enumerate(spreads):
        for joint, weight in joints.items():
            wounds = joint[index]
            spread[wounds] = spread.get(wounds, 0) + weight


def group_course(
    rules: GroupRules[Any], scene: Scene[Any], start: Joint, days: Sequence[GroupDay]
) -> GroupCourse:
    walk = _Walk(max(MIN_RUNS, min(MAX_RUNS, WORK // (len(start) * len(days)))))
    tests, chains = _GroupTests(rules, scene, days[0].together), [Chain(rules, scene) for _ in start]
    joints: dict[Joint, float] = {start: 1.0}
    # A party with no group left never gets one back, so from then on each member has their own chain.
    scattered: list[Spread] = [{} for _ in start]
    history = [[{wounds: 1.0}] for wounds in start]

    for together, apart in days:
        if together != tests.lineup:
            tests = _GroupTests(rules, scene, together)
        moves: _Moves = []
        ungrouped = {}
        for joint, weight in joints.items():
            if test := tests.at(joint):
                moves.append((joint, weight, test))
            elif None in together:
                alone = map(Chain.step, chains, [{wounds: 1.0} for wounds in joint], apart)
                moves.append((joint, weight, _Apart(list(alone))))
            else:
                ungrouped[joint] = weight
        _add_margins(scattered, ungrouped)
        scattered, joints = list(map(Chain.step, chains, scattered, apart)), walk.step(moves)
        today = [dict(spread) for spread in scattered]
        _add_margins(today, joints)
        for past, spread in zip(history, today, strict=True):
            past.append(spread)
    return GroupCourse(history, 1.96 * sqrt(0.25 / walk.runs) if walk.sampling else 0)


def share_odds(rules: GroupRules[Any], scene: Scene[Any], group: Sequence[Member[Any]]) -> list[Odds]:
    """The exact odds of each member's share of one Group Test, however large the group."""
    sharing = [index for index, m in enumerate(group) if rules.state(m.character, m.wounds) == "up"]
    bodies = tuple(rules.toughness(group[index].character) for index in sharing)
    shares: list[Odds] = [defaultdict(float) if index in sharing else {0: 1.0} for index in range(len(group))]
    for harm, chance in rules.group_harm_odds(group, scene).items():
        certain, tied, drawn = divide(harm, bodies)
        for place, index in enumerate(sharing):
            unlucky = drawn / len(tied) if place in tied else 0
            shares[index][certain[place]] += chance * (1 - unlucky)
            if unlucky:
                shares[index][certain[place] + 1] += chance * unlucky
    return shares
