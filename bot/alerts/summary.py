"""The changes over a span of time, and the figures behind them."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.alerts.wording import model_of
from bot.chat.reply import Text
from bot.services import Services
from bot.sources.credits import CREDITS
from bot.wording import figures
from bot.wording.messages import line
from scoring.catalogue.entries import Price
from scoring.changes.events import (
    Arrival,
    Change,
    Lead,
    Move,
    Repricing,
    Retirement,
    of_kind,
    renamed,
)
from scoring.changes.news import totals, worth_listing
from scoring.changes.topics import Concern
from storage import changes as change_log


async def changes_in(
    services: Services, community: str, span: tuple[datetime, datetime], concern: Concern
) -> list[Change]:
    """The net changes over a span of time."""
    top = services.config.alerts.listed_ranks
    model = services.snapshot.numbers.get(concern.model.id) if concern.model else None
    logged = await change_log.logged(services.database, community, span, top, model)
    found = await asyncio.to_thread(lambda: totals(concern, as_of_now(services, logged)))
    return worth_listing(services.survey, concern, found, top)


def as_of_now(services: Services, changes: Iterable[Change]) -> list[Change]:
    """Under today's ids, and as far as the reader may see them."""
    snapshot, visible = services.snapshot, services.votes.changes(changes)
    return [renamed(change, lambda model: model_of(snapshot, model).id) for change in visible]


def shows_prices(services: Services, changes: Sequence[Change]) -> bool:
    return bool(_prices(services, changes))


def credit(services: Services, changes: Sequence[Change], most: int | None = None) -> list[Text]:
    results = services.snapshot.catalogue.by_model
    ranked = {change.model for change in changes if isinstance(change, Arrival | Lead | Move)}
    sources = {result.row.source for model in ranked for result in results.get(model, {}).values()}
    sources |= {price.source for price in _prices(services, changes)}
    endings = (
        model_of(services.snapshot, c.model).own_ending for c in of_kind(Retirement, changes)
    )
    sources |= {ending.source for ending in endings if ending}
    used = [figures.linked(c.name, c.url) for source, c in CREDITS.items() if source in sources]
    if most and len(used) > most + 1:
        named = Text(*figures.joined(used[:most]))
        return [line("Data: {sources} and others, see /sources", sources=named)]
    return [line("Data: {sources}", sources=Text(*figures.joined(used)))] if used else []


def _prices(services: Services, changes: Sequence[Change]) -> list[Price]:
    models = services.snapshot.catalogue.models
    priced = {change.model for change in changes if isinstance(change, Arrival | Repricing)}
    return list(filter(None, (figures.listed_price(models[m]) for m in priced & models.keys())))
