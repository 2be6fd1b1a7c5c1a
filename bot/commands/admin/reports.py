"""/admin stats and log."""

from bot.chat.reply import BLANK, Audience, Block, Bold, Reply, Text
from bot.commands.admin.actions import how_to_name, named_voter, voter_reference, voter_tag
from bot.commands.declaration import Access, Argument, Command, Kind, Request
from bot.errors import UserError
from bot.services import Services
from bot.views.paging import page_of, take_page
from bot.wording import figures
from storage import audit, votes

MOST_VOTED = 5


async def stats(services: Services, request: Request) -> Reply:
    community, database = request.origin.community, services.database
    tallies = await votes.community_tallies(database, community)
    counts = await votes.community_stats(database, community, int(services.clock.now().timestamp()))
    total = figures.plural(sum(tally.total for tally in tallies.values()), "live vote")
    body: list[Block] = [
        Text(Bold(total), f" from {figures.plural(counts.voters, 'voter')}"),
        Text(f"{counts.last_day:,} in the last 24 hours{figures.DOT}{counts.bans:,} banned"),
    ]
    busiest = sorted(tallies.items(), key=lambda item: (-item[1].total, item[0]))[:MOST_VOTED]
    hidden = (await services.chats.settings(community)).hide_tallies
    seen_by_all = not request.origin.platform.traits.quiet_replies
    lines = [
        Text(
            Bold(model.name),
            "\n",
            figures.plural(tally.total, "vote") if hidden and seen_by_all else figures.tally(tally),
        )
        for number, tally in busiest
        if (model := services.snapshot.model(number))
    ]
    return Reply("Votes in this chat", [*body, BLANK, *lines] if lines else body)


async def show_log(services: Services, request: Request) -> Reply:
    origin = request.origin
    number, text = take_page(request.text)
    person = named_voter(services, text, origin)
    if text and person is None:
        raise UserError(how_to_name(origin))
    entries = await audit.entries(services.database, origin.community, person)
    page = page_of(entries, number, services.config.bot.page_size)
    role, someone = ("Moderator", "A moderator") if origin.group else ("Owner", "An owner")
    lines = []
    for entry in page.items:
        actor = f"{role} {voter_tag(entry.actor)}" if entry.actor else someone
        subject = f" member {voter_tag(entry.subject)}" if entry.subject else ""
        lines.append(
            Text(Bold(f"{entry.at:%Y-%m-%d %H:%M} UTC"), f"\n{actor} {entry.action}{subject}")
        )
    return Reply(
        f"{role}s' log",
        lines or [Text("Nothing yet.")],
        notes=[
            Text("People appear as hashes. Name a person to see only their entries."),
            *page.notes(),
        ],
        buttons=page.buttons(f"admin log {voter_reference(person)}" if person else "admin log"),
    )


COMMANDS = (
    Command(
        "admin stats",
        "Votes and voters in this chat",
        stats,
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
    Command(
        "admin log",
        "What this chat's moderators have done. In private, what the owners have",
        show_log,
        (Argument("person", "Only what this person did, or what was done to them", Kind.PERSON),),
        access=Access.MODERATOR,
        owners_in_private=True,
        audience=Audience.QUIET,
    ),
)
