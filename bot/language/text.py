"""Typed text in one plain form, which remembers where each of its letters came from."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scoring.names.words import PLUS

PUNCTUATION = "\"'“”‘’`*,;.!?"

_CAPITALS = re.compile(r"[^\x00-@\[-\x7f]+")
_HYPHENS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-") | {"’": "'"})
# Markdown's marks around words, but not those within "2*3090" or "q4_k_m".
_EMPHASIS = r"(?<![^\W_])[*_`]|[*_`](?![^\W_])|~~|\|\|"
_POSSESSIVE = r"(?<=\d)(?<!\d{3})s\b|(?<!hat)(?<!who)(?<!how)(?<!it)(?<!ere)(?<!why)(?<!\d{4})'s\b"
# Before an option, as in "--open". Phones turn two hyphens into a dash.
_DASHES = r"(?<!\S)[-—]+(?=[a-z])"
_NOISE = re.compile(f"{_EMPHASIS}|{_POSSESSIVE}|{_DASHES}|'")


class Folded(NamedTuple):
    text: str
    origins: Sequence[int]  # for each letter, its offset in what was typed

    def replaced(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Folded":
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for match in pattern.finditer(self.text):
            word, old = new(match), self.origins[match.start() : match.end()]
            pieces += [self.text[done : match.start()], word]
            origins += self.origins[done : match.start()]
            origins += old if len(word) == len(old) and word[:1] != " " else _spread(word, old)
            done = match.end()
        return Folded("".join([*pieces, self.text[done:]]), [*origins, *self.origins[done:]])


def _spread(word: str, old: Sequence[int]) -> list[int]:
    """Spaces around it aside, a new word begins and ends where the old one did."""
    if len(word.strip()) == len(old):
        before = len(word) - len(word.lstrip())
        return [*[old[0]] * before, *old, *[old[-1]] * (len(word) - before - len(old))]
    last = max(0, len(word.rstrip()) - 1)
    return [old[0]] * last + [old[-1]] * (len(word) - last)


def folded(typed: str) -> Folded:
    """In lower case, with no apostrophes and no Markdown."""
    text = Folded(typed, range(len(typed)))
    text = text.replaced(_CAPITALS, lambda letters: letters[0].casefold().translate(_HYPHENS))
    return text.replaced(_NOISE, lambda _: "").replaced(PLUS, lambda plus: f"{plus[1]} plus")


def tidy(text: str) -> str:
    """Single spaces, plain forms of look-alike characters, and nothing invisible."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def plain(word: str) -> str:
    return word.casefold().strip(PUNCTUATION)


def quoted(text: str) -> str:
    """What someone typed, short enough to repeat to them."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def nearest(word: str, known: Iterable[str], limit: int = 3) -> list[str]:
    return difflib.get_close_matches(word.casefold(), sorted(known), n=limit, cutoff=0.75)
