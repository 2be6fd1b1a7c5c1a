"""X's recent search, which charges for each post, within a daily cap."""

import html
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import msgspec

from bot.clock import Clock
from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.social.errors import BudgetSpentError, RefusedError, RejectedError, TooFastError
from bot.social.link import Connection, readable
from bot.social.names.finder import Search
from bot.social.posts import Moment, Network, PostingSpan, PostPage, SocialPost, rfc3339
from storage import paid_posts
from storage.database import Database

SMALLEST_PAGE = 10
LARGEST_PAGE = 100
DAY = timedelta(days=1)


class _Note(msgspec.Struct):
    text: str


class _Post(msgspec.Struct):
    id: str
    text: str
    author_id: str | None = None
    created_at: Moment | None = None
    edit_history_tweet_ids: list[str] = []
    edit_history_post_ids: list[str] = []
    note_tweet: _Note | None = None
    note_post: _Note | None = None


class _Meta(msgspec.Struct):
    next_token: str | None = None


class _Results(msgspec.Struct):
    meta: _Meta
    data: list[msgspec.Raw] = []


class X(Network):
    # Reading any time twice would cost money.
    lateness = timedelta()

    def __init__(
        self, link: Connection, config: Config, secrets: Secrets, database: Database, clock: Clock
    ) -> None:
        self._link = link
        self._settings = config.social.x
        self._between_runs = timedelta(hours=config.schedule.mentions_hours)
        self._deadline = timedelta(seconds=config.social.request_seconds)
        self._headers = {"Authorization": f"Bearer {secrets.x_bearer_token}"}
        self._database = database
        self._clock = clock
        cap, price = self._settings.daily_cap_usd, self._settings.usd_per_post
        self._daily_posts = int(Decimal(str(cap)) / Decimal(str(price)))
        # X's guides say "tweet.fields" and its API description "post.fields".
        self._noun = "tweet"

    def feeds(self, searches: Sequence[Search]) -> Mapping[str, str]:
        return {
            search.phrase: _query(search.phrase) for search in searches[: self._settings.models]
        }

    async def page(self, query: str, window: PostingSpan, token: str | None) -> PostPage:
        try:
            results = await self._buy(query, window, token)
        except RejectedError as error:
            if error.status != 400 or b"tweet" not in error.body or self._noun == "post":
                raise
            self._noun = "post"
            results = await self._buy(query, window, token)
        posts = [_post(one, window) for one in readable(results.data, _Post)]
        return PostPage(posts, bool(results.meta.next_token), results.meta.next_token)

    async def _buy(self, query: str, window: PostingSpan, token: str | None) -> _Results:
        """The most that a request can cost is booked first, so a crash cannot hide a charge."""
        await self._link.wait()
        now = self._clock.now().astimezone(UTC)
        size = await self._book(now)
        params = {
            "query": query,
            "max_results": size,
            "start_time": rfc3339(window.since),
            "end_time": rfc3339(window.until),
            f"{self._noun}.fields": f"created_at,author_id,note_{self._noun}",
        } | ({"next_token": token} if token else {})
        url = f"{self._settings.url}/2/tweets/search/recent"
        try:
            results = await self._link.request("GET", url, _Results, self._headers, params=params)
        except (RefusedError, TooFastError):
            # After any other failure, X may have sent posts and charged for them.
            await paid_posts.release(self._database, now.date(), size)
            raise
        await paid_posts.release(self._database, now.date(), size - len(results.data))
        return results

    async def _book(self, now: datetime) -> int:
        elapsed = now - now.replace(hour=0, minute=0, second=0, microsecond=0)
        # The cap is let out through the day, so that the sample is not all from its first hour.
        allowed = int(self._daily_posts * min(1, (elapsed + self._between_runs) / DAY))
        left = allowed - await paid_posts.count(self._database, now.date())
        size = min(max(left // self._settings.models, SMALLEST_PAGE), LARGEST_PAGE)
        may_be_charged_tomorrow = elapsed + self._deadline >= DAY
        if may_be_charged_tomorrow or not await paid_posts.reserve(
            self._database, now.date(), size, allowed
        ):
            raise BudgetSpentError
        return size


def _query(phrase: str) -> str:
    spellings = dict.fromkeys((phrase, phrase.replace(" ", "-"), phrase.replace(" ", "")))
    quoted = " OR ".join(f'"{spelling}"' for spelling in spellings)
    return f"({quoted}) lang:en -is:retweet"


def _post(post: _Post, window: PostingSpan) -> SocialPost:
    # An edit has an id of its own, but is the same post.
    first_id = next(iter(post.edit_history_tweet_ids or post.edit_history_post_ids), post.id)
    text = (post.note_tweet or post.note_post or post).text
    return SocialPost(
        first_id, post.author_id, post.created_at or window.until, html.unescape(text)
    )
