"""/benchmark"""

import difflib

from bot.alerts.words import NoSenseError, UnclearError, quoted, take, take_details
from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Bold, Button, Reply, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.services import Services
from bot.views import brief
from bot.views.freshness import data_notes
from bot.views.paging import page_for, page_of, take_page
from bot.views.results import result_data, result_text
from bot.views.rows import places
from bot.wording import figures
from scoring.catalogue.entries import Catalogue, Result
from scoring.families import squashed
from scoring.methods.tables import family_of
from scoring.records import Benchmark, Trust

LIST_PAGE_SIZE = 25
SHORT_PAGE_SIZE = 8


async def show_benchmark(services: Services, request: Request) -> Reply:
    number, text = take_page(request.text)
    details, text = take_details(text)
    every_effort, name = take(text, {"all-efforts": True, "--all-efforts": True}, "option")
    catalogue = services.snapshot.catalogue
    if not name:
        return _list(catalogue, request.origin, number, details=details)
    key = _find(catalogue, name)
    if every_effort:
        catalogue = (await services.rankings.all_efforts()).catalogue
    benchmark, models = catalogue.benchmarks[key], catalogue.models
    sign = 1 if benchmark.lower_is_better else -1
    results = sorted(
        catalogue.by_benchmark.get(key, {}).items(),
        key=lambda item: (sign * item[1].row.value, models[item[0]].name),
    )
    size = services.config.bot.page_size
    page = page_of(results, number, size if details else min(size, SHORT_PAGE_SIZE))
    shown_values = [figures.measured(result.row.value, benchmark.unit) for _, result in results]
    shown = list(zip(places(shown_values, page.start), page.items, strict=False))
    about = benchmark.measures.rstrip(".") + "."
    about += " Lower is better." if benchmark.lower_is_better else ""
    evidence = [result.row for _, result in page.items]
    command = f"benchmark {key}" + (" all-efforts" if every_effort else "")
    if details or not results:
        link = [" ", figures.linked("Source", benchmark.url)] if benchmark.url else []
        rows = [
            result_text(f"{n}. {models[m].name}", result, benchmark) for n, (m, result) in shown
        ]
        title = benchmark.name
        body = [Text(about, *link), BLANK, *(rows or [Text("No result matches a known model.")])]
        notes = [*data_notes(services, evidence), *page.notes()]
        tools = [*page.turners(f"{command} details"), brief.shorter_button(command)]
    else:
        tied = shown_values.count(shown_values[0])
        leaders = f"{tied} models lead" if tied > 1 else f"{models[results[0][0]].name} leads"
        title = f"{leaders} {benchmark.name}"
        body = [_row(n, models[m].name, result, benchmark) for n, (m, result) in shown]
        claims = "* its maker's own claim" * any(row.trust is Trust.CLAIM for row in evidence)
        notes = [Text(about), *brief.small_print(claims, brief.data_date(services, evidence))]
        tools = [*page.turners(command), brief.details_button(command)]
    return Reply(
        title,
        body,
        notes,
        [tools],
        data={
            "benchmark": key,
            "name": benchmark.name,
            "measures": benchmark.measures,
            "url": benchmark.url,
            "rows": [
                {"rank": place, "name": models[model].name, **result_data(result)}
                for place, (model, result) in enumerate(results, 1)
            ],
        },
    )


def _row(place: int, name: str, result: Result, benchmark: Benchmark) -> Text:
    value = figures.measured(result.row.value, benchmark.unit)
    return Text(
        f"{place}. ", Bold(name), figures.DOT, value + "*" * (result.row.trust is Trust.CLAIM)
    )


def search(catalogue: Catalogue, typed: str) -> list[str]:
    """Benchmarks whose names hold every typed word, the most widely run first."""
    words = [squashed(word) for word in typed.split()]
    return sorted(
        (
            key
            for key, benchmark in catalogue.benchmarks.items()
            if all(word in squashed(benchmark.name) or word in squashed(key) for word in words)
        ),
        key=lambda key: (-len(catalogue.by_benchmark.get(key, ())), key),
    )


def best_known(catalogue: Catalogue, task: str | None = None) -> list[str]:
    """The most widely run first. A family is stood for by its plainest name."""
    families: dict[str, list[str]] = {}
    for key in search(catalogue, ""):
        if task is None or task in catalogue.benchmarks[key].tasks:
            families.setdefault(family_of(key, catalogue), []).append(key)
    return [min(keys, key=len) for keys in families.values()]


def _find(catalogue: Catalogue, typed: str) -> str:
    benchmarks = catalogue.benchmarks
    if typed in benchmarks:
        return typed
    exact = {squashed(key): key for key in benchmarks}
    exact |= {squashed(benchmark.name): key for key, benchmark in benchmarks.items()}
    if squashed(typed) in exact:
        return exact[squashed(typed)]
    found = search(catalogue, typed) if squashed(typed) else []
    words = set(typed.casefold().split())
    by_whole_words = [key for key in found if words <= set(benchmarks[key].name.casefold().split())]
    if len(by_whole_words or found) == 1:
        return (by_whole_words or found)[0]
    problem = f"{quoted(typed)} fits several benchmarks."
    if not found:
        problem = f"No benchmark with results is called {quoted(typed)}."
        near = difflib.get_close_matches(squashed(typed), exact, n=5, cutoff=0.7)
        found = list(dict.fromkeys(exact[name] for name in near))
    choices = [Button(benchmarks[key].name, f"benchmark {key}") for key in found[:5]]
    names = ", ".join(choice.label for choice in choices)
    hint = f"Did you mean: {names}?" if choices else "/benchmark alone lists them all."
    raise (UnclearError if choices else NoSenseError)(f"{problem} {hint}", choices)


def _list(catalogue: Catalogue, origin: Origin, number: int | None, *, details: bool) -> Reply:
    benchmarks = catalogue.benchmarks
    sizes = {key: len(board) for key, board in catalogue.by_benchmark.items()}
    keys = sorted(sizes, key=lambda key: benchmarks[key].name.casefold())
    if details:
        page = page_for(origin, keys, number, LIST_PAGE_SIZE)
        tools = [*page.turners("benchmark details"), brief.shorter_button("benchmark")]
    else:
        page = page_of(best_known(catalogue)[:SHORT_PAGE_SIZE], 1, SHORT_PAGE_SIZE)
        tools = [Button("All of them", "benchmark details", in_place=True)]
    return Reply(
        figures.plural(len(keys), "benchmark") + ("" if details else ". The most widely run"),
        [
            Text(
                Bold(benchmarks[key].name), figures.DOT, figures.plural(sizes.get(key, 0), "model")
            )
            for key in page.items
        ],
        notes=[Text("Open one with /benchmark NAME."), *page.notes()],
        buttons=[tools],
        data={
            "benchmarks": [
                {"benchmark": key, "name": benchmarks[key].name, "models": sizes[key]}
                for key in keys
            ]
        },
    )


COMMANDS = (
    Command(
        "benchmark",
        "One benchmark's board, and what it measures",
        show_benchmark,
        (Argument("name", "A benchmark. Leave out to list them all", Kind.BENCHMARK),),
        examples=("benchmark gpqa diamond",),
    ),
)
