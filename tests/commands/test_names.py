import pytest


async def namesakes(table, name="Trek", channel="wilds"):
    """Two parties with one name, in channels with one name. The second plays Shadowrun."""
    for ruleset in ("living-rough", "shadowrun"):
        seat = table.gm.at(table.server.create_text_channel(channel))
        await seat("party create", name=name, ruleset=ruleset)


async def test_a_character_is_found_by_any_word_and_without_special_letters(table):
    await table.rough()
    for name in ('"Flint" Okoro', "Søren"):
        await table.gm("character add living-rough", name=name, survival="1", st="1")
    for typed, name in (("Flint", '"Flint" Okoro'), ("Okoro", '"Flint" Okoro'), ("Soren", "Søren")):
        assert await table.gm.suggest("character show", "character", typed) == [name]
        assert name in await table.gm("character show", character=typed)


@pytest.mark.parametrize("name", ["\u3164", "Bo" + "\u0301" * 62], ids=["blank", "marks"])
async def test_a_name_that_cannot_be_drawn_is_refused(table, name):
    await table.rough()
    await table.gm.refused("character add living-rough", "A name ", name=name, survival="1", st="1")
    await table.gm.refused("party set", "A name ", name=name)


@pytest.mark.parametrize("label", ["Porter 1-10", "Porter 1–10"])
async def test_a_groups_label_is_not_taken_for_one_of_them(table, label):
    await table.rough()
    await table.gm("character add living-rough", name="Porter", survival="1", st="1", count=10)
    await table.gm.refused("character show", label, character=label)


async def test_removing_and_deleting_need_the_whole_name(table):
    await table.rough()
    for name in ("Dan", "Daniel"):
        await table.gm("character add living-rough", name=name, survival="1", st="1")
    await table.gm("character remove", character="Dan")
    await table.gm.refused("character remove", "whole name", character="Dan")
    await table.gm.refused("party delete", "whole name", party="Tre")
    await table.gm.refused("party delete", "no party", party="Trek (old)")
    assert "Delete party" in (await table.gm("party delete", party="trek")).buttons


@pytest.mark.parametrize("set_up", ["rough", "runners"])
@pytest.mark.parametrize(
    ("command", "option"),
    [("weather set", "difficulty"), ("party set", "leader"), ("party export", "party")],
)
async def test_every_suggestion_is_accepted_as_typed_text(table, set_up, command, option):
    await getattr(table, set_up)()
    labels = await table.gm.suggest(command, option)
    assert labels
    for label in labels:
        answer = await table.gm(command, **{option: label})
        assert await answer.files() or not answer.private, (label, answer)


async def test_a_character_called_auto_is_suggested_once(table):
    await table.rough()
    await table.gm("character edit living-rough", character="Ilka", name="Auto")
    assert await table.gm.suggest("party set", "leader") == ["nobody", "Auto", "Tomas"]


@pytest.mark.parametrize(
    ("name", "channel"), [("Trek", "wilds"), ("T" * 64, "w" * 100)], ids=["short", "long"]
)
async def test_parties_with_one_name_are_told_apart(table, name, channel):
    await namesakes(table, name, channel)
    await table.gm.refused("party delete", "several parties", party=name)
    first, second = await table.gm.suggest("party delete", "party")
    questions = [await table.gm("party delete", party=label) for label in (first, second)]
    assert len({question.text.splitlines()[0] for question in questions}) == 2
    await table.gm.press(questions[0], "Delete party")
    await table.gm.refused("party delete", "no party", party=first)
    await table.gm("party move", party=second)
    assert (await table.export())["party"]["ruleset"] == "shadowrun"
