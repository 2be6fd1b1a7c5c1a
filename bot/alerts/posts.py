"""The next message that a channel is owed, and how to record that it went out."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from bot.alerts.brief import MOST_ENTRIES, in_brief
from bot.alerts.interests import Interest, Matcher, interest_of
from bot.alerts.outages import outage_reply, untold
from bot.alerts.schedule import next_due
from bot.alerts.summary import as_of_now, changes_in
from bot.alerts.wording import Wording, board_name, listing
from bot.alerts.zones import zone_of
from bot.chat.reply import Bold, Button, Reply, Text
from bot.services import Services
from bot.wording import figures
from scoring.changes.events import Change, Outage, Repricing, Revision, VerdictChange, net
from scoring.changes.prices import relative_change
from scoring.ranking import boards, methods_of
from storage import changes, communities, digests, follows, votes, watches
from storage.digests import Schedule
from storage.watches import Destination, Subject, Watch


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
    matcher, interests = Matcher(services), [interest_of(services.snapshot, w) for w in here]
    news, outages = [], []
    for alert in (alert for alert in alerts if alert.community in audiences):
        waiting = [i for w, i in zip(here, interests, strict=True) if alert.id > w.told]
        if isinstance(alert.change, Outage):
            if _is_owed(matcher, waiting, alert.change):
                outages.append(alert.change.incident)
        else:
            visible = as_of_now(services, [alert.change])
            news += [change for change in visible if any(matcher.wants(i, change) for i in waiting)]

    def post(reply: Reply | None, told: Sequence[Watch]) -> Post:
        progress = [(watch.id, alerts[-1].id) for watch in told]
        if reply and destination.to_person:
            reply = replace(reply, buttons=[*reply.buttons, [Button("Models I follow", "follow")]])
        return Post(reply, partial(watches.mark_told, database, progress))

    # Outages go first, in a post of their own. The other watches keep their place in the queue.
    if outages := untold(outages):
        reply = outage_reply(outages, services.clock.now())
        return post(reply, [watch for watch in here if watch.subject is Subject.OUTAGES])
    blend = services.config.ranking.cost.blend
    wanted = [c for c in net(news) if not isinstance(c, Repricing) or relative_change(c, blend) < 0]
    return post(_alert(services, wanted, interests) if wanted else None, here)


def _is_owed(matcher: Matcher, interests: Sequence[Interest], outage: Outage) -> bool:
    """A channel hears of an incident when it first concerns it, and then only of its end."""
    heard = any(matcher.wants_outage(i, told) for i in interests for told in outage.earlier)
    if outage.incident.resolved:
        return heard
    return not heard and any(matcher.wants_outage(i, outage.incident) for i in interests)


async def _audiences(services: Services, destination: Destination) -> set[int | None]:
    """Whose alerts it gets. A follower also gets those of the chats where they voted."""
    if destination.to_person:
        cast = await votes.cast_by(services.database, follows.voter_of(destination.community))
        return {None, *(vote.community for vote in cast)}
    return {None, await communities.number_of(services.database, destination.community)}


def _alert(
    services: Services, found: Sequence[Change], interests: Sequence[Interest]
) -> Reply | None:
    focus, snapshot = _in_common(interests), services.snapshot
    buttons = [Button("Details", f"changes {focus.words(snapshot)} details")]
    if len(found) == 1 and not isinstance(change := found[0], Revision):
        reference = snapshot.reference(change.model)
        name = Wording(services).model(change.model).name
        buttons.insert(0, Button(name, f"model {reference}"))
        if isinstance(change, VerdictChange):
            buttons[0] = Button("See the votes", f"nerfed {reference}")
    reply = in_brief(services, found, focus)
    return reply and replace(reply, buttons=[buttons])


def _in_common(interests: Sequence[Interest]) -> Interest:
    """The narrowest interest that covers all of these, outages aside."""
    first, *others = [each for each in interests if Subject.OUTAGES not in each.subjects]
    return Interest(
        first.subjects if all(each.subjects == first.subjects for each in others) else (),
        first.board if all(each.board == first.board for each in others) else "",
        first.model if all(each.model == first.model for each in others) else "",
        first.families if all(each.families == first.families for each in others) else (),
    )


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
    return Post(await digest_reply(services, destination.community, digest.schedule, span), done)


async def digest_reply(
    services: Services,
    community: str,
    schedule: Schedule,
    span: tuple[datetime, datetime],
    note: str = "",
) -> Reply:
    shared, services = _leaders(services), await services.seen_from(community)
    leaders = _leaders(services)
    found = await changes_in(services, community, span, Interest())
    name = "Daily digest" if schedule.weekday is None else "Weekly digest"
    since = figures.day(span[0].astimezone(zone_of(schedule.zone)).date())
    notes = [Text(*figures.joined([f"Since {since}", note]))]
    # The changes are those of the shared ranking, which a group's own members may overrule.
    own = {board: model for board, model in leaders.items() if model != shared[board]}
    here = [] if services.votes.hidden else _leading(services, own, " here, by members' votes")
    reply = in_brief(services, found, Interest(), lead_in=name, notes=here + notes) or Reply(
        f"{name}: nothing moved at the top", _leading(services, leaders), notes
    )
    days = max(0, (span[1] - span[0]).days) + 1
    details = [Button("Details", f"changes {days}d details")] if found else []
    return replace(reply, buttons=[[Button("Rankings", "rank"), *details]])


def _leaders(services: Services) -> dict[str, str]:
    """By task board."""
    settings = services.config.ranking
    return {
        board: row.model
        for board in boards(settings)
        if (method := methods_of(board, settings)[0]) != board
        for row in services.rankings.get(board, method).rows[:1]
    }


def _leading(services: Services, leaders: Mapping[str, str], where: str = "") -> list[Text]:
    models = services.snapshot.catalogue.models
    led: dict[str, list[str]] = {}
    for board, model in leaders.items():
        led.setdefault(model, []).append(board_name(board))
    return [
        Text(Bold(models[model].name), f" leads {listing(names, 4)}{where}")
        for model, names in list(led.items())[:MOST_ENTRIES]
    ]
