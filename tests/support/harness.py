"""The whole bot below the adapters: send a command, read the reply, press a button."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace

import click

from bot.adapters.terminal import render
from bot.chat.origin import Address, MessageRef, Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Button, Menu
from bot.commands.layer import CommandLayer
from bot.config.loading import load_config
from bot.scheduling import refreshing
from bot.services import Setup, open_services
from tests.support.clock import FakeClock

OWNER = "900"
TEST_OVERRIDES = {
    "bot": {"owners": [f"discord:{OWNER}", f"telegram:{OWNER}"]},
    "limits": {"commands_per_minute": 100_000, "votes_per_minute": 100_000},
}


def member(user="1", group="10", platform=Platform.DISCORD, channel=None, **fields):
    address = Address(platform, channel or group or str(user))
    return Origin(platform, user and str(user), group, **{"address": address, **fields})


def moderator(user="2", group="10", **fields):
    async def yes():
        return True

    return member(user, group, is_moderator=yes, **fields)


def owner(group=None, **fields):
    return member(OWNER, group, **fields)


def text_of(reply):
    return click.unstyle(render(reply))


def buttons_of(reply):
    rows = (row.options if isinstance(row, Menu) else row for row in reply.buttons)
    return {button.label: button for row in rows for button in row if isinstance(button, Button)}


class Bot:
    def __init__(self, services):
        self.services = services
        self.clock = services.clock
        self.layer = CommandLayer(services)

    async def ask(self, line, origin=None):
        return await self.layer.run(line, origin or member())

    async def say(self, line, origin=None):
        return text_of(await self.ask(line, origin))

    async def data(self, line, origin=None):
        """What --json would print. A mistake is raised."""
        return (await self.layer.execute(line, origin or member())).data

    async def press(self, reply, label, origin=None, message="500"):
        origin = origin or member()
        [button] = [button for text, button in buttons_of(reply).items() if text.endswith(label)][
            :1
        ]
        pressed = MessageRef(origin.platform, origin.address.channel, message)
        return await self.layer.press(button.token, replace(origin, message=pressed))

    async def refresh(self, mirror):
        self.services.setup = replace(self.services.setup, offline=False, mirror=mirror)
        return await refreshing.refresh(self.services)


@asynccontextmanager
async def open_bot(data_dir, *, clock=None, overrides=None, **setup):
    """Offline, on the starter until `refresh` is called. Open the same folder again to restart."""
    sections = TEST_OVERRIDES.keys() | (overrides or {}).keys()
    merged = {key: TEST_OVERRIDES.get(key, {}) | (overrides or {}).get(key, {}) for key in sections}
    config = load_config(setup.get("config_path"), merged)
    setup = {"offline": True, "in_process": True, **setup}
    setup = Setup(data_dir, config, clock=clock or FakeClock(), **setup)
    async with open_services(setup) as services:
        yield Bot(services)


def refreshed(data_dir, mirror):
    """The folder after one refresh. In a thread of its own, so that any fixture can call it."""

    async def refresh():
        async with open_bot(data_dir) as bot:
            await bot.refresh(mirror)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, refresh()).result()
    return data_dir
