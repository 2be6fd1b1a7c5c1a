"""/admin settings"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.alerts.words import board_words, plain, quoted
from bot.chat.origin import Origin
from bot.chat.reply import Audience, Bold, Button, Code, Reply, Text
from bot.commands.access import channel_key
from bot.commands.admin.actions import log_action
from bot.commands.declaration import Access, Argument, Command, Request
from bot.commands.reading.rank_query import METHOD_WORDS
from bot.errors import UserError
from bot.services import Services
from bot.wording import figures
from scoring.ranking import boards
from storage import chat_settings
from storage.chat_settings import ChatSettings

Value = TypeVar("Value")

_NAMES = ("board", "method", "channels", "tallies", "age")
_SYNONYMS = {"task": "board", "channel": "channels", "topics": "channels", "tally": "tallies"}
_DAYS = re.compile(r"([0-9]{1,4}) ?(?:d|days?)?")


async def configure(services: Services, request: Request) -> Reply:
    origin = request.origin
    name, _, value = " ".join(map(plain, request.text.split())).partition(" ")
    if name:
        name = _SYNONYMS.get(name, name)
        # Read under the write lock, so that two moderators' changes both hold.
        async with services.database.transaction() as transaction:
            before = await chat_settings.load(services.database, origin.community)
            after = _changed(services, origin, before, name, value)
            if after != before:
                await chat_settings.save(transaction, origin.community, after)
                await log_action(services, transaction, origin, f"set {name}: {value}")
        services.chats.changed()
        if after.hide_tallies != before.hide_tallies:
            await services.cards.redraw(origin.community)
    return _overview(services, origin, await services.chats.settings(origin.community))


def _changed(
    services: Services, origin: Origin, settings: ChatSettings, name: str, value: str
) -> ChatSettings:
    match name:
        case "board":
            words = {**board_words(services.config.ranking), "default": None}
            return replace(settings, board=_one_of(name, value, words))
        case "method":
            return replace(settings, method=_one_of(name, value, {**METHOD_WORDS, "default": None}))
        case "tallies":
            hide = _one_of(
                name, value, {"live": False, "hidden": True, "show": False, "hide": True}
            )
            return replace(settings, hide_tallies=hide)
        case "age":
            days = _DAYS.fullmatch("0" if value == "off" else value)
            if not days:
                raise UserError("Give the minimum account age in days, such as: age 7")
            return replace(settings, min_account_days=int(days[1]))
        case "channels":
            return replace(settings, channels=_channels(origin, settings.channels, value))
    raise UserError(f"There is no setting {quoted(name)}. Settings: {', '.join(_NAMES)}.")


def _one_of(name: str, value: str, words: Mapping[str, Value]) -> Value:
    if value not in words:
        first_words = {meaning: word for word, meaning in reversed(list(words.items()))}
        options = [
            meaning if isinstance(meaning, str) else word for meaning, word in first_words.items()
        ]
        raise UserError(f"For {name}, choose one of: {', '.join(sorted(options))}.")
    return words[value]


def _channels(origin: Origin, allowed: tuple[str, ...], value: str) -> tuple[str, ...]:
    """Only the channel in which the command is typed can be named, so no other chat can be."""
    here = channel_key(origin.address) if origin.address else ""
    others = tuple(channel for channel in allowed if channel != here)
    if value == "all":
        return ()
    if value in {"add", "here"} and here:
        return (*others, here)
    if value == "remove":
        if not others:
            raise UserError("Allow another channel first: run /admin settings channels add there.")
        return others
    raise UserError("For channels, choose add or remove (each means this channel), or all.")


def _overview(services: Services, origin: Origin, settings: ChatSettings) -> Reply:
    ranking = services.config.ranking
    here = origin.address is not None and channel_key(origin.address) in settings.channels
    channels = "all"
    if settings.channels:
        channels = f"{len(settings.channels)} allowed, {'this one too' if here else 'not this one'}"
    days = max(settings.min_account_days, services.config.limits.min_account_days)
    age = figures.plural(days, "day") if days else "none"
    if not origin.platform.traits.tells_account_age:
        age += f" ({origin.platform.title()} does not tell an account's age)"
    lines = (
        ("Default board", settings.board or boards(ranking)[0], "board math"),
        ("Default method", settings.method or ranking.default_method, "method weighted"),
        ("Channels", channels, "channels add|remove|all"),
        (
            "Tallies",
            "hidden until you vote" if settings.hide_tallies else "live",
            "tallies live|hidden",
        ),
        ("Minimum account age", age, "age 7"),
    )
    switches = [
        ("Show tallies", "tallies live")
        if settings.hide_tallies
        else ("Hide tallies", "tallies hidden"),
        ("Allow all channels", "channels all") if here else ("Allow this channel", "channels add"),
    ]
    if not settings.channels:
        switches[1] = ("Only this channel", "channels add")
    return Reply(
        "This chat's settings",
        [Text(f"{label}: ", Bold(value), "\n", Code(example)) for label, value, example in lines],
        notes=[Text("Change one like this: ", Code("/admin settings board math"))],
        buttons=[
            [Button(label, f"admin settings {words}", in_place=True) for label, words in switches]
        ],
    )


COMMANDS = (
    Command(
        "admin settings",
        "See or change this chat's board, method, channels, tallies and minimum account age",
        configure,
        (
            Argument("setting", "Leave out to see them all", choices=_NAMES),
            Argument(
                "value", "A board or method; add, remove or all; live or hidden; a number of days"
            ),
        ),
        examples=("admin settings", "admin settings board math", "admin settings tallies hidden"),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
)
