"""A ranking in short."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.reply import Button, ButtonRow, Reply, Text
from bot.features.rankings import short_rows
from bot.features.rankings.rank_details import board_menu, chart_button
from bot.languages import current_language
from bot.queries.rankings import RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.headlines import summit_sentence, warnings
from bot.views.paging import Page, page_of
from bot.views.rows import place_label
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from bot.wording.room import LIST, with_room_for
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.summit import RankAnswer
from scoring.perception import Perception
from scoring.rows import Row

CARD_BUTTONS = 3
# Rows say more, and so does the small print, with a machine or a published method.
FEWER_ROWS, ROWS_ON_A_MACHINE = 8, 7


def short_ranking(
    services: Services, query: RankQuery, answer: RankAnswer, size: int, remarks: Mapping[str, str]
) -> Reply:
    """`remarks` are by model id."""
    short = answer.short
    warned = warnings(short)
    if not query.limit and (warned or query.filters.machine):
        size = min(size, ROWS_ON_A_MACHINE if query.filters.machine else FEWER_ROWS)
    page = page_of(short.rows, query.page, size)
    body = [
        Text(
            f"{place_label(short, row)} ",
            *short_rows.entry(short, row, remarks.get(row.model, "")).spans,
        )
        for row in page.items
    ]
    cards = [
        brief.card_button(services.snapshot, short.model(row)) for row in page.items[:CARD_BUTTONS]
    ]
    key = "tools", query, page.number, page.last, current_language()
    tools = services.rankings.remembered(key, lambda: _tools(services, query, page))
    reply = Reply(
        summit_sentence(answer.summit, query),
        [*body, *warned],
        short_rows.notes(services, short, page.items, with_places=True),
        [cards, tools, board_menu(services, query)],
        listed=[short.model(row) for row in page.items],
        rows_before=page.start,
        places=[short.place_of(row) for row in page.items],
    )
    return with_room_for(reply, _extras(answer), LIST) if page.number == 1 else reply


def _extras(answer: RankAnswer) -> list[Text]:
    lines = short_rows.machine_lines(answer.short, answer.left_out)
    lines += short_rows.left_out_lines(answer.left_out, answer.short.ranking.board)
    if answer.budget:
        budget = short_rows.entry(answer.short, answer.budget)
        lines.append(line("Best on a budget: {model}", model=budget))
    return lines


def signal_counts(perceptions: Mapping[str, Perception]) -> dict[str, str]:
    """On the perception board, a row's coverage is its votes and mentions."""
    counts = {}
    for model, felt in perceptions.items():
        votes, mentions = felt.votes.total, felt.mentions.total
        said = [say_count("{count} vote", "{count} votes", votes)] if votes else []
        said += [say_count("{count} mention", "{count} mentions", mentions)] if mentions else []
        counts[model] = figures.DOT.join(said)
    return counts


def _tools(services: Services, query: RankQuery, page: Page[Row]) -> ButtonRow:
    filters = query.filters

    def within(label: str, others: Filters) -> Button:
        return Button(label, replace(query, filters=others, page=None), in_place=True)

    tools = page.turners(query)
    has_prices = query.board != "cost" and query.board not in services.config.ranking.media
    if filters.max_price is None and not filters.machine and has_prices:
        tools.append(within(say("Cheap"), filters.under(services.config.advice.cheap_price)))
    if not filters.open_weights and not filters.closed:
        tools.append(within(say("Open"), replace(filters, open_weights=True)))
    else:
        tools.append(within(say("All"), NO_FILTERS))
    if page.number == 1:
        tools.append(chart_button(query))
    return (*tools, brief.depth_button(query))
