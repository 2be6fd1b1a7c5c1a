"""The child process: reads its work from standard input, and answers on standard output."""

import asyncio
import faulthandler
import logging
import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path

from bot.child.messages import LENGTH, ChildError, Logged, Progress, Raised, Returned
from bot.errors import UserError
from storage.errors import StorageError

NICENESS = 10
# Several times what ten times today's rows need.
MAX_MEMORY_BYTES = 4 << 30


class _Line(logging.Handler):
    """The way to the parent. Log records take it too, and are filtered and redacted there."""

    def __init__(self) -> None:
        super().__init__()
        self._pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        # A library's stray print must not land among the messages.
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        self._turn = threading.Lock()

    def send(self, message: Logged | Progress | Returned | Raised) -> None:
        content = pickle.dumps(message)
        with self._turn:
            self._pipe.writelines([LENGTH.pack(len(content)), content])
            self._pipe.flush()

    def emit(self, record: logging.LogRecord) -> None:
        self.format(record)  # fills in `message` and `exc_text`
        kept = ("name", "levelno", "levelname", "created", "exc_text")
        self.send(Logged({name: getattr(record, name) for name in kept} | {"msg": record.message}))

    async def progress(self, line: str) -> None:
        self.send(Progress(line))


def _give_way() -> None:
    """To the bot: for the processor, and when the system has to kill something for memory."""
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            os.nice(NICENESS)
            # A core file would hold the secrets.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _end_with_parent() -> None:
    """However the parent ends, its end of standard input closes."""
    if sys.platform == "linux":
        import fcntl

        # SIGIO then ends this process and its children, even in code that holds the GIL.
        fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def main() -> None:
    _give_way()
    faulthandler.enable()
    line = _Line()
    logging.basicConfig(level=logging.WARNING, handlers=[line])
    logging.captureWarnings(True)
    for package in ("bot", "storage"):
        logging.getLogger(package).setLevel(logging.DEBUG)
    try:
        work = pickle.load(sys.stdin.buffer)
        _end_with_parent()
        line.send(Returned(asyncio.run(work(line.progress))))
    except (UserError, StorageError) as error:
        line.send(Raised(error))
    except MemoryError:
        line.send(Raised(ChildError("ran out of memory")))
    except Exception as error:
        logging.getLogger("bot.child").exception("A child process failed")
        line.send(Raised(ChildError(f"crashed ({type(error).__name__})")))


if __name__ == "__main__":
    main()
