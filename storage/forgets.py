"""Deleting a person's data, so that restoring an older backup does not bring it back.

Each request is noted as the name of an empty file, which outlasts the database. The database
marks the ones that it has been through, so a backup that lacks a mark is from before it.
"""

import re
import secrets
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from storage import audit, backup, follows, private_files, questions, state, votes
from storage.database import Database, Transaction
from storage.errors import named

FOLDER = "forgotten"
_NAME = re.compile(r"([0-9]+)-([0-9]+)-([0-9a-f]+)")
_MARK = "forget:"


class Forget(NamedTuple):
    at: int  # Unix seconds
    voter: int
    ticket: str  # random, so that the database's mark says nothing of the person

    @property
    def file_name(self) -> str:
        return f"{self.at}-{self.voter}-{self.ticket}"


async def forget(transaction: Transaction, data_dir: Path, voter: int, now: datetime) -> int:
    """Returns how many live votes were deleted."""
    request = Forget(int(now.timestamp()), voter, secrets.token_hex(8))
    deleted = await votes.forget(transaction, voter)
    await _erase_the_rest(transaction, request)
    _note(data_dir / FOLDER, request)
    return deleted


async def missed(database: Database, data_dir: Path) -> list[Forget]:
    """The folder's requests that this database has not been through."""
    marks = await database.rows("SELECT name FROM state WHERE name GLOB ?", (f"{_MARK}*",))
    tickets = {name.removeprefix(_MARK) for (name,) in marks}
    return [request for request in noted(data_dir) if request.ticket not in tickets]


async def apply_again(transaction: Transaction, request: Forget) -> None:
    await votes.erase(transaction, "voter = :voter AND cast_at <= :at", request._asdict())
    await _erase_the_rest(transaction, request)


def noted(data_dir: Path) -> list[Forget]:
    folder = data_dir / FOLDER
    try:
        names = [path.name for path in folder.iterdir()] if folder.exists() else []
    except OSError as error:
        raise named(error, folder, f"Cannot read {folder}") from error
    matches = filter(None, map(_NAME.fullmatch, names))
    return [Forget(int(match[1]), int(match[2]), match[3]) for match in matches]


async def expire(database: Database, data_dir: Path, before: datetime) -> None:
    folder, cutoff = data_dir / FOLDER, int(before.timestamp())
    try:
        for request in noted(data_dir):
            if request.at < cutoff:
                (folder / request.file_name).unlink(missing_ok=True)
    except OSError as error:
        raise named(error, folder, f"Cannot delete from {folder}") from error
    await database.write(
        "DELETE FROM state WHERE name GLOB ? AND CAST(value AS INTEGER) < ?", (f"{_MARK}*", cutoff)
    )


async def _erase_the_rest(transaction: Transaction, request: Forget) -> None:
    await audit.forget(transaction, request.voter)
    await follows.forget(transaction, request.voter)
    await questions.forget(transaction, request.voter)
    await state.put_within(transaction, _MARK + request.ticket, str(request.at))


def _note(folder: Path, request: Forget) -> None:
    try:
        private_files.create(folder / request.file_name)
        backup.sync_folder(folder)
    except OSError as error:
        raise named(error, folder, f"Cannot write to {folder}") from error
