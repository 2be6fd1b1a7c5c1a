"""Where in a TOML file a key is written, which tomllib does not say."""

import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

KeyPath = tuple[str | int, ...]


def line_of(text: str, path: KeyPath) -> int | None:
    """Of the key or, if the file lacks it, of the nearest table above it. `text` must be valid."""
    lines = text.split("\n")
    starts = [*_statement_starts(lines), len(lines)]

    def depth_before(start: int) -> int:
        return _depth(tomllib.loads("\n".join(lines[:start])), path)

    deepest = depth_before(len(lines))
    return starts[bisect_left(starts, deepest, key=depth_before) - 1] + 1 if deepest else None


def _statement_starts(lines: Sequence[str]) -> Iterator[int]:
    """A statement ends with the first line at which it is valid TOML by itself."""
    start = 0
    for end, line in enumerate(lines, 1):
        if end == start + 1 or any(closer in line for closer in ("]", "}", '"""', "'''")):
            with suppress(tomllib.TOMLDecodeError):
                tomllib.loads("\n".join(lines[start:end]))
                yield start
                start = end


def _depth(values: Any, path: KeyPath) -> int:
    for depth, part in enumerate(path):
        try:
            values = values[part]
        except (LookupError, TypeError):
            return depth
    return len(path)
