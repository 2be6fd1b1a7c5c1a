"""Where the bot may write, and which channel holds a thread, from discord.py's cache."""

import discord


def permissions_in(channel: object) -> discord.Permissions:
    """What the bot may do. In a private chat or an archived thread, only trying tells."""
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(place, discord.abc.GuildChannel) or not place.guild.me:
        return discord.Permissions.all()
    if not isinstance(channel, discord.Thread):
        return place.permissions_for(place.guild.me)
    allowed = channel.permissions_for(place.guild.me)
    allowed.send_messages = allowed.send_messages_in_threads
    return allowed


def parent_of(channel: object) -> str | None:
    return str(channel.parent_id) if isinstance(channel, discord.Thread) else None


def greeting_channel(server: discord.Guild) -> discord.TextChannel | None:
    """The system channel, or else the first text channel, in which the bot may write."""
    channels = filter(None, [server.system_channel, *server.text_channels])
    return next((each for each in channels if permissions_in(each).send_messages), None)
