"""Start a child process, pass on what it says, and see that it ends."""

import asyncio
import logging
import os
import pickle
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar, cast

from bot.child.messages import LENGTH, ChildError, Logged, Progress, Raised, Returned

log = logging.getLogger(__name__)

Value = TypeVar("Value")
Reporter = Callable[[str], Awaitable[None]]
_Pipes = tuple[asyncio.StreamWriter, asyncio.StreamReader, asyncio.StreamReader]


async def run_in_child(
    work: Callable[[Reporter], Awaitable[Value]], minutes: float, progress: Reporter | None = None
) -> Value:
    """`work` is pickled, and reaches the child through a pipe, so it may hold secrets.

    A `UserError` or a `StorageError` is raised here as it was there. Any other end is a
    `ChildError`.
    """
    request = pickle.dumps(work)
    child = await _start()
    stdin, stdout, stderr = cast("_Pipes", (child.stdin, child.stdout, child.stderr))
    complaints = asyncio.create_task(stderr.read())
    try:
        async with asyncio.timeout(60 * minutes):
            # The pipe stays open: its closing tells the child that this process has gone.
            stdin.write(request)
            ending = await _listen(stdout, progress)
            if ending is None:
                raise ChildError(_cause_of_death(await child.wait()))
    except TimeoutError:
        raise ChildError(f"was stopped after {minutes:g} minutes") from None
    finally:
        _kill(child)
        stdin.close()
        await stdout.read()  # a pipe that is left full would keep the wait from ending
        await child.wait()
        if said := (await complaints).decode(errors="replace").strip():
            log.warning("A child process wrote: %s", said)
    if isinstance(ending, Raised):
        raise ending.error
    return cast("Value", ending.value)


async def _start() -> asyncio.subprocess.Process:
    # The matrices are small, so more threads would only take the bot's core.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    pipe = asyncio.subprocess.PIPE
    try:
        # Not multiprocessing, which would run the program's main module again.
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.child"),
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=environment,
            # Out of the reach of Ctrl-C, and ended together with its own children.
            process_group=0,
        )
    except OSError as error:
        raise ChildError(f"could not start ({error.strerror})") from None


async def _listen(
    stream: asyncio.StreamReader, progress: Reporter | None
) -> Returned | Raised | None:
    """None if the child died first."""
    with suppress(asyncio.IncompleteReadError):
        while True:
            (size,) = LENGTH.unpack(await stream.readexactly(LENGTH.size))
            match message := pickle.loads(await stream.readexactly(size)):
                case Logged(fields):
                    record = logging.makeLogRecord(fields)
                    if (logger := logging.getLogger(record.name)).isEnabledFor(record.levelno):
                        logger.handle(record)
                case Progress(line) if progress:
                    await progress(line)
                case Returned() | Raised():
                    return message
    return None


def _cause_of_death(status: int) -> str:
    if status >= 0:
        return f"crashed with status {status}"
    if status == -signal.SIGKILL:
        return "was killed, most likely for lack of memory"
    return f"crashed ({signal.strsignal(-status)})"


def _kill(child: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
