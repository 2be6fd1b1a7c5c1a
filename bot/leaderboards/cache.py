"""Scores that are kept for as long as the figures behind them stay the same.

A refresh that finds the same figures still moves the times at which they were seen. Replacing
those costs a small part of scoring again.
"""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from msgspec import DecodeError, Raw, msgpack

from bot.leaderboards import encoding
from bot.leaderboards.snapshot import Scored
from scoring.catalogue.entries import Model, Price
from storage import snapshots
from storage.database import Database


class _Entry(NamedTuple):
    times: list[datetime]
    scores: Raw


async def save(database: Database, key: str, times: list[datetime], scored: Scored) -> None:
    entry = _Entry(times, Raw(await asyncio.to_thread(encoding.encode, scored)))
    await snapshots.save(database, key, msgpack.encode(entry))


async def load(database: Database, key: str, times: Sequence[datetime]) -> Scored | None:
    """The scores that were saved under `key`, if it was with these times."""
    entry = await _entry(database, key)
    return await _scores(entry) if entry and entry.times == times else None


async def load_seen_again(database: Database, key: str, times: Sequence[datetime]) -> Scored | None:
    """The scores that were saved under `key`, with each of their times moved to that in `times`."""
    entry = await _entry(database, key)
    if not entry or len(entry.times) != len(times):
        return None
    pairs = set(zip(entry.times, times, strict=True))
    moves = dict(pairs)
    if len(moves) < len(pairs):
        return None  # records that shared a time no longer do, and cannot be told apart
    scored = await _scores(entry)
    return scored and await asyncio.to_thread(_seen_again, scored, moves)


async def load_last(database: Database) -> Scored | None:
    """Whatever was saved last, even if its figures have changed since."""
    entry = await _entry(database, None)
    return entry and await _scores(entry)


async def _entry(database: Database, key: str | None) -> _Entry | None:
    content = await snapshots.load(database, key)
    try:
        return None if content is None else msgpack.decode(content, type=_Entry)
    except DecodeError:
        return None


async def _scores(entry: _Entry) -> Scored | None:
    try:
        return await encoding.decode(entry.scores)
    except DecodeError:
        return None


def _seen_again(scored: Scored, moves: Mapping[datetime, datetime]) -> Scored:
    def price(old: Price) -> Price:
        return replace(old, observed_at=moves.get(old.observed_at, old.observed_at))

    def model(old: Model) -> Model:
        return replace(
            old,
            official=old.official and price(old.official),
            cheapest=old.cheapest and price(old.cheapest),
            batch=old.batch and price(old.batch),
            offers=tuple(map(price, old.offers)),
            free_routes=tuple(map(price, old.free_routes)),
        )

    catalogue = scored.catalogue
    results = tuple(
        replace(old, row=replace(old.row, fetched_at=moves.get(seen, seen)))
        for old in catalogue.results
        for seen in [old.row.fetched_at]
    )
    models = {key: model(old) for key, old in catalogue.models.items()}
    return Scored(replace(catalogue, results=results, models=models), scored.standings)
