"""The real process, killed as its deadlines fall."""

import asyncio
import os
import random
import re
import time
from collections import defaultdict

import pytest
from discord import Permissions

from bench.parties import runners
from bot.storage import wakeups
from tests.process.test_play import dice_in
from tests.standin.process import until
from tests.standin.world import PATIENCE

DAY = 86400
KILLS = int(os.environ.get("KILLS", "2"))


async def schedule(discord, servers):
    bot = await discord.start()
    for server in servers:
        await runners(discord, server, size=2, survival=30)
        await discord.slash("day schedule", server=server, every="24h")
    await settled(discord, servers)
    await bot.stop()
    return bot


async def settled(discord, servers, ahead=0):
    """Wait until each server's marker says that its next duty is in the future."""

    def earliest():
        wakes = wakeups.read_all(discord.data_dir)
        return min(wakes.get(server, 0) for server in servers)

    await until(lambda: earliest() > time.time() + ahead)


async def next_post(discord):
    return await asyncio.wait_for(discord.api.posts.get(), PATIENCE)


def dice(post):
    """The first runner's, which are enough to tell two rolls apart. A long card may be cut after them."""
    return dice_in(post.text)[:1]


async def test_a_day_that_was_saved_but_not_posted_is_posted_and_not_played_again(discord):
    first = await schedule(discord, discord.servers[:1])
    invited = Permissions(int(re.search(r"permissions=(\d+)", first.log)[1]))
    assert invited >= Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
    discord.api.takes_posts = False
    bot = await discord.start(CLOCK_AHEAD=str(DAY))
    lost = await next_post(discord)
    await bot.kill()

    discord.api.takes_posts = True
    await discord.start(CLOCK_AHEAD=str(9 * DAY))
    again = await next_post(discord)
    assert "Time is up on day 1" in again.text and dice(again) == dice(lost) != []
    export = await discord.export()
    assert export["party"]["day"] == 2 and [entry["kind"] for entry in export["log"]].count("test") == 2
    assert "Undone: the scheduled day" in (await discord.slash("undo")).text
    assert (await discord.export())["party"]["day"] == 1


@pytest.mark.parametrize("seed", range(KILLS // 2))
async def test_kills_around_the_deadline_play_each_day_once_and_show_it(discord, seed):
    """Six servers take their turns one after another, so one kill finds them at different steps.

    A second kill falls on the recovery. By a third, there would be nothing left to interrupt.
    """
    await schedule(discord, discord.servers)
    luck, shown = random.Random(seed), defaultdict(set)

    def note(post):
        server = int(post.payload["channel"]["id"]) - 1
        shown[server].add(tuple(dice(post)))

    bot = await discord.start(CLOCK_AHEAD=str(DAY))
    for _ in range(1 + seed % 4):
        note(await next_post(discord))
    await bot.kill()
    bot = await discord.start(CLOCK_AHEAD=str(DAY))
    await bot.logged("Ready in")
    await asyncio.sleep(luck.uniform(0, 0.02))
    await bot.kill()
    await discord.start(CLOCK_AHEAD=str(DAY))
    await settled(discord, discord.servers, ahead=DAY)
    while not discord.api.posts.empty():
        note(await next_post(discord))
    for server in discord.servers:
        export = await discord.export(server)
        kinds = [entry["kind"] for entry in export["log"]]
        assert (export["party"]["day"], kinds.count("deadline"), kinds.count("test")) == (2, 1, 2)
        assert len(shown[server]) == 1 and all(shown[server])
