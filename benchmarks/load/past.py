"""What a year of use leaves in the database, beside the live votes."""

import random
from datetime import datetime, timedelta

from bot.services import Services
from scoring.incidents import Incident
from scoring.ranking import boards, methods_of
from storage import incidents, votes
from storage.database import Transaction

DAYS = 400
MENTION_DAYS = 30
MENTIONED_MODELS = 300
NETWORKS = ("hackernews", "bluesky", "reddit")
# The whole days of live votes, which are copied into the past.
_CYCLE = 28


async def add_a_year(services: Services) -> None:
    now = services.clock.now()
    async with services.database.transaction() as transaction:
        await _daily_totals(transaction, now)
        await _mentions(transaction, services, now)
        await _ranks(transaction, services, now)
        await _incidents(transaction, services, now)


async def _daily_totals(transaction: Transaction, now: datetime) -> None:
    today = int(now.timestamp()) // votes.SECONDS_PER_DAY
    await transaction.execute(
        """INSERT OR IGNORE INTO daily_votes
        WITH RECURSIVE shifts (days) AS (
            SELECT :cycle UNION ALL SELECT days + :cycle FROM shifts WHERE days < :days)
        SELECT model, day - days, community, sharp, normal, nerfed FROM daily_votes, shifts
        WHERE day BETWEEN :today - :cycle AND :today - 1 AND day - days > :today - :days
        ORDER BY 1, 2, 3""",
        {"cycle": _CYCLE, "days": DAYS, "today": today},
    )


async def _mentions(transaction: Transaction, services: Services, now: datetime) -> None:
    draw, numbers = random.Random(1), services.snapshot.numbers
    rows = services.rankings.get("overall", "ability").rows[:MENTIONED_MODELS]
    await transaction.executemany(
        "INSERT INTO mention_days VALUES (?, ?, ?, ?, ?, ?)",
        [
            (
                f"{now - timedelta(age):%Y-%m-%d}",
                numbers[row.model],
                network,
                *(draw.randint(0, 1 + 100 // row.rank) for _ in range(3)),
            )
            for age in range(MENTION_DAYS)
            for row in rows
            for network in NETWORKS
        ],
    )


async def _ranks(transaction: Transaction, services: Services, now: datetime) -> None:
    """Daily near the top of each board and weekly below, as the bot keeps them."""
    config, numbers, today = services.config, services.snapshot.numbers, now.toordinal()
    await transaction.executemany(
        "INSERT OR IGNORE INTO rank_history VALUES (?, ?, ?, ?, ?)",
        [
            (numbers[row.model], board, today - age, row.rank + age % 3, row.score)
            for board in boards(config.ranking)
            for row in services.rankings.get(board, methods_of(board, config.ranking)[0]).rows
            for age in range(1, DAYS, 1 if row.rank <= config.alerts.tracked_ranks else 7)
        ],
    )


async def _incidents(transaction: Transaction, services: Services, now: datetime) -> None:
    """An hour's trouble at each maker on each day, for as long as incidents are kept."""
    status = services.config.status
    found = [
        Incident(page.maker, str(age), "Elevated errors", start, start + timedelta(hours=1))
        for page in status.pages.values()
        for age in range(status.keep_days)
        for start in [now - timedelta(days=age, hours=6)]
    ]
    await incidents.save(
        transaction, (incidents.IncidentRecord(i, incidents.Announced.END) for i in found)
    )
