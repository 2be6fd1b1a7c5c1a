"""The values that hold until an operator's file says otherwise."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parents[2]
# Tables that describe the world. Each lies beside the code that uses it, and has the config's keys.
TABLES = (
    "bot/sources/benchmarks.toml",
    "bot/sources/providers/boards.toml",
    "bot/status/pages.toml",
    "scoring/catalogue/models.toml",
    "scoring/methods/boards.toml",
    "scoring/quantisations.toml",
)


def read_defaults() -> dict[str, Any]:
    packaged = Path(__file__).with_name("config.toml")
    settings = packaged if packaged.exists() else _ROOT / "config.toml"
    values: dict[str, Any] = {}
    for path in (settings, *(_ROOT / table for table in TABLES)):
        values = overlaid(values, tomllib.loads(path.read_text(encoding="utf-8")))
    return values


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Any other value replaces the one under it."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overlaid(base[key], value) if both_tables else value
    return merged
