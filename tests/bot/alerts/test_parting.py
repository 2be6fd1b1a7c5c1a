"""An alias that is taken back leaves everything as it was, and neither step is news."""

import pytest

from bot.alerts.tracking import record_opinion
from storage import watches
from tests.support import stored
from tests.support.alerts import Chats, open_watched_bot, refresh
from tests.support.clock import FakeClock
from tests.support.harness import member, moderator, owner
from tests.support.voters import USUAL, vote_daily

pytestmark = pytest.mark.slow

TABLES = ("votes", "vote_days", "daily_votes", "tallies", "check_ins", "cards")
GLM, KIMI, OPUS = "glm-5.2", "kimi-k3", "claude-opus-5"


def rows(data_dir):
    return {table: stored.query(data_dir, f"SELECT * FROM {table}") for table in TABLES}


async def vote_on_all(bot):
    for user in (1, 2, 3):
        for model, choice in ((GLM, "nerfed"), (KIMI, "sharp"), (OPUS, "normal")):
            bot.clock.advance(seconds=1)
            await bot.data(f"vote {model} {choice}", member(user))


async def tally(bot, model):
    counted = (await bot.data(f"model {model}"))["votes"]
    return counted["sharp"], counted["normal"], counted["nerfed"]


async def alias(bot, words):
    await bot.data(f"admin alias {words}", owner())
    await record_opinion(bot.services)


async def test_six_votes_are_back_after_a_restart_with_watches_and_old_buttons(data_dir):
    clock = FakeClock()
    async with open_watched_bot(data_dir, clock=clock) as bot:
        await vote_on_all(bot)
        for words in ("all", f"nerfs {GLM}", f"nerfs {KIMI}"):
            await bot.data(
                f"admin watch {words}", moderator(group="20" if words == "all" else "10")
            )
        card = await bot.ask(f"vote {GLM}")
        before, watched = rows(data_dir), await watches.of_chat(bot.services.database, "discord:10")
        await alias(bot, f"{GLM} = kimi k3")
        assert await tally(bot, KIMI) == (3, 0, 0)
        assert len(await watches.of_chat(bot.services.database, "discord:10")) == 1
    async with open_watched_bot(data_dir, clock=clock) as bot:
        chats = Chats(bot)
        await alias(bot, f"remove {GLM}")
        assert rows(data_dir) == before
        assert await watches.of_chat(bot.services.database, "discord:10") == watched
        await refresh(bot, hours=1)
        assert await chats.texts() == []
        await bot.press(card, "Sharp", member(4))
        assert (await tally(bot, GLM), await tally(bot, KIMI)) == ((1, 0, 3), (3, 0, 0))


@pytest.mark.parametrize("order", [(GLM, KIMI), (KIMI, GLM)])
async def test_a_chain_parts_in_either_order(bot, data_dir, order):
    await vote_on_all(bot)
    await bot.data(f"vote {GLM} nerfed", member(4))
    before = rows(data_dir)
    await alias(bot, f"{GLM} = {KIMI}")
    await alias(bot, f"{KIMI} = {OPUS}")
    assert await tally(bot, OPUS) == (0, 3, 1)
    await alias(bot, f"remove {order[0]}")
    assert await tally(bot, order[0]) == {GLM: (0, 0, 4), KIMI: (3, 0, 1)}[order[0]]
    await alias(bot, f"remove {order[1]}")
    assert rows(data_dir) == before


async def test_an_alias_that_is_corrected_takes_the_votes_along(bot):
    await bot.data(f"vote {GLM} nerfed")
    await alias(bot, f"{GLM} = {KIMI}")
    await alias(bot, f"{GLM} = {OPUS}")
    assert (await tally(bot, KIMI), await tally(bot, OPUS)) == ((0, 0, 0), (0, 0, 1))


async def test_an_alias_in_the_config_parts_too(data_dir):
    async with open_watched_bot(data_dir) as bot:
        await vote_on_all(bot)
    before = rows(data_dir)
    async with open_watched_bot(data_dir, overrides={"catalogue": {"aliases": {GLM: KIMI}}}) as bot:
        assert await tally(bot, KIMI) == (3, 0, 0)
        assert rows(data_dir) != before
    async with open_watched_bot(data_dir):
        assert rows(data_dir) == before


async def test_a_vote_that_expired_while_merged_does_not_count_again(bot):
    await vote_on_all(bot)
    await alias(bot, f"{GLM} = {KIMI}")
    bot.clock.advance(days=31)
    await alias(bot, f"remove {GLM}")
    assert await tally(bot, GLM) == (0, 0, 0)


async def test_a_verdict_that_a_merge_makes_is_not_announced(bot, chats):
    await vote_daily(bot, 15, USUAL, ["10"], OPUS)
    await vote_daily(bot, 3, (0, 1, 9), ["10"], GLM)
    await record_opinion(bot.services)
    await chats.texts()
    await alias(bot, f"{GLM} = {OPUS}")
    assert "Likely nerfed" in await bot.say(f"nerfed {OPUS}")
    await record_opinion(bot.services)
    assert await chats.texts() == []
