"""A data folder that a release wrote, and the backup inside it, open whole.

Each archive is the folder that `scripts/build_format_fixture.py` filled at that commit.
"""

import tarfile
from datetime import date
from pathlib import Path

import msgspec
import pytest

from bot.alerts.tracking import record_changes
from bot.ops.restore import restore
from bot.services import DATABASE_FILE
from scoring.changes import events
from storage import changes, history
from storage.database import Database
from tests.support import stored
from tests.support.harness import member, moderator, open_bot

ARCHIVES = sorted(Path(__file__).with_name("releases").glob("*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def written(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "data"


@pytest.fixture(params=["folder", "backup"])
def folder(request, written, tmp_path, clock):
    if request.param == "folder":
        return written
    [backup] = (written / "backups").iterdir()
    assert restore(backup, tmp_path / "restored", "", clock.now(), force=False).key_fits
    return tmp_path / "restored"


def contents(folder, columns):
    return {
        table: sorted(stored.query(folder, f"SELECT {names} FROM {table}"), key=repr)
        for table, names in columns.items()
    }


async def test_every_stored_value_outlives_the_migrations(folder):
    listing = """SELECT m.name, group_concat('"' || c.name || '"')
        FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.type = 'table' GROUP BY 1"""
    columns = dict(stored.query(folder, listing))
    before = contents(folder, columns)
    async with Database.open(folder / DATABASE_FILE):
        pass
    assert before["votes"]
    assert contents(folder, columns) == before
    assert stored.unsoundness(folder) is None


@pytest.mark.slow
async def test_the_bot_answers_from_it(folder, clock):
    clock.advance(days=18)
    async with open_bot(folder, clock=clock) as bot:
        assert (await bot.data("rank"))["board"] == "math"
        assert (await bot.data("model claude opus 5"))["votes"]["nerfed"] == 40
        assert bot.services.snapshot.catalogue.models["kimi-k3"].official.input == 1
        assert "Kimi K3" in await bot.say("myvotes", member())
        assert "Kimi K3" in await bot.say("changes")
        assert "Berlin" in await bot.say("admin digest", moderator())


@pytest.mark.slow
async def test_the_new_scale_raises_no_leader_alert_and_keeps_the_trend(written, clock):
    clock.advance(days=18)
    async with open_bot(written, clock=clock) as bot:
        database, number = bot.services.database, bot.services.snapshot.numbers["kimi-k3"]
        told = await changes.alerts_after(database, 0)
        past = await history.ranks(database, number, "coding", date.min)
        listed = (await bot.data("changes coding 30d"))["changes"]
        for _ in range(3):
            clock.advance(days=2)
            await record_changes(bot.services)
        assert not [
            alert
            for alert in (await changes.alerts_after(database, 0))[len(told) :]
            if isinstance(alert.change, events.Lead | events.Correction)
        ]
        assert past
        assert (await history.ranks(database, number, "coding", date.min))[: len(past)] == past
        causes = {
            change["why"]["cause"]
            for change in (await bot.data("changes coding 30d"))["changes"]
            if change not in listed and "why" in change
        }
        assert causes <= {"config"}


@pytest.mark.parametrize(
    ("kind", "tag"),
    [
        (events.Arrival, "arrival"),
        (events.Lead, "lead"),
        (events.Move, "move"),
        (events.Repricing, "repricing"),
        (events.VerdictChange, "verdict"),
        (events.Revision, "revision"),
    ],
)
def test_stored_events_keep_their_tags(kind, tag):
    described = msgspec.inspect.type_info(kind)
    assert (described.tag_field, described.tag) == ("kind", tag)
