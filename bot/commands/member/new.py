"""/new"""

from dataclasses import replace
from datetime import date

from bot.alerts.words import board_words, plain
from bot.chat.reply import Bold, Button, Reply, Text
from bot.commands.declaration import Argument, Command, Request
from bot.commands.reading.period import take_period
from bot.commands.reading.rank_query import admitted, read_query
from bot.commands.shortlist import plain_shortlist
from bot.commands.writing import short_rows
from bot.services import Services
from bot.views import brief
from bot.views.freshness import old_figures
from bot.views.paging import page_of
from bot.views.rows import price_data
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.rows import rows_where

PAGE_SIZE = 8
_ITS_OWN_WORDS = {"new", "newest", "latest", "release", "releases"}


async def show_new(services: Services, request: Request) -> Reply:
    today, catalogue = services.clock.now().date(), services.snapshot.catalogue
    period, text = take_period(request.text.casefold(), today)
    words = [word for word in text.split() if plain(word) not in _ITS_OWN_WORDS]
    boards = board_words(services.config.ranking)
    has_board = any(plain(word) in boards and not word.startswith("cheap") for word in words)
    query = await read_query(
        services, " ".join(words + [OVERALL] * (not has_board)), request.origin, "new"
    )
    inside = admitted(services, query.filters, catalogue)
    latest = [model for model in _by_release(services) if model.id in inside]
    found = [
        m for m in latest if not period or period.first <= (m.released or today) <= period.last
    ]
    page = page_of(found or latest, query.page, min(query.limit or PAGE_SIZE, PAGE_SIZE))
    limits, when = short_rows.limits(query), f" {period.phrase}" if period else ""
    if not latest:
        everything = [[Button("Every maker", "new", in_place=True)]]
        return Reply(
            f"No release with a known date fits{limits}", buttons=everything, data={"models": []}
        )
    title = f"The newest release{when}{limits} is {(found or latest)[0].name}"
    short = plain_shortlist(services, query.board, query.method)
    rows = rows_where(short.listing.rows, {model.id for model in page.items}.__contains__)
    places = {row.model: short.place_of(row) for row in rows if row.on_task != 0}
    command = f"new {replace(query, switches=frozenset()).words()}{when}"
    return Reply(
        title if found else f"Nothing was released{when}{limits}. The latest",
        [_entry(model, places.get(model.id), today) for model in page.items],
        brief.small_print(
            f"# is the {brief.task_name(query.board)} place",
            brief.PER_MILLION,
            old_figures(services, (), [model.price_at() for model in page.items]),
        ),
        [
            [brief.card_button(services.snapshot, model) for model in page.items[:3]],
            [*page.turners(command), Button("Other changes", "changes")],
        ],
        data={
            "total": len(found),
            "models": [
                {
                    "model": model.id,
                    "name": model.name,
                    "maker": model.maker,
                    "released": model.released,
                    "open_weights": model.open_weights,
                    "price": price_data(model),
                }
                for model in (page.items if found else ())
            ],
        },
    )


def _by_release(services: Services) -> list[Model]:
    """Newest first, and on one day the most widely tested."""
    catalogue = services.snapshot.catalogue

    def order(model: Model) -> tuple[date, int]:
        return model.released or date.min, len(catalogue.by_model.get(model.id, ()))

    dated = (model for model in catalogue.models.values() if model.released)
    return services.rankings.remembered(
        "by release", lambda: sorted(dated, key=order, reverse=True)
    )


def _entry(model: Model, place: int | None, today: date) -> Text:
    price = model.price_at()
    facts = [
        figures.day(model.released).removesuffix(f" {today.year}"),
        f"#{place}" if place else "not yet tested",
        price and figures.price_pair(price),
        model.open_weights and "open",
    ]
    return Text(Bold(model.name), figures.DOT, figures.DOT.join(str(f) for f in facts if f))


COMMANDS = (
    Command(
        "new",
        "The latest releases",
        show_new,
        (Argument("options", "Any of: open, a maker or family, this month, in november"),),
        examples=("new", "new open", "new google this month"),
    ),
)
