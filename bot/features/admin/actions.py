"""What moderators' commands share: the place for a post, and the log of what was done."""

from bot.chat.origin import Origin
from bot.errors import UserError
from bot.services import Services
from bot.wording.messages import say
from storage import audit
from storage.database import Transaction
from storage.watches import Destination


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


def destination_of(origin: Origin) -> Destination:
    """Only where the command was typed, so that no other chat can be named."""
    if origin.address is None:
        raise UserError(say("Run this in the channel where the posts should go."))
    return Destination(origin.community, origin.address.channel, origin.address.topic)


def where_posted(destination: Destination, origin: Origin) -> str:
    if destination == destination_of(origin):
        return say("posts here")
    has_topics = origin.platform.traits.division == "topic"
    return say("posts in another topic") if has_topics else say("posts in another channel")
