"""Find what an operator meant to set, in .env or the environment, that the bot does not read."""

import difflib
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from pathlib import Path

from bot.config.secrets import CHAT_PLATFORMS, Secrets, read_env_file

# These are read before the file is, so only the environment can give them.
OPTIONS = tuple(f"SHARPRANK_{name}" for name in ("CONFIG", "DATA_DIR", "LOG_LEVEL", "MONITOR_PORT"))
_SECRETS = tuple(field.name.upper() for field in fields(Secrets))
_CHAT_TOKENS = tuple(f"{name.upper()}_TOKEN" for name in CHAT_PLATFORMS)
_SLIP_SIMILARITY = 0.88
# Words that tutorials use for the same thing.
_FILLERS = re.compile(r"SHARPRANK|BOT|API|APP|TOKEN|KEY|[\W_]")


def ignored_settings(
    env_file: Path = Path(".env"), environ: Mapping[str, str] = os.environ
) -> Iterator[str]:
    """A line for each. Values are never quoted, nor is a name that could be a pasted secret."""
    saved, unreadable = read_env_file(env_file)
    for number in unreadable:
        yield f"Line {number} of {env_file} is ignored: write it as NAME=value."
    if not env_file.exists() and Path(f"{env_file}.txt").is_file():
        yield f"{env_file}.txt is ignored: rename it to {env_file}."
    for name in saved.keys() & OPTIONS - environ.keys():
        yield f"{name} in {env_file} is ignored: set it in the environment, or give its flag."
    unset = [name for name in _SECRETS if not (environ.get(name) or saved.get(name))]
    for place, values in ((env_file, saved), ("the environment", environ)):
        for name, value in values.items():
            if value and name not in _SECRETS and (meant := _meant(name)) in unset:
                yield f"{name} in {place} is ignored: the name must be {meant}."
    if set(_CHAT_TOKENS) <= set(unset):
        for name in saved:
            if name.upper() in {"TOKEN", "BOT_TOKEN"}:
                yield f"{name} in {env_file} is ignored: name it {' or '.join(_CHAT_TOKENS)}."


def _meant(name: str) -> str | None:
    name = name.upper()
    for known in _SECRETS:
        is_secret = re.search("TOKEN|KEY|PASSWORD", name)
        if is_secret and _FILLERS.sub("", name) == _FILLERS.sub("", known):
            return known
    return next(iter(difflib.get_close_matches(name, _SECRETS, 1, _SLIP_SIMILARITY)), None)
