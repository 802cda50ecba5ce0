"""What the cards say before a roll that could kill, and when advice has lapsed."""

import discord

from tests.ui.reading import chances_of_death


async def in_danger(table):
    await table.gm("party create", name="Trek", ruleset="living-rough")
    await table.ann("character add living-rough", name="Ilka", survival="4", st="1")
    await table.bob("character add living-rough", name="Bo", survival="4", st="2")
    await table.gm("wound set", character="Ilka", exposure=3)
    return await table.gm("weather set", terrain="swamp")


async def test_every_card_with_roll_has_the_chance_of_death(table):
    day = await in_danger(table)
    table.dice(6, 6)
    for card in (
        day,
        await table.bob.press(day, "Roll"),
        await table.bob("survive"),
        await table.ann("party status"),
    ):
        assert chances_of_death(card) == {"Ilka": 27.8} and "Roll" in card.buttons


async def test_a_chance_that_was_shown_only_in_a_thread_is_asked_about_in_the_channel(table):
    await in_danger(table)
    await table.gm("weather set", terrain="park")
    await table.bot.get_channel(table.channel.id).create_thread(
        name="Prep", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    [thread] = table.channel.threads
    await table.gm.at(thread)("weather set", terrain="swamp")
    asked = await table.ann("survive")
    assert asked.private and "Roll anyway" in asked.buttons and not await table.tests()
    table.dice(6, 6)
    await table.ann.at(thread)("survive")
    assert len(await table.tests()) == 1


async def test_a_journey_shows_the_deadly_day_and_a_gm_may_travel_anyway(table):
    await in_danger(table)
    stop = await table.gm("survive", days=2)
    assert chances_of_death(stop) == {"Ilka": 27.8} and "Roll" in stop.buttons
    assert "Only a GM" in await table.ann.press(stop, "Travel anyway") and not await table.tests()
    table.dice(*[6] * 8)
    assert "Travelled 2 days" in await table.gm.press(stop, "Travel anyway")
    assert "out of date" in await table.gm.press(stop, "Travel anyway")


async def test_travel_anyway_does_not_cover_a_risk_that_has_grown(table):
    await in_danger(table)
    stop = await table.gm("survive", days=2)
    await table.gm("wound add", character="Ilka", exposure=1)
    assert "out of date" in await table.gm.press(stop, "Travel anyway")


async def test_the_card_says_when_a_storm_ends_and_that_it_has(table):
    await table.rough()
    assert "The blizzard lasts to day 2 here" in await table.gm("weather set", weather="blizzard", days=2)
    asked = await table.gm("day next")
    assert "The blizzard passes tonight" in await table.gm.press(asked, "Skip them")
    assert "The blizzard has passed" in await table.gm.press(await table.gm("day next"), "Skip them")


async def test_advice_is_out_of_date_once_anything_has_been_rolled(table):
    await table.runners()
    await table.gm("supplies set", water=3)
    odds = await table.ann("odds", days=5)
    advice = next(iter(odds.buttons))
    before = await table.export()
    assert (await table.ann.press(odds, advice)).private and await table.export() == before
    await table.gm("survive")
    assert "out of date" in await table.gm.press(odds, advice)


async def test_a_roll_button_does_not_cover_a_risk_that_its_card_did_not_show(table):
    day = await in_danger(table)
    await table.gm("wound add", character="Bo", exposure=4)
    for seat, label in ((table.bob, "Roll"), (table.gm, "Roll the rest")):
        stale = await seat.press(day, label)
        assert "out of date" in stale and chances_of_death(stale)["Bo"] == 72.2
    assert not (await table.ann.press(day, "Roll")).private


async def test_moving_on_says_whom_the_roll_could_kill(table):
    await in_danger(table)
    assert "That could kill Ilka (27.8%)" in await table.gm("day next")


async def test_days_played_by_hand_warn_of_the_dry_days_ahead_and_new_waterskins_are_filled(table):
    await table.rough()
    await table.gm("supplies set", water=4)
    await table.gm.press(await table.gm("route", legs="forest 1 water, plains 5"), "Take route")
    assert "Their waterskins hold 4, and they need 10 for the 5 dry days ahead" in await table.gm("survive")
    await table.gm("supplies set", waterskins=10)
    assert "The water lasts" not in await table.gm("odds") and "Water 10" in await table.gm("day next")


async def test_a_change_that_leaves_today_deadly_shows_the_chance(table):
    await table.gm("party create", name="Trek", ruleset="fifth-edition")
    await table.ann("character add fifth-edition", name="Ana", con=0, survival=0, armoured=True)
    await table.gm("wound set", character="Ana", exhaustion=2)
    assert "% death" not in await table.gm("weather set", terrain="desert", season="summer")
    assert "% death" in await table.gm("supplies set", water=0)
    assert "% death" in await table.gm("character effect", character="Ana", name="Curse", modifier=1)
    assert "% death" in await table.gm("wound add", character="Ana", exhaustion=1)


async def test_a_chance_whose_card_was_lost_is_asked_about(table):
    await in_danger(table)
    await table.gm.lost("wound add", character="Bo", exposure=4)
    asked = await table.bob("survive")
    assert "72.2%" in asked and not await table.tests()
    await table.bob.press(asked, "Roll anyway")
    assert len(await table.tests()) == 1


async def test_a_chance_of_death_names_its_cause_beside_changed_tracks(table):
    await table.gm("party create", name="Trek", ruleset="fifth-edition")
    await table.ann("character add fifth-edition", name="Ana", con=2, survival=3)
    await table.gm("weather set", extreme="cold")
    wounded = await table.gm("wound set", character="Ana", exhaustion=5)
    table.dice(*[20] * 4)
    await table.gm("survive")
    for card in (wounded, await table.gm("day next"), await table.gm("party rest", days=1)):
        assert chances_of_death(card) and "At risk from cold" in card, card


async def test_the_foraging_caveat_leaves_out_a_chance_of_death_that_allows_for_a_find(table):
    await table.rough()
    await table.gm("supplies set", food=0)
    await table.ann("forage")
    await table.gm("wound set", character="Tomas", exposure=3)
    day = await table.gm("weather set", terrain="arctic", weather="snow")
    assert chances_of_death(day) and "Harm odds assume" in day
    assert "The odds assume" in await table.bob.press(day, "Dice")


async def test_the_answer_to_any_change_has_the_days_next_step(table):
    await in_danger(table)
    for command, options in [
        ("supplies set", {"food": 9}),
        ("forage", {"character": "Bo"}),
        ("character effect", {"character": "Bo", "name": "Charm", "modifier": -1}),
        ("party rest", {"hours": 1}),
        ("wound add", {"character": "Bo", "exposure": 1}),
    ]:
        card = await table.gm(command, **options)
        assert chances_of_death(card) and "Roll" in card.buttons, card
    table.dice(*[6] * 20)
    await table.gm.press(card, "Roll the rest")
    assert "Next day" in (await table.gm("supplies set", food=20)).buttons


async def test_a_journey_says_who_recovered_between_its_days(table):
    await table.gm("party create", name="Trek", ruleset="fifth-edition")
    await table.ann("character add fifth-edition", name="Ana", con=2, survival=3)
    await table.bob("character add fifth-edition", name="Bo", con=2, survival=3)
    await table.gm("settings house-rules", hours=1)
    await table.gm("weather set", extreme="cold")
    await table.gm("wound set", character="Ana", exhaustion=1)
    table.dice(20, 20, 1, 20)
    journey = await table.gm("survive", days=2)
    assert "Ana +1" in journey and "Recovered between days: Ana\n" in journey.text
