"""Deleting what has been kept long enough."""

from datetime import timedelta

from bot.services import Services
from storage import (
    audit,
    believed_time,
    bursts,
    changes,
    follows,
    future_stamps,
    history,
    mentions,
    questions,
    votes,
)


async def delete_expired(services: Services) -> None:
    database, config = services.database, services.config
    await services.ballot_box.settle()
    now = await services.clock_watch.believed(database)
    if not await believed_time.is_behind(database, services.clock.now()):
        async with services.ballot_box.change() as transaction:
            await future_stamps.bring_back(transaction, services.clock.now())
    window_start = now - timedelta(days=config.perception.window_days)
    await votes.purge(database, int(window_start.timestamp()))
    history_start = now - timedelta(days=config.perception.history_days)
    await votes.purge_history(database, history_start)
    await history.purge(database, history_start)
    await mentions.expire(database, window_start)
    await bursts.purge(database, now)
    await questions.purge(database, now)
    await audit.purge(database, now - timedelta(days=config.bot.audit_days))
    await changes.purge(database, now - timedelta(days=config.alerts.keep_days))
    async with database.transaction() as transaction:
        await follows.drop_idle(transaction)
    await services.cards.prune(now)
    await database.empty_journal()
