"""Dating anew what was stored while the clock was ahead, so that none of it waits for its date."""

from datetime import datetime

from storage import merged_votes
from storage.believed_time import JUMP_SECONDS
from storage.database import Transaction
from storage.votes import SECONDS_PER_DAY

_SECONDS = (
    ("changes", "at"),
    ("alerts", "at"),
    ("audit", "at"),
    ("announced_verdicts", "seen_at"),
    ("bursts", "first_at"),
    ("bursts", "last_at"),
    ("cards", "used_at"),
    ("questions", "at"),
)
_DAYS = ("rank_history", "benchmark_moves")
_ISO = "'%Y-%m-%dT%H:%M:%S+00:00'"


async def bring_back(transaction: Transaction, now: datetime) -> None:
    seconds = int(now.timestamp())
    values = {
        "now": seconds,
        "latest": seconds + JUMP_SECONDS,
        "day": seconds // SECONDS_PER_DAY,
        "ordinal": now.date().toordinal(),
    }
    await transaction.execute(
        """INSERT INTO vote_days
            (voter, model, day, community, choice, cast_at, reason, burst, displaced, cast_for)
        SELECT voter, model, :day, community, choice, :now, reason, burst, displaced, cast_for
        FROM vote_days INDEXED BY vote_days_by_age WHERE cast_at > :latest AND NOT EXISTS (
            SELECT 1 FROM votes WHERE (voter, model) = (vote_days.voter, vote_days.model)
                AND votes.cast_at BETWEEN :day * 86400 AND :latest)
        ORDER BY cast_at
        ON CONFLICT DO UPDATE SET community = excluded.community, choice = excluded.choice,
            cast_at = :now, reason = excluded.reason, burst = excluded.burst,
            displaced = excluded.displaced, cast_for = excluded.cast_for""",
        values,
    )
    await merged_votes.erase_days(transaction, "cast_at > :latest", values)
    for statement in (
        """UPDATE votes SET cast_at = :now, replaced_choice = NULL,
            replaced_day = iif(replaced_day < :day, replaced_day, NULL)
        WHERE live = 1 AND cast_at > :latest""",
        f"""UPDATE source_holds SET since = strftime({_ISO}, :now, 'unixepoch'),
            due = strftime({_ISO}, :now + strftime('%s', due) - strftime('%s', since), 'unixepoch')
        WHERE strftime('%s', since) + 0 > :latest""",
        """UPDATE source_boards SET as_of = date(:now, 'unixepoch')
        WHERE as_of > date(:latest, 'unixepoch')""",
        *(f"UPDATE {table} SET {at} = :now WHERE {at} > :latest" for table, at in _SECONDS),
        *(f"UPDATE OR REPLACE {table} SET day = :ordinal WHERE day > :ordinal" for table in _DAYS),
    ):
        await transaction.execute(statement, values)
