"""/admin setup: a chat's main choices, one question at a time.

It keeps no state. A button holds the step to show and the ordinary command to run first, so each
tap is saved and logged at once, and a moderator may stop anywhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.alerts import schedule
from bot.alerts.interests import LABELS
from bot.alerts.wording import board_name, listing
from bot.chat.origin import Origin
from bot.chat.reply import Audience, Button, ButtonRow, Code, Menu, Reply, Text
from bot.commands.admin.actions import destination_of, where_posted
from bot.commands.admin.digest import digest
from bot.commands.admin.settings import configure
from bot.commands.admin.watch import watch
from bot.commands.declaration import Access, Command, Request
from bot.config.model import Config
from bot.services import Services
from bot.wording import figures
from scoring.methods.settings import OVERALL
from scoring.ranking import boards
from storage import digests, watches
from storage.chat_settings import ChatSettings
from storage.digests import Digest
from storage.watches import Subject, Watch

_ACTIONS = {"settings": configure, "watch": watch, "digest": digest}
_HOURS = (7, 9, 12, 18, 21)
_ZONES = (
    *("UTC", "America/Los_Angeles", "America/New_York", "America/Sao_Paulo", "Europe/London"),
    *("Europe/Berlin", "Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney"),
)


class _Chat(NamedTuple):
    config: Config
    origin: Origin
    settings: ChatSettings
    watches: Sequence[Watch]
    digest: Digest | None

    @property
    def board(self) -> str:
        return self.settings.board or boards(self.config.ranking)[0]


@dataclass(frozen=True)
class _Step:
    number: int

    def choice(self, label: str, action: str, *, selected: bool = False) -> Button:
        return Button(
            label, f"admin setup {self.number} {action}".strip(), in_place=True, selected=selected
        )


async def set_up(services: Services, request: Request) -> Reply:
    origin, database = request.origin, services.database
    place, name, words = [*request.text.split(maxsplit=2), "", "", ""][:3]
    number = next((n for n in range(1, len(_QUESTIONS) + 2) if place == str(n)), 1)
    if action := _ACTIONS.get(name):
        await action(services, Request(words, origin))
    chat = _Chat(
        services.config,
        origin,
        await services.chats.settings(origin.community),
        await watches.of_chat(database, origin.community),
        await digests.of_chat(database, origin.community),
    )
    if number > len(_QUESTIONS):
        return _summary(chat)
    reply = _QUESTIONS[number - 1](chat, _Step(number))
    turners = [_Step(number - 1).choice("‹ Back", "")] if number > 1 else []
    turners.append(_Step(number + 1).choice("Next ›" if number < len(_QUESTIONS) else "Done", ""))
    progress = Text(f"Step {number} of {len(_QUESTIONS)}{figures.DOT}each tap is saved")
    return replace(reply, notes=[*reply.notes, progress], buttons=[*reply.buttons, turners])


def _ask_task(chat: _Chat, step: _Step) -> Reply:
    ranking = chat.config.ranking
    offered = [OVERALL, *ranking.tasks, *ranking.narrow][:20]
    options = [
        step.choice(board_name(board), f"settings board {board}", selected=board == chat.board)
        for board in offered
    ]
    return Reply(
        "What does this chat use models for?",
        [Text(f"A bare /rank answers for {board_name(chat.board)}.")],
        buttons=[Menu("Task", options)],
    )


def _ask_alerts(chat: _Chat, step: _Step) -> Reply:
    here = [each for each in chat.watches if each.destination == destination_of(chat.origin)]
    whole = {each.subject: each.id for each in here if each.is_whole}
    switches = [
        step.choice(label.capitalize(), f"watch remove w:{whole[subject]}", selected=True)
        if subject in whole
        else step.choice(label.capitalize(), f"watch {subject}")
        for subject, label in LABELS.items()
        if subject in whole or subject is not Subject.OUTAGES or chat.config.status.enabled
    ]
    return Reply(
        f"Which news should be posted in this {chat.origin.platform.traits.division}?",
        [Text(f"Now: {_watched(here)}. Tap to turn one on or off.")],
        [Text("For some makers only: ", Code("/admin watch outages claude openai"))],
        [switches[:3], switches[3:]],
    )


def _ask_digest(chat: _Chat, step: _Step) -> Reply:
    now = chat.digest.schedule if chat.digest else None
    period = "off" if not now else "daily" if now.weekday is None else "weekly"
    periods = [
        step.choice(word.title(), f"digest {word}", selected=word == period)
        for word in ("off", "daily", "weekly")
    ]
    rows: list[ButtonRow] = [[*periods, Button("Preview", "admin digest preview")]]
    if now:
        hours = [
            step.choice(f"{hour}:00", f"digest {hour}:00", selected=now.minute == hour * 60)
            for hour in _HOURS
        ]
        zones = [
            step.choice(_city(zone), f"digest {zone}", selected=now.zone == zone) for zone in _ZONES
        ]
        rows += [hours, Menu("Time zone", zones)]
    return Reply(
        "Should a digest sum up what changed?",
        [Text(f"Now: {_digest_state(chat)}.")],
        [Text("Any other day, time or place: ", Code("/admin digest Friday 6pm Lisbon"))],
        rows,
    )


def _ask_tallies(chat: _Chat, step: _Step) -> Reply:
    hidden = chat.settings.hide_tallies
    choices = [
        step.choice("Show them", "settings tallies live", selected=not hidden),
        step.choice("Hide until they vote", "settings tallies hidden", selected=hidden),
    ]
    return Reply(
        "Should members see the votes on a model before they vote?",
        [Text("Hiding them keeps people from following the crowd.")],
        buttons=[choices],
    )


def _summary(chat: _Chat) -> Reply:
    lines = [
        f"Task: {board_name(chat.board)}",
        f"News: {_watched(chat.watches)}",
        f"Digest: {_digest_state(chat)}",
        f"Votes: {'hidden until a member votes' if chat.settings.hide_tallies else 'shown'}",
    ]
    buttons = [
        _Step(1).choice("Change", ""),
        Button("All watches", "admin watch"),
        Button("More settings", "admin settings"),
    ]
    return Reply("This chat is set up", [Text(line) for line in lines], buttons=[buttons])


def _watched(found: Sequence[Watch]) -> str:
    whole = {each.subject for each in found if each.is_whole}
    names = [label for subject, label in LABELS.items() if subject in whole]
    if narrow := sum(not each.is_whole for each in found):
        names.append(f"{narrow} narrower watch{'es' * (narrow > 1)}")
    return listing(names, len(names)) or "none"


def _digest_state(chat: _Chat) -> str:
    if not chat.digest:
        return "off"
    where = where_posted(chat.digest.destination, chat.origin)
    return f"{schedule.describe(chat.digest.schedule)}, {where}"


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


_QUESTIONS = (_ask_task, _ask_alerts, _ask_digest, _ask_tallies)

COMMANDS = (
    Command(
        "admin setup",
        "Set this chat up in four steps: its task, its news, a digest and votes",
        set_up,
        examples=("admin setup",),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
)
