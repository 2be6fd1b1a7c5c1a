"""Tells a chat's moderators of a burst of votes from newcomers, where those votes were cast."""

from functools import partial

from bot.alerts.posts import Post
from bot.chat.reply import Button, Reply
from bot.queries.admin import VoidQuery
from bot.services import Services
from bot.wording.messages import line, say
from scoring.bursts import FEWEST_NEWCOMERS, SPANS, find_burst
from storage import bursts
from storage.bursts import Arrival, StoredBurst
from storage.database import Transaction
from storage.watches import Destination


async def look_for_bursts(services: Services) -> None:
    """In the chats that voted since the last look."""
    places = services.voting_places
    for community in [*places]:
        address = places.pop(community)
        await continue_burst(services, community)
        await _look(services, Destination(community, address.channel, address.topic))


async def continue_burst(services: Services, community: str) -> None:
    """Newcomers who keep coming belong to the chat's latest burst, and bring no second notice."""
    latest = await bursts.latest(services.database, community)
    if latest is None:
        return
    arrivals = await bursts.arrivals(services.database, community, latest.burst.last_at)
    burst = latest.burst.continued_by([arrival.at for arrival in arrivals])
    if arrivals and arrivals[0].at <= burst.last_at:
        async with services.database.transaction() as transaction:
            await _take_in(transaction, StoredBurst(latest.id, burst), arrivals)


async def _look(services: Services, place: Destination) -> None:
    database, now = services.database, int(services.clock.now().timestamp())
    if len(await bursts.arrivals(database, place.community, now - max(SPANS))) < FEWEST_NEWCOMERS:
        return
    arrivals = await bursts.arrivals(database, place.community)
    if burst := find_burst([arrival.at for arrival in arrivals], now):
        async with database.transaction() as transaction:
            stored = StoredBurst(await bursts.add(transaction, burst, place), burst)
            await _take_in(transaction, stored, arrivals)


async def _take_in(transaction: Transaction, stored: StoredBurst, arrivals: list[Arrival]) -> None:
    first_at, last_at, _ = stored.burst
    await bursts.take_in(
        transaction, stored, (v for at, v in arrivals if first_at <= at <= last_at)
    )


async def burst_post(services: Services, destination: Destination) -> Post | None:
    """Everyone in the channel sees it, so it names no person, model or choice."""
    database, platform = services.database, destination.community.partition(":")[0]
    burst = (await bursts.untold(database, platform)).get(destination)
    if burst is None:
        return None
    done, count = (
        partial(bursts.mark_told, database, burst),
        await bursts.newcomers(database, burst),
    )
    if count < FEWEST_NEWCOMERS:  # Voided meanwhile.
        return Post(None, done)
    notice = Reply(
        say("Moderators: a burst of votes from {count:,} newcomers", count=count),
        [line("If it is a campaign, void their votes in this chat. Everyone else's stay.")],
        buttons=[[Button(say("Void their votes"), VoidQuery(burst=burst))]],
    )
    return Post(notice, done)
