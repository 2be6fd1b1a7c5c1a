"""How far two copies of a board, or of one entry, are apart."""

from collections.abc import Container, Iterable, Mapping
from statistics import correlation, median_low, pstdev

from bot.config.sources import HoldSettings
from bot.sources.holds.serving import entry_of
from scoring.records import AnyRecord, Offer, SourceRow

Entries = Mapping[str, list[AnyRecord]]

# Fewer entries than this cannot be said to move together.
FEWEST_MOVING = 3
# On a crowded board, a move within this share of the figure is no jump, whatever the spread.
LEAST_JUMP = 0.05
# Publishers rebase their own indices, so those jump only when they halve or double.
INDEX_JUMP = 0.5
# No new run of a test makes its typical result this many times larger or smaller.
CHANGE_OF_UNIT = 5
# Over this many entries, no new run of a test loses all likeness to the old order.
FEWEST_IN_ORDER = 10
LEAST_LIKENESS = 0.2


def by_entry(records: Iterable[AnyRecord]) -> Entries:
    """Without offers at no price: a price that falls to zero has vanished, and was not cut."""
    entries: dict[str, list[AnyRecord]] = {}
    for record in records:
        if not isinstance(record, Offer) or min(record.input, record.output) > 0:
            entries.setdefault(entry_of(record), []).append(record)
    return entries


def figure(records: Iterable[AnyRecord]) -> float:
    return max(r.input + r.output if isinstance(r, Offer) else r.value for r in records)


def jump(
    old: Entries, new: Entries, settings: HoldSettings, *, is_index: bool = False
) -> tuple[float, float] | None:
    """A typical entry's figure before and after, if the known entries moved far together."""
    pairs = _known(old, new)
    if len(pairs) < FEWEST_MOVING:
        return None
    share = median_low(abs(b - a) / max(abs(a), abs(b)) for a, b in pairs)
    if share <= (INDEX_JUMP if is_index else LEAST_JUMP):
        return None
    figures = [before for before, _ in pairs]
    move = median_low(abs(b - a) for a, b in pairs)
    # Near a zero that the figures lie on both sides of, any move is a large share.
    # There, only a spread that changes with it shows another scale.
    spreads = pstdev(figures), pstdev(after for _, after in pairs)
    is_rescaled = min(spreads) < max(spreads) / 2
    by_share = share > settings.board_move_share and (min(figures) >= 0 or is_rescaled)
    if by_share or move > settings.board_move_spreads * spreads[0]:
        return median_low(pair for pair in pairs if abs(pair[1] - pair[0]) >= move)
    return None


def cannot_be_real(old: Entries, new: Entries, *, has_unit: bool) -> bool:
    """Whether the known entries changed their unit, or lost their order."""
    pairs = _known(old, new)
    if not pairs:
        return False
    share_left = median_low(min(map(abs, pair)) / max(map(abs, pair)) for pair in pairs)
    if has_unit and share_left * CHANGE_OF_UNIT <= 1:
        return True
    before, after = zip(*pairs, strict=True)
    if len(pairs) < FEWEST_IN_ORDER or len(set(before)) == 1:
        return False
    return len(set(after)) == 1 or correlation(before, after) < LEAST_LIKENESS


def _known(old: Entries, new: Entries) -> list[tuple[float, float]]:
    pairs = ((figure(old[entry]), figure(new[entry])) for entry in old if entry in new)
    return [pair for pair in pairs if any(pair)]


def price_factor(old: AnyRecord, new: AnyRecord, makers: Container[str]) -> float:
    """New over old: 0.1 for a cut of 90%. A result's price is what its run cost."""
    if isinstance(old, SourceRow) and isinstance(new, SourceRow):
        return new.run_cost / old.run_cost if old.run_cost and new.run_cost else 1
    if isinstance(old, Offer) and isinstance(new, Offer) and new.provider in makers:
        factors = new.input / old.input, new.output / old.output
        return min(factors, key=lambda factor: min(factor, 1 / factor))
    # Hosts shift cost between input and output, so theirs are judged as a sum.
    return figure([new]) / figure([old])


def is_same_run(old: AnyRecord, new: AnyRecord) -> bool:
    """The same figure, or a rating within its margin that has gathered more votes."""
    if not (isinstance(old, SourceRow) and isinstance(new, SourceRow)):
        return False
    if old.margin and old.samples and new.samples:
        return abs(new.value - old.value) <= old.margin and 1 <= new.samples / old.samples < 2
    return old.value == new.value
