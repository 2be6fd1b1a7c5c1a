"""Which model to use, and the other choices worth knowing."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from scoring.advice.filters import NO_FILTERS
from scoring.advice.shortlist import Shortlist
from scoring.advice.summit import LeftOut, left_out_above
from scoring.methods.settings import SINGLE_METHOD_BOARDS
from scoring.ranking import too_close_to_call
from scoring.rounding import round_half_up
from scoring.rows import Row

MOST_NAMED = 3


class Merit(StrEnum):
    """Why a model is picked. The values are keys in JSON."""

    BEST = "best"
    AS_GOOD = "cheapest_as_good"
    BUDGET = "budget"
    OPEN = "open"


@dataclass(frozen=True)
class PickAnswer:
    short: Shortlist
    best: Row
    picks: dict[Merit, Row]  # one model may have several merits
    # On a machine, these are offered instead of the other picks, since price is no matter.
    next_that_fit: tuple[Row, ...] | None
    behind: int  # whole points under the best with no limits
    passed_over: tuple[Row, ...]  # higher, but not known to be on offer
    rivals: tuple[Row, ...]  # too close to call, and not picked
    none_cheaper: bool  # whether it can be said that nothing cheaper is as good
    left_out: LeftOut

    @property
    def others(self) -> dict[Row, tuple[Merit, ...]]:
        """Each pick but the best, once."""
        found: dict[Row, tuple[Merit, ...]] = {}
        for merit, row in self.picks.items():
            if row != self.best:
                found[row] = (*found.get(row, ()), merit)
        return found


def pick_answer(short: Shortlist) -> PickAnswer | None:
    best = short.best()
    if best is None:
        return None
    picks, on_machine = _picks(short, best), short.filters.machine is not None
    above = tuple(takewhile(best.__ne__, short.rows))
    below = short.rows[len(above) + 1 : len(above) + 1 + MOST_NAMED]
    rivals = (row for row in below if row not in picks.values() and too_close_to_call(best, row))
    runners_up = tuple(row for row in short.rows[:MOST_NAMED] if row != best)[:2]
    return PickAnswer(
        short,
        best,
        picks,
        next_that_fit=runners_up if on_machine else None,
        behind=_behind(short, best),
        passed_over=above[:MOST_NAMED],
        rivals=() if on_machine else tuple(rivals),
        none_cheaper=bool(best.interval and short.price(best) and picks[Merit.AS_GOOD] == best),
        left_out=left_out_above(short, best),
    )


def _picks(short: Shortlist, best: Row) -> dict[Merit, Row]:
    open_only = short.within(replace(short.filters, open_weights=True))
    found = {
        Merit.BEST: best,
        Merit.AS_GOOD: short.cheapest_as_good(best) or best,
        Merit.BUDGET: short.on_a_budget(best),
        Merit.OPEN: next((row for row in open_only.rows[:1] if row.on_task != 0), None),
    }
    return {merit: row for merit, row in found.items() if row}


def _behind(short: Shortlist, best: Row) -> int:
    if not short.filters or short.ranking.board in SINGLE_METHOD_BOARDS:
        return 0
    leader = next(iter(short.within(NO_FILTERS).rows), best)
    return max(0, int(round_half_up(leader.score, 0) - round_half_up(best.score, 0)))
