"""A board within limits, and the part of it that a person can use today."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.fitting import can_run, fit_of
from scoring.advice.places import is_level
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model, later_releases
from scoring.memory import Fit
from scoring.methods.settings import OVERALL, PERCEPTION
from scoring.ranking import COLLAPSING_BOARDS, methods_of, too_close_to_call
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

    def leaders(self, most: int) -> list[Row]:
        """The first row, and those after it that cannot be told from it."""
        top = self.rows[:most]
        return list(takewhile(lambda row: too_close_to_call(top[0], row), top))

    def place_of(self, row: Row) -> int:
        """Where a row stands, or would stand, among `rows`."""
        ahead = takewhile(lambda other: other.rank < row.rank, self.rows)
        return 1 + sum(not is_level(self.ranking.board, other, row) for other in ahead)

    def position_of(self, row: Row) -> int:
        """In `listed`, from 1."""
        return self.listed.index(row) + 1

    def fit_of(self, row: Row) -> Fit | None:
        machine, context = self.filters.machine, self.filters.min_context
        if not machine:
            return None
        known: dict[str, Fit | None] = self.survey.boards.remembered(
            ("fits", machine, context), dict
        )
        if row.model not in known:
            known[row.model] = fit_of(self.survey, self.model(row), machine, context)
        return known[row.model]

    def untested(self) -> list[Model]:
        """Models on offer that would likely be near the top, but have no result on the task."""
        survey, ranking = self.survey, self.ranking
        if ranking.method != "ability" or ranking.board == OVERALL or survey.every_effort:
            return []
        overall = survey.boards.get(OVERALL, "ability")
        usable = _remembered_usable(survey, overall, NO_FILTERS, overall.rows)
        within = admitted(survey, self.filters)
        strongest = rows_where(overall.rows, lambda m: m in usable and m in within, _NEAR_THE_TOP)
        tested = survey.boards.remembered(
            ("tested", ranking.board), lambda: {row.model for row in ranking.rows if row.on_task}
        )
        models = map(self.model, strongest)
        return [m for m in models if m.id not in tested and m.available and not m.replaced]

    def within(self, filters: Filters) -> "Shortlist":
        """Under other limits. Under tighter ones, a replaced model may be the best that is left."""
        return shortlist(self.survey, self.ranking, filters, with_replaced=self.with_replaced)

    def best(self) -> Row | None:
        """The first that can be bought or downloaded, if that is known of any."""
        usable = (row for row in self.rows if self.model(row).available)
        return next(usable, next(iter(self.rows), None))

    def price(self, row: Row) -> float | None:
        """The figure that a price limit applies to."""
        return self.filters.price_of(self.model(row), self.survey.ranking)

    def on_a_budget(self, best: Row) -> Row | None:
        advice, price = self.survey.advice, self.price(best)
        if price == 0 or self.filters.machine:
            return None
        limit = min(
            advice.cheap_price, price * advice.budget_share if price else advice.cheap_price
        )
        cheap = admitted(self.survey, self.filters.under(limit))
        return next(iter(rows_where(self.rows, cheap.__contains__, 1)), None)

    def cheapest_as_good(self, best: Row, among: int = 50) -> Row | None:
        price = self.price(best)
        if not best.interval or not price:
            return None
        # A row with few tests is close to everything, only because so little is known of it.
        rivals = [
            (cost, row)
            for row in islice(self.rows, among)
            if not row.provisional and too_close_to_call(best, row)
            if (cost := self.price(row)) and cost < price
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
    usable = _remembered_usable(survey, ranking, filters, listed)
    return replace(whole, rows=rows_where(listed, usable.__contains__))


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
            if not machine or can_run(survey, model, machine, context)
        )

    return survey.boards.remembered(("admitted", filters, survey.every_effort), find)


def _remembered_usable(
    survey: Survey, ranking: Ranking, filters: Filters, listed: Sequence[Row]
) -> frozenset[str]:
    key = "usable", ranking.board, ranking.method, filters, survey.every_effort
    return survey.boards.remembered(key, lambda: _usable(survey, listed))


def _usable(survey: Survey, rows: Sequence[Row]) -> frozenset[str]:
    """If none of the rows was tested on the task, the untested ones stay."""
    models = survey.catalogue.models
    usable = {row.model: row.on_task != 0 for row in rows if not models[row.model].retired}
    tested = {model for model, on_task in usable.items() if on_task}

    def is_folded(model: str) -> bool:
        # A successor that nobody can get yet does not stand in for one that is on sale.
        return any(
            later.id in tested and (later.available or not models[model].available)
            for later in later_releases(models[model], models)
        )

    return frozenset(model for model in tested if not is_folded(model)) or frozenset(usable)
