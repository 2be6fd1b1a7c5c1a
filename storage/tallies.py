"""The tallies that rankings need: each model's total, and those of large communities."""

from typing import NamedTuple

from scoring.perception import Tally
from storage.database import Database, Transaction

EVERYONE = 0


class TallyRow(NamedTuple):
    community: int
    model: int
    tally: Tally


# The size matches the index `tallies_by_size`.
_LARGE = "{0}sharp + {0}normal + {0}nerfed >= 5"
_NOTE_CHANGE = """BEGIN
    INSERT INTO changed_tallies VALUES (NEW.community, NEW.model, NEW.sharp, NEW.normal, NEW.nerfed)
    ON CONFLICT DO UPDATE SET
        sharp = excluded.sharp, normal = excluded.normal, nerfed = excluded.nerfed;
END"""


async def follow_changes(database: Database) -> None:
    """From now on, note which of these tallies this process changes, by whatever statement."""
    await database.add_temporary(
        f"""CREATE TEMP TABLE changed_tallies (
            community, model, sharp, normal, nerfed, PRIMARY KEY (community, model)
        ) WITHOUT ROWID;
        CREATE TEMP TRIGGER note_new_tally AFTER INSERT ON main.tallies
        WHEN NEW.community = {EVERYONE} {_NOTE_CHANGE};
        CREATE TEMP TRIGGER note_changed_tally AFTER UPDATE ON main.tallies
        WHEN NEW.community = {EVERYONE} OR {_LARGE.format("NEW.")} OR {_LARGE.format("OLD.")}
        {_NOTE_CHANGE};"""
    )


async def take_changes(transaction: Transaction) -> list[TallyRow]:
    rows = await transaction.execute_fetchall("DELETE FROM changed_tallies RETURNING *")
    return [TallyRow(community, model, Tally(*counts)) for community, model, *counts in rows]


async def load(database: Database, larger_than: int) -> list[TallyRow]:
    rows = await database.rows(
        f"""SELECT * FROM tallies WHERE community = {EVERYONE}
        UNION ALL SELECT * FROM tallies INDEXED BY tallies_by_size
        WHERE {_LARGE.format("")} AND sharp + normal + nerfed > ? AND community != {EVERYONE}""",
        (larger_than,),
    )
    return [TallyRow(community, model, Tally(*counts)) for community, model, *counts in rows]
