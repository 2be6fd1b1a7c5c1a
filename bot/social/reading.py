"""Reading a network's feeds a page at a time, so that any stop can be resumed without a gap."""

from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec

from bot.social.errors import BudgetSpentError, RejectedError
from bot.social.posts import Network, PostingSpan, PostPage, SocialPost
from bot.sources.errors import UnavailableError
from storage import state
from storage.database import Database

SECOND = timedelta(seconds=1)
# Passing faults allowed for one feed, or before any page is read; and for a whole run.
MAX_FAILURES = 3
MAX_RUN_FAILURES = 10


class Bookmark(msgspec.Struct):
    """All before `read_to` is read, and so is the stretch from `gap_until` to `top`."""

    read_to: datetime
    top: datetime
    gap_until: datetime | None = None


@dataclass
class _Feed:
    query: str
    place: Bookmark
    window: PostingSpan | None = None
    token: str | None = None
    failures: int = 0
    refused: bool = False


class FeedReader:
    def __init__(
        self,
        name: str,
        network: Network,
        database: Database,
        span: PostingSpan,
        keep: Callable[[list[SocialPost]], Awaitable[None]],
    ) -> None:
        self._state_key = f"social.{name}.places"
        self._network = network
        self._database = database
        self._span = span
        self._keep = keep
        self._places: dict[str, Bookmark] = {}

    async def read(self, queries: Mapping[str, str], requests: int) -> list[str]:
        """Take the feeds in turn until all are read or the requests are used. Returns faults."""
        feeds = await self._load(queries)
        waiting = deque(sorted(feeds, key=lambda feed: feed.place.top))
        faults: list[str] = []
        pages = 0
        for _ in range(requests):
            if not waiting:
                break
            feed = waiting.popleft()
            try:
                unfinished = await self._step(feed)
                pages += 1
            except BudgetSpentError:
                await self._give_up_gaps()
                break
            except (RejectedError, UnavailableError) as error:
                feed.refused = isinstance(error, RejectedError)
                feed.failures += not feed.refused
                if self._ends_the_run(error, feeds, pages):
                    raise
                unfinished = not feed.refused and feed.failures < MAX_FAILURES
                if not unfinished:
                    faults.append(f"{feed.query}: {error}")
            if unfinished:
                waiting.append(feed)
        return faults

    def _ends_the_run(self, error: Exception, feeds: list[_Feed], pages: int) -> bool:
        """Whether the fault is the service's, and not one feed's."""
        if isinstance(error, RejectedError):
            all_refused = not pages and all(feed.refused for feed in feeds)
            return all_refused or error.status not in self._network.feed_faults
        failures = sum(feed.failures for feed in feeds)
        return failures >= (MAX_RUN_FAILURES if pages else MAX_FAILURES)

    async def _step(self, feed: _Feed) -> bool:
        """Read one page, and say whether the feed has more."""
        place, span = feed.place, self._span
        top = place.top if place.gap_until else span.until
        since = max(place.read_to - self._network.lateness, span.since)
        window = feed.window or PostingSpan(since, place.gap_until or top)
        page = PostPage([], more=False)
        if window.since < window.until:
            page = await self._network.page(feed.query, window, feed.token)
        # Posts first: if the place is then lost, their digests stop them from counting twice.
        await self._keep(page.posts)
        place.top, feed.window = top, window
        self._advance(feed, window, page)
        await self._save()
        return place.read_to < span.until

    def _advance(self, feed: _Feed, window: PostingSpan, page: PostPage) -> None:
        place = feed.place
        oldest = page.posts[-1].posted_at.replace(microsecond=0) if page.posts else None
        is_stuck = page.token == feed.token if page.token else oldest is None
        if not page.more or is_stuck or (oldest and oldest < window.since):
            place.read_to, place.gap_until = place.top, None
            feed.window = feed.token = None
            return
        # The rest of the last post's second is still to be read.
        place.gap_until = min(
            oldest + SECOND if oldest else window.until, place.gap_until or window.until
        )
        feed.token = page.token
        if not page.token:
            place.gap_until = min(place.gap_until, window.until - SECOND)
            feed.window = PostingSpan(window.since, place.gap_until)

    async def _give_up_gaps(self) -> None:
        """What money cannot cover is skipped, so that the next run samples fresh posts."""
        for place in self._places.values():
            if place.gap_until:
                place.read_to, place.gap_until = place.top, None
        await self._save()

    async def _load(self, queries: Mapping[str, str]) -> list[_Feed]:
        saved = await state.get(self._database, self._state_key)
        places = msgspec.json.decode(saved or "{}", type=dict[str, Bookmark])
        since, until = self._span
        # A place in the future was written under a wrong clock.
        self._places = {key: place for key, place in places.items() if since < place.top <= until}
        return [
            _Feed(query, self._places.setdefault(key, Bookmark(since, since)))
            for key, query in queries.items()
        ]

    async def _save(self) -> None:
        await state.put(self._database, self._state_key, msgspec.json.encode(self._places).decode())
