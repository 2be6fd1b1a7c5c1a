"""Which incidents bear on the question whether something is down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from scoring.catalogue.entries import Model
from scoring.incidents import Incident

RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Troubles:
    """What is worth saying beside the open outages themselves."""

    unrelated: Sequence[Incident]  # open on the same page, about something else
    elsewhere: Sequence[Incident]  # open on other pages, and naming the models
    recent: Sequence[Incident]  # lately ended; left out while an outage is open


def troubles(
    outages: Sequence[Incident],
    on_its_page: Iterable[Incident],
    on_other_pages: Iterable[Incident],
    models: Sequence[Model],
    now: datetime,
) -> Troubles:
    ended = [found for found in outages if found.resolved and now - found.resolved < RECENT]
    return Troubles(
        [found for found in on_its_page if not found.resolved and found not in outages],
        [found for found in on_other_pages if not found.resolved and any(map(found.names, models))],
        ended if all(found.resolved for found in outages) else [],
    )
