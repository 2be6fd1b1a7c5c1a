"""How old a stored board's figures are, which a fetch of the same file does not change."""

from datetime import UTC, datetime, time, timedelta

from bot.config.sources import SOURCES, SourceKind
from storage.source_boards import StoredBoard

# The price lists change almost every day. One that is still for longer is no longer kept up.
LONGEST_LULL = timedelta(days=7)


def last_confirmed(board: StoredBoard) -> datetime:
    """Its last fetch or, for a price list that has stopped changing, its last change."""
    is_prices = SOURCES[board.source].kind is SourceKind.PRICES
    if is_prices and board.as_of and board.fetched_at.date() - board.as_of > LONGEST_LULL:
        return datetime.combine(board.as_of, time(), UTC)
    return board.fetched_at
