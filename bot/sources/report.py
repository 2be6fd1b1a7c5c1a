"""How a refresh went. Apart from the parsers, which the serving process never loads."""

from collections.abc import Sequence
from dataclasses import dataclass

from storage.errors import StorageError


@dataclass(frozen=True, slots=True)
class Outcome:
    source: str
    ok: bool  # at least one board was stored
    summary: str
    problems: Sequence[str] = ()  # feeds and boards that keep their older data
    notes: Sequence[str] = ()  # single rows left out, and other remarks
    storage_fault: StorageError | None = None


@dataclass(frozen=True, slots=True)
class RefreshReport:
    outcomes: Sequence[Outcome]

    @property
    def any_succeeded(self) -> bool:
        return any(outcome.ok for outcome in self.outcomes)

    @property
    def storage_fault(self) -> StorageError | None:
        return next(filter(None, (outcome.storage_fault for outcome in self.outcomes)), None)
