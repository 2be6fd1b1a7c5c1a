"""Where a ban or a void applies. A moderator acts on their chat; an owner, in private, on any."""

import re
from typing import NamedTuple

from bot.alerts.words import tidy
from bot.chat.origin import DIRECT, Origin
from bot.chat.platforms import Platform
from bot.commands.declaration import Argument, Kind
from bot.errors import UserError
from bot.services import Services
from storage import bans, communities
from storage.recent_votes import NOWHERE

PERSON = Argument(
    "person", "A member. On Telegram, reply to their message or give their id", Kind.PERSON
)
COMMUNITY = Argument("community", "For owners, in private: one from /admin communities, as c12")

_UNKNOWN = "No such community is known. /admin communities lists them."
_COMMUNITY = re.compile(
    r"(?<!\S)(?:in )?(?:(?:community |chat |group |server )?c[: ]?(?P<number>[0-9]{1,9})"
    r"|(?:community|chat|group|server) (?P<name>\S+)|(?:private|direct)(?: chats)?)(?!\S)",
    re.IGNORECASE,
)


class Community(NamedTuple):
    number: int
    key: str

    @property
    def reference(self) -> str:
        return f"c{self.number}"

    @property
    def name(self) -> str:
        platform, _, group = self.key.partition(":")
        if self.key == DIRECT:
            return f"{self.reference} (private chats)"
        if platform == communities.LEFT:
            return f"{self.reference} (removed the bot)"
        return f"{self.reference} ({platform.title()} {group})"


class Scope(NamedTuple):
    community: Community | None  # None: all chats
    is_own_chat: bool

    @property
    def place(self) -> str:
        if self.community is None:
            return "all chats"
        return "this chat" if self.is_own_chat else self.community.name


async def take_scope(services: Services, origin: Origin, text: str) -> tuple[Scope, str]:
    """Also the other words."""
    match = None if text in map(tidy, origin.mentioned) else _COMMUNITY.search(text)
    if origin.group:
        if match:
            raise UserError("Here this acts on this chat only. Owners name another in private.")
        number = await communities.number_of(services.database, origin.community) or NOWHERE
        return Scope(Community(number, origin.community), is_own_chat=True), text
    if match is None:
        return Scope(None, is_own_chat=False), text
    community = await _find(services, match["number"], match["name"] or DIRECT)
    rest = " ".join([*text[: match.start()].split(), *text[match.end() :].split()])
    return Scope(community, is_own_chat=False), rest


async def _find(services: Services, number: str | None, name: str) -> Community:
    """By its number, or else by its id. A ban keeps the id of one that removed the bot."""
    database, name = services.database, name.casefold()
    banned = await bans.banned_communities(database)
    digits = number or name
    if re.fullmatch("[0-9]{1,9}", digits):
        if key := banned.get(int(digits)) or await communities.key_of(database, int(digits)):
            return Community(int(digits), key)
        if number:
            raise UserError(_UNKNOWN)
    numbers = {key: each for each, key in banned.items()}
    for key in (DIRECT if name == "private" else name, *(f"{each}:{name}" for each in Platform)):
        if found := numbers.get(key) or await communities.number_of(database, key):
            return Community(found, key)
    raise UserError(_UNKNOWN)
