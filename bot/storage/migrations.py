"""Bringing a file from an earlier release to today's schema."""

import sqlite3
from collections.abc import Callable, Iterator
from importlib.resources import files

from msgspec import json

from bot.files.version1.entries import Upgrade
from bot.files.version1.state import stored
from bot.game.party import Party

VERSION = 2
SCHEMA = (files("bot.storage") / "schema.sql").read_text(encoding="utf-8")

_BATCH = 200
_TABLES_1 = ("settings", "parties", "characters", "log", "actions", "undo_steps", "unposted")


def _log_1(database: sqlite3.Connection, party: int) -> Iterator[list[tuple[int, str]]]:
    """A party's entries in order. Each batch is deleted as it is read, so the new log reuses its pages."""
    sql = f"SELECT id, entry FROM old_log WHERE party_id = ? ORDER BY id LIMIT {_BATCH}"
    while rows := database.execute(sql, (party,)).fetchall():
        database.execute("DELETE FROM old_log WHERE party_id = ? AND id <= ?", (party, rows[-1][0]))
        yield rows


def _move_history_1(database: sqlite3.Connection, party: Party) -> None:
    upgrade = Upgrade(party)
    for rows in _log_1(database, party.id):
        events = [(place, upgrade.event(entry)) for place, entry in rows]
        database.executemany(
            "INSERT INTO log (id, party_id, day, entry) VALUES (?, ?, ?, CAST(? AS TEXT))",
            [(place, party.id, event.day, json.encode(event)) for place, event in events],
        )
    steps = database.execute(
        "SELECT slot, first_entry, last_entry, state FROM old_undo_steps "
        "JOIN old_actions ON old_actions.id = action_id WHERE party_id = ?",
        (party.id,),
    ).fetchall()
    database.execute("DELETE FROM old_undo_steps WHERE party_id = ?", (party.id,))
    database.executemany(
        "INSERT INTO undo_steps (party_id, slot, first_entry, last_entry, state) "
        "VALUES (?, ?, ?, ?, CAST(? AS TEXT))",
        [(party.id, *step, json.encode(stored(state))) for *step, state in steps],
    )


def _from_1(database: sqlite3.Connection) -> None:
    aside = "".join(f"ALTER TABLE {table} RENAME TO old_{table};" for table in _TABLES_1)
    database.executescript(f"""
        BEGIN IMMEDIATE; {aside}
        DROP INDEX log_by_day;
        CREATE INDEX old_log_by_party ON old_log (party_id);
        {SCHEMA};
        INSERT INTO settings (name, value) SELECT name, value FROM old_settings;
        INSERT INTO actions (id) SELECT id FROM old_actions;
    """)
    for party_id, depth, state in database.execute("SELECT id, undo_depth, state FROM old_parties"):
        sheets = database.execute(
            "SELECT state FROM old_characters WHERE party_id = ? ORDER BY id", (party_id,)
        )
        party = stored(state, [sheet for (sheet,) in sheets])
        unposted = database.execute(
            "SELECT id, first_entry, last_entry FROM old_unposted JOIN old_actions ON id = action_id "
            "WHERE party_id = ? ORDER BY first_entry",
            (party_id,),
        )
        # Who asked for what was not kept, so no command is taken for a retry of these.
        unseen = [{"action": action, "span": span} for action, *span in unposted]
        listing = party_id, party.local.channel, party.name, party.ruleset
        database.execute(
            "INSERT INTO parties (id, channel_id, name, ruleset, undo_depth, unseen, state) "
            "VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT))",
            (*listing, depth, json.encode(unseen), json.encode(party)),
        )
        _move_history_1(database, party)
    for table in _TABLES_1:
        database.execute(f"DROP TABLE old_{table}")


# By the version that it starts from. Each begins a transaction, and leaves it for the caller to commit.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_1}
