"""Who is asking, read from Discord's events."""

from functools import partial

import discord

from bot.adapters.discord.channels import parent_of, permissions_in
from bot.chat.origin import Address, Lack, MessageRef, Origin
from bot.chat.platforms import Platform
from bot.languages import Language


def message_ref(channel: int | None, message: int) -> MessageRef:
    return MessageRef(Platform.DISCORD, str(channel), str(message))


def is_visiting(interaction: discord.Interaction) -> bool:
    """Whether a person brought the bot on their own account, to a place that has not added it."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    return interaction.is_user_integration() and not interaction.is_guild_integration()


def interaction_origin(interaction: discord.Interaction) -> Origin:
    user, message, granted = interaction.user, interaction.message, interaction.permissions
    # A server that the bot only visits is no community: it has no moderators, and no votes.
    in_server = interaction.guild_id is not None and not is_visiting(interaction)

    async def is_moderator() -> bool:
        return in_server and (granted.manage_guild or granted.administrator)

    return Origin(
        Platform.DISCORD,
        user=None if user.bot else str(user.id),
        group=str(interaction.guild_id) if in_server else None,
        address=Address(Platform.DISCORD, str(interaction.channel_id)),
        parent_channel=parent_of(interaction.channel),
        account_created=user.created_at,
        is_moderator=is_moderator,
        language=_language(interaction.locale),
        group_language=_language(interaction.guild_locale),
        lacks=partial(_lacks, interaction.app_permissions if in_server else None),
        can_attach=interaction.guild_id is None or interaction.app_permissions.attach_files,
        message=message_ref(interaction.channel_id, message.id) if message else None,
    )


def channel_origin(channel: discord.TextChannel) -> Origin:
    address, allowed = Address(Platform.DISCORD, str(channel.id)), permissions_in(channel)
    return Origin(
        Platform.DISCORD,
        None,
        str(channel.guild.id),
        address,
        lacks=partial(_lacks, allowed),
        group_language=_language(channel.guild.preferred_locale),
    )


def _language(locale: discord.Locale | None) -> Language | None:
    return Language.of_locale(locale.value if locale else None)


async def _lacks(allowed: discord.Permissions | None) -> list[Lack]:
    if allowed is None:
        return []
    needs = {
        Lack.POSTING: allowed.send_messages or allowed.send_messages_in_threads,
        Lack.EMBEDS: allowed.embed_links,
        Lack.FILES: allowed.attach_files,
        Lack.REACTIONS: allowed.add_reactions,
        Lack.HISTORY: allowed.read_message_history,
    }
    return [lack for lack, is_met in needs.items() if not is_met]


def message_origin(message: discord.Message, allowed: discord.Permissions) -> Origin:
    return Origin(
        Platform.DISCORD,
        user=str(message.author.id),
        group=str(message.guild.id) if message.guild else None,
        address=Address(Platform.DISCORD, str(message.channel.id)),
        parent_channel=parent_of(message.channel),
        account_created=message.author.created_at,
        can_attach=allowed.attach_files and allowed.embed_links,
    )


def reaction_origin(event: discord.RawReactionActionEvent, client: discord.Client) -> Origin:
    # A removal carries no member, but a bot has no vote to withdraw.
    is_bot = event.member is not None and event.member.bot
    server = client.get_guild(event.guild_id or 0)
    return Origin(
        Platform.DISCORD,
        user=None if is_bot else str(event.user_id),
        group=str(event.guild_id) if event.guild_id else None,
        address=Address(Platform.DISCORD, str(event.channel_id)),
        parent_channel=parent_of(server and server.get_thread(event.channel_id)),
        account_created=discord.utils.snowflake_time(event.user_id),
        message=message_ref(event.channel_id, event.message_id),
    )
