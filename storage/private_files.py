"""Files that only their owner may use, whatever the umask and the folder allow."""

import logging
import stat
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

FILE_MODE = 0o600
FOLDER_MODE = 0o700
_FOR_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def create(path: Path) -> None:
    """An empty file, if there is none."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=FOLDER_MODE)
    # One that exists is not opened: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        path.touch(FILE_MODE, exist_ok=False)


def restrict(*paths: Path) -> None:
    """Take away everyone else's rights to those that exist."""
    for path in paths:
        try:
            if (mode := path.stat().st_mode) & _FOR_OTHERS:
                path.chmod(stat.S_IMODE(mode) & ~_FOR_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            log.warning("Cannot make %s private: %s", path, error.strerror)
