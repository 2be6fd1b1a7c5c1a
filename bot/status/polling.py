"""Read every status feed, store its incidents, and announce those that begin or end."""

import asyncio
import logging
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

import httpx
from msgspec.structs import replace

from bot.clock import Clock
from bot.config.status import StatusPage, StatusSettings
from bot.leaderboards.snapshot import Snapshot
from bot.sources.errors import SourceError
from bot.sources.fetcher import Fetcher
from bot.status import feeds
from bot.status.linking import Linker
from bot.status.reports import is_outage
from scoring.changes.events import Outage
from scoring.incidents import Incident, Reach
from storage import believed_time, changes, incidents, source_requests
from storage.database import Database, Transaction
from storage.incidents import Announced, IncidentRecord

log = logging.getLogger(__name__)


async def poll(
    database: Database,
    snapshot: Snapshot,
    clock: Clock,
    client: httpx.AsyncClient,
    *,
    from_mirror: bool = False,
) -> dict[str, str]:
    """Each maker that has a feed, with what went wrong, or an empty string."""
    config = snapshot.config
    linker = Linker(snapshot.names)

    def read(page: StatusPage, body: bytes) -> feeds.FeedEntries:
        listing = feeds.parse(page, body)
        listing.incidents = [linker.link(incident) for incident in listing.incidents]
        return listing

    async def check(key: str, page: StatusPage) -> str:
        fetcher = Fetcher(
            f"status.{key}", client, database, clock, config.sources.http, from_mirror
        )
        listing = None
        try:
            listing = await asyncio.to_thread(read, page, await fetcher.get(page.feed))
            problem = "an entry is not in the known format" if listing.unreadable else ""
        except SourceError as error:
            problem = str(error)
        except Exception:
            log.exception("Could not read the status feed of %s", page.maker)
            problem = "an unexpected error"
        now = clock.now()
        async with database.transaction() as transaction:
            if listing:
                await _store(transaction, config.status, page, listing, now)
                await source_requests.cache(transaction, fetcher.downloads, now)
            await incidents.note_reading(transaction, page.maker, now, problem)
        return problem

    pages = {key: page for key, page in config.status.pages.items() if page.feed}
    problems = await asyncio.gather(*(check(key, page) for key, page in pages.items()))
    return {page.maker: problem for page, problem in zip(pages.values(), problems, strict=True)}


async def _store(
    transaction: Transaction,
    settings: StatusSettings,
    page: StatusPage,
    listing: feeds.FeedEntries,
    now: datetime,
) -> None:
    """With its alerts, in one transaction, so that neither a restart nor a rival repeats one."""
    before = await incidents.records(transaction, page.maker)
    after = dict(before)
    last_read = await incidents.last_read(transaction, page.maker)
    unwatched = not last_read or abs(now - last_read) > timedelta(minutes=settings.stale_minutes)
    listed = {found.id: found for found in feeds.merge_regions(listing.incidents, before)}
    for key, found in listed.items():
        known, told = before.get(key, (found, Announced.NOTHING))
        after[key] = IncidentRecord(_updated(known, found, now, unwatched=unwatched), told)
    # An entry that could not be read may be any of those that seem to be gone.
    gone = set() if listing.unreadable else before.keys() - listed.keys()
    forgotten = await believed_time.at_most(transaction, now) - timedelta(days=settings.keep_days)
    for key in gone:
        found, told = before[key]
        if not found.resolved:
            after[key] = IncidentRecord(replace(found, resolved=now, end_missed=unwatched), told)
        elif found.resolved < forgotten:
            del after[key]
    news = list(_news(settings, page, after.values(), now))
    after |= {record.incident.id: record for record in news}
    await incidents.remove(transaction, page.maker, before.keys() - after.keys())
    await incidents.save(transaction, (r for key, r in after.items() if r != before.get(key)))
    spread = [
        found
        for key, (found, told) in after.items()
        if key in before and before[key].told is told is Announced.START
        if is_outage(found, page) and _touched(found) != _touched(before[key].incident)
    ]
    for found in (*(record.incident for record in news), *spread):
        announced = await changes.announced_as(transaction, found)
        # Whoever was told of an end is owed the next start.
        this_time = tuple(form for form in announced if form.reopened == found.reopened)
        await changes.announce(transaction, now, [Outage(found, this_time)])


def _updated(known: Incident, found: Incident, now: datetime, *, unwatched: bool) -> Incident:
    """What a feed says now, with what only its earlier readings can tell."""
    # Some feeds date an entry by its last update.
    found = replace(found, started=min(known.started, found.started), reopened=known.reopened)
    if known.resolved and not found.resolved:
        return replace(found, reopened=(*known.reopened, now))
    if not found.resolved or found.length:
        return found
    # Others give only its start, so it ends when it is first seen to be over.
    if known.resolved:
        return replace(found, resolved=known.resolved, end_missed=known.end_missed)
    return replace(found, resolved=now, end_missed=unwatched)


def _touched(found: Incident) -> tuple[Reach, set[str]]:
    return found.reach, {*found.models, *found.implied}


def _news(
    settings: StatusSettings, page: StatusPage, records: Collection[IncidentRecord], now: datetime
) -> Iterable[IncidentRecord]:
    for found, told in records:
        if found.resolved and told is Announced.START:
            yield IncidentRecord(found, Announced.END)
        elif not found.resolved and told is not Announced.START and is_outage(found, page):
            if told is Announced.END:
                wait = _wait_after_end(settings, found)
            else:
                wait = _wait_for(settings, found, records)
            opened = found.reopened[-1] if found.reopened else found.started
            if wait <= now - opened <= timedelta(hours=settings.news_hours):
                yield IncidentRecord(found, Announced.START)


def _wait_after_end(settings: StatusSettings, found: Incident) -> timedelta:
    """A posted end that proves false is put right at once, unless the incident keeps flapping."""
    repeat = timedelta(minutes=settings.repeat_minutes)
    flaps = len(found.reopened) > 1 and found.reopened[-1] - found.reopened[-2] <= repeat
    return repeat if flaps else timedelta()


def _wait_for(
    settings: StatusSettings, found: Incident, records: Iterable[IncidentRecord]
) -> timedelta:
    """How long it must last to be posted. A monitor that flaps raises one alarm again and again."""
    repeat = timedelta(minutes=settings.repeat_minutes)
    wait = timedelta(minutes=settings.alert_after_minutes)
    repeats = any(
        other.title == found.title
        and other.resolved is not None
        and abs(found.started - other.resolved) <= repeat
        and (told is not Announced.NOTHING or other.resolved - other.started >= wait)
        for other, told in records
    )
    return max(wait, repeat) if repeats else wait
