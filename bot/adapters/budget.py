"""One allowance of writes for each chat and one for the bot, shared by everything that writes.

Nothing queues here. A write with no room is told when to come back, so a card or an alert is
written afresh at its turn. The less urgent a write, the more room it must leave, so replies go
first.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto

from bot.chat.outlet import OutageError, RetryLaterError
from bot.config.platforms import BudgetSettings, Limit

SWEEP_SECONDS = 300.0
# When the writes in the way have not been answered yet.
LOOK_AGAIN_SECONDS = 0.25
# Of the cards' share, so that a burst of taps leaves room to show their votes.
ASIDE_PART, EXTRA_PART = 0.75, 0.4


class Priority(Enum):
    REPLY = auto()
    TAP = auto()  # a public answer to the asker's own tap
    ALERT = auto()
    SPARE = auto()  # card edits and lines of progress
    ASIDE = auto()  # an answer for one member, which can go to their own chat instead
    EXTRA = auto()  # a confirmation that the person can do without


class _Window:
    def __init__(self, limit: Limit) -> None:
        self._most, self._seconds = limit
        self.under_way = 0
        # A write counts from its answer, since the platform may have counted it as late as that.
        self.answered: deque[float] = deque()

    def used(self, now: float) -> int:
        while self.answered and self.answered[0] + self._seconds <= now:
            self.answered.popleft()
        return len(self.answered) + self.under_way

    def wait(self, share: float, now: float) -> float:
        in_the_way = self.used(now) - math.ceil(self._most * share)
        if in_the_way < 0:
            return 0.0
        if in_the_way >= len(self.answered):
            return LOOK_AGAIN_SECONDS
        return self.answered[in_the_way] + self._seconds - now


class Budget:
    def __init__(
        self,
        overall: Sequence[Limit],
        limits_of: Callable[[str], Sequence[Limit]],
        settings: BudgetSettings,
    ) -> None:
        self._overall = [_Window(limit) for limit in overall]
        self._limits_of = limits_of
        self._shares = {
            Priority.REPLY: 1.0,
            Priority.TAP: settings.tap_share,
            Priority.ALERT: settings.alert_share,
            Priority.SPARE: settings.card_share,
            Priority.ASIDE: settings.card_share * ASIDE_PART,
            Priority.EXTRA: settings.card_share * EXTRA_PART,
        }
        self._chats: dict[str, list[_Window]] = {}
        self._held_until: dict[str, float] = {}
        self._next_sweep = 0.0

    def wait(self, chat: str, priority: Priority) -> float:
        """Seconds until there is room for such a write."""
        now, share = asyncio.get_running_loop().time(), self._shares[priority]
        held = self._held_until.get(chat, now) - now
        windows = [*self._overall, *self._chats.get(chat, ())]
        return max([0.0, held, *(window.wait(share, now) for window in windows)])

    @contextmanager
    def write(self, chat: str, priority: Priority) -> Iterator[None]:
        """Charge the request made within, or raise `RetryLaterError` if there is no room for it."""
        clock = asyncio.get_running_loop().time
        self._sweep(clock())
        if wait := self.wait(chat, priority):
            raise RetryLaterError(wait)
        if chat not in self._chats:
            self._chats[chat] = [_Window(limit) for limit in self._limits_of(chat)]
        windows = [*self._overall, *self._chats[chat]]
        for window in windows:
            window.under_way += 1
        try:
            yield
        except RetryLaterError as error:
            if not isinstance(error, OutageError):
                self._held_until[chat] = clock() + error.seconds
            raise
        finally:
            for window in windows:
                window.under_way -= 1
                window.answered.append(clock())

    def _sweep(self, now: float) -> None:
        if now >= self._next_sweep:
            self._next_sweep = now + SWEEP_SECONDS
            self._held_until = {chat: at for chat, at in self._held_until.items() if at > now}
            self._chats = {
                chat: windows
                for chat, windows in self._chats.items()
                if any(window.used(now) for window in windows)
            }
