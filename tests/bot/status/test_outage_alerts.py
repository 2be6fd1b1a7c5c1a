import json
from datetime import timedelta
from email.utils import format_datetime

import pytest

from bot.scheduling.jobs import jobs
from scoring.changes.events import Arrival
from storage import changes, incidents
from tests.support.alerts import Chats
from tests.support.harness import moderator, open_bot, text_of
from tests.support.shared import SHARED, needs_shared
from tests.support.status import ago, entry, read_feeds


@pytest.fixture
async def chats(bot):
    await bot.ask("admin watch outages", moderator())
    return Chats(bot)


async def posted(chats, *entries, page="anthropic"):
    """By channel, after one more reading. Five minutes then pass."""
    await read_feeds(chats.bot, **{page: list(entries)})
    return {address.channel: text_of(reply) for address, reply in await chats.delivered(300)}


@pytest.mark.slow
async def test_the_start_and_the_end_are_each_posted_once_across_restarts(data_dir, clock):
    start, texts = clock.now() - timedelta(minutes=15), []
    opened = entry("a", "Many errors", start)
    ended = entry("a", "Many errors", start, start + timedelta(minutes=25))
    for found in (opened, opened | {"name": "Fewer errors"}, ended, ended):
        async with open_bot(data_dir, clock=clock) as bot:
            await bot.ask("admin watch outages", moderator())
            texts.append((await posted(Chats(bot), found)).get("10"))
    assert texts[0].startswith("🔴 Anthropic reports trouble")
    assert "since 11:45 UTC" in texts[0]
    assert "ended after 25 min" in texts[2]
    assert texts[1] is texts[3] is None


async def test_watch_all_gets_no_outages(bot):
    await bot.ask("admin watch all", moderator())
    assert await posted(Chats(bot), entry("a", "Many errors", ago(bot, 15))) == {}


async def test_history_old_incidents_and_side_matters_are_not_posted(bot, chats):
    assert not await posted(
        chats,
        entry("over", "Many errors", ago(bot, 300), ago(bot, 200)),
        entry("old", "Slow answers", ago(bot, 3000)),
        entry("side", "Invoices are late", ago(bot, 30)),
    )


async def test_short_alarms_are_never_posted(bot, chats):
    past = []
    for number in range(6):
        start = ago(bot, 4)
        assert not await posted(chats, entry(number, "Alarm", start), *past, page="moonshot")
        past.append(entry(number, "Alarm", start, ago(bot, 2)))
    assert not await posted(chats, *past, page="moonshot")


async def test_an_alarm_that_keeps_coming_back_is_posted_once(bot, chats):
    past, count = [], 0
    for number in range(5):
        start = bot.clock.now()
        bot.clock.advance(minutes=12)
        count += len(await posted(chats, entry(number, "Alarm", start), *past))
        past.append(entry(number, "Alarm", start, bot.clock.now()))
        count += len(await posted(chats, *past))
    assert count == 2


async def test_an_incident_that_ends_before_its_post_goes_out_is_not_posted(bot, chats):
    start = ago(bot, 15)
    await read_feeds(bot, anthropic=[entry("a", "Many errors", start)])
    assert await posted(chats, entry("a", "Many errors", start, ago(bot, 0))) == {}


@pytest.mark.slow
async def test_a_narrow_watch_follows_an_incident_whose_title_is_edited(bot, chats):
    for group, name in (("20", "opus"), ("30", "sonnet 5"), ("40", "openai openrouter")):
        await bot.ask(f"admin watch outages {name}", moderator(group=group))
    start = ago(bot, 15)
    assert (await posted(chats, entry("a", "Opus 5.5 errors", start))).keys() == {"10", "20"}
    assert (await posted(chats, entry("a", "Opus and Sonnet errors", start))).keys() == {"30"}
    ends = await posted(chats, entry("a", "Late invoices", start, ago(bot, 0)))
    assert ends.keys() == {"10", "20", "30"}


async def test_an_outage_goes_ahead_of_other_news_without_losing_it(bot, chats):
    await bot.ask("admin watch models", moderator())
    async with bot.services.database.transaction() as transaction:
        await changes.announce(transaction, bot.clock.now(), [Arrival("kimi-k3", ())])
    assert "trouble" in (await posted(chats, entry("a", "Many errors", ago(bot, 15))))["10"]
    [text] = await chats.texts()
    assert "Kimi K3 is new" in text
    assert await chats.texts() == []


async def test_a_watch_that_could_never_post_is_refused(bot):
    assert "no status feed" in await bot.say("admin watch outages qwen", moderator())
    assert "not boards" in await bot.say("admin watch outages coding", moderator())


async def test_feeds_are_read_every_five_minutes_unless_offline(bot):
    assert "status" not in [job.name for job in jobs(bot.services)]
    await read_feeds(bot, anthropic=[])
    [job] = [job for job in jobs(bot.services) if job.name == "status"]
    bot.clock.advance(hours=1)
    await job.run()
    assert job.every == timedelta(minutes=5)
    assert "Claude is up" in await bot.say("status claude")


def feed(page, start, end=None, title="Many errors", **fields):
    """One incident, in the format of that page."""
    began, ended = start.isoformat(), end and end.isoformat()
    if page == "anthropic":
        return [entry("a", title, start, end, **fields)]
    if page == "google":
        products = [{"id": "Z0FZJAMvEB4j3NbCJs6B"}]
        row = {"id": "a", "external_desc": title, "affected_products": products}
        return json.dumps([row | {"begin": began, "end": ended}]).encode()
    if page == "openrouter":
        row = {"id": "a", "title": title, "publishedDate": began, "resolvedDate": ended}
        return [row | {"resolved": bool(end)} | fields]
    status = fields.get("status", "resolved" if end else "investigating")
    return (
        f'<rss version="2.0"><channel><item><title>{title}</title><guid>a</guid>'
        f"<description>Status: {status}</description><pubDate>{format_datetime(start)}</pubDate>"
        "</item></channel></rss>"
    ).encode()


async def marks(chats, page, *incident, **fields):
    """The first character of each post after one more reading."""
    await read_feeds(chats.bot, **{page: feed(page, *incident, **fields)})
    return "".join(reply.title[0] for _, reply in await chats.delivered(300))


@pytest.mark.parametrize("page", ["anthropic", "google", "openrouter", "deepseek"])
async def test_a_reopened_incident_is_posted_again_until_it_flaps(bot, chats, page):
    start = ago(bot, 15)
    posts = [
        await marks(chats, page, start, None if is_open else bot.clock.now())
        for is_open in (True, False, True, True, False, True, False)
    ]
    assert posts == ["🔴", "🟢", "🔴", "", "🟢", "", ""]


async def test_an_incident_reopened_days_later_is_news(bot, chats):
    start = ago(bot, 5000)
    assert not await marks(chats, "anthropic", start, ago(bot, 4000))
    assert [await marks(chats, "anthropic", start) for _ in range(4)] == ["", "", "🔴", ""]


async def test_an_end_is_posted_although_the_incident_reopened_while_it_waited(bot, chats):
    start = ago(bot, 15)
    assert await marks(chats, "anthropic", start) == "🔴"
    for end in (bot.clock.now(), None):
        await read_feeds(bot, anthropic=feed("anthropic", start, end))
    assert await marks(chats, "anthropic", start, bot.clock.now()) == "🟢"


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("anthropic", {"status": "in_progress"}),
        ("anthropic", {"impact": "maintenance"}),
        ("anthropic", {"scheduled_for": "2026-12-01T00:00:00Z"}),
        ("google", {"title": "Planned maintenance of Vertex AI"}),
        ("openrouter", {"componentsAffected": [{"name": "API", "status": "maintenance"}]}),
        ("deepseek", {"status": "In progress"}),
        ("deepseek", {"status": "Maintenance in progress"}),
    ],
)
async def test_planned_maintenance_is_no_outage(bot, chats, page, fields):
    fields = {"title": "Database work"} | fields
    assert not await marks(chats, page, ago(bot, 15), **fields)
    maker = bot.services.config.status.pages[page].maker
    [found] = await incidents.latest(bot.services.database, [maker], 5)
    assert found.reach == "side"


@pytest.mark.parametrize(("away", "length"), [(10, timedelta(minutes=25)), (600, None)])
async def test_a_feed_that_gives_only_the_start_ends_when_it_is_seen_to(bot, away, length):
    start = ago(bot, 15)
    await read_feeds(bot, deepseek=feed("deepseek", start))
    for _ in range(2):
        bot.clock.advance(minutes=away)
        await read_feeds(bot, deepseek=feed("deepseek", start, start))
    [found] = await incidents.latest(bot.services.database, ["DeepSeek"], 5)
    assert (found.started, found.resolved, found.length) == (start, ago(bot, away), length)


async def test_a_side_products_entry_does_not_hide_the_apis(bot, chats):
    items = "".join(
        f"<item><title>[{product}] Many errors</title><guid>{key}</guid><category>active</category>"
        f"<pubDate>{format_datetime(ago(bot, 15))}</pubDate></item>"
        for key, product in enumerate(["Grok Bot", "API (us-east-1)"])
    )
    await read_feeds(bot, xai=f'<rss version="2.0"><channel>{items}</channel></rss>'.encode())
    [text] = await chats.texts()
    assert "[API (us-east-1)]" in text
    assert "Grok Bot" not in text


@needs_shared
async def test_the_samples_of_xai_and_deepseek(bot):
    xai, deepseek = (
        next((SHARED / "upstream-wider" / "status").glob(f"{page}-*")).read_bytes()
        for page in ("xai", "deepseek")
    )
    await read_feeds(bot, xai=xai, deepseek=deepseek)
    sdk, grok, slow = await incidents.latest(bot.services.database, ["xAI", "DeepSeek"], 5)
    assert (sdk.reach, grok.reach, grok.models) == ("side", "named", ("grok-4.5",))
    assert (slow.started.isoformat(), slow.length) == ("2026-09-20T08:45:32+00:00", None)
