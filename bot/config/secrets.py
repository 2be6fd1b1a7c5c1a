"""Tokens and keys, from the environment or a .env file."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path

from bot.text_files import read_text

MAX_ENV_BYTES = 1_000_000


@dataclass(frozen=True, repr=False)
class Secrets:
    """Each field is the variable of the same name in capitals. Empty means not set."""

    discord_token: str = ""
    telegram_token: str = ""
    aa_api_key: str = ""
    reddit_client_id: str = ""
    reddit_client_secret: str = ""
    reddit_username: str = ""
    x_bearer_token: str = ""
    bluesky_handle: str = ""
    bluesky_app_password: str = ""
    sharprank_voter_key: str = ""

    def values(self) -> list[str]:
        """Every secret that is set, for redacting logs."""
        return [value for field in fields(self) if (value := getattr(self, field.name))]


# A chat platform's token is NAME_token, where the name is one word.
CHAT_PLATFORMS = tuple(
    name
    for name, _, kind in (field.name.partition("_") for field in fields(Secrets))
    if kind == "token"
)


def load_secrets(env_file: Path = Path(".env"), environ: Mapping[str, str] = os.environ) -> Secrets:
    """The environment wins over the file."""
    saved, _ = read_env_file(env_file)
    names = [field.name.upper() for field in fields(Secrets)]
    values = [environ.get(name) or saved.get(name) or "" for name in names]
    # Pasted tokens often bring spaces or quotes along, and `docker --env-file` keeps both.
    return Secrets(*(value.strip().strip("\"'“”") for value in values))


def read_env_file(env_file: Path) -> tuple[dict[str, str], list[int]]:
    """Its values, and the numbers of the lines that set nothing although they are no comments."""
    if not env_file.is_file():
        return {}, []
    from dotenv.parser import parse_stream

    values, unreadable = {}, []
    for line in parse_stream(io.StringIO(read_text(env_file, MAX_ENV_BYTES))):
        if line.error or (line.key and line.value is None):
            text = line.original.string
            unreadable.append(line.original.line + text.count("\n", 0, -len(text.lstrip())))
        # An empty line from the example must not undo a filled one above it.
        elif line.key and line.value:
            values[line.key] = line.value
    return values, unreadable
