import pytest
from msgspec.structs import replace

from tests.table import Seat
from tests.ui.reading import chances_of_death


async def test_the_three_commands_play_the_published_pair(table):
    await table.rough()
    weather = await table.gm("weather set", terrain="arctic", weather="clear")
    assert "Difficulty 11 (arctic)" in weather and "Starts at 4, and risks 2 dice" in weather
    table.dice(4, 5)
    sent = len(table.env.http_requests)
    result = await table.gm("survive")
    assert len(table.env.http_requests) == sent + 1
    assert not result.private and "(4+5) - 2 = 7 against 11" in result and "no roll needed" in result
    assert await table.wounds() == {"Ilka": 0, "Tomas": 2}
    assert chances_of_death(await table.ann("party status")) == {"Tomas": 58.3}


async def test_a_player_rolls_their_own_once_and_the_gm_rolls_the_rest(table):
    await table.rough()
    await table.gm("weather set", difficulty="15")
    table.dice(6, 6, 6)
    assert "Still to roll: Ilka" in await table.bob("survive", dice=3)
    assert "Still to roll: Ilka" in await table.ann("party status")
    again = await table.bob("survive")
    assert again.private and "6+6+6" in again
    await table.bob.refused("survive", "not your character", character="Ilka")
    assert "Tomas" not in await table.gm("survive")
    assert [test["rolls"][0]["character"] for test in await table.tests()] == ["Tomas", "Ilka"]


async def test_a_member_starts_the_group_test_and_only_a_gm_rolls_someone_apart(table):
    await table.runners()
    await table.ann.refused("survive", "Only a GM", character="Wren")
    await table.gm("survive", character="anv")
    await table.bob("survive")
    assert [roll["character"] for roll in (await table.tests())[-1]["rolls"]] == ["Wren", "Moth"]
    assert [list(test["damage"]) for test in await table.tests()] == [["Anvil"], ["Wren", "Moth"]]


async def test_a_gm_can_choose_the_test_and_the_leader_for_one_roll(table):
    await table.runners()
    for options in ({"leader": "Moth"}, {"test": "individual"}, {}):
        await table.gm("survive", **options)
    tests = [
        (test["day"], test["rolls"][0]["character"], len(test["damage"])) for test in await table.tests()
    ]
    assert tests == [(1, "Moth", 3), (2, "Wren", 1), (2, "Moth", 1), (2, "Anvil", 1), (3, "Wren", 3)]


async def test_no_day_is_rolled_by_accident(table):
    await table.runners()
    await table.ann("survive")
    await table.gm.refused("survive", "The players have finished this day")
    await table.gm.refused("survive", "The players have finished this day", days=5)
    await table.gm.refused("survive", "today's stands", character="Wren")
    await table.ann.refused("survive", "today's stands")
    await table.gm("day next")
    assert "Day 2" in await table.gm("survive")
    assert "Day 3" in await table.gm("survive")


async def test_two_gms_who_roll_together_play_one_day(table):
    await table.runners()
    await table.gm("settings gm-role", role=(role := table.server.create_role("GMs")))
    member = table.server.add_member(table.env.create_user("second"), roles=[role])
    second = Seat(table, member, table.channel)
    await table.gm("survive")
    await second.refused("survive", "Another GM has just finished this day")
    table.now += 30
    assert "Day 2" in await second("survive")
    await second.press(await second("settings forget-me"), "Forget me")
    assert str(member.id).encode() not in table.stored_bytes()


async def test_weather_set_opens_a_day_only_after_a_complete_one(table):
    await table.rough()
    await table.gm("weather set", terrain="arctic")
    await table.ann("survive")
    question = await table.gm("weather set", terrain="swamp")
    assert "Day 1 · Swamp" in await table.gm.press(question, "Today")
    await table.bob("survive")
    assert [test["target"] for test in await table.tests()] == [11, 7]
    assert "Day 2 · Swamp, rain" in await table.gm("weather set", weather="rain")


async def test_day_next_asks_about_those_still_waiting(table):
    await table.rough()
    await table.gm("weather set", terrain="arctic")
    await table.ann("survive")
    question = await table.gm("day next")
    assert question.private and "Tomas" in question
    assert "Tomas is skipped" in await table.gm.press(question, "Skip them")
    assert "out of date" in await table.gm.press(question, "Roll them")
    rolled = await table.gm.press(await table.gm("day next"), "Roll them")
    assert "Day 2" in rolled and "Day 3" in rolled
    assert [test["day"] for test in await table.tests()] == [1, 2, 2]


async def test_no_day_is_dodged(table):
    await table.rough()
    await table.bob("character away", character="Tomas")
    await table.bob("character back", character="Tomas")
    await table.ann("survive")
    await table.bob.refused("character away", "Only a GM", character="Tomas")
    await table.bob.refused("character edit living-rough", "Only a GM", character="Tomas", food="rations")
    await table.ann.refused("character remove", "Only a GM", character="Ilka")
    assert "once a GM allows it" in await table.ann(
        "character add living-rough", name="Sefa", survival="4", st="0"
    )


async def test_someone_who_joins_on_a_complete_day_starts_on_the_next(table):
    await table.rough()
    await table.gm("survive")
    await table.gm("character add living-rough", name="Sefa", survival="4", st="0")
    assert "Everyone has rolled" in await table.gm("party status")
    result = await table.gm("survive")
    assert "Day 2" in result and "Sefa" in result


async def test_someone_away_takes_no_part(table):
    await table.rough()
    await table.gm("party set", leader="Ilka")
    await table.gm("supplies set", food=10)
    await table.gm("character away", character="Ilka")
    assert "Ilka" not in await table.gm("survive")
    assert (await table.export())["party"]["supplies"] == {"food": 9, "water": None, "waterskins": None}


async def test_a_party_can_go_without_a_guide(table):
    await table.rough()
    await table.gm("party set", leader="nobody")
    assert "guided" not in await table.gm("survive")


async def test_the_buttons_play_a_day_and_check_who_presses(table):
    await table.rough()
    day = await table.gm("weather set", terrain="arctic")
    assert "Only a GM" in await table.ann.press(day, "Roll the rest")
    assert "Still to roll: Tomas" in await table.ann.press(day, "Roll")
    assert "today's stands" in await table.ann.press(day, "Roll")
    await table.restart()
    result = await table.gm.press(day, "Roll the rest")
    assert list(result.buttons) == ["Next day", "Why?", "Undo", "More"]
    for label in ("Next day", "Undo"):
        assert "Only a GM" in await table.bob.press(result, label)
    assert "Day 2" in await table.gm.press(result, "Next day")
    before = await table.export()
    for card, label in [(result, "Next day"), (result, "Undo"), (day, "Roll"), (day, "Roll the rest")]:
        assert "out of date" in await table.gm.press(card, label)
    assert await table.export() == before


async def test_a_member_can_press_group_test(table):
    await table.runners()
    assert "Group Test" in await table.bob.press(await table.gm("weather show"), "Group test")


async def test_a_journey_is_the_same_as_its_days_played_one_by_one(table):
    await table.runners("individual")
    await table.gm("weather set", terrain="park", modifier=-2)
    await table.gm("weather auto", enabled=True)
    faces = [5, 5, 4, 2, 1] * 100
    table.dice(*faces)
    journey = await table.gm("survive", days=2)
    assert "Travelled 2 days" in journey and "chart.png" in await journey.files()
    by_journey = await table.tests()
    await table.gm.press(journey, "Undo")
    table.script.clear()
    table.dice(*faces)
    await table.gm("survive")
    await table.gm("survive")
    assert [test for test in await table.tests() if not test["undone"]] == by_journey


@pytest.mark.parametrize(
    ("command", "options", "ending"),
    [
        ("supplies set", {"water": 2}, "Stopped after 1 of 30 days: the water ran out."),
        ("party set", {"food": "auto"}, "Stopped after 2 of 30 days: Tomas is badly hurt"),
        ("wound set", {"character": "Tomas", "exposure": 5}, "Stopped after 1 of 30 days: Tomas died."),
    ],
)
async def test_a_journey_stops_early_and_says_why(table, command, options, ending):
    await table.rough()
    await table.gm("weather set", terrain="arctic")
    await table.gm(command, **options)
    table.dice(4, 5, 4, 5)
    warning = await table.gm("survive", days=30)
    assert "Tomas" in chances_of_death(warning) and not await table.tests()
    assert ending in await table.gm.press(warning, "Travel anyway")


async def test_a_journey_stops_at_a_collapse(table):
    await table.runners()
    await table.gm("wound set", character="Moth", stun="9")
    table.dice(*[1] * 9)
    assert "Moth collapsed" in await table.gm("survive", days=9)


async def test_supplies_are_eaten_added_to_and_turned_off(table):
    await table.rough()
    await table.gm("supplies set", food=6, water=40)
    await table.gm("survive")
    assert (await table.export())["party"]["supplies"] == {"food": 4, "water": 38, "waterskins": 40}
    await table.gm("supplies add", food=3)
    await table.gm("supplies off", water=True)
    assert (await table.export())["party"]["supplies"] == {"food": 7, "water": None, "waterskins": None}


async def test_the_forecast_is_secret_and_comes_true_whatever_is_undone(table):
    await table.rough()
    await table.gm("weather auto", enabled=True)
    forecast = await table.gm("weather forecast")
    assert forecast.private and forecast.text.count("Day ") == 7
    for command in ("weather forecast", "party export"):
        await table.ann.refused(command, "Only a GM")
    await table.gm("survive", days=3)
    await table.gm("undo")
    await table.restart()
    assert (await table.gm("weather forecast")).text == forecast.text
    for _ in range(7):
        day = await table.gm("party rest")
        assert next(line for line in day.text.splitlines() if "Day " in line) in forecast.text.splitlines()


async def test_the_gms_weather_wins_over_generated_weather(table):
    await table.rough()
    await table.gm("weather auto", enabled=True)
    await table.gm("survive")
    await table.gm("weather set", weather="sandstorm", label="Red sky")
    assert "Day 2 · Forest, sandstorm · Red sky" in await table.gm("survive")


async def test_a_new_weather_clears_the_difficulty_and_label_but_keeps_the_modifier(table):
    await table.rough()
    assert "Difficulty 12" in await table.gm(
        "weather set", difficulty="Very Hostile", modifier=1, label="Salt"
    )
    assert "Salt" in await table.gm("weather set", season="autumn")
    card = await table.gm("weather set", weather="rain")
    assert "Difficulty 4" in card and "Salt" not in card


async def test_odds_change_nothing_and_ignore_the_forecast(table):
    await table.rough()
    plain = await table.ann("odds", days=3, terrain="arctic", private=True)
    assert plain.private and "Tomas: >99% death" in plain
    await table.gm("weather auto", enabled=True)
    before = await table.export()
    assert "Tomas: >99% death" in await table.ann("odds", days=3, terrain="arctic", weather="clear")
    assert await table.export() == before
    today = await table.ann("odds", character="tom", terrain="arctic")
    assert "100% harm" in today and "3.25 levels expected" in today and "Ilka" not in today


async def test_players_learn_nothing_of_the_coming_weather(table, monkeypatch):
    monkeypatch.setattr(
        "bot.game.conditions.itinerary.pick",
        lambda options, *_: replace(next(iter(options)), weather="overcast"),
    )
    await table.rough()
    await table.gm("weather auto", enabled=True)
    await table.gm("survive")
    await table.gm("survive", days=5)
    await table.gm("undo")
    assert "overcast" in await table.gm("log show", day=3)
    for command, options in [
        ("odds", {"days": 3}),
        ("log show", {"day": 3}),
        ("log show", {}),
        ("weather show", {}),
    ]:
        assert "overcast" not in await table.ann(command, **options)
    assert b"overcast" not in b"".join((await (await table.ann("log export")).files()).values())
