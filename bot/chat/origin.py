"""Who is asking, and where."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from bot.chat.platforms import Platform
from bot.languages import Language

# Votes from private chats, inline cards and the terminal form one community between them.
DIRECT = "direct"


@dataclass(frozen=True, slots=True)
class Address:
    """Where a message can be posted."""

    platform: Platform
    channel: str  # a Discord channel or thread, or a Telegram chat
    topic: str = ""  # a Telegram forum topic
    to_person: bool = False  # `channel` is a person's id, for a private message

    @property
    def channel_key(self) -> str:
        """How a chat's list of allowed channels names it. On Telegram, channels are topics."""
        if self.platform.traits.division == "topic":
            return self.topic or "general"
        return self.channel


@dataclass(frozen=True, slots=True)
class MessageRef:
    platform: Platform
    channel: str  # empty for a Telegram inline message
    message: str


class Lack(Enum):
    """Something that the bot is not allowed in a chat."""

    POSTING = auto()
    EMBEDS = auto()
    FILES = auto()
    REACTIONS = auto()
    HISTORY = auto()
    ADMIN = auto()  # on Telegram


async def _never() -> bool:
    return False


async def _nothing() -> Sequence[Lack]:
    return ()


@dataclass(frozen=True, slots=True)
class Origin:
    platform: Platform
    # None for bots and for stand-in accounts, which are never voters or owners.
    user: str | None
    # The Discord server or Telegram group. None in a private chat and for inline messages.
    group: str | None = None
    address: Address | None = None
    parent_channel: str | None = None  # the channel that holds a Discord thread
    account_created: datetime | None = None
    # Asks the platform whether this person moderates this group.
    is_moderator: Callable[[], Awaitable[bool]] = _never
    # Asks the platform what the bot needs here and does not have.
    lacks: Callable[[], Awaitable[Sequence[Lack]]] = _nothing
    can_attach: bool = True
    # The author of the message that the command replies to.
    replied_to: str | None = None
    # User ids of people named in the command, by the text that stands for each.
    mentioned: Mapping[str, str] = field(default_factory=dict)
    # The message whose button was pressed, or that was reacted to.
    message: MessageRef | None = None
    # The person's own on the platform, and the server's, if the bot speaks them.
    language: Language | None = None
    group_language: Language | None = None
    # Shows a line of progress during a slow command.
    progress: Callable[[str], Awaitable[None]] | None = None

    @classmethod
    def anyone_in(cls, community: str) -> "Origin":
        """For a message that nobody in particular asked for. It has no address to be private at."""
        platform, _, group = community.partition(":")
        return cls(Platform(platform), None, group) if group else cls(Platform.TELEGRAM, None)

    @property
    def community(self) -> str:
        return community_key(self.platform, self.group) if self.group else DIRECT

    @property
    def person(self) -> str | None:
        return f"{self.platform}:{self.user}" if self.user else None


def community_key(platform: Platform, group: str) -> str:
    return f"{platform}:{group}"
