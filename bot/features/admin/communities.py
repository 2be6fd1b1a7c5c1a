"""/admin communities"""

from datetime import timedelta
from typing import NamedTuple

from bot.chat.origin import Origin
from bot.chat.reply import Block, Bold, Reply, Text
from bot.errors import UserError
from bot.features.admin.people_queries import CommunitiesQuery
from bot.features.admin.scope import Community
from bot.queries.admin import VoterHash
from bot.services import Services
from bot.views.paging import page_for
from bot.wording.english import counted
from bot.wording.tallies import people
from scoring.periods import Lately
from storage import bans, recent_votes

USUAL_PERIOD = Lately(timedelta(days=7))
BANNED_PEOPLE_SHOWN = 20


class _Listed(NamedTuple):
    community: Community
    standing: str
    people: int = 0
    votes: int = 0


async def show_communities(services: Services, query: CommunitiesQuery, origin: Origin) -> Reply:
    if origin.group:
        raise UserError("Ask in a private chat, since the list names other chats.")
    database = services.database
    span = (query.period or USUAL_PERIOD).bounds(services.clock.now())
    established = services.ballot_box.established
    listed = [
        _Listed(
            Community(n, key), "established" if n in established else "not established", *counts
        )
        for n, key, *counts in await recent_votes.by_community(database, span)
    ]
    banned = await bans.banned_communities(database)
    listed += [_Listed(Community(*pair), "banned") for pair in banned.items()]
    page = page_for(origin, listed, query.page, services.config.bot.page_size)
    voters = [str(VoterHash(voter)) for voter in await bans.banned_voters(database)]
    body: list[Block] = [*map(_line, page.items)] or [Text("No votes.")]
    if voters:
        shown = ", ".join(voters[:BANNED_PEOPLE_SHOWN])
        body.append(Text(Bold(f"{people(len(voters))} banned"), f": {shown}"))
    start, end = (f"{moment:%Y-%m-%d %H:%M}" for moment in span)
    return Reply(
        f"Communities that voted from {start} to {end} UTC",
        body,
        [Text("Name one by its number: /admin void c12 2h, or /admin ban c12"), *page.notes()],
        page.buttons(query),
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
    votes = counted(listed.votes, "vote")
    return Text(name, f": {votes} from {people(listed.people)}, {listed.standing}")
