"""/pick"""

from dataclasses import replace
from typing import Any

from bot.chat.reply import BLANK, Block, Button, ButtonRow, Reply, Text
from bot.commands.declaration import Command, Request
from bot.commands.member import rank
from bot.commands.reading.rank_query import DETAILS, list_rows, read_query
from bot.commands.shortlist import Shortlist, plain_shortlist, shortlist
from bot.commands.writing import rank_details, short_rows
from bot.commands.writing.rank_rows import row_text
from bot.services import Services
from bot.views import brief
from bot.views.rows import points
from bot.wording import figures
from scoring.methods.settings import SINGLE_METHOD_BOARDS
from scoring.ranking import too_close_to_call
from scoring.rows import Row

# By their keys in JSON.
LABELS = {
    "best": "Best",
    "cheapest_as_good": "About as good for less",
    "budget": "On a budget",
    "open": "Open weights",
}


async def pick(services: Services, request: Request) -> Reply:
    query = await read_query(services, request.text, request.origin, "pick")
    short = shortlist(services, query, await list_rows(services, query))
    data: dict[str, Any] = {"board": query.board, "method": query.method, **dict.fromkeys(LABELS)}
    best = short.best()
    if best is None:
        return replace(short_rows.nothing_fits(short, "pick"), data=data)
    picks = _picks(short, best)
    data |= {
        key: rank.listed_row_data(services, query, short.listing, _place(short, row), row)
        for key, row in picks.items()
    }
    write = _in_full if DETAILS in query.switches else _in_short
    return replace(write(short, picks), data=data)


def _picks(short: Shortlist, best: Row) -> dict[str, Row]:
    open_only = short.within(replace(short.query.filters, open_weights=True))
    found = {
        "best": best,
        "cheapest_as_good": short.cheapest_as_good(best) or best,
        "budget": short.on_a_budget(best),
        "open": next((row for row in open_only.rows[:1] if row.on_task != 0), None),
    }
    return {key: row for key, row in found.items() if row}


def _place(short: Shortlist, row: Row) -> int:
    return short.listing.rows.index(row) + 1


def _in_short(short: Shortlist, picks: dict[str, Row]) -> Reply:
    query, best = short.query, picks["best"]
    model, on_machine = short.model(best), query.filters.machine is not None
    others = _next_that_fit(short, best) if on_machine else _other_picks(picks)
    shown = [best, *others.values()]
    body = [
        Text(_standing(short, best) + short_rows.marks(model, best)),
        *(short_rows.entry(short, row, f"{label}: ") for label, row in others.items()),
        *short_rows.warnings(short),
    ]
    purpose = short_rows.purpose(query, overall="for general use")
    title = f"{purpose[0].upper()}{purpose[1:]}, {'run' if on_machine else 'use'} {model.name}"
    reply = Reply(title, body, short_rows.notes(short, shown), _buttons(short, shown))
    extras = [
        short_rows.unsized(short, best),
        short_rows.offloading(short, best),
        _passed_over(short, best),
        _rivals(short, best, shown),
        short_rows.untested(short),
    ]
    return brief.with_room_for(reply, extras)


def _other_picks(picks: dict[str, Row]) -> dict[str, Row]:
    """By label. A model that is picked twice has one line."""
    labels: dict[Row, list[str]] = {}
    for key, row in picks.items():
        if row != picks["best"]:
            labels.setdefault(row, []).append(LABELS[key])
    return {" and ".join(said).capitalize(): row for row, said in labels.items()}


def _next_that_fit(short: Shortlist, best: Row) -> dict[str, Row]:
    after = (row for row in short.rows[:3] if row != best)
    return dict(zip(("Next", "Then"), after, strict=False))


def _standing(short: Shortlist, best: Row) -> str:
    query, model = short.query, short.model(best)
    parts = [] if query.board == "cost" else [f"{points(short.listing.ranking, best)} points"]
    if query.filters and query.board not in SINGLE_METHOD_BOARDS and not query.switches:
        leader = plain_shortlist(short.services, query.board, query.method).rows[0]
        if gap := round(leader.score) - round(best.score):
            parts[0] += f", {gap} behind the best of all" * (gap > 0)
    parts.append(short_rows.terms(short, model))
    if model.open_weights and not query.filters.open_weights:
        parts.append("open weights")
    return figures.DOT.join(parts)


def _passed_over(short: Shortlist, best: Row) -> Text | None:
    names = [short.model(row).name for row in short.rows[: short.place_of(best) - 1][:3]]
    return Text(f"Higher, but with no known price: {', '.join(names)}") if names else None


def _rivals(short: Shortlist, best: Row, shown: list[Row]) -> Text | None:
    close = [
        brief.short_name(short.services.snapshot, short.model(row))
        for row in short.rows[short.place_of(best) :][:3]
        if row not in shown and too_close_to_call(best, row)
    ]
    is_wanted = close and not short.query.filters.machine
    return Text(f"Too close to call against {brief.listed(close)}") if is_wanted else None


def _in_full(short: Shortlist, picks: dict[str, Row]) -> Reply:
    services, query, listing, best = short.services, short.query, short.listing, picks["best"]
    body: list[Block] = []
    for label, row in {LABELS["best"]: best, **_other_picks(picks)}.items():
        line = row_text(_place(short, row), row, listing, query, services.config.ranking)
        body += [BLANK, Text(label), line]
    if not best.interval:
        body.append(Text("This method has no intervals, so it cannot tell what else is as good."))
    elif picks["cheapest_as_good"] == best and short.price(best):
        body.append(Text("No well-tested model with a known, lower price is as good."))
    shown = list(dict.fromkeys(picks.values()))
    counted = Text(f"Out of {figures.plural(len(listing.rows), 'model')}.")
    return Reply(
        f"Pick: {rank_details.title(query)}",
        body[1:],
        [counted, *rank_details.notes(services, query, listing, shown)],
        _buttons(short, shown),
    )


def _buttons(short: Shortlist, shown: list[Row]) -> list[ButtonRow]:
    services, query = short.services, short.query
    words = query.switched(DETAILS, on=False).words()
    depth = brief.shorter_button if DETAILS in query.switches else brief.details_button
    whole = "All that fit" if query.filters else "Whole ranking"
    return [
        [brief.card_button(services.snapshot, short.model(row)) for row in shown],
        [Button(whole, f"rank {words}", in_place=True), depth(f"pick {words}")],
        rank_details.board_menu(services, query, "pick"),
    ]


COMMANDS = (
    Command(
        "pick",
        "Which model to use: the best, a budget choice and an open one, within your limits",
        pick,
        (rank.BOARD, rank.OPTIONS),
        examples=("pick coding under $2", "pick cheap writing", "pick coding rtx 4090"),
    ),
)
