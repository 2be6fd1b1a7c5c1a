"""The ways that people shorten the catalogue's names, and the model that each stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum, auto

from scoring.catalogue.entries import Model
from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.words import is_size, key_of
from scoring.names.words import NameWords, is_version, split

Key = tuple[str, ...]

# Products whose names people give to the models inside them.
PRODUCTS = {"chatgpt": "gpt"}

_BUILD = re.compile(r"\(.*\)|[- ]\d{4}(?:-\d\d){0,2}\b|[- ]00\d\b")
# With any other variant, such as "mini" or "codex", a model is never what its version alone means.
_GENERAL_VARIANTS = frozenset({"pro", "flash", "plus"})
_STAGES = frozenset({"preview", "exp", "beta", "instruct"})


class Form(IntEnum):
    """How much of a name is left. Where two models share a spelling, the fuller form wins."""

    FULL = auto()
    UNDATED = auto()
    SHORT = auto()  # "Kimi 2.5" for Kimi K2.5, and "Llama 4 Scout" without its size
    NO_VARIANT = auto()  # "Gemini 3" for Gemini 3 Pro
    NO_FAMILY = auto()  # "5.6 Sol"


@dataclass(frozen=True, slots=True)
class Entry:
    model: Model
    words: tuple[str, ...]  # without build or stage
    line: str  # the word that people call it by: "opus", "gpt"
    version: str | None

    @property
    def family(self) -> str:
        return self.words[0]


class Spellings:
    def __init__(
        self, models: Iterable[Model], settings: CatalogueSettings, vocabulary: NameWords
    ) -> None:
        self.tiers = {tier for tiers in settings.names.implied_family.values() for tier in tiers}
        self.entries = {model.id: entry for model in models if (entry := self._entry(model))}
        self.family_words: dict[str, set[str]] = defaultdict(set)
        for entry in self.entries.values():
            self.family_words[entry.family].update(filter(str.isalpha, entry.words[1:]))
        self._vocabulary = vocabulary
        self._candidates: dict[Key, dict[Form, list[Entry]]] = defaultdict(dict)
        for entry in self.entries.values():
            for form, words in self._forms(entry):
                self._candidates[key_of(words)].setdefault(form, []).append(entry)
        # "Mistral Large" is a bare family once there is a Mistral Large 3.
        for entry in self.entries.values():
            if entry.version:
                bare = [word for word in entry.words if word != entry.version]
                for words in (bare, bare[1:], bare[:1]):
                    self._candidates.pop(key_of(words), None)
        self.words = {word for key in self._candidates for word in key}

    def look_up(self, words: Sequence[str]) -> tuple[Form, list[Entry]] | None:
        """The models that the words may mean. None at all, if they are too vague to tell."""
        forms = self._candidates.get(key_of(words))
        if not forms:
            return None
        form = min(forms)
        by_name: dict[Key, Entry] = {}
        for entry in sorted(forms[form], key=_claim_to_name):
            by_name[key_of(entry.words)] = entry
        entries = list(by_name.values())
        return form, _flagship(entries) if form is Form.NO_VARIANT else entries

    def _entry(self, model: Model) -> Entry | None:
        words = [word for word in _words(_BUILD.sub("", model.name)) if word not in _STAGES]
        if not words:
            return None
        line = next((word for word in words[1:3] if word in self.tiers), words[0])
        return Entry(model, tuple(words), line, next(filter(is_version, words), None))

    def _forms(self, entry: Entry) -> Iterator[tuple[Form, Sequence[str]]]:
        forms = [(Form.FULL, _words(entry.model.name)), (Form.UNDATED, list(entry.words))]
        for form, words in forms:
            yield form, words
            if entry.line != entry.family:
                yield form, words[1:]
        version = entry.version
        if not version or version == entry.family:
            return
        number = version.lstrip("kmv")
        unsized = [word for word in entry.words if not is_size(word)]
        yield Form.SHORT, [number if word == version else word for word in entry.words]
        if len(unsized) > 2:
            yield Form.SHORT, unsized[entry.line != entry.family :]
        if self._vocabulary.variants.isdisjoint(set(entry.words) - _GENERAL_VARIANTS):
            for written in {version, number}:
                yield Form.NO_VARIANT, [entry.family, written]
        is_bare_number = len(entry.words) == 2 and version.replace(".", "").isdecimal()
        if entry.line == entry.family and entry.family not in PRODUCTS and not is_bare_number:
            yield Form.NO_FAMILY, entry.words[1:]


def _claim_to_name(entry: Entry) -> tuple[bool, date]:
    """Of several releases, the one that bears the plain name has it, or else the latest."""
    return not _BUILD.search(entry.model.name), entry.model.released or date.min


def _words(name: str) -> list[str]:
    return [word.text for word in split(name) if word.text[0].isalnum()]


def _flagship(entries: list[Entry]) -> list[Entry]:
    """A version alone means its "Pro" or dearest variant, unless those are sizes or lines."""
    if len(entries) == 1:
        return entries
    sized = any(is_size(word) for entry in entries for word in entry.words)
    if sized or len({entry.line for entry in entries}) > 1:
        return []
    # "Sol Pro" is a mode of "Sol", not a rival for the plain name.
    shortest = min(len(entry.words) for entry in entries)
    plain = [entry for entry in entries if len(entry.words) == shortest]
    if pro := [entry for entry in plain if "pro" in entry.words]:
        return pro
    prices = [entry.model.official.output for entry in plain if entry.model.official]
    return [plain[prices.index(max(prices))]] if len(prices) == len(plain) else []
