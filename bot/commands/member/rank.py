"""/rank"""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import Any

from bot.chat.platforms import Platform
from bot.chat.reply import Button, ButtonRow, Reply
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.reading.filters import Filters
from bot.commands.reading.rank_query import DETAILS, Listing, RankQuery, list_rows, read_query
from bot.commands.shortlist import Shortlist, shortlist
from bot.commands.writing import fitting, short_rows
from bot.commands.writing.rank_details import board_menu, full_ranking
from bot.commands.writing.rank_rows import row_data
from bot.services import Services
from bot.views import brief
from bot.views.paging import Page, page_of
from bot.views.rows import places_on
from bot.wording import figures
from scoring.methods.settings import PERCEPTION, SINGLE_METHOD_BOARDS
from scoring.rows import Row

BOARD = Argument("board", "coding, math, writing, vision, value and more", Kind.BOARD)
OPTIONS = Argument("options", "Any of: cheap, open, under $2, 24gb, 200k context, not openai")
CARD_BUTTONS = 3
# Rows say more, and so does the small print, with a machine or a published method.
FEWER_ROWS = 8


async def show_ranking(services: Services, request: Request) -> Reply:
    origin = request.origin
    query = await read_query(services, request.text, origin, "rank")
    listing = await list_rows(services, query)
    size = query.limit or services.config.bot.page_size
    if origin.platform is not Platform.TERMINAL:
        size = min(size, services.config.bot.page_size)
    page = page_of(listing.rows, query.page, size)
    short = shortlist(services, query, listing)
    counts = await _signal_counts(services, query)
    if DETAILS in query.switches and listing.rows:
        reply = full_ranking(services, query, listing, page, counts or _fits(short, page))
    elif short.rows:
        reply = _short_ranking(short, size, counts)
    else:
        reply = short_rows.nothing_fits(short, "rank")
    data = {
        "board": query.board,
        "method": query.method,
        "total": len(listing.rows),
        "notes": listing.ranking.caveats,
        "rows": [
            listed_row_data(services, query, listing, place, row)
            for place, row in enumerate(page.items, page.start + 1)
        ],
    }
    return replace(reply, data=data)


def listed_row_data(
    services: Services, query: RankQuery, listing: Listing, place: int, row: Row
) -> dict[str, Any]:
    data, filters = row_data(place, row, listing), query.filters
    model = listing.catalogue.models[row.model]
    if filters.machine:
        size = fitting.size_of(services, model.id)
        data["parameters_b"] = size and size.total_b
        if fit := fitting.fit_of(services, model, filters.machine, filters.min_context):
            data["fit"] = {"quantisation": fit.quantisation, "total_gb": round(fit.total_gb, 2)}
    if filters.min_context or filters.max_price == 0:
        data["price"]["applies"] = filters.price_for(model)
    return data


def _short_ranking(short: Shortlist, size: int, counts: Mapping[str, str]) -> Reply:
    query = short.query
    warnings = short_rows.warnings(short)
    if not query.limit and (warnings or query.filters.machine):
        size = min(size, FEWER_ROWS)
    page = page_of(short.rows, query.page, size)
    body = [
        short_rows.entry(short, row, f"{place}. ", counts.get(row.model, ""))
        for place, row in zip(places_on(page, short.rows, query.board), page.items, strict=True)
    ]
    extras = []
    if page.number == 1:
        top = page.items[0]
        extras = [short_rows.unsized(short, top), short_rows.offloading(short, top)]
        extras.append(short_rows.untested(short))
        tasks_only = query.board not in SINGLE_METHOD_BOARDS and query.filters.max_price is None
        is_dear = (short.price(page.items[0]) or inf) > short.services.config.advice.cheap_price
        if tasks_only and is_dear and (budget := short.on_a_budget(page.items[0])):
            extras.append(short_rows.entry(short, budget, "Best on a budget: "))
    notes = short_rows.notes(short, page.items)
    reply = Reply(finding(short), [*body, *warnings], notes, _buttons(short, page))
    return brief.with_room_for(reply, extras, brief.LIST)


def finding(short: Shortlist) -> str:
    """What the ranking shows, as a sentence."""
    query, top = short.query, short.rows[0]
    name, limits = short.model(top).name, short_rows.limits(query)
    if query.board == PERCEPTION:
        liked = not top.provisional and top.score >= short.services.config.perception.prior_score
        return f"{name} is the favourite{limits}" if liked else f"No clear favourite yet{limits}"
    if query.board == "cost":
        return f"{name} is the cheapest of the rated models{limits}"
    best = f"value{limits}" if query.board == "value" else short_rows.purpose(query)
    close = len(short.leaders(short.services.config.bot.page_size))
    if close > 1:
        return f"Best {best}: the top {close} are too close to call"
    return f"{name} is the best {best}"


def _fits(short: Shortlist, page: Page[Row]) -> dict[str, str]:
    rows = page.items if short.query.filters.machine else ()
    return {row.model: short_rows.terms(short, short.model(row)) for row in rows}


async def _signal_counts(services: Services, query: RankQuery) -> dict[str, str]:
    """On the perception board, a row's coverage is its votes and mentions."""
    if query.board != "perception":
        return {}
    rankings = services.rankings
    heard = await rankings.heard_here() if "here" in query.switches else rankings.heard()
    return {
        model: figures.DOT.join(
            figures.plural(tally.total, noun)
            for tally, noun in ((found.votes, "vote"), (found.mentions, "mention"))
            if tally.total
        )
        for model, found in heard.perceptions.items()
    }


def _buttons(short: Shortlist, page: Page[Row]) -> list[ButtonRow]:
    services, query = short.services, short.query
    cards = [
        brief.card_button(services.snapshot, short.model(row)) for row in page.items[:CARD_BUTTONS]
    ]
    key = ("tools", query, page.number, page.last)
    tools = services.rankings.remembered(key, lambda: _tools(services, query, page))
    return [cards, tools, board_menu(services, query, "rank")]


def _tools(services: Services, query: RankQuery, page: Page[Row]) -> ButtonRow:
    filters = query.filters

    def narrowed(label: str, narrower: Filters) -> Button:
        return Button(label, f"rank {replace(query, filters=narrower).words()}", in_place=True)

    command = f"rank {query.words()}"
    tools = page.turners(command)
    if filters.max_price is None and not filters.machine and query.board != "cost":
        tools.append(narrowed("Cheap", filters.under(services.config.advice.cheap_price)))
    if not filters.open_weights and not filters.closed:
        tools.append(narrowed("Open", replace(filters, open_weights=True)))
    elif filters:
        tools.append(narrowed("All", Filters()))
    if page.number == 1:
        tools.append(Button("📊 Chart", f"chart {command}"))
    return (*tools, brief.details_button(command))


COMMANDS = (
    Command(
        "rank",
        "The best models for a task, with prices",
        show_ranking,
        (BOARD, OPTIONS),
        examples=("rank coding", "rank writing cheap", "rank coding 24gb", "rank math weighted"),
    ),
)
