"""Which model to use, and the other choices worth knowing."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from itertools import islice

from scoring.advice.filters import NO_FILTERS
from scoring.advice.gaps import Gap
from scoring.advice.shortlist import Shortlist, shortlist
from scoring.advice.summit import LeftOut, left_out_above
from scoring.catalogue.entries import Ending, Model
from scoring.methods.settings import SINGLE_METHOD_BOARDS
from scoring.rounding import round_half_up
from scoring.rows import Row

MOST_NAMED = 3
_SOON = timedelta(days=90)


class Merit(StrEnum):
    """Why a model is picked. The values are keys in JSON."""

    BEST = "best"
    AS_GOOD = "cheapest_as_good"
    NO_DEARER = "no_dearer"  # than a model that was named
    BUDGET = "budget"
    OPEN = "open"


@dataclass(frozen=True)
class PickAnswer:
    short: Shortlist
    best: Row
    heir: Model | None  # the release that is recommended in its place
    picks: dict[Merit, Row]  # one model may have several merits
    # On a machine, these are offered instead of the other picks, since price is no matter.
    next_that_fit: tuple[Row, ...] | None
    behind: int  # whole points under the best with no limits
    rivals: tuple[Row, ...]  # too close to call, and not picked
    none_cheaper: bool  # whether it can be said that nothing cheaper is as good
    left_out: LeftOut

    @property
    def model(self) -> Model:
        return self.heir or self.short.model(self.best)

    @property
    def others(self) -> dict[Row, tuple[Merit, ...]]:
        """Each pick but the best, once."""
        found: dict[Row, tuple[Merit, ...]] = {}
        for merit, row in self.picks.items():
            if row != self.best:
                found[row] = (*found.get(row, ()), merit)
        return found


def pick_answer(short: Shortlist) -> PickAnswer | None:
    # Advice is on what to use today, even beside a list that shows replaced models.
    short = shortlist(short.survey, short.ranking, short.filters) if short.with_replaced else short
    best = short.best()
    if best is None:
        return None
    picks, on_machine = _picks(short, best), short.filters.machine is not None
    below = tuple(islice((row for row in short.choices if row.rank > best.rank), MOST_NAMED))
    rivals = (r for r in below if r not in picks.values() and short.gap(best, r) is Gap.CLOSE)
    runners_up = below[:2]
    return PickAnswer(
        short,
        best,
        short.heir_to(best),
        picks,
        next_that_fit=runners_up if on_machine or short.filters.max_price == 0 else None,
        behind=_behind(short, best),
        rivals=() if on_machine or short.filters.max_price == 0 else tuple(rivals),
        none_cheaper=bool(best.interval and short.price(best) and picks[Merit.AS_GOOD] == best),
        left_out=left_out_above(short, best),
    )


def retiring_soon(model: Model, today: date) -> Ending | None:
    ending = model.retirement(today)
    return ending if ending and today <= ending.day <= today + _SOON else None


def _picks(short: Shortlist, best: Row) -> dict[Merit, Row]:
    open_only = short.within(replace(short.filters, open_weights=True))
    found = {
        Merit.BEST: best,
        Merit.AS_GOOD: short.cheapest_as_good(best) or best,
        Merit.BUDGET: short.on_a_budget(best),
        Merit.OPEN: None if short.filters.closed else next(open_only.choices, None),
    }
    return {merit: row for merit, row in found.items() if row}


def _behind(short: Shortlist, best: Row) -> int:
    if not short.filters or short.ranking.board in SINGLE_METHOD_BOARDS:
        return 0
    leader = next(iter(short.within(NO_FILTERS).rows), best)
    return max(0, int(round_half_up(leader.score, 0) - round_half_up(best.score, 0)))
