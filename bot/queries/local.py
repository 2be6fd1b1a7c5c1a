"""Running a model on one's own machine."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.amounts import Amount, Measure
from bot.language.filters import take_context
from bot.language.machines import take_machine
from bot.language.printing import context_phrase, machine_phrases
from bot.language.subjects import take_subject
from bot.language.terms import Terms
from bot.language.vocabulary import entries
from bot.queries.query import Browsable, Part
from bot.wording.messages import say
from scoring.advice.machines import MOST_CONTEXT, Machine
from scoring.names.scanner import Name, Subject

_ANY_MACHINE = Machine()


@dataclass(frozen=True)
class FitsQuery(Browsable):
    command: ClassVar[str] = "fits"

    subject: Subject
    machine: Machine = _ANY_MACHINE
    context: int | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        terms.says(*entries("words", "around_a_fit"))
        # After a model's whole name, a bare number is gigabytes.
        if len(left := terms.unused()) == 2 and isinstance(left[0].value, Name):
            last = left[1].value
            if isinstance(last, Amount) and last == Amount(last.number):
                left[1].value = replace(last, unit=Measure.GIGABYTES)
        # A size is a part of the model's name, and no limit.
        sizes = [term for term in terms.of(Amount) if term.value.scale >= 1e9]
        for size in sizes:
            size.used = True
        machine, context = take_machine(terms) or _ANY_MACHINE, take_context(terms)
        for size in sizes:
            size.used = False
        if context and context > MOST_CONTEXT:
            raise UserError(say("A context can be at most 100M tokens, such as 32k context."))
        if not (subject := take_subject(terms)):
            hardware = " ".join(machine_phrases(machine)) if machine != _ANY_MACHINE else "24gb"
            raise UserError(
                say(
                    "Which model? Try /fits qwen {hardware}, or /pick {hardware} for the best.",
                    hardware=hardware,
                )
            )
        return cls(subject, machine, context)

    def own_parts(self) -> Iterable[Part]:
        yield self.subject
        yield from machine_phrases(self.machine) if self.machine != _ANY_MACHINE else ()
        yield self.context is not None and context_phrase(self.context)
