"""What the party could do differently, found by trying each change on the same trek."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from math import hypot, sqrt
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from bot.game.action import Action, History, perform
from bot.game.carrying import FollowAdvice
from bot.game.characters import EditCharacter
from bot.game.foraging import SetForaging
from bot.game.intent import Actor
from bot.game.legs import show_route
from bot.game.restocking import SetSupplies
from bot.game.routes import Delay, TakeRoute
from bot.game.settings import Configure
from bot.game.supplies import finds_nothing
from bot.game.tending import Tend
from bot.odds.outlook import outlook, runs_for
from bot.odds.trek import Fate, Outlook, Trek
from bot.rules.character import Character
from bot.rules.dice import Dice, mean
from bot.rules.living_rough import LivingRough
from bot.rules.ruleset import Choices
from bot.text.refusal import Refusal

MAX_LINES = 3
WORTH_SAYING = 0.01
RISK_BEGINS = 0.1
WORTH_A_NAME = 0.05  # one character's gain, unless it halves their risk
# For all of the changes tried: character-days to sample.
WORK, FEWEST_RUNS = 2_400_000, 200

_GM = Actor(None, is_gm=True)


class Change(NamedTuple):
    topic: str  # only the best change on a topic is advised
    steps: Sequence[Action]
    trek: Trek  # as it is after them

    @property
    def action(self) -> Action:
        """A route that is only planned cannot be changed, so it is taken as it would be."""
        if self.trek.planned and self.trek.route and isinstance(self.steps[0], Delay):
            return FollowAdvice.of(TakeRoute(legs=show_route(self.trek.route)))
        return FollowAdvice.of(*self.steps)


class Effect(NamedTuple):
    """`whose` is None for a headline figure, which is about everyone in view."""

    risk: Literal["down", "death"]
    whose: Character | None
    before: float
    after: float


class Advice(NamedTuple):
    change: Change
    effect: Effect
    outlook: Outlook


def _doing(trek: Trek, topic: str, *actions: Action) -> Iterator[Change]:
    """Nothing, if the game would refuse it."""
    party = trek.party
    with suppress(Refusal):
        for action in actions:
            party = perform(action, party, _GM, Dice(), 0, History()).party
        yield Change(topic, actions, replace(trek, party=party))


def _enough(trek: Trek, short: Iterable[str]) -> SetSupplies:
    """The least that lasts: in hand until a store is first filled, and in the waterskins after that."""
    stores, amounts = trek.party.supplies, {}
    for store in short:
        first, *later = map(sum, trek.stretches()[store])
        if first > getattr(stores, store):
            amounts[store] = first
        if max(later, default=0) > max(first, stores.waterskins or 0):
            amounts["waterskins"] = max(later)
    return SetSupplies(**amounts)


def _best_forager(trek: Trek) -> Character | None:
    """Of those who are free to, and can find something on the way."""
    party, places = trek.party, {place.terrain: place for place in trek.places()}.values()

    def finds(character: Character) -> float:
        return sum([mean(party.rules.forage_plan(character, place).odds()) for place in places])

    free = [character for character in party.present if character.state == "up" and not character.forages]
    best = max(free, key=finds, default=None)
    return best if best and finds(best) else None


def _feeding(trek: Trek) -> Iterator[Change]:
    party = trek.party
    foragers = [character for character in party.present if character.forages]
    if short := trek.lasting():
        yield from _doing(trek, "carry", _enough(trek, short))
        if (best := _best_forager(trek)) and not finds_nothing(party, best):
            yield from _doing(trek, "forage", SetForaging(character=best.name))
    # Even with too little food: a hunt that finds nothing only makes the forager's days harder.
    if foragers and party.supplies.food is not None:
        yield from _doing(trek, "forage", *[SetForaging(character=c.name, enabled=False) for c in foragers])
    if party.food == "none" or (party.supplies.food is None and party.food != "rations"):
        yield from _doing(trek, "carry", Configure(food="rations"))


def _testing(trek: Trek, by_risk: list[Character]) -> Iterator[Change]:
    party, rules = trek.party, trek.party.rules
    if len(party.present) > 1:
        yield from _doing(
            trek, "test", Configure(test="individual" if rules.together(Choices()) else "group")
        )
        if party.leader != "auto":
            yield from _doing(trek, "leader", Configure(leader="auto"))
    if isinstance(rules, LivingRough):
        house, travellers = rules.house_rules, list[Any](by_risk)
        usual = house.risked(travellers[0])
        for dice in sorted({house.max_dice, max(0, usual - 1), 0}):
            everyone = sorted(travellers, key=lambda traveller: traveller.id)
            changing = everyone if dice == house.max_dice else travellers[:1]
            if edits := [
                EditCharacter(ruleset=party.ruleset, character=traveller.name, sheet={"dice": dice})
                for traveller in changing
                if house.risked(traveller) != dice
            ]:
                yield from _doing(trek, "dice", *edits)


def _tending(trek: Trek, base: Outlook) -> Iterator[Change]:
    """The carer is whoever will stay on their feet best, and is free to."""
    sturdiest = [fate.character for fate in sorted(base.fates, key=lambda fate: (fate.collapse, fate.death))]
    tended = 0
    for patient in [trek.party.present[place] for place in trek.watched]:
        if patient.state == "collapsed" and tended < MAX_LINES:
            offers = (Tend(character=patient.name, carer=carer.name) for carer in sturdiest)
            if change := next((c for tend in offers for c in _doing(trek, f"tend {patient.id}", tend)), None):
                tended += 1
                yield change


def _resting(trek: Trek) -> Iterator[Change]:
    """Only the route's own rests are known to be in a safe place. Each is tried long enough to heal more."""
    party, route = trek.party, trek.party.route or ()
    useful = party.rules.useful_rest
    starts = accumulate([leg.days for leg in route], initial=int(party.partly_rolled))
    rests = [
        (number, start)
        for (number, leg), start in zip(enumerate(route), starts, strict=False)
        if start + leg.days < len(trek.legs) and trek.rests(start)
    ]
    for number, start in rests[:MAX_LINES]:
        days = useful - route[number].days % useful
        for change in _doing(trek, "rest", Delay(days=days, leg=number)):
            legs = [*trek.legs[:start], *[route[number]] * days, *trek.legs[start:]]
            longer = replace(change.trek, legs=legs, route=trek.route and change.trek.party.route)
            yield change._replace(trek=longer)


def shelter_needed(trek: Trek, base: Outlook) -> int | None:
    """The day on which the risk becomes real, if a rest before it would have wounds to heal."""
    safe = sum([risk < RISK_BEGINS for risk in accumulate(base.falls)])
    hurt = any(any(trek.party.present[place].wounds) for place in trek.watched)
    if safe == len(base.falls) or not (safe or hurt) or (safe and trek.rests(safe - 1)):
        return None
    return trek.first_day + safe


def _noise(before: float, after: float, base: Outlook, tried: Outlook) -> float:
    """The least gain that sampling would not give by luck."""
    errors = [sqrt(max(0.01, p * (1 - p)) / o.runs) for p, o in ((before, base), (after, tried)) if o.runs]
    return max(WORTH_SAYING, 3 * hypot(*errors))


def _toll(fates: Iterable[Fate]) -> float:
    return sum([fate.collapse + 2 * fate.death for fate in fates])


def _gains(pairs: Sequence[tuple[Fate, Fate]]) -> list[Effect]:
    """What each would gain that is worth their name, the most first."""
    gains = [Effect("death", before.character, before.death, after.death) for before, after in pairs]
    gains += [Effect("down", before.character, before.collapse, after.collapse) for before, after in pairs]
    gains = [gain for gain in gains if gain.before - gain.after >= min(WORTH_A_NAME, gain.before / 2)]
    return sorted(gains, key=lambda gain: (gain.after - gain.before) * (1 + (gain.risk == "death")))


def _effect(trek: Trek, base: Outlook, tried: Outlook) -> Effect | None:
    """The best that it does: for the heroes, else for all, else for a hireling. None if it costs lives."""
    pairs = [(base.fates[place], tried.fates[place]) for place in trek.watched]
    heroes = [pair for pair in pairs if not pair[0].character.hireling]
    luck = max(WORTH_SAYING, tried.margin)

    def costs_lives(some: Sequence[tuple[Fate, Fate]]) -> bool:
        return sum([after.death - before.death for before, after in some]) > luck

    def best(effects: Iterable[Effect], *, fells_more: bool) -> Effect | None:
        worthwhile = [e for e in effects if e.risk == "death" or not fells_more]  # only a life is worth that
        real = (e for e in worthwhile if e.before - e.after >= _noise(e.before, e.after, base, tried))
        return next(real, None)

    if 0 < len(heroes) < len(pairs):
        if costs_lives(heroes):
            return None
        fells_heroes = sum([after.collapse - before.collapse for before, after in heroes]) > luck
        if (gain := best(_gains(heroes), fells_more=fells_heroes)) or fells_heroes:
            return gain
    if costs_lives(pairs):
        return None
    headlines = [
        Effect("down", None, base.someone_down, tried.someone_down),
        Effect("death", None, base.someone_dead, tried.someone_dead),
    ]
    return best(
        [*headlines, *_gains(pairs)], fells_more=tried.someone_down > base.someone_down + WORTH_SAYING
    )


def at_risk(trek: Trek, base: Outlook) -> list[Character]:
    """The heroes first, and the worst first."""
    fates = [base.fates[place] for place in trek.watched if base.fates[place].collapse >= WORTH_SAYING]
    fates.sort(key=lambda fate: (fate.character.hireling, -fate.death, -fate.collapse))
    return [fate.character for fate in fates]


def _cost(trek: Trek, advice: Advice) -> tuple[float, ...]:
    """Where there are hirelings, the heroes' fate comes before everyone's."""
    effect, fates = advice.effect, [advice.outlook.fates[place] for place in trek.watched]
    heroes = [fate for fate in fates if not fate.character.hireling]
    headline = effect.after if (effect.risk, effect.whose) == ("down", None) else 1
    return round(_toll(heroes), 2) if len(heroes) < len(fates) else 0, round(headline, 2), _toll(fates)


def advise(trek: Trek, base: Outlook) -> list[Advice]:
    """The best first."""
    if not (endangered := at_risk(trek, base)):
        return []
    changes = [*_feeding(trek), *_tending(trek, base), *_testing(trek, endangered), *_resting(trek)]
    size = sum([len(change.trek.legs) for change in changes]) * len(base.fates)
    runs, known = min(runs_for(trek), max(FEWEST_RUNS, WORK // max(1, size))), dict[Hashable, Any]()
    found = []
    for change in changes:
        tried = outlook(change.trek, runs, known)
        if effect := _effect(trek, base, tried):
            found.append(Advice(change, effect, tried))
    best: dict[str, Advice] = {}
    for advice in sorted(found, key=lambda advice: _cost(trek, advice)):
        best.setdefault(advice.change.topic, advice)
    return list(best.values())[:MAX_LINES]
