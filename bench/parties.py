"""Parties for the benchmarks, made through the bot's own commands."""


async def runners(discord, server, size=6, survival=8, test="individual", name="Runner"):
    rows = [f"{name} {n},{survival},{2 + n % 6},4,full" for n in range(size)]
    await discord.slash("party create", server=server, name="Bench", ruleset="shadowrun")
    await discord.slash(
        "character import",
        server=server,
        file="\n".join(["name,survival,body,willpower,gear", *rows]).encode(),
    )
    await discord.slash("party set", server=server, test=test)


async def travellers(discord, server):
    """Two are safe. Four roll each day for as long as they live."""
    rows = [f"Traveller {n},2,{0.75 + n // 4},3" for n in range(6)]
    await discord.slash("party create", server=server, name="Bench", ruleset="living-rough")
    await discord.slash(
        "character import", server=server, file="\n".join(["name,survival,st,dice", *rows]).encode()
    )


def table(header, rows):
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
