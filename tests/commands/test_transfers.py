import csv
import io
import json

import pytest

from tests.released.version1 import HERE


async def test_an_import_adds_and_updates_in_one_undo_step(table):
    await table.rough()
    await table.gm("wound add", character="Tomas", exposure=2)
    before = (await table.export())["characters"]
    roster = b"Name;Survival;Strength;Player\ntomas;4,5;-0,5;Bob\nSefa;4;1;Bob\n"
    card = await table.bob("character import", file=("roster.csv", roster))
    assert "Survival 3 → 4½" in card and "Sefa joins" in card and "Column “Player”" in card
    assert await table.wounds() == {"Ilka": 0, "Tomas": 2, "Sefa": 0}
    await table.gm("undo")
    assert (await table.export())["characters"] == before


async def test_an_import_is_all_or_nothing(table):
    await table.rough()
    for rows, saying in [
        ("Ilka,9,9", "Row 3: Ilka is not your character"),
        ("Kit,x,1", "Row 3, column “survival”"),
    ]:
        await table.bob.refused(
            "character import", saying, file=("r.csv", f"name,survival,st\nSefa,4,1\n{rows}".encode())
        )


async def test_a_generators_wounds_apply_to_a_new_character_only(table):
    await table.runners()
    for name in ("Wren", "Kestrel"):
        saved = {"name": name, "edition": "SR3", "attributes": {"Body": 6, "Willpower": 4}, "stunDamage": 3}
        await table.ann("character import", file=("runner.json", json.dumps(saved).encode()))
    wounds = await table.wounds()
    assert (wounds["Wren"], wounds["Kestrel"]) == ((0, 0), (3, 0))


async def test_the_example_rosters_are_offered_and_import(table):
    await table.gm("party create", name="Run", ruleset="shadowrun")
    examples = await (await table.gm("character import")).files()
    assert "Imported 4 sheets" in await table.gm(
        "character import", file=("r.csv", examples["roster-shadowrun.csv"])
    )


@pytest.mark.parametrize("set_up", ["rough", "runners"])
async def test_a_restored_party_is_the_same_campaign_and_plays_on(table, set_up):
    await getattr(table, set_up)()
    await table.gm("supplies set", food=20, water=9)
    await table.gm("weather auto", enabled=True)
    await table.gm("survive", days=2)
    await table.gm("survive")
    await table.gm("undo")
    [file] = (await (await table.gm("party export")).files()).items()
    await table.gm.refused("party import", "already has a party", file=file)
    _, _, elsewhere = table.new_server()
    assert "Restored" in await elsewhere("party import", file=file)
    await table.restart()
    assert await table.export(elsewhere) == await table.export()
    for command in ("party status", "weather forecast", "log show", "log dice"):
        assert (await elsewhere(command)).text == (await table.gm(command)).text
    assert not (await elsewhere("survive")).private


async def test_the_journal_and_the_table_keep_users_text_as_text(table):
    await table.gm("party create", name="../<b>Trek</b>", ruleset="living-rough")
    for name in ("=1+1", "@SUM(A1)", "a;=2", "-x"):
        await table.gm("character add living-rough", name=name, survival="0", st="-1")
    await table.gm("weather set", label="+cmd")
    await table.gm("survive")
    await table.gm("undo")
    table.dice(*[3] * 8)
    await table.gm("survive")
    files = await (await table.ann("log export")).files()
    assert list(files) == ["hardtack-b-trek-b-day-1.md", "hardtack-b-trek-b-day-1.csv"]
    markdown, sheet = (data.decode("utf-8-sig") for data in files.values())
    assert "<b>" not in markdown and "## Day 1" in markdown and markdown.count("4 short of 3") == 4
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(sheet), delimiter=separator) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    last = list(csv.DictReader(io.StringIO(sheet)))[-1]
    assert [last[column] for column in ("character", "dice", "damage", "exposure", "undone")] == [
        "'-x",
        "3 3",
        "2",
        "2",
        "no",
    ]


async def test_a_player_cannot_export_and_their_journal_hides_undone_days_ahead(table):
    await table.rough()
    await table.gm("weather auto", enabled=True)
    await table.gm("survive", days=3)
    await table.gm("undo")
    await table.ann.refused("party export", "gives away the coming weather")
    for seat, days in ((table.ann, {"1"}), (table.gm, {"1", "2", "3"})):
        _, sheet = (await (await seat("log export")).files()).values()
        assert {row["day"] for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))} == days


async def test_a_journal_too_long_to_send_keeps_its_newest_days_and_says_so(table, monkeypatch):
    await table.rough()
    await table.gm("survive", days=90)
    monkeypatch.setattr("bot.ui.history.downloads.MAX_UPLOAD", 10_000)
    answer = await table.gm("log export")
    markdown, sheet = (await answer.files()).values()
    assert "this has its newest" in answer and len(markdown + sheet) <= 10_000
    assert b"## Day 90" in markdown and b"## Day 1\n" not in markdown


async def test_an_inconsistent_export_is_refused_by_cause_and_makes_no_party(table):
    saved = json.loads((HERE / "export-1-shadowrun.json").read_bytes())
    saved["party"]["last_test_day"] = 9
    await table.gm.refused(
        "party import", "a day that has not come", file=("p.json", json.dumps(saved).encode())
    )
    assert await table.export() is None


@pytest.mark.parametrize("ruleset", ["living-rough", "shadowrun"])
async def test_a_version_1_export_with_a_lost_last_test_and_a_future_meal_plays_on(table, ruleset):
    saved = json.loads((HERE / f"export-1-{ruleset}.json").read_bytes())
    saved["party"]["last_test_day"], saved["characters"][0]["ate_on"] = 0, 500
    assert "Restored" in await table.gm("party import", file=("p.json", json.dumps(saved).encode()))
    assert "Day 2" in await table.gm("survive")
    food = saved["party"]["supplies"]["food"] - len(saved["characters"])
    assert (await table.export())["party"]["supplies"]["food"] == food


async def test_a_restore_whose_answer_was_lost_is_shown(table):
    await table.runners()
    other = table.gm.at(table.server.create_text_channel("other"))
    await other.lost("party import", file=("run.json", json.dumps(await table.export()).encode()))
    earlier, _ = (await other("party status")).text.split("And now:")
    assert "Restored Run" in earlier


@pytest.mark.parametrize(
    ("commands", "had_clock"),
    [
        ([], False),
        (["24h"], True),
        (["24h", "off"], False),
        (["24h", "undo"], False),
        (["24h", "off", "undo"], True),
    ],
)
async def test_a_restored_party_that_had_a_clock_is_told_that_it_is_off(table, commands, had_clock):
    await table.runners()
    for every in commands:
        assert not (
            await (table.gm("undo") if every == "undo" else table.gm("day schedule", every=every))
        ).private
    other = table.gm.at(table.server.create_text_channel("other"))
    restored = await other("party import", file=("run.json", json.dumps(await table.export()).encode()))
    assert "Restored" in restored and ("The clock is off" in restored) == had_clock
