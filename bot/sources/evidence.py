"""Everything that the enabled sources hold now, ready to be scored."""

import asyncio
import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources.ages import last_confirmed
from bot.sources.integrity import sound_contents
from bot.sources.starter import STARTER_FILES, starter_digest, starter_evidence
from bot.sources.switches import enabled_sources
from scoring.records import Evidence, Notice, Offer
from storage import source_boards, source_holds, state
from storage.database import Database
from storage.source_boards import Content, StoredBoard
from storage.source_holds import Hold

STARTER_DROPPED = "sources.starter_dropped"


async def load_evidence(database: Database, config: Config, secrets: Secrets) -> Evidence:
    enabled = enabled_sources(config, secrets)
    stored = await sound_contents(database, enabled)
    boards, holds = await _in_use(database, enabled)
    on_starter = await sources_on_starter(database, enabled, boards)
    return await asyncio.to_thread(_decode, config, stored, holds, on_starter)


async def evidence_fingerprint(
    database: Database, config: Config, secrets: Secrets, *, with_times: bool = True
) -> str:
    """Changes whenever the result of `load_evidence` would, at a fraction of its cost."""
    enabled = enabled_sources(config, secrets)
    boards, holds = await _in_use(database, enabled)
    inputs = (
        [(board.source, board.digest, board.as_of, bool(board.refusal)) for board in boards],
        [(hold.number, hold.doubted, hold.kept, bool(hold.detail)) for hold in holds],
        [starter_digest(source) for source in await sources_on_starter(database, enabled, boards)],
        config.benchmarks,
        with_times and _times(boards, holds),
    )
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


async def evidence_times(database: Database, config: Config, secrets: Secrets) -> list[datetime]:
    """When each part was last seen, in an order that depends only on the rest of the evidence."""
    return _times(*await _in_use(database, enabled_sources(config, secrets)))


async def damaged_boards(database: Database, config: Config, secrets: Secrets) -> list[StoredBoard]:
    """Those that were found damaged, and have not been fetched since."""
    enabled = enabled_sources(config, secrets)
    return [b for b in await source_boards.boards(database) if b.damaged and b.source in enabled]


async def sources_on_starter(
    database: Database, enabled: Collection[str], boards: Sequence[StoredBoard]
) -> list[str]:
    if await state.get(database, STARTER_DROPPED):
        return []
    fetched = {board.source for board in boards}
    return [source for source in STARTER_FILES if source in enabled and source not in fetched]


async def _in_use(
    database: Database, enabled: Collection[str]
) -> tuple[list[StoredBoard], list[Hold]]:
    return (
        [board for board in await source_boards.boards(database) if board.source in enabled],
        [hold for hold in await source_holds.in_force(database) if hold.source in enabled],
    )


def _times(boards: Sequence[StoredBoard], holds: Sequence[Hold]) -> list[datetime]:
    return [last_confirmed(board) for board in boards] + [hold.seen_at for hold in holds]


def _decode(
    config: Config,
    stored: Sequence[tuple[StoredBoard, Content]],
    holds: Sequence[Hold],
    on_starter: Collection[str],
) -> Evidence:
    from bot.sources.holds.serving import records_in, served, stamped
    from bot.sources.packing import unpack_benchmarks

    starter = starter_evidence(config, on_starter)
    rows, offers, benchmarks = list(starter.rows), list(starter.offers), starter.benchmarks
    notices = []
    for board, content in stored:
        for key, discovered in unpack_benchmarks(content.benchmarks).items():
            benchmarks.setdefault(key, discovered)
        own = (hold for hold in holds if (hold.source, hold.board) == (board.source, board.name))
        for record in served(records_in(content.records, board.source), own):
            dated = stamped(replace(record, outdated=True) if board.refusal else record, board)
            if isinstance(dated, Offer):
                offers.append(dated)
            elif isinstance(dated, Notice):
                notices.append(dated)
            elif dated.benchmark in benchmarks:
                rows.append(dated)
    return Evidence(tuple(rows), tuple(offers), benchmarks, tuple(notices))
