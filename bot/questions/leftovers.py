"""Every word of a question is used, is known filler, or is reported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import UTC, datetime, time
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from bot.language.amounts import Amount, Measure
from bot.language.obstacles import Obstacle, obstacle_to
from bot.language.subjects import subject_of
from bot.language.terms import Phrase, Term
from bot.language.times import Every
from bot.language.vocabulary import entries, is_in, phrases, sections
from bot.queries.facts import FactsQuery
from bot.queries.models import CompareQuery
from bot.queries.news import ChangesQuery
from bot.queries.query import Query
from bot.questions.intents import is_one_model
from bot.questions.lineups import unwanted_names
from bot.questions.question import Intent, Reading
from bot.questions.sentence import Sentence, is_unusable, task_lists
from scoring.advice.machines import Machine
from scoring.names.scanner import Name
from scoring.periods import Between, Period, TimeUnit

# This many words before anything is asked only tell a story.
_STORY = 4
# What a person adds to these is how they feel, and changes nothing in the answer.
_REMARKS = {Intent.NERFED, Intent.STATUS, Intent.VOTE, Intent.HELP}
_OWN_CUES = {Intent.NERFED: ("nerfed", "lately"), Intent.STATUS: ("status", "trouble", "lately")}
# The first task of each pair answers for the second too.
_WITHIN = {"webdev": ("coding",), "writing": ("conversation",), "image": ("vision",)}
_MOST_UNKNOWN_IF_PLAIN = 9


class Leftovers(NamedTuple):
    ignored: tuple[str, ...] = ()  # as typed
    unknown: int = 0  # words, in the clauses that ask
    obstacle: Obstacle | None = None


def leftovers(sentence: Sentence, reading: Reading | None) -> Leftovers:
    if reading is None:
        return Leftovers()
    terms = sentence.terms
    settled = {term for term in terms.all if term.used}
    of_task = _take_task(sentence, reading)
    _take_cues(sentence, reading)
    sentence.take_cue("chatter", "words")
    for term in terms.all:
        term.used &= term in settled or not _always_asks(term)
    _take_figures(sentence, reading)
    _take_fields(sentence, reading.query)
    strange = {
        term for term in terms.unused() if isinstance(term.value, str) and not _is_filler(term)
    }
    clauses = sentence.clauses()
    has_opening = any(_says("opening", term) for term in terms.all)
    for clause in clauses:
        # Other languages put conditions before the word that asks.
        is_mixed = terms.is_translated and any(_says("opening", term) for term in clause)
        story = _story(clause) if has_opening and not is_mixed else ()
        for term in (*story, *_about_the_task(clause, of_task, nearest_only=terms.is_translated)):
            term.used |= not _always_asks(term)
    unanswered = _take_unanswered(sentence, reading)
    runs = [*unanswered, *(run for clause in clauses for run in _unused_runs(clause))]
    asking = (
        clause for clause in clauses if any(_tells(term) for term in clause if term not in strange)
    )
    unknown = sum(_weight(term) for clause in asking for term in clause if term in strange)
    if reading.intent in _REMARKS:
        runs = [[term] for run in runs for term in run if isinstance(term.value, Name | Between)]
    ignored = tuple(terms.as_typed(run[0].start, run[-1].end) for run in runs)
    obstacles = (obstacle_to(terms, term) for run in runs for term in run)
    return Leftovers(ignored, unknown, next(filter(None, obstacles), None))


def is_too_much(sentence: Sentence, reading: Reading, left: Leftovers) -> bool:
    """Whether so little was understood that an answer would be to another question."""
    intent = reading.intent
    if isinstance(reading.query, FactsQuery):
        return left.unknown > is_one_model(sentence)
    if intent is Intent.MODEL and not sentence.task and sentence.says("untold_facts", "words"):
        return True
    if sentence.says("never_asked", "beyond"):
        return True
    is_plain = intent in sections()["plainly"] and sentence.says(intent, "plainly")
    is_tried = intent is Intent.MODEL and is_one_model(sentence) and sentence.says("tried")
    if is_plain or (is_tried and (sentence.task or left.unknown <= 1)):
        return left.unknown > _MOST_UNKNOWN_IF_PLAIN
    if intent is Intent.PLANS:
        return left.unknown > 2
    if sentence.says("chat_about", "beyond") and intent is not Intent.HELP:
        return True
    if not sentence.names and intent is not Intent.HELP:
        # "Cheaper alternative to photoshop" is about something else.
        signs = (
            sentence.says("model", "words"),
            sentence.task,
            sentence.filters.machine,
            sentence.usage,
        )
        return left.unknown > sum(map(bool, signs))
    # Most talk about "ChatGPT" or "Claude" is about an app.
    is_loose = bool(sentence.names) and (not is_one_model(sentence) or sentence.names_media)
    has_figures = bool(sentence.usage or sentence.filters.machine not in {None, Machine()})
    return left.unknown > (0 if is_loose else 2) + 2 * has_figures + (intent in _REMARKS)


def _take_unanswered(sentence: Sentence, reading: Reading) -> list[list[Term[Any]]]:
    terms = sentence.terms
    if reading.intent not in sections()["unanswered_by"]:
        return []
    spans = (
        match.span() for match in phrases("unanswered_by", reading.intent).finditer(terms.text)
    )
    runs = [[t for t in terms.all if t.start < end and start < t.end] for start, end in spans]
    for term in chain(*runs):
        term.used = True
    return runs


def _take_task(sentence: Sentence, reading: Reading) -> set[Term[Any]]:
    """The terms that name the task. A price is the same for any task, so there it is no loss."""
    before = sentence.terms.unused()
    needs_a_board = reading.intent in {Intent.CHANGES, Intent.PLANS}
    is_news = reading.intent is Intent.CHANGES and hasattr(reading.query, "board")
    if sentence.task and (getattr(reading.query, "board", None) or is_news or not needs_a_board):
        for task in (sentence.task, *_WITHIN.get(sentence.task, ())):
            for section in ("tasks", "hints"):
                if task in sections()[section]:
                    sentence.take_cue(task, section)
            sentence.terms.says(task)
    return {term for term in before if term.used}


def _take_cues(sentence: Sentence, reading: Reading) -> None:
    answered = sections()["answered_by"]
    for kind in {"any", reading.intent} & answered.keys():
        for listed in entries("answered_by", kind):
            section, key = listed.split(".")
            sentence.take_cue(key, section)
    # "Not for coding" is met by any other task, but "without a VPN" is a condition.
    for match in phrases("cues", "unwanted").finditer(sentence.text):
        if any(phrases(*key).search(match[0]) for key in task_lists()):
            sentence.take_span(*match.span())
    for cue in _OWN_CUES.get(reading.intent, ()):
        sentence.take_cue(cue)
    if reading.intent in {Intent.HELP, Intent.VOTE}:
        for cue in sections()["cues"]:
            sentence.take_cue(cue)


def _take_figures(sentence: Sentence, reading: Reading) -> None:
    """Those that the answer's own figures settle, as its price does "is it under $3"."""
    terms, intent = sentence.terms, reading.intent
    if intent is Intent.FITS:
        terms.take_phrase("limits", "fast")
    if sentence.filters.machine:
        terms.take_phrase("limits", "small")
    is_of_tiers = intent is Intent.PRICE and sentence.take_cue("long_prompt_price")
    settled = {Intent.FITS: Measure.SPEED, Intent.PRICE: Measure.DOLLARS}
    for term in terms.of(Amount):
        term.used = is_of_tiers or (intent in settled and term.value.unit is settled[intent])
    if intent is Intent.COST and sentence.usage and sentence.usage.period:
        terms.take(Every, Every(TimeUnit.MONTH).__eq__)


def _take_fields(sentence: Sentence, query: Query) -> None:
    values = {field.name: getattr(query, field.name) for field in fields(query)}
    for name in values.keys() & sentence.behind.keys():
        for term in sentence.behind[name]:
            term.used = True
    if not sentence.usage:  # a unit of price
        for term in sentence.behind.get("usage", ()):
            term.used = True
    # "The best model in 2026" and "this month" only mean now.
    now = datetime.combine(sentence.terms.today, time(), UTC)
    for term in sentence.behind.get("period", ()):
        start, end = term.value.bounds(now)
        term.used |= start <= now <= end
    if isinstance(query, ChangesQuery):
        values["interest"] = query.interest.subjects
    held = [
        one for value in values.values() for one in (value if isinstance(value, tuple) else [value])
    ]
    held += unwanted_names(sentence) if isinstance(query, CompareQuery) else ()
    for term in list(sentence.terms.of(Name)):
        subject = subject_of(sentence.terms, term)
        # A maker beside its model, or the app that a model is used in, was set aside on purpose.
        term.used = subject in held or subject not in sentence.names or query.command == "vote"


def _story(clause: Sequence[Term[Any]]) -> list[Term[Any]]:
    """The words before anything is asked, if they set no condition."""
    words = [
        term for term in clause if isinstance(term.value, str | Name) and term.text[0].isalnum()
    ]
    start = next((at for at, term in enumerate(words) if _says("opening", term)), len(words))
    lead = words[:start]
    return lead if len(lead) >= _STORY and not any(_says("condition", t) for t in lead) else []


def _about_the_task(
    clause: Sequence[Term[Any]], of_task: set[Term[Any]], *, nearest_only: bool
) -> Iterator[Term[Any]]:
    """As "linear" is in "for linear algebra". In a translated text, a phrase's end is unclear."""
    for is_boundary, terms in groupby(clause, partial(_says, "boundary")):
        phrase = list(terms)
        # What stands before "model" narrows the choice, as in "best uncensored coding model".
        nouns = [at for at, term in enumerate(phrase) if _says("model", term)]
        phrase = phrase[nouns[-1] :] if nouns else phrase
        places = [at for at, term in enumerate(phrase) if term in of_task]
        if places and not is_boundary:
            phrase = phrase[max(0, places[0] - 1) : places[-1] + 2] if nearest_only else phrase
            yield from (term for term in phrase if isinstance(term.value, str))


def _says(key: str, term: Term[Any]) -> bool:
    return is_in("words", key, term.text)


def _always_asks(term: Term[Any]) -> bool:
    return _says("asks", term) or is_unusable(term)


def _tells(term: Term[Any]) -> bool:
    return term.used and not _is_filler(term)


def _weight(term: Term[Any]) -> int:
    """A thing that is not ranked, such as an app, says more than another word."""
    return 2 if phrases("beyond", "things").fullmatch(term.text) else 1


def _unused_runs(clause: Sequence[Term[Any]]) -> Iterator[list[Term[Any]]]:
    """Each from its first telling word to its last, with a "not" before it."""
    for used, terms in groupby(clause, _tells):
        run = list(terms)
        telling = [at for at, term in enumerate(run) if not used and not _is_filler(term)]
        if telling:
            first = telling[0]
            first -= first > 0 and run[first - 1].value == Phrase("limits", "not")
            yield run[first : telling[-1] + 1]


def _is_filler(term: Term[Any]) -> bool:
    if isinstance(term.value, Amount):
        # A year, or a count such as "3 good models".
        return term.value in {Amount(term.value.number), Amount(1, 1e6)}
    if isinstance(term.value, Name | Period) or _always_asks(term):
        return False
    words = re.findall(r"[^\W_]+", term.text)
    is_plain = all(is_in("words", "ordinary", w) or is_in("words", "chatter", w) for w in words)
    return is_plain or term.value == Phrase("limits", "not")
