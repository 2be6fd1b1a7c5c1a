"""/admin setup: a chat's main choices, one question at a time.

It keeps no state. A button holds the step to show and the ordinary query to run first, so each
tap is saved and logged at once, and a moderator may stop anywhere.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.alerts.topics import topic_label
from bot.chat.origin import Origin
from bot.chat.reply import Button, ButtonRow, Code, Menu, Reply, Text
from bot.config.model import Config
from bot.features.admin.actions import destination_of, where_posted
from bot.features.admin.chat_queries import (
    ChatSetting,
    CheckInQuery,
    DigestQuery,
    SettingsQuery,
    SetupQuery,
    WatchQuery,
)
from bot.features.admin.scheduled import (
    CHECK_IN_EXAMPLE,
    described,
    paces,
    set_check_in,
    set_digest,
)
from bot.features.admin.settings import HIDE_TALLIES, SHOW_TALLIES, configure
from bot.features.admin.watch import watch
from bot.language.schedules import When
from bot.languages import Language, current_language, speaking
from bot.queries.news import Interest
from bot.services import Services
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.lacks import lack_lines
from bot.wording.messages import all_of, line, say, say_count
from scoring.changes.topics import Topic
from scoring.methods.settings import OVERALL
from scoring.ranking import boards
from storage import check_ins, digests, watches
from storage.chat_settings import ChatSettings
from storage.check_ins import CheckIn
from storage.digests import Digest
from storage.watches import Watch

_HOURS = (7, 9, 12, 18, 21)
_ZONES = (
    *("UTC", "America/Los_Angeles", "America/New_York", "America/Sao_Paulo", "Europe/London"),
    *("Europe/Berlin", "Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney"),
)


class _Progress(NamedTuple):
    """The step that is shown, and how the chat is set."""

    step: int
    config: Config
    origin: Origin
    settings: ChatSettings
    watches: Sequence[Watch]
    digest: Digest | None
    check_in: CheckIn | None

    @property
    def board(self) -> str:
        return self.settings.board or boards(self.config.ranking)[0]

    def choice(
        self,
        label: str,
        action: SettingsQuery | WatchQuery | DigestQuery | CheckInQuery,
        *,
        selected: bool,
    ) -> Button:
        return Button(label, SetupQuery(self.step, action), in_place=True, selected=selected)


async def set_up(services: Services, query: SetupQuery, origin: Origin) -> Reply:
    match query.action:
        case SettingsQuery():
            await configure(services, query.action, origin)
        case WatchQuery():
            await watch(services, query.action, origin)
        case DigestQuery():
            await set_digest(services, query.action, origin)
        case CheckInQuery():
            await set_check_in(services, query.action, origin)
    await services.chats.adopt(origin.community, origin.group_language)
    with speaking(await services.chats.language(origin.community)):
        return await _step(services, query, origin)


async def _step(services: Services, query: SetupQuery, origin: Origin) -> Reply:
    last = len(_QUESTIONS)
    step = query.step if 1 <= query.step <= last + 1 else 1
    chat = _Progress(
        step,
        services.config,
        origin,
        await services.chats.settings(origin.community),
        await watches.of_chat(services.database, origin.community),
        await digests.of_chat(services.database, origin.community),
        await check_ins.of_chat(services.database, origin.community),
    )
    reply = _summary(chat) if step > last else _QUESTIONS[step - 1](chat)
    if step == 1 or step > last:
        reply = replace(reply, body=[*reply.body, *lack_lines(await origin.lacks())])
    if step > last:
        return reply
    turners = [_to_step(say("‹ Back"), step - 1)] if step > 1 else []
    turners.append(_to_step(say("Next ›") if step < last else say("Done"), step + 1))
    place = say("Step {step} of {last}", step=step, last=last)
    progress = Text(place, figures.DOT, say("each tap is saved"))
    return replace(reply, notes=[*reply.notes, progress], buttons=[*reply.buttons, turners])


def _to_step(label: str, step: int) -> Button:
    return Button(label, SetupQuery(step), in_place=True)


def _ask_task(chat: _Progress) -> Reply:
    ranking = chat.config.ranking
    options = [
        chat.choice(
            board_name(board), SettingsQuery(ChatSetting.BOARD, board), selected=board == chat.board
        )
        for board in [OVERALL, *ranking.tasks, *ranking.narrow][:20]
    ]
    return Reply(
        say("What does this chat use models for?"),
        [line("A bare /rank answers for {task}.", task=board_name(chat.board))],
        buttons=[Menu(say("Task"), options)],
    )


def _ask_alerts(chat: _Progress) -> Reply:
    here = [each for each in chat.watches if each.destination == destination_of(chat.origin)]
    whole = {each.subject: each.id for each in here if each.is_whole}
    switches = [
        chat.choice(
            topic_label(topic).capitalize(),
            WatchQuery(removes=True, watch_id=whole[topic])
            if topic in whole
            else WatchQuery(Interest((topic,))),
            selected=topic in whole,
        )
        for topic in Topic
        if topic in whole or topic is not Topic.OUTAGES or chat.config.status.enabled
    ]
    example = Code("/admin watch outages claude openai")
    return Reply(
        say("Which news should be posted in this topic?")
        if chat.origin.platform.traits.division == "topic"
        else say("Which news should be posted in this channel?"),
        [line("Now: {watched}. Tap to turn one on or off.", watched=_watched(here))],
        [line("For some makers only: {example}", example=example)],
        [switches[:3], switches[3:]],
    )


def _ask_digest(chat: _Progress) -> Reply:
    now = When.of(chat.digest.schedule) if chat.digest else When()
    off = chat.choice(say("Off"), DigestQuery(turns_off=True), selected=not chat.digest)
    periods = [
        chat.choice(label, DigestQuery(When(unit)), selected=now.every is unit)
        for unit, label in paces().items()
    ]
    rows: list[ButtonRow] = [[off, *periods, Button(say("Preview"), DigestQuery(previews=True))]]
    if chat.digest:
        hours = [
            chat.choice(f"{at // 60}:00", DigestQuery(When(minute=at)), selected=now.minute == at)
            for at in (hour * 60 for hour in _HOURS)
        ]
        zones = [
            chat.choice(_city(zone), DigestQuery(When(zone=zone)), selected=now.zone == zone)
            for zone in _ZONES
        ]
        rows += [hours, Menu(say("Time zone"), zones)]
    example = Code("/admin digest Friday 6pm Lisbon")
    return Reply(
        say("Should a digest sum up what changed?"),
        [line("Now: {state}.", state=_state(chat, chat.digest))],
        [line("Any other day, time or place: {example}", example=example)],
        rows,
    )


def _ask_tallies(chat: _Progress) -> Reply:
    hidden = chat.settings.hide_tallies
    choices = [
        chat.choice(say("Show them"), SHOW_TALLIES, selected=not hidden),
        chat.choice(say("Hide until they vote"), HIDE_TALLIES, selected=hidden),
    ]
    return Reply(
        say("Should members see the votes on a model before they vote?"),
        [line("Hiding them keeps people from following the crowd.")],
        buttons=[choices],
    )


def _ask_check_in(chat: _Progress) -> Reply:
    now = When.of(chat.check_in.schedule) if chat.check_in else When()
    # The first time, it takes the clock that the digest was given.
    zone = chat.digest.schedule.zone if chat.digest and not chat.check_in else None
    off = chat.choice(say("Off"), CheckInQuery(turns_off=True), selected=not chat.check_in)
    periods = [
        chat.choice(label, CheckInQuery(When(unit, zone=zone)), selected=now.every is unit)
        for unit, label in paces().items()
    ]
    return Reply(
        say("Should a check-in card ask how the models are?"),
        [
            line("One tap to vote, and the card shows how each did against last week."),
            line("Now: {state}.", state=_state(chat, chat.check_in)),
        ],
        [line("Another time, or your own models: {example}", example=Code(f"/{CHECK_IN_EXAMPLE}"))],
        [[off, *periods]],
    )


def _ask_language(chat: _Progress) -> Reply:
    choices = [
        chat.choice(
            language.own_name,
            SettingsQuery(ChatSetting.LANGUAGE, language.value),
            selected=language is current_language(),
        )
        for language in Language
    ]
    return Reply(
        say("Which language should commands, buttons and alerts use?"),
        [line("A question is always answered in its own language.")],
        buttons=[choices],
    )


def _summary(chat: _Progress) -> Reply:
    hidden = chat.settings.hide_tallies
    lines = [
        line("Task: {task}", task=board_name(chat.board)),
        line("News: {watched}", watched=_watched(chat.watches)),
        line("Digest: {digest}", digest=_state(chat, chat.digest)),
        line("Check-in: {state}", state=_state(chat, chat.check_in)),
        line("Votes: hidden until a member votes") if hidden else line("Votes: shown"),
        line("Language: {language}", language=current_language().own_name),
    ]
    buttons = [
        _to_step(say("Change"), 1),
        Button(say("All watches"), WatchQuery()),
        Button(say("More settings"), SettingsQuery()),
    ]
    return Reply(say("This chat is set up"), lines, buttons=[buttons])


def _watched(found: Sequence[Watch]) -> str:
    whole = {each.subject for each in found if each.is_whole}
    names = [topic_label(topic) for topic in Topic if topic in whole]
    if narrow := sum(not each.is_whole for each in found):
        names.append(say_count("{count} narrower watch", "{count} narrower watches", narrow))
    return all_of(names) or say("none")


def _state(chat: _Progress, post: Digest | CheckIn | None) -> str:
    if not post:
        return say("off")
    return f"{described(post.schedule)}, {where_posted(post.destination, chat.origin)}"


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


_QUESTIONS = (_ask_task, _ask_alerts, _ask_digest, _ask_tallies, _ask_check_in, _ask_language)
