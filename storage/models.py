"""Model numbers, which outlive renames, and the owners' aliases."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from scoring.identity.successor import Successor
from storage import merged_votes
from storage.database import Database, Transaction

# A subquery for the number in the parameter `model`, and those of the models merged into it.
WITH_MERGED = "(SELECT :model UNION ALL SELECT number FROM models WHERE merged_into = :model)"


def survivor(number: str) -> str:
    """An expression for the model that the column or parameter `number` now stands for."""
    return f"coalesce((SELECT merged_into FROM models WHERE models.number = {number}), {number})"


class StoredModel(NamedTuple):
    number: int
    id: str
    name: str
    merged_into: int | None


async def load(database: Database) -> list[StoredModel]:
    rows = await database.rows("SELECT number, id, name, merged_into FROM models")
    return [StoredModel(*row) for row in rows]


async def register(
    transaction: Transaction,
    names: Mapping[str, str],
    successors: Mapping[str, Successor] | None = None,
) -> None:
    """Number the listed models, and merge those that have a successor into it.

    A merged model stands alone again once it is listed, or the alias that merged it is gone.
    """
    await transaction.execute(
        """INSERT INTO models (id, name) SELECT key, value FROM json_each(?)
        WHERE (key, value) NOT IN (SELECT id, name FROM models)
        ON CONFLICT (id) DO UPDATE SET name = excluded.name""",
        (json.dumps(names),),
    )
    await transaction.execute(
        """UPDATE models SET successor = NULL, by_alias = 0
        WHERE successor AND (by_alias OR id IN (SELECT key FROM json_each(?)))""",
        (json.dumps(names),),
    )
    await transaction.executemany(
        """UPDATE models SET successor = (SELECT number FROM models WHERE id = ?), by_alias = ?
        WHERE id = ?""",
        [(new.id, new.by_alias, old) for old, new in (successors or {}).items()],
    )
    await _regroup(transaction)


async def _regroup(transaction: Transaction) -> None:
    """Bring `merged_into`, and the votes, in line with the successors."""
    moves = await transaction.execute_fetchall(
        """WITH RECURSIVE ends (number, last) AS (
            SELECT number, number FROM models WHERE successor IS NULL
            UNION ALL SELECT models.number, last FROM models JOIN ends ON successor = ends.number)
        SELECT number, coalesce(merged_into, number) AS was, last
        FROM models JOIN ends USING (number) WHERE was != last"""
    )
    touched = {model for _, was, last in moves for model in (was, last)}
    for model in touched - {number for number, was, _ in moves if was != number}:
        await merged_votes.part(transaction, model)
    await transaction.executemany(
        "UPDATE models SET merged_into = nullif(?, number) WHERE number = ?",
        [(last, number) for number, _, last in moves],
    )
    # A plain rename brings no two sets of opinions together, and takes none apart.
    has_opinions = """(EXISTS (SELECT 1 FROM daily_votes WHERE model = {0})
        OR EXISTS (SELECT 1 FROM mention_days WHERE model = {0}))"""
    await transaction.executemany(
        f"""UPDATE models SET regrouped = 1 WHERE number IN (:was, :last) AND (:was != :number
            OR {has_opinions.format(":number")} AND {has_opinions.format(":last")})""",
        [{"number": number, "was": was, "last": last} for number, was, last in moves],
    )
    for model in touched:
        await merged_votes.join(transaction, model)


async def regrouped(database: Database) -> list[int]:
    """Those whose votes a merge or a parting has changed. A verdict that follows is no news."""
    return [
        number for (number,) in await database.rows("SELECT number FROM models WHERE regrouped")
    ]


async def mark_judged(database: Database, number: int) -> None:
    await database.write("UPDATE models SET regrouped = 0 WHERE number = ?", (number,))


async def aliases(database: Database) -> dict[str, str]:
    return dict(await database.rows("SELECT name, model FROM aliases ORDER BY name"))


async def add_alias(database: Database, name: str, model: str) -> None:
    await database.write("INSERT OR REPLACE INTO aliases VALUES (?, ?)", (name, model))


async def remove_alias(database: Database, name: str) -> bool:
    return await database.write("DELETE FROM aliases WHERE name = ? COLLATE NOCASE", (name,)) > 0
