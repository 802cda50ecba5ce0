"""One runner's 30-day outlook, against the same chain stepped daily in icepool."""

import timeit

from bot.game.outlook import Outlook
from bot.game.parties import new_party
from bot.rules import shadowrun
from bot.rules.shadowrun.tracks import Runner
from tests.oracle import runner_after

DAYS = 30


def ours():
    shadowrun._harm_odds.cache_clear()
    party = new_party("Bench", "shadowrun")
    party.test, party.characters = "individual", [Runner(id=1, name="Wren", survival=4, body=5, willpower=3)]
    return Outlook(party, DAYS).fates[0].death


def icepools():
    return (
        runner_after(DAYS, pool=4, target=4, body=5)
        .map(lambda stun, physical: physical > 15)
        .probability(True)
    )


async def run(folder):
    assert abs(ours() - icepools()) < 1e-9
    fast, slow = (min(timeit.repeat(work, number=5, repeat=7)) / 5 * 1000 for work in (ours, icepools))
    print(
        f"\nOne runner's 30 days: {fast:.2f} ms, against icepool's {slow:.1f} ms ({slow / fast:.1f} times)."
    )
