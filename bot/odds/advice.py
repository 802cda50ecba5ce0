"""Finds advice, by trying each change that the party could make on the same trek."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import hypot, sqrt
from typing import Literal, NamedTuple

from bot.model.character import Character
from bot.odds.estimate import runs_for, trek_odds
from bot.odds.sampler import OddsCache
from bot.odds.trek import CharacterOdds, Trek, TrekOdds
from bot.odds.trials import Trial, all_trials, combined_trial

MAX_LINES = 3
WORTH_SAYING = 0.01
RISK_BEGINS = 0.1
WORTH_A_NAME = 0.05  # Advice names a character who gains this much, or whose risk is halved.
# All of the trials together sample about this many character-days.
WORK, FEWEST_RUNS = 2_400_000, 200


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
    trials = all_trials(trek, base)
    joint = list(combined_trial(trek, trials))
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
