"""A question's slips and slang, put right."""

import re
from collections.abc import Iterable, Iterator, Mapping

from bot.language.text import Folded
from bot.language.vocabulary import phrases

# In a shorter word, a letter more or less too often makes another word.
_LEAST_FOR_A_LOST_LETTER = 6
_WORD = re.compile(r"\b[a-z]{2,20}\b")


class Speller:
    """Mends swapped neighbours, and in long words a letter lost or added. Never a wrong letter,
    which would turn "coming" into "coding"."""

    def __init__(self, words: Iterable[str], nicknames: Mapping[str, str]) -> None:
        self._nicknames = nicknames
        self._known = {word for word in words if len(word) >= 4}
        self._slips = {slip: word for word in sorted(self._known) for slip in _slips(word)}

    def mended(self, text: Folded) -> Folded:
        return text.replaced(_WORD, lambda word: self._mended(word[0]))

    def _mended(self, word: str) -> str:
        if word in self._known or word in self._nicknames or len(word) < 4:
            return self._nicknames.get(word, word)
        shorter = (less for less in _less_one(word) if len(less) >= _LEAST_FOR_A_LOST_LETTER)
        meant = self._slips.get(word) or next(filter(self._known.__contains__, shorter), None)
        return meant if meant and not phrases("words", "unmended").fullmatch(word) else word


def _slips(word: str) -> Iterator[str]:
    for at in range(1, len(word) - 1):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    if len(word) >= _LEAST_FOR_A_LOST_LETTER:
        yield from _less_one(word)


def _less_one(word: str) -> Iterator[str]:
    return (word[:at] + word[at + 1 :] for at in range(1, len(word)))
