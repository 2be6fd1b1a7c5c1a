"""A backup is a compact copy of the database with a table for the voter key, and a checksum.

Everything here blocks.
"""

import errno
import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from storage import inspection, long_buttons, seal
from storage.database import files_of
from storage.errors import DamagedError, DiskFullError, StorageError, is_damage, named

DRAFT_SUFFIX = ".partial"
# A backup on the database's own disk must leave room for votes.
SPARE_BYTES = 50_000_000
_KEY_TABLE = "backup_voter_key"


class Contents(NamedTuple):
    live_votes: int
    voter_key: str  # empty if the file holds none


def write(
    database: Path, target: Path, voter_key: str, abandon: threading.Event | None = None
) -> Contents:
    """Copy one committed state while others go on writing. `target` is whole or absent."""
    with inspection.reading(database) as source, drafting(target) as draft:
        _require_room(database, target)
        if abandon:
            source.set_progress_handler(abandon.is_set, 100_000)
        source.execute("VACUUM INTO ?", (str(draft),))
        with _editing(draft) as copy:
            if abandon:
                copy.set_progress_handler(abandon.is_set, 100_000)
            # Or backups that cannot be restored would in time displace all that can.
            if fault := inspection.damage(copy):
                raise DamagedError(database, fault)
            copy.execute(f"CREATE TABLE {_KEY_TABLE} AS SELECT ? AS secret", (voter_key,))
            contents = Contents(inspection.live_votes(copy), voter_key)
        seal.apply(draft)
        put_in_place(draft, target)
    return contents


def check(backup: Path) -> Contents:
    """A plain copy of a database passes too. It has no key."""
    inspection.refuse_if_cut(backup, was_in_use=False)
    if seal.has_mixed_journal_modes(backup):
        raise DamagedError(backup, "its header is garbled")
    with inspection.reading(backup) as source:
        if fault := _fault(backup, source):
            raise DamagedError(backup, fault)
        key = ""
        if inspection.has_table(source, _KEY_TABLE):
            (key,) = source.execute(f"SELECT max(secret) FROM {_KEY_TABLE}").fetchone()
        if not isinstance(key, str):
            raise DamagedError(backup, "its voter key is garbled")
        return Contents(inspection.live_votes(source), key)


def _fault(backup: Path, source: sqlite3.Connection) -> str | None:
    if seal.is_broken(backup):
        return "it is not the file that was written, by its checksum"
    if seal.is_sealed(backup):
        return inspection.damage(source)
    return inspection.fault(source)


def unpack(backup: Path, draft: Path) -> None:
    """Turn the empty file `draft` into the database that the backup holds."""
    _require_room(backup, draft)
    with inspection.reading(backup) as source, _editing(draft) as copy:
        source.backup(copy)
        copy.execute(f"DROP TABLE IF EXISTS {_KEY_TABLE}")
        copy.execute("PRAGMA application_id = 0")


def purge_long_buttons(file: Path, keep: long_buttons.Keep) -> None:
    """Rewrite a backup, or a database that was set aside, if it holds a line that may not stay."""
    with inspection.reading(file) as source:
        rows = source.execute(long_buttons.ALL).fetchall()
    kept = [row for row in rows if keep(*row)]
    if len(kept) == len(rows):
        return
    check(file)  # A new checksum must not hide old damage.
    with drafting(file) as draft:
        _require_room(file, draft)
        with inspection.reading(file) as source:
            source.execute("VACUUM INTO ?", (str(draft),))
        with _editing(draft) as copy:
            copy.execute("BEGIN")
            copy.execute(long_buttons.EMPTY)
            copy.executemany(long_buttons.REFILL, kept)
            copy.execute("PRAGMA application_id = 0")
            copy.execute("COMMIT")
        if seal.is_sealed(file):
            seal.apply(draft)
        put_in_place(draft, file)
        for journal in files_of(file)[1:]:
            journal.unlink(missing_ok=True)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """An empty file beside `target` that only its owner can read. It is gone after the block."""
    try:
        handle, name = tempfile.mkstemp(DRAFT_SUFFIX, ".sharprank-", target.absolute().parent)
        os.close(handle)
        try:
            yield Path(name)
        finally:
            for file in files_of(Path(name)):
                file.unlink(missing_ok=True)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise DiskFullError(target) from error
        raise StorageError(f"Cannot write {target}: {error.strerror}") from error
    except sqlite3.Error as error:
        if is_damage(error):
            raise  # of the file that is being copied, which its reader names
        raise named(error, target, f"Cannot write {target}") from error


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def _editing(draft: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON")
        yield connection


def _require_room(database: Path, target: Path) -> None:
    needed = database.stat().st_size + SPARE_BYTES
    free = shutil.disk_usage(target.parent).free
    if free < needed:
        raise StorageError(
            f"The disk is too full: {target.parent} has {free / 1e6:,.0f} MB free, and this needs "
            f"{needed / 1e6:,.0f} MB. Free some space and try again."
        )
