"""One model, several side by side, and one benchmark."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from bot.chat.reply import Button
from bot.errors import UserError
from bot.language.errors import NoSenseError, UnclearError
from bot.language.subjects import MOST_MODELS, missing, one_model, take_subject, take_subjects
from bot.language.terms import Terms
from bot.language.text import quoted
from bot.queries.query import Browsable, Part, joined
from bot.queries.rankings import take_board, take_method
from bot.wording.messages import say
from scoring.names.benchmarks import find_benchmark
from scoring.names.scanner import Subject


@dataclass(frozen=True)
class ModelQuery(Browsable):
    command: ClassVar[str] = "model"

    subject: Subject  # with `scores`, a model
    board: str | None = None
    scores: bool = False  # every result, and nothing else

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        scores, board = terms.says("scores"), take_board(terms)
        if not (subject := take_subject(terms)):
            raise missing(terms.snapshot, cls.command)
        return cls(one_model(terms.snapshot, subject) if scores else subject, board, scores)

    def own_parts(self) -> Iterable[Part]:
        return self.subject, self.board, self.scores and "scores"


@dataclass(frozen=True)
class CompareQuery(Browsable):
    command: ClassVar[str] = "compare"

    subjects: tuple[Subject, ...]
    board: str | None = None
    method: str | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        board, method, subjects = take_board(terms), take_method(terms), take_subjects(terms)
        if len(subjects) > MOST_MODELS:
            raise UserError(
                say(
                    "At most {most} models can be compared. Put “vs” between names.",
                    most=MOST_MODELS,
                )
            )
        return cls(subjects, board, method)

    def own_parts(self) -> Iterable[Part]:
        return *joined(self.subjects), self.method != self.board and self.method, self.board


@dataclass(frozen=True)
class BenchmarkQuery(Browsable):
    command: ClassVar[str] = "benchmark"

    benchmark: str | None = None  # its id; None lists them all
    all_efforts: bool = False

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        all_efforts, typed = terms.says("all-efforts"), terms.take_rest()
        if not typed:
            return cls(None, all_efforts)
        catalogue = terms.snapshot.catalogue
        found = find_benchmark(catalogue, typed)
        if found.model:
            return cls(found.model, all_efforts)
        choices = [Button(catalogue.benchmarks[key].name, cls(key)) for key in found.candidates]
        facts = {"typed": quoted(typed), "names": ", ".join(choice.label for choice in choices)}
        if found.ambiguous:
            problem = say("{typed} fits several benchmarks. Did you mean: {names}?", **facts)
        elif choices:
            problem = say(
                "No benchmark with results is called {typed}. Did you mean: {names}?", **facts
            )
        else:
            raise NoSenseError(
                say(
                    "No benchmark with results is called {typed}. /benchmark alone lists them all.",
                    **facts,
                )
            )
        raise UnclearError(problem, choices)

    def own_parts(self) -> Iterable[Part]:
        return self.benchmark, self.all_efforts and "all-efforts"
