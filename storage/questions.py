"""The questions that members sent to the owners. Who sent one is never read back."""

import json
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from storage.database import Database, Transaction

KEPT = timedelta(days=30)
MOST_A_DAY = 5  # from one person
MOST_A_DAY_FROM_ALL = 200


class SentQuestion(NamedTuple):
    day: date
    text: str
    reading: Mapping[str, Any]

    def as_labelled(self) -> dict[str, Any]:
        """A line of the question benchmark, whose labels are the bot's reading, to be corrected."""
        return {"text": self.text, **self.reading, "kind": "chat"}


async def save(
    database: Database, voter: int, now: datetime, text: str, reading: Mapping[str, Any]
) -> bool:
    """False if too many have been sent in a day. The same one again is kept once."""
    at = int(now.timestamp())
    async with database.transaction() as transaction:
        [(own, everyones, same)] = await transaction.execute_fetchall(
            """SELECT total(voter = :voter AND at > :since), total(at > :since),
                total(voter = :voter AND text = :text) FROM questions""",
            {"voter": voter, "since": at - 86_400, "text": text},
        )
        if same or own >= MOST_A_DAY or everyones >= MOST_A_DAY_FROM_ALL:
            return bool(same)
        await transaction.execute(
            "INSERT INTO questions (voter, at, text, reading) VALUES (?, ?, ?, ?)",
            (voter, at, text, json.dumps(reading)),
        )
    return True


async def latest(database: Database, now: datetime) -> list[SentQuestion]:
    rows = await database.rows(
        "SELECT at, text, reading FROM questions WHERE at >= ? ORDER BY id DESC",
        (int((now - KEPT).timestamp()),),
    )
    return [
        SentQuestion(datetime.fromtimestamp(at, UTC).date(), text, json.loads(reading))
        for at, text, reading in rows
    ]


async def forget(transaction: Transaction, voter: int) -> None:
    await transaction.execute("DELETE FROM questions WHERE voter = ?", (voter,))


async def purge(database: Database, now: datetime) -> None:
    await database.write("DELETE FROM questions WHERE at < ?", (int((now - KEPT).timestamp()),))
