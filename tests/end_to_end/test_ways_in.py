"""Plain words on both platforms, through the whole bot."""

import pytest

from tests.support.alerts import log_a_price_cut
from tests.support.bot_api import BOT_NAME, Person
from tests.support.discord_simulator import shown
from tests.support.waiting import until

pytestmark = pytest.mark.slow

QUESTION, FOLLOW_UP = "whats the best coding model rn", "and for math?"


@pytest.fixture
async def bot(start, discord):
    async with start(discord) as bot:
        yield bot


async def test_a_mention_a_private_message_and_a_follow_up_on_telegram(bot, telegram):
    member, group = Person(telegram, 501), telegram.group()
    coding = (await member.ask("/rank coding", group)).text.splitlines()[0]
    math = (await member.ask("/rank math", group)).text.splitlines()[0]
    assert coding != math
    answer = await member.ask(f"@{BOT_NAME} {QUESTION}", group)
    assert answer.text.startswith(coding)
    assert (await member.ask(FOLLOW_UP, group, reply_to_message=answer.wire())).text.startswith(
        math
    )
    assert (await member.ask(QUESTION)).text.startswith(coding)


async def test_a_mention_a_private_message_and_a_follow_up_on_discord(bot, discord):
    coding = shown(await discord.say("rank", board="coding")).splitlines()[0]
    math = shown(await discord.say("rank", board="math")).splitlines()[0]
    assert coding != math
    answer = await discord.mention(QUESTION)
    assert shown(answer).startswith(coding)
    assert shown(await discord.mention(FOLLOW_UP, reply_to=answer)).startswith(math)
    assert shown(await discord.write_privately(QUESTION)).startswith(coding)


async def test_another_bots_command_gets_silence_unless_it_names_this_one(bot, telegram):
    member, group = Person(telegram, 501), telegram.group()
    for command in ("/price btc", "/chart eth"):
        member.send(command, group)
    await until(lambda: bot.layer.answered.total() >= 2)
    assert [await member.ask(f"/price@{BOT_NAME} btc", group)] == group.messages


async def test_a_telegram_channel_gets_its_digest(bot, telegram, clock):
    channel = telegram.group(-100555, "channel")
    Person(telegram, 700).post("/admin digest daily 9:00 UTC", channel)
    [confirmation] = await until(lambda: channel.messages)
    assert "09:00" in confirmation.text
    await log_a_price_cut(bot)
    clock.advance(days=1)
    assert await until(lambda: channel.messages[1:])


async def test_reactions_still_count_after_a_refused_edit(bot, discord):
    card = await discord.say("vote", model="opus 5")
    discord.env.inject_error("PATCH", "/channels/*", status=400, code=50083)
    await discord.member.react(card, "🔥")
    await until(lambda: any(sent.method == "PATCH" for sent in discord.env.http_requests))
    await discord.moderator.react(card, "🔥")
    await until(lambda: bot.services.ballot_box.totals.live_votes == 2)


async def test_ask_and_inline_mode_take_a_question(bot, discord, telegram):
    member = Person(telegram, 501)
    coding = (await member.ask("/rank coding")).text.splitlines()[0]
    assert (await member.ask(f"/ask {QUESTION}", telegram.group())).text.startswith(coding)
    assert member.share((await member.search(QUESTION))[0]).text.startswith(coding)
    coding = shown(await discord.say("rank", board="coding")).splitlines()[0]
    assert shown(await discord.say("ask", question=QUESTION)).startswith(coding)
