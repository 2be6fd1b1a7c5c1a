"""/nerfed as JSON. Where tallies are hidden, a finding has no figures and the counts are null."""

from typing import Any

from bot.features.nerfs.gathering import Retests
from bot.status.reports import incident_data
from scoring.advice.nerfs import ChatFindings, NerfAnswer
from scoring.catalogue.entries import Model
from scoring.nerf.assessment import Finding
from scoring.nerf.mood import Mood
from scoring.rounding import round_half_up


def model_data(answer: NerfAnswer, results: Retests) -> dict[str, Any]:
    return {
        **verdict_data(answer.model, answer.findings, hidden=answer.mood is None),
        "benchmark_moves": [move._asdict() for move in results.moves],
        "early_sign": answer.sign is not None,
        "incidents": [incident_data(incident) for incident in answer.incidents],
        "coincides_with_outage": answer.coincides,
        "pending": answer.pending,
        **_mood_data(answer.mood),
    }


def verdict_data(model: Model, findings: ChatFindings, *, hidden: bool) -> dict[str, Any]:
    data, everyone = _bare_data if hidden else _finding_data, findings.everyone
    return {
        "model": model.id,
        "name": model.name,
        **data(everyone),
        "communities": None if hidden else everyone.communities,
        "here": findings.own and data(findings.own),
        "mentions": everyone.social and data(everyone.social),
    }


def _bare_data(finding: Finding) -> dict[str, Any]:
    return {"verdict": finding.verdict, "since": finding.since}


def _finding_data(finding: Finding) -> dict[str, Any]:
    before = finding.before
    return _bare_data(finding) | {
        "shift": None if before is None else round_half_up(finding.shift),
        "before": None if before is None else round_half_up(before),
        "recent": finding.recent._asdict(),
        "baseline": finding.baseline._asdict(),
        "surge": finding.surge,
    }


def _mood_data(mood: Mood | None) -> dict[str, Any]:
    level = mood and mood.level
    return {
        "voters": mood and mood.people.total,
        "last_two_days": mood and mood.recent._asdict(),
        "earlier": mood and {**mood.earlier._asdict(), "days": mood.earlier_days},
        "level": level
        and {
            "rated": level.choice.name.lower(),
            "people": level.people._asdict(),
            "days": level.days,
            "since": level.since,
            "only_here": level.only_here,
        },
        "reasons": mood and dict(mood.reasons),
    }
