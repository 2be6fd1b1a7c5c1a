import asyncio
import logging
import traceback
from unittest.mock import AsyncMock

import discord
import pytest

from bot.adapters.discord.adapter import DiscordAdapter
from bot.adapters.discord.invite import invite_link
from bot.adapters.errors import TokenRejectedError
from bot.chat.origin import Address, MessageRef
from bot.chat.outlet import BlockedError, GoneError, RetryLaterError
from bot.chat.platforms import Platform
from bot.chat.reply import Image, Reply, Text, notice
from storage import state
from tests.support.discord_api import TOKEN
from tests.support.discord_simulator import shown, simulated_discord
from tests.support.waiting import running, until

NEWS = notice("News for <@&123> and @everyone")


def address(channel_id):
    return Address(Platform.DISCORD, str(channel_id))


async def test_commands_are_synced_only_when_they_change(gateway, settings, database):
    syncs = []
    async with simulated_discord() as server:
        for commands in (gateway.commands, gateway.commands, gateway.commands[1:]):
            gateway.commands = commands
            async with running(DiscordAdapter(gateway, TOKEN, settings, database).serve):
                await server.connect()
            syncs.append(sum(sent.method == "PUT" for sent in server.env.http_requests))
    assert syncs == [1, 1, 2]
    assert not gateway.changes


async def test_a_removal_while_the_bot_was_away_is_noticed(gateway, settings, database):
    async with simulated_discord() as server:
        for removed in (False, False, True):
            if removed:
                server.env.backend.guilds.clear()
            async with running(DiscordAdapter(gateway, TOKEN, settings, database).serve):
                await server.connect()
    assert gateway.changes == [("left", str(server.guild.id))]


async def test_a_server_is_welcomed_and_an_outage_is_no_removal(gateway, server):
    # simcord's servers are simply there: it sends no event for joining.
    server.env.bot.dispatch("guild_join", server.env.bot.get_guild(server.guild.id))
    [welcome] = await until(server.channel.history)
    assert shown(welcome) == "Welcome\nTry /rank"
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.settle()
    assert not gateway.changes
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert gateway.changes == [("left", str(server.guild.id))]


async def test_a_post_pings_nobody_and_can_be_edited(adapter, server):
    message = await adapter.post(address(server.channel.id), NEWS)
    assert server.env.http_requests[-1].json["allowed_mentions"] == {"parse": []}
    await adapter.edit(message, notice("Corrected"))
    assert shown(server.channel.last_message) == "Corrected"


async def test_a_channel_without_embeds_gets_plain_text(adapter, server):
    plain = {server.env.bot.user: discord.PermissionOverwrite(embed_links=False)}
    channel = server.guild.create_text_channel("plain", overwrites=plain)
    await server.env.settle()
    chart = Reply("News", [Text("x" * 80)] * 40, image=Image(b"png", "chart.png", "Bars"))
    await adapter.post(address(channel.id), chart)
    message = channel.last_message
    assert message.content.startswith("**News**\nxxx")
    assert message.embeds == message.attachments == []


async def test_refusals_become_delivery_errors(adapter, server):
    closed = {server.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    for channel_id in (12345, server.guild.create_text_channel("closed", overwrites=closed).id):
        with pytest.raises(GoneError):
            await adapter.post(address(channel_id), NEWS)
    with pytest.raises(GoneError):
        await adapter.edit(MessageRef(Platform.DISCORD, str(server.channel.id), "1"), NEWS)
    for status in (429, 503):
        server.env.inject_error("POST", "/channels/*", status=status)
        with pytest.raises(RetryLaterError):
            await adapter.post(address(server.channel.id), NEWS)


@pytest.mark.parametrize(
    ("status", "code", "error"),
    [
        (400, 50083, BlockedError),
        (403, 160005, BlockedError),
        (403, 50001, BlockedError),
        (404, 10008, GoneError),
    ],
)
async def test_only_a_deleted_message_is_gone_for_good(discord_api, adapter, status, code, error):
    discord_api.edit_refusals.append((status, code))
    async with running(adapter.serve):
        await until(lambda: adapter.connected)
        with pytest.raises(GoneError) as caught:
            await adapter.edit(MessageRef(Platform.DISCORD, "5", "2"), NEWS)
    assert caught.type is error


async def test_it_outlasts_outages_at_the_start_and_midway(discord_api, adapter, caplog):
    await discord_api.down()
    async with running(adapter.serve):
        for answers in (1, 2):
            caplog.clear()
            await until(lambda: caplog.text.count("Discord is unreachable") >= 2)
            with pytest.raises(RetryLaterError):
                await adapter.post(address(5), NEWS)
            await discord_api.up()
            await until(lambda: adapter.connected)
            await discord_api.slash("help")
            await until(lambda: discord_api.responses[answers - 1 :])  # noqa: B023
            await discord_api.down()


@pytest.mark.parametrize("refusals", [0, pytest.param(1, marks=pytest.mark.slow)])
async def test_a_shard_that_drops_comes_back_alone(
    discord_api, gateway, settings, database, monkeypatch, refusals
):
    monkeypatch.setattr(discord.Client, "before_identify_hook", AsyncMock())
    discord_api.shards = 2
    settings = settings.model_copy(update={"reconnect_max_seconds": 60})
    adapter = DiscordAdapter(gateway, TOKEN, settings, database)
    async with running(adapter.serve):
        await until(lambda: len(discord_api.sockets) == 2 and adapter.connected)
        discord_api.gateway_refusals = refusals
        await discord_api.hang_up(4000)
        await until(lambda: len(discord_api.sockets) == 3)
        await discord_api.slash("help")
        await until(lambda: discord_api.responses)
        assert (discord_api.logins, discord_api.sockets[0].closed) == (1, False)


async def test_stopping_finishes_a_running_command(discord_api, gateway, adapter):
    gateway.slowly(0.3, notice("Late"))
    async with running(adapter.serve):
        await until(lambda: adapter.connected)
        await discord_api.slash("help")
        await until(lambda: gateway.asked)
    assert discord_api.responses[-1]["data"]["embeds"][0]["description"] == "Late"


@pytest.mark.parametrize("revoked_midway", [False, True])
async def test_a_rejected_token_ends_it_in_one_line_and_is_never_shown(
    discord_api, adapter, caplog, revoked_midway
):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "discord")
    serving = asyncio.create_task(adapter.serve(asyncio.Event()))
    if revoked_midway:
        await until(lambda: adapter.connected)
        await discord_api.hang_up(4004)
    else:
        discord_api.token = "another"
    with pytest.raises(TokenRejectedError, match="DISCORD_TOKEN") as caught:
        await asyncio.wait_for(serving, 10)
    assert discord_api.logins == 1
    assert TOKEN not in caplog.text + "".join(traceback.format_exception(caught.value))


def test_the_invite_link_is_read_from_the_token():
    assert "client_id=4242&scope=bot+applications.commands" in invite_link(TOKEN)
    granted = discord.Permissions(int(invite_link(TOKEN).rpartition("permissions=")[2]))
    assert granted.send_messages
    assert not granted.value & discord.Permissions.elevated().value
    assert [invite_link(token) for token in ("", "a.b.c", "é.b.c", "NDI0Mg")] == [None] * 4


async def test_a_server_missing_from_a_session_is_dropped_only_once_discord_confirms_it(
    discord_api, gateway, settings, database
):
    await state.put(database, "discord_servers:4242", "1 2 3")
    discord_api.servers = {"1": (200, 0), "2": (404, 10004), "3": (429, 0)}
    for expected in (["2"], ["2", "3"]):
        async with running(DiscordAdapter(gateway, TOKEN, settings, database).serve):
            await until(lambda: "3" not in discord_api.servers)
        assert [server for _, server in gateway.changes] == expected
        discord_api.servers = {"1": (200, 0), "3": (403, 50001)}
