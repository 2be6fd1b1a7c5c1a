"""The models in an incident's title.

A post's names are doubted, since it may be about anything. A title is about models, so its names
are taken reordered ("Claude 4 Sonnet"), shortened ("6.1 Sol") and shared ("Opus 4.1 and 4.5").
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.social.names.spellings import Entry, Form, Spellings
from bot.social.names.vocabulary import load_vocabulary
from scoring.catalogue.entries import Catalogue
from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.makers import Makers
from scoring.identity.words import fold, is_size
from scoring.lookup import ModelFinder
from scoring.names.words import is_version, split

MAX_NAME_WORDS = 6
_API_ID = re.compile(r"(?<![\w.-])[a-z][a-z0-9.]*(?:-[a-z0-9.]*[a-z0-9]){2,}(?=(?: (\w+))?)")
_JOINTS = {",", "and", "&", "/", "or"}
_ADDRESS = re.compile(r"\b[a-z]+(?:\.[a-z]+)*\.(?:ai|com)\b")


@dataclass
class Named:
    models: list[str] = field(default_factory=list)
    implied: list[str] = field(default_factory=list)
    # Whose models are singled out, whether or not the catalogue knows them.
    makers: set[str] = field(default_factory=set)


class TitleNames:
    def __init__(self, catalogue: Catalogue, settings: CatalogueSettings) -> None:
        self._vocabulary = load_vocabulary()
        self._spellings = Spellings(catalogue.models.values(), settings, self._vocabulary)
        self._makers = Makers(settings.makers)
        entries = self._spellings.entries.values()
        self._finder = ModelFinder(catalogue)
        self._lines: dict[str, list[Entry]] = {}
        for entry in entries:
            for word in {entry.family, entry.line}:
                self._lines.setdefault(word, []).append(entry)

    def find(self, title: str, maker: str) -> Named:
        """`maker` is whose page it is on."""
        named = Named()

        def take_api_id(match: re.Match[str]) -> str:
            entry = None if match[1] in self._vocabulary.variants else self._exactly(match[0])
            _add(named, [entry] if entry else [])
            return ";" if entry else match[0]

        text = _API_ID.sub(take_api_id, _ADDRESS.sub(";", fold(title)))
        words = [word.text for word in split(text)]
        start = 0
        while start < len(words):
            end, entries = self._name_at(words, start, maker)
            if len(entries) == 1:
                _add(named, [*entries, *self._sharing(words, start, end, entries[0], maker)])
            elif entries:
                named.implied += [entry.model.id for entry in entries]
                named.makers.update(entry.model.maker or "" for entry in entries)
            else:
                end = start + 1
                self._note_vague_name(named, words[start:], maker)
            start = end
        return named

    def _name_at(self, words: Sequence[str], start: int, maker: str) -> tuple[int, list[Entry]]:
        """The end of the longest name that begins here, and the models that it may mean."""
        for end in range(min(len(words), start + MAX_NAME_WORDS), start, -1):
            name = words[start:end]
            if entries := self._look_up(name, maker) or self._look_up(_with_point(name), maker):
                following = words[end] if end < len(words) else ""
                if self._is_another_model(entries[0], following):
                    return end, []
                return end, entries
        return start + 1, []

    def _look_up(self, name: Sequence[str], maker: str) -> list[Entry]:
        known = self._spellings.look_up(name)
        if not known:
            return []
        form, entries = known
        if form is Form.NO_VARIANT:
            # A version alone is all of its variants here, not the flagship.
            variants = self._with_words(name)
            return variants if len(variants) > 1 else entries
        # Spellings takes "Instruct" for a stage, so the plain name may be another model's.
        exact = self._exactly(" ".join(name)) if len(entries) == 1 else None
        return [
            entry
            for entry in ([exact] if exact and exact.words == entries[0].words else entries)
            if entry.model.maker == maker
            or (form is not Form.NO_FAMILY and self._is_distinct(entry.family))
        ]

    def _exactly(self, name: str) -> Entry | None:
        return self._spellings.entries.get(self._finder.named(name) or "")

    def _is_another_model(self, entry: Entry, following: str) -> bool:
        # Codex is also where a model is used, as in "GPT-6.1 Sol Codex and Work mode".
        variant = following in self._vocabulary.variants - {"codex"}
        return variant or is_size(following) or (is_version(following) and not entry.version)

    def _sharing(
        self, words: Sequence[str], start: int, end: int, entry: Entry, maker: str
    ) -> list[Entry]:
        """The models whose bare versions are listed beside a name."""
        if not entry.version:
            return []
        versions = []
        for place, step in ((end, 1), (start - 1, -1)):
            joined = False
            while 0 <= place < len(words):
                word = words[place]
                if joined and is_version(word) and self._stands_alone(words, place, entry):
                    versions.append(word)
                elif word not in _JOINTS:
                    break
                joined, place = word in _JOINTS, place + step
        names = ([v if word == entry.version else word for word in entry.words] for v in versions)
        return [found for name in names for found in self._look_up(name, maker)[:1]]

    def _stands_alone(self, words: Sequence[str], place: int, entry: Entry) -> bool:
        beside = {*words[max(place - 1, 0) : place], *words[place + 1 : place + 2]}
        own = self._spellings.family_words[entry.family] | self._spellings.tiers
        return beside.isdisjoint((own - self._vocabulary.plain) | self._vocabulary.units)

    def _note_vague_name(self, named: Named, words: Sequence[str], maker: str) -> None:
        """A line without a version, a model that the catalogue lacks, or another lab."""
        word, following = [*words, ""][:2]
        owner = self._makers.of([word]) or self._makers.known_as(word)
        if word in self._spellings.tiers:
            line = self._lines.get(word, [])
            named.makers.update(entry.model.maker or "" for entry in line)
            if not is_version(following):
                named.implied += [entry.model.id for entry in line]
        elif owner and (owner.name == maker or self._is_distinct(word)):
            kinds = self._spellings.family_words.get(word, set()) | self._vocabulary.variants
            is_kind = following in kinds - {"code", "chat", "api"}
            if owner.name != maker or is_version(following) or is_kind:
                named.makers.add(owner.name)
            if is_kind and not any(map(is_version, words[2:3])):
                named.implied += [entry.model.id for entry in self._with_words(words[:2])]

    def _with_words(self, words: Sequence[str]) -> list[Entry]:
        line = next((self._lines[word] for word in words if word in self._lines), [])
        return [entry for entry in line if {*words} <= {*entry.words}]

    def _is_distinct(self, word: str) -> bool:
        return word not in self._vocabulary.everyday and bool(
            self._makers.of([word]) or self._makers.known_as(word)
        )


def _add(named: Named, entries: Sequence[Entry]) -> None:
    named.models += [entry.model.id for entry in entries]
    named.makers.update(entry.model.maker or "" for entry in entries)


def _with_point(name: Sequence[str]) -> list[str]:
    """ "Opus 48" is Opus 4.8."""
    return [".".join(word) if len(word) == 2 and word.isdecimal() else word for word in name]
