from dataclasses import replace

import discord
import pytest

from bot.adapters.discord.adapter import DiscordAdapter
from bot.chat.reply import Audience, Button, Menu, Reply, Text, notice
from tests.support.discord_api import TOKEN
from tests.support.discord_simulator import shown, simulated_discord
from tests.support.scripted_gateway import CARD
from tests.support.waiting import running, until


async def test_a_mention_is_answered_as_a_reply(gateway, server):
    answer = await server.mention("best coder")
    assert (shown(answer), gateway.questions) == ("Done", [("best coder", [])])
    assert answer.reference.message_id == server.channel.history()[0].id
    assert gateway.origin.group == str(server.guild.id)
    assert not await gateway.origin.is_moderator()


async def test_a_private_message_needs_no_mention(gateway, server):
    assert shown(await server.write_privately("best coder")) == "Done"
    await server.write_privately("/rank coding")
    assert (gateway.lines, gateway.origin.group) == (["best coder", "rank coding"], None)


async def test_a_reply_carries_the_buttons_of_its_answer(gateway, server):
    gateway.reply = Reply("Best", buttons=[*CARD.buttons, Menu("Task", [Button("Math", "math")])])
    await server.mention("and kimi?", reply_to=await server.mention("best coder"))
    assert gateway.questions[1] == ("and kimi?", ["sharp", "nerfed", "math"])


async def test_talk_that_is_not_for_the_bot_never_reaches_it(gateway, server):
    await server.member.send(server.channel, "best model?")
    await server.member.send(server.channel, f"{server.moderator.mention} @everyone best model?")
    other_bot = server.guild.add_member(server.env.create_user("coins", bot=True))
    await other_bot.send(server.channel, f"{server.env.bot.user.mention} best model?")
    assert not gateway.asked


async def test_a_mention_where_the_bot_may_not_or_should_not_write_gets_silence(gateway, server):
    closed = {server.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    channel = server.guild.create_text_channel("closed", overwrites=closed)
    await server.member.send(channel, f"{server.env.bot.user.mention} best coder")
    assert not gateway.asked
    gateway.reply = replace(notice("Not here", failed=True), unwelcome=True)
    await server.member.send(server.channel, f"{server.env.bot.user.mention} best coder")
    assert (len(gateway.asked), len(server.channel.history())) == (1, 1)


async def test_a_private_answer_to_a_mention_is_sent_privately(gateway, server):
    gateway.reply = Reply(body=[Text("secret")], audience=Audience.PRIVATE)
    assert "private message" in shown(await server.mention("my votes"))
    assert shown(server.member.user.dm_channel.last_message) == "secret"


async def test_a_card_that_answers_a_mention_is_live_and_reactions_are_confirmed(gateway, server):
    gateway.reply, gateway.confirmation = CARD, notice("Counted", Audience.PRIVATE)
    card = await server.mention("vote on x")
    [(linked, _, _)] = await until(lambda: gateway.cards)
    assert linked.message == str(card.id)
    await server.member.react(card, "🔥")
    assert shown(await until(lambda: server.member.user.dm_channel.last_message)) == "Counted"
    assert server.channel.last_message.id == card.id


@pytest.mark.parametrize("mentions", [True, False])
async def test_mentions_can_be_switched_off_and_no_intent_is_privileged(
    gateway, settings, database, mentions
):
    settings = settings.model_copy(update={"discord_mentions": mentions})
    adapter = DiscordAdapter(gateway, TOKEN, settings, database)
    async with simulated_discord() as server, running(adapter.serve):
        await server.connect()
        await server.member.send(server.channel, f"{server.env.bot.user.mention} in public")
        await server.write_privately("in private")
        intents = server.env.bot.intents
    assert gateway.lines == ["in public"] * mentions + ["in private"]
    assert intents.guild_messages == mentions
    assert not any([intents.message_content, intents.members, intents.presences])


@pytest.fixture
async def say(discord_api, adapter):
    """A member writes in a server where the bot has its own role, 101, and a shared one, 102."""
    bot, member = (
        {"id": number, "username": "someone", "discriminator": "0", "avatar": None}
        for number in ("4242", "77")
    )
    usual = str(discord.Permissions(view_channel=True, send_messages=True).value)
    roles = [
        {"id": str(number), "name": "role", "permissions": usual} for number in range(100, 104)
    ]
    roles[1]["tags"], roles[3]["tags"] = {"bot_id": "4242"}, {"bot_id": "9"}
    channel = {"id": "5", "type": 0, "name": "general", "position": 0}
    members = [{"user": bot, "roles": ["101", "102"], "flags": 0}]
    discord_api.guilds = [{"id": "100", "roles": roles, "channels": [channel], "members": members}]

    async def say(content, *roles, **fields):
        message = {"id": "1", "type": 0, "guild_id": "100", "channel_id": "5", "author": member}
        message |= {"content": content, "mentions": [], "mention_roles": roles}
        await discord_api.emit("MESSAGE_CREATE", message | fields)

    async with running(adapter.serve):
        await until(lambda: adapter.connected)
        yield say


async def test_only_the_bots_own_role_calls_it(discord_api, gateway, say):
    for content in ("", "anyone?"):
        await say(content and f"<@&102> <@&103> {content}", "102", "103")
        await say(content and f"@everyone {content}", "100", mention_everyone=True)
    await say("<@&101> in a server that has not arrived", "101", guild_id="200")
    await say("<@&101>, best coder", "101")
    [answer] = await until(lambda: discord_api.posts)
    assert (answer["content"], gateway.lines) == ("Done", ["best coder"])


async def test_a_role_mention_without_text_gets_a_hint_where_the_bot_is_welcome(
    discord_api, gateway, say
):
    gateway.reply = replace(notice("Not here", failed=True), unwelcome=True)
    await say("", "101")
    await until(lambda: gateway.asked)
    gateway.reply = notice("Done")
    await say("", "101")
    [hint] = await until(lambda: discord_api.posts)
    assert "/ask" in hint["content"]


async def test_a_thread_has_its_own_permission_and_names_its_channel(discord_api, gateway, say):
    archive = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": None}
    thread = {"id": "6", "guild_id": "100", "parent_id": "5", "owner_id": "77", "type": 11}
    thread |= {"name": "talk", "message_count": 0, "member_count": 0, "thread_metadata": archive}
    await discord_api.emit("THREAD_CREATE", thread)
    await say("<@&101> first", "101", channel_id="6")
    await say("<@&101> second", "101")
    await until(lambda: discord_api.posts)
    allowed = str(discord.Permissions(send_messages_in_threads=True).value)
    role = {"id": "102", "name": "role", "permissions": allowed}
    await discord_api.emit("GUILD_ROLE_UPDATE", {"guild_id": "100", "role": role})
    await say("<@&101> third", "101", channel_id="6")
    await until(lambda: discord_api.posts[1:])
    assert (gateway.lines, gateway.origin.parent_channel) == (["second", "third"], "5")
