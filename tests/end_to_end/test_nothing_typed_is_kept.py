"""A marker word goes through every command and way in. Then all that the bot wrote is searched."""

import asyncio
import logging
import shutil
import subprocess
import sys
import threading

import pytest

from bot.commands.registry import COMMANDS
from bot.declaration import Kind
from bot.ops.logs import OWN_PACKAGES, configure_logging
from bot.queries.rankings import RankQuery
from bot.scheduling.backups import back_up
from tests.support.bot_api import BOT_NAME, Person
from tests.support.process import ROOT
from tests.support.waiting import until

pytestmark = pytest.mark.slow

MARKER = "zqxmarker"
# Too long for a button to carry.
WORDS = f"for the {MARKER} of 12 {MARKER.title()} Street in the old town of {MARKER.upper()}"
SLIPS = (
    f"rank codnig {WORDS}",
    f"pick codnig {WORDS}",
    f"chart rnak {WORDS}",
    f"compare opus 9 vs {WORDS}",
    f"cost opus 9 vs {WORDS}",
    f"rank codnig {MARKER}",
)
QUESTIONS = (
    f"best coding model {WORDS}",
    f"is opus 5 nerfed {MARKER}",
    f"{MARKER} vs opus 5",
    WORDS,
)
FOLLOW_UP = f"and for math {MARKER}?"
MEMBER, MODERATOR = 7310928465, 7310928466


def typed_after(command):
    """Alone, and beside words that the command accepts."""
    examples = [example.removeprefix(command.name).strip() for example in command.examples]
    if command.name == "admin alias":
        examples = []  # An owner's alias is stored on purpose.
    return [WORDS, *(f"{words} {MARKER}".strip() for words in dict.fromkeys(examples))]


def in_order(commands):
    """Reloading would drop the settings that the test runs under."""
    return sorted(commands, key=lambda command: command.name == "admin reload")


def every_line(commands):
    lines = (f"{c.name} {words}" for c in in_order(commands) for words in typed_after(c))
    return [*SLIPS, *lines]


def assert_nothing_kept(folder, log, ids=()):
    written = {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert any(name.endswith(".backup") for name in written)
    # As text, and as SQLite would write an integer.
    secrets = [MARKER.encode(), *(str(user).encode() for user in ids)]
    numbers = [user.to_bytes(8).lstrip(b"\0") for user in ids]
    for name, content in (written | {"the log": log.encode()}).items():
        assert not [each for each in secrets if each in content.lower()], name
        assert not [each for each in numbers if each in content], name


@pytest.fixture
def debug_log(tmp_path, monkeypatch):
    """Starts the bot's own logging at its most talkative, and returns the file written to."""
    root, path = logging.getLogger(), tmp_path / "log"
    monkeypatch.setattr(root, "handlers", list(root.handlers))
    monkeypatch.setattr(logging, "raiseExceptions", logging.raiseExceptions)
    for module, hook in [(sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook")]:
        monkeypatch.setattr(module, hook, getattr(module, hook))
    with path.open("w") as file:

        def start():
            root.handlers = []
            configure_logging("debug", [])
            root.handlers[0].setStream(file)
            return path

        yield start
    logging.captureWarnings(False)
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.NOTSET)


@pytest.fixture
async def bot(start, discord):
    async with start(discord) as bot:
        config = bot.services.config
        owners = (f"discord:{discord.moderator.id}", f"telegram:{MODERATOR}")
        await bot.services.publish(
            config.model_copy(update={"bot": config.bot.model_copy(update={"owners": owners})})
        )
        yield bot


@pytest.fixture
def crash(monkeypatch):
    """Makes /rank fail with an error that quotes what was typed."""

    def fail(terms):
        raise ValueError(terms.typed)

    return lambda: monkeypatch.setattr(RankQuery, "read_own", fail)


async def check(bot, log, commands, ids):
    assert {name for name, _ in bot.layer.answered} >= {command.name for command in commands}
    await back_up(bot.services)
    assert "ValueError" in log.read_text()
    assert_nothing_kept(bot.services.setup.data_dir, log.read_text(), ids)


async def test_on_telegram(bot, telegram, debug_log, crash):
    log = debug_log()
    member, moderator = Person(telegram, MEMBER, MARKER), Person(telegram, MODERATOR, MARKER)
    group, own = telegram.group(admins={MODERATOR}), moderator.private_chat

    async def ask(line):
        private = len(own.messages)
        asked = moderator.send(f"/{line}".replace(" ", f"@{BOT_NAME} ", 1), group)["message_id"]
        answers = await until(
            lambda: own.messages[private:] or [m for m in group.messages if m.quoting == asked],
            seconds=60,
        )
        return answers[-1]

    for text in (*QUESTIONS, f"/{MARKER} {WORDS}", f"/start {MARKER}"):
        await member.ask(text)
        await member.ask(FOLLOW_UP)
        answer = await member.ask(f"@{BOT_NAME} {QUESTIONS[0]}", group)
        await member.ask(FOLLOW_UP, group, reply_to_message=answer.wire())
        await member.search(text)
    for chat in (member.private_chat, group):
        card = await member.ask(f"/vote@{BOT_NAME} opus 5", chat)
        await member.press(card, "Sharp")
        member.react(card, "👎")
    await member.press(member.share((await member.search("vote opus 5"))[0]), "Sharp")
    for line in (f"admin ban {MEMBER}", f"admin void {MEMBER}", f"admin log {MEMBER}"):
        await ask(line)
    for command in COMMANDS:
        if command.hidden:  # Reached by buttons only.
            await member.press(card, data=f"{command.name} {MARKER}")
    for line in every_line(bot.layer.commands):
        message = await ask(line)
        keys = [key["callback_data"] for key in message.keys if "callback_data" in key]
        assert keys or line not in SLIPS, message.text
        for data in keys[:2]:
            await moderator.press(message, data=data)
    crash()
    await ask(f"rank {WORDS}")
    await check(bot, log, COMMANDS, [MEMBER, MODERATOR])


def options_for(command, words, person):
    """The words in each free option in turn, with whatever else is required."""

    def least(argument):
        if argument.kind is Kind.PERSON:
            return person
        return argument.choices[0] if argument.choices else "opus 5"

    required = {each.name: least(each) for each in command.arguments if each.required}
    free = [each for each in command.arguments if not each.choices and each.kind is not Kind.PERSON]
    return [required | {each.name: words} for each in free] or [required]


async def test_on_discord(bot, discord, debug_log, crash):
    log, moderator, channel = debug_log(), discord.moderator, discord.channel

    async def run_and_press(name, /, **options):
        result = await moderator.slash(channel, name, **options)
        message = (result.followups or [result.response])[-1]
        items = [item for row in message.components for item in row["components"]]
        buttons = [item["custom_id"] for item in items if "label" in item and "custom_id" in item]
        if buttons:
            await moderator.click(message, custom_id=buttons[0])
        return buttons

    for text in QUESTIONS:
        await discord.write_privately(text)
        await discord.write_privately(FOLLOW_UP)
    await discord.mention(FOLLOW_UP, reply_to=await discord.mention(QUESTIONS[0]))
    await discord.member.react(await discord.say("vote", model="opus 5"), "🔥")
    assert await run_and_press("rank", board=f"codnig {WORDS}")
    for command in in_order(bot.layer.commands):
        for argument in command.arguments:
            if argument.kind in {Kind.MODEL, Kind.BOARD, Kind.BENCHMARK} and not argument.choices:
                await moderator.autocomplete(channel, command.name, argument.name, WORDS)
        for words in typed_after(command)[:2]:
            if command.name == "admin alias":
                words = ""
            for options in options_for(command, words, discord.member):
                await run_and_press(command.name, **options)
    crash()
    await run_and_press("rank", board=WORDS)
    await check(bot, log, bot.layer.commands, [discord.member.id, moderator.id])


async def test_in_the_terminal(scored_starter, tmp_path):
    folder = shutil.copytree(scored_starter, tmp_path / "terminal")
    # Typing a button's label presses it.
    commands = [f"/{line}" for line in (*every_line(COMMANDS), "admin backup", SLIPS[0])]
    lines = [*commands, "coding", *QUESTIONS, FOLLOW_UP]
    options = ["--data-dir", str(folder), "--log-level", "debug", "run", "--offline"]
    chat = await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-m", "bot", *options],
        input="\n".join(lines),
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert chat.stdout.count("\n> ") >= len(lines) - 1
    assert_nothing_kept(folder, chat.stderr)
