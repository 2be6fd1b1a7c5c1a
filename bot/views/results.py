"""One measured result, for people and for scripts."""

from typing import Any

from bot.chat.reply import Bold, Text
from bot.wording import figures
from bot.wording.messages import say
from scoring.catalogue.entries import Result
from scoring.records import Benchmark, SourceRow, Trust, Unit

# Repeated runs are expected to pin a score down to within this many points.
NARROW_INTERVAL = 1.0


def result_text(label: str, result: Result, benchmark: Benchmark) -> Text:
    row = result.row
    value = Bold(figures.measured(row.value, benchmark.unit))
    margin = _margin(row, benchmark.unit)
    return Text(
        Bold(label), figures.DOT, value, margin + figures.INDENT, *figures.provenance(result)
    )


def _margin(row: SourceRow, unit: Unit) -> str:
    width = figures.measured(row.margin or 0, unit, like=row.value)
    if not row.margin or width == figures.measured(0, unit, like=row.value):
        return ""
    margin = f" ±{width.removesuffix('%')}"
    if row.trust is Trust.OPERATOR and row.margin > NARROW_INTERVAL:
        return f"{margin} ({say('wide: needs more runs')})"
    return margin


def result_data(result: Result) -> dict[str, Any]:
    row = result.row
    return {
        "model": result.model,
        "source": row.source,
        "source_name": row.source_name,
        "benchmark": row.benchmark,
        "value": row.value,
        "effort": result.effort,
        "trust": row.trust.value,
        "url": row.url,
        "as_of": row.as_of and row.as_of.isoformat(),
        "used": result.used,
        "margin": row.margin,
        "samples": row.samples,
        "fetched_at": row.fetched_at.isoformat(),
        "left_out": result.left_out,
        "starter": row.starter,
    }
