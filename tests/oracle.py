"""The rules written again in icepool, sharing no code with the bot."""

from functools import cache
from math import ceil

from icepool import Die, d6


def hits(pool, target):
    return pool @ (d6.explode(depth=target // 6) >= target).map({True: 1, False: 0})


def runner_after(days, pool, target, body, hazard=1):
    @cache
    def damage(penalty):
        taken = hazard @ d6 if penalty is None else hazard @ d6 - hits(pool, target + penalty)
        return taken.map(lambda boxes: max(0, boxes))

    @cache
    def day(stun, physical):
        if physical > 10 + body:
            return stun, physical
        penalty = None if stun == 10 else sum(stun >= start for start in (1, 3, 6))
        return damage(penalty).map(
            lambda boxes: (min(10, stun + boxes), physical + max(0, stun + boxes - 10))
        )

    wounds = Die([(0, 0)])
    for _ in range(days):
        wounds = wounds.map(day, star=True)
    return wounds


def traveller_after(days, basic, difficulty, dice):
    def day(level):
        if level == 6:
            return 6
        value = basic + (0, 0, -1, -2, -4, -6)[level]
        if value >= difficulty:
            return level
        short = (dice @ d6).map(lambda rolled: difficulty - (rolled + value - 3 * dice))
        return short.map(lambda points: min(6, level + max(0, ceil(points / 2))))

    return Die([0]).map(day, repeat=days)
