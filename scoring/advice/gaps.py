"""What the gap between two models on a board shows.

`python -m benchmarks.ranking_quality` tells how often each claim holds on hidden benchmarks.
"""

from enum import StrEnum, auto
from math import hypot, isclose

from scoring.advice.head_to_head import HeadToHead, contest
from scoring.catalogue.entries import Catalogue
from scoring.methods.settings import SINGLE_METHOD_BOARDS
from scoring.rows import Ranking, Row

# In points of `ability`. Under the first, the lower model still wins four tests in ten.
SMALL_GAP, CLEAR_GAP = 1.8, 2.5
# A gap must also be this share of its own 90% margin to be clear,
_CLEAR_SHARE = 0.6
# and with a wider margin than this, nothing shows that it is small.
_WIDEST_MARGIN = 5.5
# Winning this share of at least so many shared tests is no close result.
_SWEEP, _FEWEST_FOR_A_SWEEP = 0.75, 4


class Gap(StrEnum):
    """The values are in JSON."""

    CLEAR = auto()
    SLIGHT = auto()
    CLOSE = auto()
    FEW_TESTS = auto()
    MIXED = auto()  # the scores favour one, and the shared tests the other


def gap_between(catalogue: Catalogue, ranking: Ranking, higher: Row, lower: Row) -> Gap:
    by_scores = gap_in_scores(higher, lower)
    if ranking.board in SINGLE_METHOD_BOARDS or by_scores is Gap.FEW_TESTS:
        return by_scores
    if catalogue.models[higher.model].medium and higher.interval and lower.interval:
        is_apart = higher.interval[0] > lower.interval[1]
        return Gap.SLIGHT if by_scores is Gap.CLOSE and is_apart else by_scores
    tests = contest(catalogue, (higher.model, lower.model), ranking.board)
    if by_scores is not Gap.CLOSE:
        return Gap.MIXED if tests.wins[lower.model] > tests.wins[higher.model] else by_scores
    if _sweeps(tests, lower.model):
        return Gap.MIXED
    return Gap.SLIGHT if _sweeps(tests, higher.model) else Gap.CLOSE


def gap_in_scores(higher: Row, lower: Row) -> Gap:
    """A method with no intervals calls scores close that are within 1%."""
    is_thin = higher.provisional or lower.provisional
    if not (higher.interval and lower.interval):
        if not isclose(higher.score, lower.score, rel_tol=0.01):
            return Gap.CLEAR
        return Gap.FEW_TESTS if is_thin else Gap.CLOSE
    lead = higher.score - lower.score
    margin = hypot(*(high - low for low, high in (higher.interval, lower.interval))) / 2
    if lead >= max(CLEAR_GAP, _CLEAR_SHARE * margin):
        return Gap.CLEAR
    if is_thin or margin > _WIDEST_MARGIN:
        return Gap.FEW_TESTS
    return Gap.CLOSE if lead < SMALL_GAP else Gap.SLIGHT


def is_as_good(catalogue: Catalogue, ranking: Ranking, row: Row, best: Row) -> bool:
    """Whether the tests show `row` to be about as good as `best`, or better."""
    if row.rank < best.rank:
        return gap_between(catalogue, ranking, row, best) not in {Gap.FEW_TESTS, Gap.MIXED}
    # The scores alone rule out most rows, and are far quicker to compare than the tests.
    is_near = gap_in_scores(best, row) is Gap.CLOSE
    return is_near and gap_between(catalogue, ranking, best, row) is Gap.CLOSE


def _sweeps(tests: HeadToHead, model: str) -> bool:
    return tests.tests >= _FEWEST_FOR_A_SWEEP and tests.wins[model] >= _SWEEP * tests.tests
