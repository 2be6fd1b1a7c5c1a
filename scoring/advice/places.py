"""Places in a list. Figures that read the same share one: 1, 1, 3."""

from collections.abc import Sequence

from scoring.rounding import round_half_up
from scoring.rows import Row


def places(shown: Sequence[object], start: int = 0) -> list[int]:
    """From `start` on."""
    found: list[int] = []
    for position, figure in enumerate(shown):
        found.append(found[-1] if position and figure == shown[position - 1] else position + 1)
    return found[start:]


def places_among(rows: Sequence[Row], board: str, start: int, count: int) -> list[int]:
    """Of `count` rows from `start` on. The rest are not read, since rows are built on demand."""
    first = start
    while 0 < first < len(rows) and is_level(board, rows[first - 1], rows[first]):
        first -= 1
    shown = [_as_read(board, row) for row in rows[first : start + count]]
    return [first + place for place in places(shown, start - first)]


def is_level(board: str, a: Row, b: Row) -> bool:
    return _as_read(board, a) == _as_read(board, b)


def _as_read(board: str, row: Row) -> float:
    if board == "cost":
        return round_half_up(row.score, 4 if row.score < 0.1 else 2)
    return round_half_up(row.score)
