"""Replies keep their sizes in every language, on real payloads."""

import json

import pytest

from benchmarks.questions.__main__ import HERE
from bot.commands.registry import COMMANDS
from bot.declaration import Access
from scripts.messages import TRANSLATED
from tests.support.harness import buttons_of, member
from tests.support.shared import needs_shared
from tests.support.short_answers import assert_short

pytestmark = [pytest.mark.slow, needs_shared, pytest.mark.parametrize("language", TRANSLATED)]

ALLOWANCE = 1.25
LONGEST_LABEL = 80


def _command_of(reply):
    return ((reply.reading or {}).get("command") or "").removeprefix("/")


async def test_every_commands_examples_are_short(wider_bot, language):
    asker = member(group=None, language=language)
    for command in COMMANDS:
        if command.access is Access.ANYONE and not command.hidden and command.name != "chart":
            for line in (command.name, f"help {command.name}", *command.examples):
                reply = await wider_bot.ask(line, asker)
                if line != "vote":  # A check-in has three buttons for each model.
                    assert_short(reply, _command_of(reply) or line, ALLOWANCE)
                assert all(len(label) <= LONGEST_LABEL for label in buttons_of(reply)), line


async def test_answers_to_questions_are_short(wider_bot, language):
    for line in (HERE / f"answers-{language}-working.jsonl").read_bytes().splitlines():
        if isinstance(text := json.loads(line)["text"], str):
            reply = await wider_bot.layer.ask(text, member())
            assert_short(reply, _command_of(reply), ALLOWANCE)
