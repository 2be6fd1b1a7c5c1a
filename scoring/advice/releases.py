"""The latest releases within some limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from scoring.advice.filters import Filters
from scoring.advice.shortlist import Shortlist, admitted
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.rows import rows_where


@dataclass(frozen=True)
class Releases:
    found: Sequence[Model]  # newest first, and on one day the most widely tested
    instead: Sequence[Model]  # if none was found in the period, the latest from outside it


def releases(survey: Survey, filters: Filters, span: tuple[datetime, datetime] | None) -> Releases:
    inside = admitted(survey, filters)
    dated = survey.boards.remembered("by release", lambda: _by_release(survey))
    latest = [(day, model) for day, model in dated if model.id in inside]
    found = [model for day, model in latest if not span or span[0].date() <= day <= span[1].date()]
    return Releases(found, [] if found else [model for _, model in latest])


def places_of(short: Shortlist, models: Sequence[Model]) -> Mapping[str, int | None]:
    """By id, for those that are on the board."""
    rows = rows_where(short.ranking.rows, {model.id for model in models}.__contains__)
    return {row.model: short.place_of(row) for row in rows}


def _by_release(survey: Survey) -> list[tuple[date, Model]]:
    results = survey.catalogue.by_model
    dated = ((m.released, m) for m in survey.catalogue.models.values() if m.released)
    return sorted(dated, key=lambda one: (one[0], len(results.get(one[1].id, ()))), reverse=True)
