"""Which models a post names. It may be about anything, so in doubt it names none."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.social.sentiment.words import own_words
from scoring.catalogue.entries import Model
from scoring.identity.words import is_size
from scoring.names.releases import flagship, plain_words, releases_named
from scoring.names.scanner import Context, Name, NameScanner
from scoring.names.words import Word, is_version, regular, split

# How far around a name to look for the capitals of a headline.
HEADLINE_REACH = 4

_BUILD_OR_QUANT = re.compile(r"\d{4}|\d{8}|q\d|a\d+b")
_BLANK = Word("", capitalised=False, attached=False)


class Search(NamedTuple):
    """What to ask a network for, to find a model and its siblings."""

    model: str
    line: str | None  # None if that word alone would mostly find other things
    phrase: str


class MentionFinder:
    def __init__(self, scanner: NameScanner) -> None:
        self._scanner, self._lists = scanner, scanner.lists
        self._distinct = scanner.family_words - self._lists.makers
        self._on_ai = self._lists.on_ai | {"openai", "anthropic", "chatgpt", "claude", "gpt"}

    def find(self, text: str, context: str = "") -> dict[str, str]:
        """Each model id with its name as written. `context` only hints at the topic."""
        own = regular(own_words(text))
        words = split(own)
        around = {word.text for word in (*words, *split(own_words(context)))}
        if around.isdisjoint(self._on_ai) and not around.isdisjoint(self._lists.off_topic):
            return {}
        # Letter by letter, so that the words keep their places.
        folded = "".join(letter.lower()[0] for letter in own)
        found: dict[str, str] = {}
        for name in self._scanner.scan(folded, Context(self._counts(words))):
            inside = [n for n, word in enumerate(words) if name.start <= word.start < name.end]
            model = self._one_model(name) if inside else None
            if model and self._is_sure(
                model, name, words, range(inside[0], inside[-1] + 1), around
            ):
                found.setdefault(model.id, " ".join(word.text for word in split(name.words)))
        return found

    def searches(self, priority: Iterable[str]) -> list[Search]:
        searches = []
        for model in filter(None, map(self._scanner.models.get, priority)):
            if words := plain_words(model):
                line = next((word for word in words[1:3] if word in self._scanner.tiers), words[0])
                if version := next(filter(is_version, words), None):
                    words = words[: max(words.index(version), words.index(line)) + 1]
                phrase = " ".join(words if line == words[0] else words[1:])
                searches.append(Search(model.id, line if line in self._distinct else None, phrase))
        return searches

    def _counts(self, words: Sequence[Word]) -> set[int]:
        """As the 4 of "I asked Grok 4 times"."""
        return {word.start for word, unit in pairwise(words) if unit.text in self._lists.units}

    def _one_model(self, name: Name) -> Model | None:
        variants = releases_named(self._scanner, name)
        lines = {frozenset(plain_words(model)) & self._scanner.tiers for model in variants}
        return flagship(variants) if len(lines) == 1 else None

    def _is_sure(
        self, model: Model, name: Name, words: Sequence[Word], place: range, around: set[str]
    ) -> bool:
        own, written = plain_words(model), [words[at] for at in place]
        if not own or self._runs_on(own, words, place):
            return False
        said = {word.text for word in split(name.words)}
        if said.isdisjoint({own[0], *self._distinct}):
            before = words[place[0] - 1] if place[0] else _BLANK
            return before.text not in self._distinct and self._is_clear_alone(own, around)
        return own[0] in self._distinct or self._is_on_topic(model, written, around)

    def _is_clear_alone(self, own: Sequence[str], around: set[str]) -> bool:
        """Of a name without its family, such as "5.6 Sol" or "4o"."""
        family, version = own[0], next(filter(is_version, own), "")
        if family in around or (family == "gpt" and "chatgpt" in around):
            return True
        if version[-1:].isalpha():
            return not around.isdisjoint(self._on_ai)
        lists = self._lists
        ordinary = (lists.variants - {"codex"}) | lists.settings | lists.plain
        has_own_word = any(word.isalpha() and word not in ordinary for word in own[1:])
        return has_own_word and "." in version and family in self._distinct

    def _runs_on(self, own: Sequence[str], words: Sequence[Word], place: range) -> bool:
        """Whether the next word makes this an amount, or the name of some other model."""
        following, after = [*words[place.stop : place.stop + 2], _BLANK, _BLANK][:2]
        text, lists, last = following.text, self._lists, words[place[-1]]
        if text in lists.units:
            return last.text[0].isdecimal() and not last.attached
        if text in lists.settings or _BUILD_OR_QUANT.fullmatch(text) or not text[:1].isalnum():
            return False
        if text in lists.variants or is_size(text):
            return after.text not in lists.plans
        if following.attached or (is_version(text) and not any(map(is_version, own))):
            return True
        if text not in lists.plain and self._scanner.subject(f"{own[0]} {text}"):
            return not is_version(after.text)
        is_new_word = text not in self._distinct and len(text) > 2
        return is_new_word and following.capitalised and not _is_headline(words, place)

    def _is_on_topic(self, model: Model, name: Sequence[Word], around: set[str]) -> bool:
        """Of a name that is an everyday word too."""
        own, maker = plain_words(model), split(model.maker or "")[:1]
        if maker and maker[0].text != own[0] and maker[0].text in around:
            return True
        first, on_ai = name[0], not around.isdisjoint(self._on_ai)
        if is_version(own[0]):
            # "O3" is ozone, and "-O3" a compiler's flag.
            doubts = first.capitalised + first.attached
            return doubts == 0 or (doubts == 1 and on_ai)
        # "Step 3" comes up in posts about AI too.
        is_spelt_out = len(name) > 2 or name[-1].attached or not name[-1].text.isdecimal()
        return on_ai and is_spelt_out and any(map(is_version, own))


def _is_headline(words: Sequence[Word], place: range) -> bool:
    """Whether the words near a name have capitals too, so that one more shows nothing."""
    near = [
        *words[max(0, place.start - HEADLINE_REACH) : place.start],
        *words[place.stop + 1 : place.stop + 1 + HEADLINE_REACH],
    ]
    capitals = [word.capitalised for word in near if word.text.isalpha() and len(word.text) > 1]
    return 2 * sum(capitals) >= len(capitals)
