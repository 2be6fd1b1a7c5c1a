"""Communities that other chats hear."""

import asyncio
import zlib

from scoring.perception import Choice
from storage import communities, established
from tests.support.harness import member


def regulars_of(group, count=established.REGULARS):
    """Voters who belong to no other group."""
    first = (zlib.crc32(str(group).encode()) + 1) * 10_000
    return range(first, first + count)


async def establish(bot, *groups, **origin):
    """Moves the clock on 14 days. The groups stay established for 16 more with no further vote.

    Their regulars vote Normal on the weakest model, which leaves all others without a vote.
    Returns the communities' numbers.
    """
    services = bot.services
    weakest = services.snapshot.standings.tables["overall"]["ability"].standings
    model = services.snapshot.numbers[min(weakest, key=lambda entry: entry.score).model]
    keys = {group: member(group=group, **origin).community for group in groups}
    for days in (0, established.DAYS):
        bot.clock.advance(days=days)
        await asyncio.gather(
            *(
                services.ballot_box.cast(voter, model, key, Choice.NORMAL)
                for group, key in keys.items()
                for voter in regulars_of(group)
            )
        )
    await services.ballot_box.settle()
    return {await communities.number_of(services.database, key) for key in keys.values()}
