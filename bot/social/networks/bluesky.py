"""Bluesky's search, logged in with an app password."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from bot.config.secrets import Secrets
from bot.config.social import SearchSettings
from bot.social.errors import RefusedError, RejectedError
from bot.social.link import Connection, readable
from bot.social.names.finder import Search
from bot.social.posts import Moment, Network, PostingSpan, PostPage, SocialPost, rfc3339

_STALE = (b"ExpiredToken", b"InvalidToken")


class _Session(msgspec.Struct, rename="camel"):
    access_jwt: str
    refresh_jwt: str


class _Author(msgspec.Struct):
    did: str


class _Record(msgspec.Struct, rename="camel"):
    text: str
    created_at: Moment


class _Post(msgspec.Struct, rename="camel"):
    uri: str
    author: _Author
    record: _Record
    indexed_at: Moment


class _Results(msgspec.Struct):
    posts: list[msgspec.Raw]
    cursor: str | None = None


# By server, handle and password. Bluesky allows few logins a day, so a session outlives its run.
Sessions = dict[tuple[str, str, str], _Session]


class Bluesky(Network):
    def __init__(
        self, link: Connection, settings: SearchSettings, secrets: Secrets, sessions: Sessions
    ) -> None:
        self._link = link
        self._settings = settings
        self._secrets = secrets
        self._sessions = sessions
        self._account = (settings.url, secrets.bluesky_handle, secrets.bluesky_app_password)

    def feeds(self, searches: Sequence[Search]) -> Mapping[str, str]:
        return {search.phrase: f'"{search.phrase}"' for search in searches[: self._settings.models]}

    async def page(self, query: str, window: PostingSpan, token: str | None) -> PostPage:
        params = {"q": query, "sort": "latest", "lang": "en", "limit": 100}
        params |= {"since": rfc3339(window.since), "until": rfc3339(window.until)}
        if token:
            params["cursor"] = token
        sessions, account = self._sessions, self._account
        if account not in sessions:
            sessions[account] = await self._log_in()
        try:
            results = await self._search(sessions[account], params)
        except RejectedError as error:
            if error.status != 401 and not any(word in error.body for word in _STALE):
                raise
            sessions[account] = await self._refresh(sessions[account])
            results = await self._search(sessions[account], params)
        posts = [
            # Authors set `createdAt` themselves. Search sorts by the earlier of the two times.
            SocialPost(
                one.uri, one.author.did, min(one.record.created_at, one.indexed_at), one.record.text
            )
            for one in readable(results.posts, _Post)
        ]
        return PostPage(posts, bool(results.cursor), results.cursor)

    async def _search(self, session: _Session, params: Mapping[str, Any]) -> _Results:
        url = self._method("app.bsky.feed.searchPosts")
        return await self._link.request(
            "GET", url, _Results, _bearer(session.access_jwt), params=params
        )

    async def _refresh(self, session: _Session) -> _Session:
        url = self._method("com.atproto.server.refreshSession")
        try:
            return await self._link.request("POST", url, _Session, _bearer(session.refresh_jwt))
        except RejectedError:
            return await self._log_in()

    async def _log_in(self) -> _Session:
        login = {
            "identifier": self._secrets.bluesky_handle.removeprefix("@"),
            "password": self._secrets.bluesky_app_password,
        }
        url = self._method("com.atproto.server.createSession")
        try:
            return await self._link.request("POST", url, _Session, json=login)
        except RejectedError as error:
            raise RefusedError(f"login failed: {error}") from None

    def _method(self, name: str) -> str:
        return f"{self._settings.url}/xrpc/{name}"


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
