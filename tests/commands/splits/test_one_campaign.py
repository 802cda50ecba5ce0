"""A split party is one campaign: its names, rerolls, logs, confirmations, restores and chances of death."""

import pytest

from tests.commands.splits.test_splitting import front, names, split, thread_of
from tests.ui.reading import chances_of_death

SCORES = {"survival": 6, "body": 3, "willpower": 3}


async def parties(table):
    async with table.bot.store.hold(table.server.id) as database:
        return sorted(listing.name for listing in database.party_rows.values())


async def agreeing(gm, command, **options):
    """Sends a command, and takes the last choice of any question that is not Cancel."""
    answer = await gm(command, **options)
    if answer.private and answer.buttons:
        return await gm.press(answer, [label for label in answer.buttons if label != "Cancel"][-1])
    return answer


async def exported(table, party):
    [file] = (await (await table.gm("party export", party=party)).files()).items()
    return file


async def exported_and_deleted(table, *parts):
    files = [await exported(table, part) for part in parts]
    for part in parts:
        await agreeing(table.gm, "party delete", party=part)
    return files


async def two_heroes(table):
    """Ada is one failed save from death in the cold, and has Inspiration."""
    await table.gm("party create", name="Five", ruleset="fifth-edition")
    await table.ann("character add fifth-edition", name="Ada", con=1, survival=2, inspiration=True)
    await table.bob("character add fifth-edition", name="Bo", con=1, survival=2)
    await table.gm("wound set", character="Ada", exhaustion=5)
    await table.gm("weather set", extreme="cold")


async def ada_dies_scouting(table):
    await table.gm("party switch")
    table.script.clear()
    table.dice(2, *[20] * 99)
    await table.gm("survive")
    assert (await table.export())["characters"][0]["dead"]
    await table.gm("party switch")


async def bo_reaches_day_two(table):
    await two_heroes(table)
    await table.gm("party split", characters="Ada", name="Scouts")
    table.dice(*[20] * 99)
    await table.gm("survive")
    await table.gm("day next")


@pytest.mark.parametrize("where", ["behind", "in a thread", "a sibling", "restored"])
async def test_a_name_in_another_part_cannot_be_added_or_taken(table, where):
    await split(table)
    if where == "restored":
        for file in await exported_and_deleted(table, "Run", "Scouts"):
            await table.gm("party import", file=file)
    elif where != "behind":
        await (await thread_of(table))("party move", party="Scouts")
    if where == "a sibling":
        await table.gm("party split", characters="Moth", name="Rear")
        await agreeing(table.gm, "party delete", party="Run")
    await table.gm.refused("character add shadowrun", "is with Scouts", name="wren", **SCORES)
    await table.gm.refused("character edit shadowrun", "is with Scouts", character="Moth", name="Wren")


async def test_a_roster_passes_over_those_who_are_with_another_part(table):
    def roster(*numbers, body=3):
        rows = [f"Porter {number},2,{body},3" for number in numbers]
        return "porters.csv", "\n".join(["name,survival,body,willpower", *rows]).encode()

    await table.runners()
    await table.gm("character import", file=roster(1, 2, 3))
    await table.gm("party split", characters="Porter 2-3", name="Rear")
    await table.gm.refused("character import", "With Rear", file=roster(1, 2, 3))
    await table.gm.refused("character import", "With Rear", file=roster(2, 3))
    assert "With Rear" in await table.gm("character import", file=roster(1, 2, 3, body=4))
    await table.gm("party rejoin")
    porters = (await table.export())["characters"][3:]
    assert {one["name"]: one["body"] for one in porters} == {"Porter 1": 4, "Porter 2": 3, "Porter 3": 3}


async def test_another_campaign_may_have_the_same_names(table):
    await split(table)
    there = table.gm.at(table.server.create_text_channel("two"))
    await there("party create", name="Other", ruleset="shadowrun")
    await there("character add shadowrun", name="Wren", **SCORES)
    assert await names(table, there) == ["Wren"]


async def test_undo_brings_back_no_name_that_another_part_has_taken(table):
    await split(table)
    await table.gm("character remove", character="Anvil")
    there = await thread_of(table)
    await there("party move", party="Scouts")
    await there("character add shadowrun", name="Anvil", **SCORES)
    await table.gm.refused("undo", "Anvil is with Scouts")


async def test_hirelings_are_numbered_across_the_parts(table):
    await split(table)
    for count in (2, 3):
        await table.gm("character add shadowrun", name="Porter", count=count, **SCORES)
        await table.gm("party switch")
    await table.gm("party rejoin")
    assert (await names(table))[3:] == [f"Porter {number}" for number in (1, 2, 3, 4, 5)]


async def test_namesakes_of_two_campaigns_are_renumbered_if_hirelings_and_otherwise_refused(table):
    await table.runners()
    there = table.gm.at(table.server.create_text_channel("two"))
    await there("party create", name="Other", ruleset="shadowrun")
    await there("character add shadowrun", name="Wren", **SCORES)
    for gm, count in ((table.gm, 2), (there, 3)):
        await gm("character add shadowrun", name="Porter", count=count, **SCORES)
    await table.gm.refused("party rejoin", "called Wren", party="Other")
    await there("character remove", character="Wren")
    await agreeing(table.gm, "party rejoin", party="Other")
    assert (await names(table))[3:] == [f"Porter {number}" for number in (1, 2, 4, 5, 3)]


async def test_a_rejoin_asks_before_it_ends_a_reroll(table):
    await bo_reaches_day_two(table)
    await ada_dies_scouting(table)
    await table.gm.refused("party rejoin", "Scouts can still be rerolled")
    back = await agreeing(table.gm, "party rejoin")
    assert await names(table) == ["Ada", "Bo"]
    assert "Ada is dead" in back and "back from" not in back


async def test_an_answer_does_not_cover_a_reroll_that_came_after_the_question(table):
    await bo_reaches_day_two(table)
    asked = await table.gm("party rejoin")
    await ada_dies_scouting(table)
    assert "can still be rerolled" in await table.gm.press(asked, "Skip")
    assert await parties(table) == ["Five", "Scouts"]


async def test_a_rejoin_that_keeps_the_reroll_does_not_ask(table):
    await two_heroes(table)
    await table.gm("party split", characters="Ada", name="Scouts")
    await ada_dies_scouting(table)
    await table.gm("survive")
    assert not (await table.gm("party rejoin")).private
    await table.ann("reroll")
    assert (await table.export())["characters"][0]["exhaustion"] == 5


async def test_the_dead_and_the_away_neither_set_off_nor_come_back(table):
    await table.runners()
    await table.gm("character add shadowrun", name="Pip", **SCORES)
    await table.gm("wound add", character="Moth", physical="14")
    await table.gm("character away", character="Anvil")
    card = await table.gm("party split", characters="Wren, Moth, Anvil", name="Scouts")
    assert "Wren sets off as Scouts. Moth is dead. Anvil is away." in card
    assert "Wren is back from Scouts. Moth is dead. Anvil is away." in await table.gm("party rejoin")


@pytest.mark.parametrize("leaving", ["Wren", "Wren, Moth", "Wren, Anvil"])
async def test_the_dead_and_the_away_have_no_share_of_the_stores(table, leaving):
    await table.runners()
    await table.gm("character add shadowrun", name="Pip", **SCORES)
    await table.gm("supplies set", food=30, water=30)
    await table.gm("wound add", character="Moth", physical="14")
    await table.gm("character away", character="Anvil")
    await table.gm("party split", characters=leaving)
    assert (await front(table))["supplies"] == dict.fromkeys(("food", "water", "waterskins"), 15)


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize("renamed", [False, True])
@pytest.mark.parametrize("order", ["BC", "CB"])
async def test_a_log_follows_its_character_through_any_order_of_rejoins(table, order, renamed, restored):
    await table.runners()
    await table.gm("party split", characters="Wren", name="B")
    for newcomer in ("Pip", "Zed"):
        await table.gm("character add shadowrun", name=newcomer, **SCORES)
        await table.gm("wound add", character=newcomer, physical="1")
        await table.gm("party switch", party="B")
    await table.gm("party split", characters="Zed", name="C")
    await table.gm("party switch", party="C")
    await table.gm("wound add", character="Zed", physical="2")
    if renamed:
        await table.gm("character edit shadowrun", character="Zed", name="Yew")
    await table.gm("party switch", party="Run")
    for file in await exported_and_deleted(table, "Run", "B", "C") if restored else ():
        await table.gm("party import", file=file)
    for part in order:
        await agreeing(table.gm, "party rejoin", party=part)
    day = await table.gm("log show", character="Yew" if renamed else "Zed", day=1)
    assert "Zed takes 1 Physical" in day and "Zed takes 2 Physical" in day and "Pip" not in day


async def test_a_newcomer_does_not_inherit_the_log_of_a_namesake_who_left(table):
    await split(table)
    await table.gm("character add shadowrun", name="Pip", **SCORES)
    await table.gm("wound add", character="Pip", physical="1")
    await table.gm("character remove", character="Pip")
    await table.gm("party switch")
    await table.gm("character add shadowrun", name="Pip", **SCORES)
    await table.gm("party rejoin")
    day = await table.gm("log show", character="Pip", day=1)
    assert "joins" in day and "takes 1 Physical" not in day


async def test_a_deletion_that_was_asked_about_before_a_rejoin_is_out_of_date(table):
    await split(table)
    asked = await table.gm("party delete")
    await table.gm("party rejoin")
    assert "out of date" in await table.gm.press(asked, "Delete party")
    assert await names(table) == ["Wren", "Moth", "Anvil"]
    await agreeing(table.gm, "party delete")
    assert await parties(table) == []


async def split_sample(table):
    await table.gm.press(await table.gm("survive"), "Sample party: Shadowrun")
    for character, name in zip(await names(table), ("Scouts", "Rear"), strict=False):
        await table.gm("party split", characters=character, name=name)
    await (there := await thread_of(table))("party move", party="Rear")
    return there


@pytest.mark.parametrize("in_front", ["The Long Walk", "Scouts"])
async def test_replacing_the_sample_replaces_all_its_parts(table, in_front):
    there = await split_sample(table)
    await table.gm("party switch", party=in_front)
    asked = await table.gm("party create", name="Scouts", ruleset="fifth-edition")
    assert "Rear" in asked
    await table.gm.press(asked, "Replace it")
    await table.restart()
    assert await parties(table) == ["Scouts"] and (await front(table, there))["ruleset"] == "fifth-edition"


async def test_replacing_the_sample_spares_a_restored_party(table):
    await table.runners()
    [file] = await exported_and_deleted(table, "Run")
    await split_sample(table)
    await table.gm("party import", file=file)
    asked = await table.gm("party create", name="run", ruleset="fifth-edition")
    assert "already has a party called" in await table.gm.press(asked, "Replace it")
    await agreeing(table.gm, "party create", name="New", ruleset="fifth-edition")
    assert await parties(table) == ["New", "Run"] and (await front(table))["name"] == "New"


async def test_replacing_the_sample_asks_again_after_a_rejoin(table):
    await split_sample(table)
    asked = await table.gm("party create", name="New", ruleset="fifth-edition")
    await table.gm("party rejoin", party="Rear")
    assert "Replace it" in (await table.gm.press(asked, "Replace it")).buttons
    assert await parties(table) == ["Scouts", "The Long Walk"]


async def test_a_restored_party_waits_behind_the_one_in_front(table):
    await split(table)
    first, second = await exported_and_deleted(table, "Run", "Scouts")
    await table.gm("party import", file=first)
    assert "behind Run" in await table.gm("party import", file=second)
    await table.restart()
    assert await names(table) == ["Moth", "Anvil"]
    await table.gm.refused("party import", "already has a party called", file=second)
    await table.gm("party switch")
    await table.gm.refused("undo", "nothing more to undo")
    await agreeing(table.gm, "party rejoin")
    assert await names(table) == ["Wren", "Moth", "Anvil"]


async def test_a_sixth_party_is_not_restored_in_a_channel(table):
    await split(table)
    [file] = await exported_and_deleted(table, "Scouts")
    await table.gm("character add shadowrun", name="Porter", count=4, **SCORES)
    for number in range(1, 5):
        await table.gm("party split", characters=f"Porter {number}")
    await table.gm.refused("party import", "up to 5 parties", file=file)


@pytest.mark.parametrize("how", ["move", "restore"])
async def test_an_undo_is_held_if_the_answer_to_going_behind_was_lost(table, how):
    await split(table)
    await table.gm("wound add", character="Moth", physical="2")
    if how == "move":
        await (await thread_of(table))("party move", party="Scouts")
        await table.gm.lost("party move", party="Scouts")
    else:
        [file] = await exported_and_deleted(table, "Scouts")
        await table.gm.lost("party import", file=file)
    held = await table.gm("undo")
    assert "has not been applied" in held and "behind Run" in held
    assert (await table.wounds())["Moth"] == (0, 2)
    await table.gm("undo")
    assert (await table.wounds())["Moth"] == (0, 0)


def warns_of_ada(card):
    return not card.private and "Ada" in chances_of_death(card)


async def test_every_answer_that_moves_a_party_in_mortal_danger_shows_its_chances(table):
    await two_heroes(table)
    gm, there = table.gm, await thread_of(table)
    assert warns_of_ada(await gm("party split", characters="Ada", name="Scouts"))
    assert warns_of_ada(await gm("party switch"))
    assert warns_of_ada(await there("party move", party="Scouts"))
    assert warns_of_ada(await gm("party move", party="Scouts"))
    assert warns_of_ada(await gm("party rejoin"))
    await gm("party split", characters="Ada", name="Scouts")
    [file] = await exported_and_deleted(table, "Scouts")
    assert warns_of_ada(await gm("party import", file=file))
    assert warns_of_ada(await agreeing(gm, "party delete", party="Five"))


async def test_a_rejoin_made_in_another_channel_is_not_rolled_unseen_in_the_partys_own(table):
    await two_heroes(table)
    await table.gm("party split", characters="Ada", name="Scouts")
    there = table.gm.at(table.server.create_text_channel("two"))
    await there("party move", party="Scouts")
    await there("party rejoin")
    asked = await table.gm("survive")
    assert "Ada" in asked and not await table.tests()


@pytest.mark.parametrize(
    "command, options",
    [
        ("wound add", {"character": "moth", "stun": "3"}),
        ("character away", {"character": "Wren, Moth"}),
        ("survive", {"character": "Moth"}),
        ("party set", {"leader": "Moth"}),
        ("party split", {"characters": "Moth"}),
        ("party tend", {"character": "Wren", "carer": "Moth"}),
    ],
)
async def test_the_name_of_someone_in_another_part_never_finds_a_longer_name_here(table, command, options):
    await table.runners()
    await table.gm("character add shadowrun", name="Mother", **SCORES)
    await table.gm("party split", characters="Moth", name="Scouts")
    await table.gm.refused(command, "Moth is with Scouts", **options)
    await table.gm("wound add", character="Mot", stun="1")
    assert (await table.wounds())["Mother"] == (1, 0)


async def test_a_part_with_nobody_alive_has_no_days_to_play_and_costs_the_others_none(table):
    await table.rough()
    await table.gm("party split", characters="Tomas", name="Scouts")
    await table.gm("survive", days=3)
    await table.gm("party switch")
    await table.gm("wound set", character="Tomas", exposure=6)
    assert not (await table.gm("party rejoin")).private
    saved = await table.export()
    assert (saved["party"]["day"], [one["dead"] for one in saved["characters"]]) == (3, [False, True])
    assert "Restored" in await table.new_server()[2]("party import", file=await exported(table, "Trek"))


async def test_a_parts_default_name_is_not_called_a_party_twice(table):
    await table.rough()
    await table.gm("party split", characters="Tomas")
    await table.gm("survive", days=2)
    assert "\nTomas's party has 2 days to make up" in await table.gm("party rejoin")
