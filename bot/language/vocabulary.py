"""The phrases in vocabulary.toml, as patterns that match whole words of casefolded text."""

import re
import tomllib
from functools import cache
from pathlib import Path


@cache
def sections() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))


@cache
def phrases(section: str, key: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.]){any_of(section, key)}(?!\w)")


def any_of(section: str, *keys: str) -> str:
    """A part of a pattern. With no keys, for every list in the section."""
    lists = sections()[section]
    return _expanded("\n".join(lists[key] for key in keys or lists))


@cache
def choice_of(section: str) -> re.Pattern[str]:
    """Matches any list of the section, where it is told to. `lastgroup` is that list's key."""
    lists = "|".join(f"(?P<{key}>{any_of(section, key)})" for key in sections()[section])
    return re.compile(rf"(?:{lists})(?:(?<![a-z])|(?![a-z]))")


def compile_all() -> list[re.Pattern[str]]:
    return [
        phrases(name, key) for name in sections().keys() - {"parts"} for key in sections()[name]
    ]


def is_listed(word: str) -> bool:
    return any(pattern.fullmatch(word) for pattern in compile_all())


def entries(section: str, key: str) -> list[str]:
    return _entries(sections()[section][key])


def _entries(listed: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(r", |,?\n", listed))))


def _expanded(listed: str) -> str:
    pattern = "|".join(entry.replace(" ", "[ -]") for entry in _entries(listed))
    whole = re.sub(
        r"(?<!\(\?)<(\w+)>", lambda part: _expanded(sections()["parts"][part[1]]), pattern
    )
    return f"(?:{whole})"
