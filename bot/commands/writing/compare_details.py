"""Models side by side in full: every task, and each benchmark that two of them took."""

from collections.abc import Sequence

from bot.chat.reply import Block, Bold, Reply, Table, Text
from bot.services import Services
from bot.views.freshness import data_notes
from bot.views.paging import Page
from bot.views.rows import headline
from bot.wording import figures
from scoring.catalogue.efforts import mixes_efforts
from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.methods.settings import OVERALL
from scoring.methods.tables import family_of
from scoring.ranking import methods_of
from scoring.records import Trust
from scoring.rows import Row, rows_where

LETTERS = "ABCD"
BENCHMARKS_PER_PAGE = 12
MISSING = "–"

# One benchmark's results, in the order of the models.
Line = Sequence[Result | None]


def full_comparison(
    services: Services,
    models: Sequence[Model],
    page: Page[tuple[str, Line]],
    board: str,
    method: str,
) -> Reply:
    results = [result for _, line in page.items for result in line if result]
    body: list[Block] = [
        *(Text(Bold(letter), f" {m.name}") for letter, m in zip(LETTERS, models, strict=False)),
        _overview(services, models, board, method),
        _benchmarks(services.snapshot.catalogue, page.items, len(models)),
    ]
    notes = [
        *_notes(services.config.ranking.default_method if method == board else method, results),
        *data_notes(services, (r.row for r in results), [model.price_at() for model in models]),
        *page.notes(),
    ]
    return Reply(body=body, notes=notes)


def rows_of(services: Services, models: Sequence[Model], board: str, method: str) -> dict[str, Row]:
    """Best first."""
    wanted = {model.id for model in models}
    rows = rows_where(services.rankings.get(board, method).rows, wanted.__contains__)
    return {row.model: row for row in rows}


def _overview(services: Services, models: Sequence[Model], board: str, method: str) -> Table:
    settings = services.config.ranking
    lines = []
    for shown in dict.fromkeys((board, OVERALL, *settings.tasks)):
        methods = methods_of(shown, settings)
        if method in methods or method == board:
            rows = rows_of(services, models, shown, method if method in methods else methods[0])
            cells = [headline(shown, rows[m.id]) if m.id in rows else MISSING for m in models]
            lines.append([shown.capitalize(), *cells])
    prices = [figures.listed_price(model) for model in models]
    lines.append(["Input", *(figures.dollars(p.input) if p else MISSING for p in prices)])
    lines.append(["Output", *(figures.dollars(p.output) if p else MISSING for p in prices)])
    if not services.votes.hidden and board != "perception":
        felt = [perception_score(services, model) for model in models]
        lines.append(["Perception", *(MISSING if f is None else figures.score(f) for f in felt)])
    return Table(["", *LETTERS[: len(models)]], lines)


def perception_score(services: Services, model: Model) -> float | None:
    found = services.votes.of(services.snapshot.numbers.get(model.id))
    return found.score if found else None


def shared_results(catalogue: Catalogue, models: Sequence[Model], board: str) -> dict[str, Line]:
    """What at least two of the models have: the board's own tests first, then the best known."""
    lines = {
        name: line
        for name, results in catalogue.by_benchmark.items()
        if sum(map(bool, line := [results.get(model.id) for model in models])) > 1
    }
    families: set[str] = set()
    repeats = set()
    for name in sorted(lines, key=lambda name: (-len(catalogue.by_benchmark[name]), len(name))):
        if (family := family_of(name, catalogue)) in families:
            repeats.add(name)
        families.add(family)

    def order(name: str) -> tuple[object, ...]:
        off_task = board not in catalogue.benchmarks[name].tasks
        gaps, known = lines[name].count(None), len(catalogue.by_benchmark[name])
        return off_task and board != OVERALL, gaps, name in repeats, -known, name

    return {name: lines[name] for name in sorted(lines, key=order)}


def _benchmarks(catalogue: Catalogue, lines: Sequence[tuple[str, Line]], count: int) -> Block:
    if not lines:
        return Text("No benchmark has results for two of these models.")

    def cell(result: Result | None) -> str:
        if result is None:
            return MISSING
        value = figures.measured(result.row.value, catalogue.benchmarks[result.row.benchmark].unit)
        mark = "*" if result.row.trust is Trust.CLAIM else ""
        return mark + value.removesuffix("%").removesuffix(" min")

    rows = [[catalogue.benchmarks[name].name, *map(cell, line)] for name, line in lines]
    return Table(["Measured", *LETTERS[:count]], rows)


def _notes(method: str, results: Sequence[Result]) -> list[Text]:
    notes = [
        f"Task scores are by method {method}"
        + (", and are estimates." if method == "ability" else ".")
    ]
    if any(result.row.trust is Trust.CLAIM for result in results):
        notes.append("* A maker's own claim.")
    if mixes_efforts(results):
        notes.append("These results mix reasoning efforts.")
    return [Text(note) for note in (*notes, figures.CONFIRM_PRICES)]
