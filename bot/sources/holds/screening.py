"""Compare a board's new copy with what is served, and say what to hold."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.config.model import Config
from bot.sources.ages import last_confirmed
from bot.sources.boards import ScoreBoard, SourceBoard
from bot.sources.holds.measures import (
    by_entry,
    cannot_be_real,
    figure,
    is_same_run,
    jump,
    price_factor,
)
from bot.sources.holds.serving import entry_of, kept_by, records_in, served, stamped
from bot.sources.packing import pack
from scoring.records import AnyRecord, Offer, SourceRow, Unit
from storage.source_boards import Content, StoredBoard
from storage.source_holds import Hold, HoldKind

# A small board gains this many entries from one launch, which is no sign of weeks gone by.
FEWEST_TO_CATCH_UP = 4


def makers_providers(config: Config) -> set[str]:
    return {name for maker in config.catalogue.makers.values() for name in maker.providers}


class Screening:
    """`holds` are the board's own, the confirmed ones included."""

    def __init__(
        self,
        board: SourceBoard,
        last: tuple[StoredBoard, Content],
        holds: Sequence[Hold],
        config: Config,
        now: datetime,
    ) -> None:
        self._last, content = last
        self._config, self._settings, self._now = config, config.sources.holds, now
        self._benchmark = config.benchmarks.get(board.name) or board.discovered.get(board.name)
        self._is_scores = isinstance(board, ScoreBoard)
        self._in_force = [hold for hold in holds if not hold.confirmed_at]
        self._confirmed = [hold for hold in holds if hold.confirmed_at]
        self._old = by_entry(served(records_in(content.records, board.source), self._in_force))
        self._new = by_entry(board.records)
        self._earlier = {entry_of(r): hold for hold in self._in_force for r in kept_by(hold)}
        self._catching_up = len(self._new) - len(self._old) >= max(
            FEWEST_TO_CATCH_UP, self._settings.catch_up_growth * len(self._old)
        )

    def holds(self) -> list[Hold]:
        """Those that are to be in force. One that goes on keeps its number and its times."""
        if whole := self._jump():
            return [whole]
        return [*self._prices(), *self._absences()]

    def is_beyond_time(self) -> bool:
        """Whether only an owner or a second source can confirm how the board has moved."""
        test = self._benchmark
        is_on_own_scale = test and (test.composite or test.unit is Unit.NUMBER)
        return cannot_be_real(self._old, self._new, has_unit=not is_on_own_scale)

    def _jump(self) -> Hold | None:
        is_index = bool(self._benchmark and self._benchmark.composite)
        moved = jump(self._old, self._new, self._settings, is_index=is_index)
        before = (by_entry(kept_by(h)) for h in self._confirmed if h.kind is HoldKind.JUMP)
        if not moved or any(not jump(each, self._new, self._settings) for each in before):
            return None
        detail = f"its figures all moved together, typically from {moved[0]:.4g} to {moved[1]:.4g}"
        hours = None if self.is_beyond_time() else self._settings.board_hours
        return self._hold(HoldKind.JUMP, list(self._old), detail, hours)

    def _prices(self) -> Iterator[Hold]:
        settings, makers = self._settings, makers_providers(self._config)
        returns = by_entry(
            record for h in self._confirmed if h.kind is HoldKind.PRICE for record in kept_by(h)
        )
        for entry, (old, *_) in self._old.items():
            if entry not in self._new:
                continue
            new = self._new[entry][0]
            factor = price_factor(old, new, makers)
            depth = round(1 - min(factor, 1 / factor), 6)
            is_return = entry in returns and _price(returns[entry][0]) == _price(new)
            if depth <= settings.believable_price_cut or is_return:
                continue
            beyond_time = factor < 1 and depth > settings.deepest_cut_by_time
            if beyond_time or self._is_doubtful(entry):
                detail = f"{entry} went from {_price(old)} to {_price(new)}"
                hours = None if beyond_time else settings.price_hours
                yield self._hold(HoldKind.PRICE, [entry], detail, hours, doubted=(entry,))

    def _absences(self) -> Iterator[Hold]:
        gone = [entry for entry in self._old if entry not in self._new]
        top: list[str] = []
        hours = self._settings.offer_hours
        if self._is_scores:
            hours, top = self._settings.row_hours, self._top()
            renames = self._renames(gone)
            gone = [entry for entry in gone if self._is_doubtful(entry)]
            for old, new in renames.items():
                if old in gone:
                    detail = f"{old} is now called {new}" if old in top else ""
                    yield self._hold(HoldKind.RENAME, [old], detail, hours, doubted=(new,))
            gone = [entry for entry in gone if entry not in renames]
        # Entries that left at different times end their wait at different times.
        batches: dict[int | None, list[str]] = defaultdict(list)
        for entry in gone:
            earlier = self._earlier.get(entry)
            goes_on = earlier and earlier.kind is HoldKind.MISSING
            batches[earlier.number if earlier and goes_on else None].append(entry)
        for entries in batches.values():
            best = next((entry for entry in top if entry in entries), None)
            others = f" and {len(entries) - 1} more" if len(entries) > 1 else ""
            detail = f"{best}{others} vanished" if best else ""
            yield self._hold(HoldKind.MISSING, entries, detail, hours)

    def _is_doubtful(self, entry: str) -> bool:
        return entry in self._earlier or not self._catching_up

    def _top(self) -> list[str]:
        rising = bool(self._benchmark and self._benchmark.lower_is_better)
        order = sorted(self._old, key=lambda entry: figure(self._old[entry]), reverse=not rising)
        return order[: self._settings.top_rows]

    def _renames(self, gone: Sequence[str]) -> dict[str, str]:
        came = {entry: rows[0] for entry, rows in self._new.items() if entry not in self._old}
        found = {}
        for entry in gone:
            old = self._old[entry][0]
            if alike := [name for name, new in came.items() if is_same_run(old, new)]:
                found[entry] = min(
                    alike, key=lambda name: abs(figure([came[name]]) - figure([old]))
                )
                del came[found[entry]]
        return found

    def _hold(
        self,
        kind: HoldKind,
        entries: Sequence[str],
        detail: str,
        hours: float | None,
        doubted: tuple[str, ...] = (),
    ) -> Hold:
        last, kept = self._last, pack(self._kept(entries, kind))
        earlier = self._earlier.get(entries[0])
        if earlier and earlier.kind is kind and (earlier.due is None) == (hours is None):
            return replace(earlier, detail=detail, doubted=doubted, kept=kept)
        due = None if hours is None else self._now + timedelta(hours=hours)
        seen_at = earlier.seen_at if earlier else last_confirmed(last)
        return Hold(last.source, last.name, kind, detail, seen_at, self._now, due, doubted, kept)

    def _kept(self, entries: Collection[str], kind: HoldKind) -> Iterator[AnyRecord]:
        for entry in entries:
            for record in self._old[entry]:
                kept = replace(stamped(record, self._last), outdated=False)
                if isinstance(kept, Offer) and kind is not HoldKind.JUMP:
                    kept = replace(kept, vanished=kind is HoldKind.MISSING)
                yield kept


def _price(record: AnyRecord) -> str:
    if isinstance(record, Offer):
        return f"${record.input:g}/${record.output:g}"
    if isinstance(record, SourceRow):
        return f"${record.run_cost or 0:g} a run"
    return f"{record.value:g}"
