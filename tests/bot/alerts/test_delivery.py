import asyncio
import sqlite3

import pytest

from bot.alerts import delivery
from bot.chat.origin import Address
from bot.chat.outlet import (
    BlockedError,
    DeliveryError,
    GoneError,
    MovedError,
    OutageError,
    RemovedError,
    RetryLaterError,
)
from bot.chat.platforms import Platform
from scoring.changes.events import Rates, Repricing
from storage import changes, digests, watches
from storage.errors import StorageError
from tests.support.alerts import Chats, open_watched_bot
from tests.support.harness import moderator, text_of
from tests.support.waiting import running, until

DAY = 86_400


async def cut(bot, model="kimi-k3", old=4, new=2):
    news = [Repricing(model, Rates(old, old, None), Rates(new, new, None))]
    async with bot.services.database.transaction() as transaction:
        await changes.log(transaction, bot.clock.now(), news)
        await changes.announce(transaction, bot.clock.now(), news)


async def channels(chats, seconds=10):
    return [address.channel for address, _ in await chats.delivered(seconds)]


async def test_filters_choose_who_is_told_and_old_news_is_not_sent(bot, chats):
    await cut(bot, "grok-4.5")
    for group, words in enumerate(["prices kimi k3", "prices glm 5.2", "leader", "cuts math"], 20):
        await bot.ask(f"admin watch {words}", moderator(group=str(group)))
    await cut(bot)
    posts = {address.channel: text_of(reply) for address, reply in await chats.delivered()}
    assert posts.keys() == {"10", "20", "23"}
    assert "Grok" in posts["10"]
    assert "Grok" not in posts["23"]
    assert await watches.behind(bot.services.database, "discord") == []


async def test_an_alert_has_buttons_that_work(bot, chats):
    await cut(bot)
    [(_, reply)] = await chats.delivered()
    assert "Kimi K3" in text_of(await bot.press(reply, "Kimi K3"))
    assert "50% cheaper" in text_of(await bot.press(reply, "Details"))


async def test_a_restart_loses_nothing_and_replays_nothing(data_dir):
    async with open_watched_bot(data_dir) as bot:
        await bot.ask("admin watch prices", moderator())
        await cut(bot)
    for expected in (["10"], []):
        async with open_watched_bot(data_dir) as bot:
            assert await channels(Chats(bot)) == expected


async def test_a_flood_wait_is_kept_and_holds_up_nobody_else(bot, chats):
    await bot.ask("admin watch prices", moderator(group="20"))
    chats.failures["10"] = [RetryLaterError(300)]
    await cut(bot)
    assert await channels(chats) == ["20"]
    await cut(bot, old=2, new=1)
    assert await channels(chats, 299) == ["20"]
    [text] = await chats.texts(1)
    assert "$4/$4 → $1/$1" in text
    assert chats.attempts.count("10") == 2


async def test_one_chats_channels_take_turns(bot, chats):
    await bot.ask("admin watch prices", moderator(channel="11"))
    await cut(bot)
    assert [await channels(chats, wait) for wait in (0, 5, 1)] == [["10"], [], ["11"]]


async def test_a_hanging_chat_blocks_neither_others_nor_shutdown(bot, chats, monkeypatch):
    monkeypatch.setattr(delivery, "FINISH_SECONDS", 0.01)
    await bot.ask("admin watch prices", moderator(group="20"))
    post = chats.post

    async def hang(address, reply):
        if address.channel == "10":
            await asyncio.Event().wait()
        return await post(address, reply)

    chats.post = hang
    await cut(bot)
    database = bot.services.database
    async with running(lambda stop: delivery.deliver(bot.services, stop)):
        await until(lambda: chats.posts)
        while len(await watches.behind(database, "discord")) > 1:
            await asyncio.sleep(0.01)
    assert [left.channel for left in await watches.behind(database, "discord")] == ["10"]


async def test_nothing_is_tried_while_disconnected_or_refreshing(bot, chats):
    await cut(bot)
    chats.connected = False
    assert await channels(chats) == []
    chats.connected = True
    async with bot.services.refreshing:
        assert await channels(chats) == []
    assert await channels(chats) == ["10"]


async def test_a_post_that_cannot_be_recorded_is_not_sent_again(bot, chats, monkeypatch):
    await cut(bot)
    monkeypatch.setattr(bot.services.database, "_patience", 0)
    other = sqlite3.connect(bot.services.database.path)
    other.execute("BEGIN IMMEDIATE")
    assert await channels(chats) == ["10"]
    with pytest.raises(StorageError):
        await chats.delivered(600)
    other.close()
    assert await channels(chats, 600) == []
    assert chats.attempts == ["10"]
    assert await watches.behind(bot.services.database, "discord") == []


async def test_posts_go_to_the_topic_where_the_watch_was_set(bot):
    topic = Address(Platform.TELEGRAM, "-100", "9")
    await bot.ask(
        "admin watch prices", moderator(group="-100", platform=topic.platform, address=topic)
    )
    await cut(bot)
    [(address, _)] = await Chats(bot, Platform.TELEGRAM).delivered()
    assert address == topic


async def test_a_group_that_became_a_supergroup_gets_the_post_there(bot):
    chats = Chats(bot, Platform.TELEGRAM)
    for group in ("-123", "-100123"):
        await bot.ask("admin watch prices", moderator(group=group, platform=Platform.TELEGRAM))
    await bot.ask("admin digest daily", moderator(group="-123", platform=Platform.TELEGRAM))
    await cut(bot)
    chats.failures = {"-123": [MovedError("-100123")], "-100123": [RetryLaterError(1)]}
    assert await channels(chats) == []
    await bot.layer.moved(Platform.TELEGRAM, "-123", "-100123")
    assert await channels(chats) == ["-100123"]
    assert await digests.of_chat(bot.services.database, "telegram:-100123")
    assert len(await watches.of_chat(bot.services.database, "telegram:-100123")) == 1


async def test_a_chat_that_removed_the_bot_is_dropped(bot, chats):
    await bot.ask("admin digest daily", moderator())
    chats.failures["10"] = [RemovedError("kicked")]
    await cut(bot)
    assert await channels(chats) + await channels(chats, DAY) == []
    for table in ("watches", "digests"):
        assert await bot.services.database.rows(f"SELECT * FROM {table}") == []


@pytest.mark.parametrize("error", [GoneError, BlockedError, OutageError, DeliveryError])
async def test_only_a_channel_that_is_gone_loses_its_watches(bot, chats, error):
    left = {"11"} if error is GoneError else {"10", "11"}
    await bot.ask("admin watch prices", moderator(channel="11"))
    chats.failures["10"] = [error(5)] * 6
    await cut(bot)
    assert await channels(chats) + await channels(chats, 30) == ["11"]
    assert chats.attempts.count("10") == 1
    for _ in range(7):
        assert await channels(chats, DAY) == []
    assert chats.attempts.count("10") == 6
    kept = await watches.of_chat(bot.services.database, "discord:10")
    assert {watch.destination.channel for watch in kept} == left
    assert ("kept refusing" in await bot.say("admin log", moderator())) == (error is GoneError)


async def test_a_digest_comes_at_local_time_and_covers_the_time_since_the_last(bot):
    chats = Chats(bot)
    await bot.ask("admin digest daily 10pm Tokyo", moderator())  # 13:00 UTC, in an hour
    await cut(bot)
    assert await chats.texts(3599) == []
    [text] = await chats.texts(1)
    assert text.startswith("Daily digest")
    assert "Kimi K3 is 50% cheaper" in text
    assert await chats.texts(DAY) == [], "a digest with no news is skipped"


async def test_a_digest_missed_during_downtime_runs_once_late(data_dir, clock):
    async with open_watched_bot(data_dir, clock=clock) as bot:
        await bot.ask("admin digest daily 13:00", moderator())
        await cut(bot)
    clock.advance(days=5, hours=3)
    async with open_watched_bot(data_dir, clock=clock) as bot:
        chats = Chats(bot)
        [text] = await chats.texts()
        assert "Kimi K3" in text
        assert await chats.texts(600) == []


async def test_a_digest_recovers_from_a_clock_that_was_wrong(bot):
    chats = Chats(bot)
    bot.clock.jump(days=400)
    await bot.ask("admin digest daily 13:00", moderator())
    bot.clock.jump(days=-400)
    assert await chats.texts() == []
    assert (await digests.of_chat(bot.services.database, "discord:10")).due_at.day == 1
    await cut(bot)
    assert len(await chats.texts(3600)) == 1
