"""What is remembered about HTTP requests: cached bodies, and the use of a quota."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from storage import believed_time
from storage.database import Database, Transaction

QUOTA_WINDOW = timedelta(hours=24)
# Also clears out addresses that are no longer asked for.
CACHE_LIFE = timedelta(days=14)


@dataclass(frozen=True, slots=True)
class Download:
    etag: str | None
    last_modified: str | None
    body: bytes


async def cached(database: Database, url: str) -> Download | None:
    row = await database.row(
        "SELECT etag, last_modified, CAST(body AS BLOB) FROM source_downloads WHERE url = ?", (url,)
    )
    return Download(*row) if row else None


async def cache(transaction: Transaction, downloads: Mapping[str, Download], now: datetime) -> None:
    stale = await believed_time.at_most(transaction, now) - CACHE_LIFE
    await transaction.execute(
        "DELETE FROM source_downloads WHERE saved_at < ?", (stale.isoformat(),)
    )
    await transaction.executemany(
        "INSERT OR REPLACE INTO source_downloads VALUES (?, ?, ?, ?, ?)",
        [
            (url, download.etag, download.last_modified, now.isoformat(), download.body)
            for url, download in downloads.items()
        ],
    )


async def spend_quota(database: Database, source: str, limit: int, now: datetime) -> bool:
    """Count one request, unless `limit` were already sent in the last 24 hours."""
    async with database.transaction() as transaction:
        spent = await believed_time.at_most(transaction, now) - QUOTA_WINDOW
        # The upper bound forgets requests stamped by a clock that was far ahead.
        await transaction.execute(
            "DELETE FROM source_requests WHERE sent_at <= ? OR sent_at > ?",
            (spent.isoformat(), (now + QUOTA_WINDOW).isoformat()),
        )
        cursor = await transaction.execute(
            "INSERT INTO source_requests SELECT ?, ? "
            "WHERE (SELECT count(*) FROM source_requests WHERE source = ? AND sent_at > ?) < ?",
            (source, now.isoformat(), source, (now - QUOTA_WINDOW).isoformat(), limit),
        )
        return cursor.rowcount == 1
