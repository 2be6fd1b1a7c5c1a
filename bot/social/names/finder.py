"""Which models a text names. When in doubt, it names none."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.social.names.spellings import PRODUCTS, Entry, Form, Spellings
from bot.social.names.vocabulary import load_vocabulary
from bot.social.sentiment.words import own_words
from scoring.catalogue.entries import Model
from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.words import is_size
from scoring.names.words import Word, is_version, split

MAX_NAME_WORDS = 6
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
    def __init__(self, models: Iterable[Model], settings: CatalogueSettings) -> None:
        self._vocabulary = load_vocabulary()
        self._spellings = Spellings(models, settings, self._vocabulary)
        known = {family.lower() for maker in settings.makers.values() for family in maker.families}
        self._distinct = (known | self._spellings.tiers) - self._vocabulary.everyday
        self._on_ai = self._vocabulary.on_ai | {"openai", "anthropic", "chatgpt", "claude", "gpt"}

    def find(self, text: str, context: str = "") -> dict[str, str]:
        """Each model id with its name as written. `context` only hints at the topic."""
        words = split(own_words(text))
        around = {word.text for word in (*words, *split(own_words(context)))}
        if around.isdisjoint(self._on_ai) and not around.isdisjoint(self._vocabulary.off_topic):
            return {}
        found: dict[str, str] = {}
        last: Entry | None = None
        start = 0
        while start < len(words):
            end, entry = self._name_at(words, start, around)
            if entry:
                found.setdefault(entry.model.id, " ".join(word.text for word in words[start:end]))
            elif last and end == start + 1 and (entry := self._other_version(words, start, last)):
                found.setdefault(entry.model.id, " ".join(entry.words))
            if entry or words[start].text in self._distinct:
                last = entry
            start = end
        return found

    def model_at(self, words: Sequence[Word], start: int) -> tuple[int, Model | None]:
        """In text that is known to be on AI: where a name that begins here ends, and its model."""
        end, entry = self._name_at(words, start, {"ai"})
        return end, entry.model if entry else None

    def names_a_family(self, word: str) -> bool:
        """Whether the word alone would be taken for one, as "opus" would and "step" would not."""
        return word in self._distinct or word in PRODUCTS

    def searches(self, priority: Iterable[str]) -> list[Search]:
        searches = []
        for entry in filter(None, map(self._spellings.entries.get, priority)):
            words = list(entry.words)
            if entry.version:
                words = words[: max(words.index(entry.version), words.index(entry.line)) + 1]
            phrase = " ".join(words if entry.line == entry.family else words[1:])
            line = entry.line if entry.line in self._distinct else None
            searches.append(Search(entry.model.id, line, phrase))
        return searches

    def _name_at(
        self, words: Sequence[Word], start: int, around: set[str]
    ) -> tuple[int, Entry | None]:
        """Where the longest known name that begins here ends, and its model if that is sure."""
        texts: list[str] = []
        for word in words[start : start + MAX_NAME_WORDS]:
            if not self._may_be_in_name(word.text):
                break
            texts.append(word.text)
        for length in range(len(texts), 0, -1):
            name, end = texts[:length], start + length
            known = self._spellings.look_up(name) or self._spellings.look_up(
                [PRODUCTS.get(text, text) for text in name]
            )
            if not known or not self._starts_well(name, known[1]):
                continue
            form, entries = known
            if form is Form.NO_FAMILY:
                entries = [
                    one for one in entries if self._family_is_clear(one, words, start, around)
                ]
            if len(entries) != 1 or self._runs_on(entries[0], words, start, end):
                return end, None
            return end, entries[0] if self._is_on_topic(
                entries[0], words[start:end], around
            ) else None
        return start + 1, None

    def _may_be_in_name(self, text: str) -> bool:
        words = self._spellings.words
        return text.removesuffix(".0") in words or text in PRODUCTS or is_size(text)

    def _starts_well(self, name: Sequence[str], entries: Sequence[Entry]) -> bool:
        """Order matters a little: "4.5 Sonnet" is a model, but "4 Sonnet agents" is not."""
        first = name[0]
        if first in PRODUCTS or "." in first or not entries:
            return True
        return not first.isdecimal() and any(
            first in (entry.family, entry.line) or entry.family not in name for entry in entries
        )

    def _family_is_clear(
        self, entry: Entry, words: Sequence[Word], start: int, around: set[str]
    ) -> bool:
        before = words[start - 1] if start else _BLANK
        if before.text in self._distinct or (words[start].attached and before.text.isalnum()):
            return False
        products = {product for product, family in PRODUCTS.items() if family == entry.family}
        if not around.isdisjoint({entry.family, *products}):
            return True
        vocabulary = self._vocabulary
        ordinary = (vocabulary.variants - {"codex"}) | vocabulary.settings | vocabulary.plain
        has_own_word = any(word.isalpha() and word not in ordinary for word in entry.words[1:])
        if (entry.version or "")[-1:].isalpha():  # "4o"
            return not around.isdisjoint(self._on_ai)
        return has_own_word and "." in (entry.version or "") and entry.family in self._distinct

    def _runs_on(self, entry: Entry, words: Sequence[Word], start: int, end: int) -> bool:
        """Whether the next word makes this an amount, or the name of some other model."""
        following, after = [*words[end : end + 2], _BLANK, _BLANK][:2]
        text, vocabulary = following.text, self._vocabulary
        if text in vocabulary.units:
            return words[end - 1].text.isdecimal() and not words[end - 1].attached
        if text in vocabulary.settings or _BUILD_OR_QUANT.fullmatch(text):
            return False
        if text in vocabulary.variants or is_size(text):
            return after.text not in vocabulary.plans
        if not text[:1].isalnum():
            return False
        if following.attached or (is_version(text) and not entry.version):
            return True
        if text in self._spellings.family_words[entry.family] - vocabulary.plain:
            return not is_version(after.text)
        is_new_word = text not in self._distinct and len(text) > 2
        return is_new_word and following.capitalised and not _is_headline(words, start, end)

    def _is_on_topic(self, entry: Entry, name: Sequence[Word], around: set[str]) -> bool:
        if entry.family in self._distinct:
            return True
        maker = split(entry.model.maker or "")[:1]
        if maker and maker[0].text != entry.family and maker[0].text in around:
            return True
        first, on_ai = name[0], not around.isdisjoint(self._on_ai)
        if entry.version == entry.family:
            # "O3" is ozone, and "-O3" a compiler's flag.
            doubts = first.capitalised + first.attached
            return doubts == 0 or (doubts == 1 and on_ai)
        if not entry.version:
            return False
        # "Step 3" comes up in posts about AI too.
        return on_ai and (len(name) > 2 or name[-1].attached or not name[-1].text.isdecimal())

    def _other_version(self, words: Sequence[Word], at: int, last: Entry) -> Entry | None:
        version = words[at].text
        if words[at - 1].text not in self._vocabulary.continuing or "." not in version[1:]:
            return None
        known = self._spellings.look_up([version if w == last.version else w for w in last.words])
        following = words[at + 1].text if at + 1 < len(words) else ""
        if (
            not last.version
            or not known
            or len(known[1]) != 1
            or following in self._vocabulary.units
        ):
            return None
        [entry] = known[1]
        return None if self._runs_on(entry, words, at, at + 1) else entry


def _is_headline(words: Sequence[Word], start: int, end: int) -> bool:
    """Whether the words near a name have capitals too, so that one more shows nothing."""
    near = [
        *words[max(0, start - HEADLINE_REACH) : start],
        *words[end + 1 : end + 1 + HEADLINE_REACH],
    ]
    capitals = [word.capitalised for word in near if word.text.isalpha() and len(word.text) > 1]
    return 2 * sum(capitals) >= len(capitals)
