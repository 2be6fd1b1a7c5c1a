"""Which subscription to get: the best model that the money buys, then how much use of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from math import inf
from typing import NamedTuple

from scoring.advice.shortlist import Shortlist, plain_shortlist
from scoring.advice.survey import Survey
from scoring.advice.workload import agent_work
from scoring.catalogue.entries import Model, PlanOffer
from scoring.families import Family
from scoring.records import Subscription

_MILLION = 10**6
# Another model of a plan is worth a word if it lasts this many times as long.
_ROOMIER = 2
# Allowances nearer than this are the same, as far as such estimates can tell.
ALIKE = 1.3


class PlanUse(NamedTuple):
    """A plan that is all spent on one model."""

    row: Subscription
    model: Model | None
    rank: float  # infinite if the model is not on the board
    place: int | None
    usd_a_million: float | None  # by the token, for a coding agent's work

    @property
    def name(self) -> str:
        return self.model.name if self.model else self.row.source_name

    @property
    def tokens(self) -> float:
        return self.row.monthly_tokens or inf

    def tokens_for(self, usd: float) -> float | None:
        """What that money buys of the same model by the token."""
        return usd / self.usd_a_million * _MILLION if self.usd_a_million else None

    @property
    def usd_by_the_token(self) -> float | None:
        if not (self.usd_a_million and self.row.monthly_tokens):
            return None
        return self.usd_a_million * self.row.monthly_tokens / _MILLION


class Plan(NamedTuple):
    name: str
    uses: Sequence[PlanUse]  # the best model first. They are alternatives, and never add up

    @property
    def best(self) -> PlanUse:
        return self.uses[0]

    @property
    def usd(self) -> float:
        return self.best.row.usd_month

    @property
    def roomier(self) -> PlanUse | None:
        return next((use for use in self.uses if use.tokens > _ROOMIER * self.best.tokens), None)


class PlanWish(NamedTuple):
    names: tuple[str, ...] = ()  # in lower case. Each stands for the plans that have its words
    subject: Model | Family | None = None
    budget: float | None = None
    unwanted: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlansAnswer:
    board: str
    plans: Sequence[Plan]  # the best first
    unknown: Sequence[str]  # names that no plan has
    has_data: bool
    cheapest_over: Plan | None  # where none is within the budget
    by_token: tuple[Model, float] | None  # with no plan: the best model, and the tokens it buys

    @property
    def measured(self) -> tuple[date, date]:
        """The first and last dates of the leading figures."""
        rows = [plan.best.row for plan in self.plans]
        days = [row.measured or row.observed_at.date() for row in rows]
        return min(days), max(days)


def plans_answer(survey: Survey, wish: PlanWish, board: str, today: date) -> PlansAnswer:
    short = plain_shortlist(survey, board, "ability")
    offers = [one for one in survey.catalogue.plans if (one.row.until or today) >= today]
    unknown = [name for name in wish.names if not any(is_called(o.row, name) for o in offers)]
    chosen = {name: _called(offers, name) for name in wish.names}
    wanted = [
        offer
        for offer in offers
        if not chosen or any(offer.row.name in found for found in chosen.values())
        if _serves(offer, wish.subject)
        if not any(is_called(offer.row, name) for name in wish.unwanted)
    ]
    plans = _grouped([_use(short, offer) for offer in wanted])
    within = [plan for plan in plans if plan.usd <= (wish.budget or inf)]
    # With a budget, the money is there to be spent. With none, a cheaper way to a model is better.
    within.sort(
        key=lambda plan: (plan.best.rank, 0 if wish.budget else round(plan.usd), -plan.best.tokens)
    )
    return PlansAnswer(
        board,
        within,
        unknown,
        has_data=bool(offers),
        cheapest_over=None if within else min(plans, key=lambda plan: plan.usd, default=None),
        by_token=_by_token(short, wish.budget) if wish.budget and not within else None,
    )


def _words(name: str) -> set[str]:
    return set(name.casefold().replace("+", " plus").replace("supergrok", "supergrok grok").split())


def is_called(row: Subscription, name: str) -> bool:
    return _words(name) <= _words(row.name)


def _called(offers: Sequence[PlanOffer], name: str) -> set[str]:
    """ "Cursor Pro" is one plan, though "Cursor Pro+" has its words too."""
    having = {offer.row.name for offer in offers if is_called(offer.row, name)}
    return {one for one in having if _words(one) == _words(name)} or having


def _serves(offer: PlanOffer, subject: Model | Family | None) -> bool:
    if isinstance(subject, Family):
        return offer.model in subject.models
    return subject is None or offer.model == subject.id


def _use(short: Shortlist, offer: PlanOffer) -> PlanUse:
    model = short.survey.catalogue.models.get(offer.model or "")
    row = short.row_of(model) if model and not model.retired else None
    # A model that is newer than a narrow board's tests stands where the one that it replaced did.
    replaced = (
        one for one in short.ranking.rows if model in short.survey.catalogue.heirs(one.model)
    )
    standing = row or (next(replaced, None) if model and not model.retired else None)
    return PlanUse(
        offer.row,
        model,
        standing.rank if standing else inf,
        short.place_of(row) if row else None,
        _usd_a_million(short.survey, model) if model else None,
    )


def _usd_a_million(survey: Survey, model: Model) -> float | None:
    if not (price := model.price_at()):
        return None
    # The allowances count the 2.5% of new input at its plain price.
    return agent_work(_MILLION, survey.usage).usd(replace(price, cache_write=None))


def _grouped(uses: Sequence[PlanUse]) -> list[Plan]:
    ordered = sorted(uses, key=lambda use: (use.row.provider, use.rank, -use.tokens))
    groups = (list(group) for _, group in groupby(ordered, lambda use: use.row.provider))
    return [Plan(group[0].row.name, group) for group in groups]


def _by_token(short: Shortlist, usd: float) -> tuple[Model, float] | None:
    models = map(short.model, short.choices)
    priced = ((model, each) for model in models if (each := _usd_a_million(short.survey, model)))
    return next(((model, usd / each * _MILLION) for model, each in priced), None)
