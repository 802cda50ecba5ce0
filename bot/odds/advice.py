"""Finds advice, by trying each change that the party could make on the same trek."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from math import hypot, sqrt
from typing import Any, Literal, NamedTuple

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
from bot.odds.estimate import runs_for, trek_odds
from bot.odds.sampler import OddsCache
from bot.odds.trek import CharacterOdds, Trek, TrekOdds, starts_stranded
from bot.text.phrases import join_some, join_words, plural, when
from bot.text.refusal import Refusal

MAX_LINES = 3
WORTH_SAYING = 0.01
RISK_BEGINS = 0.1
WORTH_A_NAME = 0.05  # Advice names a character who gains this much, or whose risk is halved.
# All of the trials together sample about this many character-days.
WORK, FEWEST_RUNS = 2_400_000, 200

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


class Gain(NamedTuple):
    """A drop in risk from a change. `whose` is None if the risk is to anyone in the party."""

    risk: Literal["down", "death"]
    whose: Character | None
    before: float
    after: float


class Advice(NamedTuple):
    """A change that helps, with its best gain and the odds after it."""

    trial: Trial
    gain: Gain
    odds: TrekOdds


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


def _combined_trial(trek: Trek, trials: Sequence[Trial]) -> Iterator[Trial]:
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
    starts = accumulate(
        [leg.days for leg in route], initial=int(party.partly_rolled or starts_stranded(party))
    )
    rests = [
        (number, start)
        for (number, leg), start in zip(enumerate(route), starts, strict=False)
        if start + leg.days < len(trek.legs) and trek.rests(start)
    ]
    label = "Take it with a longer rest" if trek.planned else "Rest longer"
    for number, start in rests[:MAX_LINES]:
        days = useful - route[number].days % useful
        words = f"Stay {plural(days, 'day')} longer at the rest on day {trek.first_day + start}"
        for trial in try_change(trek, "rest", words, Delay(days=days, leg=number), label=label):
            legs = [*trek.legs[:start], *[route[number]] * days, *trek.legs[start:]]
            longer = replace(trial.trek, legs=legs, route=trek.route and trial.trek.party.route)
            yield trial._replace(trek=longer)


def shelter_needed(trek: Trek, base: TrekOdds) -> int | None:
    """Return the day by which to rest and heal, or None if the risk is low or a rest cannot help."""
    safe = sum([risk < RISK_BEGINS for risk in accumulate(base.falls)])
    hurt = any(any(trek.party.present[index].wounds) for index in trek.watched)
    if base.someone_down < RISK_BEGINS or safe == len(trek.legs) or len(trek.legs) == 1:
        return None
    if not (safe or hurt) or (safe and trek.rests(safe - 1)):
        return None
    return trek.first_day + safe


def _sampling_noise(before: float, after: float, base: TrekOdds, tried: TrekOdds) -> float:
    """Return the smallest gain that sampling would not give by luck."""
    errors = [sqrt(max(0.01, p * (1 - p)) / o.runs) for p, o in ((before, base), (after, tried)) if o.runs]
    return max(WORTH_SAYING, 3 * hypot(*errors))


def _harm_score(fates: Iterable[CharacterOdds]) -> float:
    """Return a score for ranking outcomes, in which a death counts double."""
    return sum([fate.collapse + 2 * fate.death for fate in fates])


def _character_gains(pairs: Sequence[tuple[CharacterOdds, CharacterOdds]]) -> list[Gain]:
    """Return the characters' own gains that are large enough to mention, the largest first."""
    gains = [Gain("death", before.character, before.death, after.death) for before, after in pairs]
    gains += [Gain("down", before.character, before.collapse, after.collapse) for before, after in pairs]
    gains = [gain for gain in gains if gain.before - gain.after >= min(WORTH_A_NAME, gain.before / 2)]
    return sorted(gains, key=lambda gain: (gain.after - gain.before) * (1 + (gain.risk == "death")))


def _gain(trial: Trial, base: TrekOdds, tried: TrekOdds) -> Gain | None:
    """Return a change's best gain, or None if it has none or costs lives.

    A gain for the main characters comes first, then the whole party's, and then a hireling's.
    """
    pairs = [(base.by_character[index], tried.by_character[index]) for index in trial.trek.watched]
    heroes = [pair for pair in pairs if not pair[0].character.hireling]
    luck = max(WORTH_SAYING, tried.margin)

    def costs_lives(some: Sequence[tuple[CharacterOdds, CharacterOdds]]) -> bool:
        return sum([after.death - before.death for before, after in some]) > luck

    def best(effects: Iterable[Gain], *, fells_more: bool) -> Gain | None:
        worthwhile = [e for e in effects if e.risk == "death" or not fells_more]
        real = (
            e for e in worthwhile if e.before - e.after >= _sampling_noise(e.before, e.after, base, tried)
        )
        return next(real, None)

    if trial.at_risk_to:
        theirs = [pair for pair in pairs if pair[0].character.id == trial.at_risk_to]
        return None if costs_lives(heroes) else best(_character_gains(theirs), fells_more=False)
    if 0 < len(heroes) < len(pairs):
        if costs_lives(heroes):
            return None
        fells_heroes = sum([after.collapse - before.collapse for before, after in heroes]) > luck
        if (gain := best(_character_gains(heroes), fells_more=fells_heroes)) or fells_heroes:
            return gain
    if costs_lives(pairs):
        return None
    headlines = [
        Gain("down", None, base.someone_down, tried.someone_down),
        Gain("death", None, base.someone_dead, tried.someone_dead),
    ]
    return best(
        [*headlines, *_character_gains(pairs)],
        fells_more=tried.someone_down > base.someone_down + WORTH_SAYING,
    )


def at_risk(trek: Trek, base: TrekOdds) -> list[Character]:
    """Return those who could collapse or die, the worst first and the hirelings last."""
    fates = [
        base.by_character[index]
        for index in trek.watched
        if base.by_character[index].collapse >= WORTH_SAYING
    ]
    fates.sort(key=lambda fate: (fate.character.hireling, -fate.death, -fate.collapse))
    return [fate.character for fate in fates]


def _advice_rank(trek: Trek, advice: Advice) -> tuple[float, ...]:
    """Return a sort key with the best advice first. Hirelings' odds count after everyone else's."""
    gain, fates = advice.gain, [advice.odds.by_character[index] for index in trek.watched]
    heroes = [fate for fate in fates if not fate.character.hireling]
    headline = gain.after if (gain.risk, gain.whose) == ("down", None) else 1
    return (
        round(_harm_score(heroes), 2) if len(heroes) < len(fates) else 0,
        round(headline, 2),
        _harm_score(fates),
    )


def advise(trek: Trek, base: TrekOdds, cache: OddsCache) -> list[Advice]:
    """Return the changes that help most, the best first. `cache` is the cache that `base` filled."""
    if not at_risk(trek, base):
        return []
    own = package(trek.party.ruleset).part(Advisor)
    trials = [
        *_food_and_water_trials(trek),
        *own.trials(trek, base),
        *_leader_trial(trek),
        *_rest_trials(trek),
    ]
    joint = list(_combined_trial(trek, trials))
    # The joint trial counts double, since it makes every change again, and deaths seldom cut it short.
    size = sum([len(trial.trek.legs) for trial in trials + 2 * joint]) * len(base.by_character)
    runs = min(runs_for(trek), max(FEWEST_RUNS, WORK // max(1, size)))
    found = []
    for trial in trials:
        tried = trek_odds(trial.trek, runs, cache)
        if gain := _gain(trial, base, tried):
            found.append(Advice(trial, gain, tried))
    found.sort(key=lambda advice: _advice_rank(trek, advice))
    rival = found[0].odds if found else base
    for trial in joint if at_risk(trek, rival) else ():  # It must beat the best single change.
        tried = trek_odds(trial.trek, runs, cache)
        if _gain(trial, rival, tried) and (gain := _gain(trial, base, tried)):
            found.insert(0, Advice(trial, gain, tried))
    best: dict[str, Advice] = {}
    for advice in found:
        best.setdefault(advice.trial.topic, advice)
    return list(best.values())[:MAX_LINES]
