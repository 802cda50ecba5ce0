import os
import sqlite3
from contextlib import closing
from itertools import cycle

import orjson

from bot.storage.store import database_path
from tests.process.test_play import kill_during, runners

KILLS = int(os.environ.get("KILLS", 3))


async def test_kills_under_splits_and_rejoins_lose_and_double_nothing(discord):
    bot = await discord.start()
    for server in discord.servers:
        await runners(discord, server, size=4, survival=30)
        await discord.slash("supplies set", server=server, food=101, water=53)

    async def regroup(server):
        steps = [("split", {"characters": "Runner 1, Runner 2"}), ("switch", {}), ("rejoin", {})]
        for verb, options in cycle(steps):
            await discord.slash(f"party {verb}", server=server, **options)

    bot = await kill_during(discord, bot, regroup, KILLS)
    for server in discord.servers:
        await discord.slash("party split", server=server, characters="Runner 3")
    await bot.kill()

    for server in discord.servers:
        with closing(sqlite3.connect(database_path(discord.data_dir, server))) as file:
            parties = [orjson.loads(state) for (state,) in file.execute("SELECT state FROM parties")]
            kinds = [kind for (kind,) in file.execute("SELECT json_extract(entry, '$.kind') FROM log")]
            assert file.execute("SELECT sum(front) FROM parties").fetchall() == [(1,)]
            assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        names = sorted(one["name"] for party in parties for one in party["characters"])
        assert names == [f"Runner {number}" for number in range(4)]
        stores = [sum(party["supplies"][store] for party in parties) for store in ("food", "water")]
        assert stores == [101, 53] and kinds.count("joined") == 4
        assert kinds.count("split") == 2 * (kinds.count("rejoined") + len(parties) - 1)
