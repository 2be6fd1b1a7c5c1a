"""/admin checkin"""

import asyncio
import re

from bot.alerts import schedule
from bot.alerts.check_in import MOST_MODELS
from bot.alerts.words import find_model, plain
from bot.alerts.zones import zone_of
from bot.chat.reply import Audience, Button, Code, Reply, Text
from bot.commands.admin.actions import log_action
from bot.commands.declaration import Access, Argument, Command, Kind, Request
from bot.commands.reading.model_names import split_names
from bot.errors import UserError
from bot.services import Services
from bot.wording import figures
from storage import check_ins
from storage.check_ins import CheckIn
from storage.digests import Schedule
from storage.watches import Destination

_OFF = {"off", "stop", "remove", "delete", "cancel", "none", "disable"}
_USUAL = {"usual", "auto", "default"}
_JOINERS = {"for", "on", "about", "with", "models", ""}
_EXAMPLE = "admin checkin daily 9:00 Berlin for opus 5, kimi k3"


async def check_in(services: Services, request: Request) -> Reply:
    origin, database = request.origin, services.database
    present = await check_ins.of_chat(database, origin.community)
    if plain(request.text) in _OFF:
        async with database.transaction() as transaction:
            if await check_ins.remove(transaction, origin.community):
                await log_action(services, transaction, origin, "turned the check-in off")
        present = None
    elif request.text:
        if origin.address is None:
            raise UserError("Run this in the channel where the card should go.")
        here = Destination(origin.community, origin.address.channel, origin.address.topic)
        start = present.schedule if present else schedule.DEFAULT
        wanted, when, names = await asyncio.to_thread(_read, services, request.text, start)
        models = _models(services, names, when) if names else present.models if present else ()
        if not present or present[:3] != (here, wanted, models):
            present = CheckIn(here, wanted, models, schedule.next_due(wanted, services.clock.now()))
            action = f"set the check-in: {schedule.describe(wanted)}"
            async with database.transaction() as transaction:
                await check_ins.save(transaction, present)
                await log_action(services, transaction, origin, action)
    return _overview(services, present)


def _read(services: Services, text: str, present: Schedule) -> tuple[Schedule, str, str]:
    """The schedule, its words, and the models' names, which may come before or after it."""
    words = text.split()
    named = [
        place
        for place, word in enumerate(words)
        if _starts_a_name(services, plain(word)) or (place and plain(words[place - 1]) == "for")
    ]
    if not named:
        return schedule.read_schedule(text, present), text, ""
    if named[0]:
        when, names = words[: named[0]], words[named[0] :]
        while when and plain(when[-1]) in _JOINERS:
            when.pop()
    else:
        cut = next((at for at, word in enumerate(words) if _starts_a_schedule(word)), len(words))
        names, when = words[:cut], words[cut:]
    typed = " ".join(when).rstrip(":")
    return schedule.read_schedule(typed, present), typed, " ".join(names)


def _starts_a_name(services: Services, word: str) -> bool:
    finder = services.snapshot.finder
    if word in _USUAL or word.startswith("m:"):
        return True
    if not word[:1].isalpha() or word in _JOINERS or _starts_a_schedule(word):
        return False
    line = re.split(r"[-\d]", word)[0]
    return bool(
        finder.named(word) or finder.family(word) or (len(line) > 2 and finder.family(line))
    )


def _starts_a_schedule(word: str) -> bool:
    days = r"(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(days?)?"
    times = r"\d{1,2}(:\d\d|(:\d\d)?[ap]m)|noon|midnight"
    return bool(re.fullmatch(rf"daily|weekly|every|each|at|{days}|{times}", plain(word)))


def _models(services: Services, text: str, when: str) -> tuple[int, ...]:
    snapshot = services.snapshot
    if plain(text) in _USUAL:
        return ()
    names = split_names(snapshot, text)
    if len(names) > MOST_MODELS:
        raise UserError(f"A check-in holds at most {MOST_MODELS} models.")
    found = [
        find_model(
            snapshot,
            name,
            f"admin checkin {when} {''.join(f'{other}, ' for other in names[:place])}".strip(),
            "".join(f", {other}" for other in names[place + 1 :]),
        )
        for place, name in enumerate(names)
    ]
    if missing := [model.name for model in found if model.id not in snapshot.numbers]:
        raise UserError(f"{missing[0]} has not been stored yet. Try again after the next refresh.")
    return tuple(dict.fromkeys(snapshot.numbers[model.id] for model in found))


def _overview(services: Services, present: CheckIn | None) -> Reply:
    example = Text("Set it where it should post: ", Code(f"/{_EXAMPLE}"))
    if present is None:
        start = [Button(how, f"admin checkin {how.lower()}", True) for how in ("Daily", "Weekly")]
        return Reply("The check-in card is off", notes=[example], buttons=[start])
    names = [model.name for model in map(services.snapshot.model, present.models) if model]
    due = present.due_at.astimezone(zone_of(present.schedule.zone))
    return Reply(
        f"A check-in card is posted {schedule.describe(present.schedule)}",
        [
            Text(f"Models: {', '.join(names) or 'those that this chat votes on most'}"),
            Text(f"Next: {due:%A} {figures.day(due.date())}, {due:%H:%M}"),
        ],
        [example],
        [[Button("Turn off", "admin checkin off", in_place=True)]],
    )


COMMANDS = (
    Command(
        "admin checkin",
        "Post a daily or weekly card here that asks how up to four models are",
        check_in,
        (
            Argument("when", "Such as: daily 9:00 Berlin, weekly Friday 6pm New York, or off"),
            Argument("models", "Up to four, or leave out for this chat's usual ones", Kind.MODEL),
        ),
        examples=(_EXAMPLE, "admin checkin off"),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
)
