"""A bot whose sources change between refreshes, and the chats that it posts to."""

import asyncio
from dataclasses import replace

from bot.alerts.delivery import Courier
from bot.chat.origin import MessageRef
from bot.chat.platforms import Platform
from bot.config.secrets import Secrets
from bot.sources.credits import CREDITS
from scoring.changes.events import Rates, Repricing
from storage import changes
from tests.support.fixture_sources import MODELS, Model, source_files
from tests.support.harness import open_bot, text_of
from tests.support.mirror import write_routes

SOURCES = ("epoch", "arena", "artificial_analysis", "models_dev", "openrouter")
NEWCOMER = Model("grok-5", "Grok 5", "xAI", "xai", "2026-11-20", 0.8, 3, 9)


def altered(models=MODELS, **changes):
    """`models`, with new figures for the one whose id is `model`."""
    target = changes.pop("model")
    assert target in {model.id for model in models}
    return tuple(model._replace(**changes) if model.id == target else model for model in models)


def open_watched_bot(data_dir, sources=SOURCES, overrides=None, **setup):
    switches = {source: {"enabled": source in sources} for source in CREDITS}
    overrides = {"sources": switches, "alerts": {"posts_per_second": 1e6}} | (overrides or {})
    return open_bot(data_dir, overrides=overrides, secrets=Secrets(aa_api_key="key"), **setup)


def use_mirror(bot, models=MODELS, edit=None):
    """`edit` may change the files, by URL, before they are served."""
    files = source_files(bot.services.config.sources, models)
    if edit:
        edit(files)
    folder = write_routes(bot.services.setup.data_dir / "mirror", files)
    bot.services.setup = replace(bot.services.setup, offline=False, mirror=folder)
    return folder


async def refresh(bot, models=MODELS, edit=None, hours=12):
    bot.clock.advance(hours=hours)
    await bot.refresh(use_mirror(bot, models, edit))


class Chats:
    """Stands in for a platform. `failures` holds, by channel, what its next posts raise."""

    connected = True

    def __init__(self, bot, platform=Platform.DISCORD):
        self.bot = bot
        self.posts = []
        self.attempts = []
        self.failures = {}
        self.courier = Courier(bot.services, platform)
        bot.services.outlets[platform] = self

    async def post(self, address, reply):
        self.attempts.append(address.channel)
        if self.failures.get(address.channel):
            raise self.failures[address.channel].pop(0)
        self.posts.append((address, reply))
        return MessageRef(address.platform, address.channel, str(len(self.posts)))

    async def delivered(self, seconds=10):
        """Let time pass, deliver what is due, and return those posts."""
        self.bot.clock.advance(seconds=seconds)
        start = len(self.posts)
        await self.courier.start_due(asyncio.Event())
        await self.courier.finish()
        return self.posts[start:]

    async def texts(self, seconds=10):
        return [text_of(reply) for _, reply in await self.delivered(seconds)]


async def log_a_price_cut(bot):
    """So that a digest has something to say."""
    cut = Repricing("kimi-k3", Rates(3, 15, None), Rates(1, 5, None))
    bot.clock.advance(seconds=1)
    async with bot.services.database.transaction() as transaction:
        await changes.log(transaction, bot.clock.now(), [cut])
