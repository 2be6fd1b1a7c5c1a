"""What older releases, other keys and careless copies leave in a data folder."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.ops.clean_up import clean_up
from bot.ops.folder_lock import folder_lock
from bot.ops.restore import restore
from bot.scheduling.backups import back_up
from bot.services import DATABASE_FILE
from bot.voting.voter_key import KEY_FILE
from storage import backup, seal
from tests.support import stored
from tests.support.harness import member, open_bot

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
USER = "731902846519283746"
WHOLE = "rank coding weighted open weights under $2 200K context images tools not Google p:"
MENU = json.dumps(
    [[[["Math", "rank math", True, False], ["Try", "https://e.org", False, True]], "Task"]]
)


def holding(folder, text):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if text.encode() in path.read_bytes()]


def old_backup(path, version):
    """As that release wrote it, after some slips."""
    path.write_bytes(gzip.decompress((FORMATS / f"{version}.backup.gz").read_bytes()))
    was_sealed = seal.is_sealed(path)
    rows = [("^whole", MENU), ("^typed", MENU.replace("rank math", "rank math zqxmarker"))]
    for number in range(300):
        rows += [
            (f"{number}a", f"{WHOLE}{number}"),
            (f"{number}b", f"rank coding zqxmarker {number}"),
        ]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany("INSERT INTO long_buttons VALUES (?, ?)", rows)
    if was_sealed:
        seal.apply(path)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("version", [7, 10])
async def test_typed_text_goes_from_the_database_and_its_copies(tmp_path, clock, version):
    folder = tmp_path / "data"
    (folder / "backups").mkdir(parents=True)
    saved = old_backup(folder / "backups" / "sharprank-20261201T000000Z.backup", version)
    contents = backup.check(saved)
    for _ in range(2):
        restore(saved, folder, "", clock.now(), force=True)
    assert len(holding(folder, "zqxmarker")) == 3
    async with open_bot(folder, clock=clock) as bot:
        await clean_up(bot.services, serving=False)
        assert holding(folder, "zqxmarker") == []
        assert not (await bot.layer.press("~0a", member())).failed
        assert (await bot.layer.press("~0b", member())).failed
    kept = stored.query(folder, "SELECT digest FROM long_buttons")
    assert {("^whole",), *((f"{number}a",) for number in range(300))} <= set(kept)
    assert backup.check(saved) == contents
    assert seal.is_sealed(saved) == (version > 7)


async def test_a_damaged_backup_is_not_passed_off_as_sound(bot, data_dir):
    (data_dir / "backups").mkdir()
    saved = old_backup(data_dir / "backups" / "sharprank-20261201T000000Z.backup", 10)
    saved.write_bytes(saved.read_bytes().replace(b"zqxmarker", b"zqxmarkes", 1))
    await clean_up(bot.services, serving=False)
    assert seal.is_broken(saved)


@pytest.mark.parametrize("key_is_lost", [False, True])
async def test_followers_go_with_the_voter_key(data_dir, key_is_lost):
    async with open_bot(data_dir) as bot:
        await bot.data("follow kimi k3 confirm", member(USER, group=None))
    if key_is_lost:
        (data_dir / KEY_FILE).unlink()
    async with open_bot(data_dir) as bot:
        await clean_up(bot.services, serving=True)
        assert bool(holding(data_dir, USER)) != key_is_lost


@pytest.fixture
def no_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077]


async def use(folder):
    with folder_lock(folder):
        async with open_bot(folder) as bot:
            await clean_up(bot.services, serving=True)
            await bot.data("forget confirm")
            await back_up(bot.services)
            assert (folder / f"{DATABASE_FILE}-wal").exists()
            return open_to_others(folder)


@pytest.mark.slow
@pytest.mark.usefixtures("no_umask")
async def test_the_files_are_the_owners_alone_whoever_made_the_folder(tmp_path):
    (folder := tmp_path / "volume").mkdir(0o777)
    assert await use(folder) == []
    # A reader keeps the journal in place, as a kill would.
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as reader:
        reader.execute("SELECT 1 FROM votes")
        (folder / "notes.txt").touch()
        for path in folder.rglob("*"):
            path.chmod(0o755)
        assert await use(folder) == ["notes.txt"]
