"""Lists the changes that a party could make before a trek, for the advice to try."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.game.action import Action, History, perform
from bot.game.characters.members import EditCharacter
from bot.game.intent import Actor
from bot.game.nested_actions import FollowAdvice
from bot.game.settings import Configure
from bot.game.supplies.food_and_water import finds_nothing
from bot.game.supplies.foraging import SetForaging
from bot.game.supplies.restocking import SetSupplies
from bot.game.travel.route_parser import show_route
from bot.game.travel.routes import Delay, TakeRoute
from bot.model.character import Character
from bot.model.dice import Dice, mean
from bot.model.registry import package
from bot.odds.trek import Trek, TrekOdds, days_before_route
from bot.text.phrases import join_some, join_words, plural, when
from bot.text.refusal import Refusal

MAX_RESTS = 3  # A longer stay is tried at this many of a route's rests.

_GM = Actor(None, is_gm=True)


class Trial(NamedTuple):
    """A change that the party could make, and the trek as it would be afterwards."""

    topic: str  # Only the best trial on each topic is advised.
    words: str
    steps: Sequence[Action]
    trek: Trek  # This is the trek after the change.
    at_risk_to: int | None = None  # The change could harm this character, so it must be shown to help them.
    joins: bool = False  # If so, it is also tried together with the others that have this set.
    label: str = ""  # Its button says this, if the words are too long for it.

    @property
    def action(self) -> Action:
        """Return what its button does. A planned route cannot be delayed, so it is taken with the delay."""
        route = show_route(self.trek.route) if self.trek.planned and self.trek.route else None
        if route and isinstance(self.steps[0], Delay):
            return FollowAdvice.of(TakeRoute(legs=route))
        return replace(FollowAdvice.of(*self.steps), route=route)


class Advisor(NamedTuple):
    """The part of a rule set's package that proposes changes of its own for the odds to try."""

    trials: Callable[[Trek, TrekOdds], Iterable[Trial]] = lambda *_: ()


def try_change(trek: Trek, topic: str, words: str, *steps: Action, label: str = "") -> Iterator[Trial]:
    """Yield a trial of these steps, unless the game would refuse them."""
    with suppress(Refusal):
        party = perform(FollowAdvice.of(*steps), trek.party, _GM, Dice(), 0, History()).party
        yield Trial(topic, words, steps, replace(trek, party=party), label=label)


def _short_names(characters: Sequence[Character]) -> str:
    return join_some([character.name for character in characters], 2 if len(characters) <= 2 else 1)


def try_sheet_edit(
    trek: Trek, topic: str, who: Sequence[Character], doing: str, **sheet: int | str
) -> Iterator[Trial]:
    """Yield a trial of the same change to each of these characters' sheets."""
    if who:
        steps = [
            EditCharacter(ruleset=trek.party.ruleset, character=one.name, sheet={**sheet}) for one in who
        ]
        names = "everyone" if 2 < len(who) == len(trek.party.present) else _short_names(who)
        yield from try_change(
            trek, topic, f"Have {names} {doing}", *steps, label=doing[0].upper() + doing[1:]
        )


def also_combined(trials: Iterable[Trial]) -> Iterator[Trial]:
    """Mark these trials to be tried all at once, as well as one by one."""
    return (trial._replace(joins=True) for trial in trials)


def combined_trial(trek: Trek, trials: Sequence[Trial]) -> Iterator[Trial]:
    """Yield one trial of all the marked changes.

    Where two dangers would each kill, removing only one of them shows no gain.
    """
    if len(parts := [trial for trial in trials if trial.joins]) > 1:
        words = join_words([part.words[0].lower() + part.words[1:] for part in parts])
        steps = [step for part in parts for step in part.steps]
        yield from try_change(trek, "together", f"Together: {words}", *steps, label="Do these together")


def _supply_trial(trek: Trek, short: Iterable[str]) -> Iterator[Trial]:
    """Yield a trial of carrying just enough: in hand until a refill, and in the waterskins after it."""
    stores, amounts, more = trek.party.supplies, dict[str, Any](), []
    for store in short:
        first, *later = map(sum, trek.stretches[store])
        if (lacking := first - getattr(stores, store)) > 0:
            amounts[store] = first
            more.append(f"{lacking:,} more {store}")
        if max(later, default=0) > max(first, stores.waterskins or 0):
            amounts["waterskins"] = max(later)
            more.append(f"waterskins for {max(later):,}")
    yield from try_change(
        trek, "carry", f"Carry {join_words(more)}", SetSupplies(**amounts), label=when(more[1:], "Carry more")
    )


def _best_forager(trek: Trek) -> Character | None:
    """Return the free character who would find the most on the way, or None if none would find anything."""
    party, by_terrain = trek.party, {day.terrain: day for day in trek.daily_conditions()}

    def finds(character: Character) -> float:
        return sum([mean(party.rules.forage_plan(character, day).odds()) for day in by_terrain.values()])

    free = [character for character in party.standing if not character.forages]
    best = max(free, key=finds, default=None)
    return best if best and finds(best) else None


def _food_and_water_trials(trek: Trek) -> Iterator[Trial]:
    party = trek.party
    if short := trek.days_stores_last():
        if trek.can_stock_up:
            yield from also_combined(_supply_trial(trek, short))
        if (best := _best_forager(trek)) and not finds_nothing(party, best):
            yield from try_change(
                trek, "forage", f"Have {best.name} forage", SetForaging(character=best.name)
            )
    # Try this even when food is short, since foraging that finds nothing only makes the days harder.
    if party.supplies.food is not None and (foragers := [c for c in party.present if c.forages]):
        steps = [SetForaging(character=forager.name, enabled=False) for forager in foragers]
        yield from try_change(trek, "forage", f"Have {_short_names(foragers)} stop foraging", *steps)
    if party.food == "none" or (party.supplies.food is None and party.food != "rations"):
        yield from try_change(trek, "rations", "Eat rations", Configure(food="rations"))


def _leader_trial(trek: Trek) -> Iterator[Trial]:
    if len(trek.party.present) > 1 and trek.party.leader != "auto":
        yield from try_change(trek, "leader", "See that the best one leads", Configure(leader="auto"))


def _rest_trials(trek: Trek) -> Iterator[Trial]:
    """Yield a trial of staying at each of the route's rests for long enough to heal more.

    No other place is known to be safe.
    """
    party, route = trek.party, trek.party.route or ()
    useful = party.rules.useful_rest
    starts = accumulate([leg.days for leg in route], initial=days_before_route(party))
    rests = [
        (number, start)
        for (number, leg), start in zip(enumerate(route), starts, strict=False)
        if start + leg.days < len(trek.legs) and trek.rests(start)
    ]
    label = "Take it with a longer rest" if trek.planned else "Rest longer"
    for number, start in rests[:MAX_RESTS]:
        days = useful - route[number].days % useful
        words = f"Stay {plural(days, 'day')} longer at the rest on day {trek.first_day + start}"
        for trial in try_change(trek, "rest", words, Delay(days=days, leg=number), label=label):
            legs = [*trek.legs[:start], *[route[number]] * days, *trek.legs[start:]]
            longer = replace(trial.trek, legs=legs, route=trek.route and trial.trek.party.route)
            yield trial._replace(trek=longer)


def all_trials(trek: Trek, base: TrekOdds) -> list[Trial]:
    """Return every single change that is worth trying, including the game's own."""
    own = package(trek.party.ruleset).part(Advisor)
    return [*_food_and_water_trials(trek), *own.trials(trek, base), *_leader_trial(trek), *_rest_trials(trek)]
