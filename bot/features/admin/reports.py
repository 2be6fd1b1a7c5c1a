"""/admin stats and log."""

from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Block, Bold, Reply, Text
from bot.errors import UserError
from bot.features.admin.people_queries import LogQuery, StatsQuery
from bot.features.admin.scope import how_to_name, named_voter
from bot.queries.admin import VoterHash
from bot.services import Services
from bot.views.paging import page_of
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from storage import audit, votes

MOST_VOTED = 5


async def show_stats(services: Services, query: StatsQuery, origin: Origin) -> Reply:
    community, database = origin.community, services.database
    tallies = await votes.community_tallies(database, community)
    counts = await votes.community_stats(database, community, int(services.clock.now().timestamp()))
    total = sum(tally.total for tally in tallies.values())
    recent = say("{count:,} in the last 24 hours", count=counts.last_day)
    body: list[Block] = [
        line(
            "{votes} from {voters}",
            votes=Bold(say_count("{count} live vote", "{count} live votes", total)),
            voters=say_count("{count} voter", "{count} voters", counts.voters),
        ),
        Text(recent, figures.DOT, say("{count:,} banned", count=counts.bans)),
    ]
    busiest = sorted(tallies.items(), key=lambda item: (-item[1].total, item[0]))[:MOST_VOTED]
    seen_by_all = not origin.platform.traits.quiet_replies
    hidden = seen_by_all and (await services.chats.settings(community)).hide_tallies
    lines = []
    for number, tally in busiest:
        if model := services.snapshot.model(number):
            turnout = say_count("{count} vote", "{count} votes", tally.total)
            lines.append(Text(Bold(model.name), "\n", turnout if hidden else figures.tally(tally)))
    return Reply(say("Votes in this chat"), [*body, BLANK, *lines] if lines else body)


async def show_log(services: Services, query: LogQuery, origin: Origin) -> Reply:
    voter = named_voter(services, query.person, origin)
    if query.person and not voter:
        raise UserError(how_to_name(origin))
    number = voter.number if voter else None
    entries = await audit.entries(services.database, origin.community, number)
    page = page_of(entries, query.page, services.config.bot.page_size)
    return Reply(
        say("Moderators' log") if origin.group else "Owners' log",
        [_entry(entry, origin) for entry in page.items] or [line("Nothing yet.")],
        [line("People appear as hashes. Name a person to see only their entries."), *page.notes()],
        page.buttons(LogQuery(voter)),
    )


def _entry(entry: audit.Entry, origin: Origin) -> Text:
    """The action is stored in English, so the rest of its sentence is English too."""
    role, someone = ("Moderator", "A moderator") if origin.group else ("Owner", "An owner")
    actor = f"{role} {VoterHash(entry.actor).tag}" if entry.actor else someone
    subject = f" member {VoterHash(entry.subject).tag}" if entry.subject else ""
    return Text(Bold(f"{entry.at:%Y-%m-%d %H:%M} UTC"), f"\n{actor} {entry.action}{subject}")
