"""Data that any version stored must open whole. See scripts/build_format_fixture.py."""

import gzip
from pathlib import Path

import pytest

from bot.chat.origin import MessageRef
from bot.chat.platforms import Platform
from bot.ops.restore import restore
from bot.services import DATABASE_FILE
from storage.database import Database
from storage.schema import SCHEMA_VERSION
from tests.support import stored
from tests.support.harness import buttons_of, member, moderator, open_bot, owner, text_of

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
SCHEMA = "SELECT name, sql FROM sqlite_schema ORDER BY name"
QUEUE = "unjudged"  # empty whenever the bot has caught up


@pytest.fixture(params=sorted(FORMATS.glob("*.backup.gz")), ids=lambda path: path.name)
def folder(request, tmp_path, clock):
    (backup := tmp_path / "backup").write_bytes(gzip.decompress(request.param.read_bytes()))
    assert restore(backup, tmp_path / "data", "", clock.now(), force=False).key_fits
    return tmp_path / "data"


def sizes(folder):
    tables = stored.query(folder, "SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {name: stored.query(folder, f"SELECT count(*) FROM {name}")[0][0] for (name,) in tables}


def test_todays_format_has_a_fixture():
    assert (FORMATS / f"{SCHEMA_VERSION}.backup.gz").exists()


async def test_migrating_keeps_every_row_and_ends_at_todays_schema(folder, database):
    before = sizes(folder)
    # Only a migration writes the second.
    assert {table for table, rows in before.items() if not rows} <= {QUEUE, "places_since"}
    async with Database.open(folder / DATABASE_FILE) as migrated:
        assert await migrated.rows(SCHEMA) == await database.rows(SCHEMA), "a migration was edited"
    assert before.items() <= sizes(folder).items()
    assert stored.unsoundness(folder) is None


@pytest.mark.slow
async def test_the_bot_reads_all_of_it(folder, clock, fixture_mirror):
    clock.advance(days=18)
    async with open_bot(folder, clock=clock) as bot:
        assert (await bot.data("rank"))["board"] == "math"
        assert (await bot.data("rank coding"))["rows"][0]["name"] == "Claude Opus 5.5"
        assert (await bot.data("model claude opus 5"))["votes"]["nerfed"] == 40
        for line, origin, expected in [
            ("myvotes", member(), "Kimi K3"),
            ("vote kimi k3 sharp", member(666), "barred"),
            ("model kimi k3 details", member(), "Hacker News"),
            ("nerfed claude opus 5", member(), "nerfed"),
            ("changes", member(), "Kimi K3"),
            ("admin watch", moderator(), "✕ 1"),
            ("admin digest", moderator(), "Berlin"),
            ("admin log", moderator(), "ban"),
            ("admin alias", owner(), "Moonshot Next"),
        ]:
            reply = await bot.ask(line, origin)
            assert expected.lower() in f"{text_of(reply)} {list(buttons_of(reply))}".lower(), line
        assert await bot.services.cards.card_of(MessageRef(Platform.DISCORD, "10", "500"))
        assert (await bot.refresh(fixture_mirror)).any_succeeded
