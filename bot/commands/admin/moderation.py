"""/admin poll, ban, unban and void."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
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
from bot.commands.admin.time_span import read_span
from bot.commands.declaration import Access, Argument, Command, Kind, Request
from bot.commands.member.vote import MODEL
from bot.commands.writing.vote_card import vote_card
from bot.errors import UserError
from bot.services import Services
from bot.text import figures
from bot.text.words import find_model, take
from storage import communities, voiding, votes
from storage.database import Transaction
from storage.voiding import Target

_PERSON = Argument(
    "person", "A member. On Telegram, reply to their message or give their id", Kind.PERSON
)


async def poll(services: Services, request: Request) -> Reply:
    origin = request.origin
    model = find_model(services.snapshot, request.text, "admin poll")
    async with services.database.transaction() as transaction:
        await log_action(services, transaction, origin, f"posted a poll on {model.name}")
    return vote_card(await services.seen_from(origin.community), model)


async def ban(services: Services, request: Request) -> Reply:
    origin, voter = request.origin, _required_voter(services, request)
    async with services.database.transaction() as transaction:
        if changed := await communities.ban(transaction, origin.community, voter):
            await log_action(services, transaction, origin, "banned", voter)
    state = "can no longer vote in this chat" if changed else "was already banned here"
    return Reply(
        body=[Text(f"Member {voter_tag(voter)} {state}. Their earlier votes stand until voided.")],
        buttons=[
            [Button("Void their votes", f"admin void {voter_reference(voter)}", in_place=True)]
        ],
    )


async def unban(services: Services, request: Request) -> Reply:
    origin, voter = request.origin, _required_voter(services, request)
    async with services.database.transaction() as transaction:
        if changed := await communities.unban(transaction, origin.community, voter):
            await log_action(services, transaction, origin, "unbanned", voter)
    state = "can vote in this chat again" if changed else "was not banned here"
    return notice(f"Member {voter_tag(voter)} {state}.")


async def void(services: Services, request: Request) -> Reply:
    origin = request.origin
    here = Target(await communities.number_of(services.database, origin.community) or 0)
    confirmed, text = take(request.text, {"confirm": True}, "option")
    if (voter := named_voter(services, text, origin)) is not None:
        async with _voiding(services, origin) as transaction:
            count, _ = await voiding.void(transaction, replace(here, voter=voter))
            action = f"voided {figures.plural(count, 'vote')} by"
            await log_action(services, transaction, origin, action, voter)
        return _voided(count)
    span = read_span(text, services.clock.now())
    if span is None:
        raise UserError(
            f"{how_to_name(origin)} Or give a time span, such as 2h or "
            "2026-12-01 14:00 to 2026-12-01 16:00 (UTC)."
        )
    if span[0] > span[1]:
        raise UserError("That time span ends before it starts.")
    words = " to ".join(f"{end:%Y-%m-%d %H:%M:%S}" for end in span)
    start, end = (int(end.timestamp()) for end in span)
    if not confirmed:
        return await _ask_first(services, replace(here, start=start, end=end), words)
    async with _voiding(services, origin) as transaction:
        count, _ = await voiding.void(transaction, replace(here, start=start, end=end))
        action = f"voided {figures.plural(count, 'vote')} from {words} UTC"
        await log_action(services, transaction, origin, action)
    return _voided(count)


async def _ask_first(services: Services, target: Target, words: str) -> Reply:
    count = await voiding.count(services.database, target)
    if not count:
        return notice(f"No live vote was cast in this chat from {words} UTC.")
    amount = figures.plural(count, "vote")
    return Reply(
        body=[Text(f"Void {amount} cast in this chat from {words} UTC? This cannot be undone.")],
        buttons=[[Button(f"Void {amount}", f"admin void {words} confirm", in_place=True)]],
    )


@asynccontextmanager
async def _voiding(services: Services, origin: Origin) -> AsyncIterator[Transaction]:
    """Afterwards, the cards of the models that lost votes are brought up to date."""
    async with services.ballot_box.change() as transaction:
        before = await votes.community_tallies(services.database, origin.community)
        yield transaction
    after = await votes.community_tallies(services.database, origin.community)
    for model, _ in before.items() - after.items():
        services.cards.touch(model, None)


def _voided(count: int) -> Reply:
    return notice(f"Voided {figures.plural(count, 'vote')} cast in this chat.")


def _required_voter(services: Services, request: Request) -> int:
    voter = named_voter(services, request.text, request.origin)
    if voter is None:
        raise UserError(how_to_name(request.origin))
    return voter


COMMANDS = (
    Command(
        "admin poll",
        "Post a standing vote card for a model",
        poll,
        (MODEL,),
        examples=("admin poll opus 5",),
        access=Access.MODERATOR,
    ),
    Command(
        "admin ban",
        "Stop a person from voting in this chat",
        ban,
        (replace(_PERSON, required=True),),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
    Command(
        "admin unban",
        "Let a banned person vote here again",
        unban,
        (replace(_PERSON, required=True),),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
    Command(
        "admin void",
        "Delete the votes cast in this chat by a person or in a time span",
        void,
        (
            _PERSON,
            Argument(
                "span", "Instead of a person: 2h, 3d, or 2026-12-01 14:00 to 2026-12-01 16:00 (UTC)"
            ),
        ),
        examples=("admin void 2h",),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
)
