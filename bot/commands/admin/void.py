"""/admin void"""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime

from bot.alerts.bursts import continue_burst
from bot.alerts.nerfs import retract_verdicts
from bot.alerts.words import take
from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Button, Reply, Text, notice
from bot.commands.admin.actions import (
    how_to_name,
    log_action,
    named_voter,
    voter_reference,
    voter_tag,
)
from bot.commands.admin.scope import COMMUNITY, PERSON, Scope, take_scope
from bot.commands.admin.time_span import read_span
from bot.commands.declaration import Access, Argument, Command, Request
from bot.errors import UserError
from bot.services import Services
from bot.wording import figures
from storage import bursts, voiding
from storage.database import Transaction
from storage.voiding import Target

# An owner is asked first before more votes of one person go, since they may be from many chats.
FEW_VOTES = 20
_BURST = re.compile(r"burst ([0-9]{1,15})")


async def void(services: Services, request: Request) -> Reply:
    origin = request.origin
    confirmed, text = take_confirmation(request.text)
    scope, text = await take_scope(services, origin, text)
    target = Target(scope.community.number if scope.community else None)
    reference = scope.community.reference if scope.community and not scope.is_own_chat else ""
    if scope.is_own_chat and (burst := _BURST.fullmatch(text)):
        await continue_burst(services, origin.community)
        target = replace(target, burst=int(burst[1]))
        return await _void(services, origin, scope, target, "by newcomers in a burst")
    if (voter := named_voter(services, text, origin)) is not None:
        target, which = replace(target, voter=voter), "by"
        words, shown = voter_reference(voter), f"by member {voter_tag(voter)}"
        confirmed |= (
            scope.is_own_chat or await voiding.count(services.database, target) <= FEW_VOTES
        )
    elif reference and not text:
        words, which, shown = "", "of all time", "at any time"
    else:
        start, end = _required_span(services, origin, text)
        target = replace(target, start=int(start.timestamp()), end=int(end.timestamp()))
        words = f"{start:%Y-%m-%d %H:%M:%S} to {end:%Y-%m-%d %H:%M:%S}"
        which = shown = f"from {words} UTC"
    if confirmed:
        return await _void(services, origin, scope, target, which)
    count = await voiding.count(services.database, target)
    if not count:
        return notice(f"No vote was cast in {scope.place} {shown}.")
    amount = figures.plural(count, "vote")
    question = f"Void {amount} cast in {scope.place} {shown}? This cannot be undone."
    return ask_first(origin, question, f"Void {amount}", f"admin void {reference} {words}", count)


def take_confirmation(text: str) -> tuple[bool, str]:
    confirmed, text = take(text, {"confirm": True}, "option")
    return bool(confirmed), text


def ask_first(origin: Origin, question: str, label: str, command: str, votes: int) -> Reply:
    line = " ".join([*command.split(), "confirm"])
    in_terminal = origin.platform is Platform.TERMINAL
    return Reply(
        body=[Text(question)],
        notes=[Text(f"To go ahead: sharprank {line}")] if in_terminal else [],
        buttons=[[Button(label, line, in_place=True)]],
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
    for model in first_cast:
        services.cards.touch(model, None)
    await retract_verdicts(services, first_cast, target.community)


async def _void(
    services: Services, origin: Origin, scope: Scope, target: Target, which: str
) -> Reply:
    async with voiding_of(services, target) as (transaction, count):
        amount = figures.plural(count, "vote")
        action = f"voided {amount} {which}"
        if not scope.is_own_chat:
            place = scope.community.reference if scope.community else scope.place
            action = f"voided, in {place}, {amount} {which}"
        if count or not target.burst:
            await log_action(services, transaction, origin, action, target.voter)
        if target.burst:
            # If newcomers still come, the moderators must hear of it again.
            await bursts.remove(transaction, target.burst, target.community)
    reply = notice(f"Voided {amount} cast in {scope.place}.")
    return replace(reply, data={"votes": count, "done": True})


def _required_span(services: Services, origin: Origin, text: str) -> tuple[datetime, datetime]:
    span = read_span(text, services.clock.now())
    if span is None:
        raise UserError(
            f"{how_to_name(origin)} Or give a time span, such as 2h or "
            "2026-12-01 14:00 to 2026-12-01 16:00 (UTC)."
        )
    if span[0] > span[1]:
        raise UserError("That time span ends before it starts.")
    return span


COMMANDS = (
    Command(
        "admin void",
        "Delete the votes cast in this chat by a person or in a time span. Owners: in any chat",
        void,
        (
            PERSON,
            Argument(
                "span", "Instead of a person: 2h, 3d, or 2026-12-01 14:00 to 2026-12-01 16:00 (UTC)"
            ),
            COMMUNITY,
        ),
        examples=("admin void 2h",),
        access=Access.MODERATOR,
        owners_in_private=True,
        audience=Audience.QUIET,
    ),
)
