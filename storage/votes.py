"""The statements that change and read votes. `bot.voting.ballot_box` runs the changes."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from scoring.perception import Choice, Tally
from storage import merged_votes
from storage.communities import NUMBER
from storage.database import Database, Transaction
from storage.models import WITH_MERGED

SECONDS_PER_DAY = 86_400
# Bulk changes go in steps of this many rows, so that a voter never waits long behind one.
STEP = 1_000


class Ballot(NamedTuple):
    voter: int
    model: int
    community: str
    choice: Choice
    cast_at: int  # Unix seconds


class Vote(NamedTuple):
    model: int
    choice: Choice
    cast_at: datetime
    community: int = 0


class CommunityStats(NamedTuple):
    voters: int
    last_day: int
    bans: int


# A batch travels as one JSON value: `executemany` would fight for the GIL once a row.
_BATCH = """
    WITH batch AS MATERIALIZED (
        SELECT key AS position, json_extract(value, '$[0]') AS voter,
            json_extract(value, '$[1]') AS model, json_extract(value, '$[2]') AS community_key,
            json_extract(value, '$[3]') AS choice, json_extract(value, '$[4]') AS cast_at
        FROM json_each(?)
    )
"""
_WITH_COMMUNITY = "batch CROSS JOIN communities ON communities.key = community_key"
_REPLACE = """
    ON CONFLICT DO UPDATE SET
        community = excluded.community, choice = excluded.choice, cast_at = excluded.cast_at
"""
_DAY = f"cast_at / {SECONDS_PER_DAY}"
_SAME_DAY = f"live AND {_DAY} = excluded.{_DAY}"
# A second tap on the same button leaves what Undo puts back.
_REPEATED = f"{_SAME_DAY} AND choice = excluded.choice"
_REMEMBER_REPLACED = f"""
    replaced_day = CASE WHEN {_REPEATED} THEN replaced_day WHEN live THEN {_DAY} END,
    replaced_choice = CASE WHEN {_REPEATED} THEN replaced_choice WHEN {_SAME_DAY} THEN choice END
"""
_BANNED = """(EXISTS (SELECT 1 FROM bans WHERE community = number AND bans.voter = batch.voter)
    OR batch.voter IN banned_voters OR community_key IN (SELECT key FROM banned_communities))"""
_OWN = "voter = :voter AND model = :model"
_OWN_DAY = f"{_OWN} AND day = :day"


async def cast(transaction: Transaction, ballots: Sequence[Ballot]) -> set[int]:
    """Store the ballots in order. Returns the positions of those refused because of a ban."""
    batch = (json.dumps(ballots),)
    snags = await transaction.execute_fetchall(
        f"""{_BATCH} SELECT position, {_BANNED} AS is_banned FROM batch
        LEFT JOIN communities ON communities.key = community_key
        WHERE number IS NULL OR is_banned""",
        batch,
    )
    banned = {position for position, is_banned in snags if is_banned}
    if new := sorted({ballots[at].community for at, _ in snags if at not in banned}):
        await transaction.execute(
            "INSERT INTO communities (key) SELECT value FROM json_each(?)", (json.dumps(new),)
        )
    if banned:
        batch = (json.dumps([b for position, b in enumerate(ballots) if position not in banned]),)
    # A vote may name a model that was merged into another while it waited.
    rows = f"""
        (SELECT coalesce(merged_into, models.number) FROM models WHERE models.number = model),
        number, choice, cast_at FROM {_WITH_COMMUNITY} ORDER BY position"""
    async with merged_votes.parted(transaction, ((b.voter, b.model) for b in ballots)):
        await transaction.execute(
            f"""{_BATCH} INSERT INTO votes (voter, model, community, choice, cast_at)
            SELECT voter, {rows} {_REPLACE}, {_REMEMBER_REPLACED}, live = 1""",
            batch,
        )
        await transaction.execute(
            f"""{_BATCH} INSERT INTO vote_days (voter, day, model, community, choice, cast_at)
            SELECT voter, {_DAY}, {rows} {_REPLACE},
                reason = iif(choice = excluded.choice, reason, NULL)""",
            batch,
        )
    return banned


async def withdraw(
    transaction: Transaction,
    voter: int,
    model: int,
    only: Choice | None = None,
    community: str | None = None,
) -> bool:
    """Take back a live vote; with `only` or `community`, just if it says that or was cast there.

    The person's votes on models merged into it go too, since it stood for them.
    """
    values = {"voter": voter, "model": model, "only": only, "community": community}
    if not await transaction.execute_fetchall(
        f"""SELECT 1 FROM votes WHERE {_OWN} AND live AND choice = coalesce(:only, choice)
            AND (:community IS NULL OR community = {NUMBER})""",
        values,
    ):
        return False
    async with merged_votes.parted(transaction, [(voter, model)]):
        for cast_for, day in await transaction.execute_fetchall(
            f"DELETE FROM votes WHERE voter = :voter AND model IN {WITH_MERGED} "
            f"RETURNING model, {_DAY}",
            values,
        ):
            its_day = {"voter": voter, "model": cast_for, "day": day}
            await merged_votes.erase_days(transaction, _OWN_DAY, its_day)
    return True


async def undo(transaction: Transaction, voter: int, model: int, choice: Choice, day: int) -> bool:
    """Put back what a vote replaced, if it is still the live one. `day` is when it was cast."""
    values = {"voter": voter, "model": model, "choice": choice, "day": day}
    found = await transaction.execute_fetchall(
        f"""SELECT replaced_day, replaced_choice,
            coalesce((SELECT cast_for FROM vote_days WHERE {_OWN_DAY}), model)
        FROM votes WHERE {_OWN} AND live AND choice = :choice AND {_DAY} = :day""",
        values,
    )
    for replaced_day, replaced_choice, cast_for in found:
        values |= {"model": cast_for, "was": replaced_choice}
        async with merged_votes.parted(transaction, [(voter, model)]):
            await transaction.execute(f"DELETE FROM votes WHERE {_OWN}", values)
            if replaced_choice is None:
                await merged_votes.erase_days(transaction, _OWN_DAY, values)
            else:
                await transaction.execute(
                    f"UPDATE vote_days SET choice = :was, reason = NULL WHERE {_OWN_DAY}", values
                )
            # A vote that was voided meanwhile has no row here, and so stays gone.
            await transaction.execute(
                f"""INSERT INTO votes (voter, model, community, choice, cast_at)
                SELECT voter, model, community, choice, cast_at FROM vote_days WHERE {_OWN_DAY}""",
                values | {"day": replaced_day},
            )
    return bool(found)


async def give_reason(database: Database, voter: int, model: int, reason: str) -> bool:
    """False unless the person's live vote is Nerfed."""
    changed = await database.write(
        f"""UPDATE vote_days SET reason = :reason WHERE {_OWN} AND day = (
            SELECT {_DAY} FROM votes WHERE {_OWN} AND live AND choice = {Choice.NERFED:d})""",
        {"voter": voter, "model": model, "reason": reason},
    )
    return changed > 0


async def forget(transaction: Transaction, voter: int) -> int:
    return await erase(transaction, "voter = :voter", {"voter": voter})


async def erase(transaction: Transaction, where: str, values: dict[str, Any]) -> int:
    """From the daily totals too. Returns how many were live."""
    await transaction.execute(f"DELETE FROM votes WHERE live = 0 AND {where}", values)
    cursor = await transaction.execute(f"DELETE FROM votes WHERE live = 1 AND {where}", values)
    await merged_votes.erase_days(transaction, where, values)
    return cursor.rowcount


_MISJUDGED = """SELECT voter, model FROM votes WHERE live = 1 AND cast_at <= :cutoff
    UNION ALL SELECT voter, model FROM votes WHERE live = 0 AND cast_at > :cutoff"""


async def needs_settling(database: Database, cutoff: int) -> bool:
    return await database.row(f"{_MISJUDGED} LIMIT 1", {"cutoff": cutoff}) is not None


async def settle_some(transaction: Transaction, cutoff: int) -> None:
    """Stop counting votes up to the cutoff. If the clock went back, count later ones again."""
    # Given the union itself, SQLite would scan every vote.
    some = f"SELECT * FROM ({_MISJUDGED} LIMIT {STEP})"
    await transaction.execute(
        f"UPDATE votes SET live = NOT live WHERE (voter, model) IN ({some})", {"cutoff": cutoff}
    )


async def purge(database: Database, cutoff: int) -> None:
    """Delete expired votes. The anonymous daily totals stay."""
    for table, key, where in (
        ("votes", "voter, model", "live = 0 AND cast_at <= ?"),
        ("vote_days", "voter, model, day", "cast_at <= ?"),
    ):
        expired = f"SELECT {key} FROM {table} WHERE {where} LIMIT {STEP}"
        while await database.write(f"DELETE FROM {table} WHERE ({key}) IN ({expired})", (cutoff,)):
            pass


async def purge_history(database: Database, before: datetime) -> None:
    day = int(before.timestamp()) // SECONDS_PER_DAY
    # From model to model by the key, since a year of totals is millions of rows.
    for (model,) in await database.rows(
        f"""SELECT number FROM {merged_votes.EVERY_NUMBER}
        WHERE EXISTS (SELECT 1 FROM daily_votes WHERE model = number AND day < ?)""",
        (day,),
    ):
        await database.write("DELETE FROM daily_votes WHERE model = ? AND day < ?", (model, day))


async def cast_by(database: Database, voter: int) -> list[Vote]:
    """The live ones, newest first."""
    rows = await database.rows(
        """SELECT model, choice, cast_at, community FROM votes WHERE voter = ? AND live
        ORDER BY cast_at DESC""",
        (voter,),
    )
    return [
        Vote(model, Choice(choice), datetime.fromtimestamp(at, UTC), community)
        for model, choice, at, community in rows
    ]


async def days_voted(database: Database, voter: int, community: int | None) -> dict[int, int]:
    """By model, the most often first. With a `community`, only there."""
    rows = await database.rows(
        """SELECT model, count(*) AS days FROM vote_days
        WHERE voter = ? AND model > 0 AND community = coalesce(?, community)
        GROUP BY model ORDER BY days DESC, max(cast_at) DESC, model""",
        (voter, community),
    )
    return dict(rows)


async def community_tallies(database: Database, community: str) -> dict[int, Tally]:
    rows = await database.rows(
        f"SELECT model, sharp, normal, nerfed FROM tallies WHERE community = {NUMBER}",
        {"community": community},
    )
    return {model: Tally(*counts) for model, *counts in rows}


async def community_stats(database: Database, community: str, now: int) -> CommunityStats:
    row = await database.row(
        f"""SELECT count(DISTINCT voter), count(*) FILTER (WHERE cast_at > :yesterday),
            (SELECT count(*) FROM bans WHERE community = {NUMBER})
        FROM votes WHERE live = 1 AND community = {NUMBER}""",
        {"community": community, "yesterday": now - SECONDS_PER_DAY},
    )
    return CommunityStats(*row)
