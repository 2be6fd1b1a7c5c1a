"""/why"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from math import fsum
from typing import Any

from bot.alerts.words import find_subject, take_details
from bot.chat.reply import BLANK, Block, Bold, Button, ButtonRow, Menu, Reply, Table, Text
from bot.commands.declaration import Command, Request
from bot.commands.member.vote import MODEL
from bot.commands.reading.board_choice import BOARD, METHOD, settle, take_choice
from bot.commands.reading.model_names import members_on
from bot.commands.writing.why_in_short import reasons
from bot.services import Services
from bot.views import brief
from bot.views.freshness import data_notes
from bot.views.paging import Page, page_for, take_page
from bot.views.results import result_data, result_text
from bot.views.rows import headline
from bot.wording import figures
from scoring.catalogue.efforts import mixes_efforts
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.methods.explanation import Explanation, Part, Question, explain, round_to_total
from scoring.perception import UNFELT
from scoring.ranking import boards, methods_of
from scoring.rounding import round_half_up
from scoring.rows import Row, rows_where

INPUTS_PER_PAGE = 6


async def why(services: Services, request: Request) -> Reply:
    snapshot = services.snapshot
    number, text = take_page(request.text)
    details, text = take_details(text)
    choice = take_choice(services, text, snapshot.finder.fits)
    model = find_subject(snapshot, choice.names, "why", choice.words())
    board, method = await settle(services, choice.words(), request.origin)
    services.rankings.check_shown(board)
    if isinstance(model, Family):
        members = members_on(snapshot, model, services.rankings.get(board, method).rows)
        model = snapshot.catalogue.models[(members or model.current)[0]]
    if not choice.words() and not _row_of(services, model, board, method):
        board, method = next(iter(_places(services, model)), (board, method))
    row = _row_of(services, model, board, method)
    if row is None:
        return Reply(
            f"{model.name} is not on the {board} board",
            [Text(_why_absent(services, model, board, method))],
            buttons=_switches(services, model, board, method, details=details),
            data={"model": model.id, "board": board, "method": method, "score": None, "parts": []},
        )
    snapshot, config = services.snapshot, services.config
    catalogue = snapshot.catalogue
    question = Question(
        model.id,
        board,
        services.votes.of(snapshot.numbers.get(model.id)) or UNFELT,
        snapshot.standings,
        catalogue,
        config.ranking,
        config.perception,
        config.benchmarks,
        row.opinion or 0,
    )
    explanation = await asyncio.to_thread(explain, question, method)
    inputs = sorted((p for p in explanation.parts if p.results), key=_importance)
    again = f"why {snapshot.reference(model.id)} {_words(board, method)}"
    switches = _switches(services, model, board, method, details=details)
    if details:
        page = page_for(request.origin, inputs, number, INPUTS_PER_PAGE)
        reply = _in_full(services, explanation, page, board, row)
        title = figures.DOT.join(dict.fromkeys((model.name, board, method)))
        tools = [*page.turners(f"{again} details"), brief.shorter_button(again)]
        reply = replace(reply, title=title)
    else:
        reply = reasons(services, model, board, method, row, inputs)
        tools = [brief.card_button(snapshot, model), brief.details_button(again)]
    data = {"board": board, "method": method} | _data(row, explanation)
    return replace(reply, buttons=[tools, *switches], data=data)


def _in_full(
    services: Services, explanation: Explanation, page: Page[Part], board: str, row: Row
) -> Reply:
    catalogue = services.snapshot.catalogue
    results = [result for part in explanation.parts for result in part.results]
    body: list[Block] = [_summary(board, row), _arithmetic(explanation, page.items, board, row)]
    body += [Text(line) for line in explanation.workings]
    if page.items:
        body += [BLANK, Text(Bold("Measured results"))]
    for result in (result for part in page.items for result in part.results):
        benchmark = catalogue.benchmarks[result.row.benchmark]
        body.append(result_text(benchmark.name, result, benchmark))
    notes = [Text("These results mix reasoning efforts.")] if mixes_efforts(results) else []
    price = catalogue.models[row.model].official if board in {"cost", "value"} else None
    notes += [Text(figures.CONFIRM_PRICES)] if price else []
    notes += data_notes(services, (result.row for result in results), [price])
    return Reply(body=body, notes=[*notes, *page.notes()])


def _importance(part: Part) -> tuple[float, float]:
    return -(part.share or 0), -abs(part.points)


def _row_of(services: Services, model: Model, board: str, method: str) -> Row | None:
    rows = services.rankings.get(board, method).rows
    return next(iter(rows_where(rows, model.id.__eq__)), None)


def _places(services: Services, model: Model) -> list[tuple[str, str]]:
    """Every board that the model is on, under the first method that lists it."""
    settings, places = services.config.ranking, []
    for board in boards(settings):
        listing = (m for m in methods_of(board, settings) if _row_of(services, model, board, m))
        if method := next(listing, None):
            places.append((board, method))
    return places


def _words(board: str, method: str) -> str:
    return board if method == board else f"{method} {board}"


def _switches(
    services: Services, model: Model, board: str, method: str, *, details: bool
) -> list[ButtonRow]:
    def switch(label: str, *place: str) -> Button:
        command = f"why {services.snapshot.reference(model.id)} {_words(*place)}"
        return Button(
            label, command + " details" * details, in_place=True, selected=label in {board, method}
        )

    methods = methods_of(board, services.config.ranking)
    rows: list[ButtonRow] = (
        [[switch(m, board, m) for m in methods]] if details and methods[1:] else []
    )
    options = [switch(place[0], *place) for place in _places(services, model)[:25]]
    return [*rows, Menu("Another task", options)] if options else rows


def _why_absent(services: Services, model: Model, board: str, method: str) -> str:
    ranking = services.rankings.get(board, method)
    if ranking.caveats and not ranking.rows:
        return " ".join(ranking.caveats)
    needs = {
        "ability": "a result on this task, or two on others",
        "weighted": "a result on one of the recipe's benchmarks",
        "zscore": "a result on one of the benchmarks that count here",
        "index": "an index from Artificial Analysis, with every component if the key is Pro",
        "perception": "a vote or a mention",
    }.get(method)
    if board in services.config.ranking.narrow:
        needs = "a result on this task"
    if not needs:
        needs = "an Artificial Analysis index and an Arena place or, with no key, two such places"
        needs = needs if model.official else "an official price, and none is known"
    return f"That needs {needs}."


def _summary(board: str, row: Row) -> Text:
    # Boards with tiers are renumbered once legacy models are collapsed, so no place is given.
    facts = [figures.tier(row.tier) if row.tier else f"#{row.rank}"]
    if row.interval:
        facts.append(f"likely {'–'.join(map(figures.score, row.interval))}")
    facts += ["provisional"] if row.provisional else []
    return Text(Bold(headline(board, row)), figures.DOT, figures.DOT.join(facts))


def _arithmetic(explanation: Explanation, shown: Sequence[Part], board: str, row: Row) -> Table:
    """Each page adds up to the score, with the other pages' inputs as one line."""
    parts, places = explanation.parts, 3 if board == "cost" else 1
    rounded = round_to_total([part.points for part in parts], row.score, places)
    parts = [part._replace(points=points) for part, points in zip(parts, rounded, strict=True)]
    place_of = {part.results: place for place, part in enumerate(shown)}
    lines = sorted((p for p in parts if p.results in place_of), key=lambda p: place_of[p.results])
    if rest := [part for part in parts if part.results and part.results not in place_of]:
        share = fsum(part.share or 0 for part in rest)
        lines.append(Part(f"{len(rest)} more", fsum(part.points for part in rest), None, share))
    lines += [part for part in parts if not part.results]
    lines.append(Part("Total", row.score))

    def cell(value: float | None, places: int, suffix: str = "") -> str:
        return "" if value is None else f"{round_half_up(value, places):.{places}f}{suffix}"

    cells = [
        [
            part.label,
            cell(part.figure, places),
            cell(part.share and 100 * part.share, 0, "%"),
            cell(part.points, places),
        ]
        for part in lines
    ]
    return Table(["", explanation.figure, "Wt", "Adds"], cells)


def _data(row: Row, explanation: Explanation) -> dict[str, Any]:
    return {
        "model": row.model,
        "score": row.score,
        "opinion": row.opinion,
        "parts": [
            part._asdict() | {"results": [result_data(result) for result in part.results]}
            for part in explanation.parts
        ],
        "notes": explanation.workings,
    }


COMMANDS = (
    Command(
        "why",
        "Why a model ranks where it does",
        why,
        (MODEL, BOARD, METHOD),
        examples=("why opus 5 coding", "why gpt-5.5 knowledge weighted"),
    ),
)
