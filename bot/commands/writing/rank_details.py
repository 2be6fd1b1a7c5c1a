"""A ranking in full: every row, with its interval, its evidence and its sources."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat.reply import Button, ButtonRow, Menu, Reply, Text
from bot.commands.reading.rank_query import DETAILS, Listing, RankQuery
from bot.commands.writing import fitting
from bot.commands.writing.rank_rows import row_text
from bot.services import Services
from bot.views.brief import shorter_button, small_print, weights_line
from bot.views.freshness import data_notes
from bot.views.paging import Page
from bot.views.rows import evidence_of, headline, places_on
from bot.wording import figures
from scoring.ranking import boards, methods_of
from scoring.rows import Row


def full_ranking(
    services: Services,
    query: RankQuery,
    listing: Listing,
    page: Page[Row],
    remarks: Mapping[str, str],
) -> Reply:
    """`remarks` are by model id."""
    settings = services.config.ranking
    body = [
        row_text(place, row, listing, query, settings, remarks.get(row.model, ""))
        for place, row in zip(places_on(page, listing.rows, query.board), page.items, strict=True)
    ]
    caveats = [Text(caveat) for caveat in listing.ranking.caveats]
    return Reply(
        title(query),
        body,
        [*caveats, *notes(services, query, listing, page.items), *page.notes()],
        _buttons(services, query, listing, page),
    )


def title(query: RankQuery) -> str:
    parts = [query.board.replace("_", " ").capitalize()]
    parts += [query.method] if query.method != query.board else []
    parts += query.filters.phrases()
    parts += ["votes from here"] if "here" in query.switches else []
    parts += ["all efforts"] if "all-efforts" in query.switches else []
    return figures.DOT.join(parts)


def notes(
    services: Services, query: RankQuery, listing: Listing, shown: Sequence[Row]
) -> list[Text]:
    catalogue, found = listing.catalogue, small_print(f"{weights_line(services, listing.ranking)}.")
    if query.method == "ability":
        found.append(Text("Scores are estimates: ± and the rank range are 90% intervals."))
    if listing.collapsed:
        # Named, since a successor can be announced days before it is rated and listed here.
        best = ", ".join(
            f"{catalogue.models[row.model].name} ({headline(query.board, row)})"
            for row in listing.collapsed[:2]
        )
        hidden = figures.plural(len(listing.collapsed), "legacy model")
        found.append(Text(f"{hidden} not shown, led by {best}."))
    if machine := query.filters.machine:
        found.append(Text(fitting.assumptions(services, machine, query.filters.min_context)))
    prices = [query.filters.price_for(catalogue.models[row.model]) for row in shown]
    sources = data_notes(services, evidence_of(catalogue, shown), prices)
    return [*found, Text(figures.CONFIRM_PRICES), *sources]


def _buttons(
    services: Services, query: RankQuery, listing: Listing, page: Page[Row]
) -> list[ButtonRow]:
    settings = services.config.ranking

    def switch(label: str, other: RankQuery) -> Button:
        return Button(label, f"rank {other.words()}", in_place=True, selected=other == query)

    cards = [
        Button(str(place), f"model {services.snapshot.reference(row.model.partition('@')[0])}")
        for place, row in enumerate(page.items[:10], page.start + 1)
    ]
    tools = page.turners(f"rank {query.words()}")
    if page.items:
        tools.append(Button("📊 Chart", f"chart rank {query.words()}"))
    if listing.collapsed:
        tools.append(switch("Show legacy", query.switched("legacy", on=True)))
    tools.append(shorter_button(f"rank {query.switched(DETAILS, on=False).words()}"))
    methods = methods_of(query.board, settings)
    rows: list[ButtonRow] = [
        cards[:5],
        cards[5:],
        tools,
        [switch(method, replace(query, method=method)) for method in methods if len(methods) > 1],
        board_menu(services, query, "rank"),
    ]
    return [row for row in rows if row]


def board_menu(services: Services, query: RankQuery, command: str) -> Menu:
    settings = services.config.ranking

    def option(board: str) -> Button:
        available = methods_of(board, settings)
        method = query.method if query.method in available else available[0]
        words = replace(query, board=board, method=method).words()
        return Button(board, f"{command} {words}", in_place=True, selected=board == query.board)

    return services.rankings.remembered(
        ("menu", command, query),
        lambda: Menu("Another task", [option(board) for board in boards(settings)[:25]]),
    )
