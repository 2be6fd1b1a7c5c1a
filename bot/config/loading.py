"""Read the defaults, lay the operator's file over them, and name the key at fault."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.config.defaults import overlaid, read_defaults
from bot.config.model import Config
from bot.errors import UserError
from bot.text_files import read_text

MAX_CONFIG_BYTES = 1_000_000
_BACKSLASHES = (
    r"Between double quotes a backslash starts an escape. Use single quotes, as in 'D:\backups'."
)


def load_config(path: Path | None = None, overrides: Mapping[str, Any] | None = None) -> Config:
    """The defaults, then the file at `path`, then `overrides`."""
    values = read_defaults()
    if path:
        values = overlaid(values, _read(path))
    values = overlaid(values, overrides or {})
    try:
        return Config.model_validate(values, context={"folder": path.parent if path else None})
    except ValidationError as error:
        faults = "; ".join(_describe(fault) for fault in error.errors()[:3])
        raise UserError(f"{path or 'Config'}: {faults}") from None


def _read(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_CONFIG_BYTES)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}{_hint(text, error)}") from None
    for key, value in _strings(values):
        # Prose may run over several lines. A path or an address may not.
        allowed = "" if key.endswith(("dir", "file", "url")) else "\n\t"
        if odd := [char for char in value if char < " " and char not in allowed]:
            raise UserError(f"{path}: {key} holds the control character {odd[0]!r}. {_BACKSLASHES}")
    return values


def _hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    if re.search(r'"[^"]*\\', line):
        return f". {_BACKSLASHES}"
    if re.search("[“”‘’]", line):
        return '. Use straight quotes, such as ", in place of curly ones.'
    return ""


def _strings(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, key)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _strings(item, f"{key}.{name}" if key else name)


def _describe(fault: ErrorDetails) -> str:
    path = [str(part) for part in fault["loc"]]
    key = ".".join(path)
    if fault["type"] in {"extra_forbidden", "unexpected_keyword_argument"}:
        siblings: Any = read_defaults()
        for part in path[:-1]:
            siblings = siblings.get(part, {}) if isinstance(siblings, dict) else {}
        near = difflib.get_close_matches(path[-1], list(siblings), n=1)
        return f"unknown key {key}" + (f" (did you mean {near[0]}?)" if near else "")
    message = fault["msg"].removeprefix("Value error, ")
    if not isinstance(fault["input"], dict):
        message += f", not {fault['input']!r}"
    return f"{key}: {message}" if key else message
