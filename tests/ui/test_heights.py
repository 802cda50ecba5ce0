"""The heights of the hardest days' cards, in Chromium at a phone's width.

With SCREENSHOTS set to a folder, each card's picture is kept there.
"""

import os
import random
from pathlib import Path

import pytest

from tests.phone import open_phone

pytestmark = pytest.mark.browser

SIX = [
    "Brannoc Oakley",
    "Wilhelmina Fox",
    "Tomas Redwater",
    "Ilka Stormcrow",
    "Sefa Underhill",
    "Moth Lightfoot",
]
FAMILIES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Rowan"]
FIFTY = [f"{name.split()[0]} {family}" for family in FAMILIES for name in SIX][:50]
WITH_PORTERS = [*FIFTY[:8], *[f"Porter {number}" for number in range(1, 43)]]
LONG_NAMES = [f"{name} {'of the Seven Hills ' * 3}"[:63] + "s" for name in FIFTY]
LONG_PORTERS = [*LONG_NAMES[:8], *[f"Porter {name[:56]}s" for name in LONG_NAMES[8:]]]
GAMES = {
    "living rough": ("living-rough", "name,survival,st", lambda n: f"{n % 3 + 3},{n % 2}"),
    "individual": ("shadowrun", "name,survival,body,willpower,karma", lambda n: f"{n % 6},{3 + n % 4},4,2"),
    "group": ("shadowrun", "name,survival,body,willpower,karma", lambda n: f"{n % 6 + 1},{3 + n % 4},4,2"),
    "fifth edition": ("fifth-edition", "name,con save,survival,inspiration", lambda n: f"+{n % 3},+2,yes"),
}
# A line that is one character's own has their name between one of these pairs.
STARTS = [("", ":"), ("🩸 ", ""), ("😵 ", ""), ("💀 ", "")]
WOUNDS = {
    "living-rough": lambda n: {"exposure": 1 + n % 4, "other": n % 3},
    "shadowrun": lambda n: {"stun": str(9 - n % 6), "physical": str(n % 4)},
    "fifth-edition": lambda n: {"exhaustion": 1 + n % 3},
}


async def draw(table, cards, scene):
    """Draw the cards, which are given by name."""
    assert not any(card.private for card in cards.values()), cards
    async with open_phone(table) as phone:
        drawn = dict(zip(cards, await phone.draw_all(list(cards.values())), strict=True))
    if folder := os.environ.get("SCREENSHOTS"):
        for name, card in drawn.items():
            (Path(folder) / f"{scene} {name}.png").write_bytes(card.png)
    return drawn


def wrapped_own_lines(drawn, kind):
    """Return the lines that are one character's own, and that wrap."""
    own_lines = ["▮", "▯", "TN ", "DC ", *[f"{start}{name}{end}" for name in SIX for start, end in STARTS]]
    own_lines += [] if kind == "group" else ["🎲"]
    wrapped = [line.strip() for card in drawn.values() for line in card.wrapped]
    return [line for line in wrapped if line.startswith(tuple(own_lines))]


async def start_party(table, kind, names):
    """Start a party of these characters, and return its rule set."""
    ruleset, header, scores = GAMES[kind]
    await table.gm("party create", name="The Long Road", ruleset=ruleset)
    rows = [f"{name},{scores(number)},{'Porter' in name}" for number, name in enumerate(names)]
    roster = "\n".join([f"{header},hireling", *rows])
    await table.gm("character import", file=("roster.csv", roster.encode()))
    if ruleset == "shadowrun":
        await table.gm("party set", test=kind)
    return ruleset


async def hard_trek(table, kind, names):
    """Start a party in a dry desert, with everyone hurt and the stores running out."""
    ruleset = await start_party(table, kind, names)
    await table.gm.press(await table.gm("route", legs="plains 1, desert 9"), "Take route")
    await table.gm("supplies set", food=3 * len(names), water=len(names))
    await table.gm("survive")
    await table.gm("day next")
    await table.gm("weather set", season="summer", weather="clear")
    for start in range(12 if names[12:] else len(names)):
        await table.gm("wound set", character=", ".join(names[start::12]), **WOUNDS[ruleset](start))


async def play_hard_days(table):
    """Return the cards of a bad day and of what may follow it, in order."""
    gm, cards = table.gm, {}
    cards["day"] = await gm("weather show")
    cards["result"] = await gm("survive")
    cards["status"] = await gm("party status")
    cards["undo"] = await gm("undo")
    cards["stopped journey"] = await gm("survive", days=5)
    if "Travel anyway" in cards["stopped journey"].buttons:
        cards["journey"] = await gm.press(cards["stopped journey"], "Travel anyway")
    cards["rest"] = await gm("party rest", days=2)
    if "Go on anyway" in cards["rest"].buttons:
        cards["rest"] = await gm.press(cards["rest"], "Go on anyway")
    return cards


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize(
    ("names", "tallest"),
    [(SIX, 640), (FIFTY, 900), (WITH_PORTERS, 900), (LONG_NAMES, 900), (LONG_PORTERS, 900)],
    ids=["six", "fifty", "porters", "long names", "long porters"],
)
async def test_the_cards_of_a_hard_trek_fit_a_phone(request, table, kind, names, tallest):
    await hard_trek(table, kind, names)
    cards = await play_hard_days(table)
    drawn = await draw(table, cards, request.node.callspec.id)
    assert {name: card.height for name, card in drawn.items() if card.height > tallest} == {}
    if names == SIX:
        assert wrapped_own_lines(drawn, kind) == []


@pytest.mark.parametrize("seed", range(int(os.environ.get("HARD_DAYS", 24))))
async def test_the_cards_of_a_random_hard_day_fit_a_phone(table, seed):
    luck, gm = random.Random(seed), table.gm
    kind = luck.choice([*GAMES, "individual", *["fifth edition"] * 2])
    await hard_trek(table, kind, SIX)
    await gm("supplies set", food=luck.choice([0, 3, 12, 60]), water=luck.choice([0, 0, 3, 60]))
    await gm("weather set", weather=luck.choice(["clear", "clear", "sandstorm", "heatwave", "gale"]))
    if foragers := luck.sample(SIX, luck.randint(0, 2)):
        await gm("forage", character=", ".join(foragers))
    if kind == "fifth edition":
        await gm("settings house-rules", edition=luck.choice(["2014", "2024"]))
        await gm("party set", navigate=luck.random() < 0.8, march=luck.choice([0, 2]))
    elif kind != "living rough" and luck.random() < 0.3:
        await gm("wound set", character="everyone", stun="10")
    if healed := luck.sample(SIX, luck.choice([0, 0, 0, 3, 4, 5])):
        unhurt = {track: type(amount)(0) for track, amount in WOUNDS[GAMES[kind][0]](0).items()}
        await gm("wound set", character=", ".join(healed), **unhurt)
    cards = {"morning": await gm("party status"), "day": await gm("weather show")}
    cards |= {"result": await gm("survive"), "evening": await gm("party status")}
    if not (next_day := await gm("day next")).private:
        cards["next day"] = next_day
    drawn = await draw(table, cards, f"random {seed}")
    assert {name: card.height for name, card in drawn.items() if card.height > 640} == {}
    assert wrapped_own_lines({"result": drawn["result"]}, kind) == []


@pytest.mark.parametrize("navigate", [False, True])
@pytest.mark.parametrize("healed", [1, 2, 3, 6])
async def test_a_deadly_morning_after_a_night_that_healed_fits_a_phone(request, table, healed, navigate):
    gm = table.gm
    await start_party(table, "fifth edition", SIX)
    await gm.press(await gm("route", legs="plains 1, arctic 9 blizzard"), "Take route")
    await gm("party set", navigate=navigate)
    await gm("supplies set", food=18, water=18)
    await gm("wound set", character=", ".join(SIX[:healed]), exhaustion=4)
    await gm("survive")
    await gm("forage", character=SIX[0])
    card = await gm("day next")
    assert "4 → 3" in card and "could kill" in card
    assert (await draw(table, {"day": card}, f"healed {request.node.callspec.id}"))["day"].height <= 640


@pytest.mark.parametrize("edition", ["2024", "2014"])
@pytest.mark.parametrize(
    ("names", "march", "food", "tallest"),
    [(SIX, 2, 0, 640), (SIX, 2, 12, 640), (FIFTY, 2, 100, 900), (WITH_PORTERS, 2, 100, 900)],
    ids=["hungry", "marching", "fifty", "porters"],
)
async def test_the_cards_of_a_lost_day_fit_a_phone(request, table, edition, names, march, food, tallest):
    gm = table.gm
    await hard_trek(table, "fifth edition", names)
    await gm("settings house-rules", edition=edition)
    await gm("party set", navigate=True, march=march)
    await gm("supplies set", food=food)
    await gm("forage", character=names[0])
    await gm("wound set", character=", ".join(names[:5]), exhaustion=1)
    await gm("wound set", character=names[5], exhaustion=5)
    # The navigator and the forager fail, with disadvantage in 2014. Then a first and a last save fail.
    table.dice(*[1] * (4 if edition == "2014" else 2), *[2, 19, 18, 17, *[20, 3][:march]] * 100)
    cards = {"day": await gm("weather show")}
    result = cards["result"] = await gm.press(cards["day"], "Roll the rest")
    assert {"Lose the day", "Inspiration", "Why?"} <= set(result.buttons) and "💀" in result
    cards["status"] = await gm("party status")
    cards["day after rolling"] = await gm("weather show")
    cards["delay"] = await gm.press(result, "Lose the day")
    cards["next day"] = await gm("day next")
    if "Go on anyway" in cards["next day"].buttons:
        cards["next day"] = await gm.press(cards["next day"], "Go on anyway")
    drawn = await draw(table, cards, f"lost {request.node.callspec.id}")
    assert {name: card.height for name, card in drawn.items() if card.height > tallest} == {}
    assert drawn["result"].button_rows == 2
    if names == SIX:
        assert wrapped_own_lines(drawn, "fifth edition") == []


@pytest.mark.parametrize("kind", GAMES)
async def test_the_first_day_in_the_cold_fits_a_phone(table, kind):
    ruleset = await start_party(table, kind, SIX)
    await table.gm("supplies set", food=60, water=60)
    await table.gm("forage", character=", ".join(SIX[:2]))
    if ruleset == "fifth-edition":
        await table.gm("party set", navigate=True)
        table.dice(20, 20, 6, 20, 6, *[1, 20, 20, 20] * 6)
    taken = await table.gm.press(await table.gm("route", legs="arctic 9", season="winter"), "Take route")
    cards = {"taken": taken, "day": await table.gm("weather show"), "result": await table.gm("survive")}
    drawn = await draw(table, cards, f"{kind} cold")
    limits = {"taken": 700, "day": 640, "result": 640}  # The first has news above the day.
    assert {name: card.height for name, card in drawn.items() if card.height > limits[name]} == {}
    assert wrapped_own_lines(drawn, kind) == []


@pytest.mark.parametrize("kind", GAMES)
async def test_a_change_to_six_fits_a_phone_with_the_next_step(table, kind):
    await hard_trek(table, kind, SIX)
    track = next(iter(WOUNDS[GAMES[kind][0]](0)))
    card = await table.gm("wound add", character="everyone", **{track: "1" if track == "stun" else 1})
    assert not card.private, card
    async with open_phone(table) as phone:
        assert (await phone.draw(card)).height <= 640


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("hurt", [2, 6])
async def test_a_journey_that_stops_before_a_deadly_day_fits_a_phone(table, kind, hurt):
    ruleset = await start_party(table, kind, SIX)
    await table.gm("supplies set", food=24, water=18)
    await table.gm.press(await table.gm("route", legs="plains 3, desert 9 heatwave"), "Take route")
    grave = {"living-rough": {"other": 4}, "shadowrun": {"physical": "8"}, "fifth-edition": {"exhaustion": 5}}
    await table.gm("wound set", character=", ".join(SIX[:hurt]), **grave[ruleset])
    cards = {}
    for leg in range(3):
        cards[f"journey {leg}"] = await table.gm("survive", days=6)
    cards["day"] = await table.gm("weather show")
    drawn = await draw(
        table, {name: card for name, card in cards.items() if not card.private}, f"{kind} {hurt}"
    )
    assert {name: card.height for name, card in drawn.items() if card.height > 640} == {}
