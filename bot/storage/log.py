"""Reading a party's log. Every query but the export's is bounded, however long the log is."""

from collections.abc import Iterable

from msgspec import json

from bot.rules.results import LogEntry
from bot.storage.database import ENTRIES_OF_ACTION, Database

_ENTRY: json.Decoder[LogEntry] = json.Decoder(LogEntry)
_BATCH = 2_000
# Narrows a query to the entries about one character, if its last parameter is not null.
_ABOUT = (
    "(?3 IS NULL OR json_extract(entry, '$.about') = ?3 OR EXISTS "
    "(SELECT 1 FROM json_each(entry, '$.effects') WHERE json_extract(value, '$.id') = ?3))"
)


def decode(entries: Iterable[bytes | str]) -> list[LogEntry]:
    return [_ENTRY.decode(entry) for entry in entries]


async def _column(database: Database, sql: str, *parameters: object) -> list[str]:
    return [entry for (entry,) in await database.query(sql, *parameters)]


async def of_action(database: Database, action: int) -> list[LogEntry]:
    return decode(await _column(database, f"SELECT entry FROM {ENTRIES_OF_ACTION} ORDER BY log.id", action))


async def of_day(
    database: Database, party: int, day: int, character: int | None, skip: int, limit: int
) -> list[LogEntry]:
    sql = (
        f"SELECT entry FROM log WHERE party_id = ?1 AND day = ?2 AND {_ABOUT} ORDER BY id LIMIT ?4 OFFSET ?5"
    )
    return decode(await _column(database, sql, party, day, character, limit, skip))


async def standing_tests(database: Database, party: int, day: int) -> list[LogEntry]:
    sql = (
        "SELECT entry FROM log WHERE party_id = ? AND day = ? "
        "AND json_extract(entry, '$.kind') = 'test' AND NOT json_extract(entry, '$.undone') ORDER BY id"
    )
    return decode(await _column(database, sql, party, day))


async def latest_days(database: Database, party: int, up_to: int, count: int) -> list[int]:
    """The latest days that have entries, newest first."""
    sql = "SELECT DISTINCT day FROM log WHERE party_id = ? AND day <= ? ORDER BY day DESC LIMIT ?"
    return [day for (day,) in await database.query(sql, party, up_to, count)]


async def of_days(database: Database, party: int, first: int, last: int) -> list[LogEntry]:
    """What stands from these days."""
    sql = (
        "SELECT entry FROM log WHERE party_id = ? AND day BETWEEN ? AND ? "
        "AND NOT json_extract(entry, '$.undone') ORDER BY day DESC, id DESC LIMIT ?"
    )
    return decode(reversed(await _column(database, sql, party, first, last, _BATCH)))


async def newest(database: Database, party: int, budget: int, last_day: int) -> tuple[list[bytes], int]:
    """The newest entries that fit in `budget` bytes, encoded and in order, and how many there are in all."""
    [(count, before)] = await database.query(
        "SELECT count(*), max(id) FROM log WHERE party_id = ? AND day <= ?", party, last_day
    )
    entries: list[bytes] = []
    # The + keeps SQLite off the index by day, which would sort the whole log for every batch.
    sql = (
        "SELECT id, CAST(entry AS BLOB) FROM log WHERE +party_id = ? AND day <= ? AND id <= ? "
        "ORDER BY id DESC LIMIT ?"
    )
    while budget > 0 and len(entries) < count:
        for entry_id, entry in await database.query(
            sql, party, last_day, before, min(_BATCH, count - len(entries))
        ):
            before, budget = entry_id - 1, budget - len(entry)
            if budget < 0:
                break
            entries.append(entry)
    return entries[::-1], count
