"""Finding a model from what a person types. Likeness only suggests; it never matches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from scoring.catalogue.entries import Catalogue, Model
from scoring.catalogue.prominence import by_prominence
from scoring.catalogue.settings import CatalogueSettings
from scoring.families import Families, Family
from scoring.identity.builds import take_build
from scoring.identity.effort import is_effort_word
from scoring.identity.words import LONGEST_NAME, fold, key_of, split_words, unglue, version_of
from scoring.pasted_ids import unwrapped, without_publisher

MOST_CANDIDATES = 5
_LEAST_LIKENESS = 70
# People seldom get the first letter wrong, so a name that differs there must be this alike.
_CLOSE_LIKENESS = 80
# Near misses this alike count as equal, and prominence orders them.
_LIKENESS_STEP = 5
# "sonnet 4 6": two single digits in a row are one version.
_SPACED_VERSION = re.compile(r"(?<![\d.])(\d) (\d)(?![\w.])")
_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d) | (?!\d)")
# A date this near to a model's release only spells that release out.
_LAUNCH = timedelta(days=14)

Words = list[str]
# Nearly every spelling has one model, and a set of one takes four times a tuple's memory.
_Index = dict[object, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Lookup:
    model: str | None = None  # set only when the name means exactly one model
    ambiguous: bool = False
    candidates: tuple[str, ...] = ()  # the choices, or else near misses; best first


class ModelFinder:
    """Each index is built when first needed."""

    def __init__(
        self,
        catalogue: Catalogue,
        settings: CatalogueSettings | None = None,
        ranked: Sequence[str] = (),
    ) -> None:
        """`settings` name the products, and `ranked` are ids, best first."""
        self._catalogue = catalogue
        self._settings = settings
        self._ranked = ranked

    def prepare(self) -> None:
        """Build every index now, so that no later call takes more than a few milliseconds."""
        self.find("no-such/model")
        self.family("no such family")

    def family(self, typed: str) -> Family | None:
        """A maker, a product, or the models of one line that have every typed word."""
        return self.families.find(typed)

    def named(self, typed: str) -> str | None:
        """As `find`, but never looks for near misses."""
        models = self._matching(typed)
        return next(iter(models)) if len(models) == 1 else None

    def served_as(self, api_id: str) -> str | None:
        """The model behind a provider's id. Unlike `named`, a part of a name will not do."""
        if api_id in self._catalogue.models:
            return api_id
        models = self._pasted(api_id, whole=True) or self._named(api_id)
        return next(iter(models)) if len(models) == 1 else None

    def spelt(self, typed: str) -> str | None:
        """The model whose whole name this is, in any spelling."""
        models = self._spelt(typed, words) if (words := _words(typed)) else set()
        return next(iter(models)) if len(models) == 1 else None

    def fits(self, typed: str) -> bool:
        """Whether the words fit any model or family."""
        return bool(self._matching(typed) or self.family(typed))

    @cached_property
    def families(self) -> Families:
        ranked = self._ranked or list(self._places)
        # Not through `self`: a cycle would keep each replaced catalogue in memory.
        index = self.name_words
        return Families(
            self._catalogue, self._settings, ranked, lambda text: _having(index, _words(text))
        )

    @cached_property
    def name_words(self) -> Mapping[str, set[str]]:
        """Every word of a name, with the models that have it."""
        models = defaultdict(set)
        for model in self._catalogue.models.values():
            in_id, in_name = self._names[model.id]
            words = (*in_id, *in_name, *_without_letters(in_id), *_words(model.maker or "")[:1])
            for word in (*key_of(words), *words):
                models[word].add(model.id)
        return dict(models)

    def find(self, typed: str) -> Lookup:
        models = self._matching(typed)
        if len(models) == 1:
            return Lookup(next(iter(models)))
        if models:
            return Lookup(None, True, tuple(self._in_order(models)[:MOST_CANDIDATES]))
        return Lookup(
            candidates=tuple(self.suggest(typed, MOST_CANDIDATES) if typed.strip() else ())
        )

    def suggest(self, typed: str, limit: int) -> list[str]:
        """Ids for autocomplete: the model named and those that begin so, or else near misses."""
        if not typed.strip():
            return list(self._places)[:limit]
        words = _words(typed)
        if not words:
            return []
        starts = [f" {word}" for word in words]
        begun = [model for model, text in self._texts.items() if all(s in text for s in starts)]
        found = [
            *self._in_order(self._named(typed)),
            *self._in_order([*begun, *self._containing(words)]),
        ]
        return (list(dict.fromkeys(found)) or self._near(words))[:limit]

    def _matching(self, typed: str) -> set[str]:
        if typed in self._catalogue.models:
            return {typed}
        return self._named(typed) or self._pasted(typed) or self._containing(_words(typed))

    def _pasted(self, typed: str, *, whole: bool = False) -> set[str]:
        """By an id as some provider, hub or local runner writes it."""
        if typed.isalnum() or " " in typed.strip() or len(typed) > 2 * LONGEST_NAME:
            return set()
        spellings = dict.fromkeys((fold(typed), *unwrapped(typed)))
        for text in spellings:
            if models := set(self._api_ids.get(text, ())) or self._named(text):
                return models
        for publisher, text in map(without_publisher, spellings):
            is_stranger = publisher not in self.name_words or publisher in self.families.makers
            if (is_stranger or text.startswith(publisher)) and (models := self._named(text)):
                return models
        for text, build in map(take_build, spellings):
            day = build.in_year(build.year) if build and build.year else None
            released = ((m, self._catalogue.models[m].released) for m in self._named(text))
            if models := {m for m, on in released if day and on and abs(on - day) <= _LAUNCH}:
                return models
        parts = (self._containing(_words(text)) for text in spellings if not whole)
        return next(filter(None, parts), set())

    def _named(self, typed: str) -> set[str]:
        """By a whole name. The full text is tried first, since "max" may not be an effort."""
        for text in dict.fromkeys((typed, typed.rpartition("/")[2])):
            words = _words(text)
            while words:
                if models := self._spelt(text, words):
                    return models
                words = words[:-1] if is_effort_word(words[-1]) else []
                text = "-".join(words)
        return set()

    def _spelt(self, text: str, words: Words) -> set[str]:
        forms = (fold(text), *_forms(words))
        for index in self._indexes():
            for form in forms:
                if form in index:
                    return set(index[form])
        return set()

    def _indexes(self) -> Iterator[_Index]:
        yield self._own_names
        yield self._short_names
        yield self._others_spellings

    def _containing(self, words: Words) -> set[str]:
        return _having(self.name_words, words)

    def _near(self, words: Words) -> list[str]:
        from rapidfuzz import fuzz, process

        likeness: dict[str, float] = {}
        for parts in self._name_parts:
            for part, score, model in process.extract(
                " ".join(words), parts, scorer=fuzz.ratio, limit=None, score_cutoff=_LEAST_LIKENESS
            ):
                if score >= _CLOSE_LIKENESS or part[0] == words[0][0]:
                    likeness[model] = max(score, likeness.get(model, 0))
        return sorted(self._in_order(likeness), key=lambda m: -(likeness[m] // _LIKENESS_STEP))

    def _in_order(self, models: Iterable[str]) -> list[str]:
        return sorted(models, key=lambda model: self._places[model])

    @cached_property
    def _places(self) -> dict[str, int]:
        return {model: place for place, model in enumerate(by_prominence(self._catalogue))}

    @cached_property
    def _names(self) -> dict[str, tuple[Words, Words]]:
        """The words of each model's id, and those of its display name."""
        return {m.id: (_words(m.id), _words(m.name)) for m in self._catalogue.models.values()}

    @cached_property
    def _own_names(self) -> _Index:
        index = _index((words, model) for model, names in self._names.items() for words in names)
        models = self._catalogue.models.values()
        index |= {fold(model.name): (model.id,) for model in models}
        return index | {fold(model.id): (model.id,) for model in models}

    @cached_property
    def _short_names(self) -> _Index:
        return _index(
            (words, model.id)
            for model in self._catalogue.models.values()
            for words in _short_names(model, self._names[model.id][0])
        )

    @cached_property
    def _others_spellings(self) -> _Index:
        """As sources write them, and as owners have nicknamed them."""
        catalogue = self._catalogue
        written = {(r.row.source_name, r.model) for r in catalogue.results if r.model}
        index = _index((_words(text), model) for text, model in written if "@" not in model)
        return index | _index((_words(text), model) for text, model in catalogue.aliases.items())

    @cached_property
    def _api_ids(self) -> _Index:
        """What a maker sells under an id outranks what others do."""
        hosts: dict[str, set[str]] = defaultdict(set)
        makers: dict[str, set[str]] = defaultdict(set)
        for model in self._catalogue.models.values():
            for offer in (*model.offers, *model.free_routes):
                if offer.api_id and "@" not in model.id:
                    index = makers if offer.makers_own else hosts
                    index[fold(offer.api_id).rpartition("/")[2]].add(model.id)
        return {api_id: tuple(models) for api_id, models in (hosts | makers).items()}

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {
            model: " ".join(["", *in_id, *in_name, *_without_letters(in_id)])
            for model, (in_id, in_name) in self._names.items()
        }

    @cached_property
    def _name_parts(self) -> list[dict[str, str]]:
        """For each model: its whole name, the name without its family, and its first words."""
        cuts = (slice(None), slice(1, None), slice(1), slice(2), slice(1, 2))
        return [{m: " ".join(name[cut]) for m, (_, name) in self._names.items()} for cut in cuts]


def _having(name_words: Mapping[str, set[str]], words: Words) -> set[str]:
    """The models that have every typed word, each number being exactly as typed."""
    wanted = set(key_of(words))
    having = [name_words.get(word, set()) for word in wanted]
    models = set.intersection(*having) if having else set()
    # A bare number is too little to match on.
    named = any(word[0].isalpha() for word in wanted)
    return models if named or len(models) > 1 else set()


def _words(text: str) -> Words:
    if len(text) > 2 * LONGEST_NAME:
        return []
    return unglue(split_words(_SPACED_VERSION.sub(r"\1.\2", " ".join(fold(text).split()))))


def _forms(words: Words) -> tuple[object, ...]:
    """A spelling in any word order, with or without ".0", and with its spaces left out."""
    squeezed = _NOT_BETWEEN_DIGITS.sub("", " ".join(words))
    return (("exact", key_of(words, keep_point_zero=True)), key_of(words), ("squeezed", squeezed))


def _index(spellings: Iterable[tuple[Words, str]]) -> _Index:
    index: _Index = {}
    for words, model in {(tuple(words), model) for words, model in spellings if words}:
        for form in _forms(list(words)):
            if model not in (models := index.get(form, ())):
                index[form] = (*models, model)
    return index


def _short_names(model: Model, words: Words) -> Iterator[Words]:
    """How people shorten and lengthen a name: opus 5, deepseek 4 pro, openai gpt 5.5."""
    yield _without_letters(words)
    yield [*_words(model.maker or "")[:1], *words]
    if words[:1] == ["gpt"]:
        yield ["chatgpt", *words[1:]]
    rest = words[1:]
    if any(map(version_of, rest)) and any(letter.isalpha() for word in rest for letter in word):
        yield rest


def _without_letters(words: Words) -> Words:
    """V4, K3 and M2.5 are often typed as bare numbers."""
    return [word[1:] if word[0] in "vkm" and version_of(word) else word for word in words]
