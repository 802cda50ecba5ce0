"""One server's parties and settings. Use a `Database` only while holding it from the `Store`."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite
from msgspec import json
from msgspec.structs import replace

from bot.game.party import AnyParty, Party
from bot.rules import RULESETS, RulesetName
from bot.rules.results import LogEntry
from bot.storage.connection import connect, create_database, delete_files

_TYPES = {name: rules.character_type for name, rules in RULESETS.items()}
_PARTY = {name: json.Decoder(Party[kind]) for name, kind in _TYPES.items()}  # type: ignore[valid-type]
_CHARACTER = {name: json.Decoder(kind) for name, kind in _TYPES.items()}
_SAVE = f"INSERT INTO save VALUES (?, ?, ?, ?, ?, {'CAST(? AS TEXT), ' * 6}?)"
_RESTORE_BATCH = 1_000
_LATEST_STEP = "undo_steps WHERE (party_id, slot) = (SELECT id, undo_depth % 100 FROM parties WHERE id = ?)"
ENTRIES_OF_ACTION = "actions JOIN log ON log.id BETWEEN first_entry AND last_entry WHERE actions.id = ?"


class AlreadyApplied(Exception):
    """Discord delivered this interaction before."""


class Listing(NamedTuple):
    id: int
    channel: int
    name: str
    ruleset: RulesetName


class UndoStep(NamedTuple):
    action: int
    party: AnyParty


class Database:
    """Keeps what it has read in memory. This process is the file's only writer, so that stays true."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: aiosqlite.Connection | None = None
        self._parties: dict[int, AnyParty] = {}
        self.gm_role: int | None = None
        self.listings: dict[int, Listing] = {}  # by channel
        self.unposted: dict[int, int] = {}  # the party of each action

    @property
    def fingerprint(self) -> int:
        """Changes when a party comes or goes, so that an old confirmation cannot erase new data."""
        return sum(listing.id for listing in self.listings.values())

    async def open(self) -> None:
        """A server that has never stored anything has no file, and reads as empty."""
        if self._connection is None and await asyncio.to_thread(self._path.exists):
            self._connection = await connect(self._path)
        self.gm_role = dict(await self.query("SELECT name, value FROM settings")).get("gm_role")
        listings = await self.query("SELECT id, channel_id, name, ruleset FROM parties")
        self.listings = {row[1]: Listing(*row) for row in listings}
        self.unposted = dict(await self.query("SELECT action_id, party_id FROM unposted"))
        self._parties.clear()

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    async def query(self, sql: str, *parameters: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters)) if self._connection else []

    async def _create(self) -> None:
        if self._connection is None:
            await asyncio.to_thread(create_database, self._path)
            self._connection = await connect(self._path)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[None]:
        """On an error the `Store` closes the connection, which rolls back."""
        await self.query("BEGIN IMMEDIATE")
        yield
        await self.query("COMMIT")

    async def party(self, listing: Listing) -> AnyParty:
        if listing.id not in self._parties:
            [(state,)] = await self.query("SELECT state FROM parties WHERE id = ?", listing.id)
            rows = await self.query("SELECT state FROM characters WHERE party_id = ? ORDER BY id", listing.id)
            party = _PARTY[listing.ruleset].decode(state)
            party.characters = [_CHARACTER[listing.ruleset].decode(state) for (state,) in rows]
            self._parties[listing.id] = party
        return self._parties[listing.id]

    async def save(
        self,
        action: int,
        party: AnyParty,
        entries: Sequence[LogEntry],
        *,
        undoable: bool = True,
        unposted: bool = False,
        posted: Sequence[int] = (),
    ) -> None:
        """Commit an action. A new party's first action cannot be undone."""
        await self._create()
        before = self._parties.get(party.id)
        old = {character.id: character for character in before.characters} if before else {}
        changed = [character for character in party.characters if old.pop(character.id, None) != character]
        listing = Listing(party.id, party.local.channel, party.name, party.ruleset)
        try:
            await self.query(
                _SAVE,
                action,
                *listing,
                json.encode(replace(party, characters=[])),
                json.encode(changed),
                json.encode(list(old)),
                json.encode(entries),
                json.encode(before) if before and undoable else None,
                json.encode(posted),
                unposted,
            )
        except sqlite3.IntegrityError as error:
            raise AlreadyApplied if "actions.id" in str(error) else error from None
        if before:
            del self.listings[before.local.channel]
        self.listings[listing.channel], self._parties[party.id] = listing, party
        for cleared in posted:
            del self.unposted[cleared]
        if unposted:
            self.unposted[action] = party.id

    async def restore(self, action: int, party: AnyParty, log: Sequence[bytes]) -> None:
        """Add a party with its encoded log, in batches that keep SQLite's parsing small."""
        await self._create()
        async with self._transaction():
            await self.save(action, party, [])
            for start in range(0, len(log), _RESTORE_BATCH):
                await self.query(
                    "INSERT INTO log (party_id, day, entry) "
                    "SELECT ?, json_extract(value, '$.day'), value FROM json_each(CAST(? AS TEXT))",
                    party.id,
                    b"[%s]" % b",".join(log[start : start + _RESTORE_BATCH]),
                )

    async def mark_posted(self, action: int) -> None:
        if self.unposted.pop(action, None):
            await self.query("DELETE FROM unposted WHERE action_id = ?", action)

    async def undo_step(self, party: AnyParty) -> UndoStep | None:
        sql = f"SELECT action_id, state FROM {_LATEST_STEP}"
        steps = [
            UndoStep(action, _PARTY[party.ruleset].decode(state))
            for action, state in await self.query(sql, party.id)
        ]
        return steps[0] if steps else None

    async def save_undo(self, action: int, undone: int, party: AnyParty, entries: Sequence[LogEntry]) -> None:
        async with self._transaction():
            await self.save(action, party, entries, undoable=False)
            await self.query(
                "UPDATE log SET entry = json_set(entry, '$.undone', json('true')) WHERE id IN "
                f"(SELECT log.id FROM {ENTRIES_OF_ACTION})",
                undone,
            )
            await self.query(f"DELETE FROM {_LATEST_STEP}", party.id)
            await self.query("UPDATE parties SET undo_depth = undo_depth - 1 WHERE id = ?", party.id)
            await self.mark_posted(undone)

    async def set_gm_role(self, role: int | None) -> None:
        if role is None:
            await self.query("DELETE FROM settings WHERE name = 'gm_role'")
        else:
            await self._create()
            await self.query("REPLACE INTO settings VALUES ('gm_role', ?)", role)
        self.gm_role = role

    async def delete_party(self, listing: Listing) -> None:
        await self.query("DELETE FROM parties WHERE id = ?", listing.id)
        del self.listings[listing.channel]
        self._parties.pop(listing.id, None)
        self.unposted = {action: party for action, party in self.unposted.items() if party != listing.id}
        await self._wipe_journal()

    async def forget(self, user: str) -> None:
        """Blank a user's id everywhere. Quotes inside names are escaped, so only real fields match."""
        fields = [("characters", "state", "owner"), ("undo_steps", "state", "owner"), ("log", "entry", "by")]
        fields += [("parties", "state", "completed_by"), ("undo_steps", "state", "completed_by")]
        async with self._transaction():
            for table, column, field in fields:
                sql = f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE instr({column}, ?1)"
                await self.query(sql, f'"{field}":"{user}"', f'"{field}":null')
        self._parties.clear()
        await self._wipe_journal()

    async def _wipe_journal(self) -> None:
        """Deleted data lingers in the write-ahead log. If this cannot clear it now, closing the file will."""
        with suppress(sqlite3.Error):  # the deletion is committed, and must not be reported as failed
            await self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    async def destroy(self) -> None:
        await self.close()
        await asyncio.to_thread(delete_files, self._path)
        await self.open()
