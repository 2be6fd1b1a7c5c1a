"""A question's terms, sorted: its names, its limits, its task, and the words of its intent."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeGuard

from bot.errors import UserError
from bot.language.filters import take_limits
from bot.language.hardware import NamedDevice
from bot.language.scanning import board_words
from bot.language.subjects import Doubt, subject_of
from bot.language.terms import Term, Terms, Top
from bot.language.usage import take_usage
from bot.language.vocabulary import phrases, sections
from bot.queries.news import take_hosts, take_period
from bot.queries.rankings import names_a_coding_product
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.usage import Usage
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Name, Subject
from scoring.periods import Period

# What stands for a name in the text that the cues are looked for in.
MARK = "mdl"
_CLAUSE_END = re.compile(r"[,;:?!()\[\]{}\"“”|=]+|\.+(?!\w)|\s[-–—]+\s")
_OTHER_MARKS = re.compile(r"[^\w$%+#/.|&]+")
_SPENDING = re.compile(
    r"\bhow (?:far|long|many)\b|\bwhat (?:does|do|will|would|can) (?:\S+ ){1,3}(?:buy|get)\b"
)
_PLACES = {"in", "on", "via", "through", "inside"}


@dataclass(frozen=True)
class Sentence:
    terms: Terms
    text: str  # with a mark for each name and each end of a clause
    rest: str  # the same, less its limits
    names: tuple[Subject, ...]
    hosts: tuple[str, ...]
    filters: Filters
    usage: Usage | None
    period: Period | None
    task: str | None
    top: int | None
    problem: str | None  # a limit that cannot be

    def says(self, cue: str, section: str = "cues") -> bool:
        return phrases(section, cue).search(self.text) is not None

    @property
    def devices(self) -> int:
        return sum(isinstance(term.value, NamedDevice) for term in self.terms.all)

    @cached_property
    def strange_words(self) -> int:
        """How many words are in none of the lists that a question on models draws from."""
        rest = self.rest
        for key in _familiar():
            rest = phrases(*key).sub(" ", rest)
        return len(re.findall(r"[^\W\d_]{2,}", rest))


def is_known_model(subject: Subject) -> TypeGuard[Model]:
    return isinstance(subject, Model) and not isinstance(subject, Doubt)


def _familiar() -> list[tuple[str, str]]:
    return [
        *(("cues", cue) for cue in ("choice", "superlative")),
        *(("tasks", task) for task in sections()["tasks"]),
        *(("words", key) for key in ("model", "hosts", "machine", "commands", "ordinary")),
    ]


def take_apart(terms: Terms) -> Sentence:
    text, named = _marked(terms, ()), list(terms.of(Name))
    top, hosts = terms.take(Top), take_hosts(terms)
    terms.take_phrase("cues", "not_limits")
    filters, usage, period, problem = NO_FILTERS, None, None, None
    try:
        usage = _take_usage(terms, text, named=bool(named))
        filters, period = take_limits(terms), take_period(terms)
    except UserError as error:
        problem = str(error)
    task = _task(terms, phrases("cues", "unwanted").sub(" ", text))
    task = task or ("long-context" if filters.min_context else None)
    task = task or ("coding" if names_a_coding_product(terms) else None)
    # The word for a task is no limit as well, and "retired" is only ever asked of one model.
    filters = replace(
        filters,
        retired=None,
        images=filters.images and task != "vision",
        tools=filters.tools and task != "agents",
    )
    return Sentence(
        terms,
        text,
        _marked(terms, (term for term in terms.all if term.used)),
        _distinct([subject_of(terms, term) for term in named], text),
        hosts,
        filters,
        usage,
        period,
        task if task in board_words(terms.snapshot.config.ranking) else None,
        top.rows if top and 0 < top.rows < 100 else None,
        problem,
    )


def _marked(terms: Terms, left_out: Iterable[Term[Any]]) -> str:
    text = terms.text
    instead = dict.fromkeys(left_out, " ") | dict.fromkeys(terms.of(Name), f" {MARK} ")
    for term in sorted(instead, key=lambda term: -term.start):
        text = f"{text[: term.start]}{instead[term]}{text[term.end :]}"
    text = _CLAUSE_END.sub(" | ", text).replace("/", " / ")
    return " ".join(_OTHER_MARKS.sub(" ", text).split())


def _take_usage(terms: Terms, text: str, *, named: bool) -> Usage | None:
    on_money = any(phrases("cues", cue).search(text) for cue in ("price", "cost"))
    if not (named or on_money):
        return None
    is_limit = re.search(r"context|ctx|under|below|less than", text)
    expected = (named and on_money and not is_limit) or bool(_SPENDING.search(text) and "$" in text)
    usage = take_usage(terms, expected=expected)
    # "For 1m tokens" is a unit of price, and no amount.
    amounts = usage and {usage.tokens, usage.input_tokens, usage.output_tokens} - {None}
    is_unit = usage and not (usage.period or usage.messages) and amounts in ({10**3}, {10**6})
    return None if is_unit and phrases("cues", "unit_price").search(text) else usage


def _task(terms: Terms, text: str) -> str | None:
    """The lists go from the narrowest task to the widest, and the first that is met decides."""
    for section in ("tasks", "hints"):
        met = (
            task
            for task in sections()[section]
            if task != OVERALL and phrases(section, task).search(text)
        )
        if task := next(met, None):
            return task
    # An operator's own tasks are in no list.
    own = (
        task
        for task in terms.snapshot.config.ranking.task_boards
        if task not in sections()["tasks"] and task in text.split()
    )
    return next(own, OVERALL if phrases("tasks", OVERALL).search(text) else None)


def _distinct(subjects: list[Subject], text: str) -> tuple[Subject, ...]:
    """Less a maker that is named beside its model, and the app or host that a model is used in."""
    names = tuple(dict.fromkeys(subjects))
    if len(names) < 2:
        return names
    before = [piece.split()[-1:] for piece in text.split(MARK)]
    places = {
        subject
        for subject, word in zip(subjects, before, strict=False)
        if word and word[0] in _PLACES and not is_known_model(subject)
    }
    models = {subject.id for subject in names if is_known_model(subject)}
    makers = {
        subject
        for subject in names
        if isinstance(subject, Family)
        and not phrases("cues", "compare").search(text)
        and not models.isdisjoint(subject.models)
    }
    return tuple(subject for subject in names if subject not in places | makers) or names
