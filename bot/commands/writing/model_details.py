"""A model's card in full: every rank, the votes and mentions, and its scores with their sources."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.chat.reply import BLANK, Block, Bold, Reply, Span, Table, Text
from bot.commands.writing import fitting
from bot.services import Services
from bot.social.status import NETWORK_NAMES
from bot.views import offers
from bot.views.freshness import data_notes
from bot.views.paging import page_of
from bot.views.results import result_data, result_text
from bot.views.rows import headline
from bot.views.vote_card import HIDDEN_TALLY
from bot.wording import figures
from scoring.catalogue.efforts import mixes_efforts
from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.perception import Perception, Tally
from scoring.ranking import COLLAPSING_BOARDS, boards, methods_of
from scoring.records import Trust
from scoring.rows import Row, rows_where

SCORES_ON_CARD = 5
# With the headings that let the table fit a phone.
_METHODS = {"ability": "ability", "weighted": "wtd.", "zscore": "zscore"}


class Placing(NamedTuple):
    board: str
    method: str
    row: Row


def full_card(
    services: Services,
    model: Model,
    networks: Mapping[str, Tally],
    *,
    every_score: bool,
) -> Reply:
    snapshot = services.snapshot
    perception = services.votes.of(snapshot.numbers.get(model.id))
    results = results_of(snapshot.catalogue, model)
    shown = results if every_score else results[:SCORES_ON_CARD]
    heading = "Scores" if shown == results else f"Scores ({len(shown)} of {len(results)})"
    sections: list[Sequence[Block]] = [
        _facts(services, model),
        _ranks(placings_of(services, model)),
        _perception(perception, networks) if perception else [HIDDEN_TALLY],
        [Text(Bold(heading)), *_score_lines(snapshot.catalogue, shown)] if results else [],
    ]
    notes = [Text("These ranks count every model, replaced and retired ones too.")]
    notes += [Text("These scores mix reasoning efforts.")] * mixes_efforts(results)
    notes += [Text(figures.CONFIRM_PRICES)] if model.price_at() else []
    notes += data_notes(services, (result.row for result in shown), [model.price_at()])
    body = [block for section in sections if section for block in (BLANK, *section)][1:]
    return Reply(model.name, body, notes)


def score_sheet(services: Services, model: Model, number: int | None) -> Reply:
    catalogue = services.snapshot.catalogue
    results = results_of(catalogue, model)
    page = page_of(results, number, services.config.bot.page_size)
    return Reply(
        f"{model.name}: {figures.plural(len(results), 'score')}",
        _score_lines(catalogue, page.items) or [Text("No source has a score for it yet.")],
        notes=[*data_notes(services, (result.row for result in page.items)), *page.notes()],
        buttons=page.buttons(f"model {services.snapshot.reference(model.id)} scores"),
        data={"model": model.id, "scores": [result_data(result) for result in results]},
    )


def results_of(catalogue: Catalogue, model: Model) -> list[Result]:
    """The most telling first: one of each family before a second, trusted and widely run."""
    trust = list(Trust)
    ordered = sorted(
        catalogue.by_model.get(model.id, {}).values(),
        key=lambda result: (
            trust.index(result.row.trust),
            -len(catalogue.by_benchmark[result.row.benchmark]),
            len(result.row.benchmark),
            result.row.benchmark,
        ),
    )
    leads: dict[str, Result] = {}
    for result in ordered:
        key = result.row.benchmark
        leads.setdefault(catalogue.benchmarks[key].family or key, result)
    return [*leads.values(), *(result for result in ordered if result not in leads.values())]


def _score_lines(catalogue: Catalogue, results: Sequence[Result]) -> list[Block]:
    benchmarks = [catalogue.benchmarks[result.row.benchmark] for result in results]
    return [
        result_text(benchmark.name, result, benchmark)
        for result, benchmark in zip(results, benchmarks, strict=True)
    ]


def placings_of(services: Services, model: Model) -> list[Placing]:
    settings = services.config.ranking
    return [
        Placing(board, method, row)
        for board in boards(settings)
        for method in methods_of(board, settings)
        for row in rows_where(services.rankings.get(board, method).rows, model.id.__eq__)
    ]


def _facts(services: Services, model: Model) -> list[Block]:
    size = services.snapshot.sizes.get(model.id)
    facts = [
        model.maker,
        f"released {figures.day(model.released)}",
        {True: "open weights", False: "closed weights", None: None}[model.open_weights],
        model.context and f"{figures.tokens(model.context)} context",
        size and f"{fitting.parameters(size)} (size from {fitting.size_source(size)})",
        {True: "image input", False: "no image input", None: None}[model.images],
        {True: "tool calling", False: "no tool calling", None: None}[model.tools],
        model.knowledge and f"knowledge to {model.knowledge}",
        model.api_id and f"API id {model.api_id}",
        model.legacy and "legacy",
        model.retired and "retired",
    ]
    lines: list[Block] = [Text(figures.DOT.join(str(fact) for fact in facts if fact))]
    prices = (
        [("official", model.official)]
        if model.official
        else [("lowest input price", model.cheapest)]
    )
    for label, price in filter(None, (*prices, offers.undercutting(model))):
        if price:
            said = f" {label.lower()}, {offers.where(model, price)}"
            lines.append(Text(Bold(figures.price_pair(price)), said))
    return lines


def _ranks(placings: Sequence[Placing]) -> list[Block]:
    by_task: dict[str, dict[str, Row]] = {}
    others: list[list[Span]] = []
    for board, method, row in placings:
        if method in _METHODS:
            by_task.setdefault(board, {})[method] = row
        elif board in COLLAPSING_BOARDS and row.tier:
            others.append(
                [
                    f"{board.capitalize()} ",
                    Bold(figures.tier(row.tier)),
                    f" ({headline(board, row)})",
                ]
            )
        elif board == "index":
            others.append(["Index ", Bold(headline(board, row))])
    table = [
        [board, *(f"#{rows[method].rank}" if method in rows else "–" for method in _METHODS)]
        for board, rows in by_task.items()
    ]
    blocks: list[Block] = [Table(["Rank by", *_METHODS.values()], table)] if table else []
    return [*blocks, Text(*figures.joined(others))] if others else blocks


def _perception(perception: Perception, networks: Mapping[str, Tally]) -> list[Block]:
    if perception.score is None:
        return [Text(Bold("Perception"), ": no votes yet\n", figures.tally(perception.votes))]
    lines: list[Block] = [
        Text(
            Bold(f"Perception {figures.score(perception.score)}"),
            "\n",
            figures.tally(perception.votes),
        )
    ]
    lines += [
        Text(
            f"{NETWORK_NAMES.get(network, network)}: {positive:,} positive, {neutral:,} neutral, "
            f"{negative:,} negative"
        )
        for network, (positive, neutral, negative) in networks.items()
    ]
    return lines
