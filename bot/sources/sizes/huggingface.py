"""What Hugging Face tells of a repository: its parameter count, and its model's design."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

import msgspec

from bot.config.local import HubSettings
from bot.sources import cells
from bot.sources.errors import SourceError, StatusError, UnavailableError
from bot.sources.fetcher import Fetcher
from bot.sources.payloads import decode_json
from scoring.architecture import Shape, shape_of
from scoring.sizes import FEWEST_PARAMETERS, MOST_PARAMETERS
from storage import hub_counts
from storage.hub_counts import COUNTS, Answer

log = logging.getLogger(__name__)

SOURCE = "huggingface"
# It answers 401 for a repository that does not exist, so as not to reveal private ones.
_ABSENT = {401, 403, 404, 410}
_LARGEST_CONFIG = 2**20  # bytes
# An integer tensor may hold several packed weights in each element.
_MOST_IN_INTEGERS = 0.05
# One bad repository must not hold up the rest, but this many are a refusal.
_MOST_FAILURES = 3


class _Tensors(msgspec.Struct):
    total: object = None
    parameters: dict[str, object] = {}


class _Repository(msgspec.Struct):
    id: str
    safetensors: _Tensors | None = None


def parse(body: bytes) -> int | None:
    tensors = decode_json(body, _Repository).safetensors
    total = cells.count(tensors.total) if tensors else None
    if not tensors or not total or not FEWEST_PARAMETERS <= total <= MOST_PARAMETERS:
        return None
    integers = (count for kind, count in tensors.parameters.items() if kind.startswith(("I", "U")))
    packed = sum(cells.count(count) or 0 for count in integers)
    return total if packed <= _MOST_IN_INTEGERS * total else None


def parse_config(body: bytes) -> Shape | None:
    if len(body) > _LARGEST_CONFIG:
        return None
    with suppress(SourceError):
        return shape_of(decode_json(body, dict[str, Any]))
    return None


async def ask_the_hub(
    fetcher: Fetcher, settings: HubSettings, wanted: Iterable[Sequence[str]], kind: str = COUNTS
) -> int:
    """`wanted` has each model's repositories, most wanted first. Returns how many were found.

    One request at a time, and none once the site is in trouble: the next refresh carries on.
    """
    known, now = await hub_counts.load(fetcher.database, kind), fetcher.clock.now()
    kept = timedelta(days=settings.miss_days)
    settled = {
        name for name, one in known.items() if one.is_usable or abs(now - one.asked_at) < kept
    }
    live, asked, found, failures = not fetcher.from_mirror, 0, 0, 0
    for repositories in wanted:
        for name in (name for name in repositories if name not in settled):
            if live and asked >= settings.requests_per_refresh:
                return found
            if live and asked:
                await asyncio.sleep(settings.pause_seconds)
            asked += 1
            try:
                answer = await _answer(fetcher, settings, name, kind)
            except SourceError as error:
                log.warning("Hugging Face gave no answer for %s: %s", name, error)
                failures += 1
                if live and (isinstance(error, UnavailableError) or failures == _MOST_FAILURES):
                    return found
                continue
            settled.add(name)
            # What a mirror lacks, the real site may have.
            if answer.is_usable or live:
                await hub_counts.save(fetcher.database, name, answer, kind)
            if answer.is_usable:
                found += 1
                break
    return found


async def _answer(fetcher: Fetcher, settings: HubSettings, name: str, kind: str) -> Answer:
    now = fetcher.clock.now()
    try:
        if kind == COUNTS:
            return Answer(parse(await fetcher.get(f"{settings.url}/{name}")), now)
        url = f"{settings.files_url}/{name}/raw/main/config.json"
        return Answer(None, now, parse_config(await fetcher.get(url)))
    except StatusError as error:
        if error.status in _ABSENT:
            return Answer(None, now)
        raise
