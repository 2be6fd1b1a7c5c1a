"""Everything that runs on a timer."""

from datetime import timedelta
from functools import partial

from bot.alerts.bursts import look_for_bursts
from bot.alerts.tracking import OPINION_INTERVAL, record_opinion
from bot.config.sources import SourceKind
from bot.scheduling.backups import back_up_on_schedule, delete_old_backups
from bot.scheduling.owner_notices import notify_owners
from bot.scheduling.refreshing import collect_mentions, refresh_on_schedule, retry_sources
from bot.scheduling.retention import delete_expired
from bot.scheduling.scheduler import Job
from bot.scheduling.status_checks import check_status_on_schedule
from bot.services import Services

MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)


def jobs(services: Services) -> list[Job]:
    setup, schedule = services.setup, services.config.schedule
    planned = [
        Job("expiry", MINUTE, partial(_expire, services)),
        Job("retention", HOUR, partial(delete_expired, services)),
        Job("opinion", OPINION_INTERVAL, partial(record_opinion, services)),
        Job("bursts", MINUTE, partial(look_for_bursts, services)),
        Job("notices", 5 * MINUTE, partial(notify_owners, services)),
        Job("backup retention", HOUR, partial(delete_old_backups, services)),
    ]
    if backup_hours := services.config.ops.backup_hours:
        back_up = partial(back_up_on_schedule, services)
        planned.append(Job("backup", backup_hours * HOUR, back_up, remembered=True))
    if setup.offline:
        return planned
    # A mirror is read at every start, and must not put off the next live fetch.
    live = setup.mirror is None
    slow = [kind for kind in SourceKind if kind is not SourceKind.PRICES]
    for kinds, hours in (
        (slow, schedule.scores_hours),
        ([SourceKind.PRICES], schedule.prices_hours),
    ):
        refresh = partial(refresh_on_schedule, services, kinds)
        planned.append(Job(kinds[0], hours * HOUR, refresh, live))
    planned.append(Job("retry", MINUTE, partial(retry_sources, services)))
    if (status := services.config.status).enabled:
        check = partial(check_status_on_schedule, services)
        planned.append(Job("status", status.poll_minutes * MINUTE, check))
    if live:
        every = schedule.mentions_hours * HOUR
        planned.append(Job("mentions", every, partial(collect_mentions, services), remembered=True))
    return planned


async def _expire(services: Services) -> None:
    await services.ballot_box.settle()
    services.command_limit.forget_idle()
    services.vote_limit.forget_idle()
    services.recent_cautions.forget()
    services.unsent.forget_old()
    await services.clock_watch.believed(services.database)  # so that short runs add up
