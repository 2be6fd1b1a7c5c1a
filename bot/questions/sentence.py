"""A question's terms, sorted: its names, its limits, its task, and the words of its intent."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any, TypeGuard, TypeVar

from bot.errors import UserError
from bot.language.amounts import Amount, Measure
from bot.language.filters import take_context, take_limits
from bot.language.hardware import NamedDevice
from bot.language.machines import take_machine
from bot.language.scanning import board_words, lexicon_of
from bot.language.subjects import Doubt, subject_of
from bot.language.terms import Phrase, Term, Terms, Top
from bot.language.text import Folded
from bot.language.times import CutOff, take_period
from bot.language.usage import take_usage
from bot.language.vocabulary import phrases, sections, spans_of
from bot.queries.news import take_hosts
from bot.queries.rankings import names_a_coding_product
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.homes import medium_of
from scoring.advice.usage import Usage
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Name, Subject
from scoring.periods import Between, Period

# What stands for a name in the text that the cues are looked for in.
MARK = "mdl"
_CLAUSE_END = re.compile(r"[,;:?!()\[\]{}\"“”|=]+|\.+(?!\w)|\s[-–—]+\s")
_OTHER_MARKS = re.compile(r"[^\w$%+#/.|&]+")
_SLASH, _EDGES = re.compile("/"), re.compile(r"^ | $")
_SPENDING = re.compile(
    r"\bhow (?:far|long|many)\b|\bwhat (?:does|do|will|would|can) (?:\S+ ){1,3}(?:buy|get)\b"
)
_UNUSABLE = tuple(Phrase("limits", key) for key in ("unusable", "unusable_numbers", "small"))
_PLACES = {"in", "on", "via", "through", "inside"}

Value = TypeVar("Value")


@dataclass(frozen=True)
class Sentence:
    terms: Terms
    marked: Folded  # with a mark for each name and each end of a clause
    rest: str  # the same, less its limits
    names: tuple[Subject, ...]
    marks: tuple[Subject, ...]  # what each mark stands for
    hosts: tuple[str, ...]
    filters: Filters
    usage: Usage | None
    period: Period | None
    task: str | None
    top: int | None
    problem: str | None  # a limit that cannot be
    # The terms behind each field of a query. They count as used only if the query has that field.
    behind: Mapping[str, Sequence[Term[Any]]]
    settled: Sequence[Term[Any]] = ()  # those that pointed back at an earlier answer

    @property
    def text(self) -> str:
        return self.marked.text

    def take_cue(self, cue: str, section: str = "cues") -> bool:
        """As `says`, and its words count as used."""
        spans = list(spans_of(section, cue, self.text))
        for span in spans:
            self.take_span(*span)
        return bool(spans)

    def take_span(self, start: int, end: int) -> None:
        """Of the marked text."""
        inside = set(self.marked.origins[start:end])
        for term in self.terms.unused():
            is_covered = term.start in inside and (term.end - 1 in inside or len(term.text) > 1)
            term.used = is_covered and not isinstance(term.value, Name | Amount | Between)

    def named_in(self, start: int, end: int) -> Subject | None:
        """The first in that span of the marked text."""
        marks = zip(self.mark_starts(), self.marks, strict=False)
        return next((subject for at, subject in marks if start <= at < end), None)

    def mark_starts(self) -> list[int]:
        return [match.start() for match in re.finditer(rf"\b{MARK}\b", self.text)]

    def start_over(self) -> None:
        """For another attempt at reading it."""
        for term in self.terms.all:
            term.used = term in self.settled

    @cached_property
    def is_a_fragment(self) -> bool:
        """Whether it only names things, and asks nothing of them."""
        rest = self.rest
        for section, key in (*task_lists(), ("references", "fragment")):
            rest = phrases(section, key).sub(" ", rest)
        snapshot = self.terms.snapshot
        makers = {*snapshot.config.catalogue.maker_groups, *snapshot.finder.families.makers}
        return makers.issuperset(re.findall(r"[^\W\d_]+", rest))

    def clauses(self) -> list[list[Term[Any]]]:
        ends = [match.start() for match in _CLAUSE_END.finditer(self.terms.text)]
        grouped = groupby(self.terms.all, lambda term: bisect_right(ends, term.start))
        return [list(terms) for _, terms in grouped]

    def says(self, cue: str, section: str = "cues") -> bool:
        return phrases(section, cue).search(self.text) is not None

    @property
    def names_media(self) -> bool:
        return _are_media(self.terms, self.names)

    @property
    def devices(self) -> int:
        return sum(isinstance(term.value, NamedDevice) for term in self.terms.all)

    @cached_property
    def strange_words(self) -> int:
        """How many words are in none of the lists that a question on models draws from."""
        rest = lexicon_of(self.terms.snapshot).groups.sub(" ", self.rest)
        for key in _familiar():
            rest = phrases(*key).sub(" ", rest)
        return len(re.findall(r"[^\W\d_]{2,}", rest))


def is_known_model(subject: Subject) -> TypeGuard[Model]:
    return isinstance(subject, Model) and not isinstance(subject, Doubt)


def is_unusable(term: Term[Any]) -> bool:
    return term.value in _UNUSABLE


def task_lists() -> list[tuple[str, str]]:
    return [(section, task) for section in ("tasks", "hints") for task in sections()[section]]


def _familiar() -> list[tuple[str, str]]:
    return [
        *(("cues", cue) for cue in ("choice", "superlative")),
        *(("tasks", task) for task in sections()["tasks"]),
        *(("words", key) for key in ("model", "hosts", "asks", "machine", "commands", "ordinary")),
    ]


def take_apart(terms: Terms) -> Sentence:
    """It leaves every term unused, until it is known what the answer will hold."""
    marked, named = _marked(terms, ()), list(terms.of(Name))
    text = marked.text
    behind: dict[str, list[Term[Any]]] = {}

    def noting(field: str, take: Callable[[Terms], Value]) -> Value:
        before = terms.unused()
        value = take(terms)
        behind[field] = [term for term in before if term.used]
        return value

    terms.take_phrase("cues", "not_limits")
    top, hosts = noting("limit", lambda _: terms.take(Top)), noting("hosts", take_hosts)
    _put_back(behind["hosts"])  # one may be where to buy
    filters, usage, period, problem = NO_FILTERS, None, None, None
    try:
        usage = noting("usage", partial(_take_usage, text=text, named=bool(named)))
        for field, take in (("machine", take_machine), ("context", take_context)):
            noting(field, take)
            _put_back(behind[field])
        filters, period = noting("filters", take_limits), noting("period", take_period)
    except UserError as error:
        problem = str(error)
    take_hosts(terms)
    rest = _marked(terms, (term for term in terms.all if term.used)).text
    _put_back(terms.all)
    no_tasks = (term for term in terms.all if is_unusable(term) or isinstance(term.value, CutOff))
    task = _task(terms, phrases("cues", "unwanted").sub(" ", _marked(terms, no_tasks).text))
    task = task or ("long-context" if filters.min_context else None)
    task = task or ("coding" if names_a_coding_product(terms) else None)
    # The word for a task is no limit as well, and "retired" is only ever asked of one model.
    filters = replace(
        filters,
        retired=None,
        images=filters.images and task not in {"vision", *terms.snapshot.config.ranking.media},
        tools=filters.tools and task != "agents",
    )
    subjects = [subject_of(terms, term) for term in named]
    if _are_media(terms, subjects) and task not in terms.snapshot.config.ranking.media:
        task = "image" if task == "vision" and "video" not in text else None
        task = "image-edit" if phrases("words", "editing").search(text) else task
    return Sentence(
        terms,
        marked,
        rest,
        _distinct(subjects, text),
        tuple(subjects),
        hosts,
        filters,
        usage,
        period,
        task if task in board_words(terms.snapshot.config.ranking) else None,
        top.rows if top and 0 < top.rows < 100 else None,
        problem,
        behind,
    )


def _are_media(terms: Terms, subjects: Sequence[Subject]) -> bool:
    return bool(subjects) and all(medium_of(terms.snapshot.catalogue, one) for one in subjects)


def _put_back(terms: Iterable[Term[Any]]) -> None:
    for term in terms:
        term.used = False


def _marked(terms: Terms, left_out: Iterable[Term[Any]]) -> Folded:
    """Its origins are offsets in the terms' text."""
    text, origins = terms.text, list(range(len(terms.text)))
    instead = dict.fromkeys(left_out, " ") | dict.fromkeys(terms.of(Name), f" {MARK} ")
    for term in sorted(instead, key=lambda term: -term.start):
        text = f"{text[: term.start]}{instead[term]}{text[term.end :]}"
        origins[term.start : term.end] = [term.start] * len(instead[term])
    marked = Folded(text, origins).replaced(_CLAUSE_END, lambda _: " | ")
    marked = marked.replaced(_SLASH, lambda _: " / ").replaced(_OTHER_MARKS, lambda _: " ")
    return marked.replaced(_EDGES, lambda _: "")


def _take_usage(terms: Terms, text: str, *, named: bool) -> Usage | None:
    on_money = any(phrases("cues", cue).search(text) for cue in ("price", "cost"))
    if not (named or on_money) or (
        not (named and on_money) and phrases("cues", "output_limit").search(text)
    ):
        return None
    # Money alone, with no model to spend it on, is a limit.
    is_all_money = all(term.value.unit is Measure.DOLLARS for term in terms.of(Amount))
    if is_all_money and not named and not _SPENDING.search(text):
        return None
    is_limit = re.search(r"context|ctx|under|below|less than", text)
    expected = (named and on_money and not is_limit) or bool(_SPENDING.search(text) and "$" in text)
    usage = take_usage(terms, expected=expected)
    # "For 1m tokens" is a unit of price, and no amount.
    amounts = usage and {usage.tokens, usage.input_tokens, usage.output_tokens} - {None}
    is_bare = usage and not (usage.period or usage.messages or usage.once)
    is_unit = is_bare and amounts in ({10**3}, {10**6})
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


def _is_within(subject: Subject, family: Family) -> bool:
    if isinstance(subject, Family):
        return family.name == family.maker and set(subject.models) < set(family.models)
    return subject.id in family.models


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
        if not phrases("cues", "spends").search(text)
    }
    makers = {
        subject
        for subject in names
        if isinstance(subject, Family)
        and not phrases("cues", "compare").search(text)
        and any(_is_within(other, subject) for other in names)
    }
    return tuple(subject for subject in names if subject not in places | makers) or names
