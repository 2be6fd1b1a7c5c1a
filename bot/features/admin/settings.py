"""/admin settings"""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Code, Reply, Text
from bot.errors import UserError
from bot.features.admin.actions import log_action
from bot.features.admin.chat_queries import DEFAULT, ChatSetting, SettingsQuery
from bot.languages import Language, current_language, speaking
from bot.services import Services
from bot.wording.messages import line, say, say_count
from scoring.ranking import boards
from storage import chat_settings
from storage.chat_settings import ChatSettings

SHOW_TALLIES = SettingsQuery(ChatSetting.TALLIES, "live")
HIDE_TALLIES = SettingsQuery(ChatSetting.TALLIES, "hidden")


async def configure(services: Services, query: SettingsQuery, origin: Origin) -> Reply:
    if query.setting:
        # Read under the write lock, so that two moderators' changes both hold.
        async with services.database.transaction() as transaction:
            before = await chat_settings.load(services.database, origin.community)
            after = _changed(before, query, origin)
            if after != before:
                await chat_settings.save(transaction, origin.community, after)
                action = f"set {query.setting}: {query.value}"
                await log_action(services, transaction, origin, action)
        services.chats.changed()
        if (after.hide_tallies, after.language) != (before.hide_tallies, before.language):
            await services.cards.redraw(origin.community)
    with speaking(await services.chats.language(origin.community)):
        return _overview(services, origin, await services.chats.settings(origin.community))


def _changed(settings: ChatSettings, query: SettingsQuery, origin: Origin) -> ChatSettings:
    chosen = None if query.value == DEFAULT else str(query.value)
    match query.setting:
        case ChatSetting.BOARD:
            return replace(settings, board=chosen)
        case ChatSetting.METHOD:
            return replace(settings, method=chosen)
        case ChatSetting.TALLIES:
            return replace(settings, hide_tallies=query == HIDE_TALLIES)
        case ChatSetting.LANGUAGE:
            return replace(settings, language=chosen)
        case ChatSetting.AGE:
            return replace(settings, min_account_days=int(query.value))
    return replace(settings, channels=_channels(origin, settings.channels, chosen))


def _channels(origin: Origin, allowed: tuple[str, ...], change: str | None) -> tuple[str, ...]:
    """Only the channel in which the command is typed can be named, so no other chat can be."""
    if change == "all":
        return ()
    if not origin.address:
        raise UserError(say("Run this in the channel that it is about."))
    here = origin.address.channel_key
    others = tuple(channel for channel in allowed if channel != here)
    if change == "add":
        return (*others, here)
    if not others:
        raise UserError(say("Allow another channel first: run /admin settings channels add there."))
    return others


def _overview(services: Services, origin: Origin, settings: ChatSettings) -> Reply:
    ranking = services.config.ranking
    here = origin.address is not None and origin.address.channel_key in settings.channels
    tallies = say("hidden until you vote") if settings.hide_tallies else say("live")
    lines = (
        (say("Default board"), settings.board or boards(ranking)[0], "board math"),
        (say("Default method"), settings.method or ranking.default_method, "method weighted"),
        (say("Channels"), _allowed(len(settings.channels), here), "channels add|remove|all"),
        (say("Tallies"), tallies, "tallies live|hidden"),
        (say("Minimum account age"), _least_age(services, origin, settings), "age 7"),
        (say("Language"), current_language().own_name, f"language {'|'.join(Language)}"),
    )
    channels = say("Allow this channel") if settings.channels else say("Only this channel")
    switches = (
        (say("Show tallies"), SHOW_TALLIES)
        if settings.hide_tallies
        else (say("Hide tallies"), HIDE_TALLIES),
        (say("Allow all channels"), SettingsQuery(ChatSetting.CHANNELS, "all"))
        if here
        else (channels, SettingsQuery(ChatSetting.CHANNELS, "add")),
    )
    return Reply(
        say("This chat's settings"),
        [Text(f"{label}: ", Bold(value), "\n", Code(example)) for label, value, example in lines],
        [line("Change one like this: {example}", example=Code("/admin settings board math"))],
        [[Button(label, query, in_place=True) for label, query in switches]],
    )


def _allowed(count: int, includes_this: bool) -> str:
    if includes_this:
        return say("{count} allowed, this one too", count=count)
    return say("{count} allowed, not this one", count=count) if count else say("all")


def _least_age(services: Services, origin: Origin, settings: ChatSettings) -> str:
    days = max(settings.min_account_days, services.config.limits.min_account_days)
    age = say_count("{count} day", "{count} days", days) if days else say("none")
    if origin.platform.traits.tells_account_age:
        return age
    return say(
        "{age} ({platform} does not tell an account's age)",
        age=age,
        platform=origin.platform.title(),
    )
