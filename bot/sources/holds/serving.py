"""A board as it is served: its stored copy, with each hold's older records laid over it."""

import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.config.sources import SOURCES, SourceKind
from bot.sources.ages import last_confirmed
from bot.sources.boards import UNSTAMPED
from bot.sources.packing import unpack
from scoring.records import AnyRecord, Offer, Shutdown, SourceRow, Subscription
from storage.source_boards import StoredBoard
from storage.source_holds import Hold, HoldKind

_RECORDS: dict[SourceKind, type[AnyRecord]] = {
    SourceKind.SCORES: SourceRow,
    SourceKind.PRICES: Offer,
    SourceKind.RETIREMENTS: Shutdown,
    SourceKind.PLANS: Subscription,
}


def entry_of(record: AnyRecord) -> str:
    """What names a record from one copy of its board to the next."""
    if not isinstance(record, SourceRow):
        return f"{record.source_name} at {record.provider}"
    return record.source_name


def records_in(packed: bytes, source: str) -> Sequence[AnyRecord]:
    return unpack(packed, _RECORDS[SOURCES[source].kind])


def kept_by(hold: Hold) -> Sequence[AnyRecord]:
    """No source can give these again, so damaged ones are simply lost."""
    with suppress(OSError, EOFError, zlib.error):
        return records_in(hold.kept, hold.source)
    return []


def served(stored: Sequence[AnyRecord], holds: Iterable[Hold]) -> list[AnyRecord]:
    records = list(stored)
    kept: list[AnyRecord] = []
    for hold in holds:
        older = [replace(record, outdated=bool(hold.detail)) for record in kept_by(hold)]
        if hold.kind is HoldKind.JUMP:
            return older
        kept += older
        if doubted := set(hold.doubted):
            records = [record for record in records if entry_of(record) not in doubted]
    return records + kept


def below_the_cap(best: Sequence[AnyRecord], stored: Sequence[AnyRecord]) -> list[SourceRow]:
    """The stored rows that a copy cut off after `best` says nothing about."""
    listed = set(map(entry_of, best))
    lowest = min((row.value for row in best if isinstance(row, SourceRow)), default=0)
    rows = (row for row in stored if isinstance(row, SourceRow))
    return [row for row in rows if row.source_name not in listed and row.value <= lowest]


def stamped(record: AnyRecord, board: StoredBoard) -> AnyRecord:
    """With the times of its board, unless it was kept from an earlier copy and has its own."""
    if not isinstance(record, SourceRow):
        is_kept = record.observed_at != UNSTAMPED
        return record if is_kept else replace(record, observed_at=last_confirmed(board))
    is_kept = record.fetched_at != UNSTAMPED
    return record if is_kept else replace(record, fetched_at=board.fetched_at, as_of=board.as_of)
