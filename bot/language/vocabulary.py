"""The phrases in english/, as patterns that match whole words of casefolded text."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_ANY_WORDS = re.compile(r"\(\?:\\w\+\[ -\]\)(?:\?|\{\d,\d\})|(?<=\[ -\])\\w\+(?=[|)])")


@cache
def sections() -> dict[str, dict[str, str]]:
    merged: dict[str, dict[str, str]] = {}
    for file in sorted(Path(__file__).with_name("english").glob("*.toml")):
        for name, lists in tomllib.loads(file.read_text(encoding="utf-8")).items():
            merged.setdefault(name, {}).update(lists)
    return merged


@cache
def phrases(section: str, key: str) -> re.Pattern[str]:
    """Where an entry lets any words stand between its own, those are a group."""
    pattern = _ANY_WORDS.sub(r"(\g<0>)", any_of(section, key))
    return re.compile(rf"(?<![\w.]){pattern}(?!\w)")


def is_in(section: str, key: str, words: str) -> bool:
    return phrases(section, key).fullmatch(words) is not None


def spans_of(section: str, key: str, text: str) -> Iterator[tuple[int, int]]:
    """Where the list's own words stand, without the others between them."""
    for match in phrases(section, key).finditer(text):
        start, end = match.span()
        for gap_start, gap_end in sorted(map(match.span, range(1, len(match.groups()) + 1))):
            if start <= gap_start < gap_end <= end:
                yield start, gap_start
                start = gap_end
        yield start, end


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
    return listed_entries(sections()[section][key])


def listed_entries(listed: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(r", |,?\n", listed))))


def _expanded(listed: str) -> str:
    pattern = "|".join(entry.replace(" ", "[ -]") for entry in listed_entries(listed))
    whole = re.sub(
        r"(?<!\(\?)<(\w+)>", lambda part: _expanded(sections()["parts"][part[1]]), pattern
    )
    return f"(?:{whole})"
