"""A ranking in full: every row, with its interval, its evidence and its sources."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat.reply import Bold, Button, ButtonRow, Menu, Reply, Text
from bot.features.rankings import short_rows
from bot.language.printing import filter_phrases
from bot.languages import current_language
from bot.queries.charts import ChartQuery
from bot.queries.models import ModelQuery
from bot.queries.rankings import ListQuery, RankQuery
from bot.services import Services
from bot.views.brief import (
    depth_button,
    gap_note,
    menu_boards,
    small_print,
    weights_line,
    why_unplaced,
)
from bot.views.freshness import data_notes
from bot.views.paging import Page
from bot.views.rows import evidence_of, headline, opinion_points, place_label
from bot.wording import figures, sizes
from bot.wording.boards import board_name
from bot.wording.messages import capitalised, line, say, say_count
from scoring.advice.shortlist import Shortlist
from scoring.ranking import methods_of
from scoring.rounding import round_half_up
from scoring.rows import Row


def full_ranking(
    services: Services,
    query: RankQuery,
    short: Shortlist,
    page: Page[Row],
    remarks: Mapping[str, str],
) -> Reply:
    """`remarks` are by model id."""
    if short.filters.machine and not remarks:
        remarks = {row.model: short_rows.terms(short, short.model(row)) for row in page.items}
    body = [row_text(short, row, remarks.get(row.model, "")) for row in page.items]
    return Reply(
        title(query, short),
        body,
        [*map(Text, short.ranking.caveats), *notes(services, short, page.items), *page.notes()],
        _buttons(services, query, short, page),
        listed=[short.model(row) for row in page.items],
        rows_before=page.start,
        places=[short.place_of(row) for row in page.items],
    )


def title(query: ListQuery, short: Shortlist) -> str:
    facts = [
        capitalised(board_name(short.ranking.board)),
        query.method,
        *filter_phrases(query.filters),
        say("votes from here") if query.here else "",
        say("all efforts") if query.all_efforts else "",
    ]
    return figures.DOT.join(filter(None, facts))


def row_text(short: Shortlist, row: Row, remark: str = "") -> Text:
    """Two lines, since a table with all of this would not fit a phone."""
    model = short.model(row)
    margin = f" ±{figures.score((row.interval[1] - row.interval[0]) / 2)}" if row.interval else ""
    facts = [
        figures.tier(row.tier) if row.tier else "",
        remark or _coverage(row),
        say("votes {points}", points=opinion_points(row.opinion)) if row.opinion else "",
        _price(short, row),
        say("provisional") if row.provisional else "",
        "" if short.place_of(row) else why_unplaced(model),
    ]
    return Text(
        Bold(f"{place_label(short, row)} {model.name}"),
        figures.DOT,
        Bold(headline(short.ranking.board, row)),
        f"{margin}{figures.INDENT}{figures.DOT.join(filter(None, facts))}",
    )


def _coverage(row: Row) -> str:
    if row.coverage is not None:
        return say("{percent:.0f}% coverage", percent=round_half_up(row.coverage * 100, 0))
    if not row.independent:
        return ""
    if row.on_task == 0:
        return say_count(
            "{count} test, none on task", "{count} tests, none on task", row.independent
        )
    return say_count("{count} test", "{count} tests", row.independent)


def _price(short: Shortlist, row: Row) -> str:
    filters = short.filters
    price = filters.price_for(short.model(row))
    if price is None:
        return say("no price")
    if filters.max_price is not None and filters.price_side == "blended":
        blended = figures.dollars(short.price(row) or 0)
        return say("{price} (blended {blended})", price=figures.price_pair(price), blended=blended)
    return figures.price_pair(price)


def notes(services: Services, short: Shortlist, shown: Sequence[Row]) -> list[Text]:
    ranking, filters = short.ranking, short.filters
    found = small_print(f"{weights_line(services, ranking)}.")
    if ranking.method == "ability":
        found += [line("Scores are estimates, and ± is a 90% interval."), gap_note()]
    if short.collapsed:
        # Named, since a successor can be announced days before it is rated and listed here.
        best = ", ".join(
            f"{short.model(row).name} ({headline(ranking.board, row)})"
            for row in short.collapsed[:2]
        )
        hidden = say_count(
            "{count} legacy model not shown, led by {models}.",
            "{count} legacy models not shown, led by {models}.",
            len(short.collapsed),
            models=best,
        )
        found.append(Text(hidden))
    if machine := filters.machine:
        found.append(Text(sizes.assumptions(machine, filters.min_context, short.survey.memory)))
    prices = [filters.price_for(short.model(row)) for row in shown]
    sources = data_notes(services, evidence_of(short.survey.catalogue, shown), prices)
    return [*found, Text(figures.confirm_prices()), *sources]


def _buttons(
    services: Services, query: RankQuery, short: Shortlist, page: Page[Row]
) -> list[ButtonRow]:
    query = query.in_full()

    def switch(label: str, other: RankQuery) -> Button:
        return Button(label, other, in_place=True, selected=other == query)

    cards = [
        Button(str(place), ModelQuery(short.model(row)))
        for row in page.items[:10]
        if (place := short.place_of(row))
    ]
    tools = [*page.turners(query), chart_button(query)]
    if short.collapsed:
        tools.append(switch(say("Show legacy"), replace(query, legacy=True)))
    methods = methods_of(short.ranking.board, services.config.ranking)
    rows: list[ButtonRow] = [
        cards[:5],
        cards[5:],
        [*tools, depth_button(query)],
        [switch(method, replace(query, method=method)) for method in methods if len(methods) > 1],
        board_menu(services, query),
    ]
    return [row for row in rows if row]


def chart_button(query: RankQuery) -> Button:
    return Button(say("📊 Chart"), ChartQuery("rank", replace(query, page=None)))


def board_menu(services: Services, query: ListQuery) -> Menu:
    settings = services.config.ranking

    def option(board: str) -> Button:
        available = methods_of(board, settings)
        method = query.method if query.method in available else available[0]
        other = replace(query, board=board, method=None if method == board else method, page=None)
        return Button(board_name(board), other, in_place=True, selected=board == query.board)

    return services.rankings.remembered(
        ("menu", query, current_language()),
        lambda: Menu(say("Another task"), [*map(option, menu_boards(services, query.board))]),
    )
