"""The time, as a dependency, so that tests can move it."""

import asyncio
import time
from contextlib import suppress
from datetime import UTC, datetime

from storage import believed_time
from storage.database import Database


async def sleep_unless_stopped(seconds: float, stop: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(stop.wait(), seconds)


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def monotonic(self) -> float:
        return time.monotonic()


class ClockWatch:
    """Notices when the wall clock is set, as opposed to time passing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._offset = self._current_offset()
        self._counted_to = clock.monotonic()

    def jumped(self) -> bool:
        """True once for each jump."""
        before, self._offset = self._offset, self._current_offset()
        return abs(self._offset - before) > believed_time.JUMP_SECONDS

    async def believed(self, database: Database) -> datetime:
        """The time for deletions to count back from. Also stores how long the bot has run."""
        before, self._counted_to = self._counted_to, self._clock.monotonic()
        return await believed_time.advance(database, self._clock.now(), self._counted_to - before)

    def _current_offset(self) -> float:
        return self._clock.now().timestamp() - self._clock.monotonic()
