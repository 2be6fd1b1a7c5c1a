"""Puts a backup in the place of a data folder's database."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bot.errors import UserError
from bot.ops import key_check
from bot.ops.folder_lock import folder_lock
from bot.scheduling.backups import dated_path
from bot.services import DATABASE_FILE
from bot.voting.voter_key import KEY_FILE
from storage import backup, forgets, inspection, private_files, seal
from storage.database import Database, files_of
from storage.errors import DamagedError, StorageError


class Restored(NamedTuple):
    live_votes: int
    set_aside: Path | None  # the folder that holds what was replaced
    key_fits: bool


def restore(
    file: Path, data_dir: Path, environment_key: str, now: datetime, *, force: bool
) -> Restored:
    database, key_file = data_dir / DATABASE_FILE, data_dir / KEY_FILE
    if database.exists() and file.samefile(database):
        raise UserError(f"{file} is the live database, not a backup.")
    contents = _checked(file, environment_key)
    with folder_lock(data_dir), backup.drafting(database) as draft:
        # The database goes first: without it SQLite ignores the rest, so a crash does no harm.
        in_the_way = [path for path in files_of(database) if path.exists()]
        if contents.voter_key and _holds_another_key(key_file, contents.voter_key):
            in_the_way.append(key_file)
        if in_the_way and not force:
            raise UserError(f"{data_dir} already holds data. Add --force to replace it.")
        if inspection.is_open_elsewhere(database):
            raise UserError(f"Another program has {database} open. Let it finish first.")
        backup.unpack(file, draft)
        live_votes = contents.live_votes
        if forgets.noted(data_dir):
            # On a thread, since the caller may have an event loop of its own.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _forget_again(draft, data_dir)).result()
            with inspection.reading(draft) as restored:
                live_votes = inspection.live_votes(restored)
        aside = _set_aside(in_the_way, dated_path(data_dir, "replaced", now))
        if contents.voter_key:
            with backup.drafting(key_file) as key_draft:
                key_draft.write_text(contents.voter_key + "\n", encoding="utf-8")
                backup.put_in_place(key_draft, key_file)
        backup.put_in_place(draft, database)
    with inspection.reading(file) as restored:
        fits = key_check.fits(restored, key_check.existing_key(data_dir, environment_key))
    return Restored(live_votes, aside, fits)


async def _forget_again(draft: Path, data_dir: Path) -> None:
    async with Database.open(draft) as database, database.transaction() as transaction:
        for request in await forgets.missed(database, data_dir):
            await forgets.apply_again(transaction, request)


def _checked(file: Path, environment_key: str) -> backup.Contents:
    try:
        contents = backup.check(file)
        is_key_garbled = not seal.is_sealed(file) and _is_key_garbled(file, contents.voter_key)
    except DamagedError as error:
        raise UserError(
            f"Nothing was restored. {file} is damaged: {error.fault}. Try an earlier backup."
        ) from None
    except (StorageError, OSError) as error:
        raise UserError(f"Nothing was restored. {error}") from None
    if is_key_garbled and environment_key:
        return contents._replace(voter_key="")
    if is_key_garbled:
        raise UserError(
            f"Nothing was restored. {file} is damaged: its voter key is not the one that its data "
            "was made with. Try an earlier backup, or give the key in SHARPRANK_VOTER_KEY."
        )
    if contents.voter_key and environment_key not in {"", contents.voter_key}:
        raise UserError(
            "SHARPRANK_VOTER_KEY is not the key in this backup, so its voters would not be "
            "recognised. Unset it and restore again."
        )
    return contents


def _is_key_garbled(file: Path, secret: str) -> bool:
    with inspection.reading(file) as connection:
        return bool(secret) and key_check.is_unheard_of(connection, secret)


def _holds_another_key(key_file: Path, secret: str) -> bool:
    return key_file.exists() and key_file.read_bytes().strip() != secret.encode()


def _set_aside(files: list[Path], folder: Path) -> Path | None:
    if not files:
        return None
    folder.mkdir(mode=private_files.FOLDER_MODE)
    private_files.restrict(*files)
    for file in files:
        # Looking for other users of the database folds its log into it.
        if file.exists():
            file.rename(folder / file.name)
    return folder
