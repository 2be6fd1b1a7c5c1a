"""Every /admin command."""

from functools import partial

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Reply
from bot.declaration import MODEL, Access, Argument, Command, Kind
from bot.features.admin import (
    bans,
    communities,
    held,
    owner,
    questions,
    reports,
    scheduled,
    settings,
    setup,
    voids,
    watch,
)
from bot.features.admin.actions import log_action
from bot.features.admin.chat_queries import (
    ChatSetting,
    CheckInQuery,
    DigestQuery,
    PollQuery,
    SettingsQuery,
    SetupQuery,
    WatchQuery,
)
from bot.features.admin.owner_queries import (
    AliasQuery,
    BackupQuery,
    QuestionsQuery,
    RefreshQuery,
    ReloadQuery,
    UnmatchedQuery,
)
from bot.features.admin.people_queries import (
    BanQuery,
    CommunitiesQuery,
    LogQuery,
    StatsQuery,
    UnbanQuery,
)
from bot.queries.admin import BotStatusQuery, HeldQuery, VoidQuery
from bot.services import Services
from bot.views.vote_card import vote_card

_PERSON = Argument(
    "person", "A member. On Telegram, reply to their message or give their id", Kind.PERSON
)
_COMMUNITY = Argument("community", "For owners, in private: one from /admin communities, as c12")

_moderators = partial(Command, access=Access.MODERATOR, audience=Audience.QUIET)
_owners = partial(Command, access=Access.OWNER, audience=Audience.QUIET)
_either = partial(_moderators, owners_in_private=True)


async def poll(services: Services, query: PollQuery, origin: Origin) -> Reply:
    async with services.database.transaction() as transaction:
        await log_action(services, transaction, origin, f"posted a poll on {query.model.name}")
    return vote_card(await services.seen_from(origin.community), query.model)


COMMANDS = (
    _moderators(
        SetupQuery,
        "Set this chat up step by step: task, news, digest, votes, check-in and language",
        setup.set_up,
        examples=("admin setup",),
    ),
    _moderators(
        SettingsQuery,
        "See or change this chat's board, method, channels, tallies, account age and language",
        settings.configure,
        (
            Argument("setting", "Leave out to see them all", choices=tuple(map(str, ChatSetting))),
            Argument(
                "value",
                "A board or method; add, remove or all; live or hidden; days; en, ru, es or zh",
            ),
        ),
        examples=("admin settings", "admin settings board math", "admin settings tallies hidden"),
    ),
    _moderators(
        WatchQuery,
        "Post new models, a new leader, price cuts, nerf verdicts or outages here; list or remove",
        watch.watch,
        (
            Argument(
                "what",
                "models, leader, prices, nerfs or all; outages; remove 2; or leave out to list",
            ),
            Argument("board", "Only this board", Kind.BOARD),
            Argument("model", "Only this model, or these families or makers", Kind.MODEL),
        ),
        examples=(
            "admin watch all",
            "admin watch leader coding",
            "admin watch outages claude openai",
            "admin watch remove 2",
        ),
    ),
    _moderators(
        DigestQuery,
        "Post a daily or weekly summary here, at your local time",
        scheduled.set_digest,
        (Argument("when", "Such as: daily 9:00 Berlin, weekly Friday 6pm New York, preview, off"),),
        examples=("admin digest daily 9:00 Berlin", "admin digest preview", "admin digest off"),
    ),
    _moderators(
        CheckInQuery,
        "Post a daily or weekly card here that asks how up to four models are",
        scheduled.set_check_in,
        (
            Argument("when", "Such as: daily 9:00 Berlin, weekly Friday 6pm New York, or off"),
            Argument("models", "Up to four, or leave out for this chat's usual ones", Kind.MODEL),
        ),
        examples=(scheduled.CHECK_IN_EXAMPLE, "admin checkin off"),
    ),
    Command(
        PollQuery,
        "Post a standing vote card for a model",
        poll,
        (MODEL,),
        examples=("admin poll opus 5",),
        access=Access.MODERATOR,
    ),
    _either(
        BanQuery,
        "Stop a person from voting in this chat. Owners: a person or a community, everywhere",
        bans.ban,
        (_PERSON, _COMMUNITY),
    ),
    _either(UnbanQuery, "Lift a ban", bans.unban, (_PERSON, _COMMUNITY)),
    _either(
        VoidQuery,
        "Delete the votes cast in this chat by a person or in a time span. Owners: in any chat",
        voids.void,
        (
            _PERSON,
            Argument(
                "span", "Instead of a person: 2h, 3d, or 2026-12-01 14:00 to 2026-12-01 16:00 (UTC)"
            ),
            _COMMUNITY,
        ),
        examples=("admin void 2h",),
    ),
    _moderators(StatsQuery, "Votes and voters in this chat", reports.show_stats),
    _either(
        LogQuery,
        "What this chat's moderators have done. In private, what the owners have",
        reports.show_log,
        (Argument("person", "Only what this person did, or what was done to them", Kind.PERSON),),
    ),
    _owners(
        RefreshQuery,
        "Fetch every source now (owners)",
        owner.refresh_now,
        (Argument("accept", "To take what was refused or held: accept SOURCE [BOARD]"),),
    ),
    _owners(
        HeldQuery,
        "New data that waits to be confirmed (owners)",
        held.review_held,
        (Argument("accept", "To confirm it: accept NUMBER, or accept all"),),
    ),
    _owners(BotStatusQuery, "Connections, sources and sizes (owners)", owner.status),
    _owners(
        UnmatchedQuery,
        "Names in the sources that match no model (owners)",
        owner.unmatched,
        (Argument("containing", "Only names or sources with this text"),),
    ),
    _owners(
        AliasQuery,
        "Say which model a source's name means (owners)",
        owner.alias,
        (Argument("alias", "NAME = MODEL, or remove NAME. Leave out to list them"),),
    ),
    _owners(ReloadQuery, "Read the config again (owners)", owner.reload),
    _owners(
        CommunitiesQuery,
        "The communities that voted lately, and who is banned (owners)",
        communities.show_communities,
        (Argument("span", "2h, 3d or 2026-12-01. A week if left out"),),
    ),
    _owners(
        QuestionsQuery,
        "Questions that members sent because they got no answer (owners)",
        questions.show_questions,
        audience=Audience.PRIVATE,
    ),
    _owners(BackupQuery, "Save a backup on the server (owners)", owner.backup),
)
