"""What moderators' commands share: naming a person or a channel, and logging what was done."""

import re

from bot.alerts.words import tidy
from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.errors import UserError
from bot.services import Services
from storage import audit
from storage.database import Transaction
from storage.watches import Destination

OFF_WORDS = {"remove", "off", "stop", "delete", "cancel", "clear", "none", "disable"}
# A user id, a Discord mention, or the hash that a button carries in place of either.
_PERSON = re.compile(
    r"(?<!\S)(?:<@!?(?P<mention>[0-9]+)>|(?P<id>[0-9]+)|v:(?P<hash>[0-9a-f]{1,16}))(?!\S)"
)


async def log_action(
    services: Services,
    transaction: Transaction,
    origin: Origin,
    action: str,
    subject: int | None = None,
) -> None:
    """In the action's own transaction, so that neither happens without the other."""
    actor = services.voter_key.voter(origin.person) if origin.person else None
    entry = audit.Entry(services.clock.now(), actor, action, subject)
    await audit.record(transaction, origin.community, entry)


def named_voter(services: Services, text: str, origin: Origin) -> int | None:
    """The one person that `text` names, or that the command replies to when `text` is empty."""
    platform, _, account = text.partition(":")
    if platform.casefold() in set(Platform) and account and " " not in account:
        return services.voter_key.voter(f"{platform.casefold()}:{account}")
    mentioned = {tidy(name): user for name, user in origin.mentioned.items()}
    user = mentioned.get(text) if text else origin.replied_to
    if user is None and (match := _PERSON.fullmatch(text)):
        if match["hash"]:
            return int(match["hash"], 16) & (2**63 - 1)
        # In the terminal, a bare id could be any platform's.
        if origin.platform is not Platform.TERMINAL:
            user = match["mention"] or match["id"]
    return services.voter_key.voter(f"{origin.platform}:{user}") if user else None


def how_to_name(origin: Origin) -> str:
    if not origin.group:
        return (
            "Name a person by platform and id, as in discord:123, or a community from "
            "/admin communities, as in c12."
        )
    if not origin.platform.traits.resolves_mentions:
        return (
            "Name one person: send this as a reply to their message, or give their numeric id. "
            f"{origin.platform.title()} does not tell bots whose a username is."
        )
    return "Name one person: mention them, or give their numeric id."


def voter_reference(voter: int) -> str:
    return f"v:{voter:x}"


def voter_tag(voter: int) -> str:
    """Enough of a hash to tell people apart in one chat's log."""
    return f"{voter:016x}"[-6:]


def destination_of(origin: Origin) -> Destination:
    """Only where the command was typed, so that no other chat can be named."""
    if origin.address is None:
        raise UserError("Run this in the channel where the posts should go.")
    return Destination(origin.community, origin.address.channel, origin.address.topic)


def where_posted(destination: Destination, origin: Origin) -> str:
    if destination == destination_of(origin):
        return "posts here"
    return f"posts in another {origin.platform.traits.division}"
