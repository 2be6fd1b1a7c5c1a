"""Requests to one network: paced by its rate limit, and bounded in time and size."""

import asyncio
import math
import re
from collections.abc import Mapping
from contextlib import aclosing, suppress
from datetime import timedelta
from typing import Any, TypeVar

import httpx
import msgspec

from bot.clock import Clock
from bot.config.social import SocialSettings
from bot.social.errors import RateLimitError, RefusedError, RejectedError, TooFastError
from bot.sources.errors import SourceError, UnavailableError
from bot.sources.fetcher import LONGEST_PAUSE, PASSING_STATUSES, read_body, retry_after
from bot.sources.payloads import decode_rows

Shape = TypeVar("Shape")

# As Reddit, X and Bluesky spell them.
_LIMIT_HEADERS = ("x-ratelimit-", "x-rate-limit-", "ratelimit-")
# A reset above this is a Unix time, and below it the seconds left.
_UNIX_TIME = 1e9
_UNTOLD_WAIT_SECONDS = 300
_ESCAPES = re.compile(rb"(?i)\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<half>ud[89a-f]..))")


class Connection:
    def __init__(self, client: httpx.AsyncClient, settings: SocialSettings, clock: Clock) -> None:
        self._client = client
        self._settings = settings
        self._clock = clock
        self._wait = 0.0

    async def request(
        self,
        method: str,
        url: str,
        shape: type[Shape],
        headers: Mapping[str, str] | None = None,
        **options: Any,
    ) -> Shape:
        """The reply's JSON. Redirects are not followed, so a key goes to its own host alone."""
        await self.wait()
        self._wait = self._settings.pause_seconds
        response, body = await self._exchange(method, url, headers or {}, options)
        status = response.status_code
        self._wait = max(self._wait, self._asked_wait(response))
        if status == httpx.codes.TOO_MANY_REQUESTS:
            if b"usage-capped" in body:
                raise RefusedError("the account's usage cap is reached (HTTP 429)")
            raise TooFastError("too many requests (HTTP 429)")
        if status in PASSING_STATUSES:
            raise UnavailableError(f"HTTP {status}")
        if status != httpx.codes.OK:
            raise RejectedError(status, body)
        try:
            return await asyncio.to_thread(_decode, body, shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise UnavailableError("the reply is not in the expected format") from None

    async def wait(self) -> None:
        """Sit out the pause that is due, unless it is too long for one run."""
        if self._wait > max(self._settings.longest_wait_seconds, self._settings.pause_seconds):
            raise RateLimitError(self._clock.now() + timedelta(seconds=self._wait))
        await asyncio.sleep(self._wait)
        self._wait = 0

    async def _exchange(
        self, method: str, url: str, headers: Mapping[str, str], options: Mapping[str, Any]
    ) -> tuple[httpx.Response, bytes]:
        if not all(value.isascii() and value.isprintable() for value in headers.values()):
            raise RefusedError("a key holds characters that cannot be sent")
        request = self._client.build_request(
            method, url, headers={"Accept-Encoding": "gzip", **headers}, **options
        )
        try:
            async with asyncio.timeout(self._settings.request_seconds):
                response = await self._client.send(request, stream=True, follow_redirects=False)
                async with aclosing(response):
                    return response, await read_body(response, self._settings.response_megabytes)
        except (TimeoutError, httpx.TimeoutException):
            raise UnavailableError("timed out") from None
        except httpx.HTTPError as error:
            raise UnavailableError(f"no connection ({type(error).__name__})") from None
        except SourceError as error:
            raise UnavailableError(str(error)) from None

    def _asked_wait(self, response: httpx.Response) -> float:
        now = self._clock.now()
        limited = response.status_code == httpx.codes.TOO_MANY_REQUESTS
        waits = [retry_after(response, now)] if "Retry-After" in response.headers else []
        for prefix in _LIMIT_HEADERS:
            with suppress(KeyError, ValueError):
                reset = float(response.headers[f"{prefix}reset"])
                spent = float(response.headers.get(f"{prefix}remaining", not limited)) < 1
                if math.isfinite(reset) and (spent or (limited and not waits)):
                    waits.append(reset - now.timestamp() if reset > _UNIX_TIME else reset)
        longest = max(waits, default=_UNTOLD_WAIT_SECONDS if limited else 0)
        return min(longest, LONGEST_PAUSE.total_seconds())


def _decode(body: bytes, shape: type[Shape]) -> Shape:
    # Text cut in the middle of a surrogate pair would make the whole page unreadable.
    whole = _ESCAPES.sub(lambda escape: b"" if escape["half"] else escape[0], body)
    return msgspec.json.decode(whole, type=shape)


def readable(items: list[msgspec.Raw], shape: type[Shape]) -> list[Shape]:
    """The items that have the shape. One odd post must not hold up its feed."""
    good = list(decode_rows(items, shape, reject=lambda _: None))
    if items and not good:
        raise UnavailableError("the posts are not in the expected format")
    return good
