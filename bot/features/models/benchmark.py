"""One benchmark's board, and the list of benchmarks."""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Bold, Button, Reply, Text
from bot.queries.models import BenchmarkQuery
from bot.services import Services
from bot.views import brief
from bot.views.freshness import data_notes
from bot.views.paging import Page, page_for, page_of
from bot.views.results import result_data, result_text
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from scoring.advice.benchmark_board import BenchmarkBoard, PlacedResult
from scoring.catalogue.entries import Catalogue
from scoring.names.benchmarks import best_known
from scoring.records import Benchmark, Trust

LIST_PAGE_SIZE = 25
SHORT_PAGE_SIZE = 8


def one_benchmark(services: Services, board: BenchmarkBoard, query: BenchmarkQuery) -> Reply:
    benchmark, size = board.benchmark, services.config.bot.page_size
    page = page_of(board.entries, query.page, size if query.details else min(size, SHORT_PAGE_SIZE))
    view = _in_full if query.details or not board.entries else _in_short
    return replace(
        view(services, board, page),
        buttons=[[*page.turners(query), brief.depth_button(query)]],
        listed=[entry.model for entry in page.items],
        rows_before=page.start,
        data={
            "benchmark": board.key,
            "name": benchmark.name,
            "measures": benchmark.measures,
            "url": benchmark.url,
            "rows": [
                {"rank": rank, "name": entry.model.name, **result_data(entry.result)}
                for rank, entry in enumerate(board.entries, 1)
            ],
        },
    )


def _in_short(services: Services, board: BenchmarkBoard, page: Page[PlacedResult]) -> Reply:
    benchmark = board.benchmark
    title = say("{model} leads {benchmark}", model=board.leaders[0].name, benchmark=benchmark.name)
    if (count := len(board.leaders)) > 1:
        title = say("{count} models share the lead on {name}", count=count, name=benchmark.name)
    evidence = [entry.result.row for entry in page.items]
    has_claims = any(row.trust is Trust.CLAIM for row in evidence)
    small_print = brief.small_print(
        say("* its maker's own claim") if has_claims else "", brief.data_date(services, evidence)
    )
    rows = [_row(entry, benchmark) for entry in page.items]
    return Reply(title, rows, [Text(_about(benchmark)), *small_print])


def _row(entry: PlacedResult, benchmark: Benchmark) -> Text:
    row = entry.result.row
    value = figures.measured(row.value, benchmark.unit) + "*" * (row.trust is Trust.CLAIM)
    return Text(f"{entry.place}. ", Bold(entry.model.name), figures.DOT, value)


def _in_full(services: Services, board: BenchmarkBoard, page: Page[PlacedResult]) -> Reply:
    benchmark = board.benchmark
    link = [" ", figures.linked(say("Source"), benchmark.url)] if benchmark.url else []
    rows = [
        result_text(f"{place}. {model.name}", result, benchmark)
        for place, model, result in page.items
    ] or [line("No result matches a known model.")]
    notes = [*data_notes(services, (entry.result.row for entry in page.items)), *page.notes()]
    return Reply(benchmark.name, [Text(_about(benchmark), *link), BLANK, *rows], notes)


def _about(benchmark: Benchmark) -> str:
    measures = benchmark.measures.rstrip(".") + "."
    return f"{measures} {say('Lower is better.')}" if benchmark.lower_is_better else measures


def every_benchmark(catalogue: Catalogue, query: BenchmarkQuery, origin: Origin) -> Reply:
    benchmarks = catalogue.benchmarks
    sizes = {key: len(board) for key, board in catalogue.by_benchmark.items()}
    keys = sorted(sizes, key=lambda key: benchmarks[key].name.casefold())
    if query.details:
        title = say_count("{count} benchmark", "{count} benchmarks", len(keys))
        page = page_for(origin, keys, query.page, LIST_PAGE_SIZE)
        tools = [*page.turners(query), brief.depth_button(query)]
    else:
        title = say_count("{count} benchmark", "{count} benchmarks. The most widely run", len(keys))
        page = page_of(best_known(catalogue)[:SHORT_PAGE_SIZE], 1, SHORT_PAGE_SIZE)
        tools = [Button(say("All of them"), query.in_full(), in_place=True)]
    body = [
        Text(
            Bold(benchmarks[key].name),
            figures.DOT,
            say_count("{count} model", "{count} models", sizes.get(key, 0)),
        )
        for key in page.items
    ]
    listed = [
        {"benchmark": key, "name": benchmarks[key].name, "models": sizes[key]} for key in keys
    ]
    notes = [line("Open one with /benchmark NAME."), *page.notes()]
    return Reply(title, body, notes, [tools], data={"benchmarks": listed})
