"""Taking back other people's votes: a person's, a community's, a time span's or a burst's."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from storage import votes
from storage.database import Database, Transaction
from storage.votes import SECONDS_PER_DAY


@dataclass(frozen=True)
class Target:
    """The votes that meet every condition given."""

    community: int | None = None
    voter: int | None = None
    burst: int | None = None  # those of the people who came with it
    # Unix seconds, both included.
    start: int = 0
    end: int = 2**62

    def sql(self) -> str:
        conditions = {
            "cast_at BETWEEN :start AND :end": True,
            "community = :community": self.community is not None,
            "voter = :voter": self.voter is not None,
            "voter IN (SELECT voter FROM vote_days WHERE burst = :burst)": self.burst is not None,
        }
        return " AND ".join(condition for condition, applies in conditions.items() if applies)


class Voided(NamedTuple):
    votes: int
    # By model, when the first of them was cast.
    first_cast: dict[int, int]


async def count(database: Database, target: Target) -> int:
    """With those that a later day's vote replaced, since they are still in the daily totals."""
    (total,) = await database.row(
        f"SELECT count(*) FROM vote_days WHERE {target.sql()}", asdict(target)
    )
    return int(total)


async def void(transaction: Transaction, target: Target) -> Voided:
    """Where one of them had replaced a vote from an earlier day, that one stands again."""
    where, values = target.sql(), asdict(target)
    found = [
        *await transaction.execute_fetchall(
            f"SELECT model, min(cast_at), count(*) FROM vote_days WHERE {where} GROUP BY model",
            values,
        )
    ]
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
    first_cast = {model: at for model, at, _ in found} | await _drop_old_totals(transaction, target)
    return Voided(sum(number for *_, number in found), first_cast)


async def _drop_old_totals(transaction: Transaction, target: Target) -> dict[int, int]:
    """Past the window only anonymous totals are left, and only whole days of them can go."""
    if target.voter is not None or target.burst is not None:
        return {}
    dropped = await transaction.execute_fetchall(
        f"""DELETE FROM daily_votes WHERE model IN (SELECT number FROM models)
            AND day BETWEEN (:start + {SECONDS_PER_DAY - 1}) / {SECONDS_PER_DAY}
                AND (:end + 1) / {SECONDS_PER_DAY} - 1
            AND community = coalesce(:community, community)
        RETURNING model, day * {SECONDS_PER_DAY}""",
        asdict(target),
    )
    return dict(sorted(map(tuple, dropped), reverse=True))
