"""Subscriptions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.plans import take_budget, take_plan_names
from bot.language.subjects import Doubt, take_subject
from bot.language.terms import Terms
from bot.language.text import quoted
from bot.queries.query import Browsable, Part
from bot.queries.rankings import take_board
from bot.wording.messages import say
from scoring.advice.plans import PlanWish
from scoring.names.scanner import Subject


@dataclass(frozen=True)
class PlansQuery(Browsable):
    command: ClassVar[str] = "plans"

    names: tuple[str, ...] = ()
    subject: Subject | None = None  # only the plans that were measured with it
    budget: float | None = None
    board: str | None = None
    against_api: bool = False
    unwanted: tuple[str, ...] = ()

    @property
    def wish(self) -> PlanWish:
        return PlanWish(self.names, self.subject, self.budget, self.unwanted)

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        (names, unwanted), budget = take_plan_names(terms), take_budget(terms)
        board, against_api = take_board(terms), terms.says("worth", "api")
        terms.says("plan", "plans", "subscription", "subscriptions", "vs", "or", "and", "it")
        subject = take_subject(terms)
        if isinstance(subject, Doubt) and not subject.name[-1].isdecimal():
            raise UserError(
                say("I have no data on that plan: {typed}.", typed=quoted(subject.name))
            )
        return cls(names, subject, budget, board, against_api, unwanted)

    def own_parts(self) -> Iterable[Part]:
        yield " vs ".join(self.names)
        yield self.board
        yield from (f"not {name}" for name in self.unwanted)
        yield from ("with", self.subject) if self.subject else ()
        yield self.budget is not None and f"under ${self.budget:g}"
        yield self.against_api and "worth"
