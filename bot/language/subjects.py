"""The models and families that a command is about.

A name that is unclear never becomes a guess. It is read as a stand-in, so that the rest of the
query can be built, and `Doubt` says what the person may have meant.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from bot.errors import UserError
from bot.language.amounts import Amount
from bot.language.terms import Term, Terms
from bot.language.text import quoted
from bot.language.vocabulary import phrases
from bot.leaderboards.snapshot import Snapshot
from bot.social.names.vocabulary import load_vocabulary
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.lookup import MOST_CANDIDATES
from scoring.names.scanner import Name, Subject
from scoring.names.words import is_version, split

MOST_MODELS = 4
_BEST_OF_A_FAMILY = 3
_JOINTS = {"vs", "versus", "v", "or", "and", "with", "&", "+", ",", ";", "/"}


@dataclass(frozen=True, slots=True)
class Doubt(Model):
    """Stands in for a model. Its `name` is what was typed."""

    problem: str = ""
    candidates: tuple[Model, ...] = ()


def take_subjects(terms: Terms) -> tuple[Subject, ...]:
    """Call it last: every word that is left, and is no filler, is meant as a name."""
    subjects = tuple(subject for run in _runs(terms) for subject in _take_run(terms, run))
    # A stray sentence is one thing that was not understood, and no list of too many models.
    doubts = [subject for subject in subjects if isinstance(subject, Doubt)]
    if len(subjects) > MOST_MODELS and doubts:
        subjects = subjects[: subjects.index(doubts[0]) + 1]
    terms.says(*_JOINTS)
    return subjects


def take_subject(terms: Terms) -> Subject | None:
    """Call it last. Chatter after the name, as in "opus 5 because it feels slow", stays unused."""
    runs = _runs(terms)
    named = [run for run in runs if all(isinstance(term.value, Name) for term in run)]
    if not runs:
        return None
    first, *others = _take_run(terms, (named or runs)[0])
    if others:
        raise UserError(
            say(
                "Name one model: {first} or {second}.",
                first=quoted(first.name),
                second=quoted(others[0].name),
            )
        )
    return first


def take_model(terms: Terms) -> Model | None:
    """As `take_subject`, where a family will not do."""
    subject = take_subject(terms)
    return one_model(terms.snapshot, subject) if subject else None


def one_model(snapshot: Snapshot, subject: Subject) -> Model:
    if isinstance(subject, Model):
        return subject
    if len(subject.models) == 1:
        return snapshot.catalogue.models[subject.models[0]]
    # People go on using a model for a while after it is replaced.
    likely = dict.fromkeys((*subject.current, *subject.models[:_BEST_OF_A_FAMILY]))
    return _one_of_several(snapshot, subject.name, list(likely))


def subject_of(terms: Terms, term: Term[Name]) -> Subject:
    name = term.value
    is_whole = name.words == term.text
    typed = terms.as_typed(term.start, term.end) if is_whole else name.words
    return name.subject or _doubt(terms.snapshot, typed)


def missing(snapshot: Snapshot, command: str) -> UserError:
    example = next(iter(snapshot.finder.suggest("", 1)), "NAME")
    return UserError(
        say("Which model? For example: /{command} {example}", command=command, example=example)
    )


def is_filler(term: Term[Any]) -> bool:
    words = term.text.split()
    is_stray = load_vocabulary().stray.issuperset(words) or term.text in _JOINTS
    is_mark = not any(map(str.isalnum, term.text))
    return is_stray or is_mark or bool(phrases("words", "filler").fullmatch(term.text))


def _runs(terms: Terms) -> list[list[Term[Any]]]:
    """Names and unknown words that stand together, such as "claude opsu 5"."""

    def may_be_in_name(term: Term[Any]) -> bool:
        if isinstance(term.value, Amount):
            return not term.used and term.value.could_be_a_name and not term.value.bound
        is_a_word = isinstance(term.value, str) and not is_filler(term)
        return not term.used and (is_a_word or isinstance(term.value, Name))

    return [list(run) for is_name, run in groupby(terms.all, may_be_in_name) if is_name]


def _take_run(terms: Terms, run: Sequence[Term[Any]]) -> list[Subject]:
    for term in run:
        term.used = True
    whole = terms.as_typed(run[0].start, run[-1].end)
    if all(isinstance(term.value, Name) for term in run):
        subjects = [subject_of(terms, term) for term in run]
        return _less_makers(subjects)
    return [terms.snapshot.names.subject(whole) or _doubt(terms.snapshot, whole)]


def _less_makers(subjects: list[Subject]) -> list[Subject]:
    """ "Anthropic Opus 5" is one name."""
    first, *rest = subjects
    if not rest or isinstance(first, Model):
        return subjects
    inner = {rest[0].id} if isinstance(rest[0], Model) else set(rest[0].models)
    return rest if inner <= set(first.models) else subjects


def _doubt(snapshot: Snapshot, typed: str) -> Doubt:
    models = snapshot.catalogue.models
    if typed.startswith("m:"):
        return Doubt(
            "", typed, problem=say("That model is not known here. Look it up again by name.")
        )
    lookup = snapshot.finder_for(typed).find(typed)
    if lookup.ambiguous:
        return _one_of_several(snapshot, typed, lookup.candidates)
    if newest := _newest_version(snapshot, typed):
        problem = say(
            "No model is called {typed}. The newest is {model}.",
            typed=quoted(typed),
            model=newest.name,
        )
        return Doubt("", typed, problem=problem, candidates=(newest,))
    near = tuple(models[model] for model in lookup.candidates)
    names = ", ".join(model.name for model in near)
    problem = say("No model is called {typed}. See /rank overall for names.", typed=quoted(typed))
    if near:
        problem = say(
            "No model is called {typed}. Did you mean: {names}?", typed=quoted(typed), names=names
        )
    return Doubt("", typed, problem=problem, candidates=near)


def _one_of_several(snapshot: Snapshot, typed: str, ids: Sequence[str]) -> Doubt:
    models = tuple(snapshot.catalogue.models[model] for model in ids[:MOST_CANDIDATES])
    names = ", ".join(model.name for model in models)
    problem = say(
        "{typed} fits several models. Which one: {names}?", typed=quoted(typed), names=names
    )
    return Doubt("", typed, problem=problem, candidates=models)


def _newest_version(snapshot: Snapshot, typed: str) -> Model | None:
    words = [word.text for word in split(typed)]
    line = [word for word in words if not is_version(word)]
    family = snapshot.finder_for(typed).family(" ".join(line)) if line != words else None
    models = (snapshot.catalogue.models[model] for model in family.current) if family else ()
    return max(models, key=lambda model: model.released or date.min, default=None)


def stored_number(snapshot: Snapshot, model: Model) -> int:
    if number := snapshot.numbers.get(model.id):
        return number
    raise UserError(
        say("{model} has not been stored yet. Try again after the next refresh.", model=model.name)
    )
