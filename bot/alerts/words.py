"""Read a command's words as people type them: in any order and any case."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import dropwhile, takewhile
from typing import TypeVar

from bot.chat.reply import Button
from bot.errors import UserError
from bot.language.errors import NoSenseError as NoSenseError
from bot.language.errors import UnclearError as UnclearError
from bot.language.text import plain as plain
from bot.language.text import quoted as quoted
from bot.language.text import tidy as tidy
from bot.leaderboards.snapshot import Snapshot
from bot.social.names.vocabulary import load_vocabulary
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.lookup import MOST_CANDIDATES
from scoring.methods.settings import RankingSettings
from scoring.names.words import is_version, split
from scoring.ranking import boards

Value = TypeVar("Value")

_BEST_OF_A_FAMILY = 3
_REFERENCE = re.compile(r"m:([0-9]{1,15})")
PUNCTUATION = "\"'“”‘’`*,;.!?"


def take(text: str, options: Mapping[str, Value], what: str) -> tuple[Value | None, str]:
    """Find the one word that is among `options`. Returns its value and the other words."""
    found = {options[plain(word)]: word for word in text.split() if plain(word) in options}
    if len(found) > 1:
        raise UserError(f"Choose one {what}: {' or '.join(map(quoted, found.values()))}.")
    rest = " ".join(word for word in text.split() if plain(word) not in options)
    return next(iter(found), None), rest


def take_details(text: str) -> tuple[bool, str]:
    """Whether the full reply was asked for, and the other words."""
    words = text.split()
    rest = [word for word in words if plain(word).lstrip("-–—") not in {"details", "detail"}]
    return len(rest) < len(words), " ".join(rest)


def nearest(word: str, known: Iterable[str], limit: int = 3) -> list[str]:
    return difflib.get_close_matches(word.casefold(), sorted(known), n=limit, cutoff=0.75)


def board_words(settings: RankingSettings) -> dict[str, str]:
    """Every word that names a board."""
    return {**settings.board_aliases, **{board: board for board in boards(settings)}}


def find_model(snapshot: Snapshot, typed: str, before: str, after: str = "") -> Model:
    """The one model that `typed` means. Never a guess.

    Otherwise the error offers buttons that run "`before` MODEL `after`".
    """
    found = find_subject(snapshot, typed, before, after)
    if isinstance(found, Model):
        return found
    if only := snapshot.finder.named(typed.strip()):
        return snapshot.catalogue.models[only]
    # People go on using a model for a while after it is replaced.
    likely = dict.fromkeys((*found.current, *found.models[:_BEST_OF_A_FAMILY]))
    raise _which_one(snapshot, typed, list(likely), before, after)


def find_subject(snapshot: Snapshot, typed: str, before: str, after: str = "") -> Model | Family:
    """As `find_model`, but a family's name is an answer too."""
    typed = typed.strip()
    if not typed:
        example = next(iter(snapshot.finder.suggest("", 1)), "NAME")
        raise UserError(f"Which model? For example: /{before} {example}")
    if reference := _REFERENCE.fullmatch(typed):
        if model := snapshot.model(int(reference[1])):
            return model
        raise UserError("That model is not known here. Look it up again by name.")
    name = typed
    if not (found := subject_named(snapshot, name)):
        name = _without_strays(typed)
        found = subject_named(snapshot, name)
    if found:
        return found
    lookup = snapshot.finder.find(name)
    if lookup.ambiguous:
        raise _which_one(snapshot, name, lookup.candidates, before, after)
    problem = f"No model is called {quoted(name)}."
    if newest := _newest_version(snapshot, name):
        choices = _choices(snapshot, [newest.id], before, after)
        raise UnclearError(f"{problem} The newest is {newest.name}.", choices)
    choices = _choices(snapshot, lookup.candidates, before, after)
    names = ", ".join(choice.label for choice in choices)
    hint = f"Did you mean: {names}?" if choices else "See /rank overall for names."
    raise (UnclearError if choices else NoSenseError)(f"{problem} {hint}", choices)


def subject_named(snapshot: Snapshot, typed: str) -> Model | Family | None:
    models = snapshot.catalogue.models
    model = models.get(snapshot.finder.named(typed) or "")
    # An id that a script or an old message holds keeps working after a rename.
    former = snapshot.model(snapshot.numbers.get(typed, 0))
    if not model and former and former.id in models:
        return former
    # The first of a line often has the line's bare name, but people mean today's.
    may_mean_line = not model or not (typed in {model.id, model.name} or re.search(r"[\d-]", typed))
    family = snapshot.finder.family(typed) if may_mean_line else None
    if family and model:
        is_outgrown = model.id not in family.current and models[family.current[0]].available
        return family if is_outgrown else model
    return family or model


def _without_strays(typed: str) -> str:
    """The words from the first that is no everyday one, up to the next that is."""
    stray = load_vocabulary().stray
    words = list(dropwhile(lambda word: plain(word) in stray, typed.split()))
    name = takewhile(lambda word: plain(word).replace("’", "'") not in stray, words)
    return " ".join(name).strip(PUNCTUATION).removesuffix("'s").removesuffix("’s") or typed


def _newest_version(snapshot: Snapshot, typed: str) -> Model | None:
    words = [word.text for word in split(typed)]
    line = [word for word in words if not is_version(word)]
    family = snapshot.finder.family(" ".join(line)) if line != words else None
    models = (snapshot.catalogue.models[model] for model in family.current) if family else ()
    return max(models, key=lambda model: model.released or date.min, default=None)


def _which_one(
    snapshot: Snapshot, typed: str, models: Sequence[str], before: str, after: str
) -> UnclearError:
    choices = _choices(snapshot, models[:MOST_CANDIDATES], before, after)
    names = ", ".join(choice.label for choice in choices)
    return UnclearError(f"{quoted(typed)} fits several models. Which one: {names}?", choices)


def _choices(snapshot: Snapshot, models: Sequence[str], before: str, after: str) -> list[Button]:
    known = snapshot.catalogue.models
    return [
        Button(known[model].name, f"{before} {snapshot.reference(model)} {after}".strip())
        for model in models
    ]
