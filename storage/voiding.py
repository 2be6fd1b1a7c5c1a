"""Taking back other people's votes: a person's, a community's, a time span's or a burst's."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import msgspec

from scoring.changes.events import VerdictChange
from storage import merged_votes, votes
from storage.database import Database, Transaction
from storage.models import WITH_MERGED, survivor
from storage.votes import SECONDS_PER_DAY

_NEVER = 2**62


@dataclass(frozen=True)
class Target:
    """The votes that meet every condition given."""

    community: int | None = None
    voter: int | None = None
    burst: int | None = None  # those of the people who came with it
    # Unix seconds, both included.
    start: int = 0
    end: int = _NEVER

    def sql(self) -> str:
        conditions = {
            "cast_at BETWEEN :start AND :end": self.end != _NEVER,
            "community = :community": self.community is not None,
            "voter = :voter": self.voter is not None,
            "voter IN (SELECT voter FROM vote_days WHERE burst = :burst)": self.burst is not None,
        }
        return " AND ".join(condition for condition, applies in conditions.items() if applies)


class Voided(NamedTuple):
    votes: int
    # By model, when the first of them was cast.
    first_cast: dict[int, int]


class Announced(NamedTuple):
    model: int
    community: int | None  # None: to everyone
    at: int
    content: str

    @property
    def change(self) -> VerdictChange:
        return msgspec.json.decode(self.content, type=VerdictChange)


async def count(database: Database, target: Target) -> int:
    """With those that a later day's vote replaced, since they are still in the daily totals."""
    (total,) = await database.row(
        f"SELECT count(*) FROM vote_days WHERE {target.sql()} AND +model > 0", asdict(target)
    )
    return int(total)


async def void(transaction: Transaction, target: Target) -> Voided:
    """Where one of them had replaced a vote from an earlier day, that one stands again."""
    where, values = target.sql(), asdict(target)
    touched = await transaction.execute_fetchall(
        f"""SELECT {survivor("abs(model)")} AS counted_for, min(cast_at), sum(model > 0)
        FROM vote_days WHERE {where} GROUP BY counted_for""",
        values,
    )
    live = await transaction.execute_fetchall(
        f"SELECT voter, model FROM votes WHERE live = 1 AND {where}", values
    )
    async with merged_votes.parted(transaction, [(voter, model) for voter, model in live]):
        await _erase(transaction, where, values)
    first_cast = {model: at for model, at, _ in touched}
    first_cast |= await _drop_old_totals(transaction, target)
    return Voided(sum(number for *_, number in touched), first_cast)


async def _erase(transaction: Transaction, where: str, values: dict[str, Any]) -> None:
    [(replaced,)] = await transaction.execute_fetchall(
        f"""SELECT json_group_array(json_array(voter, model, replaced_day)) FROM votes
        WHERE live = 1 AND replaced_day IS NOT NULL AND {where}""",
        values,
    )
    await votes.erase(transaction, where, values)
    await transaction.execute(
        """INSERT INTO votes (voter, model, community, choice, cast_at)
        SELECT voter, model, community, choice, max(cast_at) FROM json_each(?) CROSS JOIN vote_days
        WHERE voter = json_extract(value, '$[0]') AND model = json_extract(value, '$[1]')
            AND day <= json_extract(value, '$[2]')
        GROUP BY voter, model""",
        (replaced,),
    )


async def _drop_old_totals(transaction: Transaction, target: Target) -> dict[int, int]:
    """Past the window only anonymous totals are left, and only whole days of them can go."""
    if target.voter is not None or target.burst is not None:
        return {}
    dropped = await transaction.execute_fetchall(
        f"""DELETE FROM daily_votes WHERE model IN {merged_votes.EVERY_NUMBER}
            AND day BETWEEN (:start + {SECONDS_PER_DAY - 1}) / {SECONDS_PER_DAY}
                AND (:end + 1) / {SECONDS_PER_DAY} - 1
            AND community = coalesce(:community, community)
        RETURNING model, day * {SECONDS_PER_DAY}""",
        asdict(target),
    )
    return dict(sorted(map(tuple, dropped), reverse=True))


async def verdicts_since(database: Database, start: int) -> list[Announced]:
    rows = await database.rows(
        """SELECT coalesce(merged_into, number), community, at, content
        FROM changes CROSS JOIN models ON models.id = json_extract(content, '$.model')
        WHERE at >= ? AND changes.model IS NULL AND json_extract(content, '$.kind') = 'verdict'""",
        (start,),
    )
    return [Announced(*row) for row in rows]


async def retract(transaction: Transaction, verdicts: Iterable[Announced]) -> None:
    """From the log and the outbox. A real one that comes later is then news again."""
    for verdict in verdicts:
        values = verdict._asdict() | {"nerfed": verdict.change.nerfed}
        for rows in (
            "changes WHERE at = :at AND community IS :community AND content = :content",
            "alerts WHERE at = :at AND community IS :community AND content = :content",
            f"""announced_verdicts WHERE model IN {WITH_MERGED}
                AND community = coalesce(:community, 0) AND nerfed = :nerfed""",
        ):
            await transaction.execute(f"DELETE FROM {rows}", values)
