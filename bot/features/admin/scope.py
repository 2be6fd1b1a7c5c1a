"""Whom a ban or a void is for. A moderator acts on their chat; an owner, in private, on any."""

import re
from typing import NamedTuple, TypeVar

from bot.chat.origin import DIRECT, Origin
from bot.chat.platforms import Platform
from bot.errors import UserError
from bot.language.text import tidy
from bot.queries.admin import Aimed, Person, UserAccount, VoterHash
from bot.services import Services
from bot.wording.messages import say
from storage import bans, communities
from storage.recent_votes import NOWHERE

_UNKNOWN = "No such community is known. /admin communities lists them."

Asked = TypeVar("Asked", bound=Aimed)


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


def as_meant(query: Asked, origin: Origin) -> Asked:
    """A mention names a person, whatever its words read as."""
    if query.typed in map(tidy, origin.mentioned):
        return type(query)(query.typed, confirmed=query.confirmed)
    return query


def named_voter(services: Services, person: Person | None, origin: Origin) -> VoterHash | None:
    """With no person named, the one whom the command replies to."""
    if isinstance(person, VoterHash):
        return person
    if not isinstance(person, UserAccount):
        mentioned = {tidy(name): user for name, user in origin.mentioned.items()}
        if not (user := mentioned.get(person) if person else origin.replied_to):
            return None
        person = UserAccount(user)
    # In the terminal, a bare id could be any platform's.
    if not person.platform and origin.platform is Platform.TERMINAL:
        return None
    return VoterHash(
        services.voter_key.voter(f"{person.platform or origin.platform}:{person.user}")
    )


def how_to_name(origin: Origin) -> str:
    if not origin.group:
        return (
            "Name a person by platform and id, as in discord:123, or a community from "
            "/admin communities, as in c12."
        )
    if not origin.platform.traits.resolves_mentions:
        return say(
            "Name one person: send this as a reply to their message, or give their numeric id. "
            "{platform} does not tell bots whose a username is.",
            platform=origin.platform.title(),
        )
    return say("Name one person: mention them, or give their numeric id.")


async def community_of(services: Services, query: Aimed, origin: Origin) -> Community | None:
    """In a group, always that group. None for all chats."""
    if not origin.group:
        return None if query.community is None else await _find(services, query.community)
    if query.community is not None:
        raise UserError(say("Here this acts on this chat only. Owners name another in private."))
    number = await communities.number_of(services.database, origin.community)
    return Community(number or NOWHERE, origin.community)


async def _find(services: Services, named: int | str) -> Community:
    """By its number, or else by its id. A ban keeps the id of one that removed the bot."""
    database, name = services.database, str(named)
    banned = await bans.banned_communities(database)
    if re.fullmatch("[0-9]{1,9}", name):
        if key := banned.get(int(name)) or await communities.key_of(database, int(name)):
            return Community(int(name), key)
        if isinstance(named, int):
            raise UserError(_UNKNOWN)
    numbers = {key: each for each, key in banned.items()}
    for key in (DIRECT if name == "private" else name, *(f"{each}:{name}" for each in Platform)):
        if found := numbers.get(key) or await communities.number_of(database, key):
            return Community(found, key)
    raise UserError(_UNKNOWN)
