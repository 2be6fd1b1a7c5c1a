"""What can go wrong with the database, each named with the way back."""

import shutil
import sqlite3
from pathlib import Path

# SQLite reports some writes to a full disk as I/O errors. With less free than this, it is full.
FULL_BELOW_BYTES = 1_000_000


class StorageError(Exception):
    """The database cannot be used: locked, full, damaged or too new. Nothing was changed."""

    # For a chat, which must learn nothing about the server's files.
    in_public = "the bot's storage is unavailable. Please try again soon."

    def __reduce__(self) -> tuple[object, ...]:
        """To come back from a child process. A subclass's `__init__` does not take its message."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class LockedError(StorageError):
    in_public = "the bot's storage is busy, locked by another program. Please try again soon."


class DiskFullError(StorageError):
    in_public = "the bot's disk is full. Its owner needs to free some space."

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The disk that holds {path} is full. Free some space and try again: nothing is lost."
        )


class DamagedError(StorageError):
    in_public = "the bot's database is damaged. Its owner needs to restore a backup."

    def __init__(self, path: Path, fault: str, other_way: str = "") -> None:
        super().__init__(
            f"{path} is damaged: {fault}. Stop the bot and restore a backup: "
            f"sharprank restore FILE --force{other_way}"
        )
        self.fault = fault


def named(error: Exception, path: Path, failure: str) -> StorageError:
    """`error` was met in using the file `path`. `failure` opens the line for any other cause."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if is_damage(error):
        return DamagedError(path, "it holds garbled text" if not code else str(error))
    refused = code in {sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN} or isinstance(error, OSError)
    if code == sqlite3.SQLITE_FULL or (refused and _is_full(path)):
        return DiskFullError(path)
    if code == sqlite3.SQLITE_BUSY:
        return LockedError(f"{failure}: {error}. Another program is writing to it: try again soon.")
    if code == sqlite3.SQLITE_IOERR:
        return StorageError(f"{failure}: {error}. The disk is full, over a quota or failing.")
    return StorageError(f"{failure}: {error}")


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_garbled = isinstance(error, UnicodeDecodeError) or "Could not decode to UTF-8" in str(error)
    return is_garbled or code in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


def _is_full(path: Path) -> bool:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    return shutil.disk_usage(folder).free < FULL_BELOW_BYTES
