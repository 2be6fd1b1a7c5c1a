"""Other models to use instead of a named one, each set against it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from scoring.advice.filters import Ceiling, Lineup
from scoring.advice.gaps import Gap
from scoring.advice.picks import Merit
from scoring.advice.shortlist import Shortlist
from scoring.advice.workload import everyday_message
from scoring.catalogue.entries import Model
from scoring.names.scanner import Subject
from scoring.rounding import round_half_up
from scoring.rows import Row

# Shares of the named model's price.
_CHEAPER, _MUCH_CHEAPER, _NO_DEARER, _SIMILAR = 0.7, 0.25, 1.0, 1.5


class Aim(StrEnum):
    """Each value is the word for it in a command."""

    CHEAPER = "cheaper"
    BETTER = "better"
    SIMILAR = "similar"  # in price too, if there is any such


class Yardstick(NamedTuple):
    subject: Subject
    aim: Aim | None = None

    @property
    def model_id(self) -> str:
        return self.subject.id if isinstance(self.subject, Model) else self.subject.current[0]


class Option(NamedTuple):
    row: Row
    model: Model  # the row's, or its heir
    points: int | None  # ahead of the named model, as the scores are shown
    price_share: float | None


@dataclass(frozen=True)
class Alternatives:
    short: Shortlist  # without the named model
    named: Model
    named_row: Row | None
    aim: Aim | None
    options: dict[Merit, Option]  # the best first, and each model once. Empty if there is none
    is_sure: bool  # whether the tests show how the best compares with the named model
    nearest: Option | None  # if none is better, the next best


def alternatives(whole: Shortlist, yardstick: Yardstick) -> Alternatives:
    subject, aim = yardstick
    survey, filters = whole.survey, whole.filters
    named, message = survey.catalogue.models[yardstick.model_id], everyday_message(survey.usage)
    own = Lineup(subject.name, models=frozenset(_ids(subject)))
    filters = replace(filters, excluded=(*filters.excluded, own))
    named_row, named_price = whole.row_of(named), named.price_at()
    cost = message.usd(named_price) if named_price else None

    def under(share: float) -> Shortlist:
        return whole.within(replace(filters, ceiling=Ceiling(message, share * (cost or 0))))

    def option(short: Shortlist) -> Option | None:
        if not (row := short.best()):
            return None
        model = short.heir_to(row) or short.model(row)
        price = filters.price_for(model)
        points = _shown(row) - _shown(named_row) if named_row and model.id == row.model else None
        return Option(row, model, points, message.usd(price) / cost if price and cost else None)

    def meets_the_aim(found: Option) -> bool:
        return aim is not Aim.BETTER or not named_row or found.row.rank < named_row.rank

    short = under(_CHEAPER) if aim is Aim.CHEAPER else whole.within(filters)
    if aim is Aim.SIMILAR and cost and not filters.machine:
        near_in_price = under(_SIMILAR)
        short = near_in_price if near_in_price.best() else short
    lists = {Merit.BEST: short}
    if cost and not filters.machine:
        if aim is not Aim.CHEAPER:
            lists[Merit.NO_DEARER] = under(_NO_DEARER)
        lists[Merit.BUDGET] = under(_MUCH_CHEAPER)
    if not filters.closed:
        lists[Merit.OPEN] = short.within(replace(short.filters, open_weights=True))
    options: dict[Merit, Option] = {}
    for merit, found in ((merit, option(each)) for merit, each in lists.items()):
        if found and meets_the_aim(found) and found not in options.values():
            options[merit] = found
    best = options.get(Merit.BEST)
    pair = sorted((best.row, named_row)) if best and named_row else None
    is_sure = bool(pair and whole.gap(*pair) is not Gap.FEW_TESTS)
    return Alternatives(
        short, named, named_row, aim, options, is_sure, None if best else option(short)
    )


def _ids(subject: Subject) -> tuple[str, ...]:
    return (subject.id,) if isinstance(subject, Model) else subject.models


def _shown(row: Row) -> int:
    return int(round_half_up(row.score, 0))
