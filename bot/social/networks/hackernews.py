"""Hacker News, through Algolia's search. It needs no key."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from zlib import crc32

import msgspec

from bot.config.social import SearchSettings
from bot.social.link import Connection, readable
from bot.social.names.finder import Search
from bot.social.posts import Network, PostingSpan, PostPage, SocialPost, UnixTime

PAGE_SIZE = 250

_MARKUP = {"<p>": "\n", "<pre>": "```", "</pre>": "```"}
_TAG = re.compile(r"<[^<>]*>")


class _Hit(msgspec.Struct):
    id: str = msgspec.field(name="objectID")
    created_at_i: UnixTime
    author: str | None = None
    title: str | None = None
    story_text: str | None = None
    comment_text: str | None = None
    story_title: str | None = None


class _Results(msgspec.Struct):
    hits: list[msgspec.Raw]
    pages: int = msgspec.field(name="nbPages", default=1)


class HackerNews(Network):
    def __init__(self, link: Connection, settings: SearchSettings) -> None:
        self._link = link
        self._settings = settings

    def feeds(self, searches: Sequence[Search]) -> Mapping[str, str]:
        # A family's word finds every spelling of its versions.
        models: dict[str, list[str]] = defaultdict(list)
        for search in searches:
            models[search.line or f'"{search.phrase}"'].append(search.model)
        queries = [
            search.line or f'"{search.phrase}"' for search in searches[: self._settings.models]
        ]
        # The key changes when a family gains a model, whose first days are then read again.
        return {
            f"{query} {crc32(' '.join(sorted(models[query])).encode())}": query for query in queries
        }

    async def page(self, query: str, window: PostingSpan, token: str | None) -> PostPage:
        # Page numbers stop at 1,000 hits, so the window is narrowed instead.
        since, until = (int(moment.timestamp()) for moment in window)
        results = await self._link.request(
            "GET",
            f"{self._settings.url}/api/v1/search_by_date",
            _Results,
            params={
                "query": query,
                "tags": "(story,comment)",
                "numericFilters": f"created_at_i>{since - 1},created_at_i<{until}",
                "hitsPerPage": PAGE_SIZE,
                "typoTolerance": "false",
            },
        )
        more = results.pages > 1 or len(results.hits) >= PAGE_SIZE
        return PostPage([_post(hit) for hit in readable(results.hits, _Hit)], more)


def _post(hit: _Hit) -> SocialPost:
    body = _TAG.sub(lambda tag: _MARKUP.get(tag[0], ""), hit.comment_text or hit.story_text or "")
    return SocialPost(
        hit.id,
        hit.author,
        datetime.fromtimestamp(hit.created_at_i, UTC),
        f"{hit.title or ''}\n{html.unescape(body)}",
        hit.story_title or "",
    )
