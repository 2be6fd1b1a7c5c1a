"""A seeded month of one chat of forty. Run it with -s to read what the bot posted."""

import asyncio
import random
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import pairwise

import pytest

from bot.alerts import delivery
from bot.alerts.bursts import look_for_bursts
from bot.alerts.tracking import record_opinion
from bot.chat.platforms import Platform
from storage import bursts, check_ins, digests, watches
from tests.support import alerts
from tests.support.bot_api import Person
from tests.support.discord_simulator import shown
from tests.support.fixture_sources import MODELS
from tests.support.harness import member, text_of
from tests.support.payloads import json_bytes, shutdown
from tests.support.status import entry, read_feeds
from tests.support.voters import assert_short
from tests.support.waiting import until

pytestmark = pytest.mark.slow

OPUS, SOL, KIMI = "opus 5.5", "gpt-5.6 sol", "kimi k3"
RELEASE, CUT, OUTAGE, RAID, NERF = 9, 11, 13, 15, 16
QUIET = {*range(1, 9), *range(24, 31)}
USUAL, WORSE = (5, 4, 1), (1, 2, 7)
NEW = [
    alerts.NEWCOMER._replace(id=f"grok-5{size}", name=f"Grok 5{size}", strength=strength)
    for size, strength in zip(
        ("", "-fast", "-mini", "-nano", "-lite", "-flash"),
        (0.8, 0.7, 0.5, 0.3, 0.2, 0.1),
        strict=True,
    )
]


class OnTelegram:
    platform = Platform.TELEGRAM

    def __init__(self, telegram, _):
        self._admin, self._member = Person(telegram, 700), Person(telegram, 701)
        self._chat = telegram.group(admins={self._admin.id})
        self.group = str(self._chat.id)

    async def command(self, name, **options):
        await self._admin.ask(" ".join([f"/{name}", *options.values()]), self._chat)

    def _card(self):
        return [message for message in self._chat.messages if "How are" in message.text][-1]

    async def tap(self, label):
        await self._member.press(self._card(), label)

    def card_text(self):
        return self._card().text


class OnDiscord:
    platform = Platform.DISCORD

    def __init__(self, _, discord):
        self._discord, self.group = discord, str(discord.guild.id)

    async def command(self, name, **options):
        await self._discord.moderator.slash(self._discord.channel, name, **options)

    def _card(self):
        return [one for one in self._discord.channel.history() if "How are" in shown(one)][-1]

    async def tap(self, label):
        await self._discord.member.click(self._card(), label=label)

    def card_text(self):
        return shown(self._card())


class Month:
    def __init__(self, bot, chat):
        self.bot, self.chat, self.day, self.posts = bot, chat, 0, []
        self._luck, self._models = random.Random(7), MODELS
        self.member = partial(member, group=chat.group, platform=chat.platform)
        outlet = bot.services.outlets[chat.platform]
        post = outlet.post

        async def recorded(address, reply):
            sent = await post(address, reply)
            self.posts.append((self.day, bot.clock.now(), reply))
            return sent

        outlet.post = recorded

    async def settle(self):
        """Until every post that is owed has gone out."""
        database, platform, clock = self.bot.services.database, self.chat.platform, self.bot.clock
        while True:
            owed = [
                *await watches.behind(database, platform),
                *await digests.due(database, platform, clock.now()),
                *await check_ins.due(database, platform, clock.now()),
                *await bursts.untold(database, platform),
            ]
            if not owed:
                return
            clock.advance(seconds=5)
            await asyncio.sleep(0.02)

    async def refresh(self, models=None):
        def retire(files):
            ending = [shutdown("Google", "gemini-3.1-pro", "2026-12-22")] * (self.day >= CUT)
            old = shutdown("OpenAI", "ada", "2024-01-04")
            files[self.bot.services.config.sources.deprecations.url] = json_bytes([old, *ending])

        self._models = models or self._models
        await alerts.refresh(self.bot, self._models, retire, hours=0)

    async def check_in(self):
        await self.chat.tap("1 😐")
        for person in self._luck.sample(range(1000, 1039), 14):
            for model in self._luck.sample([OPUS, SOL, KIMI], 2):
                odds = WORSE if model == SOL and self.day >= NERF else USUAL
                [choice] = self._luck.choices(["sharp", "normal", "nerfed"], odds)
                await self.bot.ask(f"vote {model} {choice}", self.member(person))
        await self.chat.tap("3 🔥")

    async def raid(self):
        """From private chats and from a group made for it. Nothing that this chat sees moves."""
        before = await self.bot.say("rank overall", self.member())
        for person in range(5000, 5060):
            where = member(person, "666" if person % 2 else None, self.chat.platform)
            await self.bot.ask(f"vote {KIMI} nerfed", where)
        await record_opinion(self.bot.services)
        assert await self.bot.say("rank overall", self.member()) == before

    async def outage(self):
        began = self.bot.clock.now()
        self.bot.clock.advance(minutes=20)
        incident = partial(entry, "i1", "Elevated errors on Claude Opus 5.5", began)
        await read_feeds(self.bot, anthropic=[incident()])
        await self.settle()
        pick = await self.bot.say("pick overall", self.member())
        assert "⚠️ Anthropic reports trouble with Opus 5.5" in pick
        assert "Until then: " in pick
        self.bot.clock.advance(minutes=50)
        await read_feeds(self.bot, anthropic=[incident(self.bot.clock.now())])

    async def live_a_day(self):
        self.day += 1
        clock = self.bot.clock
        morning = (clock.now() + timedelta(days=1)).replace(hour=9, minute=0, second=0)
        clock.advance(seconds=(morning - clock.now()).total_seconds())
        await self.settle()
        await self.check_in()
        await read_feeds(self.bot, anthropic=[])
        if self.day == RELEASE:
            await self.refresh((*self._models, *NEW))
        elif self.day == CUT:
            await self.refresh(alerts.altered(self._models, model="kimi-k3", input=2, output=10))
        elif self.day in {OUTAGE, RAID}:
            await (self.outage if self.day == OUTAGE else self.raid)()
        await record_opinion(self.bot.services)
        await look_for_bursts(self.bot.services)
        await self.settle()


@pytest.mark.parametrize("kind", [OnTelegram, OnDiscord])
async def test_each_event_is_told_once_and_quiet_weeks_are_quiet(
    start, telegram, discord, monkeypatch, kind
):
    monkeypatch.setattr(delivery, "POLL_SECONDS", 0.01)
    async with start(discord) as bot:
        month = Month(bot, chat := kind(telegram, discord))
        await month.refresh()
        await chat.command("admin watch", what="all")
        await chat.command("admin watch", what="outages")
        await chat.command("admin digest", when="weekly Monday 9:00 UTC")
        await chat.command("admin checkin", when="daily 9:00", models=f"{OPUS}, {SOL}, {KIMI}")
        for _ in range(30):
            await month.live_a_day()
        await until(lambda: "15 people took part" in chat.card_text())
        assert "last week" in chat.card_text()
        assert "📉" in await bot.say(f"model {SOL}", month.member())
        print(chat.card_text())  # noqa: T201

    news = [(day, text_of(reply)) for day, _, reply in month.posts if not reply.card]
    print(*(f"Day {day}\n{text}" for day, text in news), sep="\n\n")  # noqa: T201
    assert len(month.posts) - len(news) == 30
    assert QUIET.isdisjoint(day for day, _ in news)
    for event in ("Grok 5 is new", "cheaper", "reports trouble", "is over", "feels nerfed"):
        assert sum(event in text for _, text in news) == 1, event
    for event in ("is due to retire", "retires within a week"):
        assert sum(event in text for _, text in news) == 1, event
    assert not any("Kimi K3 feels" in text for _, text in news)
    times = [at for _, at, _ in month.posts]
    assert min(b - a for a, b in pairwise(times)) >= timedelta(seconds=3)
    for _, _, reply in month.posts:
        assert_short(replace(reply, buttons=[]) if reply.card else reply)
