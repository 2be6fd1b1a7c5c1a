import gc
import weakref

import pytest

from bot.leaderboards import encoding, publishing
from bot.leaderboards.snapshot import Scored
from tests.support.harness import member, open_bot

pytestmark = pytest.mark.slow


async def test_a_restart_scores_nothing_again(data_dir, monkeypatch):
    async with open_bot(data_dir) as bot:
        before = await bot.say("rank coding")
    monkeypatch.setattr(publishing, "compute_standings", None)
    async with open_bot(data_dir) as bot:
        assert await bot.say("rank coding") == before
        assert not await bot.services.publish()


async def test_the_cache_holds_everything_that_was_scored(bot):
    snapshot = bot.services.snapshot
    scored = Scored(snapshot.catalogue, snapshot.standings)
    assert len(scored.catalogue.results) > encoding.ROWS_PER_STEP
    assert await encoding.decode(encoding.encode(scored)) == scored


async def test_a_damaged_cache_is_rebuilt(data_dir):
    async with open_bot(data_dir) as bot:
        before = await bot.say("rank coding")
        await bot.services.database.write("UPDATE snapshot SET content = x'c1'")
    async with open_bot(data_dir) as bot:
        assert await bot.say("rank coding") == before


async def test_another_process_s_refresh_and_votes_are_taken_in(tmp_path, fixture_mirror):
    async with open_bot(tmp_path) as running, open_bot(tmp_path) as terminal:
        await terminal.refresh(fixture_mirror)
        await terminal.ask("vote kimi k3 nerfed", member("7"))
        await running.services.catch_up()
        assert await running.data("rank coding") == await terminal.data("rank coding")
        assert (await running.data("model kimi k3"))["votes"]["nerfed"] == 1


async def test_the_totals_are_read_again_only_if_another_process_changed_votes(data_dir):
    async with open_bot(data_dir) as running, open_bot(data_dir) as terminal:
        await running.services.prepare()
        await running.ask("vote kimi k3 sharp", member("7"))
        box, totals = running.services.ballot_box, running.services.ballot_box.totals
        await terminal.services.database.write("INSERT INTO state VALUES ('some', 'thing')")
        await running.services.catch_up()
        assert box.totals is totals
        await terminal.ask("vote kimi k3 nerfed", member("7"))
        await running.services.catch_up()
        assert [felt.votes.nerfed for felt in box.totals.perceptions.values()] == [1]


async def test_a_replaced_catalogue_goes_without_a_garbage_collection(bot, fixture_mirror):
    await bot.services.prepare()
    for line in ("rank coding", "model opus", "price kimi k3", "nerfed", "rank google", "help"):
        await bot.ask(line)
    old = weakref.ref(bot.services.snapshot.catalogue)
    gc.collect()
    gc.freeze()
    try:
        bot.clock.advance(hours=1)
        await bot.refresh(fixture_mirror)
        gc.collect()
        assert old() is None
    finally:
        gc.unfreeze()
