"""Ways for a child process to come to grief, and a clock that takes one when it is read there."""

import logging
import os
import re
import signal
from pathlib import Path

from storage.errors import DamagedError
from tests.support.clock import FakeClock


def crash():
    os.abort()


def hang():
    """Holding the GIL, so that no thread of the process can help."""
    logging.getLogger("bot").warning("Hanging")
    re.match("(a+)+b", "a" * 100)


def exhaust_memory():
    return bytearray(8 << 30)


def be_killed():
    os.kill(os.getpid(), signal.SIGKILL)


async def find_damage(fault, _):
    raise DamagedError(Path("some.sqlite3"), fault)


async def blurt_out(secret, _):
    logging.getLogger("bot").warning("The key is %s", secret)
    os.write(1, secret.encode())
    raise ValueError(secret)


class DoomedClock(FakeClock):
    def __init__(self, fate=None):
        super().__init__()
        self.fate, self._home = fate, os.getpid()

    def now(self):
        if self.fate and os.getpid() != self._home:
            self.fate()
        return super().now()
