"""The words of a text, as far as they matter to names."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from scoring.identity.words import is_size, version_of

_WORD = re.compile(
    r"""
    [a-z]{2,}(?=\d)
    | (?:\d+x)?\d+(?:\.\d+)?[bmt](?![a-z])           # a size
    | [a-z]?\d[-_,]\d(?![\d.,]?\d|[a-z])             # 4-5 and 4,5 are version 4.5
    | [a-z]?\d+(?:[.,]\d+)*(?:[a-z](?![a-z]))?%?
    | [^\W\d_]+ | [^\w\s-] | \n
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HYPHENS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"))
PLUS = re.compile(r"\b([A-Za-z])\+(?!\+)")
_SPLIT_VERSION = re.compile(r"(?<=\d)[-_,](?=\d$)")


class Word(NamedTuple):
    text: str
    capitalised: bool
    attached: bool  # no space comes before it
    start: int = 0
    end: int = 0


@dataclass(frozen=True)
class NameWords:
    """Words that decide whether a string of words names a model."""

    variants: frozenset[str]
    settings: frozenset[str]
    plans: frozenset[str]
    units: frozenset[str]
    plain: frozenset[str]
    continuing: frozenset[str]
    everyday: frozenset[str]
    on_ai: frozenset[str]
    off_topic: frozenset[str]
    stray: frozenset[str]
    makers: frozenset[str]
    nouns: frozenset[str]


def regular(text: str) -> str:
    """The text in which a word's `start` and `end` count."""
    return PLUS.sub(r"\1 plus", text.translate(_HYPHENS))


def split(text: str) -> list[Word]:
    """Words, versions and marks of punctuation. "GPT5,6-Sol" is gpt, 5.6 and sol."""
    text = regular(text)
    return [
        Word(
            _SPLIT_VERSION.sub(".", word[0].lower()),
            word[0].istitle(),
            word.start() > 0 and not text[word.start() - 1].isspace(),
            *word.span(),
        )
        for word in _WORD.finditer(text)
    ]


def is_version(word: str) -> bool:
    return version_of(word) is not None and not is_size(word)
