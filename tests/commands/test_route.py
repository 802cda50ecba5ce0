"""Planning a route, taking it and travelling it, through the bot."""

import pytest

from tests.odds.cards import figure


async def route_of(table):
    return [(leg["terrain"], leg["days"]) for leg in (await table.export())["party"]["route"] or ()]


@pytest.fixture
async def hardy(table):
    await table.gm("party create", name="Trek", ruleset="living-rough")
    await table.ann("character add living-rough", name="Ilka", survival="30", st="0")
    return table


async def take(table, legs):
    return await table.gm.press(await table.gm("route", legs=legs), "Take route")


async def test_two_routes_share_a_card_and_a_chart_and_a_gm_takes_one(table):
    await table.rough()
    card = await table.ann("route", legs="desert 6 water, rest 1, mountains 4", versus="forest 21")
    rows = {line[:9].strip(): line[9:].split() for line in card.text.splitlines()}
    assert len(card.messages) == 1 and list(await card.files()) == ["chart.png"]
    assert "The second route is safer" in card and rows["Days"] == ["11", "21"]
    assert rows["Food use"] == ["20", "42"] and rows["Water use"] == ["8", "42"]
    assert figure(rows["All live"][0], "%") < 0.1 < figure(rows["All live"][1], "%")
    whole = await table.bob.press(card, "Show all")
    assert whole.private and "Show all" not in whole.buttons and "sampled treks" in whole
    assert figure(whole.text, "Tomas: % death") > 0.9 and "20 food, 8 water" in whole
    assert "Only a GM" in await table.ann.press(card, "Take second") and not await route_of(table)
    assert "day 1 of 21" in await table.gm.press(card, "Take second")
    assert "out of date" in await table.gm.press(card, "Take first")
    assert await route_of(table) == [("forest", 21)]


async def test_travel_carries_on_after_a_stop_and_arrives(hardy):
    gm = hardy.gm
    await gm("supplies set", water=5)
    warning = await gm.press(await take(hardy, "desert 4, rest 1, mountains 7"), "Travel")
    assert "days 1 to 4" in warning and "waterskins hold 5, and they need 7" in warning
    stop = await gm.press(warning, "Travel")
    assert (await hardy.tests())[-1]["day"] == 10 and (await hardy.export())["party"]["supplies"][
        "water"
    ] == 0
    own = await hardy.ann("route")
    assert "Day 10 of 12" in own and "Ahead: mountains 2\n" in own
    assert "Odds for 2 days" in await gm("odds") and "Odds for 3 days" in await gm("odds", days=3)
    assert "arrives, after 12 days" in await gm.press(stop, "Travel")
    terrains = [test["conditions"]["terrain"] for test in await hardy.tests()]
    assert terrains == ["desert"] * 4 + ["mountains"] * 7
    await gm.refused("route", "no route")


async def test_a_route_is_replaced_knowingly_or_abandoned(hardy):
    gm = hardy.gm
    await take(hardy, "desert 4")
    await gm("survive")
    assert "Take second" in (await gm("route", versus="swamp 2")).buttons
    other = await gm("route", legs="swamp 2")
    assert "It would replace their route" in other
    await gm.press(other, "Take route")
    assert await route_of(hardy) == [("swamp", 2)]
    assert "leaves its route" in await gm.press(await gm("route"), "Abandon route")
    assert not await route_of(hardy)


async def test_a_terrain_in_mid_route_asks_and_the_forecast_follows_the_route(hardy):
    gm = hardy.gm
    await take(hardy, "desert 4, rest 1, mountains 6")
    forecast = await gm("weather forecast")
    assert "Day 5 · rest" in forecast and "Day 11 · Mountains" in forecast
    question = await gm("weather set", terrain="swamp")
    assert "Swamp" in await gm.press(question, "For one day")
    await gm("survive")
    assert "Desert" in await gm("day next")


async def test_an_advice_button_acts_once_and_only_for_a_gm(table):
    await table.runners()
    await table.gm("supplies set", food=99, water=3)
    card = await table.ann("odds", days=6)
    assert "Only a GM" in await table.ann.press(card, "Carry 15 more water")
    assert "water 3 → 18" in await table.gm.press(card, "Carry 15 more water")
    assert "out of date" in await table.gm.press(card, "Carry 15 more water")


async def test_a_season_is_only_supposed_and_the_card_can_be_private(table):
    await table.rough()
    before = await table.export()
    mild, winter = [
        await table.ann("route", legs="forest 9", season=s, private=True) for s in ("spring", "winter")
    ]
    assert winter.private and "Forest 9 winter" in winter
    assert figure(winter.text, "% that everyone") < figure(mild.text, "% that everyone")
    assert await table.export() == before


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"legs": "desert 6, moon 2"}, "the leg “moon 2”"),
        ({"legs": "desert 6", "versus": "forest"}, "like this: desert 6, rest 1"),
        ({"legs": "desert 91"}, "up to 20 legs and 90 days"),
        ({"legs": "desert 6", "versus": "6 days desert"}, "the same route"),
        ({"versus": "desert 6"}, "no route"),
    ],
)
async def test_a_bad_route_is_refused(hardy, options, why):
    await hardy.gm.refused("route", why, **options)


async def test_an_unreadable_route_does_not_wait_for_a_turn(hardy, monkeypatch):
    monkeypatch.setattr("bot.app.heavy_work.MAX_JOBS", 0)
    assert "in line" in await hardy.gm("route", legs="desert 6")
    assert "up to 20 legs" in await hardy.gm("route", legs="desert 600")


async def test_status_waits_for_a_turn_only_for_a_crowd_that_lives_on_foraging(hardy, monkeypatch):
    await hardy.gm("character add living-rough", name="Porter", survival="0", st="-9", count=40)
    await hardy.gm("supplies set", food=0)
    await hardy.gm("party set", leader="nobody")
    await hardy.gm("forage", character="Porter 1")
    assert "at their next test" in await hardy.gm("party status")
    monkeypatch.setattr("bot.app.heavy_work.MAX_JOBS", 0)
    assert "in line" in await hardy.gm("party status")
    await hardy.gm("supplies set", food=400)
    assert "Ilka" in await hardy.gm("party status")


@pytest.mark.parametrize(
    ("command", "options"),
    [("odds", {"days": 4, "terrain": "arctic"}), ("route", {"legs": "arctic 4"}), ("route", {})],
)
async def test_show_all_answers_the_same_question_in_full_and_in_private(table, command, options):
    await table.rough()
    await take(table, "swamp 5")
    card = await table.ann(command, **options)
    whole = await table.bob.press(card, "Show all")
    assert whole.private and not card.private and "margin" in whole and "margin" not in card
    assert whole.text.split("\n")[:2] == card.text.split("\n")[:2]
    assert figure(whole.text, "% that everyone") == figure(card.text, "% that everyone")


async def test_the_partys_own_route_can_be_delayed_from_its_card(hardy):
    await take(hardy, "desert 4, forest 2")
    card = await hardy.ann("route")
    assert "Only a GM" in await hardy.ann.press(card, "Delay")
    await hardy.gm.submit(await hardy.gm.press(card, "Delay"), Days="2")
    assert "Ahead: desert 6, forest 2" in await hardy.ann("route")


async def test_the_log_tells_of_no_stop_on_a_plain_arrival(table):
    await table.runners()
    await table.gm.press(await table.gm("route", legs="forest 2"), "Take route")
    table.dice(*[5] * 99)
    await table.gm("survive", days=30)
    days = await table.gm("log show")
    assert "The party arrives" in days and "Stopped" not in days


@pytest.mark.parametrize("versus", [{}, {"versus": "desert 30"}])
async def test_the_answer_to_advice_on_a_planned_route_offers_to_take_it(table, versus):
    await table.runners()
    await table.gm("supplies set", food=99, water=3)
    card = await table.gm("route", legs="forest 6", **versus)
    answer = await table.gm.press(card, "Carry 15 more water")
    assert not await route_of(table)
    await table.gm.press(answer, "Take route")
    assert (
        await route_of(table) == [("forest", 6)]
        and (await table.export())["party"]["supplies"]["water"] == 18
    )


async def test_the_answer_to_advice_on_the_partys_own_route_offers_to_travel(table):
    await table.runners()
    await table.gm("supplies set", food=99, water=3)
    await take(table, "forest 6")
    await table.gm.press(await table.gm.press(await table.gm("route"), "Carry 15 more water"), "Travel")
    assert await table.tests()


async def test_the_odds_of_a_stranded_party_say_so_and_prefer_no_route(table):
    await table.runners()
    await take(table, "desert 2")
    await table.gm("survive")
    await table.gm("wound set", character="everyone", stun="10")
    own = await table.gm("route")
    assert "Ahead: desert 1\n" in own and "Stranded until someone wakes" in own
    assert "Nobody can travel" in await table.gm("route", legs="plains 1", versus="swamp 4")
    await table.gm("day next")
    await table.gm("wound set", character="Wren", stun="0")
    assert "Stranded on day 2" in await table.gm("odds")
    assert "Nobody can travel" not in await table.gm("route", legs="plains 1", versus="swamp 4")


async def test_the_log_of_a_busy_day_still_says_that_the_party_was_stranded(table):
    await table.runners()
    await take(table, "desert 2")
    await table.gm("wound set", character="everyone", stun="10")
    for food in range(1, 5):
        await table.gm("supplies set", food=food)
    await table.gm("survive")
    assert "Stranded with nobody conscious" in await table.gm("log show")


async def test_the_odds_of_a_route_give_any_chance_of_being_stranded(table):
    await table.runners()
    await table.gm("party set", test="individual")
    assert "to be stranded" in await table.gm("route", legs="desert 4")
    assert "\nStranded " in await table.gm("route", legs="desert 4", versus="plains 1")
    assert "tranded" not in await table.gm("route", legs="plains 1", versus="forest 1")
