"""Exact odds for one character: a Markov chain over the wound track, built from the rules of play."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from bot.rules.character import Wounds
from bot.rules.ruleset import Member, Ruleset, Scene

# The chance of each state of the wounds. As with `Odds`, only the impossible has no key.
Spread = dict[Wounds, float]

_ALMOST = 1e-12


class Chain:
    """One character's day-to-day transitions, each worked out once."""

    def __init__(self, rules: Ruleset[Any], scene: Scene[Any]) -> None:
        self._rules, self._scene = rules, scene
        self._member: Member[Any] | None = None
        self._moves: dict[Wounds, list[tuple[Wounds, float]]] = {}

    def _moves_from(self, member: Member[Any], wounds: Wounds) -> list[tuple[Wounds, float]]:
        rules = self._rules
        if rules.state(member.character, wounds) == "dead":
            return [(wounds, 1.0)]
        odds = rules.harm_odds(member.wounded(wounds), self._scene)
        return [(rules.hurt(wounds, harm), chance) for harm, chance in odds.items()]

    def step(self, spread: Spread, member: Member[Any] | None) -> Spread:
        """The spread after one more day. `None` is a day without a test."""
        if member is None:
            return dict(spread)
        if member is not self._member and member != self._member:
            self._member, self._moves = member, {}
        after: Spread = defaultdict(float)
        for wounds, weight in spread.items():
            if wounds not in self._moves:
                self._moves[wounds] = self._moves_from(member, wounds)
            for result, chance in self._moves[wounds]:
                after[result] += weight * chance
        return after


def uncertain(chance: float) -> float:
    return min(1 - _ALMOST, max(_ALMOST, chance))


def chance_of(spread: dict[Any, float], event: Callable[[Any], bool]) -> float:
    """Exactly 0 or 1 only for the impossible or the certain, whatever floats round to."""
    weights = [weight for outcome, weight in spread.items() if event(outcome)]
    if len(weights) in (0, len(spread)):
        return float(bool(weights))
    return uncertain(sum(weights))
