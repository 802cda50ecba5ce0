"""The Group Test: a leader, complementary tests, and the split by Body."""

from functools import lru_cache

from bot.rules.dice import Dice, Odds, combine, mean, success_chance, success_odds, total_odds
from bot.rules.results import Roll, Test
from bot.rules.ruleset import Member, Scene
from bot.rules.shadowrun import wording
from bot.rules.shadowrun.target import (
    Attempt,
    Group,
    as_help,
    attempt,
    boxes,
    count_successes,
    hazard_dice,
    shared_parts,
    skill_pool,
)
from bot.rules.shadowrun.tracks import Runner, collapsed
from bot.rules.split import divide


def _conscious(group: Group) -> list[Member[Runner]]:
    return [member for member in group if not collapsed(member.wounds)]


def _group_successes(led: int, helped: int, helpers_need_success: bool) -> int:
    return 0 if helpers_need_success and not led else led + helped


@lru_cache(4096)
def _expected_help(pool: int, target: int) -> float:
    return mean(dict(enumerate(_one_helpers_odds(pool, target))))


@lru_cache(1024)
def _everyones_help(skills: tuple[int, ...], target: int) -> float:
    return sum([_expected_help(pool, target) for pool in skills])


@lru_cache(4096)
def _expected_successes(
    pool: int,
    target: int,
    leaders_skill: int,
    skills: tuple[int, ...],
    helpers_target: int,
    need_success: bool,
) -> float:
    hit = success_chance(target)
    helped = _everyones_help(skills, helpers_target) - _expected_help(leaders_skill, helpers_target)
    if need_success:
        helped *= 1 - (1 - hit) ** pool
    return float(f"{pool * hit + helped:.9e}")  # so that rounding noise breaks no tie


def choose_leader(group: Group, scene: Scene[Runner]) -> tuple[Member[Runner], Attempt]:
    """The GM's choice if they can lead, else whoever gives the group the most expected successes."""
    shared, conditions, conscious = shared_parts(group, scene), scene.conditions, _conscious(group)
    chosen = scene.leader and scene.leader.name
    candidates = [member for member in conscious if member.character.name == chosen] or conscious
    pools = tuple([skill_pool(member.character, conditions) for member in conscious])

    def merit(option: tuple[Member[Runner], Attempt]) -> float:
        member, (_, pool, target, helpers_target, _) = option
        own = skill_pool(member.character, conditions)
        return _expected_successes(pool, target, own, pools, helpers_target, scene.house.helpers_need_success)

    return max([(member, attempt(member, shared, conditions)) for member in candidates], key=merit)


def _helpers(group: Group, leader: Member[Runner], scene: Scene[Runner]) -> list[tuple[str, int]]:
    return [
        (member.character.name, pool)
        for member in _conscious(group)
        if member is not leader and (pool := skill_pool(member.character, scene.conditions))
    ]


def test(group: Group, scene: Scene[Runner], dice: Dice) -> Test:
    leader, (parts, pool, target, helpers_target, note) = choose_leader(group, scene)
    lead = Roll(leader.character.name, dice.roll(pool, open_ended=True), note=note)
    helpers = [
        Roll(name, dice.roll(pool, open_ended=True), helpers_target)
        for name, pool in _helpers(group, leader, scene)
    ]
    led = count_successes(lead.dice, target)
    helped = sum([as_help(count_successes(roll.dice, helpers_target)) for roll in helpers])
    successes = _group_successes(led, helped, scene.house.helpers_need_success)
    hazard = dice.roll(hazard_dice(group, scene.conditions))

    sharing = [member.character for member in _conscious(group)]
    bodies = [runner.body for runner in sharing]
    division = divide(boxes(sum(hazard), len(group), successes), tuple(bodies))
    shares = division.shares(dice.draw(division.tied, division.drawn) if division.drawn else ())
    damage = {member.character.name: 0 for member in group}
    damage.update(zip([runner.name for runner in sharing], shares, strict=True))

    remarks = []
    if successes < led + helped:
        remarks.append("House rule: helpers count only if the leader has a success")
    if any(shares):
        remarks.append(wording.split(shares, bodies, len(group) - len(sharing)))
    if division.drawn:
        remarks.append(f"A random draw settled the tie at Body {bodies[division.tied[0]]}")
    return Test(
        target=target,
        parts=parts,
        rolls=[lead, *helpers],
        successes=successes,
        hazard=hazard,
        damage=damage,
        remarks=remarks,
    )


@lru_cache(1024)
def _one_helpers_odds(pool: int, target: int) -> list[float]:
    odds = [0.0] * (as_help(pool) + 1)
    for hits, chance in success_odds(pool, target).items():
        odds[as_help(hits)] += chance
    return odds


def _help_odds(pools: tuple[int, ...], target: int, cap: int) -> Odds:
    """Successes past `cap` prevent no more damage, so they are counted as `cap`."""
    import numpy  # slow to import, and only /odds needs it

    odds = numpy.ones(1)
    for pool in pools:
        odds = numpy.convolve(odds, _one_helpers_odds(pool, target))
    return dict(enumerate(odds[:cap].tolist())) | ({cap: float(odds[cap:].sum())} if len(odds) > cap else {})


@lru_cache(1024)
def _harm_odds(
    pool: int,
    target: int,
    helpers: tuple[int, ...],
    helpers_target: int,
    need_success: bool,
    hazard: int,
    size: int,
) -> Odds:
    successes = combine(
        success_odds(pool, target),
        _help_odds(helpers, helpers_target, boxes(6 * hazard, size, 0)),
        lambda led, helped: _group_successes(led, helped, need_success),
    )
    return combine(total_odds(hazard), successes, lambda rolled, hits: boxes(rolled, size, hits))


def harm_odds(group: Group, scene: Scene[Runner]) -> Odds:
    leader, (_, pool, target, helpers_target, _) = choose_leader(group, scene)
    helpers = tuple(sorted([pool for _, pool in _helpers(group, leader, scene)]))
    need_success, hazard = scene.house.helpers_need_success, hazard_dice(group, scene.conditions)
    return _harm_odds(pool, target, helpers, helpers_target, need_success, hazard, len(group))
