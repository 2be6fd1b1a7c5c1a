"""The backups that the bot makes and deletes by itself."""

import asyncio
import itertools
import logging
import re
import shutil
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.config.ops import OpsSettings
from bot.services import Services
from storage import backup, believed_time, forgets
from storage.errors import StorageError

log = logging.getLogger(__name__)

# Only what has exactly these names is ever deleted.
_BACKUP = re.compile(r"sharprank-(\d{8}T\d{6}Z)(?:-\d+)?\.backup")
_REPLACED = re.compile(r"replaced-(\d{8}T\d{6}Z)(?:-\d+)?")
_ABANDONED_SECONDS = 3600


async def back_up(services: Services) -> tuple[Path, backup.Contents]:
    folder = backup_folder(services.setup.data_dir, services.config.ops)
    abandon = threading.Event()

    def write() -> tuple[Path, backup.Contents]:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise StorageError(f"Cannot write to {folder}: {error.strerror}") from error
        path = dated_path(folder, "sharprank", services.clock.now(), ".backup")
        return path, backup.write(services.database.path, path, services.voter_key.secret, abandon)

    try:
        return await asyncio.to_thread(write)
    finally:
        # A thread cannot be cancelled, and would hold up the exit.
        abandon.set()


async def back_up_on_schedule(services: Services) -> None:
    path, _ = await back_up(services)
    log.info("Backed up to %s", path)


async def delete_old_backups(services: Services) -> None:
    data_dir, settings = services.setup.data_dir, services.config.ops
    believed, now = await services.clock_watch.believed(services.database), services.clock.now()
    try:
        if not await believed_time.is_behind(services.database, now):
            await asyncio.to_thread(_date_anew, data_dir, settings, now)
        await asyncio.to_thread(_delete_old, data_dir, settings, believed, now)
    except OSError as error:
        raise StorageError(f"Cannot delete {error.filename}: {error.strerror}") from error
    await _expire_forgets(services, believed)


async def _expire_forgets(services: Services, believed: datetime) -> None:
    """Each is kept for as long as a backup from before it may be."""
    data_dir, settings = services.setup.data_dir, services.config.ops
    kept = [*backups_in(backup_folder(data_dir, settings)), *set_aside_in(data_dir)]
    promised = believed - timedelta(days=settings.backup_keep_days)
    await forgets.expire(services.database, data_dir, min([promised, *(made for made, _ in kept)]))


def _date_anew(data_dir: Path, settings: OpsSettings, now: datetime) -> None:
    """One made while the clock was ahead would pass for the newest, and outstay its time."""
    for made, path in [*backups_in(backup_folder(data_dir, settings)), *set_aside_in(data_dir)]:
        if (made - now).total_seconds() > believed_time.JUMP_SECONDS:
            prefix, just_before = path.name.partition("-")[0], now - timedelta(seconds=1)
            path.rename(dated_path(path.parent, prefix, just_before, path.suffix))


def _delete_old(data_dir: Path, settings: OpsSettings, believed: datetime, now: datetime) -> None:
    folder = backup_folder(data_dir, settings)
    backups = [(made, path) for made, path in backups_in(folder) if made <= now]
    # While new ones are failing, the last is all there is.
    expendable = backups[:-1] if settings.backup_hours else backups
    for made, path in [*expendable, *set_aside_in(data_dir)]:
        if (believed - made).days >= settings.backup_keep_days:
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    abandoned = time.time() - (now - believed).total_seconds() - _ABANDONED_SECONDS
    for place in (folder, data_dir):
        for draft in place.glob(f".sharprank-*{backup.DRAFT_SUFFIX}*"):
            with suppress(FileNotFoundError):  # a backup under way has just finished with it
                if draft.stat().st_mtime < abandoned:
                    draft.unlink()


def backup_folder(data_dir: Path, settings: OpsSettings) -> Path:
    return data_dir / Path(settings.backup_dir).expanduser()


def backups_in(folder: Path) -> list[tuple[datetime, Path]]:
    """Oldest first, by the time in the name, which copying a file does not change."""
    return _dated(folder, _BACKUP)


def set_aside_in(data_dir: Path) -> list[tuple[datetime, Path]]:
    """The folders that hold what a restore replaced."""
    return _dated(data_dir, _REPLACED)


def dated_path(folder: Path, prefix: str, now: datetime, suffix: str = "") -> Path:
    stem = f"{prefix}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for stem in stems if not (path := folder / f"{stem}{suffix}").exists())


def _dated(folder: Path, names: re.Pattern[str]) -> list[tuple[datetime, Path]]:
    found = []
    for path in folder.glob("*"):
        if match := names.fullmatch(path.name):
            with suppress(ValueError):
                found.append((datetime.fromisoformat(match[1]), path))
    return sorted(found)
