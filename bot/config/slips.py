"""Mistakes in an operator's file that the config's types would let through."""

import difflib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, get_origin

from pydantic import BaseModel

from bot.config.defaults import read_defaults
from bot.config.model import Config
from bot.config.places import KeyPath

BACKSLASHES = (
    r"Between double quotes a backslash starts an escape. Use single quotes, as in 'D:\backups'."
)
# Past these, dates and sums overflow.
SMALLEST, LARGEST = 1e-6, 1e9
LONGEST = {"days": 365_000, "hours": 8_760_000, "minutes": 525_600_000}
_SLIP_SIMILARITY = 0.85


class Slip(NamedTuple):
    path: KeyPath
    message: str


def dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def odd_values(values: Mapping[str, Any]) -> Iterator[Slip]:
    for path, value in _leaves(values):
        key = dotted(path)
        name = next(part for part in reversed(path) if isinstance(part, str))
        if isinstance(value, str):
            # Prose may run over several lines. A path or an address may not.
            allowed = "" if name.endswith(("dir", "file", "url")) else "\n\t"
            if odd := [char for char in value if char < " " and char not in allowed]:
                yield Slip(path, f"{key} holds the control character {odd[0]!r}. {BACKSLASHES}")
        elif isinstance(value, int | float) and value:
            most = LONGEST.get(name.rpartition("_")[2], LARGEST)
            if abs(value) > most:
                yield Slip(path, f"{key} is too large: the most is {most:,.0f}")
            elif abs(value) < SMALLEST:
                yield Slip(path, f"{key} is too small: the least above 0 is {SMALLEST:f}")


def misread(
    values: Mapping[str, Any], read: object, defaults: Mapping[str, Any], table: KeyPath = ()
) -> Iterator[Slip]:
    """`read` is what was made of `values`. A table whose keys are free takes any setting in."""
    for name, value in values.items():
        path = (*table, name)
        made = read.get(name) if isinstance(read, dict) else getattr(read, name, None)
        if isinstance(value, dict):
            yield from misread(value, made, defaults.get(name, {}), path)
        elif isinstance(read, dict) and name not in defaults and (slip := misplaced(path, value)):
            yield slip
        elif isinstance(value, bool) and not isinstance(made, bool):
            yield Slip(path, f"{dotted(path)} takes a number, not true or false")


def misplaced(path: KeyPath, value: object) -> Slip | None:
    """If the key is a setting of another table."""
    *table, name = map(str, path)
    settings = _settings()
    meant = [name]
    if "_" in name:
        meant = difflib.get_close_matches(name.casefold(), settings, 1, _SLIP_SIMILARITY)
    homes = [
        f"[{home}]"
        for found in meant
        for home, default in settings.get(found, {}).items()
        # A single word may well be an alias's name, so its value has to fit too.
        if home != ".".join(table) and ("_" in name or _kind(value) is _kind(default))
    ]
    if not homes:
        return None
    where = f"[{'.'.join(table)}]" if table else "no table"
    choices = " or ".join(homes) if len(homes) <= 3 else f"a table such as {homes[0]}"
    return Slip(path, f"{name} stands under {where}, but {meant[0]} belongs under {choices}")


def _kind(value: object) -> type:
    return float if type(value) is int else type(value)


@cache
def _settings() -> dict[str, dict[str, object]]:
    """By each setting's name: the tables that have it, with its default in each."""
    found: dict[str, dict[str, object]] = {}

    def collect(model: type[BaseModel], defaults: Mapping[str, Any], table: KeyPath) -> None:
        for name, field in model.model_fields.items():
            kind = get_origin(field.annotation) or field.annotation
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                collect(kind, defaults[name], (*table, name))
            elif kind is not dict:
                found.setdefault(name, {})[dotted(table)] = defaults.get(name)

    collect(Config, read_defaults(), ())
    return found


def _leaves(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, object]]:
    if isinstance(value, list | dict):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, part))
    else:
        yield path, value
