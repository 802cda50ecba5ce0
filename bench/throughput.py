"""/survive on 40 servers at once: three yardsticks and Hardtack, taking turns in one run.

With AGAINST set to another checkout, its bot takes a turn beside each of Hardtack's first four.
"""

import asyncio
import os
import time
from contextlib import AsyncExitStack
from functools import partial

import psutil

from bench.parties import adventurers, explorers, runners, table, travellers
from tests.standin import stand_in

SERVERS, ROUNDS, DAYS = 40, 10, 15


async def nothing(discord, server):
    pass


async def set_up(discord, server):
    await discord.slash("setup", server=server)


async def rest(discord, server):
    await discord.slash("party rest", server=server)


async def heal(discord, server, track):
    for n in range(6):
        await discord.slash("wound set", server=server, character=f"Traveller {n}", **{track: 0})


async def salved(start, discord, server):
    """Start a party that is healed each morning, so that no day is deadly and every /survive rolls."""
    await start(discord, server)
    await discord.slash("character effect", server=server, character="everyone", name="Salve", heals=6)


# Name, module, set-up, untimed recovery between rounds.
BOTS = [
    ("Floor", "bench.floor", nothing, nothing),
    ("Limit", "bench.limit", set_up, nothing),
    ("Baseline", "bench.baseline", set_up, nothing),
    ("Hardtack, six Shadowrun tests", "bot", runners, rest),
    ("Hardtack, a Group Test", "bot", partial(runners, test="group"), rest),
    ("Hardtack, living rough", "bot", partial(salved, travellers), partial(heal, track="exposure")),
    ("Hardtack, fifth edition", "bot", partial(salved, adventurers), partial(heal, track="exhaustion")),
    (
        "Hardtack, fifth edition with navigation",
        "bot",
        partial(salved, explorers),
        partial(heal, track="exhaustion"),
    ),
]
COMPARED = [name for name, *_ in BOTS[3:7]]


def against(name):
    """Return the name of the other checkout's bot that has the same party."""
    return name.replace("Hardtack", "Against")


class Meter:
    def __init__(self, discord, bot):
        self.discord, self.process = discord, psutil.Process(bot.process.pid)
        self.seconds = self.cpu = self.commands = self.requests = 0

    async def everywhere(self, work):
        return await asyncio.gather(*(work(self.discord, server) for server in self.discord.servers))

    async def round(self):
        async def play(discord, server):
            return [await discord.slash("survive", server=server) for _ in range(DAYS)]

        cpu, start = sum(self.process.cpu_times()[:2]), time.perf_counter()
        answers = [answer for played in await self.everywhere(play) for answer in played]
        self.seconds += time.perf_counter() - start
        await asyncio.sleep(0.3)  # work that the bot does after answering counts too
        self.cpu += sum(self.process.cpu_times()[:2]) - cpu
        for answer in answers:
            assert not answer.private and "not been applied" not in answer.text, answer.text
        self.commands += len(answers)
        self.requests += sum(len(answer.requests) for answer in answers)
        self.discord.api.exchanges.clear()


async def run(folder):
    other, bots = os.environ.get("AGAINST"), []
    for name, *rest in BOTS:
        bots.append((name, {}, *rest))
        if other and name in COMPARED:
            bots.append((against(name), {"PYTHONPATH": os.path.realpath(other)}, *rest))
    async with AsyncExitStack() as stack:
        meters, turns = {}, []
        for number, (name, settings, module, prepare, recover) in enumerate(bots):
            (folder / str(number)).mkdir()
            discord = await stack.enter_async_context(stand_in(folder / str(number), SERVERS))
            meters[name] = Meter(discord, await discord.start(module, **settings))
            await meters[name].everywhere(prepare)
            turns.append((meters[name], recover))
        for _ in range(ROUNDS):
            for meter, recover in turns:
                await meter.round()
                await meter.everywhere(recover)
            turns.reverse()  # A machine's speed drifts, so no bot should always go first.
        limit, baseline = meters["Limit"], meters["Baseline"]
        table(
            ["Bot", "Commands a second", "× baseline", "CPU a command", "× limit", "Requests", "Memory"],
            [
                [
                    name,
                    f"{m.commands / m.seconds:,.0f}",
                    f"{m.commands / m.seconds / (baseline.commands / baseline.seconds):.1f}",
                    f"{m.cpu / m.commands * 1000:.2f} ms",
                    f"{m.cpu / m.commands / (limit.cpu / limit.commands):.2f}",
                    f"{m.requests / m.commands:.2f}",
                    f"{m.process.memory_info().rss >> 20} MiB",
                ]
                for name, m in meters.items()
            ],
        )
        if other:
            rows = [[name, f"{meters[name].cpu / meters[against(name)].cpu:.3f}"] for name in COMPARED]
            table(["Bot", "× the other checkout's CPU"], rows)
