"""/admin digest"""

import asyncio
from dataclasses import replace

from bot.alerts import schedule
from bot.alerts.posts import digest_reply
from bot.alerts.words import plain
from bot.alerts.zones import zone_of
from bot.chat.origin import Origin
from bot.chat.reply import Audience, Bold, Button, Code, Reply, Text
from bot.commands.admin.actions import OFF_WORDS, destination_of, log_action, where_posted
from bot.commands.declaration import Access, Argument, Command, Request
from bot.services import Services
from bot.wording import figures
from storage import digests
from storage.digests import Digest, Schedule

_PREVIEW = {"now", "preview", "test", "show", "today", "sample", "example"}
_WITH_PREVIEW = {"send", "post", "run", "it", "me", "one", "right"}


async def digest(services: Services, request: Request) -> Reply:
    origin, database = request.origin, services.database
    present = await digests.of_chat(database, origin.community)
    start = present.schedule if present else schedule.DEFAULT
    words = request.text.split()
    if plain(request.text) in OFF_WORDS:
        async with database.transaction() as transaction:
            if await digests.remove(transaction, origin.community):
                await log_action(services, transaction, origin, "turned the digest off")
        present = None
    elif _PREVIEW & set(map(plain, words)):
        rest = " ".join(word for word in words if plain(word) not in _PREVIEW | _WITH_PREVIEW)
        wanted = await asyncio.to_thread(schedule.read_schedule, rest, start)
        return await _preview(services, origin, present, wanted)
    elif words:
        wanted = await asyncio.to_thread(schedule.read_schedule, request.text, start)
        here = destination_of(origin)
        if not present or (present.destination, present.schedule) != (here, wanted):
            now = services.clock.now()
            covered_to = present.covered_to if present else now - schedule.period(wanted)
            present = Digest(here, wanted, covered_to, schedule.next_due(wanted, now))
            action = f"set the digest: {schedule.describe(wanted)}"
            async with database.transaction() as transaction:
                await digests.save(transaction, present)
                await log_action(services, transaction, origin, action)
    return _overview(present, origin)


async def _preview(
    services: Services, origin: Origin, present: Digest | None, wanted: Schedule
) -> Reply:
    """Over a whole period, since the next digest has little in it just after the last."""
    now = services.clock.now()
    span = now - schedule.period(wanted), now
    is_set = present and present.schedule == wanted
    note = (
        f"a preview. Next: {_next(present)}" if present and is_set else "a preview: nothing was set"
    )
    reply = await digest_reply(services, origin.community, wanted, span, note)
    line = f"admin digest {schedule.as_typed(wanted)}"
    accept = Button(f"Post {schedule.describe(wanted)}", line, in_place=True)
    return reply if is_set else replace(reply, buttons=[*reply.buttons, [accept]])


def _overview(present: Digest | None, origin: Origin) -> Reply:
    example = Text("Set it where it should post: ", Code("/admin digest weekly Friday 6pm Berlin"))
    preview = Button("Preview", "admin digest preview")
    if present is None:
        offers = [
            Button(w.title(), f"admin digest {w}", in_place=True) for w in ("daily", "weekly")
        ]
        line, buttons = Text("The digest is off."), [*offers, preview]
    else:
        line = Text(
            Bold(schedule.describe(present.schedule)),
            f"{figures.DOT}{where_posted(present.destination, origin)}\nNext: {_next(present)}",
        )
        buttons = [preview, Button("Turn off", "admin digest off", in_place=True)]
    return Reply("This chat's digest", [line], [example], [buttons])


def _next(present: Digest) -> str:
    due = present.due_at.astimezone(zone_of(present.schedule.zone))
    return f"{due:%A} {figures.day(due.date())}, {due:%H:%M}"


COMMANDS = (
    Command(
        "admin digest",
        "Post a daily or weekly summary here, at your local time",
        digest,
        (Argument("when", "Such as: daily 9:00 Berlin, weekly Friday 6pm New York, preview, off"),),
        examples=("admin digest daily 9:00 Berlin", "admin digest preview", "admin digest off"),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
)
