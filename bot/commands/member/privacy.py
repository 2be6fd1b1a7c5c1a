"""/privacy and /forget"""

from bot.alerts.words import plain, take_details
from bot.chat.reply import Audience, Bold, Button, Code, Link, Reply, Text, notice
from bot.commands.declaration import Command, Request
from bot.commands.member.follow import follower_key
from bot.commands.member.vote import voter_of
from bot.config.model import Config
from bot.services import Services
from bot.wording import figures
from storage import follows, forgets, votes

_TYPE_TO_CONFIRM = Text("Press the button, or type ", Code("/forget confirm"), ".")


async def privacy(services: Services, request: Request) -> Reply:
    full, _ = take_details(request.text)
    policy = services.config.bot.privacy_url
    notes = [Text(Link("The operator's privacy policy", policy))] if policy else []
    if full:
        return Reply("What this bot keeps", _everything(services.config), notes)
    days = services.config.perception.window_days
    backup_days = figures.plural(services.config.ops.backup_keep_days, "day")
    return Reply(
        "Your votes are kept under a hash, never under your name",
        [
            Text(f"Votes and their reasons: for {days} days, then only as anonymous totals"),
            Text("Your id: only if you ", Code("/follow"), " a model, so that I can write to you"),
            Text("Your messages: never stored"),
            Text("A ban, and moderators' actions: under a hash"),
            Text(f"Backups: {backup_days}. One restored elsewhere can hold what you deleted"),
            Text(Code("/myvotes"), " shows your votes and ", Code("/forget"), " deletes your data"),
        ],
        notes,
        [[Button("Details", "privacy details", in_place=True), Button("My votes", "myvotes")]],
    )


def _everything(config: Config) -> list[Text]:
    days = config.perception.window_days
    backup_days = figures.plural(config.ops.backup_keep_days, "day")
    entries = {
        "Your votes": f"The model, your choice and reason, the time and the chat, for {days} days. "
        "They are stored under a keyed hash of your account. Your name is never stored.",
        "Models you follow": "Your id, as the address to write to, beside that hash. You are asked "
        "first, and it is deleted when you stop following or block the bot. Otherwise your id is "
        "never stored.",
        "Daily totals": "How many votes each model got in each chat, with no link to anyone. "
        f"Kept for {config.perception.history_days} days, for trends.",
        "Moderation": "A ban keeps your hash until it is lifted. Moderators' actions are logged by "
        f"hash for {config.bot.audit_days} days.",
        "Chats": "A server's or group's id, settings, alerts and the ids of the bot's vote cards, "
        "until the bot is removed. A banned chat's id is kept until the ban is lifted.",
        "Messages": "Never stored or logged. A long button keeps its command, made of the bot's "
        "own words, models and amounts, with no link to anyone. Names that the bot's owners "
        "give to models are kept too.",
        "Social posts": "A sentiment label and digests, never the text or the author's name.",
        "Backups": f"Deleted data can remain in the bot's backups for {backup_days}, or in the "
        "last one while new ones fail. After /forget your hash and the time are kept as long, so "
        "that restoring a backup here deletes your data again. One restored elsewhere can still "
        "hold your votes, and your id if you followed a model.",
    }
    body = [Text(Bold(heading), f"\n{text}") for heading, text in entries.items()]
    body.append(
        Text(Code("/myvotes"), " shows your votes and ", Code("/forget"), " deletes your data.")
    )
    return body


async def forget(services: Services, request: Request) -> Reply:
    voter = voter_of(services, request.origin)
    live = await votes.cast_by(services.database, voter)
    key, answer = follower_key(services, request.origin), plain(request.text)
    if answer == "cancel":
        return notice("Nothing was deleted.")
    if answer != "confirm":
        followed = len(await follows.followed(services.database, key))
        address = (
            f"It also deletes your id, and you stop following {figures.plural(followed, 'model')}."
        )
        return Reply(
            "Delete all your data?",
            [
                Text(
                    f"This deletes your {figures.plural(len(live), 'vote')} and your voting "
                    "history in every chat on this platform, for good. It does not lift a ban."
                ),
                *([Text(address)] if followed else []),
            ],
            notes=[_TYPE_TO_CONFIRM] if request.origin.platform.traits.free_text_commands else [],
            buttons=[
                [
                    Button("Delete my data", "forget confirm", in_place=True),
                    Button("Cancel", "forget cancel", in_place=True),
                ]
            ],
        )
    async with services.ballot_box.change() as transaction:
        deleted = await forgets.forget(
            transaction, services.setup.data_dir, voter, services.clock.now()
        )
    await services.database.empty_journal()
    for vote in live:
        services.cards.touch(vote.model, None)
    days = figures.plural(services.config.ops.backup_keep_days, "day")
    return notice(
        f"Deleted your {figures.plural(deleted, 'vote')} and all else that was kept about you. "
        f"Any ban stays. So does a note of this request, until backups expire in {days}.",
        Audience.PRIVATE,
    )


COMMANDS = (
    Command(
        "privacy",
        "What is kept about you, and for how long",
        privacy,
        audience=Audience.QUIET,
        anywhere=True,
    ),
    Command("forget", "Delete all your data", forget, audience=Audience.PRIVATE, anywhere=True),
)
