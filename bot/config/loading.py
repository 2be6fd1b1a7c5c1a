"""Lay the operator's file over the defaults, and name the key and the line of any fault."""

import difflib
import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.config.defaults import overlaid, read_defaults
from bot.config.model import Config
from bot.config.places import line_of
from bot.config.slips import BACKSLASHES, Slip, dotted, misplaced, misread, odd_values
from bot.errors import UserError
from bot.text_files import read_text

MAX_CONFIG_BYTES = 1_000_000
MOST_FAULTS = 3


def load_config(path: Path | None = None, overrides: Mapping[str, Any] | None = None) -> Config:
    """The defaults, then the file at `path`, then `overrides`."""
    defaults = read_defaults()
    text = read_text(path, MAX_CONFIG_BYTES) if path else ""
    try:
        own = tomllib.loads(text)
        slips = list(odd_values(own))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not valid TOML: {_syntax_fault(text, error)}") from None
    values = overlaid(overlaid(defaults, own), overrides or {})
    try:
        config = Config.model_validate(values, context={"folder": path.parent if path else None})
    except ValidationError as error:
        slips = slips or [_slip(fault, defaults) for fault in error.errors()[:MOST_FAULTS]]
    else:
        slips = slips or list(misread(own, config, defaults))
        if not slips:
            return config
    raise UserError(f"{path or 'Config'}: {_with_lines(text, slips[:MOST_FAULTS])}")


def _with_lines(text: str, slips: Sequence[Slip]) -> str:
    placed = ((line_of(text, slip.path), slip.message) for slip in slips)
    return "; ".join(f"line {line}: {message}" if line else message for line, message in placed)


def _syntax_fault(text: str, error: Exception) -> str:
    if not isinstance(error, tomllib.TOMLDecodeError):
        # tomllib gives no place for these, and only a very long line can hold one.
        number, line = max(enumerate(text.split("\n"), 1), key=lambda pair: len(pair[1]))
        return (
            f"line {number}: {line.partition('=')[0].strip():.60} is too long or too deeply nested"
        )
    lines = text.rstrip("\n").split("\n")
    cause, _, place = str(error).rpartition(" (at ")
    found = re.search(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    # A list or a string that is left open fails on a later line than its key's.
    keys = (re.match(r"\s*(\[[^\],]*\]|[\w.\"-]+(?=\s*[=:]))", each) for each in lines[:number])
    key = [match[1] for match in keys if match][-1:]
    fault = (
        f"line {number}, at or after {key[0][:60]}: {cause}" if key else f"line {number}: {cause}"
    )
    if re.search(r'"[^"]*\\', line):
        return f"{fault}. {BACKSLASHES}"
    if re.search("[“”‘’]", line):
        return f'{fault}. Use straight quotes, such as ", in place of curly ones.'
    return fault


def _slip(fault: ErrorDetails, defaults: Mapping[str, Any]) -> Slip:
    path, value = fault["loc"], fault["input"]
    key, message = dotted(path), fault["msg"].removeprefix("Value error, ")
    siblings: Any = defaults
    for part in path[:-1]:
        siblings = siblings.get(part, {}) if isinstance(siblings, dict) else {}
    siblings = list(siblings) if isinstance(siblings, dict) else []
    if fault["type"] in {"extra_forbidden", "unexpected_keyword_argument"}:
        if near := difflib.get_close_matches(str(path[-1]), siblings, n=1, cutoff=0.8):
            return Slip(path, f"unknown key {key} (did you mean {near[0]}?)")
        return misplaced(path, value) or Slip(path, f"unknown key {key}")
    if isinstance(value, dict):
        # A rule about a whole table opens with the key that breaks it, if one does.
        within = re.findall(r'"([^"]+)"|([^."]+)', message.partition(" ")[0])
        path += tuple(quoted or bare for quoted, bare in within if fault["type"] == "value_error")
        return Slip(path, f"{key}: {message}" if key else message)
    if path[-1] not in siblings and (slip := misplaced(path, value)):
        return slip
    return Slip(path, f"{key}: {message}, not {value!r:.80}")
