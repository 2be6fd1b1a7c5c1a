"""A retirement is told when its date is set, and again a week before."""

from datetime import date, timedelta
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue
from scoring.changes.events import Retirement

NOTICE = timedelta(days=7)


class KnownEnding(NamedTuple):
    day: date
    is_reminded: bool


def retirements(
    known: dict[str, KnownEnding], catalogue: Catalogue, today: date, *, dates_are_news: bool
) -> list[Retirement]:
    """Brings `known` up to date. Nothing leaves it early, so a date that flaps is told once."""
    found = []
    for model in catalogue.models.values():
        ending = model.own_ending
        if not ending or ending.day < today or model.open_weights or model.retired:
            continue
        before, is_near = known.get(model.id), ending.day - today <= NOTICE
        is_new = before is None or before.day != ending.day
        if is_new and dates_are_news:
            found.append(Retirement(model.id, ending.day, ending.replacement))
        elif is_near and (is_new or not (before and before.is_reminded)):
            found.append(Retirement(model.id, ending.day, ending.replacement, is_reminder=True))
        known[model.id] = KnownEnding(ending.day, is_near)
    for model_id in [model_id for model_id, ending in known.items() if ending.day < today]:
        del known[model_id]
    return found
