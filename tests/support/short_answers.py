"""What every short answer must be like."""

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
