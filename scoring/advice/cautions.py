"""What is known today that should give a person pause before using a model."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from scoring.advice.nerfs import ChatFindings
from scoring.advice.shortlist import Shortlist
from scoring.catalogue.entries import Model
from scoring.incidents import Incident
from scoring.nerf.assessment import Verdict
from scoring.rows import Row


class CautionKind(StrEnum):
    """The most pressing first. The values are in JSON."""

    INCIDENT = "incident"
    NERFED = "nerfed"
    EARLY_SIGN = "early_sign"


class Caution(NamedTuple):
    model: Model
    kind: CautionKind
    incident: Incident | None = None
    since: date | None = None  # of a verdict
    only_here: bool = False


def of_incidents(model: Model, ongoing: Iterable[Incident]) -> Caution | None:
    incident = next((incident for incident in ongoing if incident.touches(model)), None)
    return Caution(model, CautionKind.INCIDENT, incident) if incident else None


def of_verdict(model: Model, findings: ChatFindings) -> Caution | None:
    """One that may be a campaign is left to /nerfed, which has room to say so."""
    lead = findings.lead
    if lead.verdict is not Verdict.NERFED or lead.surge:
        return None
    return Caution(model, CautionKind.NERFED, since=lead.since, only_here=findings.only_here)


def next_best(short: Shortlist, ongoing: Sequence[Incident]) -> Row | None:
    """The best choice that no open incident touches."""
    return next((row for row in short.choices if not of_incidents(short.model(row), ongoing)), None)
