"""/admin communities"""

from datetime import timedelta
from typing import NamedTuple

from bot.chat.reply import Audience, Block, Bold, Reply, Text
from bot.commands.admin.actions import voter_reference
from bot.commands.admin.scope import Community
from bot.commands.admin.time_span import read_span
from bot.commands.declaration import Access, Argument, Command, Request
from bot.errors import UserError
from bot.services import Services
from bot.views.paging import page_for, take_page
from bot.wording import figures
from bot.wording.tallies import people
from storage import bans, recent_votes

USUAL_SPAN = timedelta(days=7)
BANNED_PEOPLE_SHOWN = 20


class _Listed(NamedTuple):
    community: Community
    standing: str
    people: int = 0
    votes: int = 0


async def show_communities(services: Services, request: Request) -> Reply:
    if request.origin.group:
        raise UserError("Ask in a private chat, since the list names other chats.")
    database, now = services.database, services.clock.now()
    number, text = take_page(request.text)
    span = read_span(text, now) if text else (now - USUAL_SPAN, now)
    if span is None:
        raise UserError("Give a time span, such as 2h, 3d or 2026-12-01.")
    established = services.ballot_box.established
    listed = [
        _Listed(
            Community(n, key), "established" if n in established else "not established", *counts
        )
        for n, key, *counts in await recent_votes.by_community(database, span)
    ]
    banned = await bans.banned_communities(database)
    listed += [_Listed(Community(*pair), "banned") for pair in banned.items()]
    page = page_for(request.origin, listed, number, services.config.bot.page_size)
    voters = [voter_reference(voter) for voter in await bans.banned_voters(database)]
    body: list[Block] = [*map(_line, page.items)] or [Text("No votes.")]
    if voters:
        shown = ", ".join(voters[:BANNED_PEOPLE_SHOWN])
        body.append(Text(Bold(f"{people(len(voters))} banned"), f": {shown}"))
    start, end = (f"{moment:%Y-%m-%d %H:%M}" for moment in span)
    return Reply(
        f"Communities that voted from {start} to {end} UTC",
        body,
        [Text("Name one by its number: /admin void c12 2h, or /admin ban c12"), *page.notes()],
        page.buttons(f"admin communities {text}".strip()),
        data={
            "communities": [
                {
                    "name": community.reference,
                    "key": community.key,
                    "standing": standing,
                    "people": count,
                    "votes": votes,
                }
                for community, standing, count, votes in page.items
            ],
            "banned_people": voters,
        },
    )


def _line(listed: _Listed) -> Text:
    name = Bold(listed.community.name)
    if not listed.votes:
        return Text(name, f": {listed.standing}")
    votes = figures.plural(listed.votes, "vote")
    return Text(name, f": {votes} from {people(listed.people)}, {listed.standing}")


COMMANDS = (
    Command(
        "admin communities",
        "The communities that voted lately, and who is banned (owners)",
        show_communities,
        (Argument("span", "2h, 3d or 2026-12-01. A week if left out"),),
        examples=("admin communities 2h",),
        access=Access.OWNER,
        audience=Audience.QUIET,
    ),
)
