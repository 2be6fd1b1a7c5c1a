"""/admin void"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.alerts.bursts import continue_burst
from bot.alerts.nerfs import retract_verdicts
from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Button, Reply, Text, notice
from bot.errors import UserError
from bot.features.admin.actions import log_action
from bot.features.admin.scope import Community, as_meant, community_of, how_to_name, named_voter
from bot.queries.admin import Aimed, VoidQuery, VoterHash
from bot.services import Services
from bot.wording.english import counted
from bot.wording.messages import say, say_count
from scoring.periods import Between
from storage import bursts, voiding
from storage.database import Transaction
from storage.voiding import Target

# An owner is asked first before more votes of one person go, since they may be from many chats.
FEW_VOTES = 20


async def void(services: Services, query: VoidQuery, origin: Origin) -> Reply:
    query = as_meant(query, origin)
    community = await community_of(services, query, origin)
    query = _pinned(services, query, origin, community)
    target = _target(query, community)
    if query.burst is not None:
        await continue_burst(services, origin.community)
    elif not query.confirmed and not (query.person and origin.group):
        count = await voiding.count(services.database, target)
        if count > FEW_VOTES or not query.person:
            if origin.group:
                return _ask_moderator(origin, query, count)
            return _ask_owner(origin, query, community, count)
    async with voiding_of(services, target) as (transaction, count):
        action = f"{counted(count, 'vote')} {_which(query)}"
        place = community.reference if community else "all chats"
        action = f"voided {action}" if origin.group else f"voided, in {place}, {action}"
        if count or not target.burst:
            await log_action(services, transaction, origin, action, target.voter)
        if target.burst:
            # If newcomers still come, the moderators must hear of it again.
            await bursts.remove(transaction, target.burst, target.community)
    return replace(notice(_voided(origin, community, count)), data={"votes": count, "done": True})


def ask_first(origin: Origin, question: str, label: str, query: Aimed, votes: int) -> Reply:
    query = replace(query, confirmed=True)
    in_terminal = origin.platform is Platform.TERMINAL
    return Reply(
        body=[Text(question)],
        notes=[Text(f"To go ahead: sharprank {query.line(str)}")] if in_terminal else [],
        buttons=[[Button(label, query, in_place=True)]],
        data={"votes": votes, "done": False},
    )


@asynccontextmanager
async def voiding_of(services: Services, target: Target) -> AsyncIterator[tuple[Transaction, int]]:
    """Gives the transaction and the count. Afterwards, all that rested on the votes follows."""
    async with services.ballot_box.change() as transaction:
        count, first_cast = await voiding.void(transaction, target)
        yield transaction, count
    await services.ballot_box.settle()
    services.verdicts.forget(first_cast)
    services.moods.forget()
    services.recent_cautions.forget()
    for model in first_cast:
        services.cards.touch(model, None)
    await retract_verdicts(services, first_cast, target.community)


def _pinned(
    services: Services, query: VoidQuery, origin: Origin, community: Community | None
) -> VoidQuery:
    """With no id in it, and with times that stay as they are until it is confirmed."""
    number = community.number if community and not origin.group else None
    pinned = VoidQuery(community=number, confirmed=query.confirmed)
    if query.period:
        start, end = query.period.bounds(services.clock.now().replace(microsecond=0))
        if start > end:
            raise UserError(say("That time span ends before it starts."))
        return replace(pinned, period=Between(start, end))
    if query.burst is None:
        voter = named_voter(services, query.person, origin)
        if voter or (number and not query.person):
            return replace(pinned, person=voter)
    elif origin.group:
        return replace(pinned, burst=query.burst)
    spans = say("Or give a time span, such as 2h or 2026-12-01 14:00 to 2026-12-01 16:00 (UTC).")
    raise UserError(f"{how_to_name(origin)} {spans}")


def _target(query: VoidQuery, community: Community | None) -> Target:
    voter = query.person.number if isinstance(query.person, VoterHash) else None
    target = Target(community.number if community else None, voter=voter, burst=query.burst)
    if isinstance(span := query.period, Between) and span.end:
        return replace(target, start=int(span.start.timestamp()), end=int(span.end.timestamp()))
    return target


def _ends(query: VoidQuery) -> dict[str, str]:
    assert isinstance(query.period, Between)
    start, end = (f"{at:%Y-%m-%d %H:%M:%S}" for at in (query.period.start, query.period.end))
    return {"start": start, "end": end}


def _which(query: VoidQuery) -> str:
    """For the log, which adds the person itself."""
    if query.period:
        return "from {start} to {end} UTC".format(**_ends(query))
    if query.burst is not None:
        return "by newcomers in a burst"
    return "by" if query.person else "of all time"


def _ask_moderator(origin: Origin, query: VoidQuery, count: int) -> Reply:
    ends = _ends(query)
    if not count:
        return notice(say("No vote was cast in this chat from {start} to {end} UTC.", **ends))
    question = say_count(
        "Void {count} vote cast in this chat from {start} to {end} UTC? This cannot be undone.",
        "Void {count} votes cast in this chat from {start} to {end} UTC? This cannot be undone.",
        count,
        **ends,
    )
    label = say_count("Void {count} vote", "Void {count} votes", count)
    return ask_first(origin, question, label, query, count)


def _ask_owner(origin: Origin, query: VoidQuery, community: Community | None, count: int) -> Reply:
    which = _which(query) if query.period else "at any time"
    if isinstance(query.person, VoterHash):
        which = f"by member {query.person.tag}"
    cast, amount = f"cast in {_name_of(community)} {which}", counted(count, "vote")
    if not count:
        return notice(f"No vote was {cast}.")
    question = f"Void {amount} {cast}? This cannot be undone."
    return ask_first(origin, question, f"Void {amount}", query, count)


def _voided(origin: Origin, community: Community | None, count: int) -> str:
    if not origin.group:
        return f"Voided {counted(count, 'vote')} cast in {_name_of(community)}."
    return say_count(
        "Voided {count} vote cast in this chat.", "Voided {count} votes cast in this chat.", count
    )


def _name_of(community: Community | None) -> str:
    return community.name if community else "all chats"
