"""What a parser produces: boards of checked records."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any

from bot.sources import cells
from bot.sources.errors import SourceError
from scoring.records import AnyRecord, Benchmark, LongContextRate, Offer, SourceRow, Trust, Unit

# Times belong to the stored board, so that an unchanged board is stored as the same bytes.
UNSTAMPED = datetime.fromtimestamp(0, UTC)
_EXPERTS = re.compile(r"MoE\b|[ -]of[ -][Ee]xperts|B active\b")
_DENSE = re.compile(r"[Dd]ense\b(?! (?:doc|text|retriev|caption|info|reward|attention))")


@dataclass(frozen=True, slots=True)
class Scale:
    """The range in which a source writes a score, and the factor to the benchmark's unit."""

    low: float
    high: float
    factor: float = 1


FRACTION = Scale(0, 1, 100)
PERCENT = Scale(0, 100)
UNIT_SCALES = {
    Unit.PERCENT: PERCENT,
    Unit.OUT_OF_TEN: Scale(1, 10),
    Unit.RATING: Scale(-1000, 5000),
    Unit.NUMBER: Scale(-1e9, 1e9),
    Unit.DOLLARS: Scale(-1e9, 1e9),
    Unit.MINUTES: Scale(0, 1e9),
}


def scale_of(benchmarks: Mapping[str, Benchmark], key: str, percentages: Scale) -> Scale:
    """For a source that writes percentages on `percentages`, and other units as they are."""
    if key not in benchmarks:
        raise SourceError(f"the config has no benchmarks.{key}")
    unit = benchmarks[key].unit
    return percentages if unit is Unit.PERCENT else UNIT_SCALES[unit]


@dataclass
class SourceBoard:
    """A leaderboard or a price list: what is checked, and replaced, as a whole."""

    source: str
    name: str
    records: list[AnyRecord] = field(default_factory=list, kw_only=True)
    discovered: dict[str, Benchmark] = field(default_factory=dict, kw_only=True)
    # The board's own dates: of its publication, or else of the runs or models in it.
    dates: set[date] = field(default_factory=set, kw_only=True)
    # For a board with none: a day by which it existed.
    known_date: date | None = field(default=None, kw_only=True)
    # Row counts compare only within one layout.
    layout: str = field(default="", kw_only=True)
    rejected: list[str] = field(default_factory=list, kw_only=True)
    off_scale: int = field(default=0, kw_only=True)
    fault: str | None = field(default=None, kw_only=True)
    # Why a change to this `layout` has to last before it is taken.
    odd_layout: str | None = field(default=None, kw_only=True)
    # The source cut it short, so that it holds only the best rows.
    is_capped: bool = field(default=False, kw_only=True)

    def reject(self, reason: str) -> None:
        self.rejected.append(reason)

    def saw_dates(self, dates: Iterable[date | None]) -> None:
        self.dates.update(filter(None, dates))


@dataclass
class ScoreBoard(SourceBoard):
    """The results of the benchmark `name`."""

    scale: Scale
    url: str

    def read(self, model: object, score: object) -> float | None:
        """The score in the benchmark's unit, or None after noting what is wrong with it."""
        if cells.is_blank(score):
            return None
        value = cells.number(score)
        if value is None:
            self.reject(f"{cells.quoted(model)}: {cells.quoted(score)} is not a number")
            return None
        if not self.scale.low <= round(value, 9) <= self.scale.high:
            self.off_scale += 1
            limits = f"{self.scale.low:g} to {self.scale.high:g}"
            self.reject(f"{cells.quoted(model)}: {value:g} is off the scale of {limits}")
            return None
        # Rounded, since 0.57 * 100 is 56.99999999999999.
        return round(value * self.scale.factor, 10)

    def add(
        self, model: object, score: object, trust: Trust, url: str | None = None, **details: Any
    ) -> None:
        """`details` are further fields of `SourceRow`."""
        value = self.read(model, score)
        if value is None:
            return
        name = cells.text(model)
        if name is None:
            self.reject(f"{cells.quoted(model)} is not a model's name")
            return
        if details.get("label") == name:
            del details["label"]
        self.records.append(
            SourceRow(
                self.source, self.name, name, value, trust, url or self.url, UNSTAMPED, **details
            )
        )


def month_or_day(cell: object) -> str | None:
    """A knowledge cut-off, which is as exact as its source was."""
    text = cells.text(cell) or ""
    return text if re.fullmatch(r"20\d\d-(0[1-9]|1[0-2])(-[0-3]\d)?", text) else None


def kinds_of_input(listed: Sequence[str] | None, pdf: str) -> dict[str, bool]:
    """As fields of `Offer`. `pdf` is the source's word for that kind."""
    kinds = {"images": "image", "pdfs": pdf, "audio": "audio", "video": "video"}
    return {} if listed is None else {name: kind in listed for name, kind in kinds.items()}


def has_experts(description: object) -> bool | None:
    """No feed has a field for it. A description that speaks of both kinds tells nothing."""
    text = description if isinstance(description, str) else ""
    experts, dense = bool(_EXPERTS.search(text)), bool(_DENSE.search(text))
    return None if experts == dense else experts


@dataclass
class PriceList(SourceBoard):
    name: str = "prices"
    # From the source's unit to USD per million tokens.
    factor: float = 1

    def add(
        self, provider: str, model: str, prices: tuple[object, object, object], **details: Any
    ) -> None:
        """`prices` are input, output and cache read. `details` are further fields of `Offer`."""
        paid_in, paid_out, cache_read = map(self._per_million, prices)
        if paid_in is None or paid_out is None or not cells.text(model):
            self.reject(f"{cells.quoted(model)}: the price or the name cannot be read")
            return
        details |= {
            rate: self._per_million(details.get(rate)) for rate in ("cache_write", "reasoning")
        }
        details |= {"observed_at": UNSTAMPED, "cache_read": cache_read}
        self.records.append(Offer(self.source, provider, model, paid_in, paid_out, **details))

    def tiers(self, rates: Iterable[Sequence[object]]) -> tuple[LongContextRate, ...]:
        """Each is a size, then input, output, cache read and write. Unreadable ones are dropped."""
        found = {}
        for size, *prices in rates:
            above, (paid_in, paid_out, *cached) = cells.count(size), map(self._per_million, prices)
            if above and paid_in and paid_out and min(paid_in, paid_out) > 0:
                found[above] = LongContextRate(above, paid_in, paid_out, *cached)
        return tuple(found[above] for above in sorted(found))

    def _per_million(self, price: object) -> float | None:
        value = cells.number(price)
        return None if value is None else cells.number(round(value * self.factor, 9))
