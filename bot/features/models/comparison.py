"""Models side by side in short, and their JSON."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.cells import cell_len

from bot.chat.reply import Block, Button, ButtonRow, Menu, Reply, Table, Text
from bot.leaderboards.snapshot import Snapshot
from bot.queries.charts import ChartQuery
from bot.queries.models import CompareQuery
from bot.services import Services
from bot.views import brief
from bot.views.comparisons import MISSING, short_names, verdict
from bot.views.results import result_data
from bot.views.rows import evidence_of, points, price_data
from bot.wording import figures
from bot.wording.boards import board_name, task_name
from bot.wording.messages import all_of, capitalised, line, say, say_count
from scoring.advice.comparison import Comparison
from scoring.advice.head_to_head import HeadToHead
from scoring.advice.places import Places
from scoring.catalogue.entries import Model
from scoring.methods.settings import COST

TASKS_SHOWN = 3


def short_comparison(services: Services, found: Comparison, query: CompareQuery) -> Reply:
    snapshot = services.snapshot
    is_media = found.board in services.config.ranking.media
    body: list[Block] = [*_chosen(found), _table(services, found)]
    body += [] if is_media else [_tests(snapshot, found)]
    scale = brief.weights_line(services, found.asked.ranking)
    evidence = evidence_of(snapshot.catalogue, found.asked.rows.values())
    dated = brief.data_date(services, evidence, [model.price_at() for model in found.models])
    cards = [brief.card_button(snapshot, model) for model in found.models]
    return Reply(
        verdict(snapshot, found),
        [*body, *_doubt(snapshot, found)],
        brief.small_print(scale if is_media else say("Prices are per million tokens"), dated),
        [cards, *controls(services, found, query)],
    )


def settled(found: Comparison, query: CompareQuery) -> CompareQuery:
    """With the models, the board and the method filled in, so that a button shows the same."""
    method = None if found.method == found.board else found.method
    return CompareQuery(tuple(found.models), found.board, method, details=query.details)


def controls(
    services: Services, found: Comparison, query: CompareQuery, turners: Sequence[Button] = ()
) -> list[ButtonRow]:
    same = settled(found, query)
    chart = Button(say("📊 Chart"), ChartQuery("compare", same.in_short()))
    options = [
        Button(
            board_name(other),
            replace(query, board=other, method=None, page=None),
            True,
            other == same.board,
        )
        for other in brief.menu_boards(services, same.board)
    ]
    return [[*turners, chart, brief.depth_button(same)], Menu(say("Another task"), options)]


def _chosen(found: Comparison) -> list[Text]:
    if not (count := len(found.families)):
        return []
    names = all_of([family.name for family in found.families])
    if found.has_stand_in:
        said = say_count(
            "{families}: the best tested model",
            "{families}: the best tested model of each",
            count,
            families=names,
        )
    else:
        said = say_count(
            "{families}: the best current model",
            "{families}: the best current model of each",
            count,
            families=names,
        )
    return [Text(said)]


def _table(services: Services, found: Comparison) -> Table:
    models = found.models
    lines = [
        [
            capitalised(task_name(ranking.board)),
            *(points(ranking, rows[m.id]) if m.id in rows else MISSING for m in models),
        ]
        for ranking, rows in (found.asked, *((one.ranking, one.tested) for one in found.contested))
        if ranking.board != COST or not found.contested
    ]
    prices = [model.price_at() for model in models]
    costs = [
        [say("$ in"), *(figures.dollars(p.input)[1:] if p else MISSING for p in prices)],
        [say("$ out"), *(figures.dollars(p.output)[1:] if p else MISSING for p in prices)],
    ]
    costs = [] if found.board in services.config.ranking.media else costs
    names = short_names(services.snapshot, models)
    for headings in ([names], list(zip(*map(_halves, names), strict=True))):
        header, *more = (["", *heading] for heading in headings)
        rows_shown = [*more, *lines[: TASKS_SHOWN - len(more)], *costs]
        widths = [max(map(cell_len, column)) for column in zip(header, *rows_shown, strict=True)]
        if sum(widths) + len(models) <= services.config.platforms.table_width:
            return Table(header, rows_shown)
    # Too wide for a phone, so each model takes a row.
    turned = [["", *names], [say("Score"), *lines[0][1:]], *costs]
    header, *by_model = map(list, zip(*turned, strict=True))
    return Table(header, by_model)


def _halves(name: str) -> tuple[str, str]:
    """Broken where the longer half is shortest."""
    breaks = [at for at, letter in enumerate(name) if letter in " -"]
    at = min(breaks, key=lambda at: max(at, len(name) - at - 1), default=len(name))
    return name[:at], name[at + 1 :]


def _tests(snapshot: Snapshot, found: Comparison) -> Text:
    contest = found.head_to_head
    winners = short_names(snapshot, [found.model(model) for model in contest.winners])
    return Text(_wins_on_a_task(contest, winners) if contest.task else _wins(contest, winners))


def _wins(contest: HeadToHead, winners: Sequence[str]) -> str:
    facts = {"models": all_of(winners), "won": contest.most_wins}
    if not contest.tests:
        return say("There is no test that each of them took")
    if not contest.most_wins:
        return say("No model wins a shared test outright")
    if len(winners) > 1:
        return say("{models} each win {won} of {count} shared tests", count=contest.tests, **facts)
    return say_count(
        "{models} wins the one shared test",
        "{models} wins {won} of {count} shared tests",
        contest.tests,
        **facts,
    )


def _wins_on_a_task(contest: HeadToHead, winners: Sequence[str]) -> str:
    task = task_name(contest.task or "")
    facts = {"models": all_of(winners), "won": contest.most_wins, "task": task}
    if not contest.tests:
        return say("There is no {task} test that each of them took", **facts)
    if not contest.most_wins:
        return say("No model wins a shared {task} test outright", **facts)
    if len(winners) > 1:
        return say(
            "{models} each win {won} of {count} shared {task} tests", count=contest.tests, **facts
        )
    return say_count(
        "{models} wins the one shared {task} test",
        "{models} wins {won} of {count} shared {task} tests",
        contest.tests,
        **facts,
    )


def _doubt(snapshot: Snapshot, found: Comparison) -> list[Text]:
    if estimated := all_of(short_names(snapshot, found.estimated)):
        task = task_name(found.board)
        return [
            line("~ Not yet tested on {task}, so estimated: {models}", task=task, models=estimated)
        ]
    thin = all_of(short_names(snapshot, found.little_tested))
    return [line("Few tests so far: {models}", models=thin)] if thin else []


def perception_score(services: Services, model: Model) -> float | None:
    felt = services.votes.of(services.snapshot.numbers.get(model.id))
    return felt.score if felt else None


def comparison_data(services: Services, found: Comparison) -> dict[str, Any]:
    rows, places = found.asked.rows, Places(services.snapshot.catalogue, found.asked.ranking)
    return {
        "board": found.board,
        "method": found.method,
        "winner": found.winner and found.winner.id,
        "gap": found.gap,
        "shared_tests": found.head_to_head.tests,
        "models": [
            {
                "model": model.id,
                "name": model.name,
                "score": rows[model.id].score if model.id in rows else None,
                "place": places.of(rows[model.id]) if model.id in rows else None,
                "opinion": rows[model.id].opinion if model.id in rows else None,
                "perception": perception_score(services, model),
                "price": price_data(model),
                "wins": found.head_to_head.wins[model.id],
            }
            for model in found.models
        ],
        "benchmarks": {
            name: [result and result_data(result) for result in results]
            for name, results in found.shared.items()
        },
    }
