"""The day's play: rolling, rerolling, foraging, moving on and taking back."""

from discord import app_commands
from discord.app_commands import Range, describe
from discord.ext import commands

from bot.app.client import Hardtack
from bot.app.dispatch import Interaction, handle
from bot.game.foraging import SetForaging
from bot.game.rerolling import SpendKarma
from bot.game.rolling import NextDay, Survive
from bot.game.schedule import SetSchedule
from bot.game.undo import Undo
from bot.rules.living_rough.sheet import MAX_DICE
from bot.rules.ruleset import TestKind
from bot.ui.clock_cards import ShowSchedule
from cogs.options import CharacterName, Days


class Day(commands.Cog):
    day = app_commands.Group(name="day", description="Move the calendar")

    @app_commands.command()
    @describe(
        character="Roll for this character only",
        dice="Living rough: how many dice to risk",
        test="GM, Shadowrun: individual tests or a Group Test, this time",
        leader="GM: who leads or guides, this time",
        days="GM: play a journey of this many days",
    )
    async def survive(
        self,
        interaction: Interaction,
        character: CharacterName | None = None,
        dice: Range[int, 0, MAX_DICE] | None = None,
        test: TestKind | None = None,
        leader: CharacterName | None = None,
        days: Days | None = None,
    ) -> None:
        """Roll today's survival test"""
        await handle(
            interaction, Survive(character=character, dice=dice, test=test, leader=leader, days=days)
        )

    @app_commands.command()
    @describe(character="Whose Karma (default: your character's)")
    async def reroll(self, interaction: Interaction, character: CharacterName | None = None) -> None:
        """Shadowrun: spend Karma to reroll the failed dice of today's test"""
        await handle(interaction, SpendKarma(character=character))

    @app_commands.command()
    @describe(character="Who forages (default: your characters)", enabled="False stops them")
    async def forage(
        self, interaction: Interaction, character: CharacterName | None = None, enabled: bool = True
    ) -> None:
        """Look for food and water every day, until you stop"""
        await handle(interaction, SetForaging(character=character, enabled=enabled))

    @day.command()
    async def next(self, interaction: Interaction) -> None:
        """GM: open the next day"""
        await handle(interaction, NextDay())

    @day.command()
    @describe(every="How long each day lasts, such as 24h, 2 days or 90m, or off")
    async def schedule(self, interaction: Interaction, every: Range[str, 1, 100] | None = None) -> None:
        """GM: give each day a deadline, and let the bot call the players and move on"""
        await handle(interaction, ShowSchedule() if every is None else SetSchedule(every=every))

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """GM: take back the party's latest change"""
        await handle(interaction, Undo())


async def setup(bot: Hardtack) -> None:
    await bot.add_cog(Day())
