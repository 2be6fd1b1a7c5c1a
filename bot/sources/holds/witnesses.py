"""Whether a second source shows the change that is held."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import isclose

from bot.config.model import Config
from bot.sources.holds.measures import FEWEST_MOVING, jump
from bot.sources.holds.screening import makers_providers
from bot.sources.holds.serving import entry_of, kept_by, records_in
from scoring.records import AnyRecord, Notice, Offer, SourceRow
from storage.source_boards import Content, StoredBoard
from storage.source_holds import Hold, HoldKind

# Prices this close agree: a host may add a fee to the maker's.
PRICE_TOLERANCE = 0.15
_NOT_THE_NAME = re.compile(r"^.*[/:] ?(?=.*\d)|-20\d\d-?\d\d-?\d\d$|[\W_]")


class Witnesses:
    """Every enabled source's stored copy, as it is before anything is held."""

    def __init__(
        self, stored: Iterable[tuple[StoredBoard, Content]], holds: Sequence[Hold], config: Config
    ) -> None:
        self._holds, self._settings = holds, config.sources.holds
        self._makers = makers_providers(config)
        self._boards = {
            (board.source, board.name): records_in(content.records, board.source)
            for board, content in stored
        }
        self._named: dict[str, list[AnyRecord]] = defaultdict(list)
        for records in self._boards.values():
            for record in records:
                for name in _names([record]):
                    self._named[name].append(record)

    def confirm(self, hold: Hold) -> bool:
        copy, kept = self._boards.get((hold.source, hold.board), []), kept_by(hold)
        doubted = [record for record in copy if entry_of(record) in hold.doubted]
        match hold.kind:
            case HoldKind.PRICE:
                return any(self._is_priced_alike(offer) for offer in doubted)
            case HoldKind.JUMP:
                return self._is_on_the_same_scale(hold, copy)
            case HoldKind.RENAME:
                return bool(self._scorers(doubted) - self._scorers(kept) - {hold.source})
            case HoldKind.MISSING:
                lost_elsewhere = _names(
                    record
                    for other in self._holds
                    if other.kind is HoldKind.MISSING and other.source != hold.source
                    for record in kept_by(other)
                    if isinstance(record, SourceRow)
                )
                return all(
                    _names([row]) & lost_elsewhere and not self._scorers([row]) for row in kept
                )

    def _is_priced_alike(self, offer: AnyRecord) -> bool:
        # Only a first-hand price counts, since one list's copy of another repeats its slips.
        return isinstance(offer, Offer) and any(
            isinstance(other, Offer)
            and other.source != offer.source
            and (other.provider == other.source or other.provider in self._makers)
            and isclose(other.input, offer.input, rel_tol=PRICE_TOLERANCE)
            and isclose(other.output, offer.output, rel_tol=PRICE_TOLERANCE)
            for name in _names([offer])
            for other in self._named[name]
        )

    def _is_on_the_same_scale(self, hold: Hold, copy: Sequence[AnyRecord]) -> bool:
        def by_name(records: Iterable[AnyRecord]) -> dict[str, list[AnyRecord]]:
            return {_plain(record.source_name): [record] for record in records}

        old, new = by_name(kept_by(hold)), by_name(copy)
        return any(
            len(other.keys() & new.keys()) >= FEWEST_MOVING
            and jump(other, old, self._settings)
            and not jump(other, new, self._settings)
            for (source, board), records in self._boards.items()
            if board == hold.board and source != hold.source
            for other in [by_name(records)]
        )

    def _scorers(self, rows: Collection[AnyRecord]) -> set[str]:
        """The sources that have a result under one of these rows' names."""
        namesakes = (other for name in _names(rows) for other in self._named[name])
        return {other.source for other in namesakes if isinstance(other, SourceRow)}


def _names(records: Iterable[AnyRecord]) -> set[str]:
    named = (record for record in records if not isinstance(record, Notice))
    return {_plain(name) for r in named for name in (r.source_name, r.label) if name}


def _plain(name: str) -> str:
    """The same for claude-opus-5-5-20261101 and "Anthropic: Claude Opus 5.5"."""
    return _NOT_THE_NAME.sub("", name.casefold())
