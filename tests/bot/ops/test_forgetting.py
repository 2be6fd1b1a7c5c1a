"""A restore over a data folder does not undo /forget."""

import shutil

import pytest

from bot.ops.clean_up import clean_up
from bot.ops.restore import restore
from bot.scheduling.backups import back_up, delete_old_backups
from bot.services import DATABASE_FILE
from storage import forgets
from tests.support import stored
from tests.support.harness import member, open_bot
from tests.support.voters import assert_short

USER = "731902846519283746"
ANN, BOB = member(USER), member("2")


@pytest.fixture
async def saved(data_dir, clock):
    """A backup from just before Ann's /forget."""
    async with open_bot(data_dir, clock=clock) as bot:
        await bot.data("vote kimi k3 nerfed", ANN)
        await bot.data("follow kimi k3 confirm", ANN)
        await bot.data("vote kimi k3 sharp", BOB)
        path, _ = await back_up(bot.services)
        await bot.data("forget confirm", ANN)
    return path


def assert_only_bob_is_left(folder):
    assert stored.query(folder, "SELECT choice FROM votes") == [(100,)]
    assert stored.query(folder, "SELECT sum(nerfed) FROM daily_votes") == [(0,)]
    assert USER.encode() not in b"".join(stored.files(folder).values())
    assert stored.unsoundness(folder) is None


@pytest.mark.parametrize("database", ["sound", "damaged", "gone"])
def test_a_restore_forgets_again(data_dir, saved, clock, database):
    if database == "damaged":
        (data_dir / DATABASE_FILE).write_bytes(b"garbage")
    if database == "gone":
        (data_dir / DATABASE_FILE).unlink()
    for _ in range(2):
        assert restore(saved, data_dir, "", clock.now(), force=True).live_votes == 1
        assert_only_bob_is_left(data_dir)


async def test_so_does_a_start_on_a_backup_that_was_copied_into_place(data_dir, saved, clock):
    shutil.copy(saved, data_dir / DATABASE_FILE)
    async with open_bot(data_dir, clock=clock) as bot:
        await clean_up(bot.services, serving=False)
        assert bot.services.ballot_box.totals.live_votes == 1
    assert_only_bob_is_left(data_dir)


async def test_what_came_after_stays_even_from_the_same_second(data_dir, saved, clock):
    async with open_bot(data_dir, clock=clock) as bot:
        await bot.data("vote kimi k3 normal", ANN)
        await bot.data("follow kimi k3 confirm", ANN)
        later, _ = await back_up(bot.services)
    assert restore(later, data_dir, "", clock.now(), force=True).live_votes == 2
    assert stored.query(data_dir, "SELECT DISTINCT channel FROM watches") == [(USER,)]


async def test_a_later_vote_stays_in_a_backup_from_elsewhere(data_dir, saved, clock, tmp_path):
    assert restore(saved, tmp_path / "elsewhere", "", clock.now(), force=False).live_votes == 2
    clock.advance(minutes=1)
    async with open_bot(tmp_path / "elsewhere", clock=clock) as bot:
        await bot.data("vote opus 5 normal", ANN)
        later, _ = await back_up(bot.services)
    restore(later, data_dir, "", clock.now(), force=True)
    assert stored.query(data_dir, "SELECT choice FROM votes ORDER BY 1") == [(50,), (100,)]


async def test_the_hash_is_kept_for_as_long_as_a_backup_from_before(data_dir, saved, clock):
    async with open_bot(data_dir, clock=clock) as bot:
        clock.advance(days=bot.services.config.ops.backup_keep_days + 1)
        await delete_old_backups(bot.services)
        assert saved.exists()
        assert len(forgets.noted(data_dir)) == 1
        await back_up(bot.services)
        await delete_old_backups(bot.services)
        assert not saved.exists()
        assert forgets.noted(data_dir) == []


async def test_privacy_says_so_briefly(bot):
    assert_short(await bot.ask("privacy"))
    assert "restored elsewhere" in await bot.say("privacy")
