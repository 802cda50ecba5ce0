"""Pace and navigation through the real bot: the form, the cards, and one roll a day whatever happens."""

import random
from collections import Counter

import pytest

from bot.model.records import Test as DayTest
from bot.rulesets.fifth_edition.navigation import Navigation
from tests.commands.splits.test_any_regrouping import everything
from tests.commands.tapping import fill

BEST, NOBODY = "Whoever has the best Survival", "Nobody: the way is known"
MARCH = "Forced march"


async def set_out(table, **pace):
    """Return the answer to the Pace form, for a party in a forest. Fen has Survival +5."""
    await table.gm("party create", name="Trek", ruleset="fifth-edition")
    await table.ann("character add fifth-edition", name="Fen", con=9, survival=5)
    for name in ("Pim", "Orla", "Hask"):
        await table.gm("character add fifth-edition", name=name, con=9, survival=1)
    return await fill(table.gm, await table.gm("party status"), "Pace", {"Navigator": BEST, **pace})


async def test_one_form_sets_the_pace_the_navigator_and_the_march(table):
    await set_out(table, Pace="Slow", Navigator="Pim", **{MARCH: "2 hours"})
    party = (await table.export())["party"]
    assert party.items() >= {"pace": "slow", "navigate": True, "leader": 2, "march": 2}.items()
    card = await table.gm("party status")
    assert "Only a GM" in await table.ann.press(card, "Pace")
    form = await table.gm.press(card, "Pace")
    assert form.values == {"Pace": "Slow", "Navigator": "Pim", MARCH: "2"}
    refusal = await table.gm.submit(form, {MARCH: "9"})
    assert refusal.private and MARCH in refusal and "0 to 8" in refusal
    form = await table.gm.press(refusal, "Back to the form")
    await table.gm.submit(form, {"Pace": "Normal", "Navigator": NOBODY, MARCH: ""})
    assert "Pace" not in (await table.gm("party status")).buttons


async def test_one_tap_plays_each_day_until_the_party_is_lost(table):
    card = await set_out(table)
    table.dice(10, 20, 9)
    for outcome in ("24 miles", "24 miles", "Lost\nFen 🎲 9+5, DC 15"):
        card = await table.gm.press(card, "Play the day")
        assert f"🧭 {outcome}" in card
    assert (await table.export())["party"]["day"] == 3 and "Next day" in card.buttons


async def test_every_card_tells_of_the_roll(table):
    assert "45.0% lost · 24 miles" in await set_out(table)
    table.dice(12, 20, 9)
    day = await table.gm("survive")
    assert "24 miles" in day and "12+5, DC 15" in day and "Lose the day" not in day.buttons
    assert "makes 17, against DC 15" in await table.gm.press(day, "Why?")
    journey = await table.gm("survive", days=5)
    assert "the party lost its way" in journey and "24 miles · 48 in all" in journey
    assert "Lose the day" not in journey.buttons
    assert "Fen gets the party lost" in await table.gm("log show")
    assert "DC 15" in await table.gm("log show", day=3)
    files = b"".join((await (await table.gm("log export")).files()).values()).decode()
    assert "Fen keeps the way: 24 miles." in files and "3,navigation,Fen,,,,15,9," in files
    assert "About 9 of 20 days" in await table.gm("odds", days=20)


async def test_lose_the_day_outlasts_the_other_rolls_and_applies_once(table):
    card = await set_out(table, **{MARCH: "1"})
    route = await fill(table.gm, card, "Route", Legs="forest 3")
    await table.gm.press(route, "Take route")
    table.dice(1, *[20] * 4)
    lost = await table.ann("survive")
    await table.gm("survive")
    assert not (await table.gm.press(lost, "Lose the day")).private
    assert (await table.gm.press_late(lost, "Lose the day")).private
    assert (await table.export())["party"]["route"] == [{"terrain": "forest", "days": 3}]


async def test_a_lost_day_on_a_route_is_no_reroll_for_a_split_or_a_rejoin_to_ask_about(table):
    route = await fill(table.gm, await set_out(table), "Route", Legs="forest 3")
    await table.gm.press(route, "Take route")
    table.dice(1)
    assert "Lose the day" in (await table.gm("survive")).buttons
    assert not (await table.gm("party split", characters="Pim")).private
    assert not (await table.gm("party rejoin")).private


async def standing_rolls(table):
    """Count the tests and the navigation rolls that stand, by the day and the party that made them."""
    tested, navigated = Counter(), Counter()
    for party, events in await everything(table):
        for event in events:
            if not event.undone and isinstance(event, Navigation | DayTest):
                counter = navigated if isinstance(event, Navigation) else tested
                counter[event.day, event.party or party.name] += 1
    return tested, navigated


@pytest.mark.parametrize(("split_first", "rolls"), [(True, 2), (False, 1)])
async def test_a_part_finds_its_own_way_unless_it_left_after_the_days_roll(table, split_first, rolls):
    await set_out(table, **{MARCH: "1"})
    table.dice(*[20] * 6)
    if not split_first:
        await table.ann("survive")
    await table.gm("party split", characters="Pim")
    for command in ("survive", "party switch", "survive", "party rejoin"):
        assert not (await table.gm(command)).private
    tested, navigated = await standing_rolls(table)
    assert (tested.total(), navigated.total()) == (4, rolls)


@pytest.mark.parametrize("seed", range(2))
async def test_a_party_navigates_once_a_day_whatever_is_undone_retried_split_or_rejoined(table, seed):
    luck, done, names = random.Random(seed), Counter(), ["Fen", "Pim", "Orla", "Hask"]
    await set_out(table, **{MARCH: "1"})
    for step in range(70):
        command, options = luck.choice(
            [
                *[("survive", {}), ("survive", {"character": luck.choice(names)})] * 2,
                ("survive", {"days": 2}),
                ("undo", {}),
                ("party split", {"characters": luck.choice(names), "name": f"Part {step}"}),
                ("party switch", {}),
                ("party rejoin", {}),
            ]
        )
        if luck.random() < 0.15:
            await table.gm.lost(command, **options)
        answer = await table.gm(command, **options)
        for label in {"Skip", "Rejoin", "Go ahead"} & set(answer.buttons if answer.private else ()):
            answer = await table.gm.press(answer, label)
        done[command] += not answer.private
        tested, navigated = await standing_rolls(table)
        assert set(navigated.values()) <= {1} and navigated.keys() <= tested.keys()
        # A part that was tested with no roll of its own left after that day's.
        assert {day for day, _ in navigated} == {day for day, _ in tested}
    assert all(done[command] for command in ("survive", "undo", "party split", "party rejoin")), done


async def test_why_has_navigation_before_the_saves(table):
    await set_out(table, **{MARCH: "1"})
    table.dice(*[20] * 5)
    why = (await table.gm.press(await table.gm("survive"), "Why?")).text
    assert why.index("keeps the way") < why.index("Fen · day 1")


async def test_the_miles_add_up_through_an_undo_a_split_and_a_rejoin(table):
    async def miles():
        return (await table.export())["party"]["total_miles"]

    await set_out(table)
    table.dice(*[20] * 3)
    await table.gm("survive")
    await table.gm("survive")
    assert "24 miles · 72 in all" in await table.gm("survive")
    assert "72 miles so far" in await table.gm("party status")
    assert "Days 2 to 3 · Forest: 48 miles, no harm" in await table.gm("log show")
    await table.gm("undo")
    assert await miles() == 48
    await table.gm("party split", characters="Pim")
    table.dice(1, 20)
    await table.gm("survive")
    await table.gm("party switch")
    await table.gm("survive")
    assert await miles() == 72
    await table.gm("party switch")
    assert not (await table.gm("party rejoin")).private
    assert await miles() == 48


@pytest.mark.parametrize("legs", ["forest 3", "forest 1"])
async def test_the_newest_card_offers_lose_the_day_until_it_is_used(table, legs):
    route = await fill(table.gm, await set_out(table, **{MARCH: "1"}), "Route", Legs=legs)
    await table.gm.press(route, "Take route")
    await table.gm("character edit fifth-edition", character="Pim", inspiration=True)
    table.dice(1, 20, 1, 20, 20, 20)
    await table.ann("survive")
    rest = await table.gm("survive")
    rerolled = await table.gm("reroll", character="Pim")
    for card in (rest, rerolled, await table.gm.press(rerolled, "More")):
        assert "Lose the day" in card.buttons
    assert "Lose the day" not in (await table.gm.press(rerolled, "Lose the day")).buttons
    assert "Lose the day" in (await table.gm("undo")).buttons
