"""/admin ban and unban. An owner's ban holds in all chats, and voids the votes too."""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.reply import Button, Reply, Text, notice
from bot.errors import UserError
from bot.features.admin.actions import log_action
from bot.features.admin.people_queries import BanQuery, UnbanQuery
from bot.features.admin.scope import Community, as_meant, community_of, how_to_name, named_voter
from bot.features.admin.voids import FEW_VOTES, ask_first, voiding_of
from bot.queries.admin import Aimed, VoidQuery, VoterHash
from bot.services import Services
from bot.wording.english import counted
from bot.wording.messages import say
from storage import bans, voiding
from storage.voiding import Target


async def ban(services: Services, query: BanQuery, origin: Origin) -> Reply:
    named = await _named(services, query, origin)
    if isinstance(named, Community):
        target, name, reference = Target(named.number), named.name, named.reference
        again, unasked = BanQuery(community=named.number), 0
    elif origin.group:
        return await _ban_here(services, origin, named)
    else:
        target, name, reference = Target(voter=named.number), f"member {named.tag}", str(named)
        again, unasked = BanQuery(named), FEW_VOTES
    if not query.confirmed and (count := await voiding.count(services.database, target)) > unasked:
        amount = counted(count, "vote")
        question = f"Ban {name} and void {amount}? Unbanning does not bring them back."
        return ask_first(origin, question, "Ban and void", again, count)
    async with voiding_of(services, target) as (transaction, count):
        amount = counted(count, "vote")
        if isinstance(named, Community):
            changed = await bans.ban_community(transaction, *named)
            action = f"voided {amount} and banned {reference}"
        else:
            changed = await bans.ban_voter(transaction, named.number, None)
            action = f"voided {amount} and banned, in all chats,"
        if changed or count:
            await log_action(services, transaction, origin, action, target.voter)
    reply = notice(f"Banned {name} and voided {amount}. To lift the ban: /admin unban {reference}")
    return replace(reply, data={"votes": count, "done": True})


async def _ban_here(services: Services, origin: Origin, voter: VoterHash) -> Reply:
    async with services.database.transaction() as transaction:
        if await bans.ban_voter(transaction, voter.number, origin.community):
            await log_action(services, transaction, origin, "banned", voter.number)
            state = say("Member {tag} can no longer vote in this chat.", tag=voter.tag)
        else:
            state = say("Member {tag} was already banned here.", tag=voter.tag)
    return Reply(
        body=[Text(f"{state} {say('Their earlier votes stand until voided.')}")],
        buttons=[[Button(say("Void their votes"), VoidQuery(voter), in_place=True)]],
    )


async def unban(services: Services, query: UnbanQuery, origin: Origin) -> Reply:
    named = await _named(services, query, origin)
    async with services.database.transaction() as transaction:
        if isinstance(named, Community):
            changed = await bans.unban_community(transaction, named.key)
            name, action, voter = named.name, f"unbanned {named.reference}", None
        else:
            name, action, voter = f"Member {named.tag}", "unbanned", named.number
            changed = await bans.unban_voter(transaction, voter, origin.group and origin.community)
        if changed:
            await log_action(services, transaction, origin, action, voter)
    if isinstance(named, Community) or not origin.group:
        return notice(f"{name} is no longer banned." if changed else f"No owner has banned {name}.")
    if changed:
        return notice(say("Member {tag} is no longer banned here.", tag=named.tag))
    return notice(say("Member {tag} was not banned here.", tag=named.tag))


async def _named(services: Services, query: Aimed, origin: Origin) -> Community | VoterHash:
    query = as_meant(query, origin)
    community = await community_of(services, query, origin)
    if community and not origin.group:
        if query.person:
            raise UserError("Name a person or a community, not both.")
        return community
    if voter := named_voter(services, query.person, origin):
        return voter
    raise UserError(how_to_name(origin))
