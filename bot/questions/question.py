"""A question as it was understood, and the query that answers it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from bot.language.obstacles import Obstacle
from bot.languages import Language
from bot.queries.plans import PlansQuery
from bot.queries.query import Query
from bot.queries.rankings import PickQuery
from bot.questions.sentence import is_known_model
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.usage import Usage
from scoring.catalogue.entries import Model
from scoring.names.scanner import Subject
from scoring.periods import Period


class Intent(StrEnum):
    BEST = "best"
    COMPARE = "compare"
    MODEL = "model"
    PRICE = "price"
    COST = "cost"
    PLANS = "plans"
    FITS = "fits"
    NERFED = "nerfed"
    STATUS = "status"
    CHANGES = "changes"
    WHY = "why"
    VOTE = "vote"
    HELP = "help"
    UNKNOWN = "unknown"


# By the name of the command that answers it.
INTENTS = {
    "rank": Intent.BEST,
    "pick": Intent.BEST,
    "new": Intent.CHANGES,
    "facts": Intent.MODEL,
    "benchmark": Intent.BEST,
    **{intent.value: intent for intent in Intent},
}


class Reading(NamedTuple):
    intent: Intent
    query: Query


@dataclass(frozen=True)
class Question:
    intent: Intent
    query: Query | None = None
    task: str | None = None
    names: tuple[Subject, ...] = ()
    filters: Filters = NO_FILTERS
    usage: Usage | None = None
    period: Period | None = None
    # Another query, where the words could as well mean that.
    rival: Query | None = None
    # Why there is no answer: something that is not ranked, or a limit that cannot be.
    refusal: str | None = None
    # Every word was known, so nothing that was meant can have been dropped.
    whole: bool = False
    # The words, as typed, that asked for something and were not used.
    ignored: tuple[str, ...] = ()
    obstacle: Obstacle | None = None  # why some of those could not be used
    language: Language | None = Language.ENGLISH  # None: one that is not understood

    def data(self, naming: Callable[[Model], str], now: datetime) -> dict[str, Any]:
        filters, machine = self.filters, self.filters.machine
        yardstick = self.query.yardstick if isinstance(self.query, PickQuery) else None
        budget = self.query.budget if isinstance(self.query, PlansQuery) else None
        limits = {
            "open": True if filters.open_weights else False if filters.closed else None,
            "max_price": None if filters.said_cheap or budget else filters.max_price,
            "memory_gb": machine and machine.memory_gb,
            "max_parameters_b": machine and machine.max_parameters_b,
            "min_context": filters.min_context,
            "cheap": filters.said_cheap or None,
            "makers": [lineup.name for lineup in filters.wanted] or None,
            "not_makers": [lineup.name for lineup in filters.excluded] or None,
            "min_price": filters.min_price,
            "monthly_usd": budget or (filters.monthly and filters.monthly.usd),
            "like": yardstick.model_id if yardstick else None,
            "usage": self.usage,
            "since": self.period and self.period.bounds(now)[0].date(),
        }
        return {
            "intent": self.intent.value,
            "task": self.task,
            "models": [one.id if is_known_model(one) else one.name for one in self.names],
            "names": [subject.name for subject in self.names],
            "limits": limits,
            "command": self.query and f"/{self.query.line(naming)}",
            "refusal": self.refusal,
            "ignored": list(self.ignored),
            "language": (self.language or Language.ENGLISH).value,
        }
