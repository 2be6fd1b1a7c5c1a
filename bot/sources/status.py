"""How each source stands: for /sources, `doctor` and the owners' status."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.config.sources import SourceKind
from bot.sources.credits import CREDITS
from bot.sources.evidence import sources_on_starter
from bot.sources.starter import starter_evidence
from bot.sources.switches import enabled_sources, why_off
from storage import source_boards, source_holds
from storage.database import Database
from storage.source_boards import SourceRun, StoredBoard
from storage.source_holds import Hold


@dataclass(frozen=True, slots=True)
class SourceStatus:
    id: str
    name: str
    url: str
    licence: str
    kind: SourceKind
    why_off: str | None
    rows: int
    # Each board's own date, which is not the day on which it was fetched.
    board_dates: Mapping[str, date]
    fetched_at: datetime | None  # the last success
    attempted_at: datetime | None
    problems: Sequence[str]  # of the last attempt
    notes: Sequence[str]  # single rows left out, and other remarks
    refused: Mapping[str, str]  # boards that keep older data, each with the reason
    on_starter: bool = False
    held: Sequence[Hold] = ()
    damaged: Sequence[StoredBoard] = ()
    failures: int = 0  # attempts in a row after which it is tried again early

    @property
    def enabled(self) -> bool:
        return self.why_off is None

    @property
    def ever_fetched(self) -> bool:
        return self.fetched_at is not None

    @property
    def as_of(self) -> date | None:
        """The date of the newest board."""
        return max(self.board_dates.values(), default=None)

    def age_days(self, today: date) -> int | None:
        return max(0, (today - self.as_of).days) if self.as_of else None

    def stale_boards(self, today: date, config: Config) -> int:
        limit = config.bot.stale_after_days
        return sum((today - day).days > limit for day in self.board_dates.values())

    def is_stale(self, today: date, config: Config) -> bool:
        return 0 < self.stale_boards(today, config) == len(self.board_dates)

    @property
    def last_error(self) -> str | None:
        return summarise(self.problems) or None


def summarise(lines: Sequence[str], shown: int = 2) -> str:
    more = f" (and {len(lines) - shown} more)" if len(lines) > shown else ""
    return "; ".join(lines[:shown]) + more


async def source_statuses(
    database: Database, config: Config, secrets: Secrets
) -> list[SourceStatus]:
    boards = await source_boards.boards(database)
    runs = await source_boards.runs(database)
    on_starter = await sources_on_starter(database, enabled_sources(config, secrets), boards)
    holds = await held_changes(database, config, secrets)
    statuses = []
    for source in CREDITS:
        off = why_off(source, config, secrets)
        own = [board for board in boards if board.source == source and not off]
        status = _status(source, off, own, None if off else runs.get(source))
        status = replace(status, held=[hold for hold in holds if hold.source == source])
        if source in on_starter:
            status = await asyncio.to_thread(_with_starter, status, config)
        statuses.append(status)
    return statuses


async def held_changes(database: Database, config: Config, secrets: Secrets) -> list[Hold]:
    """The holds that are worth a person's attention."""
    enabled, holds = enabled_sources(config, secrets), await source_holds.in_force(database)
    return [hold for hold in holds if hold.detail and hold.source in enabled]


def _status(
    source: str, off: str | None, boards: Sequence[StoredBoard], run: SourceRun | None
) -> SourceStatus:
    credit = CREDITS[source]
    return SourceStatus(
        id=source,
        name=credit.name,
        url=credit.url,
        licence=credit.licence,
        kind=credit.kind,
        why_off=off,
        rows=sum(board.size for board in boards if not board.damaged),
        board_dates={board.name: board.as_of for board in boards if board.as_of},
        fetched_at=run.succeeded_at if run else None,
        attempted_at=run.attempted_at if run else None,
        problems=run.problems if run else (),
        notes=run.notes if run else (),
        refused={board.name: board.refusal for board in boards if board.refusal},
        damaged=[board for board in boards if board.damaged],
        failures=run.failures if run else 0,
    )


def _with_starter(status: SourceStatus, config: Config) -> SourceStatus:
    starter = starter_evidence(config, [status.id])
    dates = {row.benchmark: row.as_of for row in starter.rows if row.as_of}
    if starter.offers:
        dates["prices"] = starter.offers[0].observed_at.date()
    rows = len(starter.rows) + len(starter.offers)
    return replace(status, on_starter=True, rows=rows, board_dates=dates)
