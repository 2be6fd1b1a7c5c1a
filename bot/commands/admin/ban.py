"""/admin ban and unban. An owner's ban holds in all chats, and voids the votes too."""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Button, Reply, Text, notice
from bot.commands.admin.actions import (
    how_to_name,
    log_action,
    named_voter,
    voter_reference,
    voter_tag,
)
from bot.commands.admin.scope import COMMUNITY, PERSON, Community, take_scope
from bot.commands.admin.void import FEW_VOTES, ask_first, take_confirmation, voiding_of
from bot.commands.declaration import Access, Command, Request
from bot.errors import UserError
from bot.services import Services
from bot.wording import figures
from storage import bans, voiding
from storage.voiding import Target


async def ban(services: Services, request: Request) -> Reply:
    origin = request.origin
    confirmed, text = take_confirmation(request.text)
    named = await _named(services, origin, text)
    if origin.group and isinstance(named, int):
        return await _ban_here(services, origin, named)
    if isinstance(named, Community):
        target, name, reference = Target(named.number), named.name, named.reference
        unasked = 0
    else:
        target, name = Target(voter=named), f"member {voter_tag(named)}"
        reference, unasked = voter_reference(named), FEW_VOTES
    if not confirmed and (count := await voiding.count(services.database, target)) > unasked:
        amount = figures.plural(count, "vote")
        question = f"Ban {name} and void {amount}? Unbanning does not bring them back."
        return ask_first(origin, question, "Ban and void", f"admin ban {reference}", count)
    async with voiding_of(services, target) as (transaction, count):
        amount = figures.plural(count, "vote")
        if isinstance(named, Community):
            changed = await bans.ban_community(transaction, *named)
            action = f"voided {amount} and banned {reference}"
        else:
            changed = await bans.ban_voter(transaction, named, None)
            action = f"voided {amount} and banned, in all chats,"
        if changed or count:
            await log_action(services, transaction, origin, action, target.voter)
    reply = notice(f"Banned {name} and voided {amount}. To lift the ban: /admin unban {reference}")
    return replace(reply, data={"votes": count, "done": True})


async def _ban_here(services: Services, origin: Origin, voter: int) -> Reply:
    async with services.database.transaction() as transaction:
        if changed := await bans.ban_voter(transaction, voter, origin.community):
            await log_action(services, transaction, origin, "banned", voter)
    state = "can no longer vote in this chat" if changed else "was already banned here"
    return Reply(
        body=[Text(f"Member {voter_tag(voter)} {state}. Their earlier votes stand until voided.")],
        buttons=[
            [Button("Void their votes", f"admin void {voter_reference(voter)}", in_place=True)]
        ],
    )


async def unban(services: Services, request: Request) -> Reply:
    origin = request.origin
    named = await _named(services, origin, request.text)
    async with services.database.transaction() as transaction:
        if isinstance(named, Community):
            changed = await bans.unban_community(transaction, named.key)
            name, action, voter = named.name, f"unbanned {named.reference}", None
        else:
            changed = await bans.unban_voter(transaction, named, origin.group and origin.community)
            name, action, voter = f"Member {voter_tag(named)}", "unbanned", named
        if changed:
            await log_action(services, transaction, origin, action, voter)
    if origin.group:
        return notice(
            f"{name} is no longer banned here." if changed else f"{name} was not banned here."
        )
    return notice(f"{name} is no longer banned." if changed else f"No owner has banned {name}.")


async def _named(services: Services, origin: Origin, text: str) -> Community | int:
    """A community, or a voter."""
    scope, text = await take_scope(services, origin, text)
    if scope.community and not scope.is_own_chat:
        if text:
            raise UserError("Name a person or a community, not both.")
        return scope.community
    voter = named_voter(services, text, origin)
    if voter is None:
        raise UserError(how_to_name(origin))
    return voter


COMMANDS = (
    Command(
        "admin ban",
        "Stop a person from voting in this chat. Owners: a person or a community, everywhere",
        ban,
        (PERSON, COMMUNITY),
        access=Access.MODERATOR,
        owners_in_private=True,
        audience=Audience.QUIET,
    ),
    Command(
        "admin unban",
        "Lift a ban",
        unban,
        (PERSON, COMMUNITY),
        access=Access.MODERATOR,
        owners_in_private=True,
        audience=Audience.QUIET,
    ),
)
