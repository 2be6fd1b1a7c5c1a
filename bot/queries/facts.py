"""One fact of a model, or a few, and nothing else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.amounts import Amount
from bot.language.benchmarks import take_benchmark
from bot.language.printing import licences_phrase
from bot.language.requirements import take_licences
from bot.language.sellers import take_seller
from bot.language.subjects import MOST_MODELS, missing, take_subjects
from bot.language.terms import Terms
from bot.language.vocabulary import phrases, sections
from bot.queries.query import Browsable, Part, joined
from bot.wording.messages import say
from scoring.advice.fact_sheet import Inquiry
from scoring.advice.facts import Fact
from scoring.names.scanner import Name, Subject

_EVERY_FACT = Inquiry()


@dataclass(frozen=True)
class FactsQuery(Browsable):
    command: ClassVar[str] = "facts"

    subjects: tuple[Subject, ...]
    inquiry: Inquiry = _EVERY_FACT

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        def take_span(start: int, end: int) -> None:
            for term in terms.unused():
                term.used = start <= term.start < end and not isinstance(term.value, Name | Amount)

        names = list(terms.of(Name))
        benchmark = take_benchmark(terms, [t.value.subject for t in names if t.value.subject])
        seller, licences = take_seller(terms), take_licences(terms)
        text = terms.text
        for term in (term for term in terms.all if term.used or term in names):
            text = _blanked(text, term.start, term.end)
        inquiry = Inquiry(find_facts(text, take_span), benchmark, seller, licences)
        if not (subjects := take_subjects(terms)):
            raise missing(terms.snapshot, cls.command)
        if len(subjects) > MOST_MODELS:
            raise UserError(say("Name at most {most} models.", most=MOST_MODELS))
        return cls(subjects, inquiry)

    def own_parts(self) -> Iterable[Part]:
        facts, benchmark, seller, licences = self.inquiry
        yield from joined(self.subjects, "and")
        yield ", ".join(facts)
        yield licences_phrase(licences)
        yield benchmark
        yield seller and f"on {seller.name}"


def find_facts(text: str, take: Callable[[int, int], None]) -> tuple[Fact, ...]:
    """`take` is given the span of each. Words that name one fact do not name another too."""
    found = set()
    for key in sections()["facts"]:
        for match in phrases("facts", key).finditer(text):
            found.add(Fact[key.upper()])
            take(*match.span())
            text = _blanked(text, *match.span())
    return tuple(fact for fact in Fact if fact in found)


def _blanked(text: str, start: int, end: int) -> str:
    return f"{text[:start]}{' ' * (end - start)}{text[end:]}"
