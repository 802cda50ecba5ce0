"""Opening a server's file: permissions, version check, migrations."""

import asyncio
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.errors import Refusal

BUSY_SECONDS = 5

_SQL = files("bot.storage")
_SESSION = (_SQL / "session.sql").read_text(encoding="utf-8")
MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted((_SQL / "migrations").iterdir(), key=lambda script: script.name)
    if script.name.endswith(".sql")
]


def create_private(path: Path) -> None:
    """SQLite gives its -wal and -shm files the same permissions as the database."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)


def _uri(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=rw"  # never creates the file


def copy_database(source: Path, target: Path) -> None:
    """Make a consistent, checked copy of a file that may be in use. A failure leaves `target` as it was."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    create_private(partial)
    try:
        with (
            closing(sqlite3.connect(_uri(source), uri=True)) as live,
            closing(sqlite3.connect(partial)) as copy,
        ):
            live.execute(
                "SELECT count(*) FROM sqlite_master"
            )  # fails on a locked file, where backup() would spin
            live.backup(copy)
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        for stale in ("-wal", "-shm"):  # SQLite would replay these into the new copy
            target.with_name(target.name + stale).unlink(missing_ok=True)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


async def _migrate(connection: aiosqlite.Connection, path: Path) -> None:
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise Refusal(
            "This server's data is from a newer Hardtack, so I left it untouched. Ask the host to update."
        )
    if 0 < version < len(MIGRATIONS):
        await asyncio.to_thread(copy_database, path, path.with_name(f"{path.name}.v{version}.bak"))
    await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")


async def connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(_uri(path), uri=True, isolation_level=None, timeout=BUSY_SECONDS)
    try:
        await _migrate(connection, path)
        await connection.executescript(_SESSION)
    except BaseException:
        await connection.close()
        raise
    return connection
