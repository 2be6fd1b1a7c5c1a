"""What moderators and owners ask about those who vote. `VoidQuery` is shared."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.printing import period_phrase
from bot.language.terms import Terms
from bot.language.text import folded
from bot.language.times import read_period
from bot.queries.admin import Aimed, Paged, Person, read_person
from bot.queries.query import Part, Query
from scoring.periods import Period


@dataclass(frozen=True)
class BanQuery(Aimed):
    command: ClassVar[str] = "admin ban"


@dataclass(frozen=True)
class UnbanQuery(Aimed):
    command: ClassVar[str] = "admin unban"


@dataclass(frozen=True)
class StatsQuery(Query):
    command: ClassVar[str] = "admin stats"


@dataclass(frozen=True)
class LogQuery(Paged):
    command: ClassVar[str] = "admin log"

    person: Person | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        return cls(read_person(terms.take_verbatim()))

    def own_parts(self) -> Iterable[Part]:
        return (self.person is not None and str(self.person),)

    @property
    def is_storable(self) -> bool:
        return self.person is None


@dataclass(frozen=True)
class CommunitiesQuery(Paged):
    command: ClassVar[str] = "admin communities"

    period: Period | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        if not (text := terms.take_verbatim()):
            return cls()
        if not (period := read_period(folded(text).text, terms.today)):
            raise UserError("Give a time span, such as 2h, 3d or 2026-12-01.")
        return cls(period)

    def own_parts(self) -> Iterable[Part]:
        return (self.period is not None and period_phrase(self.period),)
