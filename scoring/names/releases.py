"""The one release that a name in somebody's text stands for, where nobody can be asked."""

import re
from collections.abc import Sequence
from datetime import date

from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.identity.words import is_size, key_of
from scoring.names.scanner import Name, NameScanner
from scoring.names.words import is_version, split

_BUILD = re.compile(r"\(.*\)|[- ]\d{4}(?:-\d\d){0,2}\b|[- ]00\d\b")
_API_ID = re.compile(r"[a-z][a-z0-9.]*(?:-[a-z0-9.]+){2,}")
_STAGES = frozenset({"preview", "exp", "beta", "instruct"})
# With any other variant, such as "mini" or "codex", a model is never what its version alone means.
_GENERAL_VARIANTS = frozenset({"pro", "flash", "plus"})


def plain_words(model: Model) -> list[str]:
    """Those of its name, without a build or a stage."""
    words = (word.text for word in split(_BUILD.sub("", model.name)))
    return [word for word in words if word[0].isalnum() and word not in _STAGES]


def releases_named(scanner: NameScanner, name: Name) -> list[Model]:
    """One for each variant that the words leave open. None for a line, such as "Gemini Pro"."""
    typed, subject = {word.text for word in split(name.words)}, name.subject
    members = [subject] if isinstance(subject, Model) else []
    if members and _API_ID.fullmatch(name.words):
        return members
    if not any(map(is_version, typed)):
        line = [*members, *(scanner.models[model] for model in scanner.namesakes(name))]
        has_versions = any(is_version(word) for model in line for word in plain_words(model))
        return [] if has_versions else members
    if isinstance(subject, Family):
        members = [scanner.models[model] for model in subject.models]
    special = scanner.lists.variants - _GENERAL_VARIANTS - typed
    # Of several builds, the one that bears the plain name has it, or else the latest.
    members.sort(key=lambda model: (not _BUILD.search(model.name), model.released or date.min))
    by_name = {key_of(plain_words(model)): model for model in members}
    return [model for words, model in by_name.items() if special.isdisjoint(words)]


def flagship(variants: Sequence[Model]) -> Model | None:
    """A version alone means its "Pro" or dearest variant, unless the variants are sizes."""
    if len(variants) < 2:
        return next(iter(variants), None)
    names = [plain_words(model) for model in variants]
    if any(is_size(word) for words in names for word in words):
        return None
    # "Sol Pro" is a mode of "Sol", not a rival for the plain name.
    shortest = min(map(len, names))
    plain = {
        model: words for model, words in zip(variants, names, strict=True) if len(words) == shortest
    }
    pro = [model for model, words in plain.items() if "pro" in words]
    if len(pro or plain) == 1:
        return next(iter(pro or plain))
    prices = {model: model.official.output for model in plain if model.official}
    return max(prices, key=prices.__getitem__) if len(prices) == len(plain) and not pro else None
