"""A board within limits, and the part of it that a person can use today."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import islice
from math import inf

from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.fitting import Run, can_run, run_of, with_offloading
from scoring.advice.gaps import Gap, gap_between, is_as_good
from scoring.advice.places import Places
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL, PERCEPTION
from scoring.ranking import COLLAPSING_BOARDS, methods_of
from scoring.rows import Ranking, Row, rows_where

_NEAR_THE_TOP = 10


@dataclass(frozen=True)
class Shortlist:
    survey: Survey
    ranking: Ranking
    filters: Filters
    with_replaced: bool
    listed: Sequence[Row]  # every row within the limits: what the details and JSON hold
    collapsed: Sequence[Row]  # those that the board leaves out for having a newer version
    rows: Sequence[Row]  # what a short reply lists

    def model(self, row: Row) -> Model:
        return self.survey.catalogue.models[row.model]

    def row_of(self, model: Model) -> Row | None:
        """On the whole board, whatever the limits."""
        return next(iter(rows_where(self.ranking.rows, model.id.__eq__, 1)), None)

    @cached_property
    def _places(self) -> Places:
        return Places(self.survey.catalogue, self.ranking)

    def place_of(self, row: Row) -> int | None:
        return self._places.of(row)

    def gap(self, higher: Row, lower: Row) -> Gap:
        return gap_between(self.survey.catalogue, self.ranking, higher, lower)

    def is_replaced(self, row: Row) -> bool:
        return self.survey.catalogue.is_replaced(row.model)

    def heir_to(self, row: Row) -> Model | None:
        """The release to use instead: it meets the limits, though this board may lack it."""
        heirs = self.survey.catalogue.heirs(row.model)
        within = admitted(self.survey, self.filters) if heirs else ()
        return next((heir for heir in heirs if heir.id in within), None)

    @property
    def choices(self) -> Iterator[Row]:
        """Those that can be recommended as they are."""
        obtainable = self.survey.catalogue.obtainable
        return (row for row in self.rows if row.model in obtainable and not self.heir_to(row))

    def position_of(self, row: Row) -> int:
        """In `listed`, from 1."""
        return bisect_left(self.listed, row.rank, key=lambda other: other.rank) + 1

    def run_of(self, model: Model) -> Run | None:
        machine, context = self.filters.machine, self.filters.min_context
        if not machine:
            return None
        wishes = machine, context, self.filters.min_speed or 0
        known: dict[str, Run | None] = self.survey.boards.remembered(("runs", wishes), dict)
        if model.id not in known:
            known[model.id] = run_of(self.survey, model, *wishes)
        return known[model.id]

    def crawls(self, row: Row) -> bool:
        run = self.run_of(self.model(row))
        return bool(run and run.crawls)

    def untested(self) -> list[Model]:
        """The strongest models within the limits that a narrow board's tests came too early for."""
        survey, ranking = self.survey, self.ranking
        if ranking.board not in survey.ranking.narrow or survey.every_effort:
            return []
        models, overall = survey.catalogue.models, survey.boards.get(OVERALL, "ability").rows
        newest = survey.boards.remembered(
            ("newest tested", ranking.board, ranking.method),
            lambda: max((self.model(r).released or date.min for r in ranking.rows), default=None),
        )
        within = admitted(survey, self.filters) & survey.catalogue.current
        strongest = (
            models[r.model] for r in rows_where(overall, within.__contains__, _NEAR_THE_TOP)
        )
        return [model for model in strongest if newest and (model.released or newest) > newest]

    def awaited(self) -> list[Model]:
        """The heirs of models near the top, while they have no score of their own."""
        heirs = filter(None, map(self.heir_to, self.listed[:_NEAR_THE_TOP]))
        return list({heir.id: heir for heir in heirs if not self.row_of(heir)}.values())

    def within(self, filters: Filters) -> "Shortlist":
        """Under other limits. Under tighter ones, a replaced model may be the best that is left."""
        return shortlist(self.survey, self.ranking, filters, with_replaced=self.with_replaced)

    def offloaded(self) -> "Shortlist | None":
        """With the card and the RAM as one memory. None unless the machine has both."""
        larger = self.filters.machine and with_offloading(self.filters.machine)
        return self.within(replace(self.filters, machine=larger)) if larger else None

    def best(self) -> Row | None:
        """The first that can be bought or downloaded, or whose heir can."""
        obtainable = self.survey.catalogue.obtainable
        return next((r for r in self.rows if r.model in obtainable or self.heir_to(r)), None)

    def price(self, row: Row) -> float | None:
        """The figure that a price limit applies to."""
        return self.filters.price_of(self.model(row), self.survey.ranking)

    def on_a_budget(self, best: Row) -> Row | None:
        advice, price = self.survey.advice, self.price(best)
        if price == 0 or self.filters.machine or self.filters.min_price:
            return None
        limit = min(
            advice.cheap_price, price * advice.budget_share if price else advice.cheap_price
        )
        return next(self.within(self.filters.under(limit)).choices, None)

    def cheapest_as_good(self, best: Row, among: int = 50) -> Row | None:
        price = self.price(best)
        if not best.interval or not price:
            return None
        rivals = [
            (cost, row)
            for row in islice(self.choices, among)
            if (cost := self.price(row)) and cost < price
            if is_as_good(self.survey.catalogue, self.ranking, row, best)
        ]
        return min(rivals)[1] if rivals else None


def shortlist(
    survey: Survey, ranking: Ranking, filters: Filters = NO_FILTERS, *, with_replaced: bool = False
) -> Shortlist:
    models = survey.catalogue.models
    listed = ranking.rows
    collapsed: Sequence[Row] = ()
    if filters:
        listed = rows_where(listed, admitted(survey, filters).__contains__)
    if ranking.board in COLLAPSING_BOARDS and not with_replaced:
        collapsed = rows_where(listed, lambda model: models[model].legacy)
        listed = rows_where(listed, lambda model: not models[model].legacy)
    whole = Shortlist(survey, ranking, filters, with_replaced, listed, collapsed, listed)
    if with_replaced or filters.retired or ranking.board == PERCEPTION:
        return whole
    key = "usable", ranking.board, ranking.method, filters, survey.every_effort
    usable = survey.boards.remembered(key, lambda: _usable(whole))
    return replace(whole, rows=rows_where(listed, usable.__contains__))


def or_offloaded(short: Shortlist) -> Shortlist:
    """If nothing fits the card alone, what runs with the RAM beside it."""
    return short if short.rows else short.offloaded() or short


def plain_shortlist(survey: Survey, board: str, method: str | None = None) -> Shortlist:
    """A board with no limits."""
    method = method or methods_of(board, survey.ranking)[0]
    return shortlist(survey, survey.boards.get(board, method))


def admitted(survey: Survey, filters: Filters) -> frozenset[str]:
    """The ids of the models within the limits."""

    def find() -> frozenset[str]:
        machine, context = filters.machine, filters.min_context
        return frozenset(
            model.id
            for model in survey.catalogue.models.values()
            if filters.admits(model, survey.ranking)
            if not machine or can_run(survey, model, machine, context, filters.min_speed or 0)
        )

    return survey.boards.remembered(("admitted", filters, survey.every_effort), find)


def _usable(whole: Shortlist) -> frozenset[str]:
    """The current models, and replaced ones whose heirs the list lacks.

    Those stay if no heir meets the limits, or if they lead, or on a narrow board, which may have
    little else. One that would crawl on the machine is left out.
    """
    catalogue, listed = whole.survey.catalogue, {row.model for row in whole.listed}
    is_narrow = whole.ranking.board in whole.survey.ranking.narrow
    usable: set[str] = set()
    for row in whole.listed:
        heirs = {heir.id for heir in catalogue.heirs(row.model)}
        stands_in = heirs and heirs.isdisjoint(listed) and row.model in catalogue.obtainable
        is_needed = stands_in and (is_narrow or not usable or not whole.heir_to(row))
        if (is_needed or row.model in catalogue.current) and not whole.crawls(row):
            usable.add(row.model)
    if not usable and whole.filters.machine and whole.listed:
        sizes = whole.survey.size_of
        smallest = min(listed, key=lambda model: size.total_b if (size := sizes(model)) else inf)
        return frozenset([smallest])
    return frozenset(usable) or catalogue.obtainable & listed
