"""What each released format wrote must open, whole, for good. Add files here; never change them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.files import export, restore
from bot.rules.character import MAX_DAY
from bot.storage import log
from bot.storage.store import Store, database_path

HERE = Path(__file__).parent


def assert_holds(now, then):
    """Later releases may add fields, but must lose and alter none."""
    if isinstance(then, dict):
        for key in then.keys() - {"version"}:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


@pytest.mark.parametrize("path", sorted(HERE.glob("export-*.json")), ids=lambda path: path.name)
def test_an_export_restores(path):
    again = export.write(*restore.read(path.read_bytes())).data
    assert_holds(json.loads(again), json.loads(path.read_bytes()))


async def test_a_version_1_database_opens(tmp_path):
    database_path(tmp_path, 1).parent.mkdir()
    with closing(sqlite3.connect(database_path(tmp_path, 1))) as file:
        file.executescript((HERE / "database-1.sql").read_text(encoding="utf-8"))
    store = Store(tmp_path)
    try:
        async with store.hold(1) as database:
            assert len(database.listings) == 2
            for listing in database.listings.values():
                party = await database.party(listing)
                entries, _ = await log.newest(database, party.id, 10**6, MAX_DAY)
                now = export.write(party, list(map(msgspec.json.encode, log.decode(entries)))).data
                assert_holds(
                    json.loads(now), json.loads((HERE / f"export-1-{party.ruleset}.json").read_bytes())
                )
                assert not (await database.undo_step(party)).party.underway
    finally:
        await store.close()
