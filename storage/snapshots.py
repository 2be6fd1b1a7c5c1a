"""The last scored snapshot, so that a start or a terminal command need not score again."""

import logging
import zlib

from storage.database import Database

log = logging.getLogger(__name__)

DAMAGED = "The cached scores are damaged. They are computed again from the stored sources."
_SELECT = "SELECT CAST(content AS BLOB), checksum FROM snapshot"


async def load(database: Database, fingerprint: str | None) -> bytes | None:
    """With no fingerprint, whichever is there."""
    row = await database.row(f"{_SELECT} WHERE ?1 IS NULL OR fingerprint = ?1", (fingerprint,))
    if row and not _is_sound(*row):
        log.warning(DAMAGED)
        return None
    return row[0] if row else None


async def is_damaged(database: Database) -> bool:
    return not all(_is_sound(*row) for row in await database.rows(_SELECT))


async def save(database: Database, fingerprint: str, content: bytes) -> None:
    await database.write(
        "INSERT OR REPLACE INTO snapshot VALUES (1, ?, ?, ?)",
        (fingerprint, content, zlib.crc32(content)),
    )


def _is_sound(content: bytes, checksum: int | None) -> bool:
    """Formats up to 7 stored no checksum."""
    return checksum is None or checksum == zlib.crc32(content)
