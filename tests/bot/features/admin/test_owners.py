from dataclasses import replace

import pytest

from tests.support.fixture_sources import MODELS
from tests.support.harness import OWNER, open_bot, owner
from tests.support.mirror import write_mirror, write_routes


def use_mirror(bot, mirror):
    bot.services.setup = replace(bot.services.setup, offline=False, mirror=mirror)


async def test_refresh_reports_progress_and_each_source(bot, fixture_mirror):
    assert "offline" in await bot.say("admin refresh", owner())
    use_mirror(bot, fixture_mirror)
    shown = []

    async def progress(line):
        shown.append(line)

    assert "Epoch AI: " in await bot.say("admin refresh", owner(progress=progress))
    assert "Epoch AI" in shown[-1]


async def test_failed_sources_keep_their_data_and_status_says_why(bot, tmp_path):
    before = await bot.data("rank coding")
    use_mirror(bot, write_routes(tmp_path / "empty", {"https://example.com/": b""}))
    assert "No source answered" in await bot.say("admin refresh", owner())
    assert await bot.data("rank coding") == before
    assert "404" in await bot.say("admin status", owner())


@pytest.mark.slow
async def test_an_owner_can_accept_a_board_that_shrank(bot, tmp_path):
    async def rows():
        return len((await bot.data("benchmark arena_text"))["rows"])

    await bot.refresh(write_mirror(tmp_path / "shrunk", MODELS[:4]))
    assert await rows() == 12
    assert "Accepted: " in await bot.say("admin refresh accept arena", owner())
    assert await rows() == 4


async def test_aliases_are_listed_and_removed(bot):
    await bot.ask("admin alias <@&123> = kimi k3", owner())
    assert "<@&123> = kimi-k3" in await bot.say("admin alias", owner())
    assert "Removed" in await bot.say("admin alias remove <@&123>", owner())
    assert (await bot.data("admin alias", owner()))["aliases"] == {}
    assert "NAME = MODEL" in await bot.say("admin alias kimi", owner())


async def test_reload_applies_a_good_file_and_survives_a_bad_one(data_dir, tmp_path):
    path = tmp_path / "mine.toml"
    owners = f'[bot]\nowners = ["discord:{OWNER}"]\n'
    path.write_text(owners)
    async with open_bot(data_dir, config_path=path) as bot:
        path.write_text(owners + "[ranking.tasks.coding]\nswe_bench_verified = 70\n")
        assert "Reloaded" in await bot.say("admin reload", owner())
        assert "SWE-bench Verified 70" in await bot.say("rank coding weighted")
        path.write_text(owners + "[ranking.tasks.coding]\nswe_bench_verified = -1\n")
        assert "ranking.tasks.coding.swe_bench_verified" in await bot.say("admin reload", owner())
        assert "SWE-bench Verified 70" in await bot.say("rank coding weighted")
