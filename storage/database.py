"""The connections, and the only way to open a transaction."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite

from storage import private_files
from storage.errors import named
from storage.schema import migrate

Parameters = Sequence[Any] | Mapping[str, Any]
Transaction = aiosqlite.Connection

BUSY_TIMEOUT_SECONDS = 5.0
# The writer waits in steps this short. Emptying the journal takes only one, since a backup can
# read for seconds and votes would queue meanwhile.
BRIEF_SECONDS = 0.1
# So that a command's quick read does not queue behind a verdict's long one.
READERS = 3


class Database:
    """One writer, and a few readers that never wait for it and see only what is committed."""

    def __init__(
        self,
        path: Path,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        patience: float,
        *more_readers: aiosqlite.Connection,
    ) -> None:
        self.path = path
        self.outside_changes_at_open: int | None = None
        self._patience = patience
        self._writer = writer
        self._idle_readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()
        for each in (reader, *more_readers):
            self._idle_readers.put_nowait(each)
        # A connection is one transaction, so tasks must take turns.
        self._turn = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(
        cls, path: Path, busy_timeout: float = BUSY_TIMEOUT_SECONDS
    ) -> AsyncIterator["Database"]:
        async with AsyncExitStack() as stack:
            try:
                # SQLite gives a new journal the database's own rights.
                private_files.create(path)
                private_files.restrict(*files_of(path))
                writer = await stack.enter_async_context(_connect(path, busy_timeout))
                await migrate(writer, path)
                await writer.execute(f"PRAGMA busy_timeout = {BRIEF_SECONDS * 1000:.0f}")
                readers = [
                    await stack.enter_async_context(_connect(path, busy_timeout))
                    for _ in range(READERS)
                ]
                for reader in readers:
                    await reader.execute("PRAGMA query_only = ON")
                database = cls(path, writer, readers[0], busy_timeout, *readers[1:])
                database.outside_changes_at_open = await database.outside_changes()
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                raise named(error, path, f"Cannot open the database {path}") from error
            yield database

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commit on success; roll back on any error, cancellation included."""
        # Time in the queue counts, or each writer behind a lock would wait its full time in turn.
        deadline = time.monotonic() + self._patience
        async with self._turn:
            try:
                await self._begin(deadline)
                yield self._writer
                await self._writer.commit()
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await asyncio.shield(self._writer.rollback())
                if isinstance(error, sqlite3.Error) and _is_storage_fault(error):
                    raise named(error, self.path, "Cannot write to the database") from error
                raise

    async def _begin(self, deadline: float) -> None:
        while True:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if "BUSY" not in error.sqlite_errorname or time.monotonic() > deadline:
                    raise
            else:
                return

    async def write(self, sql: str, parameters: Parameters = ()) -> int:
        """Run one statement in its own transaction, and count the rows that it changed."""
        async with self.transaction() as transaction:
            return (await transaction.execute(sql, parameters)).rowcount

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        reader = await self._idle_readers.get()
        try:
            return list(await reader.execute_fetchall(sql, parameters))
        except sqlite3.DatabaseError as error:
            if not _is_storage_fault(error):
                raise
            raise named(error, self.path, "Cannot read the database") from error
        finally:
            self._idle_readers.put_nowait(reader)

    async def row(self, sql: str, parameters: Parameters = ()) -> Any:
        return next(iter(await self.rows(sql, parameters)), None)

    async def add_temporary(self, script: str) -> None:
        """Create tables and triggers that only the writer sees. Needs no lock on the file."""
        async with self._turn:
            try:
                await self._writer.executescript(script)
            except sqlite3.DatabaseError as error:
                raise named(error, self.path, "Cannot read the database") from error

    async def empty_journal(self) -> None:
        """Overwrite what the write-ahead log still holds of deleted rows, if no one is reading."""
        async with self._turn:
            with suppress(sqlite3.OperationalError):
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def outside_changes(self) -> int:
        """A number that changes whenever another process commits."""
        [(version,)] = await self._writer.execute_fetchall("PRAGMA data_version")
        return int(version)


def files_of(database: Path) -> list[Path]:
    """The file itself, then its journals."""
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def _is_storage_fault(error: sqlite3.Error) -> bool:
    """Locked, full or damaged. The other subclasses of DatabaseError are bugs."""
    return type(error) in {sqlite3.OperationalError, sqlite3.DatabaseError}


@asynccontextmanager
async def _connect(path: Path, busy_timeout: float) -> AsyncIterator[aiosqlite.Connection]:
    async with aiosqlite.connect(path, isolation_level=None, timeout=busy_timeout) as connection:
        # secure_delete: a deleted vote must not linger in a free page.
        await connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16000000;"
        )
        yield connection
