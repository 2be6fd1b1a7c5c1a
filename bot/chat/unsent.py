"""Questions that missed, held in memory while their askers may still send them to the owners."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from bot.clock import Clock

KEPT = timedelta(minutes=10)
MOST_KEPT = 1000


class Miss(NamedTuple):
    person: str
    text: str
    reading: Mapping[str, Any]


class UnsentQuestions:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_ticket: dict[str, tuple[float, Miss]] = {}

    def hold(self, miss: Miss) -> str:
        """Returns its ticket, which says nothing of the question or the person."""
        if len(self._by_ticket) >= MOST_KEPT:
            del self._by_ticket[next(iter(self._by_ticket))]
        ticket = secrets.token_hex(6)
        self._by_ticket[ticket] = self._clock.monotonic() + KEPT.total_seconds(), miss
        return ticket

    def find(self, ticket: str) -> Miss | None:
        self.forget_old()
        return self._by_ticket[ticket][1] if ticket in self._by_ticket else None

    def forget_old(self) -> None:
        now = self._clock.monotonic()
        self._by_ticket = {key: held for key, held in self._by_ticket.items() if now < held[0]}

    def forget(self, person: str | None) -> None:
        kept = self._by_ticket.items()
        self._by_ticket = {key: held for key, held in kept if held[1].person != person}
