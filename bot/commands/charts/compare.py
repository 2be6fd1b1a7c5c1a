"""/chart compare"""

from collections.abc import Sequence

from bot.charts.specs import Bar, CompareChart, Frame, Group, Section
from bot.chat.origin import Origin
from bot.commands.charts.plan import Plan, credit
from bot.commands.member.compare import Contest, verdict
from bot.commands.reading.model_names import find_models
from bot.commands.writing.compare_details import rows_of
from bot.errors import UserError
from bot.services import Services
from bot.views import brief
from bot.views.rows import evidence_of
from bot.wording import figures
from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.methods.settings import OVERALL
from scoring.methods.tables import family_of
from scoring.records import Trust, Unit
from scoring.rows import Row

# Keeps the picture about as tall with four models as with two.
BENCHMARK_BARS = 10


async def plan_comparison(services: Services, text: str, origin: Origin) -> Plan:
    ranking = services.rankings.get(OVERALL, "ability")
    models = find_models(services.snapshot, text, "chart compare", ranked=ranking.rows)
    catalogue = services.snapshot.catalogue
    boards: dict[str, list[Row | None]] = {}
    for board in (OVERALL, *services.config.ranking.tasks):
        rows = {row.model: row for row in services.rankings.get(board, "ability").rows}
        if any(model.id in rows for model in models):
            boards[board] = [rows.get(model.id) for model in models]
    shared = _shared_results(catalogue, models)[: BENCHMARK_BARS // len(models)]
    sections = [
        Section(
            "Scores, with their likely range",
            [
                Group(
                    board.replace("_", " ").capitalize(), [row and _estimate(row) for row in found]
                )
                for board, found in boards.items()
            ],
        ),
        Section(
            "Measured on the same benchmarks",
            [
                Group(catalogue.benchmarks[found[0].row.benchmark].name, [*map(_measured, found)])
                for found in shared
            ],
        ),
    ]
    sections = [section for section in sections if section.groups]
    if not sections:
        raise UserError("There is nothing to draw. No source has a score for those models yet.")
    prices = [figures.listed_price(model) for model in models]
    ranked = (row for found in boards.values() for row in found if row)
    evidence = [*evidence_of(catalogue, ranked), *(r.row for found in shared for r in found)]
    sources = credit(services, evidence, prices)
    groups = [group for section in sections for group in section.groups]
    notes = [f"Prices in {brief.PER_MILLION}."] * any(prices)
    if any(bar and bar.provisional for group in groups for bar in group.bars):
        notes.append("A pale bar has few tests, or is a maker's own claim.")
    key = [
        (model.name, figures.price_pair(price) if price else "no price")
        for model, price in zip(models, prices, strict=True)
    ]
    overall = rows_of(services, models, OVERALL, "ability")
    title = verdict(Contest(services, models, OVERALL, "ability", overall, {}))
    return Plan(
        CompareChart(Frame(title, " ".join(notes), sources.printed), key, sections),
        f"{' vs '.join(model.name for model in models)}: scores with the best at 100, "
        "then shared benchmarks and prices.",
        [
            *(f"{g.label}: {' vs '.join(b.shown if b else '–' for b in g.bars)}" for g in groups),
            f"Price: {' vs '.join(price for _, price in key)}",
        ],
        sources.notes,
    )


def _shared_results(catalogue: Catalogue, models: Sequence[Model]) -> list[list[Result]]:
    """Percentages that all have, one to a family: the trusted and widely run first."""
    results = [catalogue.by_model.get(model.id, {}) for model in models]
    trust = list(Trust)
    keys = sorted(
        set(results[0]).intersection(*results),
        key=lambda key: (
            max(trust.index(own[key].row.trust) for own in results),
            -len(catalogue.by_benchmark[key]),
            key,
        ),
    )
    families: dict[str, list[Result]] = {}
    for key in keys:
        benchmark = catalogue.benchmarks[key]
        if benchmark.unit is Unit.PERCENT and not benchmark.lower_is_better:
            families.setdefault(family_of(key, catalogue), [own[key] for own in results])
    return list(families.values())


def _estimate(row: Row) -> Bar:
    return Bar("", None, row.score, figures.score(row.score), row.interval, None, row.provisional)


def _measured(result: Result) -> Bar:
    row = result.row
    shown = figures.measured(row.value, Unit.PERCENT)
    return Bar("", None, row.value, shown, provisional=row.trust is Trust.CLAIM)
