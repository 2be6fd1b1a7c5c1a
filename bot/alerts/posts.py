"""The next message that a channel is owed, and how to record that it went out."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from bot.alerts.brief import MOST_ENTRIES, in_brief
from bot.alerts.outages import outage_reply
from bot.alerts.schedule import next_due
from bot.alerts.summary import as_of_now, changes_in
from bot.alerts.topics import interest_of
from bot.alerts.wording import model_of
from bot.chat.reply import Bold, Button, Reply, Text
from bot.language.zones import zone_of
from bot.leaderboards.snapshot import Snapshot
from bot.queries.models import ModelQuery
from bot.queries.news import ChangesQuery, Interest
from bot.queries.rankings import RankQuery
from bot.queries.votes import FollowQuery, NerfedQuery
from bot.services import Services
from bot.status.reports import with_current_ids
from bot.status.scope import scopes_of
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import all_of, line, say
from scoring.changes.events import Change, Outage, Revision, VerdictChange
from scoring.changes.news import boards_led, is_owed, sieve, untold, worth_an_alert
from scoring.changes.stories import is_news
from scoring.changes.topics import Topic
from scoring.incidents import Incident
from scoring.periods import Lately
from storage import changes, communities, digests, follows, votes, watches
from storage.digests import Schedule
from storage.watches import Destination, Watch


@dataclass(frozen=True)
class Post:
    reply: Reply | None  # None: nothing to say, but that too is recorded
    done: Callable[[], Awaitable[None]]


async def alert_post(services: Services, destination: Destination) -> Post | None:
    """Everything that is pending for a channel's watches, as one message."""
    database = services.database
    chat = await watches.of_chat(database, destination.community)
    here = [watch for watch in chat if watch.destination == destination]
    alerts = await changes.alerts_after(database, min(w.told for w in here)) if here else []
    if not alerts:
        return None
    services = await services.seen_from(destination.community)
    audiences = await _audiences(services, destination)
    wants, interests = sieve(services.survey), [interest_of(services.snapshot, w) for w in here]
    news, outages = [], []
    for alert in (alert for alert in alerts if alert.community in audiences):
        waiting = [i for w, i in zip(here, interests, strict=True) if alert.id > w.told]
        if isinstance(alert.change, Outage):
            if is_owed(alert.change, partial(_concerns, services.snapshot, waiting)):
                outages.append(alert.change.incident)
        else:
            visible = as_of_now(services, [alert.change])
            news += [change for change in visible if any(wants(i, change) for i in waiting)]

    def post(reply: Reply | None, told: Sequence[Watch]) -> Post:
        progress = [(watch.id, alerts[-1].id) for watch in told]
        if reply and destination.to_person:
            following = Button(say("Models I follow"), FollowQuery())
            reply = replace(reply, buttons=[*reply.buttons, [following]])
        return Post(reply, partial(watches.mark_told, database, progress))

    # Outages go first, in a post of their own. The other watches keep their place in the queue.
    if outages := untold(outages):
        reply = outage_reply(services.snapshot, outages, services.clock.now())
        return post(reply, [watch for watch in here if watch.subject is Topic.OUTAGES])
    wanted = worth_an_alert(news, services.config.ranking.cost.blend)
    return post(_alert(services, wanted, interests) if wanted else None, here)


def _concerns(snapshot: Snapshot, interests: Sequence[Interest], incident: Incident) -> bool:
    incident = with_current_ids(snapshot, incident)
    return any(
        not each.names
        or any(scope.covers(incident) for scope in scopes_of(snapshot, each.subjects, each.hosts))
        for each in interests
        if Topic.OUTAGES in each.topics
    )


async def _audiences(services: Services, destination: Destination) -> set[int | None]:
    """Whose alerts it gets. A follower also gets those of the chats where they voted."""
    if destination.to_person:
        cast = await votes.cast_by(services.database, follows.voter_of(destination.community))
        return {None, *(vote.community for vote in cast)}
    return {None, await communities.number_of(services.database, destination.community)}


def _alert(
    services: Services, found: Sequence[Change], interests: Sequence[Interest]
) -> Reply | None:
    focus = Interest.covering([each for each in interests if Topic.OUTAGES not in each.topics])
    buttons = [Button(say("Details"), ChangesQuery(focus, details=True))]
    if len(found) == 1 and not isinstance(change := found[0], Revision):
        model = model_of(services.snapshot, change.model)
        if isinstance(change, VerdictChange):
            buttons.insert(0, Button(say("See the votes"), NerfedQuery(model)))
        else:
            buttons.insert(0, Button(model.name, ModelQuery(model)))
    reply = in_brief(services, found, focus)
    return reply and replace(reply, buttons=[buttons])


async def digest_post(services: Services, destination: Destination) -> Post | None:
    """However many were missed, one digest covers the whole time since the last."""
    now = services.clock.now()
    digest = await digests.of_chat(services.database, destination.community)
    if not digest or digest.destination != destination or now < digest.due_at:
        return None
    done = partial(
        digests.mark_sent, services.database, digest, now, next_due(digest.schedule, now)
    )
    span = digest.covered_to, now
    if not await _has_untold_news(services, destination, span):
        return Post(None, done)
    return Post(await digest_reply(services, destination.community, digest.schedule, span), done)


async def _has_untold_news(
    services: Services, destination: Destination, span: tuple[datetime, datetime]
) -> bool:
    """What the channel's watches have posted is no reason for a digest there."""
    view = await services.seen_from(destination.community)
    found = await changes_in(view, destination.community, span, Interest())
    chat = await watches.of_chat(services.database, destination.community)
    here = [interest_of(view.snapshot, w) for w in chat if w.destination == destination]
    wants, alerted = sieve(view.survey), worth_an_alert(found, view.config.ranking.cost.blend)
    return any(
        is_news(change) and not (change in alerted and any(wants(each, change) for each in here))
        for change in found
    )


async def digest_reply(
    services: Services,
    community: str,
    schedule: Schedule,
    span: tuple[datetime, datetime],
    note: str = "",
) -> Reply:
    shared, services = services.survey, await services.seen_from(community)
    found = await changes_in(services, community, span, Interest())
    name = say("Daily digest") if schedule.weekday is None else say("Weekly digest")
    since = figures.day(span[0].astimezone(zone_of(schedule.zone)).date())
    notes = [Text(*figures.joined([say("Since {day}", day=since), note]))]
    # The changes are those of the shared ranking, which a group's own members may overrule.
    own = {} if services.votes.hidden else boards_led(services.survey, unlike=shared)
    here = [
        line("{model} leads {boards} here, by members' votes", model=model, boards=boards)
        for model, boards in _named(services, own)
    ]
    reply = in_brief(services, found, Interest(), heading=name, notes=here + notes)
    if not reply:
        leading = [
            line("{model} leads {boards}", model=model, boards=boards)
            for model, boards in _named(services, boards_led(services.survey))
        ]
        notes.append(line("A digest with no news is not posted"))
        reply = Reply(say("{digest}: nothing moved at the top", digest=name), leading, notes)
    covered = Lately(timedelta(days=max(0, (span[1] - span[0]).days) + 1))
    details = [Button(say("Details"), ChangesQuery(period=covered, details=True))] if found else []
    return replace(reply, buttons=[[Button(say("Rankings"), RankQuery()), *details]])


def _named(services: Services, led: Mapping[str, Sequence[str]]) -> list[tuple[Bold, str]]:
    models = services.snapshot.catalogue.models
    return [
        (Bold(models[model].name), all_of(list(map(board_name, boards)), 4))
        for model, boards in list(led.items())[:MOST_ENTRIES]
    ]
