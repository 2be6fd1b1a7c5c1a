"""What every short answer must be like."""

import re
from dataclasses import replace

from bot.chat.reply import Menu
from tests.support.harness import buttons_of, text_of


async def check_short_answer(bot, line, start):
    """It begins as given and fits a phone, its buttons work, and its details keep its answer."""
    reply = await bot.ask(line)
    assert reply.title.startswith(start), line
    text, labels = text_of(reply), buttons_of(reply)
    assert len(text) <= 650, line
    assert len([one for one in text.splitlines() if one.strip()]) <= 12, line
    assert len(labels) <= 6, line
    for label in labels:
        pressed = await bot.press(reply, label)
        assert not pressed.failed, (line, label)
        assert label != "Details" or pressed.title == reply.title, line


def assert_short(reply, command, allowance=1):
    """The sizes of a list, or else of any other answer. Links count by their words."""
    lines, characters, buttons = (
        (15, 800, 8) if command.startswith(("rank", "help")) else (12, 650, 6)
    )
    text = re.sub(r" <http\S+>", "", text_of(replace(reply, buttons=())))
    shown = [one for one in text.splitlines() if one.strip()]
    assert len(shown) <= lines, text
    assert len("\n".join(shown)) <= characters * allowance, text
    assert sum(len(row) for row in reply.buttons if not isinstance(row, Menu)) <= buttons, text
