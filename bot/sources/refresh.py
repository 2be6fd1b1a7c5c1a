"""Fetch, parse, check and store every source. A source's fault never stops the others."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

import httpx

from bot.clock import Clock
from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.config.sources import SOURCES, SourceKind
from bot.errors import UserError
from bot.sources.fetcher import Fetcher
from bot.sources.holds.review import review_holds
from bot.sources.providers import FEEDS
from bot.sources.report import Outcome, RefreshReport
from bot.sources.source_refresh import SourceRefresh
from bot.sources.switches import enabled_sources
from storage import source_boards, source_holds
from storage.database import Database
from storage.errors import StorageError
from storage.renewal import renew_damaged

log = logging.getLogger(__name__)

# Each holds a payload.
SOURCES_AT_ONCE = 3


@dataclass
class _TurnTaker(Fetcher):
    """Sources download side by side, but parse and store in turns.

    A transaction that waited for the GIL behind another source's parser would keep votes waiting.
    """

    turn: asyncio.Lock = field(kw_only=True)
    has_turn: bool = False

    async def get(
        self, url: str, *, credentials: Mapping[str, str] | None = None, quota: int | None = None
    ) -> bytes:
        self.give_up_turn()
        try:
            return await super().get(url, credentials=credentials, quota=quota)
        finally:
            self.has_turn = await self.turn.acquire()

    def give_up_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            self.turn.release()


async def refresh_sources(
    database: Database,
    config: Config,
    secrets: Secrets,
    clock: Clock,
    client: httpx.AsyncClient,
    *,
    kinds: Collection[SourceKind] = tuple(SourceKind),
    from_mirror: bool = False,
    progress: Callable[[str], Awaitable[None]] | None = None,
    only: Collection[str] = SOURCES,
) -> RefreshReport:
    """`progress` is given each source's name and summary as it finishes."""
    await asyncio.to_thread(renew_damaged, database.path)
    places, turn = asyncio.Semaphore(SOURCES_AT_ONCE), asyncio.Lock()

    async def refresh(source: str) -> Outcome:
        fetcher = _TurnTaker(
            source, client, database, clock, config.sources.http, from_mirror, turn=turn
        )
        async with places:
            try:
                outcome = await SourceRefresh(fetcher, config).run(FEEDS[source](config, secrets))
            finally:
                fetcher.give_up_turn()
        if progress:
            await progress(f"{SOURCES[source].name}: {outcome.summary}")
        return outcome

    enabled = enabled_sources(config, secrets)
    sources = [key for key in enabled if SOURCES[key].kind in kinds and key in only]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(refresh(source)) for source in sources]
    try:
        await review_holds(database, config, enabled, clock.now())
    except StorageError as error:
        log.warning("What is held stays held until the next refresh. %s", error)
    return RefreshReport([task.result() for task in tasks])


async def accept_shrink(
    database: Database,
    config: Config,
    source: str,
    board: str | None = None,
    now: datetime | None = None,
) -> list[str]:
    """Confirm what is held of a source, and let the next refresh take boards that shrank,
    changed scale or vanished. Names the boards.
    """
    key = source.strip().casefold()
    if key not in SOURCES:
        raise UserError(f"Unknown source {source}. The sources are {', '.join(SOURCES)}.")
    if not getattr(config.sources, key).enabled:
        raise UserError(f"{SOURCES[key].name} is switched off in the config.")
    named = {
        stored.name: stored
        for stored in await source_boards.boards(database)
        if stored.source == key and (not board or stored.name == board.strip().casefold())
    }
    refused = [name for name, stored in named.items() if stored.refused_size is not None]
    async with database.transaction() as transaction:
        await source_boards.accept_refused(transaction, key, refused)
    in_force = await source_holds.in_force(database)
    held = [hold for hold in in_force if hold.source == key and hold.board in named and hold.detail]
    await source_holds.confirm(database, held, now or Clock().now())
    return sorted({*refused, *(hold.board for hold in held)})
