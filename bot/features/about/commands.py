"""/help, /sources, /privacy and /forget"""

from functools import partial

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Reply, notice
from bot.declaration import Argument, Command, CommandTable
from bot.features.about import guide, meanings, privacy, sources, telling
from bot.queries.about import ForgetQuery, HelpQuery, PrivacyQuery, SourcesQuery, TellQuery
from bot.services import Services
from bot.sources.status import source_statuses
from bot.wording.messages import say
from storage import follows, forgets, votes


async def show_help(
    table: CommandTable, services: Services, query: HelpQuery, origin: Origin
) -> Reply:
    listed = [command for command in table if not command.hidden]
    if query.topic == "admin":
        return guide.for_moderators(listed)
    if query.topic == "all":
        return guide.every_command(services.config, listed)
    if query.meaning and all(command.name != query.topic for command in listed):
        return meanings.explained(services.snapshot, query.meaning)
    if query.topic:
        return guide.one_command(table.resolve(query.topic)[0])
    return guide.introduction(services.snapshot)


async def show_sources(services: Services, query: SourcesQuery, origin: Origin) -> Reply:
    statuses = await source_statuses(services.database, services.config, services.secrets)
    if query.source:
        [status] = (status for status in statuses if status.id == query.source)
        return sources.one_source(services, query, origin, status)
    return sources.all_sources(services, query, origin, statuses)


async def show_privacy(services: Services, query: PrivacyQuery, origin: Origin) -> Reply:
    return (privacy.in_full if query.details else privacy.in_short)(services.config)


async def forget(services: Services, query: ForgetQuery, origin: Origin) -> Reply:
    database, voter = services.database, services.voter_key.voter_of(origin)
    live = await votes.cast_by(database, voter)
    if query.confirmed is None:
        followed = await follows.followed(database, services.voter_key.follower_key(origin))
        return privacy.ask_before_deleting(origin, len(live), len(followed))
    if not query.confirmed:
        return notice(say("Nothing was deleted."))
    async with services.ballot_box.change() as transaction:
        deleted = await forgets.forget(
            transaction, services.setup.data_dir, voter, services.clock.now()
        )
    services.unsent.forget(origin.person)
    await database.empty_journal()
    for vote in live:
        services.cards.touch(vote.model, None)
    return privacy.deleted(services.config, deleted)


def help_command(table: CommandTable) -> Command[HelpQuery]:
    return Command(
        HelpQuery,
        "What this bot can do, with examples",
        partial(show_help, table),
        (Argument("command", "A command or a word to explain, such as rank or score, or admin"),),
        audience=Audience.QUIET,
        anywhere=True,
    )


COMMANDS = (
    Command(
        SourcesQuery,
        "Where the data comes from, and how old it is",
        show_sources,
        (Argument("name", "One source, to see what was left out of it"),),
        examples=("sources", "sources arena"),
    ),
    Command(
        PrivacyQuery,
        "What is kept about you, and for how long",
        show_privacy,
        audience=Audience.QUIET,
        anywhere=True,
    ),
    Command(ForgetQuery, "Delete all your data", forget, audience=Audience.PRIVATE, anywhere=True),
    Command(TellQuery, "Tell the owner", telling.tell, audience=Audience.QUIET, hidden=True),
)
