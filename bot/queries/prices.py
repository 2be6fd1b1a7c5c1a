"""What a model costs, and what a workload would."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.printing import usage_phrases
from bot.language.subjects import MOST_MODELS, missing, take_subject, take_subjects
from bot.language.terms import Terms
from bot.language.usage import take_usage
from bot.language.vocabulary import entries
from bot.queries.query import Browsable, Part, joined
from bot.wording.messages import say
from scoring.advice.usage import Usage
from scoring.names.scanner import Subject


@dataclass(frozen=True)
class PriceQuery(Browsable):
    command: ClassVar[str] = "price"

    subject: Subject
    every_host: bool = False

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        every_host = terms.says("all", "hosts", "providers", "offers")
        if not (subject := take_subject(terms)):
            raise missing(terms.snapshot, cls.command)
        return cls(subject, every_host)

    def own_parts(self) -> Iterable[Part]:
        return self.subject, self.every_host and "all"


@dataclass(frozen=True)
class CostQuery(Browsable):
    command: ClassVar[str] = "cost"

    subjects: tuple[Subject, ...] = ()  # none: each leading maker's best
    usage: Usage | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        usage = take_usage(terms, expected=True)
        terms.says(*entries("words", "around_a_bill"))
        subjects = take_subjects(terms)
        if len(subjects) > MOST_MODELS:
            raise UserError(say("At most {most} models can be priced at once.", most=MOST_MODELS))
        return cls(subjects, usage)

    def own_parts(self) -> Iterable[Part]:
        return *joined(self.subjects), *(usage_phrases(self.usage) if self.usage else ())
