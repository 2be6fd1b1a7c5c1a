"""Scores as bytes, for the cache and for the way back from a child process.

The form is chosen for the process that reads it. Rows share their repeated words, what few
commands need stays packed, and commands are answered between one small step and the next.
"""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from msgspec import DecodeError, Raw, msgpack

from bot.leaderboards.packed import Column, PackedValues, pack, unpack
from bot.leaderboards.snapshot import Scored
from scoring.catalogue.entries import Model, Result
from scoring.methods.ability_types import Estimate
from scoring.methods.tables import Table
from scoring.records import SourceRow

ROWS_PER_STEP = 200
_ROW_FIELDS = {field.name: field.type for field in fields(SourceRow)}
_RESULT_FIELDS = {field.name: field.type for field in fields(Result) if field.name != "row"}

Item = TypeVar("Item")


class _Parts(NamedTuple):
    rest: bytes
    rows: dict[str, Column]
    results: dict[str, Column]
    models: dict[str, bytes]
    estimates: dict[str, bytes]
    tables: dict[str, dict[str, bytes]]


def encode(scored: Scored) -> bytes:
    catalogue, standings = scored.catalogue, scored.standings
    rest = Scored(
        replace(catalogue, results=(), models={}),
        replace(standings, tables={}, abilities=replace(standings.abilities, estimates={})),
    )
    rows = [result.row for result in catalogue.results]
    parts = _Parts(
        pack(rest),
        {name: Column.of(rows, name) for name in _ROW_FIELDS},
        {name: Column.of(catalogue.results, name) for name in _RESULT_FIELDS},
        _each_packed(catalogue.models),
        _each_packed(standings.abilities.estimates),
        {board: _each_packed(tables) for board, tables in standings.tables.items()},
    )
    return msgpack.encode(parts)


async def decode(content: bytes | Raw) -> Scored:
    """Raises `msgspec.DecodeError` for anything that `encode` did not write."""
    parts = msgpack.decode(content, type=_Parts)
    if (parts.rows.keys(), parts.results.keys()) != (_ROW_FIELDS.keys(), _RESULT_FIELDS.keys()):
        raise DecodeError("The rows have other fields")
    rest = unpack(parts.rest, Scored)
    rows = map(SourceRow, *await _columns(parts.rows, _ROW_FIELDS))
    results = map(Result, rows, *await _columns(parts.results, _RESULT_FIELDS))
    models = ((key, unpack(model, Model)) for key, model in parts.models.items())
    catalogue = replace(
        rest.catalogue,
        results=tuple(await _in_steps(results, ROWS_PER_STEP)),
        models=dict(await _in_steps(models, ROWS_PER_STEP // 10)),
    )
    abilities = replace(rest.standings.abilities, estimates=PackedValues(parts.estimates, Estimate))
    standings = replace(
        rest.standings,
        tables={board: PackedValues(tables, Table) for board, tables in parts.tables.items()},
        abilities=abilities,
    )
    return Scored(catalogue, standings)


def _each_packed(values: Mapping[str, object]) -> dict[str, bytes]:
    return {key: pack(value) for key, value in values.items()}


async def _columns(columns: Mapping[str, Column], kinds: Mapping[str, Any]) -> list[list[Any]]:
    return await _in_steps((columns[name].values(kind) for name, kind in kinds.items()), 1)


async def _in_steps(items: Iterator[Item], size: int) -> list[Item]:
    made: list[Item] = []
    while step := list(islice(items, size)):
        made += step
        await asyncio.sleep(0)
    return made
