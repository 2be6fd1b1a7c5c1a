"""Reddit's newest posts and comments in the chosen subreddits, by application-only OAuth."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version

import msgspec

from bot.config.secrets import Secrets
from bot.config.social import RedditSettings
from bot.social.errors import RefusedError, RejectedError
from bot.social.link import Connection, readable
from bot.social.names.finder import Search
from bot.social.posts import Network, PostingSpan, PostPage, SocialPost, UnixTime

_NOT_PEOPLE = frozenset({"[deleted]", "AutoModerator"})
_GONE = frozenset({"[deleted]", "[removed]"})
# The config lists subreddits on this subject.
_TOPIC = "AI"


class _Token(msgspec.Struct):
    access_token: str = ""


class _Item(msgspec.Struct):
    name: str
    created_utc: UnixTime
    author: str | None = None
    title: str | None = None
    selftext: str | None = None
    body: str | None = None
    link_title: str | None = None
    distinguished: str | None = None


class _Child(msgspec.Struct):
    data: _Item


class _Children(msgspec.Struct):
    children: list[msgspec.Raw]
    after: str | None = None


class _Listing(msgspec.Struct):
    data: _Children


class Reddit(Network):
    # A subreddit that is misspelt, private or banned.
    feed_faults = frozenset({302, 400, 403, 404})

    def __init__(self, link: Connection, settings: RedditSettings, secrets: Secrets) -> None:
        self._link = link
        self._settings = settings
        self._secrets = secrets
        owner = secrets.reddit_username.rpartition("/")[2]
        self._agent = {"User-Agent": f"python:sharprank:{_own_version()} (by /u/{owner})"}
        self._token = ""

    def feeds(self, searches: Sequence[Search]) -> Mapping[str, str]:
        names = self._settings.subreddits
        return {path: path for name in names for path in (f"r/{name}/new", f"r/{name}/comments")}

    async def page(self, query: str, window: PostingSpan, token: str | None) -> PostPage:
        try:
            listing = await self._listing(query, token)
        except RejectedError as error:
            if error.status != 401:
                raise
            self._token = ""
            listing = await self._listing(query, token)
        posts = [_post(child.data) for child in readable(listing.children, _Child)]
        return PostPage(posts, bool(listing.after), listing.after)

    async def _listing(self, path: str, after: str | None) -> _Children:
        self._token = self._token or await self._log_in()
        listing = await self._link.request(
            "GET",
            f"{self._settings.url}/{path}",
            _Listing,
            self._agent | {"Authorization": f"bearer {self._token}"},
            params={"limit": 100, "raw_json": 1} | ({"after": after} if after else {}),
        )
        return listing.data

    async def _log_in(self) -> str:
        pair = f"{self._secrets.reddit_client_id}:{self._secrets.reddit_client_secret}"
        try:
            token = await self._link.request(
                "POST",
                f"{self._settings.login_url}/api/v1/access_token",
                _Token,
                self._agent | {"Authorization": f"Basic {b64encode(pair.encode()).decode()}"},
                data={"grant_type": "client_credentials"},
            )
        except RejectedError as error:
            raise RefusedError(f"login failed: {error}") from None
        if not token.access_token:
            raise RefusedError("login failed: no token was given")
        return token.access_token


def _post(item: _Item) -> SocialPost:
    body = item.body or item.selftext or ""
    counts = item.author not in _NOT_PEOPLE and body not in _GONE and not item.distinguished
    return SocialPost(
        item.name,
        item.author,
        datetime.fromtimestamp(item.created_utc, UTC),
        f"{item.title or ''}\n{body}" if counts else "",
        f"{_TOPIC} {item.link_title or ''}",
    )


def _own_version() -> str:
    try:
        return version("sharprank")
    except PackageNotFoundError:
        return "dev"
