"""What the party could do differently, found by trying each change on the same trek."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, groupby
from math import hypot, sqrt
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.game import itinerary
from bot.game.action import Action, History, perform
from bot.game.calendar import Rest
from bot.game.characters import EditCharacter
from bot.game.foraging import SetForaging
from bot.game.intent import Actor
from bot.game.legs import read_route, show_route
from bot.game.party import MAX_JOURNEY, Leg
from bot.game.restocking import SetSupplies
from bot.game.routes import TakeRoute
from bot.game.settings import Configure
from bot.game.tending import Tend
from bot.odds.outlook import TREKS, outlook, runs_for
from bot.odds.trek import Outlook, Trek, along
from bot.rules.character import Character
from bot.rules.dice import Dice, mean
from bot.rules.living_rough import LivingRough
from bot.rules.ruleset import Choices
from bot.text.refusal import Refusal

MAX_LINES = 3
WORTH_SAYING = 0.01
RISK_BEGINS = 0.1
WORTH_A_NAME = 0.05  # one character's gain, unless it halves their risk
# For all of the changes tried: character-days to sample, and moves to follow exactly.
WORK, MOVES, FEWEST_RUNS = 2_400_000, 30_000, 200

_GM = Actor(None, is_gm=True)


class Rests(Struct, frozen=True):
    """So many days of rest after each of these days, as they are numbered without it."""

    after: Sequence[int]
    days: int


class Change(NamedTuple):
    topic: str  # only the best change on a topic is advised
    what: Sequence[Action] | Rests
    trek: Trek
    action: Action | None  # if one action makes it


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
        yield Change(topic, actions, replace(trek, party=party), actions[0] if len(actions) == 1 else None)


def _feeding(trek: Trek) -> Iterator[Change]:
    party = trek.party
    foragers = [character for character in party.present if character.forages]
    if short := trek.lasting():
        # Set, not added to, so that its button cannot be pressed twice.
        needs = trek.needs()
        yield from _doing(trek, "carry", SetSupplies(**{store: sum(needs[store]) for store in short}))
        place = trek.places()[len(trek.legs) // 2]
        if free := [c for c in party.present if c.state == "up" and not c.forages]:
            best = max(free, key=lambda character: mean(party.rules.forage_plan(character, place).odds()))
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


def _with_rests(trek: Trek, after: Sequence[int], days: int) -> Change:
    """`after` has how many of the trek's days come before each rest."""

    def resting(legs: Sequence[Any], start: int) -> list[Any]:
        pauses = (
            [Leg("rest", days)] * days * (number in after) + [leg] for number, leg in enumerate(legs, start)
        )
        return [leg for pause in pauses for leg in pause]

    what = Rests([trek.first_day + number - 1 for number in after], days)
    if not trek.route:
        now = Rest(days=days) if list(after) == [0] else None
        return Change("rest", what, replace(trek, legs=resting(trek.legs, 0)), now)
    by_day = groupby(
        resting(itinerary.legs_by_day(trek.route), trek.party.partly_rolled), lambda leg: replace(leg, days=1)
    )
    route, take = tuple([replace(leg, days=len(list(run))) for leg, run in by_day]), None
    with suppress(Refusal):  # it may have grown past a route's limits
        take = TakeRoute(legs=show_route(read_route(show_route(route))))
    return Change("rest", what, along(trek.party, route, trek.supposing, trek.about), take)


def _resting(trek: Trek, base: Outlook) -> Iterator[Change]:
    """One rest, halfway or before an early risk begins, or one each time that long has passed.

    For someone who is already down, a rest at once too.
    """
    party, length, days = trek.party, len(trek.legs), TREKS[trek.party.ruleset].useful_rest
    safe = sum([risk < RISK_BEGINS for risk in accumulate(base.falls)])
    down = any(party.present[place].state != "up" for place in trek.watched)
    hurt = any(any(party.present[place].wounds) for place in trek.watched)
    soonest = 0 if hurt and not party.partly_rolled else 1
    first = max(soonest, safe)
    plans = {(length // 2 if safe >= length // 4 > 0 else first,), tuple(range(first, length, max(2, safe)))}
    for after in sorted(plans | {(soonest,)} if down else plans):
        useful = [
            n for n in after if soonest <= n < length and not (trek.rests(n) or (n and trek.rests(n - 1)))
        ]
        if useful and len(useful) * days <= MAX_JOURNEY // 2:
            yield _with_rests(trek, useful, days)


def _noise(before: float, after: float, base: Outlook, tried: Outlook) -> float:
    """The least gain that sampling would not give by luck."""
    errors = [sqrt(max(0.01, p * (1 - p)) / o.runs) for p, o in ((before, base), (after, tried)) if o.runs]
    return max(WORTH_SAYING, 3 * hypot(*errors))


def _effect(trek: Trek, base: Outlook, tried: Outlook) -> Effect | None:
    """On the headline risk, or if that hardly moves, on the next that does. Nothing, if it costs lives."""
    pairs = [(base.fates[place], tried.fates[place]) for place in trek.watched]
    if sum([after.death - before.death for before, after in pairs]) > max(WORTH_SAYING, tried.margin):
        return None
    personal = [Effect("death", before.character, before.death, after.death) for before, after in pairs]
    personal += [Effect("down", before.character, before.collapse, after.collapse) for before, after in pairs]
    personal = [e for e in personal if e.before - e.after >= min(WORTH_A_NAME, e.before / 2)]
    personal.sort(key=lambda effect: (effect.after - effect.before) * (1 + (effect.risk == "death")))
    effects = [
        Effect("down", None, base.someone_down, tried.someone_down),
        Effect("death", None, base.someone_dead, tried.someone_dead),
        *personal,
    ]
    if tried.someone_down > base.someone_down + WORTH_SAYING:  # only a life is worth that
        effects = [effect for effect in effects if effect.risk == "death"]
    return next((e for e in effects if e.before - e.after >= _noise(e.before, e.after, base, tried)), None)


def at_risk(trek: Trek, base: Outlook) -> list[Character]:
    """The worst first."""
    fates = [base.fates[place] for place in trek.watched if base.fates[place].collapse >= WORTH_SAYING]
    return [fate.character for fate in sorted(fates, key=lambda fate: (-fate.death, -fate.collapse))]


def advise(trek: Trek, base: Outlook) -> list[Advice]:
    """Best first: by the headline risk, and then by the lives and collapses saved."""
    if not (endangered := at_risk(trek, base)):
        return []
    changes = [*_feeding(trek), *_tending(trek, base), *_testing(trek, endangered), *_resting(trek, base)]
    size = sum([len(change.trek.legs) for change in changes]) * len(base.fates)
    runs, known = min(runs_for(trek), max(FEWEST_RUNS, WORK // max(1, size))), dict[Hashable, Any]()
    found = []
    for change in changes:
        tried = outlook(change.trek, runs, 0 if base.runs else MOVES // len(changes), known)
        if effect := _effect(trek, base, tried):
            found.append(Advice(change, effect, tried))

    def cost(advice: Advice) -> tuple[float, float]:
        effect, fates = advice.effect, [advice.outlook.fates[place] for place in trek.watched]
        headline = effect.after if (effect.risk, effect.whose) == ("down", None) else 1
        return round(headline, 2), sum([fate.collapse + 2 * fate.death for fate in fates])

    best: dict[str, Advice] = {}
    for advice in sorted(found, key=cost):
        best.setdefault(advice.change.topic, advice)
    return list(best.values())[:MAX_LINES]
