"""What a question may build on: the answers before it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.queries.facts import FactsQuery
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.news import StatusQuery
from bot.queries.prices import CostQuery, PriceQuery
from bot.queries.query import Query
from bot.queries.rankings import WhyQuery
from bot.queries.votes import NerfedQuery, VoteQuery
from scoring.catalogue.entries import Model
from scoring.names.scanner import Subject


class Turn(NamedTuple):
    """One answer."""

    query: Query
    listed: Sequence[Model] = ()  # the models of its rows
    rows_before: int = 0  # on earlier pages
    places: Sequence[int | None] = ()  # of those rows, where they show one

    @property
    def named(self) -> tuple[Subject, ...]:
        """What it was asked about."""
        match self.query:
            case CompareQuery() | CostQuery() | StatusQuery() | FactsQuery():
                return self.query.subjects
            case ModelQuery() | WhyQuery() | FitsQuery() | PriceQuery() | NerfedQuery():
                return (self.query.subject,) if self.query.subject else ()
            case VoteQuery():
                return self.query.models
        return ()


# The latest comes first.
Thread = Sequence[Turn]
