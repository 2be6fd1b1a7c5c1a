"""One round of reading every network that is on."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakKeyDictionary

import httpx

from bot.clock import Clock
from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.social.counting import MentionCounter
from bot.social.errors import RateLimitError, RefusedError
from bot.social.link import Connection
from bot.social.names.finder import MentionFinder, Search
from bot.social.names.vocabulary import scanner_for
from bot.social.networks.bluesky import Bluesky, Sessions
from bot.social.networks.hackernews import HackerNews
from bot.social.networks.reddit import Reddit
from bot.social.networks.x import X
from bot.social.posts import Network, PostingSpan
from bot.social.reading import FeedReader
from bot.social.status import (
    NETWORK_NAMES,
    Health,
    load_health,
    network_keys,
    network_settings,
    off_reason,
    save_health,
)
from bot.sources.errors import SourceError
from bot.sources.fetcher import LONGEST_PAUSE
from scoring.catalogue.entries import Catalogue
from storage import believed_time, mentions
from storage.database import Database

log = logging.getLogger(__name__)

# X refuses a search that ends within the last few seconds.
SETTLING = timedelta(seconds=30)
# In memory for as long as a data folder is open, so that no token is ever stored.
_sessions: WeakKeyDictionary[Database, Sessions] = WeakKeyDictionary()


async def collect_mentions(
    database: Database,
    config: Config,
    secrets: Secrets,
    clock: Clock,
    client: httpx.AsyncClient,
    catalogue: Catalogue,
    numbers: Mapping[str, int],
    digest: Callable[[str], bytes],
    priority: Sequence[str],
) -> None:
    """Count new posts. `priority` lists the model ids to search for, the most wanted first.

    A network's fault goes to its status, and is not raised. Safe to cancel at any point.
    """
    finder = MentionFinder(await asyncio.to_thread(scanner_for, catalogue, config.catalogue))
    counter = MentionCounter(database, finder, numbers, digest, config.social.author_daily_cap)
    round_ = _Round(database, config, secrets, clock, client, counter, finder.searches(priority))
    outcomes = await asyncio.gather(*map(round_.visit, NETWORK_NAMES), return_exceptions=True)
    for outcome in outcomes:
        if outcome:
            raise outcome


@dataclass(frozen=True)
class _Round:
    database: Database
    config: Config
    secrets: Secrets
    clock: Clock
    client: httpx.AsyncClient
    counter: MentionCounter
    searches: Sequence[Search]

    async def visit(self, name: str) -> None:
        now = self.clock.now().replace(microsecond=0)
        settings = network_settings(name, self.config)
        reach = timedelta(hours=min(settings.reach_hours, self.config.perception.window_days * 24))
        believed = await believed_time.read(self.database, now)
        await mentions.expire(self.database, believed - reach, name)
        if off_reason(name, self.config, self.secrets) or not self.searches:
            return
        health = await load_health(self.database, name)
        keys = self.counter.digest(f"keys {network_keys(name, self.secrets)} {settings.url}").hex()
        if health.keys != keys:
            health = Health(last_success=health.last_success, keys=keys)
        if self._is_paused(health, now):
            return
        reported = health.last_error
        await self._read(name, PostingSpan(now - reach, now - SETTLING), health)
        await save_health(self.database, name, health)
        if health.last_error and health.last_error != reported:
            log.warning("%s: %s", NETWORK_NAMES[name], health.last_error)
        elif reported and not health.last_error:
            log.info("%s works again", NETWORK_NAMES[name])

    def _is_paused(self, health: Health, now: datetime) -> bool:
        longest = max(timedelta(hours=self.config.social.longest_backoff_hours), LONGEST_PAUSE)
        # Any longer pause was set under a wrong clock.
        return bool(health.paused_until and now < health.paused_until <= now + longest)

    async def _read(self, name: str, span: PostingSpan, health: Health) -> None:
        network = self._network(name)
        reader = FeedReader(
            name, network, self.database, span, partial(self.counter.count, name, span)
        )
        requests = network_settings(name, self.config).requests_per_run
        health.paused_until = None
        try:
            faults = await reader.read(network.feeds(self.searches), requests)
        except RefusedError as error:
            health.paused_until = self.clock.now() + self._backoff(health.refusals)
            health.refusals += 1
            health.last_error = str(error)
        except RateLimitError as error:
            health.paused_until, health.last_error = error.until, str(error)
        except SourceError as error:
            health.last_error = str(error)
        else:
            health.last_success, health.refusals = self.clock.now(), 0
            health.last_error = min(faults, default=None)

    def _backoff(self, refusals: int) -> timedelta:
        social = self.config.social
        hours = social.backoff_hours * 2 ** min(refusals, 32)
        return timedelta(hours=min(hours, social.longest_backoff_hours))

    def _network(self, name: str) -> Network:
        social = self.config.social
        link = Connection(self.client, social, self.clock)
        match name:
            case "reddit":
                return Reddit(link, social.reddit, self.secrets)
            case "x":
                return X(link, self.config, self.secrets, self.database, self.clock)
            case "bluesky":
                return Bluesky(
                    link, social.bluesky, self.secrets, _sessions.setdefault(self.database, {})
                )
            case _:
                return HackerNews(link, social.hackernews)
