"""The models with the most or the least of one thing: the cheapest, the longest context."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice

from scoring.advice.fact_sheet import MEASURES
from scoring.advice.facts import Fact
from scoring.advice.filters import NO_FILTERS
from scoring.advice.shortlist import Shortlist, admitted
from scoring.advice.workload import everyday_message
from scoring.catalogue.entries import Model
from scoring.rows import Row

# Models that score less are years behind, however cheap or small.
USEFUL_SCORE = 70


class Extreme(StrEnum):
    """Each value is the words for it in a command."""

    CHEAPEST = "cheapest"
    DEAREST = "most expensive"
    LONGEST_CONTEXT = "longest context"
    LONGEST_OUTPUT = "longest output"
    SMALLEST = "smallest"
    LARGEST = "largest"
    FRESHEST = "latest cut-off"


_FACTS = {
    Extreme.LONGEST_CONTEXT: Fact.CONTEXT,
    Extreme.LONGEST_OUTPUT: Fact.MAX_OUTPUT,
    Extreme.SMALLEST: Fact.SIZE,
    Extreme.LARGEST: Fact.SIZE,
    Extreme.FRESHEST: Fact.CUT_OFF,
}
_LEAST_FIRST = {Extreme.CHEAPEST, Extreme.SMALLEST}


@dataclass(frozen=True)
class Extremes:
    short: Shortlist
    extreme: Extreme
    rows: list[Row]  # in that order, and where they are equal the best first
    bar: int | None  # the score that a model needed
    below_the_bar: Row | None  # the first with no bar, if that is another
    untested: Model | None = None  # it outdoes them all, but has no score

    @property
    def fact(self) -> Fact | None:
        return _FACTS.get(self.extreme)


def extremes(short: Shortlist, extreme: Extreme, among: int | None = None) -> Extremes:
    """`among` is how many of the best are looked at."""
    survey = short.survey

    def figure(model: Model) -> float | None:
        if extreme in _FACTS:
            return MEASURES[_FACTS[extreme]](survey, model)
        price = short.filters.price_for(model)
        return everyday_message(survey.usage).usd(price) if price else None

    sign = 1 if extreme in _LEAST_FIRST else -1
    measured = ((figure(short.model(row)), row) for row in islice(short.choices, among))
    rows = [row for _, row in sorted((sign * f, row) for f, row in measured if f is not None)]
    if among:
        return Extremes(short, extreme, rows, None, None)
    has_limits = replace(short.filters, open_weights=False) != NO_FILTERS
    if extreme not in _LEAST_FIRST:
        catalogue, most = survey.catalogue, figure(short.model(rows[0])) if rows else None
        unscored = (admitted(survey, short.filters) & catalogue.current) - catalogue.by_model.keys()
        others = sorted((figure(catalogue.models[model]) or 0, model) for model in unscored)
        beyond = (catalogue.models[model] for its, model in others[-1:] if most and its > most)
        return Extremes(short, extreme, rows, None, None, next(beyond, None))
    if has_limits or short.ranking.method != "ability":
        return Extremes(short, extreme, rows, None, None)
    if not (useful := [row for row in rows if row.score >= USEFUL_SCORE]):
        return Extremes(short, extreme, rows, None, None)
    return Extremes(short, extreme, useful, USEFUL_SCORE, None if rows[0] in useful else rows[0])
