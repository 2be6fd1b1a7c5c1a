"""One bot to a data folder. The system holds the lock, so it ends with the process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import UserError
from bot.services import LOCK_FILE
from storage.private_files import FILE_MODE, FOLDER_MODE

# Long enough to sit out a look by `doctor`.
PATIENCE_SECONDS = 0.5


class FolderInUseError(UserError):
    def __init__(self, data_dir: Path) -> None:
        super().__init__(f"Another sharprank is running on {data_dir}. Stop it first.")


@contextmanager
def folder_lock(data_dir: Path, patience: float = PATIENCE_SECONDS) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            data_dir.mkdir(parents=True, exist_ok=True, mode=FOLDER_MODE)
            stack.enter_context(FileLock(data_dir / LOCK_FILE, timeout=patience, mode=FILE_MODE))
        except Timeout:
            raise FolderInUseError(data_dir) from None
        except OSError as error:
            raise UserError(f"Cannot use the data folder {data_dir}: {error.strerror}") from None
        yield


def is_running(data_dir: Path) -> bool:
    if not (data_dir / LOCK_FILE).exists():
        return False
    try:
        with folder_lock(data_dir, patience=0):
            return False
    except FolderInUseError:
        return True
