"""Downloads for one source: bounded in time, size, retries and quota."""

import asyncio
import gzip
import re
import zlib
from collections.abc import Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import cast

import httpx
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    stop_after_attempt,
    wait_exponential,
)

from bot.clock import Clock
from bot.config.sources import HttpSettings
from bot.sources.errors import SourceError, StatusError, UnavailableError
from bot.sources.origins import Trail
from storage import source_requests, state
from storage.database import Database
from storage.source_requests import Download

PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}
MAX_REDIRECTS = 5
LONGEST_PAUSE = timedelta(days=1)
# Hugging Face sends no Retry-After, but `RateLimit: "api";r=0;t=55`: none left for 55 seconds.
SPENT_QUOTA = r";\s*r=0\s*;\s*t=([0-9]+)"
GZIP_MAGIC = b"\x1f\x8b"


@dataclass
class Fetcher:
    source: str
    client: httpx.AsyncClient
    database: Database
    clock: Clock
    settings: HttpSettings
    # A mirror has no quota, and a pause that the real server asked for does not bind it.
    from_mirror: bool = False
    # Cached only once they have been parsed: a 304 must never bring a broken body back.
    downloads: dict[str, Download] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    trail: Trail = field(default_factory=Trail)

    async def get(
        self, url: str, *, credentials: Mapping[str, str] | None = None, quota: int | None = None
    ) -> bytes:
        """`credentials` are headers for this host alone. `quota` is requests per 24 hours."""
        try:
            body = await self._download(url, credentials or {}, quota)
        except SourceError:
            self.trail.spoil()
            raise
        await asyncio.to_thread(self.trail.add, url, body)
        return body

    async def _download(self, url: str, credentials: Mapping[str, str], quota: int | None) -> bytes:
        await self._respect_pause()
        retrying = AsyncRetrying(
            retry=retry_if_exception(self._worth_retrying),
            stop=stop_after_attempt(self.settings.attempts),
            wait=self._wait,
            reraise=True,
        )
        try:
            return await retrying(self._attempt, url, credentials, quota)
        except UnavailableError as error:
            if error.retry_after > self.settings.longest_wait_seconds:
                until = self.clock.now() + timedelta(seconds=error.retry_after)
                await state.put(self.database, self._pause_key, until.isoformat())
            raise

    @property
    def _pause_key(self) -> str:
        return f"sources.{self.source}.paused_until"

    async def _respect_pause(self) -> None:
        saved = None if self.from_mirror else await state.get(self.database, self._pause_key)
        if saved:
            until = datetime.fromisoformat(saved)
            if timedelta() < until - self.clock.now() <= LONGEST_PAUSE:
                raise UnavailableError(f"the server asked for a pause until {until:%H:%M} UTC")

    def _worth_retrying(self, error: BaseException) -> bool:
        return (
            isinstance(error, UnavailableError)
            and error.retry_after <= self.settings.longest_wait_seconds
        )

    def _wait(self, call: RetryCallState) -> float:
        error = cast(UnavailableError, call.outcome and call.outcome.exception())
        growing = wait_exponential(
            self.settings.first_wait_seconds, self.settings.longest_wait_seconds
        )
        return max(growing(call), error.retry_after)

    async def _attempt(self, url: str, credentials: Mapping[str, str], quota: int | None) -> bytes:
        if quota and not self.from_mirror:
            now = self.clock.now()
            if not await source_requests.spend_quota(self.database, self.source, quota, now):
                raise SourceError(f"the quota of {quota} requests a day is used up")
        cached = None if credentials else await self._cached(url)
        headers = {"Accept-Encoding": "gzip", **_conditions(cached), **credentials}
        request = self.client.build_request("GET", url, headers=headers)
        try:
            # httpx's timeouts are per read, so alone they let a slow drip run for ever.
            async with asyncio.timeout(self.settings.deadline_seconds):
                async with aclosing(await self._follow(request, credentials)) as response:
                    if cached and response.status_code == httpx.codes.NOT_MODIFIED:
                        return cached.body
                    body = await self._body(response)
        except (TimeoutError, httpx.TimeoutException):
            raise UnavailableError("timed out") from None
        except httpx.TransportError as error:
            # The kind alone: the text of an error can quote a header.
            raise UnavailableError(f"connection failed ({type(error).__name__})") from None
        etag, modified = response.headers.get("ETag"), response.headers.get("Last-Modified")
        if (etag or modified) and not credentials:
            packed = await asyncio.to_thread(gzip.compress, body, 1)
            self.downloads[url] = Download(etag, modified, packed)
        return body

    async def _cached(self, url: str) -> Download | None:
        """With its body unpacked. A damaged one is fetched whole again."""
        if cached := await source_requests.cached(self.database, url):
            with suppress(OSError, EOFError, zlib.error):
                return replace(cached, body=await asyncio.to_thread(gzip.decompress, cached.body))
        return None

    async def _follow(
        self, request: httpx.Request, credentials: Mapping[str, str]
    ) -> httpx.Response:
        # httpx would read a redirect's body without limit, and pass a key header to any host.
        home = request.url
        for _ in range(MAX_REDIRECTS + 1):
            response = await self.client.send(request, stream=True, follow_redirects=False)
            if not response.next_request:
                return response
            await response.aclose()
            request = response.next_request
            if request.url.scheme not in {"https", home.scheme}:
                raise SourceError("redirected to an insecure address")
            if request.url.netloc != home.netloc:
                for header in credentials:
                    request.headers.pop(header, None)
        raise SourceError("too many redirects")

    async def _body(self, response: httpx.Response) -> bytes:
        status = response.status_code
        if status in PASSING_STATUSES:
            raise UnavailableError(f"HTTP {status}", retry_after(response, self.clock.now()))
        if status != httpx.codes.OK:
            raise StatusError(status)
        return await read_body(response, self.settings.download_megabytes)


async def read_body(response: httpx.Response, megabytes: float) -> bytes:
    """Of a streamed response to a request that accepts gzip at most."""
    limit = int(megabytes * 1_000_000)
    too_big = SourceError(f"the download is over the limit of {megabytes:g} MB")
    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise too_big
    chunks, size = [], 0
    # The raw stream, since httpx would inflate it without limit.
    async for chunk in cast(httpx.AsyncByteStream, response.stream):
        size += len(chunk)
        if size > limit:
            raise too_big
        chunks.append(chunk)
    body = await asyncio.to_thread(_inflated, chunks, limit)
    if len(body) > limit:
        raise too_big
    return body


def retry_after(response: httpx.Response, now: datetime) -> float:
    """The seconds that the server asks to wait."""
    value = response.headers.get("Retry-After", "").strip()
    seconds = 0.0
    if value.replace(".", "", 1).isdecimal():
        seconds = float(value)
    elif resets := re.findall(SPENT_QUOTA, response.headers.get("RateLimit", "")):
        seconds = max(map(float, resets))
    else:
        with suppress(ValueError, OverflowError):
            moment = parsedate_to_datetime(value)
            moment = moment.replace(tzinfo=moment.tzinfo or UTC)
            seconds = (moment - now).total_seconds()
    return min(max(seconds, 0), LONGEST_PAUSE.total_seconds())


def _conditions(cached: Download | None) -> dict[str, str]:
    if not cached:
        return {}
    headers = {"If-None-Match": cached.etag, "If-Modified-Since": cached.last_modified}
    return {name: value for name, value in headers.items() if value and value.isascii()}


def _inflated(chunks: list[bytes], limit: int) -> bytes:
    """The body, cut off just past `limit`. Gzip is told by content: a mirror keeps no headers."""
    body = b"".join(chunks)
    if not body.startswith(GZIP_MAGIC):
        return body
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        body = inflater.decompress(body, limit + 1)
    except zlib.error:
        raise SourceError("the compressed download is damaged") from None
    if len(body) <= limit and not inflater.eof:
        raise SourceError("the compressed download is cut short")
    return body
