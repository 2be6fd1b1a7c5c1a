"""Counting the votes of merged models as one model's, in a way that can be undone.

A merged model's rows of `vote_days` move to the survivor, and `cast_for` says where from. Of a
person's two rows on one day, the earlier waits under the negative of its model's number. A vote
that a later one stands for waits as `displaced` on its day's row. So all that names a voter stays
in `vote_days`, where forgetting, voiding and expiry find it.

The rows of `daily_votes` under a merged model are its share of the survivor's, for votes that have
expired.
"""

import json
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from storage.database import Transaction

# A subquery for every `model` that `daily_votes` can have.
EVERY_NUMBER = "(SELECT number FROM models UNION ALL SELECT -number FROM models)"

_MERGED = "SELECT number FROM models WHERE merged_into = :model"
_GROUP = f"SELECT :model UNION ALL {_MERGED}"
_ASIDE = f"SELECT -:model UNION ALL SELECT -number FROM ({_MERGED})"
_ITS_DAY = """(vote_days.voter, vote_days.model, vote_days.day)
    = (votes.voter, votes.model, votes.cast_at / 86400)"""
_ADD_TOTALS = """ON CONFLICT DO UPDATE SET sharp = sharp + excluded.sharp,
    normal = normal + excluded.normal, nerfed = nerfed + excluded.nerfed"""


async def join(transaction: Transaction, model: int) -> None:
    """Take in the votes of the models merged into `model`. Of a person's two, the later stands."""
    await _join_rows(transaction, model)
    await _add_shares(transaction, model, 1)


async def part(transaction: Transaction, model: int) -> None:
    """Undo `join`. What was cast meanwhile stays with `model`, whose name the voters saw."""
    await _add_shares(transaction, model, -1)
    await _part_rows(transaction, model)
    for statement in (
        f"""INSERT INTO daily_votes SELECT -model, day, community, sharp, normal, nerfed
        FROM daily_votes WHERE model IN ({_ASIDE}) {_ADD_TOTALS}""",
        f"DELETE FROM daily_votes WHERE model IN ({_ASIDE})",
    ):
        await transaction.execute(statement, {"model": model})


@asynccontextmanager
async def parted(transaction: Transaction, votes: Iterable[tuple[int, int]]) -> AsyncIterator[None]:
    """Lets these votes, each a voter and a model, be changed as if no models were merged."""
    affected = await transaction.execute_fetchall(
        """SELECT DISTINCT coalesce(own.merged_into, own.number) AS survivor, voter
        FROM json_each(?) CROSS JOIN models AS own ON own.number = json_extract(value, '$[1]')
        CROSS JOIN vote_days ON voter = json_extract(value, '$[0]')
        WHERE survivor IN (SELECT merged_into FROM models WHERE merged_into IS NOT NULL)
            AND (model < 0 OR model = survivor AND coalesce(cast_for, displaced) IS NOT NULL)""",
        (json.dumps([*votes]),),
    )
    for model, voter in affected:
        await _part_rows(transaction, model, voter)
    yield
    for model, voter in affected:
        await _join_rows(transaction, model, voter)


async def erase_days(transaction: Transaction, where: str, values: dict[str, Any]) -> None:
    """Delete rows of `vote_days`, and take them out of the daily totals."""
    await transaction.execute(f"UPDATE vote_days SET choice = NULL WHERE {where}", values)
    await transaction.execute(f"DELETE FROM vote_days WHERE {where}", values)


async def _join_rows(transaction: Transaction, model: int, voter: int | None = None) -> None:
    values = {"model": model, "voter": voter}
    votes, days = _whose("votes", voter), _whose("vote_days", voter)
    overtaken = f"{votes} AND {_is_overtaken('votes')}"
    for statement in (
        f"""UPDATE vote_days SET displaced = json_array(replaced_day, replaced_choice) FROM votes
        WHERE vote_days.model IN ({_GROUP}) AND {_ITS_DAY} AND {overtaken}""",
        f"DELETE FROM votes WHERE {overtaken}",
        f"UPDATE votes SET model = :model WHERE {votes} AND model IN ({_MERGED})",
    ):
        await transaction.execute(statement, values)
    twice_in_a_day = _is_overtaken("vote_days", "other.day = vote_days.day")
    await _move_days(transaction, f"{days} AND {twice_in_a_day}", values, to="-model")
    standing = f"{days} AND model IN ({_MERGED})"
    await _move_days(transaction, standing, values, to=":model", cast_for="model")


async def _part_rows(transaction: Transaction, model: int, voter: int | None = None) -> None:
    values, days = {"model": model, "voter": voter}, _whose("vote_days", voter)
    await transaction.execute(
        f"""UPDATE votes SET model = cast_for FROM vote_days
        WHERE {days} AND vote_days.model = :model AND {_ITS_DAY} AND cast_for IS NOT NULL""",
        values,
    )
    borrowed = f"{days} AND model = :model AND cast_for IS NOT NULL"
    await _move_days(transaction, borrowed, values, to="cast_for")
    await _move_days(transaction, f"{days} AND model IN ({_ASIDE})", values, to="-model")
    displaced = f"{days} AND model IN ({_GROUP}) AND displaced IS NOT NULL"
    await transaction.execute(
        f"""INSERT INTO votes
            (voter, model, community, choice, cast_at, replaced_day, replaced_choice)
        SELECT voter, model, community, choice, cast_at,
            json_extract(displaced, '$[0]'), json_extract(displaced, '$[1]')
        FROM vote_days WHERE {displaced}
        ON CONFLICT DO UPDATE SET community = excluded.community, choice = excluded.choice,
            cast_at = excluded.cast_at, replaced_day = excluded.replaced_day,
            replaced_choice = excluded.replaced_choice WHERE excluded.cast_at >= cast_at""",
        values,
    )
    await transaction.execute(f"UPDATE vote_days SET displaced = NULL WHERE {displaced}", values)


def _whose(table: str, voter: int | None) -> str:
    return "true" if voter is None else f"{table}.voter = :voter"


def _is_overtaken(table: str, condition: str = "true") -> str:
    """Whether the person has a later row on another of the models. In a tie, the survivor's is."""
    order = "({0}.cast_at, {0}.model = :model, {0}.model)"
    return f"""{table}.model IN ({_GROUP}) AND EXISTS (
        SELECT 1 FROM {table} AS other WHERE other.voter = {table}.voter AND {condition}
            AND other.model IN ({_GROUP}) AND {order.format("other")} > {order.format(table)})"""


async def _move_days(
    transaction: Transaction, where: str, values: dict[str, Any], to: str, cast_for: str = "NULL"
) -> None:
    """By copying, so that the daily totals follow. A row that is there already stays."""
    kept = "voter, day, community, choice, cast_at, reason, burst, displaced"
    await transaction.execute(
        f"""INSERT INTO vote_days (model, cast_for, {kept})
        SELECT {to}, {cast_for}, {kept} FROM vote_days WHERE {where} ON CONFLICT DO NOTHING""",
        values,
    )
    await erase_days(transaction, where, values)


async def _add_shares(transaction: Transaction, model: int, sign: int) -> None:
    values = {"model": model, "sign": sign}
    added = await transaction.execute(
        f"""INSERT INTO daily_votes
        SELECT :model, day, community, :sign * sharp, :sign * normal, :sign * nerfed
        FROM daily_votes WHERE model IN ({_MERGED}) {_ADD_TOTALS}""",
        values,
    )
    if added.rowcount:
        await transaction.execute(
            "DELETE FROM daily_votes WHERE model = :model AND sharp + normal + nerfed <= 0", values
        )
