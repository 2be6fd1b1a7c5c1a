"""A clock that is ahead destroys nothing, and leaves nothing waiting once it is put right."""

from datetime import timedelta

import pytest

from bot.scheduling.backups import back_up, backups_in
from bot.scheduling.jobs import jobs
from storage import believed_time
from tests.support import stored
from tests.support.alerts import Chats, altered, log_a_price_cut, open_watched_bot, refresh
from tests.support.harness import member, moderator

HOUR = 3600
HOUSEKEEPING = {"expiry", "retention", "backup retention", "opinion"}


async def run_jobs(bot, names=HOUSEKEEPING):
    for job in jobs(bot.services):
        if job.name in names:
            await job.run()


def sizes(data_dir):
    tables = stored.query(data_dir, "SELECT name FROM sqlite_schema WHERE type = 'table'")
    kept = {table for (table,) in tables} - {"tallies", "unjudged", "established_tallies"}
    counts = {
        table: stored.query(data_dir, f"SELECT count(*) FROM {table}")[0][0] for table in kept
    }
    return counts | {"backups": len(backups_in(data_dir / "backups"))}


@pytest.mark.slow
async def test_a_year_ahead_across_restarts_and_back(tmp_path, clock):
    data_dir = tmp_path / "data"
    async with open_watched_bot(data_dir, clock=clock) as bot:
        await refresh(bot, hours=0)
        await bot.data("admin watch all", moderator())
        await bot.data("vote kimi k3 sharp")
        for price in (1, 0.5):
            await refresh(bot, altered(model="kimi-k3", input=price))
            await back_up(bot.services)
        await run_jobs(bot)
    before = sizes(data_dir)
    clock.jump(days=400)
    for user in (2, 3):
        async with open_watched_bot(data_dir, clock=clock) as bot:
            await bot.data("vote kimi k3 nerfed", member(user))
            await refresh(bot, altered(model="kimi-k3", input=0.5, strength=0.3), hours=1)
            await back_up(bot.services)
            await run_jobs(bot)
    assert [table for table, size in sizes(data_dir).items() if size < before[table]] == []
    clock.jump(days=-400)
    async with open_watched_bot(data_dir, clock=clock) as bot:
        await run_jobs(bot)
        counted = (await bot.data("model kimi k3"))["votes"]
        assert (counted["sharp"], counted["nerfed"]) == (1, 2)
        assert [made <= clock.now() for made, _ in backups_in(data_dir / "backups")] == [True] * 4
        await refresh(bot, altered(model="kimi-k3", input=0.5, strength=0.3), hours=1)
        [(dated,)] = stored.query(data_dir, "SELECT max(as_of) FROM source_boards")
        assert dated <= clock.now().date().isoformat()
        clock.advance(days=31)
        await run_jobs(bot)
    assert sizes(data_dir)["vote_days"] == 0
    assert stored.query(data_dir, "SELECT sum(sharp), sum(nerfed) FROM daily_votes") == [(1, 2)]


@pytest.mark.slow
async def test_a_terminal_command_under_the_wrong_clock_does_not_vouch_for_it(tmp_path, clock):
    for user, days in ((1, 400), (2, 0)):
        async with open_watched_bot(tmp_path, clock=clock) as bot:
            await bot.data("vote kimi k3 sharp", member(user))
        clock.jump(days=days)
    async with open_watched_bot(tmp_path, clock=clock) as bot:
        await run_jobs(bot)
    assert sizes(tmp_path)["votes"] == 2


@pytest.mark.slow
async def test_after_long_downtime_short_runs_add_up(tmp_path, clock):
    async with open_watched_bot(tmp_path, clock=clock) as bot:
        await bot.data("vote kimi k3 sharp")
    left = []
    for _ in range(3):
        clock.jump(days=40)
        async with open_watched_bot(tmp_path, clock=clock) as bot:
            await run_jobs(bot)
            left.append(sizes(tmp_path)["votes"])
            clock.advance(hours=3)
            await run_jobs(bot, {"expiry"})
    assert left == [1, 1, 0]


async def test_time_served_for_one_gap_does_not_count_for_a_later_jump(database, clock):
    await believed_time.start(database, clock.now())
    clock.jump(days=2)
    await believed_time.advance(database, clock.now(), 0)
    clock.advance(hours=5)
    await believed_time.advance(database, clock.now(), 5 * HOUR)
    right = clock.now() + timedelta(hours=2)
    clock.jump(days=400, hours=2)
    assert await believed_time.advance(database, clock.now(), 2 * HOUR) == right


@pytest.mark.slow
async def test_a_clock_that_is_behind_dates_no_vote_anew(tmp_path, clock):
    async with open_watched_bot(tmp_path, clock=clock) as bot:
        await bot.data("vote kimi k3 sharp")
        before = stored.query(tmp_path, "SELECT * FROM votes")
        for days in (-400, 400):
            clock.jump(days=days)
            for _ in range(2):
                await run_jobs(bot)
                clock.advance(hours=7)
    assert stored.query(tmp_path, "SELECT * FROM votes") == before


@pytest.mark.slow
@pytest.mark.parametrize("post", ["digest", "checkin"])
@pytest.mark.parametrize("days", [1, 3])
async def test_a_short_jump_forward_skips_no_day(tmp_path, clock, post, days):
    async with open_watched_bot(tmp_path, clock=clock) as bot:
        chats = Chats(bot)
        await bot.data(f"admin {post} daily 9:00", moderator())
        clock.jump(days=days)
        await chats.delivered()
        clock.jump(days=-days)
        assert await chats.delivered() == []
        for _ in range(3):
            await log_a_price_cut(bot)
            assert len(await chats.delivered(24 * HOUR)) == 1
