"""The tallies that rankings need: totals, those of five votes or more, and established ones."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from scoring.perception import Tally
from storage import state
from storage.database import Database, Transaction

# In place of a community's key.
EVERYONE = ""
_ANNOUNCED = "tallies.changes"


class TallyRow(NamedTuple):
    community: str
    model: int
    tally: Tally


class Tallies(NamedTuple):
    counted: Sequence[TallyRow]
    # By model: how many established communities have each tally.
    established: Mapping[int, Mapping[Tally, int]]


# The size matches the index `tallies_by_size`.
_LARGE = "{0}sharp + {0}normal + {0}nerfed >= 5"
_REPLACE = """ON CONFLICT DO UPDATE SET
    sharp = excluded.sharp, normal = excluded.normal, nerfed = excluded.nerfed"""
_NOTE_TALLY = f"""BEGIN
    INSERT INTO changed_tallies
    VALUES (coalesce((SELECT key FROM communities WHERE number = NEW.community), '{EVERYONE}'),
        NEW.model, NEW.sharp, NEW.normal, NEW.nerfed) {_REPLACE};
END"""
_NOTE_ESTABLISHED = """BEGIN
    INSERT INTO changed_established VALUES (NEW.model, NEW.sharp, NEW.normal, NEW.nerfed,
        NEW.communities) ON CONFLICT DO UPDATE SET communities = excluded.communities;
END"""


async def follow_changes(database: Database) -> None:
    """From now on, note which of these tallies this process changes, by whatever statement."""
    renamed = f"FROM tallies WHERE community = NEW.number AND {_LARGE.format('')} {_REPLACE}"
    await database.add_temporary(
        f"""CREATE TEMP TABLE changed_tallies (
            community, model, sharp, normal, nerfed, PRIMARY KEY (community, model)
        ) WITHOUT ROWID;
        CREATE TEMP TRIGGER note_new_tally AFTER INSERT ON main.tallies
        WHEN NEW.community = 0 {_NOTE_TALLY};
        CREATE TEMP TRIGGER note_changed_tally AFTER UPDATE ON main.tallies
        WHEN NEW.community = 0 OR NEW.community IN (SELECT number FROM communities)
            AND ({_LARGE.format("NEW.")} OR {_LARGE.format("OLD.")}) {_NOTE_TALLY};
        CREATE TEMP TRIGGER note_new_key AFTER UPDATE OF key ON main.communities BEGIN
            INSERT INTO changed_tallies SELECT OLD.key, model, 0, 0, 0 {renamed};
            INSERT INTO changed_tallies SELECT NEW.key, model, sharp, normal, nerfed {renamed};
        END;
        CREATE TEMP TABLE changed_established (
            model, sharp, normal, nerfed, communities, PRIMARY KEY (model, sharp, normal, nerfed)
        ) WITHOUT ROWID;
        CREATE TEMP TRIGGER note_new_established AFTER INSERT ON main.established_tallies
        {_NOTE_ESTABLISHED};
        CREATE TEMP TRIGGER note_changed_established AFTER UPDATE ON main.established_tallies
        {_NOTE_ESTABLISHED};"""
    )


async def take_changes(transaction: Transaction) -> Tallies:
    return _tallies(
        await transaction.execute_fetchall("DELETE FROM changed_tallies RETURNING *"),
        await transaction.execute_fetchall("DELETE FROM changed_established RETURNING *"),
    )


async def load(database: Database, *, with_groups: bool) -> Tallies:
    counted = await database.rows(
        f"SELECT '{EVERYONE}', model, sharp, normal, nerfed FROM tallies WHERE community = 0"
    )
    if with_groups:
        counted += await database.rows(
            f"""SELECT key, model, sharp, normal, nerfed FROM tallies INDEXED BY tallies_by_size
            CROSS JOIN communities ON number = community WHERE {_LARGE.format("")}"""
        )
    established = await database.rows("SELECT * FROM established_tallies")
    return await asyncio.to_thread(_tallies, counted, established)


async def announce_change(transaction: Transaction) -> None:
    """For another process, which holds the tallies in memory."""
    await transaction.execute(
        "INSERT INTO state VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1", (_ANNOUNCED,)
    )


async def announced_changes(database: Database) -> str | None:
    return await state.get(database, _ANNOUNCED)


def _tallies(counted: Iterable[Any], established: Iterable[Any]) -> Tallies:
    shared = cache(Tally)  # most are small, and the same in many communities
    crowds: dict[int, dict[Tally, int]] = {}
    for model, *counts, communities in established:
        crowds.setdefault(model, {})[shared(*counts)] = communities
    rows = [TallyRow(community, model, shared(*counts)) for community, model, *counts in counted]
    return Tallies(rows, crowds)
