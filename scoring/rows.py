"""What a ranking is made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import compress, islice
from typing import NamedTuple, overload


class Tier(StrEnum):
    TOP = "top"
    VERY_HIGH = "very_high"
    HIGH = "high"
    MID = "mid"
    LOW = "low"
    VERY_LOW = "very_low"


# A tuple, since hundreds are built after every vote.
class Row(NamedTuple):
    rank: int
    model: str
    score: float  # unrounded
    # The benchmarks behind the score.
    inputs: tuple[str, ...] = ()
    # The share of the method's weight that the model has, where weights are fixed.
    coverage: float | None = None
    interval: tuple[float, float] | None = None
    rank_range: tuple[int, int] | None = None
    provisional: bool = False
    tier: Tier | None = None
    # Independent benchmarks behind the score: sub-boards and editions of one count once.
    independent: int | None = None
    # How many of those test the board's task, where the score also leans on others.
    on_task: int | None = None
    # For `ability`: the points of the score that votes added or took.
    opinion: float | None = None


class LazyRows(Sequence[Row]):
    """Builds a row when it is read: every vote reorders hundreds, and a reply shows ten."""

    def __init__(
        self,
        models: Sequence[str],
        build: Callable[[int], Row],
        places: Sequence[int] | None = None,
    ) -> None:
        """`build` makes the row of `models[place]`."""
        self._models = models
        self._build = build
        self._places = range(len(models)) if places is None else places

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Row]:
        return map(self._build, self._places)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Row, ...]: ...
    def __getitem__(self, index: int | slice) -> Row | tuple[Row, ...]:
        if isinstance(index, slice):
            return tuple(map(self._build, self._places[index]))
        return self._build(self._places[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def where(self, admits: Callable[[str], bool], most: int | None = None) -> "LazyRows":
        whole = self._places == range(len(self._models))
        models = self._models if whole else map(self._models.__getitem__, self._places)
        places = list(islice(compress(self._places, map(admits, models)), most))
        return LazyRows(self._models, self._build, places)


def rows_where(
    rows: Sequence[Row], admits: Callable[[str], bool], most: int | None = None
) -> Sequence[Row]:
    """The rows whose model id passes, or only the first `most` of them."""
    if isinstance(rows, LazyRows):
        return rows.where(admits, most)
    return [row for row in rows if admits(row.model)][:most]


@dataclass(frozen=True, slots=True)
class Ranking:
    board: str
    method: str
    rows: Sequence[Row]
    # Sentences that a reader needs: what is missing, or what stands in for it.
    caveats: tuple[str, ...] = ()
    # For `ability`: whether any row has an opinion shift.
    moved_by_opinion: bool = False
    # For `weighted`: whether its perception input was withheld from the reader.
    hides_perception: bool = False
