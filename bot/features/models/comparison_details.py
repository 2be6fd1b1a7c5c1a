"""Models side by side in full: every task, and each benchmark that two of them took."""

from collections.abc import Sequence

from bot.chat.origin import Origin
from bot.chat.reply import Block, Bold, Reply, Table, Text
from bot.features.models.comparison import controls, perception_score, settled
from bot.queries.models import CompareQuery
from bot.services import Services
from bot.views import brief
from bot.views.comparisons import MISSING, verdict
from bot.views.freshness import data_notes
from bot.views.paging import page_for
from bot.views.rows import headline
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import capitalised, line, say
from scoring.advice.comparison import Comparison
from scoring.advice.head_to_head import SideBySide
from scoring.catalogue.efforts import mixes_efforts
from scoring.catalogue.entries import Catalogue, Result
from scoring.methods.settings import PERCEPTION
from scoring.records import Trust

LETTERS = "ABCD"
BENCHMARKS_PER_PAGE = 12


def full_comparison(
    services: Services, found: Comparison, query: CompareQuery, origin: Origin
) -> Reply:
    models = found.models
    page = page_for(origin, list(found.shared.items()), query.page, BENCHMARKS_PER_PAGE)
    results = [result for _, shared in page.items for result in shared if result]
    body: list[Block] = [
        *(Text(Bold(letter), f" {m.name}") for letter, m in zip(LETTERS, models, strict=False)),
        _overview(services, found),
        _benchmarks(services.snapshot.catalogue, page.items, len(models)),
    ]
    is_own_method = found.method == found.board
    notes = [
        *_notes(services.config.ranking.default_method if is_own_method else found.method, results),
        *data_notes(services, (r.row for r in results), [model.price_at() for model in models]),
        *page.notes(),
    ]
    buttons = controls(services, found, query, page.turners(settled(found, query)))
    return Reply(verdict(services.snapshot, found), body, notes, buttons)


def _overview(services: Services, found: Comparison) -> Table:
    models = found.models
    lines = [
        [
            capitalised(board_name(ranking.board)),
            *(headline(ranking.board, rows[m.id]) if m.id in rows else MISSING for m in models),
        ]
        for ranking, rows in found.alike
    ]
    prices = [model.price_at() for model in models]
    lines.append([say("Input"), *(figures.dollars(p.input) if p else MISSING for p in prices)])
    lines.append([say("Output"), *(figures.dollars(p.output) if p else MISSING for p in prices)])
    if not services.votes.hidden and found.board != PERCEPTION:
        felt = [perception_score(services, model) for model in models]
        lines.append(
            [say("Perception"), *(MISSING if f is None else figures.score(f) for f in felt)]
        )
    return Table(["", *LETTERS[: len(models)]], lines)


def _benchmarks(catalogue: Catalogue, lines: Sequence[tuple[str, SideBySide]], count: int) -> Block:
    if not lines:
        return line("No benchmark has results for two of these models.")

    def cell(result: Result | None) -> str:
        if result is None:
            return MISSING
        value = figures.measured(result.row.value, catalogue.benchmarks[result.row.benchmark].unit)
        mark = "*" if result.row.trust is Trust.CLAIM else ""
        return mark + value.removesuffix("%").removesuffix(" min")

    rows = [[catalogue.benchmarks[name].name, *map(cell, results)] for name, results in lines]
    return Table([say("Measured"), *LETTERS[:count]], rows)


def _notes(method: str, results: Sequence[Result]) -> list[Text]:
    if method == "ability":
        notes = [line("Task scores are by method {method}, and are estimates.", method=method)]
        notes.append(brief.gap_note())
    else:
        notes = [line("Task scores are by method {method}.", method=method)]
    if any(result.row.trust is Trust.CLAIM for result in results):
        notes.append(line("* A maker's own claim."))
    if mixes_efforts(results):
        notes.append(line("These results mix reasoning efforts."))
    return [*notes, Text(figures.confirm_prices())]
