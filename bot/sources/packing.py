"""Records as gzipped JSON Lines, in the database and in the starter snapshot alike.

A line at a time, so that a large board never holds the GIL for long.
"""

import gzip
import io
from collections.abc import Iterable
from typing import TypeVar

import msgspec

from scoring.records import AnyRecord, Benchmark

Record = TypeVar("Record", bound=AnyRecord)


def pack(records: Iterable[AnyRecord], level: int = 1) -> bytes:
    lines = b"\n".join([msgspec.json.encode(record) for record in records])
    return gzip.compress(lines, level, mtime=0)


def unpack(packed: bytes, kind: type[Record]) -> list[Record]:
    decoder = msgspec.json.Decoder(kind)
    return [decoder.decode(line) for line in io.BytesIO(gzip.decompress(packed))]


def pack_benchmarks(benchmarks: dict[str, Benchmark]) -> bytes:
    return msgspec.json.encode(benchmarks)


def unpack_benchmarks(packed: bytes) -> dict[str, Benchmark]:
    return msgspec.json.decode(packed, type=dict[str, Benchmark])
