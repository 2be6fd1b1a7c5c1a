"""Mentions of models on social networks, as daily totals."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from scoring.perception import Choice, Tally
from storage.database import Database, Transaction
from storage.models import WITH_MERGED, survivor

_SUMS = "sum(positive), sum(neutral), sum(negative)"
_ADD_ON_CONFLICT = """
    ON CONFLICT DO UPDATE SET positive = positive + excluded.positive,
        neutral = neutral + excluded.neutral, negative = negative + excluded.negative
"""


class DailyMentions(NamedTuple):
    model: int
    day: date
    network: str
    tally: Tally


class Mention(NamedTuple):
    model: int
    choice: Choice
    author_day: bytes | None  # a digest of author, model and day; None if the author is unknown


class LabelledPost(NamedTuple):
    digest: bytes
    posted_at: datetime
    mentions: Sequence[Mention]


async def tallies(database: Database, since: datetime) -> dict[int, Tally]:
    """By model number, from the start of the UTC day that holds `since`."""
    rows = await database.rows(
        f"SELECT {survivor('model')}, {_SUMS} FROM mention_days WHERE day >= ? GROUP BY 1",
        (_day(since),),
    )
    return {model: Tally(*counts) for model, *counts in rows}


async def by_network(database: Database, model: int, since: datetime) -> dict[str, Tally]:
    rows = await database.rows(
        f"""SELECT network, {_SUMS} FROM mention_days
        WHERE day >= :since AND model IN {WITH_MERGED} GROUP BY network""",
        {"since": _day(since), "model": model},
    )
    return {network: Tally(*counts) for network, *counts in rows}


async def daily(database: Database, since: date, model: int | None = None) -> list[DailyMentions]:
    """Oldest first. Days without a mention are absent."""
    rows = await database.rows(
        f"""SELECT {survivor("model")} AS counted, day, network, {_SUMS} FROM mention_days
        WHERE day >= :since AND (:model IS NULL OR model IN {WITH_MERGED})
        GROUP BY day, counted, network""",
        {"since": f"{since:%Y-%m-%d}", "model": model},
    )
    return [
        DailyMentions(number, date.fromisoformat(day), network, Tally(*counts))
        for number, day, network, *counts in rows
    ]


async def add(
    database: Database, network: str, posts: Iterable[LabelledPost], author_cap: int
) -> int:
    """Count the posts not seen before, and return how many mentions that added."""
    added = 0
    async with database.transaction() as transaction:
        for post in posts:
            if await _use(transaction, post.digest, network, post.posted_at) > 1:
                continue
            for model, choice, author_day in post.mentions:
                if author_day and (
                    await _use(transaction, author_day, network, post.posted_at) > author_cap
                ):
                    continue
                await transaction.execute(
                    f"INSERT INTO mention_days VALUES (?, ?, ?, ?, ?, ?) {_ADD_ON_CONFLICT}",
                    (_day(post.posted_at), model, network, *(choice == one for one in Choice)),
                )
                added += 1
    return added


async def expire(database: Database, before: datetime, network: str | None = None) -> None:
    """Drop the digests of older posts and of their authors. The daily totals stay."""
    await database.write(
        "DELETE FROM mention_digests"
        " WHERE posted_at < :before AND (:network IS NULL OR network = :network)",
        {"before": int(before.timestamp()), "network": network},
    )


async def _use(transaction: Transaction, digest: bytes, network: str, posted_at: datetime) -> int:
    """How often the digest has been seen, this time included."""
    [(uses,)] = await transaction.execute_fetchall(
        "INSERT INTO mention_digests VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE"
        " SET uses = uses + 1, posted_at = max(posted_at, excluded.posted_at) RETURNING uses",
        (digest, network, int(posted_at.timestamp())),
    )
    return int(uses)


def _day(moment: datetime) -> str:
    return moment.astimezone(UTC).date().isoformat()
