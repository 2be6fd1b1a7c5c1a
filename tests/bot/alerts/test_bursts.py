"""A burst of newcomers: one notice, and one tap."""

import pytest

from bot.alerts.bursts import look_for_bursts
from bot.chat.outlet import RetryLaterError
from tests.support.alerts import Chats, open_watched_bot
from tests.support.harness import member, moderator, text_of
from tests.support.voters import OPUS

REGULARS, MOB = range(1, 6), range(100, 130)


async def vote(bot, choice, people, **origin):
    for person in people:
        assert not (await bot.ask(f"vote {OPUS} {choice}", member(person, **origin))).failed


async def notices(bot, chats):
    await look_for_bursts(bot.services)
    return await chats.delivered(seconds=60)


async def live(bot):
    return tuple((await bot.data(f"model {OPUS}", member(group=None)))["votes"].values())


@pytest.fixture
async def chats(bot):
    """Nothing is set up. Five regulars voted five days ago."""
    await vote(bot, "sharp", REGULARS)
    bot.clock.advance(days=5)
    return Chats(bot)


async def test_one_notice_and_one_tap_void_the_newcomers_and_nobody_else(bot, chats):
    await vote(bot, "nerfed", MOB[:12], channel="77")
    await vote(bot, "normal", REGULARS[:2], channel="77")
    [(address, notice)] = await notices(bot, chats)
    assert address.channel == "77"
    assert not any(word in text_of(notice) for word in ("Opus", "erfed", "👎"))
    await vote(bot, "nerfed", MOB[12:25])
    assert await notices(bot, chats) == []
    await vote(bot, "nerfed", MOB[25:])
    bot.clock.advance(hours=2)
    await vote(bot, "normal", [50])
    assert (await bot.press(notice, "Void their votes", member(1))).failed
    await bot.press(notice, "Void their votes", moderator(group="11"))
    assert await live(bot) == (3, 3, 30)
    assert (await bot.press(notice, "Void their votes", moderator())).data["votes"] == 30
    assert await live(bot) == (3, 3, 0)
    assert await bot.services.database.row("SELECT sum(nerfed) FROM daily_votes") == (0,)
    assert "30 votes by newcomers" in await bot.say("admin log", moderator())
    assert await notices(bot, chats) == []


async def test_a_newcomer_keeps_the_vote_cast_earlier_in_another_chat(bot, chats):
    await vote(bot, "sharp", MOB[:1], group="11")
    bot.clock.advance(days=1)
    await vote(bot, "nerfed", MOB)
    [(_, notice)] = await notices(bot, chats)
    await bot.press(notice, "Void their votes", moderator())
    assert await live(bot) == (6, 0, 0)


async def test_a_later_burst_gets_its_own_notice(bot, chats):
    for mob in (MOB[:15], MOB[15:]):
        await vote(bot, "nerfed", mob)
        [(_, notice)] = await notices(bot, chats)
        bot.clock.advance(hours=3)
    await bot.press(notice, "Void their votes", moderator())
    assert await live(bot) == (5, 0, 15)


@pytest.mark.parametrize("group", ["11", None])
async def test_a_chat_that_starts_voting_and_private_chats_get_none(bot, chats, group):
    await vote(bot, "nerfed", MOB, group=group)
    assert await notices(bot, chats) == []


async def test_the_notice_outlasts_a_refusal_and_a_restart(data_dir):
    async with open_watched_bot(data_dir) as bot:
        await vote(bot, "sharp", REGULARS)
        bot.clock.advance(days=5)
        await vote(bot, "nerfed", MOB)
        chats = Chats(bot)
        chats.failures["10"] = [RetryLaterError(30)]
        assert await notices(bot, chats) == []
    async with open_watched_bot(data_dir, clock=bot.clock) as bot:
        assert len(await Chats(bot).delivered()) == 1
