"""Regular voters who come back every day."""

import asyncio
from datetime import timedelta

from bot.chat.reply import Menu
from scoring.incidents import Incident
from scoring.perception import Choice
from storage import incidents
from tests.support.harness import member

OPUS = "claude-opus-5.5"
# One group's Sharp, Normal and Nerfed votes in a day: 70 and 35 out of 100.
USUAL, WORSE = (5, 4, 1), (2, 3, 5)


def number_of(bot, model):
    return bot.services.snapshot.numbers[model]


async def vote_daily(bot, days, counts, groups, *models):
    """Each day begins with the clock moving on, so the last is today."""
    choices = [choice for choice, count in zip(Choice, counts, strict=True) for _ in range(count)]
    ballots = [
        (1000 * place + seat, number_of(bot, model), member(group=group).community, choice)
        for model in models or [OPUS]
        for place, group in enumerate(groups)
        for seat, choice in enumerate(choices)
    ]
    for _ in range(days):
        bot.clock.advance(days=1)
        await asyncio.gather(*(bot.services.ballot_box.cast(*ballot) for ballot in ballots))


async def vote_now(bot, choice, people, group="10", model=OPUS):
    ballot = number_of(bot, model), member(group=group).community, Choice[choice.upper()]
    await asyncio.gather(*(bot.services.ballot_box.cast(person, *ballot) for person in people))


async def report_incident(bot, hours_ago, hours=None, **fields):
    """On Anthropic's page. With no `hours` it is still open."""
    started = bot.clock.now() - timedelta(hours=hours_ago)
    ended = hours and started + timedelta(hours=hours)
    incident = Incident(
        "Anthropic", "i1", fields.pop("title", "Elevated errors"), started, ended, **fields
    )
    async with bot.services.database.transaction() as transaction:
        await incidents.save(
            transaction, [incidents.IncidentRecord(incident, incidents.Announced.NOTHING)]
        )


def assert_short(reply, buttons=6):
    texts = [
        "".join(getattr(s, "text", s) for s in line.spans) for line in (*reply.body, *reply.notes)
    ]
    text = "\n".join([reply.title, *texts]).strip()
    menus = [row for row in reply.buttons if isinstance(row, Menu)]
    assert len(list(filter(None, text.splitlines()))) <= 12
    assert len(text) <= 650
    assert len(menus) <= 1
    assert sum(len(row) for row in reply.buttons if row not in menus) <= buttons
