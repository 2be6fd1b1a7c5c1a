"""What a text names. Building a query takes the terms that it uses, and the rest stay behind."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar

from bot.errors import UserError
from bot.language.text import PUNCTUATION, Folded, quoted
from bot.leaderboards.snapshot import Snapshot
from bot.wording.messages import any_of, say

Value = TypeVar("Value")

_BETWEEN_NOT_AND_LIMIT = {"a", "an", "on", "via", "from", "under"}
_ISNT = {"isnt", "arent", "aint"}


class Phrase(NamedTuple):
    """Words from one of the vocabulary's lists."""

    section: str
    key: str


class Quantisation(NamedTuple):
    name: str


class PageNumber(NamedTuple):
    number: int


class Top(NamedTuple):
    rows: int


class MakerGroup(NamedTuple):
    name: str


class Host(NamedTuple):
    """It has a status page, and perhaps no model."""

    maker: str


@dataclass(eq=False, slots=True)
class Term(Generic[Value]):
    value: Value  # a `str` for a word that is nothing else
    text: str  # folded
    start: int
    end: int
    used: bool = False


class Terms:
    def __init__(
        self,
        snapshot: Snapshot,
        typed: str,
        today: date,
        text: Folded,
        found: list[Term[Any]],
        *,
        is_translated: bool = False,
    ) -> None:
        self.snapshot = snapshot
        self.typed = typed
        self.today = today
        self.text = text.text
        self._origins = text.origins
        self.is_translated = is_translated
        self.all = found  # in the order of the text

    def as_typed(self, start: int, end: int) -> str:
        """What a stretch of `text` came from."""
        return self.typed[self._origins[start] : self._origins[end - 1] + 1]

    def with_instead(self, term: Term[Any], words: str) -> str:
        start, end = self._origins[term.start], self._origins[term.end - 1] + 1
        return f"{self.typed[:start]}{words}{self.typed[end:]}"

    def unused(self) -> list[Term[Any]]:
        return [term for term in self.all if not term.used]

    def of(self, kind: type[Value]) -> Iterator[Term[Value]]:
        """Those that are not yet used."""
        return (term for term in self.all if isinstance(term.value, kind) and not term.used)

    def take(
        self, kind: type[Value], fits: Callable[[Value], object] | None = None
    ) -> Value | None:
        """The first that fits."""
        for term in self.of(kind):
            if fits is None or fits(term.value):
                term.used = True
                return term.value
        return None

    def take_phrase(self, section: str, key: str) -> bool:
        """Every time that it is said."""
        said = [term for term in self.of(Phrase) if term.value == (section, key)]
        for term in said:
            term.used = True
        return bool(said)

    def is_denied(self, term: Term[Any]) -> bool:
        """As in "not on Azure"."""
        return self.denial_of(term) is not None

    def denial_of(self, term: Term[Any]) -> Term[Any] | None:
        before = (one for one in reversed(self.all) if one.end <= term.start)
        nearest = next((one for one in before if one.text not in _BETWEEN_NOT_AND_LIMIT), None)
        is_a_denial = nearest and (
            nearest.value == Phrase("limits", "not") or nearest.text in _ISNT
        )
        return nearest if is_a_denial else None

    def take_words(self, options: Mapping[str, Value]) -> dict[Value, str]:
        """The value of each word that is among `options`, with that word.

        "long context" is the one word "long-context".
        """
        found, left = {}, self.unused()
        for term, following in zip(left, [*left[1:], None], strict=False):
            pair = f"{term.text}-{following.text}" if following else ""
            word = pair if pair in options else term.text.replace(" ", "-")
            if word in options and not term.used:
                found[options[word]] = word
                term.used = True
                if following and word == pair:
                    following.used = True
        return found

    def take_one(self, options: Mapping[str, Value], what: str) -> Value | None:
        found = self.take_words(options)
        if len(found) > 1:
            raise UserError(_choose_one(what, any_of([*map(quoted, found.values())])))
        return next(iter(found), None)

    def says(self, *words: str) -> bool:
        """Takes any of these words."""
        return bool(self.take_words(dict.fromkeys(words, True)))

    def take_verbatim(self) -> str:
        """All that was typed but the terms taken so far, with every mark in it."""
        rest = self.typed
        for term in reversed(self.all):
            if term.used:
                start, end = self._origins[term.start], self._origins[term.end - 1] + 1
                rest = rest[:start].rstrip(f"{PUNCTUATION}-—") + rest[end:].lstrip(PUNCTUATION)
            term.used = True
        return " ".join(rest.split())

    def take_rest(self) -> str:
        """As it was typed, for an argument that is free text."""
        runs: list[list[int]] = []
        follows = False
        for term in self.all:
            if not term.used and follows:
                runs[-1][1] = term.end
            elif not term.used:
                runs.append([term.start, term.end])
            follows, term.used = not term.used, True
        return " ".join(self.as_typed(start, end) for start, end in runs)


def _choose_one(what: str, choices: str) -> str:
    return {
        "board": say("Choose one board: {choices}.", choices=choices),
        "method": say("Choose one method: {choices}.", choices=choices),
        "vote": say("Choose one vote: {choices}.", choices=choices),
    }.get(what, say("Choose one: {choices}.", choices=choices))
