"""Replace a damaged table whose rows can be fetched or computed again. Everything here blocks."""

import logging
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

from storage import inspection
from storage.backup import drafting
from storage.database import BUSY_TIMEOUT_SECONDS
from storage.errors import LockedError, named

log = logging.getLogger(__name__)

RENEWABLE = frozenset({"snapshot", "source_contents", "source_downloads"})


def is_renewable(connection: sqlite3.Connection) -> bool:
    """Whether there is damage, and all of it is in such tables."""
    damaged = inspection.damaged_tables(connection)
    return bool(damaged) and damaged <= RENEWABLE


def renew_damaged(path: Path) -> bool:
    """Whether it did. A file that has other damage too is left as it is."""
    with inspection.reading(path) as connection:
        damaged = inspection.damaged_tables(connection, RENEWABLE)
        if not damaged or not is_renewable(connection):
            return False
    try:
        _rewrite(path, damaged)
    except sqlite3.Error as error:
        raise named(error, path, f"Cannot mend {path}") from error
    log.warning(
        "Mended a damaged page of %s. It held only what is fetched or computed again.", path
    )
    return True


def _rewrite(path: Path, damaged: Collection[str]) -> None:
    """A damaged table cannot be dropped, so a sound copy is written over the whole database.

    SQLite's backup does that in one transaction, and holds the write lock from its first step.
    The copy is filled only after that step, so that it misses nobody's vote.
    """
    with (
        drafting(path) as draft,
        closing(sqlite3.connect(draft, isolation_level=None)) as copy,
        closing(sqlite3.connect(path, BUSY_TIMEOUT_SECONDS, isolation_level=None)) as original,
    ):
        # A second page, or the first step would also be the last.
        copy.executescript("PRAGMA synchronous = OFF; CREATE TABLE filler (nothing_yet)")
        is_filled = False

        def fill_once_locked(status: int, *_: int) -> None:
            nonlocal is_filled
            if status == sqlite3.SQLITE_BUSY:
                raise LockedError(f"Cannot mend {path} while another program is writing to it.")
            if not is_filled:
                _fill(copy, path, damaged)
                is_filled = True

        copy.backup(original, pages=1, progress=fill_once_locked)


def _fill(copy: sqlite3.Connection, path: Path, damaged: Collection[str]) -> None:
    copy.execute("DROP TABLE filler")
    copy.execute("ATTACH ? AS original", (str(path),))
    definitions = copy.execute(
        """SELECT type, name, sql FROM original.sqlite_schema WHERE name NOT LIKE 'sqlite%'
        ORDER BY type != 'table', rowid"""
    ).fetchall()
    # Triggers come after the rows, or they would count each vote again.
    for kind, name, definition in definitions:
        copy.execute(definition)
        if name in damaged:
            for row in list(_readable_rows(copy, f"original.{name}")):
                places = ",".join("?" * len(row))
                copy.execute(f"INSERT OR IGNORE INTO main.{name} VALUES ({places})", row)
        elif kind == "table":
            copy.execute(f'INSERT INTO main."{name}" SELECT * FROM original."{name}"')
    (version,) = copy.execute("PRAGMA original.user_version").fetchone()
    copy.executescript(
        f"""DELETE FROM main.sqlite_sequence;
        INSERT INTO main.sqlite_sequence SELECT * FROM original.sqlite_sequence;
        PRAGMA main.user_version = {version};
        DETACH original"""
    )


def _readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    with suppress(sqlite3.DatabaseError):
        for row_id in connection.execute(f"SELECT rowid FROM {table}").fetchall():
            with suppress(sqlite3.DatabaseError):
                yield from connection.execute(f"SELECT * FROM {table} WHERE rowid = ?", row_id)
