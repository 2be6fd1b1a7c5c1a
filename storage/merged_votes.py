"""Counting the votes of merged models as one model's, in a way that can be undone.

A merged model's rows of `vote_days` move to the survivor, and `cast_for` says where from. Of a
person's two rows on one day, the earlier waits under the negative of its model's number. A vote
that a later one stands for waits as `displaced` on its day's row. So all that names a voter stays
in `vote_days`, where forgetting, voiding and expiry find it.

The rows of `daily_votes` under a merged model are its share of the survivor's, for votes that have
expired.
"""

from typing import Any

from storage.database import Transaction

_MERGED = "SELECT number FROM models WHERE merged_into = :model"
_GROUP = f"SELECT :model UNION ALL {_MERGED}"
_ASIDE = f"SELECT -:model UNION ALL SELECT -number FROM ({_MERGED})"
_ITS_DAY = """(vote_days.voter, vote_days.model, vote_days.day)
    = (votes.voter, votes.model, votes.cast_at / 86400)"""
_ADD_TOTALS = """ON CONFLICT DO UPDATE SET sharp = sharp + excluded.sharp,
    normal = normal + excluded.normal, nerfed = nerfed + excluded.nerfed"""


async def join(transaction: Transaction, model: int) -> None:
    """Take in the votes of the models merged into `model`. Of a person's two, the later stands."""
    values = {"model": model}
    overtaken = f"""votes.model IN ({_GROUP}) AND EXISTS (
        SELECT 1 FROM votes AS other WHERE other.voter = votes.voter AND other.model IN ({_GROUP})
            AND (other.cast_at, other.model) > (votes.cast_at, votes.model))"""
    for statement in (
        f"""UPDATE vote_days SET displaced = json_array(replaced_day, replaced_choice) FROM votes
        WHERE vote_days.model IN ({_GROUP}) AND {_ITS_DAY} AND {overtaken}""",
        f"DELETE FROM votes WHERE {overtaken}",
        f"UPDATE votes SET model = :model WHERE model IN ({_MERGED})",
    ):
        await transaction.execute(statement, values)
    twice_in_a_day = f"""model IN ({_GROUP}) AND EXISTS (
        SELECT 1 FROM vote_days AS other WHERE other.voter = vote_days.voter
            AND other.model IN ({_GROUP}) AND other.day = vote_days.day
            AND (other.cast_at, other.model) > (vote_days.cast_at, vote_days.model))"""
    await _move_days(transaction, twice_in_a_day, values, to="-model")
    await _move_days(transaction, f"model IN ({_MERGED})", values, to=":model", cast_for="model")
    await _add_shares(transaction, model, 1)


async def part(transaction: Transaction, model: int) -> None:
    """Undo `join`. What was cast meanwhile stays with `model`, whose name the voters saw."""
    values = {"model": model}
    await _add_shares(transaction, model, -1)
    await transaction.execute(
        f"""UPDATE votes SET model = cast_for FROM vote_days
        WHERE vote_days.model = :model AND {_ITS_DAY} AND cast_for IS NOT NULL""",
        values,
    )
    await _point_undo_at_own_votes(transaction, model)
    await _move_days(transaction, "model = :model AND cast_for IS NOT NULL", values, to="cast_for")
    await _move_days(transaction, f"model IN ({_ASIDE})", values, to="-model")
    for statement in (
        f"""INSERT INTO daily_votes SELECT -model, day, community, sharp, normal, nerfed
        FROM daily_votes WHERE model IN ({_ASIDE}) {_ADD_TOTALS}""",
        f"DELETE FROM daily_votes WHERE model IN ({_ASIDE})",
        f"""INSERT INTO votes
            (voter, model, community, choice, cast_at, replaced_day, replaced_choice)
        SELECT voter, model, community, choice, cast_at,
            json_extract(displaced, '$[0]'), json_extract(displaced, '$[1]')
        FROM vote_days WHERE model IN ({_GROUP}) AND displaced IS NOT NULL
        ORDER BY cast_at DESC ON CONFLICT DO NOTHING""",
        f"""UPDATE vote_days SET displaced = NULL
        WHERE model IN ({_GROUP}) AND displaced IS NOT NULL""",
    ):
        await transaction.execute(statement, values)


async def withdraw(transaction: Transaction, voter: int, model: int) -> None:
    """Taking back a vote takes back those that it stood for."""
    await erase_days(
        transaction,
        f"voter = :voter AND displaced IS NOT NULL AND model IN ({_GROUP} UNION ALL {_ASIDE})",
        {"voter": voter, "model": model},
    )


async def put_back(transaction: Transaction, voter: int, model: int, day: int) -> None:
    """After Undo: if the choice that came back was cast for a merged model, so is the vote."""
    values = {"voter": voter, "model": model, "day": day}
    own = "voter = :voter AND model = :model AND day = :day"
    for (aside,) in await transaction.execute_fetchall(
        f"""SELECT model FROM vote_days
        WHERE voter = :voter AND day = :day AND model IN ({_ASIDE}) AND model != -:model
            AND choice = (SELECT choice FROM vote_days WHERE {own} AND cast_for IS NULL)
            AND json_extract(displaced, '$[2]') IS NOT NULL
        LIMIT 1""",
        values,
    ):
        await erase_days(transaction, own, values)
        waiting = f"voter = :voter AND model = {aside:d} AND day = :day"
        await _move_days(transaction, waiting, values, to=":model", cast_for="-model")


async def erase_days(transaction: Transaction, where: str, values: dict[str, Any]) -> None:
    """Delete rows of `vote_days`, and take them out of the daily totals."""
    await transaction.execute(f"UPDATE vote_days SET choice = NULL WHERE {where}", values)
    await transaction.execute(f"DELETE FROM vote_days WHERE {where}", values)


async def _move_days(
    transaction: Transaction, where: str, values: dict[str, Any], to: str, cast_for: str = "NULL"
) -> None:
    """By copying, so that the daily totals follow. A row that is there already stays."""
    await transaction.execute(
        f"""INSERT INTO vote_days
            (voter, model, day, community, choice, cast_at, reason, displaced, cast_for)
        SELECT voter, {to}, day, community, choice, cast_at, reason, displaced, {cast_for}
        FROM vote_days WHERE {where} ON CONFLICT DO NOTHING""",
        values,
    )
    await erase_days(transaction, where, values)


async def _add_shares(transaction: Transaction, model: int, sign: int) -> None:
    await transaction.execute(
        f"""INSERT INTO daily_votes
        SELECT :model, day, community, :sign * sharp, :sign * normal, :sign * nerfed
        FROM daily_votes WHERE model IN ({_MERGED}) {_ADD_TOTALS}""",
        {"model": model, "sign": sign},
    )
    await transaction.execute(
        "DELETE FROM daily_votes WHERE model = ? AND sharp + normal + nerfed <= 0", (model,)
    )


async def _point_undo_at_own_votes(transaction: Transaction, model: int) -> None:
    """A vote that replaced a merged model's has, once they part, replaced the survivor's own."""
    await transaction.execute(
        f"""UPDATE votes SET (replaced_day, replaced_choice) = (
            SELECT day, iif(day = votes.cast_at / 86400, choice, NULL) FROM vote_days
            WHERE voter = votes.voter AND model IN (:model, -:model) AND cast_for IS NULL
                AND displaced IS NOT NULL ORDER BY cast_at DESC LIMIT 1)
        WHERE model = :model AND EXISTS (
            SELECT 1 FROM vote_days
            WHERE voter = votes.voter AND model IN (SELECT :model UNION ALL {_ASIDE})
                AND json_extract(displaced, '$[2]') = votes.cast_at)""",
        {"model": model},
    )
