"""Decide whether a parsed board may replace the last good one."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.config.sources import GuardSettings
from bot.sources.boards import PriceList, SourceBoard
from bot.sources.feeds import Feed
from bot.sources.integrity import digest
from bot.sources.packing import pack, pack_benchmarks
from scoring.records import Offer
from storage.source_boards import Content, StoredBoard


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: str
    # The rows of a board that is sound in itself, so that an owner or time may accept it.
    size: int | None = None


def check(
    board: SourceBoard,
    feed: Feed,
    last: StoredBoard | None,
    settings: GuardSettings,
    now: datetime,
    *,
    has_lasted: bool = False,
) -> Refusal | tuple[StoredBoard, Content]:
    """A copy that has lasted may be as unlike the last good one as it is."""
    figures = sorted(
        (record.source_name, record.input if isinstance(record, Offer) else record.value)
        for record in board.records
    )
    # Zeros fit any unit, so they say nothing about the scale.
    sizes = sorted(abs(value) for _, value in figures if value)
    if fault := _own_fault(board, feed, len(sizes)):
        return Refusal(fault)
    magnitude = sizes[len(sizes) * 3 // 4] if sizes else 0
    is_compared = feed.guarded and not has_lasted
    if last and is_compared and (change := _change(board, magnitude, last, settings)):
        return Refusal(change, len(figures))
    content = Content(pack_benchmarks(board.discovered), pack(board.records))
    figures_digest = digest("".join([f"{name}{value}" for name, value in figures]).encode())
    content_digest = digest(content.benchmarks + content.records)
    stored = StoredBoard(
        source=board.source,
        name=board.name,
        feed=feed.name,
        layout=board.layout,
        size=len(figures),
        magnitude=magnitude,
        figures=figures_digest,
        digest=content_digest,
        as_of=_data_date(board, figures_digest, content_digest, last, now.date()),
        fetched_at=now,
    )
    return stored, content


def _own_fault(board: SourceBoard, feed: Feed, telling_values: int) -> str | None:
    if board.fault:
        return board.fault
    if board.records and not feed.guarded:
        return None
    if board.off_scale > telling_values:
        return f"most values are off the scale ({board.rejected[0]})"
    if len(board.rejected) > len(board.records):
        return f"most rows cannot be read ({board.rejected[0]})"
    return None if board.records else "it has no rows"


def _change(
    board: SourceBoard, magnitude: float, last: StoredBoard, settings: GuardSettings
) -> str | None:
    size, accepted = len(board.records), last.accepted_size
    if last.layout != board.layout:
        return None if accepted else board.odd_layout
    if size < (accepted or last.size) * settings.least_share_of_rows:
        return f"it shrank from {last.size} rows to {size}"
    smaller, larger = sorted((magnitude, last.magnitude))
    if not accepted and last.magnitude and larger > smaller * settings.greatest_change_of_scale:
        return f"values are off the scale: about {magnitude:.3g}, after {last.magnitude:.3g}"
    return None


def _data_date(
    board: SourceBoard, figures: str, content: str, last: StoredBoard | None, today: date
) -> date | None:
    """A board without dates of its own is as old as its last change, as far as that is known."""
    # A day's grace for time zones. Anything later is a slip, and would look fresh for ever.
    dates = [min(day, today) for day in board.dates if day <= today + timedelta(days=1)]
    if isinstance(board, PriceList):
        # A price can change while its listing's date stays.
        if last and not last.damaged:
            return last.as_of if last.digest == content else today
        return max(dates, default=today)
    if dates:
        return max(dates)
    known = min(board.known_date or today, today)
    if last and last.figures == figures:
        return last.as_of
    is_new_edition = not (last and last.as_of) or known > last.as_of
    return known if is_new_edition else today
