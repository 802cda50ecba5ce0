"""What players decide, through the real bot: Karma, dice, foraging, and their own wounds."""


async def snow(table):
    return await table.gm("weather set", terrain="tundra", weather="snow")


async def test_choosing_dice_shows_the_odds_of_each_number_and_rolls_the_one_pressed(table):
    await table.rough()
    await table.gm("wound set", character="Tomas", exposure=3)
    choice = await table.bob.press(await snow(table), "Dice")
    assert choice.private and list(choice.buttons) == ["0 dice", "1 die", "2 dice", "3 dice"]
    # He starts at 2 against 7, and 3 more levels kill: one die never saves him, and kills on 1 to 3.
    assert "0 dice · 0% no harm\n💀 100% death" in choice and "1 die · 0% no harm\n💀 50.0% death" in choice
    assert "2 dice · 8.3% no harm\n💀 41.7% death" in choice
    table.dice(6, 6, 2)
    rolled = await table.bob.press(choice, "3 dice")
    assert not rolled.private and "Tomas: no harm" in rolled
    assert (await table.tests())[0]["rolls"] == [{"character": "Tomas", "dice": [6, 6, 2]}]


async def test_shown_odds_go_out_of_date_with_a_new_wound(table):
    await table.rough()
    day = await snow(table)
    choice = await table.bob.press(day, "Dice")
    await table.gm("wound add", character="Tomas", other=4)
    assert "out of date" in await table.bob.press(choice, "1 die") and await table.tests() == []
    assert "no dice to roll" in await table.ann.press(day, "Dice")


async def test_karma_is_spent_by_button_after_others_have_rolled_and_is_one_undo_step(table):
    await table.runners("individual")
    await table.ann("character edit shadowrun", character="Wren", karma=3)
    table.dice(1, 2, 2, 3, 1, 4)
    first = await table.ann("survive")
    await table.gm("survive")
    assert "No character of yours rolled" in await table.bob.press(first, "Reroll (1 Karma)")
    table.dice(4, 5, 1, 1, 2)
    second = await table.ann.press(first, "Reroll (1 Karma)")
    assert "Wren gets 2 boxes back" in second and (await table.wounds())["Wren"] == (2, 0)
    assert "Wren (2 Karma)" in (await table.ann.press(first, "Reroll (1 Karma)")).buttons
    assert "Karma rerolls every die that failed" in await table.bob.press(second, "Why?")
    assert "Wren +2" in await table.bob("log show")
    journal = await (await table.bob("log export")).files()
    assert all(b"Wren spends 1 Karma" in data for data in journal.values())
    asked = await table.gm.choose(second, "Undo")
    await table.gm.press(asked, next(iter(asked.buttons)))
    assert (await table.wounds())["Wren"] == (4, 0) and "Karma 3/3" in await table.ann("party status")


async def test_karma_can_take_back_a_collapse_on_a_journeys_last_day(table):
    await table.gm("party create", name="Run", ruleset="shadowrun")
    await table.ann("character add shadowrun", name="Wren", survival=2, body=4, willpower=3, karma=1)
    table.dice(1, 2, 5, 1, 2, 5)
    journey = await table.gm("survive", days=9)
    assert "Stopped after 2 of 9 days: Wren collapsed." in journey
    table.dice(6, 1, 6, 1)
    await table.ann.press(journey, "Reroll (1 Karma)")
    assert (await table.wounds())["Wren"] == (8, 0)


async def test_the_forage_button_starts_and_stops_and_says_which(table):
    await table.rough()
    assert "Forage" not in (await table.gm("supplies set", water=40)).buttons
    counting = await table.gm("supplies set", food=4)
    day = await table.ann("weather show")
    assert "Ilka starts foraging." in await table.ann.press(counting, "Forage")
    await table.gm("survive")
    assert (await table.export())["party"]["supplies"]["food"] == 4 + 4 - 2
    assert "Ilka stops foraging." in await table.ann.press(
        await table.ann.press(day, "Forage"), "Stop foraging"
    )


async def test_shown_odds_count_what_foragers_are_sure_to_find_and_say_when_luck_could_add_more(table):
    await table.rough()
    await table.gm("supplies set", food=0)
    await table.ann("forage")
    sure = await table.gm("weather set", terrain="forest", weather="snow")
    assert "Starts at 4, and risks 2 dice" in sure and "assume" not in sure
    assert "At 4, against 7" in await table.bob.press(sure, "Dice")
    unsure = await table.gm("weather set", terrain="arctic")
    for card in (unsure, await table.bob.press(unsure, "Dice")):
        assert "t 2," in card and "assume a poor find" in card
    await table.gm("supplies set", food=2)
    assert "assume" not in await table.ann("weather show")


async def test_the_days_card_says_when_the_weather_stops_foraging(table):
    await table.rough()
    await table.gm("supplies set", food=4)
    await table.ann("forage")
    day = await table.gm("weather set", terrain="arctic", weather="blizzard")
    assert "Nobody can forage in a blizzard." in day and "Foraging: Ilka" not in day


async def test_a_result_that_stands_offers_only_its_own_runners_karma(table):
    await table.runners("individual")
    await table.ann("character edit shadowrun", character="Wren", karma=1)
    table.dice(1, 2, 2, 3, 1, 4, 1, 2, 2, 4)
    await table.gm("survive")
    assert "Reroll (1 Karma)" in (await table.ann("survive")).buttons
    assert list((await table.bob("survive")).buttons) == ["Next day", "Why?"]


async def test_an_owner_records_a_wound_and_a_gm_allows_the_healing_once(table):
    await table.runners()
    assert "Wren takes 6 Physical." in await table.ann("wound add", character="Wren", physical="s")
    request = await table.ann("wound heal", character="Wren", physical="M")
    assert not request.private and f"<@{table.ann.member.id}>" in request.markdown
    for seat in (table.ann, table.bob):
        refusal = await seat.press(request, "Allow")
        assert refusal.private and "Only a GM can allow that" in refusal
    assert (await table.wounds())["Wren"] == (0, 6)
    allowed = await table.gm.press(request, "Allow")
    assert "Allow" not in allowed.buttons and allowed.messages[0].id == request.messages[0].id
    assert (await table.wounds())["Wren"] == (0, 3)


async def test_a_late_joiner_is_allowed_in_with_one_tap(table):
    await table.rough()
    await table.gm("survive")
    await table.gm("day next")
    joined = await table.ann("character add living-rough", name="Sefa", survival="1", st="0")
    assert "once a GM allows it" in joined
    back = await table.gm.press(joined, "Allow")
    assert "Sefa joins the party." in back and not (await table.export())["characters"][-1]["away"]


async def test_a_day_that_players_finished_waits_for_the_gm_however_long(table):
    await table.runners()
    await table.ann("survive")
    table.now += 86_400
    shown = await table.gm("survive")
    assert "Group Test" in shown and len(await table.tests()) == 1
    assert "Day 2" in await table.gm.press(shown, "Next day")


async def test_why_is_private_leads_with_ones_own_character_and_pages_a_journey(table):
    await table.runners("individual")
    why = await table.bob.press(await table.gm("survive"), "Why?")
    assert why.private and why.text.startswith("Moth · day 1") and "target number (TN)" in why
    await table.gm("party rest")
    await table.gm("weather set", difficulty="2", modifier=-10)
    for name in ("Wren", "Moth", "Anvil"):
        await table.gm("character edit shadowrun", character=name, survival=12)
    why = await table.bob.press(await table.gm("survive", days=20), "Why?")
    assert len(why.messages) == 1 and why.text.startswith("Moth · day 21")
    assert "day 21" not in await table.bob.press(why, "Next page")


async def test_the_log_sets_undone_rolls_apart_and_names_deaths_and_rests(table):
    await table.rough()
    await snow(table)
    await table.gm("survive", days=2)
    await table.gm("undo")
    await table.gm("survive")
    standing, undone = (await table.gm("log show", day=1, private=True)).text.split(
        "Undone, so none of this counts"
    )
    assert "Starts at 4" in standing and "\n> " not in standing and "\n> Starts at 4" in undone
    await table.gm("party rest", days=42)
    await table.gm("weather set", difficulty="40")
    await table.gm("survive", character="Tomas")
    page = await table.ann("log show")
    assert "rests in safety for 42 days" in page and "💀 Tomas died" in page
