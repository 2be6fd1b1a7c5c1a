"""The time that deletions count back from, since the wall clock may be wrong.

It moves on as the bot runs, and never passes the wall clock. A reading further ahead is only a
claim, until the bot has run for `DOUBT_SECONDS` without the clock taking it back. Records do not
vouch for the clock that stamped them, and running time adds up over restarts.
"""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from storage.database import Database, Transaction
from storage.errors import StorageError

# A smaller step of the wall clock is taken for time passing.
JUMP_SECONDS = 300
# Long enough for a wrong clock to be put right before anything is deleted on its word.
DOUBT_SECONDS = 6 * 3600

_NEWEST_RECORD = """SELECT max(at) FROM (
    SELECT max(cast_at) AS at FROM vote_days
    UNION ALL SELECT max(at) FROM audit
    UNION ALL SELECT strftime('%s', max(attempted_at)) + 0 FROM source_runs) WHERE at > 0"""


class _Belief(NamedTuple):
    believed: float
    highest: float  # that was ever believed
    claimed: float
    claimed_for: float  # seconds of running

    def after(self, ran: float, now: float) -> "_Belief":
        believed, claimed = min(self.believed + ran, now), min(self.claimed + ran, now)
        claimed_for = self.claimed_for + ran
        if claimed_for >= DOUBT_SECONDS:
            believed = claimed
        if now - believed <= JUMP_SECONDS:
            believed = now
        if claimed - believed <= JUMP_SECONDS:
            claimed, claimed_for = now, 0
        return _Belief(believed, max(self.highest, believed), claimed, claimed_for)


async def start(database: Database, now: datetime) -> None:
    """Before anything is stamped: a new or upgraded database begins at its newest record."""
    if await database.row("SELECT 1 FROM believed_time") is None:
        with suppress(StorageError):  # a full disk still answers
            async with database.transaction() as transaction:
                await _save(transaction, await _load(transaction, now.timestamp()))


async def advance(database: Database, now: datetime, ran: float) -> datetime:
    """The bot has run for `ran` more seconds."""
    async with database.transaction() as transaction:
        belief = await _load(transaction, now.timestamp() - ran)
        belief = belief.after(ran, now.timestamp())
        await _save(transaction, belief)
    return datetime.fromtimestamp(belief.believed, UTC)


async def at_most(transaction: Transaction, now: datetime) -> datetime:
    """`now`, unless that is further ahead than is believed."""
    belief = await _load(transaction, now.timestamp())
    return datetime.fromtimestamp(belief.after(0, now.timestamp()).believed, UTC)


async def read(database: Database, now: datetime) -> datetime:
    """As `at_most`."""
    async with database.transaction() as transaction:
        return await at_most(transaction, now)


async def is_behind(database: Database, now: datetime) -> bool:
    """Whether a later time has been believed, so that it may be `now` that is wrong."""
    later = "SELECT 1 FROM believed_time WHERE highest > ?"
    return await database.row(later, (now.timestamp() + JUMP_SECONDS,)) is not None


async def _load(transaction: Transaction, now: float) -> _Belief:
    for _, *stored in await transaction.execute_fetchall("SELECT * FROM believed_time"):
        return _Belief(*stored)
    [(newest,)] = await transaction.execute_fetchall(_NEWEST_RECORD)
    newest = newest or now
    return _Belief(min(newest, now), newest, now, 0)


async def _save(transaction: Transaction, belief: _Belief) -> None:
    await transaction.execute("INSERT OR REPLACE INTO believed_time VALUES (1, ?, ?, ?, ?)", belief)
