"""The reply to /new."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from bot.chat.reply import Bold, Button, Reply, Text
from bot.queries.news import ChangesQuery, NewQuery
from bot.services import Services
from bot.views import brief
from bot.views.freshness import old_figures
from bot.views.headlines import with_limits
from bot.views.paging import page_of
from bot.views.rows import price_data
from bot.wording import figures
from bot.wording.boards import task_name
from bot.wording.messages import say
from bot.wording.periods import period_heading
from scoring.advice.releases import Releases, places_of
from scoring.advice.shortlist import Shortlist
from scoring.catalogue.entries import Model

PAGE_SIZE = 8


def releases_reply(
    services: Services, query: NewQuery, answer: Releases, board: Shortlist
) -> Reply:
    title = with_limits(_title(query, answer), query)
    if not (models := answer.found or answer.instead):
        everything = Button(say("Every maker"), NewQuery(), in_place=True)
        return Reply(title, buttons=[[everything]], data={"models": []})
    page = page_of(models, query.page, min(query.limit or PAGE_SIZE, PAGE_SIZE))
    places, today = places_of(board, page.items), services.clock.now().date()
    lines = [_entry(model, places, today) for model in page.items]
    return Reply(
        title,
        lines if answer.found else [Text(say("The latest:")), *lines],
        brief.small_print(
            say("# is the {task} place", task=task_name(board.ranking.board)),
            brief.per_million(),
            old_figures(services, (), [model.price_at() for model in page.items]),
        )
        + (page.notes() if query.period and answer.found else []),
        [
            [brief.card_button(services.snapshot, model) for model in page.items[:3]],
            [*page.turners(query), Button(say("Other changes"), ChangesQuery(period=query.period))],
        ],
        listed=page.items,
        rows_before=page.start,
        data={
            "total": len(answer.found),
            "models": list(map(_data, page.items)) if answer.found else [],
        },
    )


def _title(query: NewQuery, answer: Releases) -> str:
    period = period_heading(query.period) if query.period else ""
    if answer.instead:
        return say("{period}: nothing was released", period=period)
    if not answer.found:
        return say("No release with a known date fits")
    newest = answer.found[0].name
    if period:
        return say("{period}: the newest release is {model}", period=period, model=newest)
    return say("The newest release is {model}", model=newest)


def _entry(model: Model, places: Mapping[str, int | None], today: date) -> Text:
    price, place = model.price_at(), places.get(model.id)
    unplaced = brief.why_unplaced(model) if model.id in places else say("not yet tested")
    facts = [
        figures.day(model.released).removesuffix(f" {today.year}"),
        f"#{place}" if place else unplaced,
        figures.price_pair(price) if price else "",
        say("open") if model.open_weights else "",
    ]
    return Text(*figures.joined([Bold(model.name), *facts]))


def _data(model: Model) -> dict[str, Any]:
    return {
        "model": model.id,
        "name": model.name,
        "maker": model.maker,
        "released": model.released,
        "open_weights": model.open_weights,
        "price": price_data(model),
    }
