"""`sharprank run` when every community is a Discord server: its memory, and the cost of hearing."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any

import psutil

from benchmarks.load.changing_mirror import ChangingMirror
from benchmarks.load.figures import Figure
from benchmarks.load.memory import _cycle
from benchmarks.load.world import World
from tests.support.bot_api import BotApi
from tests.support.discord_api import DiscordApi
from tests.support.process import Process

CHANNELS = 30
ROLES = 20
MESSAGES = 50_000
COMMANDS = 300
MOST_REFRESHES = 8


async def measure(world: World) -> list[Figure]:
    ids = map(str, itertools.count(10**17))
    async with (
        BotApi(check_spec=False) as telegram,
        DiscordApi() as discord,
        world.installed(telegram=telegram, discord=discord) as installation,
    ):
        servers = [_server(ids) for _ in range(world.communities)]
        discord.guilds = servers
        mirror = ChangingMirror(world.mirror, installation.data_dir)
        async with installation.serving("--mirror", mirror.folder) as process:
            await process.logs("Connected to Discord")
            await _help(process, discord)
            cycles = range(min(world.refreshes, MOST_REFRESHES))
            megabytes = max([await _cycle(process, telegram, mirror) for _ in cycles])
            talk = [_message(servers[n % len(servers)], ids) for n in range(MESSAGES)]
            dropping = await _cpu_each(process, discord, talk, partial(_say, discord))
            answering = await _cpu_each(
                process, discord, range(COMMANDS), partial(_help, process, discord)
            )
    what = f"The most with {len(servers):,} servers of {CHANNELS} channels and {ROLES} roles"
    return [
        Figure(what, megabytes, "MB", at_most=400),
        Figure("CPU for a message that is not for the bot", dropping * 1e6, "µs"),
        Figure("Such messages for the CPU of one /help", answering / dropping, ""),
    ]


async def _cpu_each(
    process: Process, api: DiscordApi, items: Sequence[Any], send: Callable[[Any], Awaitable[None]]
) -> float:
    bot = psutil.Process(process.pid)
    before = sum(bot.cpu_times()[:2])
    for item in items:
        await send(item)
    await _help(process, api)
    return (sum(bot.cpu_times()[:2]) - before) / len(items)


async def _say(api: DiscordApi, message: dict) -> None:
    await api.emit("MESSAGE_CREATE", message)
    await asyncio.sleep(0)


async def _help(process: Process, api: DiscordApi, _: object = None) -> None:
    """Events are read in order, so an answer shows that all before it were."""
    api.responses.clear()
    await api.slash("help")
    await process.until(lambda: api.responses)


def _server(ids: Iterator[str]) -> dict:
    number = next(ids)
    roles = [
        {"id": next(ids) if place else number, "name": f"role {place}", "permissions": str(2**40)}
        for place in range(ROLES)
    ]
    overwrites = [{"id": role["id"], "type": 0, "allow": "1024", "deny": "0"} for role in roles[:2]]
    channel = {"type": 0, "topic": "What this channel is for", "permission_overwrites": overwrites}
    channels = [
        channel | {"id": next(ids), "name": f"channel-{place}", "position": place}
        for place in range(CHANNELS)
    ]
    server = {"id": number, "name": "A server", "unavailable": False}
    bot = {"id": "4242", "username": "sharprank", "discriminator": "0", "avatar": None}
    members = [{"user": bot, "roles": [roles[1]["id"]], "flags": 0}]
    return server | {"roles": roles, "channels": channels, "members": members}


def _message(server: dict, ids: Iterator[str]) -> dict:
    """As Discord sends it to a bot that may not read it."""
    author = {"id": next(ids), "username": "someone", "discriminator": "0", "avatar": "a" * 32}
    when = "2026-12-01T12:00:00.000000+00:00"
    member = {"roles": [role["id"] for role in server["roles"][1:4]], "joined_at": when, "flags": 0}
    message = {"id": next(ids), "type": 0, "content": "", "author": author, "member": member}
    message |= {"guild_id": server["id"], "channel_id": server["channels"][0]["id"]}
    message |= {"timestamp": when, "edited_timestamp": None, "flags": 0, "nonce": next(ids)}
    message |= dict.fromkeys(["mentions", "mention_roles", "embeds", "attachments"], ())
    return message | dict.fromkeys(["tts", "pinned", "mention_everyone"], False)
