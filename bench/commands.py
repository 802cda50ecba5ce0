"""How long each command takes to answer: six characters on day 1, and fifty with 10,000 days of log."""

import asyncio
from collections import defaultdict
from functools import partial
from statistics import median

from bench.parties import runners, table
from bot.rules import RULESETS
from tests.standin import PLAYER, Role, stand_in

REPEATS, SLOW_REPEATS, DAYS = 15, 3, 10_000


class Stopwatch:
    def __init__(self, discord, server, name):
        self.discord, self.server, self.name = discord, server, name
        self.times = defaultdict(list)

    async def slash(self, command, label=None, /, **options):
        answer = await self.discord.slash(command, **{"server": self.server, **options})
        return await self.record(label or f"`/{command}`", answer)

    async def press(self, answer, label, **where):
        pressed = await self.discord.press(answer.buttons[label], **{"server": self.server, **where})
        return await self.record(f"**{label}**", pressed)

    async def record(self, label, answer):
        assert "went wrong" not in answer.text and "in place of" not in answer.text, answer.text
        self.times[label].append(answer.answered_after)
        while True:  # let any further pages arrive
            seen = len(answer.requests)
            await asyncio.sleep(0.03)
            if len(answer.requests) == seen:
                return answer

    async def everyday(self):
        slash, someone = self.slash, f"{self.name} 1"
        await slash("party status")
        await slash("weather set", weather="clear")
        await slash("weather show")
        await self.press(await slash("survive"), "Undo")
        await slash("survive", "`/survive test:group`", test="group")
        await slash("undo")
        await self.press(await self.press(await slash("weather show"), "Roll the rest"), "Next day")
        await self.press(await slash("day next"), "Roll them")
        await self.press(await slash("day next"), "Skip them")
        await slash("party set", test="group")
        await self.press(await slash("weather show"), "Group test")
        await slash("party set", test="individual")
        await slash("day next")
        await slash("character show", "Autocomplete", character="ru", focused="character")
        await slash("character show", character=someone)
        await slash("character remove", character=someone)
        sheet = {"survival": 20, "body": 4, "willpower": 4, "gear": "full"}
        await slash("character add shadowrun", user=PLAYER, name=someone, **sheet)
        await slash("character back", character=someone)
        await self.press(await slash("weather show"), "Roll", user=PLAYER)
        await slash("character edit shadowrun", character=someone, body=5)
        await slash("character import", file=f"name,body\n{someone},6".encode())
        await slash("character away", character=someone)
        await slash("character back", character=someone)
        await self.press(await slash("day next"), "Skip them")
        await slash("wound set", character=someone, stun=1)
        await slash("wound add", character=someone, stun=9)
        await slash("party tend", character=someone, carer=f"{self.name} 0")
        await slash("wound heal", character=someone, stun=1)
        await slash("supplies set", food=100)
        await slash("supplies add", food=10)
        await slash("supplies off")
        await slash("party rest")
        await slash("weather auto", enabled=True)
        await slash("weather forecast")
        await slash("weather auto", enabled=False)
        await slash("settings house-rules", rations=-1)
        await slash("log show", "`/log show day:`", day=1)
        await slash("log dice")
        await slash("odds")
        await slash("help")
        await slash("settings gm-role", role=Role(9))
        await slash("party move", party="Bench", channel=2)
        await slash("party move", party="Bench")

    async def second_party(self):
        """Parties that come and go in another channel of the same server."""
        slash = partial(self.slash, channel=2)
        offer = await self.discord.slash("party status", server=self.server, channel=2)
        await self.press(offer, f"Sample party: {RULESETS['living-rough'].title}", channel=2)
        await slash("character add living-rough", name="Newcomer", survival="4½", st="1")
        await slash("character edit living-rough", character="Newcomer", st="2")
        await self.discord.press((await slash("party delete")).buttons["Delete party"], server=self.server)
        await slash("party create", name="Second", ruleset="shadowrun")
        await self.discord.press((await slash("party delete")).buttons["Delete party"], server=self.server)

    async def heavy(self):
        slash = self.slash
        await slash("survive", "`/survive days:90`", days=90)
        await self.press(await slash("log show"), "Next page")
        await slash("party rest")
        await slash("odds", "`/odds days:14`", days=14)
        await slash("odds", "`/odds days:90`", days=90)
        await slash("log export")
        [export] = (await slash("party export")).files.values()
        spare = self.discord.servers[-1]
        await slash("party import", server=spare, file=export)
        await self.press(await slash("party delete", server=spare), "Delete party", server=spare)
        await slash("party import", server=spare, file=export)
        await self.press(await slash("settings delete-data", server=spare), "Delete everything", server=spare)
        await slash("settings forget-me", user=5)


async def age(discord, server):
    for _ in range(DAYS // 90 + 1):
        journey = await discord.slash("survive", server=server, days=90)
        assert "Travelled all" in journey.text, journey.text
        await discord.slash("party rest", server=server)


async def neighbours(discord, busy, quiet):
    """The slowest answer on one server while another asks for odds that stay in doubt for all 90 days."""
    rows = [f"Runner {n},{5 + n * 17 % 46},{3 + n % 3},3" for n in range(50)]
    await discord.slash("party create", server=busy, name="Crowd", ruleset="shadowrun")
    await discord.slash(
        "character import", server=busy, file="\n".join(["name,survival,body,wil", *rows]).encode()
    )
    await discord.slash("supplies set", server=busy, food=50 * 45)
    odds = await discord.deliver(discord.command("odds", server=busy, days=90, terrain="arctic"))
    waits = []
    while not odds.messages:
        waits.append((await discord.slash("party status", server=quiet)).answered_after)
        await asyncio.sleep(0.02)
    print(
        f"\nThe largest party's 90-day Group Test odds took {odds.answered_after:.1f} s. "
        f"Meanwhile another server's slowest answer took {max(waits) * 1000:.0f} ms."
    )


async def run(folder):
    async with stand_in(folder, 5) as discord:
        await discord.start()
        long_name = "Runner" + "x" * 55
        watches = [
            Stopwatch(discord, server, name)
            for server, name in zip(discord.servers, ["Runner", "Runner", long_name], strict=False)
        ]
        for watch, size in zip(watches, (6, 6, 50), strict=True):
            await runners(discord, watch.server, size, survival=20, name=watch.name)
        for watch in watches[1:]:
            await age(discord, watch.server)
        for work, repeats in (
            (Stopwatch.everyday, REPEATS),
            (Stopwatch.second_party, REPEATS),
            (Stopwatch.heavy, SLOW_REPEATS),
        ):
            for _ in range(repeats):
                for watch in watches:
                    await work(watch)
        table(
            ["Median, in ms", "6, new", "6, day 10,000", "50, day 10,000"],
            [
                [label, *(f"{median(w.times[label]) * 1000:,.1f}" for w in watches)]
                for label in watches[0].times
            ],
        )
        await runners(discord, discord.servers[3], survival=4, test="group")
        times = [
            (await discord.slash("odds", server=discord.servers[3], days=14)).answered_after for _ in range(5)
        ]
        print(f"\nA six-member Group Test's odds over 14 days, with the chart: {median(times):.2f} s.")
        await neighbours(discord, discord.servers[-1], watches[0].server)
