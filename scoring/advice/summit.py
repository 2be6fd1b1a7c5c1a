"""What the top of a ranking shows, and what was left out above it."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice, takewhile
from math import inf
from typing import NamedTuple

from scoring.advice.gaps import Gap
from scoring.advice.shortlist import Shortlist, admitted
from scoring.catalogue.entries import Model
from scoring.methods.settings import PERCEPTION, SINGLE_METHOD_BOARDS
from scoring.rows import Row, rows_where

MOST_UNTESTED = 3


class SummitKind(Enum):
    BEST = auto()
    NARROWLY = auto()
    LIKELY = auto()  # there are too few tests to be sure
    TOO_CLOSE = auto()
    OUTDATED = auto()  # the board's tests came before the newest models
    REPLACED = auto()  # and its leader has an heir
    CHEAPEST = auto()
    FAVOURITE = auto()
    NO_FAVOURITE = auto()


class Summit(NamedTuple):
    kind: SummitKind
    model: Model  # the first, or its heir
    level: int = 1  # how many cannot be told from it, itself included


class Offloading(NamedTuple):
    roomier: Shortlist  # with the card and the RAM as one memory
    better: Row | None


class LeftOut(NamedTuple):
    """What might beat a model, but is not listed with it."""

    unsized: int = 0  # better-ranked open models, which may fit the machine for all that is known
    offloading: Offloading | None = None  # None unless the machine has a card and RAM
    untested: tuple[Model, ...] = ()
    not_on_offer: tuple[Model, ...] = ()  # higher, but nobody sells them or has their weights
    unknown: int = 0  # higher, but no source says whether they meet the limits
    too_slow: Row | None = None  # higher, and it fits, but it would crawl


@dataclass(frozen=True)
class RankAnswer:
    short: Shortlist
    summit: Summit
    left_out: LeftOut
    budget: Row | None  # only if the first is dear


def rank_answer(short: Shortlist, most_level: int, neutral: float) -> RankAnswer:
    """`short` must have rows."""
    first = short.rows[0]
    summit = summit_of(short, most_level, neutral)
    return RankAnswer(short, summit, left_out_above(short, first), _budget(short, first))


def summit_of(short: Shortlist, most_level: int, neutral: float) -> Summit:
    """`neutral` is the perception that is neither good nor bad."""
    first, board = (short.rows or short.listed)[0], short.ranking.board
    model = short.model(first)
    if board == PERCEPTION:
        is_liked = not first.provisional and first.score >= neutral
        return Summit(SummitKind.FAVOURITE if is_liked else SummitKind.NO_FAVOURITE, model)
    if board == "cost":
        return Summit(SummitKind.CHEAPEST, model)
    if (heir := short.heir_to(first)) and not short.row_of(heir):
        return Summit(SummitKind.REPLACED, heir)
    if short.untested():
        return Summit(SummitKind.OUTDATED, model)
    gaps = (short.gap(first, row) for row in short.rows[1:most_level])
    nearest = next(gaps, Gap.CLEAR)
    if nearest is Gap.CLOSE:
        return Summit(SummitKind.TOO_CLOSE, model, 2 + len([*takewhile(Gap.CLOSE.__eq__, gaps)]))
    if nearest is Gap.FEW_TESTS or first.on_task == 0:
        return Summit(SummitKind.LIKELY, model)
    return Summit(SummitKind.BEST if nearest is Gap.CLEAR else SummitKind.NARROWLY, model)


def left_out_above(short: Shortlist, best: Row) -> LeftOut:
    untested = tuple((short.untested() or short.awaited())[:MOST_UNTESTED])
    catalogue = short.survey.catalogue
    above = list(takewhile(lambda row: row.rank < best.rank, short.listed))
    crawling = (row for row in above if row.model in catalogue.current and short.crawls(row))
    unsold = (
        model
        for model in map(short.model, above)
        if not (model.id in catalogue.obtainable or model.retired or model.replaced)
    )
    return LeftOut(
        _unsized(short, best),
        _offloading(short, best),
        untested,
        tuple(islice(unsold, MOST_UNTESTED)),
        _unknown(short, best),
        next(crawling, None),
    )


def _unknown(short: Shortlist, best: Row) -> int:
    filters = short.filters
    if filters.less_needs() == filters:
        return 0
    above = takewhile(lambda row: row.rank < best.rank, short.within(filters.less_needs()).rows)
    return sum(filters.meets_needs(short.model(row)) is None for row in above)


def _budget(short: Shortlist, first: Row) -> Row | None:
    if short.ranking.board in SINGLE_METHOD_BOARDS or short.filters.max_price is not None:
        return None
    is_dear = (short.price(first) or inf) > short.survey.advice.cheap_price
    return short.on_a_budget(first) if is_dear else None


def _unsized(short: Shortlist, best: Row) -> int:
    survey, machine = short.survey, short.filters.machine
    if not machine or not (machine.memory_gb or machine.max_parameters_b):
        return 0
    rest = replace(short.filters, machine=None, open_weights=True, min_speed=None)
    current = survey.catalogue.current
    lacking = survey.boards.remembered(
        ("unsized", rest, survey.every_effort),
        lambda: {model for model in admitted(survey, rest) & current if not survey.size_of(model)},
    )
    rows = rows_where(short.ranking.rows, lacking.__contains__)
    return bisect_left(rows, best.rank, key=lambda row: row.rank)


def _offloading(short: Shortlist, best: Row) -> Offloading | None:
    if not (roomier := short.offloaded()):
        return None
    better = roomier.best()
    is_better = better and better.rank < best.rank and not roomier.crawls(better)
    return Offloading(roomier, better if is_better else None)
