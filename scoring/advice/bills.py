"""A workload priced on several models, and a cheaper one that would do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Literal, NamedTuple

from scoring.advice.gaps import is_as_good
from scoring.advice.members import current_members
from scoring.advice.survey import Survey
from scoring.advice.usage import Usage
from scoring.advice.workload import (
    Guesses,
    Quote,
    Workload,
    agent_spread,
    batch_quote,
    cheapest_quote,
    listed_quote,
    longest_prompt,
    workload_of,
)
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Subject
from scoring.periods import TimeUnit
from scoring.rows import Row, rows_where

MOST_LEADERS = 4
# A saving smaller than this is not worth a line.
_WORTH_SAYING = 0.95


@dataclass(frozen=True, slots=True)
class Charge:
    """What the workload costs on one model."""

    model: Model
    listed: Quote | None
    cheapest: Quote | None
    prompt_limit: int | None  # if it is the prompt's length that leaves it with no price
    reply_limit: int | None = None  # or the output's

    @property
    def usd(self) -> float:
        return self.listed.usd if self.listed else inf

    @property
    def bargain(self) -> Quote | None:
        worth_it = self.cheapest and self.cheapest.usd < _WORTH_SAYING * self.usd
        return self.cheapest if worth_it else None

    @property
    def bargain_may_cost_more(self) -> bool:
        """The maker charges more for a prompt this long, and the host lists no such rate."""
        listed, bargain = self.listed, self.bargain
        return bool(listed and bargain and listed.long_context and not bargain.long_context)


class Substitute(NamedTuple):
    charge: Charge
    as_good_as: Model


class Mileage(NamedTuple):
    """How far a budget goes."""

    amount: float
    unit: Literal["day", "hour", "message", "token"]


@dataclass(frozen=True, slots=True)
class Bill:
    usage: Usage
    workload: Workload
    guesses: Guesses
    charges: tuple[Charge, ...]  # as they were named
    families: tuple[Family, ...]  # those that one of their models stands for
    of_leaders: bool  # nothing was named
    substitute: Substitute | None
    spread: float = 1  # each cost may be this many times lower or higher

    @property
    def without_batch_rate(self) -> list[Model]:
        charges = self.charges if self.usage.batch else ()
        return [one.model for one in charges if one.listed and not one.listed.batch]

    @property
    def without_write_rate(self) -> list[Model]:
        charges = self.charges if self.usage.cache_writes else ()
        return [one.model for one in charges if one.listed and not one.listed.price.cache_write]

    @property
    def cheapest_first(self) -> list[Charge]:
        return sorted(self.charges, key=lambda charge: charge.usd)

    @property
    def winners(self) -> list[Charge]:
        """The cheapest, with any that cost the same. Empty if none has a price."""
        least = min(charge.usd for charge in self.charges)
        return [charge for charge in self.charges if charge.listed and charge.usd == least]

    @property
    def quotes(self) -> list[Quote]:
        return [charge.listed for charge in self.charges if charge.listed]

    @property
    def assumes_short_prompts(self) -> bool:
        return not self.workload.prompt and any(quote.price.tiers for quote in self.quotes)

    @property
    def without_cache_discount(self) -> list[Model]:
        """Those that charge in full for the share that was said to be cached."""
        charges = self.charges if self.usage.cached or self.workload.cache_reads else ()
        return [one.model for one in charges if one.listed and one.listed.price.cache_read is None]

    def times(self, usd: float) -> float:
        """How often the budget pays for a workload of this cost."""
        return (self.usage.budget or 0) / max(usd, 1e-12)

    def mileage(self, usd: float) -> Mileage:
        usage, times = self.usage, self.times(usd)
        if usage.agent_hours and not usage.pace:
            return Mileage(times * usage.agent_hours, "hour")
        if usage.pace:
            days = times * (usage.pace.length / TimeUnit.DAY.length)
            return Mileage(days, "day") if days >= 1 else Mileage(days * 24, "hour")
        if usage.is_by_message:
            return Mileage(times * (usage.messages or 1), "message")
        return Mileage(self.tokens_bought(usd), "token")

    def tokens_bought(self, usd: float) -> float:
        return self.times(usd) * self.workload.tokens

    def monthly(self, usd: float) -> float | None:
        """For a cost over a shorter time."""
        period, month = self.usage.period, TimeUnit.MONTH.length
        if self.usage.budget or not period or period.length >= month:
            return None
        return usd * (month / period.length)


def bill_for(survey: Survey, subjects: Sequence[Subject], usage: Usage | None) -> Bill | None:
    """With no subjects, for each leading maker's best; None if none of those has a price."""
    usage, daily = usage or Usage(), None
    if not (usage.has_amount or usage.budget):
        daily = survey.usage.messages_a_day
        usage = replace(usage, messages=daily, period=TimeUnit.DAY)
    workload, guesses = workload_of(usage, survey.usage)
    ranked = survey.boards.get(OVERALL, "ability").rows
    named = [_model_for(survey, subject, ranked) for subject in subjects]
    models = {model.id: model for model in named or _leaders(survey, ranked, workload)}
    if not models:
        return None
    charges = tuple(
        _charge(survey, model, workload, batch=usage.batch) for model in models.values()
    )
    return Bill(
        usage,
        workload,
        replace(guesses, messages_a_day=daily),
        charges,
        families=tuple(subject for subject in subjects if isinstance(subject, Family)),
        of_leaders=not subjects,
        substitute=_substitute(survey, ranked, charges, workload, batch=usage.batch),
        spread=agent_spread(survey.usage) if usage.agent_hours else 1,
    )


def _charge(survey: Survey, model: Model, workload: Workload, *, batch: bool) -> Charge:
    if batch and (quote := batch_quote(model, workload, survey.usage)):
        return Charge(model, quote, None, None)
    if model.max_output and workload.reply > model.max_output:
        return Charge(model, None, None, None, model.max_output)
    listed = listed_quote(model, workload)
    limit = None if listed else longest_prompt(model)
    return Charge(model, listed, cheapest_quote(model, workload), limit)


def _model_for(survey: Survey, subject: Subject, ranked: Sequence[Row]) -> Model:
    if isinstance(subject, Model):
        return subject
    current = current_members(survey.catalogue, subject, ranked)
    return next((model for model in current if model.price_at()), current[0])


def _leaders(survey: Survey, ranked: Sequence[Row], workload: Workload) -> list[Model]:
    leaders: dict[str | None, Model] = {}
    for row in ranked:
        model = survey.catalogue.models[row.model]
        is_current = model.id in survey.catalogue.current
        if model.maker not in leaders and is_current and listed_quote(model, workload):
            leaders[model.maker] = model
        if len(leaders) == MOST_LEADERS:
            break
    return list(leaders.values())


def _substitute(
    survey: Survey,
    ranked: Sequence[Row],
    charges: Sequence[Charge],
    workload: Workload,
    *,
    batch: bool,
) -> Substitute | None:
    """The cheapest current model that is about as good as the best of those priced."""
    priced = {charge.model.id: charge for charge in charges if charge.listed}
    best = next(iter(rows_where(ranked, priced.__contains__, 1)), None)
    if best is None:
        return None
    catalogue, overall = survey.catalogue, survey.boards.get(OVERALL, "ability")
    models, current = catalogue.models, rows_where(ranked, catalogue.current.__contains__)
    as_good = (row for row in current if is_as_good(catalogue, overall, row, best))
    rivals = (_charge(survey, models[row.model], workload, batch=batch) for row in as_good)
    cheapest = min(rivals, key=lambda charge: charge.usd, default=None)
    if cheapest and cheapest.usd < _WORTH_SAYING * priced[best.model].usd:
        return Substitute(cheapest, models[best.model])
    return None
