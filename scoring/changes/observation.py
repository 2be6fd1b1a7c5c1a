"""One look at the catalogue and the boards, cut down to what the next look is compared with."""

from collections.abc import Mapping, Sequence, Set
from datetime import date
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scoring.catalogue.entries import Catalogue
from scoring.changes.events import Rates
from scoring.methods.settings import OVERALL
from scoring.rows import Ranking

Value = TypeVar("Value")


class SeenResult(NamedTuple):
    source: str
    entry: str  # the source's name for the model, with the effort
    value: float


class Quote(NamedTuple):
    source: str
    provider: str
    rates: Rates


class Place(NamedTuple):
    rank: int
    score: float
    opinion: float  # the part of the score that votes and mentions add

    @property
    def unvoted(self) -> float:
        return self.score - self.opinion


class ShownBoard(NamedTuple):
    """A board as people see it."""

    ranking: Ranking
    # The same with no votes or mentions, and with the models that take no place.
    unvoted: Ranking
    # By model: how far chance in votes and mentions moves its score, as a standard deviation.
    doubts: Mapping[str, float] = MappingProxyType({})
    # By model: the opinion that established communities share.
    leans: Mapping[str, float] = MappingProxyType({})


class Observation(Struct, frozen=True):
    # A digest of whatever turns the same source rows into other scores.
    rules: str
    starter: frozenset[str]  # sources whose bundled snapshot is in use
    feeds: dict[str, frozenset[str]]  # each source of scores, and its benchmarks
    price_sources: frozenset[str]
    entries: dict[str, frozenset[str]]  # each source's names, matched or not
    benchmarks: dict[str, str]  # names, by id
    newest_release: date | None
    # By model id.
    results: dict[str, dict[str, SeenResult]]
    prices: dict[str, Quote]
    places: dict[str, dict[str, Place]]  # by board first, in order of rank
    # The overall order of all models, since a new one may have no price yet, and so no place.
    strongest: tuple[str, ...] = ()

    def leader(self, board: str) -> str | None:
        return next(iter(self.places.get(board, {})), None)

    def renamed(self, successors: Mapping[str, str]) -> "Observation":
        return replace(
            self,
            results=_renamed(self.results, successors),
            prices=_renamed(self.prices, successors),
            places={board: _renamed(places, successors) for board, places in self.places.items()},
        )


def observe(
    catalogue: Catalogue,
    boards: Sequence[ShownBoard],
    rules: str,
    price_lists: Set[str],
    today: date,
) -> Observation:
    """`price_lists` are the price sources fetched: the catalogue shows only those that it chose."""
    feeds: dict[str, set[str]] = {}
    entries: dict[str, set[str]] = {}
    for result in catalogue.results:
        feeds.setdefault(result.row.source, set()).add(result.row.benchmark)
        entries.setdefault(result.row.source, set()).add(result.row.source_name)
    models = catalogue.models.values()
    offers = [price for model in models for price in (model.official, model.cheapest) if price]
    starter = {result.row.source for result in catalogue.results if result.row.starter}
    return Observation(
        rules=rules,
        starter=frozenset(starter | {price.source for price in offers if price.starter}),
        feeds={source: frozenset(found) for source, found in feeds.items()},
        price_sources=frozenset(price_lists | {price.source for price in offers}),
        entries={source: frozenset(found) for source, found in entries.items()},
        benchmarks={key: benchmark.name for key, benchmark in catalogue.benchmarks.items()},
        newest_release=max(
            (model.released for model in models if model.released and model.released <= today),
            default=None,
        ),
        results={model.id: _readings(catalogue, model.id) for model in models},
        prices={
            model.id: Quote(own.source, own.provider, Rates(own.input, own.output, own.cache_read))
            for model in models
            if (own := model.official)
        },
        places={board.ranking.board: _places(board) for board in boards},
        strongest=tuple(
            row.model
            for board in boards
            if board.ranking.board == OVERALL
            for row in board.unvoted.rows
        ),
    )


def _readings(catalogue: Catalogue, model: str) -> dict[str, SeenResult]:
    return {
        benchmark: SeenResult(row.source, f"{row.source_name}@{result.effort or ''}", row.value)
        for benchmark, result in catalogue.by_model.get(model, {}).items()
        for row in [result.row]
    }


def _places(board: ShownBoard) -> dict[str, Place]:
    unvoted = {row.model: row.score for row in board.unvoted.rows}
    return {
        row.model: Place(rank, row.score, row.score - unvoted.get(row.model, 0))
        for rank, row in enumerate(board.ranking.rows, 1)
    }


def _renamed(by_model: dict[str, Value], successors: Mapping[str, str]) -> dict[str, Value]:
    """Where two models have become one, the one that keeps its id keeps its figures."""
    return {
        successors.get(model, model): value
        for model, value in by_model.items()
        if successors.get(model) not in by_model
    }
