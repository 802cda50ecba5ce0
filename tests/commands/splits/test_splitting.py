"""Splitting, switching and rejoining, at the table."""

import discord
import pytest

from tests.table import Answer


async def names(table, gm=None):
    return [one["name"] for one in (await table.export(gm))["characters"]]


async def front(table, gm=None):
    return (await table.export(gm))["party"]


async def split(table, **options):
    """Ann's Wren leaves Moth and Anvil. Every die shows a 5."""
    await table.runners()
    await table.gm("supplies set", food=30, water=10, waterskins=20)
    table.dice(*[5] * 900)
    return await table.gm("party split", characters="Wren", name="Scouts", **options)


async def thread_of(table):
    channel = table.bot.get_channel(table.channel.id)
    await channel.create_thread(name="scouting", type=discord.ChannelType.public_thread)
    await table.env.settle()
    return table.gm.at(table.channel.threads[0])


@pytest.mark.parametrize(
    ("given", "taken", "left"),
    [
        ({}, (10, 3, 6), (20, 7, 14)),
        ({"food": 0, "water": 9}, (0, 9, 9), (30, 1, 11)),
    ],
)
async def test_the_stores_are_shared_out_and_add_up_again(table, given, taken, left):
    card = await split(table, **given)
    assert "Wren sets off as Scouts" in card and "🚩 Run" in card
    assert (await names(table), tuple((await front(table))["supplies"].values())) == (["Moth", "Anvil"], left)
    card = await table.gm.press(card, "Switch")
    assert (await names(table), tuple((await front(table))["supplies"].values())) == (["Wren"], taken)
    card = await table.gm.choose(card, "Rejoin")
    party = await front(table)
    assert (party["name"], tuple(party["supplies"].values())) == ("Run", (30, 10, 20))
    assert (
        await names(table) == ["Wren", "Moth", "Anvil"] and "🚩" not in card and "Switch" not in card.buttons
    )


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"characters": "everyone"}, "Someone has to stay"),
        ({"characters": "Wren"}, "Nobody in this party"),
        ({"characters": "Moth", "name": "scouts"}, "already has a party called"),
        ({"characters": "Moth", "water": 8}, "cannot take 8 water"),
    ],
)
async def test_a_split_that_cannot_be_made(table, options, why):
    await split(table)
    await table.gm.refused("party split", why, **options)


async def test_a_channel_holds_five_and_asks_which_is_meant(table):
    await table.runners()
    await table.gm("character add shadowrun", name="Porter", survival=1, body=1, willpower=1, count=5)
    for number in range(1, 5):
        await table.gm("party split", characters=f"Porter {number}")
    await table.gm.refused("party split", "up to 5 parties", characters="Porter 5")
    await table.gm.press(await table.gm("party switch"), "Porter 3's party")
    assert await names(table) == ["Porter 3"]
    await table.gm("party rejoin")
    assert "Porter 3" in await names(table) and (await front(table))["name"] == "Run"


async def test_a_player_is_told_where_their_character_is_and_a_button_keeps_to_its_own_party(table):
    card = await split(table)
    assert "Wren is with Scouts. A GM can Switch to it." in await table.ann("survive")
    await table.gm("party switch")
    for seat in (table.gm, table.bob):
        assert "Run, which is not in front" in await seat.press(card, "Group test")
    assert "Moth is with Run" in await table.bob.press(card, "Group test") and not await table.tests()


async def test_one_that_is_behind_is_asked_about(table):
    await split(table)
    await table.gm("survive", days=2)
    asked = await table.gm("party rejoin")
    assert "Scouts has 2 days to make up" in asked and list(asked.buttons) == ["Switch", "Skip"]
    await table.gm("survive")
    assert "out of date" in await table.gm.press(asked, "Skip")
    await table.gm.press(await table.gm("party rejoin"), "Skip")
    assert (await front(table))["day"] == 4 and len(await names(table)) == 3


async def test_the_logs_merge_with_each_entry_marked_and_newcomers_kept_apart(table):
    await split(table)
    for newcomer in ("Pip", "Quill"):
        await table.gm("character add shadowrun", name=newcomer, survival=6, body=3, willpower=3)
        await table.gm("wound add", character=newcomer, physical="1")
        await table.gm("survive")
        await table.gm("party switch")
    await table.gm("party rejoin")
    whole = await table.export()
    assert [test.get("party") for test in await table.tests()] == [None, "Scouts"]
    ids = {one["id"]: one["name"] for one in whole["characters"]}
    changes = [change for entry in whole["log"] for change in entry["effects"]]
    assert len(ids) == 5 and all(ids[change["id"]] == change["character"] for change in changes)
    assert "Pip" not in await table.gm("log show", character="Quill", day=1)
    days = await table.gm("log show")
    assert "🚩 Scouts · Day 1" in days and "Meanwhile" not in days
    assert "🚩 Scouts" in await table.gm.submit(await table.gm.press(days, "One day"), Day="day 1")
    journal, sheet = (await (await table.gm("log export")).files()).values()
    assert journal.count(b"## Day 1") == journal.count(b"### Scouts") == 1 and b",Scouts\r\n" in sheet
    assert b"Meanwhile" not in journal


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        (
            "character add shadowrun",
            {"name": "P", "survival": 1, "body": 1, "willpower": 1, "count": 48},
            "51",
        ),
        ("supplies off", {"water": True}, "Only one of the two is counting water"),
        ("survive", {"character": "Moth"}, "partly rolled for Run"),
    ],
)
async def test_a_rejoin_that_cannot_be_made(table, command, options, why):
    await split(table)
    await table.gm(command, **options)
    await table.gm.refused("party rejoin", why)


async def test_undo_reaches_past_neither(table):
    await split(table)
    await table.gm.refused("undo", "nothing more to undo")
    await table.gm("supplies add", food=1)
    await table.gm("party switch")
    await table.gm.refused("undo", "nothing more to undo")
    await table.gm("party rejoin")
    await table.gm.refused("undo", "nothing more to undo")


async def test_a_party_that_is_not_in_front_has_no_clock_running(table):
    await split(table)
    await table.gm("day schedule", every="24h")
    assert "Run, whose clock is paused" in await table.gm("party switch")
    table.now += 3 * 86400
    await table.env.advance_time(300)
    back = await table.gm("party switch")
    assert "Resume" in back.buttons and not await table.tests()


async def test_a_detachment_can_play_in_a_thread_and_come_back_from_there(table):
    await split(table)
    there = await thread_of(table)
    moved = await there("party move", party="Scouts")
    assert await names(table, there) == ["Wren"] and "🚩" not in await table.gm("party status")
    assert "Wren is with Scouts. It plays in" in await table.ann("survive")
    await there.choose(moved, "Rejoin")
    assert await names(table) == ["Wren", "Moth", "Anvil"]


@pytest.mark.parametrize("how", ["delete", "move"])
async def test_another_takes_over_when_the_one_in_front_goes(table, how):
    await split(table)
    if how == "delete":
        assert "go to “Scouts”" in await table.gm.press(await table.gm("party delete"), "Delete party")
    else:
        await (await thread_of(table))("party move", party="Run")
    await table.restart()
    assert await names(table) == ["Wren"]


@pytest.mark.parametrize("command", ["party split", "party switch", "party rejoin"])
async def test_a_lost_answer_is_not_applied_twice(table, command):
    await split(table)
    options = {"characters": "Moth"} if command == "party split" else {}
    await table.gm.lost(command, **options)
    before = await names(table)
    assert "has not been applied" in await table.gm(command, **options)
    assert await names(table) == before


async def test_what_a_detachment_missed_is_shown_after_it_rejoins(table):
    await split(table)
    await table.gm("party switch")
    await table.ann.lost("wound add", character="Wren", physical="3")
    assert "🚩 Scouts\n\nWren takes 3 Physical" in await table.gm("party rejoin")


async def test_forget_me_reaches_a_party_that_is_not_in_front(table):
    await split(table)
    await table.ann.press(await table.ann("settings forget-me"), "Forget me")
    assert str(table.ann.member.id).encode() not in table.stored_bytes()
    assert await names(table) == ["Moth", "Anvil"]


async def test_a_restored_detachment_can_join_any_party_under_its_rules(table):
    await split(table)
    await table.gm("party switch")
    [(name, data)] = (await (await table.gm("party export")).files()).items()
    await table.gm.press(await table.gm("party delete"), "Delete party")
    await (await thread_of(table))("party import", file=(name, data))
    await table.gm.press(await table.gm("party rejoin", party="Scouts"), "Rejoin")
    assert await names(table) == ["Wren", "Moth", "Anvil"]


async def test_two_scouts_leave_with_some_water_and_come_back_by_tapping(table):
    await table.runners()
    await table.gm("supplies set", water=40)
    gm, card = table.gm, await table.gm("weather show")
    form = await gm.press(await gm.press(card, "More"), "Split")
    ids = {field: form.fields[field]["custom_id"] for field in form.fields}
    chosen = [
        option["value"]
        for option in form.fields["Characters"]["options"]
        if option["label"] in ("Wren", "Moth")
    ]
    card = Answer(await gm.member.submit_modal(form.result, {ids["Characters"]: chosen, ids["Water"]: "6"}))
    assert "Wren, Moth set off as Wren's party, with 6 water" in card
    panel = await gm.press(card, "More")
    assert {"Switch", "Rejoin"} <= set(panel.buttons) and len(panel.buttons) <= 15
    await gm.press(panel, "Rejoin")
    assert len(await names(table)) == 3


async def test_a_request_waits_for_its_own_party(table):
    await split(table)
    await table.gm("wound add", character="Moth", physical="2")
    request = await table.bob("wound heal", character="Moth", physical="2")
    await table.gm("party switch")
    assert "not in front" in await table.gm.press(request, "Allow")
    await table.gm("party switch")
    assert "Moth heals 2" in await table.gm.press(request, "Allow")


async def test_what_a_detachment_was_shown_just_before_it_rejoins_is_not_taken_for_lost(table, monkeypatch):
    await split(table)
    await table.gm("party switch")
    monkeypatch.setattr("bot.app.delivery.MARK_SEEN_DELAY", 3600)
    await table.ann("wound add", character="Wren", physical="3")
    await table.gm.lost("party rejoin")
    await table.bot.delivery.close()
    card = await table.ann("wound add", character="Wren", physical="1")
    assert "Wren takes 1 Physical" in card and "takes 3 Physical" not in card


@pytest.mark.parametrize("behind", ["in front", "in a thread"])
async def test_switch_is_offered_only_for_a_party_that_it_can_bring_to_the_front(table, behind):
    await split(table)
    await table.gm("survive", days=2)
    if behind == "in front":
        await table.gm("party switch")
    else:
        await (await thread_of(table))("party move", party="Scouts")
    asked = await table.gm("party rejoin")
    assert "Scouts has 2 days to make up" in asked and list(asked.buttons) == ["Skip", "Cancel"]


async def test_a_split_of_dozens_counts_them_and_why_names_them(table):
    everyone = [f"{first} {last}" for first in ("Ada", "Bram", "Cora", "Dmitri") for last in "ABCDEFGH"]
    await table.gm("party create", name="Host", ruleset="living-rough")
    roster = "\n".join(["name,survival,st", *[f"{name},30,0" for name in everyone]])
    await table.gm("character import", file=("roster.csv", roster.encode()))
    card = await table.gm("party split", characters=", ".join(everyone[1:]), name="Scouts")
    assert sum(name in card for name in everyone[1:]) == 2 and "29 others" in card
    why = await table.gm.press(card, "Why?")
    assert all(name in why for name in everyone[1:])
