"""/chart compare"""

from collections.abc import Sequence

from bot.charts.specs import Bar, CompareChart, Frame, Group, Section
from bot.chat.origin import Origin
from bot.errors import UserError
from bot.features.charts.plan import Plan, credit
from bot.queries.models import CompareQuery
from bot.services import Services
from bot.views.comparisons import MISSING, comparison_of, verdict
from bot.views.rows import evidence_of
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import capitalised, say
from scoring.advice.comparison import BoardScores
from scoring.advice.head_to_head import percentages
from scoring.catalogue.entries import Model, Result
from scoring.records import Trust, Unit
from scoring.rows import Row

# Keeps the picture about as tall with four models as with two.
BENCHMARK_BARS = 10


async def plan_comparison(services: Services, query: CompareQuery, origin: Origin) -> Plan:
    found = await comparison_of(services, query, origin, "chart compare")
    models, catalogue = found.models, services.snapshot.catalogue
    # Dollars do not go on a scale of points, and the key gives the prices.
    boards = [scores for scores in found.alike if scores.rows and scores.ranking.board != "cost"]
    rows = [row for scores in boards for row in scores.rows.values()]
    shared = percentages(catalogue, found.shared, found.head_to_head.task)
    shared = shared[: BENCHMARK_BARS // len(models)]
    scored = [_scores(scores, models) for scores in boards]
    measured = [
        Group(catalogue.benchmarks[results[0].row.benchmark].name, [*map(_measured, results)])
        for results in shared
    ]
    if not (groups := [*scored, *measured]):
        raise UserError(
            say("There is nothing to draw. No source has a score for those models yet.")
        )
    has_ranges = any(row.interval for row in rows)
    sections = [
        Section(say("Scores, with their likely range") if has_ranges else say("Scores"), scored),
        Section(say("Measured on the same benchmarks"), measured),
    ]
    prices = [model.price_at() for model in models]
    evidence = [*evidence_of(catalogue, rows), *(r.row for results in shared for r in results)]
    sources = credit(services, evidence, prices)
    notes = [say("Prices in $ per million tokens in/out.")] if any(prices) else []
    if any(bar and bar.provisional for group in groups for bar in group.bars):
        notes.append(say("A pale bar has few tests, or is a maker's own claim."))
    costs = [figures.price_pair(price) if price else say("no price") for price in prices]
    chart = CompareChart(
        Frame(verdict(services.snapshot, found), " ".join(notes), sources.printed),
        [(model.name, cost) for model, cost in zip(models, costs, strict=True)],
        [section for section in sections if section.groups],
    )
    facts = [*map(_in_words, groups), say("Price: {prices}", prices=" vs ".join(costs))]
    return Plan(chart, _summary(models, found.method), facts, sources.notes)


def _summary(models: Sequence[Model], method: str) -> str:
    names = " vs ".join(model.name for model in models)
    if method == "ability":
        return say(
            "{models}: scores with the best at 100, then shared benchmarks and prices.",
            models=names,
        )
    return say("{models}: scores, then shared benchmarks and prices.", models=names)


def _scores(scores: BoardScores, models: Sequence[Model]) -> Group:
    rows = (scores.rows.get(model.id) for model in models)
    label = capitalised(board_name(scores.ranking.board))
    return Group(label, [_estimate(row) if row else None for row in rows])


def _estimate(row: Row) -> Bar:
    return Bar("", None, row.score, figures.score(row.score), row.interval, None, row.provisional)


def _measured(result: Result) -> Bar:
    row = result.row
    shown = figures.measured(row.value, Unit.PERCENT)
    return Bar("", None, row.value, shown, provisional=row.trust is Trust.CLAIM)


def _in_words(group: Group) -> str:
    return f"{group.label}: {' vs '.join(bar.shown if bar else MISSING for bar in group.bars)}"
