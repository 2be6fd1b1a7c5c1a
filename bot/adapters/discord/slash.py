"""Slash commands, generated from the declarations."""

import hashlib
import inspect
import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.adapters.layout import one_line
from bot.commands.gateway import Gateway
from bot.declaration import Access, Argument, Command, Kind
from bot.languages import Language, later, speaking, translated
from storage import state
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

Run = Callable[[discord.Interaction, str], Awaitable[None]]
Tree = app_commands.CommandTree[Any]

MAX_CHOICES = 25
MAX_TEXT = 100


class _Descriptions(app_commands.Translator):
    """Names stay English."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = Language.of_locale(locale.value)
        if not language or not context.location.name.endswith("description"):
            return None
        with speaking(language):
            text = translated(string.message)
        return None if text == string.message else one_line(text, MAX_TEXT)


def command_tree(client: discord.Client, gateway: Gateway, run: Run) -> Tree:
    # Every command also works in a DM with the bot. That is how an owner who moderates no
    # server reaches /admin, which servers hide from ordinary members.
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )
    groups: dict[str, app_commands.Group] = {}
    for command in gateway.commands:
        parent, _, name = command.name.rpartition(" ")
        slash = _slash(command, name, gateway, run)
        if not parent:
            tree.add_command(slash)
            continue
        if parent not in groups:
            groups[parent] = app_commands.Group(
                name=parent,
                description=later("Tools for moderators and the bot's owners"),
                default_permissions=_shown_to(command),
                # There is nothing to moderate where the bot is only one person's guest.
                allowed_contexts=app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=False
                ),
                allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            )
        groups[parent].add_command(slash)
    for group in groups.values():
        # A group replaces a command of its own name: Discord cannot run the bare word.
        tree.add_command(group, override=True)
    return tree


async def sync_if_changed(tree: Tree, database: Database) -> None:
    """Discord allows only 200 command creations a day."""
    await tree.set_translator(descriptions := _Descriptions())
    payloads = [await one.get_translated_payload(tree, descriptions) for one in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payloads).encode()).hexdigest()
    key = f"discord_commands:{tree.client.application_id}"
    try:
        if await state.get(database, key) != digest:
            await tree.sync()
            await state.put(database, key, digest)
    except discord.DiscordServerError:
        raise
    except (discord.HTTPException, discord.RateLimited, StorageError) as error:
        log.error("Discord's slash commands may be out of date until the next start: %s", error)


def _shown_to(command: Command[Any]) -> discord.Permissions | None:
    """Only a default for the menu. The command layer decides who may run it."""
    return None if command.access is Access.ANYONE else discord.Permissions(manage_guild=True)


def _slash(
    command: Command[Any], name: str, gateway: Gateway, run: Run
) -> app_commands.Command[Any, ..., None]:
    # An option's own name need not be a valid Python name.
    arguments = {f"option{place}": argument for place, argument in enumerate(command.arguments)}

    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        given = [
            (arguments[key], options[key]) for key in arguments if options.get(key) is not None
        ]
        await run(interaction, _line(command, given))

    # discord.py reads a command's options from the signature of its callback.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)
    parameters = [_parameter(key, argument) for key, argument in arguments.items()]
    callback.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    for key, argument in arguments.items():
        app_commands.describe(**{key: one_line(argument.help, MAX_TEXT)})(callback)
        app_commands.rename(**{key: argument.name})(callback)
        if argument.choices:
            choices = [app_commands.Choice(name=word, value=word) for word in argument.choices]
            app_commands.choices(**{key: choices})(callback)
        elif argument.kind not in {Kind.WORDS, Kind.PERSON}:
            app_commands.autocomplete(**{key: _completer(gateway, argument.kind)})(callback)
    slash: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=one_line(command.summary, MAX_TEXT), callback=callback
    )
    slash.default_permissions = _shown_to(command)
    return slash


def _line(command: Command[Any], given: list[tuple[Argument, Any]]) -> str:
    """Two options that hold names are kept apart, or "gpt-5" and "mini" would become one."""
    words, last = [command.name], None
    for argument, value in given:
        words += ["vs"] if argument.kind is last is Kind.MODEL else []
        words.append(value if isinstance(value, str) else str(value.id))
        last = argument.kind
    return " ".join(words)


def _parameter(key: str, argument: Argument) -> inspect.Parameter:
    return inspect.Parameter(
        key,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=discord.User if argument.kind is Kind.PERSON else str,
        default=inspect.Parameter.empty if argument.required else None,
    )


def _completer(gateway: Gateway, kind: Kind) -> Any:
    async def complete(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        names = dict.fromkeys(one_line(name, MAX_TEXT) for name in gateway.suggest(kind, typed))
        return [app_commands.Choice(name=name, value=name) for name in names if name][:MAX_CHOICES]

    return complete
