"""The same day's work written the usual way: defer, open, roll with d20, a statement a row, follow up."""

import os
from pathlib import Path

import aiosqlite
import d20
import discord

DATA = Path(os.environ["HARDTACK_DATA_DIR"])

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def setup(interaction: discord.Interaction):
    DATA.mkdir(exist_ok=True)
    async with aiosqlite.connect(DATA / f"{interaction.guild_id}.db") as db:
        await db.executescript("""
            PRAGMA journal_mode = WAL;
            CREATE TABLE characters (id INTEGER PRIMARY KEY, name TEXT, survival INTEGER, stun INTEGER);
            CREATE TABLE log (id INTEGER PRIMARY KEY, character INTEGER, dice TEXT, damage INTEGER);
        """)
        await db.executemany(
            "INSERT INTO characters VALUES (?, ?, 8, 0)", [(n, f"Runner {n}") for n in range(6)]
        )
        await db.commit()
    await interaction.response.send_message("Ready")


@tree.command()
async def survive(interaction: discord.Interaction):
    await interaction.response.defer()
    embed = discord.Embed(title="Survival Test")
    async with aiosqlite.connect(DATA / f"{interaction.guild_id}.db") as db:
        for character, name, survival, stun in await db.execute_fetchall("SELECT * FROM characters"):
            test, hazard = d20.roll(f"{survival}d6e6"), d20.roll("1d6")
            successes = sum(die.number >= 4 for die in test.expr.roll.keptset)
            damage = max(0, hazard.total - successes)
            await db.execute("UPDATE characters SET stun = ? WHERE id = ?", ((stun + damage) % 10, character))
            await db.execute("INSERT INTO log VALUES (NULL, ?, ?, ?)", (character, str(test), damage))
            embed.add_field(name=name, value=f"{test}\nHazard {hazard} - {successes} = {damage}")
        await db.commit()
    await interaction.followup.send(embed=embed)


client.run(os.environ["DISCORD_TOKEN"])
