"""End the holds that time or a second source has confirmed."""

import asyncio
from collections.abc import Collection
from datetime import datetime, timedelta

from bot.config.model import Config
from bot.sources.holds.witnesses import Witnesses
from bot.sources.integrity import sound_contents
from storage import believed_time, source_boards, source_holds
from storage.database import Database


async def review_holds(
    database: Database, config: Config, enabled: Collection[str], now: datetime
) -> None:
    holds = await source_holds.load(database)
    if not holds:
        return
    believed = await believed_time.read(database, now)
    await source_holds.purge(database, believed - timedelta(hours=config.alerts.correction_hours))
    in_force = [hold for hold in holds if not hold.confirmed_at and hold.source in enabled]
    # Time confirms only what a fetch has seen again, so an outage confirms nothing.
    fetched = {(b.source, b.name): b.fetched_at for b in await source_boards.boards(database)}
    ended = {hold for hold in in_force if hold.due and hold.due <= fetched[hold.source, hold.board]}
    if waiting := [hold for hold in in_force if hold.detail and hold not in ended]:
        stored = await sound_contents(database, enabled)
        witnesses = await asyncio.to_thread(Witnesses, stored, in_force, config)
        ended |= await asyncio.to_thread(lambda: set(filter(witnesses.confirm, waiting)))
    await source_holds.confirm(database, ended, now)
