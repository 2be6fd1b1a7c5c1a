"""/admin digest and /admin checkin: the posts that go out on a chat's own clock."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Generic, TypeVar

from bot.alerts import schedule
from bot.alerts.check_in import MOST_MODELS
from bot.alerts.posts import digest_reply
from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Code, Reply, Text
from bot.errors import UserError
from bot.features.admin.actions import destination_of, log_action, where_posted
from bot.features.admin.chat_queries import CheckInQuery, DigestQuery, ScheduledQuery
from bot.language.printing import when_phrase
from bot.language.schedules import When
from bot.language.subjects import stored_number
from bot.language.zones import zone_of
from bot.languages import date_text
from bot.services import Services
from bot.wording import figures
from bot.wording.messages import line, say
from scoring.periods import TimeUnit
from storage import check_ins, digests
from storage.check_ins import CheckIn
from storage.database import Transaction
from storage.digests import Digest, Schedule

CHECK_IN_EXAMPLE = "admin checkin daily 9:00 Berlin for opus 5, kimi k3"

Recurring = TypeVar("Recurring", Digest, CheckIn)


@dataclass(frozen=True)
class _Shelf(Generic[Recurring]):
    """Where one kind of post is stored."""

    name: str  # in the log
    save: Callable[[Transaction, Recurring], Awaitable[None]]
    remove: Callable[[Transaction, str], Awaitable[bool]]


_DIGESTS = _Shelf("digest", digests.save, digests.remove)
_CHECK_INS = _Shelf("check-in", check_ins.save, check_ins.remove)


async def set_digest(services: Services, query: DigestQuery, origin: Origin) -> Reply:
    present, now = await digests.of_chat(services.database, origin.community), services.clock.now()
    plan = _planned(query, present)
    if query.previews:
        return await _preview(services, origin, present, plan)
    if query.when:
        covered_to = present.covered_to if present else now - schedule.period(plan)
        wanted = Digest(destination_of(origin), plan, covered_to, schedule.next_due(plan, now))
        present = await _store(_DIGESTS, services, origin, present, wanted)
    elif query.turns_off:
        present = await _store(_DIGESTS, services, origin, present, None)
    return _digest_overview(present, origin)


async def set_check_in(services: Services, query: CheckInQuery, origin: Origin) -> Reply:
    present = await check_ins.of_chat(services.database, origin.community)
    if query.when:
        plan, models = _planned(query, present), present.models if present else ()
        if query.models is not None:
            models = tuple(
                dict.fromkeys(stored_number(services.snapshot, one) for one in query.models)
            )
        if len(models) > MOST_MODELS:
            raise UserError(say("A check-in holds at most {count} models.", count=MOST_MODELS))
        due_at = schedule.next_due(plan, services.clock.now())
        wanted = CheckIn(destination_of(origin), plan, models, due_at)
        present = await _store(_CHECK_INS, services, origin, present, wanted)
    elif query.turns_off:
        present = await _store(_CHECK_INS, services, origin, present, None)
    return _check_in_overview(services, present)


def _planned(query: ScheduledQuery, present: Digest | CheckIn | None) -> Schedule:
    return (query.when or When()).applied_to(present.schedule if present else schedule.DEFAULT)


async def _store(
    shelf: _Shelf[Recurring],
    services: Services,
    origin: Origin,
    present: Recurring | None,
    wanted: Recurring | None,
) -> Recurring | None:
    """Set again as it is, a post keeps its turn, even one that is due."""
    if present and wanted and wanted._replace(due_at=present.due_at) == present:
        return present
    async with services.database.transaction() as transaction:
        if wanted:
            await shelf.save(transaction, wanted)
            action = f"set the {shelf.name}: {when_phrase(When.of(wanted.schedule))}"
            await log_action(services, transaction, origin, action)
        elif await shelf.remove(transaction, origin.community):
            await log_action(services, transaction, origin, f"turned the {shelf.name} off")
    return wanted


async def _preview(
    services: Services, origin: Origin, present: Digest | None, plan: Schedule
) -> Reply:
    """Over a whole period, since the next digest has little in it just after the last."""
    now = services.clock.now()
    span = now - schedule.period(plan), now
    if present and present.schedule == plan:
        note = say("a preview. Next: {due}", due=_due(present))
        return await digest_reply(services, origin.community, plan, span, note)
    note = say("a preview: nothing was set")
    reply = await digest_reply(services, origin.community, plan, span, note)
    label = say("Post {schedule}", schedule=described(plan))
    accept = Button(label, DigestQuery(When.of(plan)), in_place=True)
    return replace(reply, buttons=[*reply.buttons, [accept]])


def _digest_overview(present: Digest | None, origin: Origin) -> Reply:
    preview = Button(say("Preview"), DigestQuery(previews=True))
    if present is None:
        state, buttons = line("The digest is off."), [*_switches(DigestQuery, present), preview]
    else:
        state = Text(
            Bold(described(present.schedule)),
            f"{figures.DOT}{where_posted(present.destination, origin)}\n",
            say("Next: {due}", due=_due(present)),
        )
        buttons = [preview, *_switches(DigestQuery, present)]
    notes = _how_to_set("admin digest weekly Friday 6pm Berlin")
    return Reply(say("This chat's digest"), [state], notes, [buttons])


def _check_in_overview(services: Services, present: CheckIn | None) -> Reply:
    notes, buttons = _how_to_set(CHECK_IN_EXAMPLE), [_switches(CheckInQuery, present)]
    if present is None:
        return Reply(say("The check-in card is off"), [], notes, buttons)
    models = line("Models: those that this chat votes on most")
    if names := [model.name for model in map(services.snapshot.model, present.models) if model]:
        models = line("Models: {models}", models=", ".join(names))
    title = say("A check-in card is posted {schedule}", schedule=described(present.schedule))
    return Reply(title, [models, line("Next: {due}", due=_due(present))], notes, buttons)


def _switches(kind: type[ScheduledQuery], present: Digest | CheckIn | None) -> list[Button]:
    if present:
        return [Button(say("Turn off"), kind(turns_off=True), in_place=True)]
    return [Button(label, kind(When(unit)), in_place=True) for unit, label in paces().items()]


def _how_to_set(example: str) -> list[Text]:
    return [line("Set it where it should post: {example}", example=Code(f"/{example}"))]


def paces() -> dict[TimeUnit, str]:
    return {TimeUnit.DAY: say("Daily"), TimeUnit.WEEK: say("Weekly")}


def described(plan: Schedule) -> str:
    time = f"{plan.minute // 60:02}:{plan.minute % 60:02} ({plan.zone})"
    if plan.weekday is None:
        return say("daily at {time}", time=time)
    return say(
        "every {weekday} at {time}",
        weekday=date_text(date.min + timedelta(days=plan.weekday), "EEEE"),
        time=time,
    )


def _due(present: Digest | CheckIn) -> str:
    due = present.due_at.astimezone(zone_of(present.schedule.zone))
    return f"{date_text(due.date(), 'EEEE')} {figures.day(due.date())}, {due:%H:%M}"
