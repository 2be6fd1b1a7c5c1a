"""What the stored incidents say of a maker or of some models."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from bot.config.status import StatusPage
from bot.leaderboards.snapshot import Snapshot
from bot.status.scope import Scope
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.incidents import Incident, Reach
from storage import incidents
from storage.database import Database
from storage.incidents import FeedRead

MOST_LISTED = 50
_NEVER = FeedRead(None, "")


class State(StrEnum):
    UP = "up"
    INCIDENT = "incident"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Report:
    maker: str
    page: StatusPage | None
    read_at: datetime | None
    doubt: str  # why the state is unknown, if it is
    incidents: Sequence[Incident]  # all of the page's: the open ones, then the newest
    outages: Sequence[Incident]  # those of them that touch what was asked about

    @property
    def ongoing(self) -> list[Incident]:
        return [found for found in self.outages if not found.resolved]

    @property
    def state(self) -> State:
        return State.UNKNOWN if self.doubt else State.INCIDENT if self.ongoing else State.UP


async def incidents_touching(
    database: Database, snapshot: Snapshot, models: Sequence[Model], start: datetime, end: datetime
) -> list[Incident]:
    """Trouble that their own makers report with any of `models` in the span, newest first."""
    found = [
        with_current_ids(snapshot, incident)
        for maker in sorted({model.maker for model in models if model.maker})
        for incident in await incidents.between(database, maker, start, end)
    ]
    touching = (incident for incident in found if any(map(incident.touches, models)))
    return sorted(touching, key=lambda incident: incident.started, reverse=True)


async def report_on(
    database: Database, snapshot: Snapshot, now: datetime, maker: str, models: Sequence[Model] = ()
) -> Report:
    """With no `models`, on all that the maker serves."""
    return (await reports_on(database, snapshot, now, [maker], models))[0]


async def reports_on(
    database: Database,
    snapshot: Snapshot,
    now: datetime,
    makers: Sequence[str],
    models: Sequence[Model] = (),
    most: int = MOST_LISTED,
) -> list[Report]:
    reads, stored = await asyncio.gather(
        incidents.readings(database), incidents.latest(database, makers, most)
    )
    return [
        _report(
            snapshot,
            now,
            maker,
            models,
            reads.get(maker, _NEVER),
            [i for i in stored if i.maker == maker],
        )
        for maker in makers
    ]


async def reports_during(
    database: Database,
    snapshot: Snapshot,
    now: datetime,
    scopes: Sequence[Scope],
    span: tuple[datetime, datetime],
) -> list[Report]:
    """Their incidents are those that were open at some time in the span."""
    reads, reports = await incidents.readings(database), []
    for _, maker, models in scopes:
        stored = await incidents.between(database, maker, *span) if span[0] < span[1] else []
        reports.append(_report(snapshot, now, maker, models, reads.get(maker, _NEVER), stored))
    return reports


def _report(
    snapshot: Snapshot,
    now: datetime,
    maker: str,
    models: Sequence[Model],
    read: FeedRead,
    stored: Sequence[Incident],
) -> Report:
    settings = snapshot.config.status
    page = settings.page_of(maker)
    read_at, problem = read
    if not (settings.enabled and page and page.feed):
        doubt = say("no status feed is read")
    elif problem:
        doubt = say("its feed could not be read ({problem})", problem=problem)
    elif not read_at:
        doubt = say("its feed has not been read yet")
    elif abs(now - read_at) > timedelta(minutes=settings.stale_minutes):
        doubt = say(
            "its feed has not been read for over {minutes:g} minutes",
            minutes=settings.stale_minutes,
        )
    else:
        doubt = ""
    listed = [with_current_ids(snapshot, incident) for incident in stored]
    outages = [
        incident
        for incident in listed
        if (any(map(incident.touches, models)) if models else is_outage(incident, page))
    ]
    return Report(maker, page, read_at, doubt, listed, outages)


def is_outage(incident: Incident, page: StatusPage | None) -> bool:
    if incident.reach is Reach.OTHERS:
        return bool(page and page.gateway)
    return incident.reach is not Reach.SIDE


def with_current_ids(snapshot: Snapshot, incident: Incident) -> Incident:
    def current(ids: Sequence[str]) -> tuple[str, ...]:
        models = ((snapshot.model(snapshot.numbers.get(key, 0)), key) for key in ids)
        return tuple(model.id if model else key for model, key in models)

    if not (incident.models or incident.implied):
        return incident
    return replace(incident, models=current(incident.models), implied=current(incident.implied))


def incident_data(incident: Incident) -> dict[str, Any]:
    """As --json prints it."""
    fields = ("id", "title", "impact", "started", "resolved", "url", "maker", "reach")
    derived = {"models": list(incident.models), "end_known": incident.length is not None}
    return {name: getattr(incident, name) for name in fields} | derived
