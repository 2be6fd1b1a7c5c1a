"""Text as sentences of plain words."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

# The longest post that any of the networks allows.
MAX_CHARACTERS = 40_000

PAUSES = frozenset(",;:()—")

_INVISIBLE = str.maketrans("\u00b4\r", "'\n", "\u00ad\u200b\u200c\u200d\u2060\ufeff*`")
_NOT_THE_WRITERS = re.compile(r"^ {0,3}>.*|https?://\S+", re.MULTILINE)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[’‘]", "'"),
        (r"\bchat[ -]gpt", "chatgpt"),
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\bain'?t\b", "is not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|could|would|should)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "i am"),
        (r"\bive\b", "i have"),
        (r"\b(it|that|what)s\b", r"\1 is"),
        (r"\b(claude|codex|gemini|chatgpt|grok)s\b", r"\1 is"),
        (r"\blet's\b", "let us"),
        (r"'s\b", " is"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"\bvs\.", "vs"),
        (r"\b(better|worse|smarter|dumber|faster|slower|cheaper) then\b", r"\1 than"),
        (r" [-–] |--|\.\.+|…", " — "),
        (r"([a-z][- ]?\d)[-_,](\d)\b", r"\1.\2"),
        (r"([a-z])\1{2,}", r"\1\1"),
    )
]
_TOKEN = re.compile(
    r"""
    \b(?:o[134]|4o|r1)\b | \d{1,2}/10\b | /s\b
    | \$?\d+(?:\.\d+)*(?:%|[bkx]\b)?
    | [@\#]?[^\W\d_]+
    | -> | >{1,3} | <{1,2} | [.!?\n]+ | [,;:()—/&→] | [\u2600-\u27bf\U0001f300-\U0001faff]
    """,
    re.VERBOSE,
)


class PostSentence(NamedTuple):
    words: list[str]
    ending: str


def own_words(text: str) -> str:
    """The text without its code, links and quoted lines."""
    prose = " ".join(text[:MAX_CHARACTERS].split("```")[::2]).translate(_INVISIBLE)
    return _NOT_THE_WRITERS.sub(" ", unicodedata.normalize("NFKC", prose)[:MAX_CHARACTERS])


def sentences(text: str) -> Iterator[PostSentence]:
    words: list[str] = []
    for token in tokens(own_words(text)):
        if token[0] not in ".!?\n":
            words.append(token)
        elif words:
            yield PostSentence(words, token)
            words = []
    if words:
        yield PostSentence(words, "")


def tokens(text: str) -> list[str]:
    text = text.lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return [token.removeprefix("#") for token in _TOKEN.findall(text)]
