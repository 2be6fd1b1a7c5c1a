"""What is particular to each network."""

import asyncio
import json
from datetime import UTC, datetime

import pytest
from aiohttp import web

from bot.social.link import Connection
from bot.social.networks.bluesky import Bluesky
from bot.social.networks.hackernews import HackerNews
from bot.social.networks.reddit import Reddit
from bot.social.networks.x import X
from bot.social.posts import PostingSpan
from scoring.perception import Tally
from tests.support.shared import SHARED, needs_shared
from tests.support.social import SECRETS, catalogue_of


async def test_hacker_news_is_read_back_thirty_days_and_then_only_for_news(networks, collector):
    for days in (1, 15, 29, 31):
        networks.write("Opus 5 is great", collector.ago(days=days))
    await collector.run("hackernews")
    assert await collector.tally() == Tally(3, 0, 0)
    # Indexed late, after the first run had passed its time.
    networks.write("Opus 5 is nerfed", collector.ago(minutes=10))
    collector.clock.advance(hours=1)
    await collector.run("hackernews")
    assert await collector.tally() == Tally(3, 0, 1)
    since = int(networks.requests[-1].query["numericFilters"].split(",")[0].partition(">")[2])
    assert since > collector.ago(hours=2).timestamp()


async def test_a_model_gets_the_posts_from_before_it_was_listed(networks, collector):
    networks.write("Opus 5.5 is great", collector.ago(days=2))
    networks.write("Opus 5 is great", collector.ago(days=2))
    await collector.run("hackernews")
    collector.catalogue = catalogue_of("Claude Opus 5", "GPT-5.5", "Claude Opus 5.5")
    await collector.run("hackernews")
    assert await collector.tally(1) == await collector.tally(3) == Tally(1, 0, 0)


async def test_markup_quotes_and_links_are_not_the_writers_words(networks, collector):
    quoted = "&gt; GPT-5.5 is amazing<p>Opus 5 isn&#x27;t <i>good</i>."
    link = '<a href="https:&#x2F;&#x2F;a.example">https:&#x2F;&#x2F;a.example&#x2F;gpt-5.5</a>'
    networks.write(f"{quoted}<pre><code>model = gpt-5.5</code></pre>{link}", collector.ago(hours=1))
    await collector.run("hackernews")
    assert await collector.tally(1) == Tally(0, 0, 1)
    assert await collector.tally(2) == Tally()


@pytest.mark.parametrize("odd", [{"text": 7}, {"text": "Cut short \ud83d"}, {"author": ["a"]}])
async def test_one_odd_post_does_not_hold_up_the_rest(odd, networks, collector):
    at = collector.ago(hours=1).timestamp()
    good = {"objectID": "1", "created_at_i": at, "title": "Opus 5 is great"}
    bad = {
        "objectID": "2",
        "created_at_i": at,
        "title": odd.get("text"),
        "author": odd.get("author"),
    }
    networks.faults = [web.json_response({"hits": [bad, good]})]
    assert (await collector.run("hackernews")).last_error is None
    assert await collector.tally() == Tally(1, 0, 0)


async def test_a_second_with_more_posts_than_a_page_does_not_stall_the_feed(networks, collector):
    networks.page_size = 3
    for _ in range(5):
        networks.write("Opus 5 is great", collector.ago(hours=1))
    networks.write("Opus 5 is nerfed", collector.ago(hours=2))
    await collector.run("hackernews")
    assert (await collector.tally()).nerfed == 1
    assert len(networks.requests) < 10


def expire_token(networks):
    async def expire(_request):
        networks.token += 1

    return [None, None, expire]


@pytest.mark.parametrize(("network", "logins", "refreshes"), [("reddit", 2, 0), ("bluesky", 1, 1)])
async def test_an_expired_token_is_renewed(network, logins, refreshes, networks, collector):
    networks.write("Opus 5 is better than GPT-5.5", collector.ago(hours=1))
    networks.faults = expire_token(networks)
    assert (await collector.run(network)).last_error is None
    assert (networks.logins, networks.refreshes) == (logins, refreshes)
    assert await collector.tally() == Tally(1, 0, 0)


@pytest.mark.slow
async def test_bluesky_keeps_its_session_all_day(networks, collector):
    for hour in range(24):
        networks.token += hour % 2  # An access token lasts two hours.
        assert (await collector.run("bluesky")).last_error is None
        collector.clock.advance(hours=1)
    assert (networks.logins, networks.refreshes) == (1, 12)


async def test_bluesky_logs_in_again_when_the_refresh_fails(networks, collector):
    networks.faults = [*expire_token(networks), web.Response(status=400)]
    assert (await collector.run("bluesky")).last_error is None
    assert networks.logins == 2


async def test_reddit_is_told_who_runs_the_bot(networks, collector):
    await collector.run("reddit")
    [agent] = {request.headers["User-Agent"] for request in networks.requests}
    assert agent.startswith("python:sharprank:")
    assert agent.endswith(" (by /u/operator)")


async def test_reddits_bots_and_deleted_accounts_do_not_count(networks, collector):
    for author in ("AutoModerator", "[deleted]", "someone"):
        networks.write("Opus 5 is great", collector.ago(hours=1), author)
    await collector.run("reddit")
    assert await collector.tally() == Tally(1, 0, 0)


async def test_a_closed_subreddit_is_named_and_the_others_are_read(networks, collector):
    networks.write("Opus 5 is great", collector.ago(hours=1))
    networks.closed_subreddits = {"one", "two", "three"}
    for _ in range(2):
        status = await collector.run("reddit", subreddits=["one", "two", "three", "r/open"])
        assert status.last_error.startswith("r/one/")
        assert status.paused_until is None
        collector.clock.advance(hours=1)
    assert await collector.tally() == Tally(1, 0, 0)


async def test_reddit_closed_to_reading_is_backed_off(networks, collector):
    networks.closed_subreddits = {"models"}
    assert (await collector.run("reddit")).paused_until


def flood(networks, collector):
    for second in range(60):
        networks.write("Opus 5 and GPT-5.5 are great", collector.ago(seconds=60 + second))


@pytest.mark.slow
async def test_x_spreads_its_cap_over_the_day_and_never_passes_it(networks, collector):
    collector.clock.advance(hours=12, minutes=10)
    billed = []
    for _ in range(24):
        flood(networks, collector)
        status = await collector.run("x", daily_cap_usd=0.52)
        billed.append(networks.billed)
        collector.clock.advance(hours=1)
    assert (billed[11], billed[23]) == (50, 100)
    assert status.spent_today_usd == pytest.approx(0.5)
    assert status.last_error is None
    assert len({request.query["query"] for request in networks.requests}) == 2
    collector.clock.advance(hours=3)
    assert (await collector.run("x", daily_cap_usd=0.52)).spent_today_usd == pytest.approx(0.05)


async def test_x_counts_a_request_that_never_reported_back(networks, collector):
    async def crash(_request):
        run.cancel()

    collector.clock.advance(hours=11)
    networks.faults = [crash]
    run = asyncio.create_task(collector.run("x", daily_cap_usd=0.05))
    with pytest.raises(asyncio.CancelledError):
        await run
    assert (await collector.run("x", daily_cap_usd=0.05)).spent_today_usd == pytest.approx(0.05)
    assert len(networks.requests) == 1


async def test_x_pays_only_for_the_posts_returned(networks, collector):
    networks.write("Opus 5 is great", collector.ago(hours=1))
    networks.faults = [web.Response(status=429, headers={"Retry-After": "0"})]
    assert (await collector.run("x")).spent_today_usd == pytest.approx(0.005)


async def test_x_sends_nothing_with_no_budget_or_just_before_midnight(networks, collector):
    await collector.run("x", daily_cap_usd=0)
    collector.clock.advance(hours=12, seconds=-5)
    await collector.run("x")
    assert not networks.requests


async def test_xs_usage_cap_is_a_refusal(networks, collector):
    networks.faults = [web.json_response({"type": "problems/usage-capped"}, status=429)]
    status = await collector.run("x")
    assert "usage cap" in status.last_error
    assert (bool(status.paused_until), status.spent_today_usd) == (True, 0)


async def test_an_edited_long_post_on_x_counts_once_in_full(networks, collector):
    def version(*ids):
        note = {"text": "Opus 5 is what I tried today &amp; it is awful"}
        post = {"id": ids[-1], "edit_history_tweet_ids": ids, "text": "Opus 5", "note_tweet": note}
        return web.json_response({"data": [post], "meta": {}})

    networks.faults = [version("1"), version("1", "2")]
    await collector.run("x")
    assert await collector.tally() == Tally(0, 0, 1)


async def test_x_is_asked_for_post_fields_when_it_rejects_tweet_fields(networks, collector):
    networks.faults = [web.json_response({"detail": "[tweet.fields] is unknown"}, status=400)]
    assert (await collector.run("x")).last_error is None
    assert "post.fields" in networks.requests[-1].query


@needs_shared
@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("hn-search-by-date.json", "alignment evals"),
        ("reddit-search.json", "subscribed subs"),
        ("reddit-comments.json", "Sweet baby"),
        ("x-search-recent.json", "go away"),
        ("bluesky-search-posts.json", "Redistricting"),
    ],
)
async def test_recorded_replies_are_understood(file, words, networks, collector):
    config = collector.config("x")
    link = Connection(collector.client, config.social, collector.clock)
    network, logins = {
        "hn": (HackerNews(link, config.social.hackernews), 0),
        "reddit": (Reddit(link, config.social.reddit, SECRETS), 1),
        "x": (X(link, config, SECRETS, collector.database, collector.clock), 0),
        "bluesky": (Bluesky(link, config.social.bluesky, SECRETS, {}), 1),
    }[file.partition("-")[0]]
    recorded = json.loads((SHARED / "social" / file).read_bytes())
    networks.faults = [None] * logins + [web.json_response(recorded)]
    window = PostingSpan(datetime(2015, 1, 1, tzinfo=UTC), collector.clock.now())
    post = (await network.page("r/models/new", window, None)).posts[0]
    assert words in post.text
    assert window.since < post.posted_at <= window.until
