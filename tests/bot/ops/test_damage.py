"""Cut, garbled and emptied files, and a full disk: each is named, with the way back."""

import errno
import json
import logging
import random
import shutil
import sqlite3
import tarfile
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.ops.restore import restore
from bot.services import DATABASE_FILE
from bot.voting.voter_key import KEY_FILE
from storage import inspection, renewal, seal
from storage.database import Database
from storage.errors import DamagedError, DiskFullError
from storage.inspection import PAGE_BYTES
from storage.renewal import RENEWABLE
from tests.support import stored
from tests.support.harness import open_bot
from tests.support.process import ROOT

pytestmark = pytest.mark.slow

HEADER_BYTES = 100


@pytest.fixture
def backup(sharprank, tmp_path):
    sharprank("vote", "kimi k3", "sharp", "--user", "ann")
    (tmp_path / "kept").mkdir()
    sharprank("backup", tmp_path / "kept" / "backup")
    return tmp_path / "kept" / "backup"


@pytest.fixture
def released_backup(tmp_path):
    """It has no checksum."""
    with tarfile.open(ROOT / "tests/promises/releases/a46bfd0.tar.xz") as archive:
        archive.extractall(tmp_path / "released", filter="data")
    [file] = (tmp_path / "released/data/backups").iterdir()
    return file


@pytest.fixture
def assert_refused(data_dir, clock):
    def check(file, spoilt_copies):
        before = stored.files(data_dir)
        for content in spoilt_copies:
            file.write_bytes(content)
            with pytest.raises(UserError, match=r"^Nothing was restored\. .*$"):
                restore(file, data_dir, "", clock.now(), force=True)
            assert list(file.parent.iterdir()) == [file]
        assert stored.files(data_dir) == before

    return check


def flipped(content, place, bits=0xFF):
    return content[:place] + bytes([content[place] ^ bits]) + content[place + 1 :]


def one_in_each_page(content):
    chance = random.Random(1)
    return [start + chance.randrange(PAGE_BYTES) for start in range(0, len(content), PAGE_BYTES)]


def spoil_page(data_dir, table):
    path = data_dir / DATABASE_FILE
    [(page,)] = stored.query(data_dir, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    with path.open("rb+") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(b"\xff" * PAGE_BYTES)


def failures(sharprank):
    findings = json.loads(sharprank("doctor", "--json").stdout)["findings"]
    return " | ".join(each["detail"] for each in findings if each["grade"] == "fail")


@pytest.mark.parametrize("which", ["backup", "released_backup"])
def test_a_backup_cut_anywhere_is_refused(request, which, assert_refused):
    file = request.getfixturevalue(which)
    content = file.read_bytes()
    whole_pages = range(0, len(content), PAGE_BYTES)
    sizes = [*range(-40, 0), *whole_pages, *one_in_each_page(content)]
    assert_refused(file, (content[:size] for size in sizes))


def test_a_backup_with_a_flipped_byte_anywhere_is_refused(backup, assert_refused):
    content = backup.read_bytes()
    places = [*range(HEADER_BYTES), *one_in_each_page(content), len(content) - 1]
    assert_refused(backup, (flipped(content, at, bits) for at in places for bits in (1, 3, 0xFF)))


def test_a_released_backup_with_a_garbled_voter_key_is_refused(released_backup, assert_refused):
    content = released_backup.read_bytes()
    key = (released_backup.parents[1] / KEY_FILE).read_bytes().strip()
    places = range(content.index(key), content.index(key) + len(key), 7)
    assert_refused(released_backup, (flipped(content, at, b) for at in places for b in (1, 0xFF)))


def test_a_flipped_byte_in_a_released_backup_is_refused_or_leaves_it_sound(
    released_backup, tmp_path, clock
):
    content, refused = released_backup.read_bytes(), 0
    # A page fills from its end.
    for place in [*range(HEADER_BYTES), *range(PAGE_BYTES - 9, len(content), PAGE_BYTES)]:
        released_backup.write_bytes(flipped(content, place))
        folder = tmp_path / str(place)
        try:
            assert restore(released_backup, folder, "", clock.now(), force=False).key_fits
        except UserError:
            refused += 1
            assert not (folder / DATABASE_FILE).exists()
        else:
            assert stored.unsoundness(folder) is None
    assert refused


@pytest.mark.parametrize("size", [0, 50, PAGE_BYTES, 20 * PAGE_BYTES, -1])
def test_an_emptied_or_cut_database_is_named_left_alone_and_restored(
    sharprank, backup, data_dir, size
):
    database = data_dir / DATABASE_FILE
    database.write_bytes(database.read_bytes()[:size])
    before = stored.files(data_dir)
    for command in (["rank"], ["vote", "kimi k3", "sharp"], ["backup", "copy"]):
        with pytest.raises(DamagedError, match="sharprank restore FILE --force"):
            sharprank(*command)
    assert "sharprank restore FILE --force" in failures(sharprank)
    assert stored.files(data_dir) == before
    sharprank("restore", backup, "--force")
    assert (len(stored.voters(data_dir)), failures(sharprank)) == (1, "")


async def test_a_corrupt_page_of_votes_is_called_damage_and_no_file_is_named_in_a_chat(
    data_dir, caplog
):
    spoil_page(data_dir, "vote_days")
    async with open_bot(data_dir) as bot:
        text = await bot.say("vote kimi k3 sharp")
    assert "not saved: the bot's database is damaged" in text
    assert str(data_dir) not in text
    assert "sharprank restore FILE --force" in caplog.text


def test_a_damaged_database_is_not_backed_up(sharprank, data_dir, tmp_path):
    spoil_page(data_dir, "vote_days")
    with pytest.raises(DamagedError, match=DATABASE_FILE):
        sharprank("backup", "copy")
    assert not stored.files(tmp_path)
    assert "sharprank restore FILE --force" in failures(sharprank)


@pytest.mark.parametrize("table", sorted(RENEWABLE))
def test_a_corrupt_page_of_what_can_be_fetched_again_heals(
    sharprank, data_dir, fixture_mirror, table, caplog
):
    sharprank("vote", "kimi k3", "sharp")
    ranking = json.loads(sharprank("rank", "--json").stdout)["rows"]
    spoil_page(data_dir, table)
    assert "Run: sharprank refresh" in failures(sharprank)
    assert sharprank("rank").status == 0
    assert sharprank("refresh", "--mirror", fixture_mirror).status == 0
    assert "Mended a damaged page" in caplog.text
    assert (failures(sharprank), len(stored.voters(data_dir))) == ("", 1)
    healed = json.loads(sharprank("rank", "--json").stdout)["rows"]
    assert [(r["model"], r["score"]) for r in healed] == [(r["model"], r["score"]) for r in ranking]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE source_runs SET notes = '[\"cut'",
        "UPDATE source_runs SET attempted_at = 7",
        "UPDATE source_boards SET as_of = 'x'",
        "UPDATE source_contents SET records = zeroblob(9)",
        "INSERT INTO source_holds VALUES (1, 'models_dev', 'prices', 0, 0, 0, 0, 0, '[', 0, null)",
    ],
)
def test_garbled_records_of_the_sources_heal(sharprank, data_dir, fixture_mirror, damage, caplog):
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as connection:
        connection.executescript(damage)
    sharprank("doctor")
    assert sharprank("sources").status == 0
    assert sharprank("refresh", "--mirror", fixture_mirror).status == 0
    assert "Claude Opus 5.5" in sharprank("rank").stdout
    assert failures(sharprank) == ""
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_a_write_with_no_room_says_that_the_disk_is_full(tmp_path):
    async with Database.open(tmp_path / "small.sqlite3") as database:
        await database.write("PRAGMA max_page_count = 1")
        with pytest.raises(DiskFullError, match="Free some space"):
            await database.write("INSERT INTO state VALUES ('big', zeroblob(1000000))")


def test_doctor_fails_on_a_full_disk(sharprank, tmp_path, monkeypatch):
    full = shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert "is full. Free some space" in failures(sharprank)


def test_a_backup_that_fails_at_its_last_step_leaves_no_file(sharprank, tmp_path, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(seal, "apply", no_room)
    with pytest.raises(DiskFullError):
        sharprank("backup", "copy")
    assert not stored.files(tmp_path)


def test_a_backup_that_was_used_as_the_database_can_be_copied_and_restored(
    sharprank, backup, data_dir, tmp_path
):
    shutil.copy(backup, data_dir / DATABASE_FILE)
    sharprank("vote", "kimi k3", "sharp", "--user", "bob")
    shutil.copy(data_dir / DATABASE_FILE, "plain")
    sharprank("restore", "plain", folder=tmp_path / "new")
    assert len(stored.voters(tmp_path / "new")) == 2


async def test_mending_keeps_every_other_row_and_holds_the_lock_while_it_copies(
    data_dir, monkeypatch
):
    async with open_bot(data_dir) as bot:
        await bot.ask("vote kimi k3 sharp")
    path, fill = data_dir / DATABASE_FILE, renewal._fill

    def everything():
        with closing(sqlite3.connect(path)) as connection:
            return sorted(connection.iterdump()), inspection.format_of(connection)

    def fill_while_another_writes(*arguments):
        with closing(sqlite3.connect(path, timeout=0)) as other:  # noqa: SIM117
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
        fill(*arguments)

    before = everything()
    spoil_page(data_dir, "source_downloads")
    monkeypatch.setattr(renewal, "_fill", fill_while_another_writes)
    async with open_bot(data_dir) as bot:
        assert renewal.renew_damaged(path)
        assert everything() == before
        assert not (await bot.ask("vote opus 5.5 sharp")).failed
        assert bot.services.ballot_box.totals.live_votes == 2
    assert stored.unsoundness(data_dir) is None
