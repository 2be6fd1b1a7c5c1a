"""The lists in words.toml."""

import tomllib
from functools import cache
from pathlib import Path

from scoring.names.words import NameWords


@cache
def load_vocabulary() -> NameWords:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return NameWords(**{name: frozenset(words.split()) for name, words in lists.items()})
