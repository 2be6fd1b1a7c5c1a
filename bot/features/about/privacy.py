"""The replies of /privacy and /forget."""

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Bold, Button, Code, Link, Reply, Text, notice
from bot.config.model import Config
from bot.queries.about import ForgetQuery, PrivacyQuery
from bot.queries.votes import MyVotesQuery
from bot.views.brief import details_button
from bot.wording.messages import line, say, say_count


def in_short(config: Config) -> Reply:
    return Reply(
        say("Your votes are kept under a hash, never under your name"),
        [
            line(
                "Votes and their reasons: for {days}, then only as anonymous totals",
                days=_days(config.perception.window_days),
            ),
            line(
                "Your id: only if you {follow} a model, so that I can write to you",
                follow=Code("/follow"),
            ),
            line("Your messages: never stored, but for a question that you send to the owner"),
            line("A ban, and moderators' actions: under a hash"),
            line(
                "Backups: {days}. One restored elsewhere can hold what you deleted",
                days=_days(config.ops.backup_keep_days),
            ),
            _your_commands(),
        ],
        _policy(config),
        [[details_button(PrivacyQuery()), Button(say("My votes"), MyVotesQuery())]],
    )


def in_full(config: Config) -> Reply:
    entries = {
        say("Your votes"): say(
            "The model, your choice and reason, the time and the chat, for {days}. "
            "They are stored under a keyed hash of your account. Your name is never stored.",
            days=_days(config.perception.window_days),
        ),
        say("Models you follow"): say(
            "Your id and language, to write to you, beside that hash. You are asked first, and it "
            "is deleted when you stop following or block the bot. Otherwise your id is never "
            "stored."
        ),
        say("Daily totals"): say(
            "How many votes each model got in each chat, with no link to anyone. "
            "Kept for {days}, for trends.",
            days=_days(config.perception.history_days),
        ),
        say("Moderation"): say(
            "A ban keeps your hash until it is lifted. "
            "Moderators' actions are logged by hash for {days}.",
            days=_days(config.bot.audit_days),
        ),
        say("Chats"): say(
            "A server's or group's id, settings, alerts and the ids of the bot's vote cards, "
            "until the bot is removed. A banned chat's id is kept until the ban is lifted."
        ),
        say("Messages"): say(
            "Never stored or logged, unless you send one to the owner. "
            "A long button keeps its command, made of the bot's own "
            "words, models and amounts, with no link to anyone. Names that the bot's owners "
            "give to models are kept too."
        ),
        say("Questions you send to the owner"): say(
            "One that I could not answer stays in memory for ten minutes. Only if you tap Send is "
            "it stored, with how I read it, under your hash, for 30 days. The owner never sees "
            "the hash."
        ),
        say("Social posts"): say(
            "A sentiment label and digests, never the text or the author's name."
        ),
        say("Backups"): say(
            "Deleted data can remain in the bot's backups for {days}, or in the last one while "
            "new ones fail. After /forget your hash and the time are kept as long, so that "
            "restoring a backup here deletes your data again. One restored elsewhere can still "
            "hold your votes, and your id if you followed a model.",
            days=_days(config.ops.backup_keep_days),
        ),
    }
    body = [Text(Bold(heading), f"\n{text}") for heading, text in entries.items()]
    return Reply(say("What this bot keeps"), [*body, _your_commands()], _policy(config))


def ask_before_deleting(origin: Origin, votes: int, followed: int) -> Reply:
    history = say_count(
        "This deletes your {count} vote and your voting history in every chat on this platform, "
        "for good. It does not lift a ban.",
        "This deletes your {count} votes and your voting history in every chat on this platform, "
        "for good. It does not lift a ban.",
        votes,
    )
    address = say_count(
        "It also deletes your id, and you stop following {count} model.",
        "It also deletes your id, and you stop following {count} models.",
        followed,
    )
    by_typing = line("Press the button, or type {command}.", command=Code("/forget confirm"))
    choices = [
        Button(say("Delete my data"), ForgetQuery(confirmed=True), in_place=True),
        Button(say("Cancel"), ForgetQuery(confirmed=False), in_place=True),
    ]
    return Reply(
        say("Delete all your data?"),
        [Text(history), Text(address)] if followed else [Text(history)],
        [by_typing] if origin.platform.traits.free_text_commands else [],
        [choices],
    )


def deleted(config: Config, votes: int) -> Reply:
    gone = say_count(
        "Deleted your {count} vote and all else that was kept about you.",
        "Deleted your {count} votes and all else that was kept about you.",
        votes,
    )
    kept = say(
        "Any ban stays. So does a note of this request, until backups expire in {days}.",
        days=_days(config.ops.backup_keep_days),
    )
    return notice(f"{gone} {kept}", Audience.PRIVATE)


def _your_commands() -> Text:
    return line(
        "{myvotes} shows your votes and {forget} deletes your data",
        myvotes=Code("/myvotes"),
        forget=Code("/forget"),
    )


def _policy(config: Config) -> list[Text]:
    url = config.bot.privacy_url
    return [Text(Link(say("The operator's privacy policy"), url))] if url else []


def _days(count: int) -> str:
    return say_count("{count} day", "{count} days", count)
