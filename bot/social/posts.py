"""What every network's client takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, ClassVar, NamedTuple

import msgspec

from bot.social.names.finder import Search

UnixTime = Annotated[float, msgspec.Meta(ge=0, le=1e11)]
Moment = Annotated[datetime, msgspec.Meta(tz=True)]


@dataclass(frozen=True, slots=True)
class SocialPost:
    id: str
    author: str | None
    posted_at: datetime
    text: str
    context: str = ""  # what the thread or forum is about


class PostingSpan(NamedTuple):
    """Posts from `since`, and before `until`."""

    since: datetime
    until: datetime


class PostPage(NamedTuple):
    posts: list[SocialPost]  # newest first
    more: bool
    token: str | None = None  # without one, the next page is asked for by time


class Network(ABC):
    """Feeds of posts, each read from the newest backwards."""

    # How long a post may take to show up in a feed.
    lateness: ClassVar[timedelta] = timedelta(minutes=20)
    # Statuses that fault one feed, and not the whole service.
    feed_faults: ClassVar[frozenset[int]] = frozenset({400})

    @abstractmethod
    def feeds(self, searches: Sequence[Search]) -> Mapping[str, str]:
        """The queries to read, by a key. A new key is read back as far as the network reaches."""

    @abstractmethod
    async def page(self, query: str, window: PostingSpan, token: str | None) -> PostPage: ...


def rfc3339(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
