"""The real client against servers on loopback."""

import asyncio
import gzip
import json
import time
from contextlib import AsyncExitStack

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.errors import UserError
from bot.sources.http import open_client
from bot.sources.refresh import refresh_sources
from tests.support.payloads import aa_model, aa_page

TABLE = b"Models,Data Source,Overall\nA,TIGER-Lab,0.5\n"
QUICK = {"first_wait_seconds": 0.01, "longest_wait_seconds": 2}
AA_PAGE = aa_page([aa_model("A", 60, hle=0.4)])


@pytest.fixture
async def serve():
    """Start a server that gives each answer in turn, then repeats the last."""
    async with AsyncExitStack() as stack:

        async def start(*answers):
            requests = []

            async def handle(request):
                requests.append(request)
                answer = answers[min(len(requests), len(answers)) - 1]
                return await answer(request) if callable(answer) else web.Response(**answer)

            server = await stack.enter_async_context(RawTestServer(handle))
            return str(server.make_url("/data")), requests

        yield start


async def fetch(trial, **transports):
    async with open_client(trial.config, **transports) as client:
        arguments = (trial.database, trial.config, trial.secrets, trial.clock, client)
        [outcome] = (await refresh_sources(*arguments)).outcomes
    return outcome


async def hang(request):
    await asyncio.Event().wait()


async def drip(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(b"x")
        await asyncio.sleep(0.01)


async def flood(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(b"x" * 65536)


async def cut(request):
    response = web.StreamResponse(headers={"Content-Length": str(len(TABLE))})
    await response.prepare(request)
    await response.write(TABLE[:-3])
    request.transport.close()
    return response


async def test_passing_failures_are_retried(trial, serve):
    url, requests = await serve({"status": 500}, cut, {"body": TABLE})
    assert (await fetch(trial("mmlu_pro", url=url, http=QUICK))).ok
    assert len(requests) == 3
    assert requests[0].headers["User-Agent"].startswith("sharprank")


@pytest.mark.parametrize(("status", "attempts"), [(500, 3), (429, 3), (404, 1), (403, 1)])
async def test_retries_are_bounded_and_the_old_data_stays(trial, serve, status, attempts):
    url, requests = await serve({"body": TABLE}, {"status": status})
    source = trial("mmlu_pro", url=url, http=QUICK)
    await fetch(source)
    assert (await fetch(source)).summary == f"failed: results: HTTP {status}"
    assert len(requests) == 1 + attempts
    assert await source.values("mmlu_pro") == {"A": 50}


@pytest.mark.slow
async def test_a_short_retry_after_is_waited_out(trial, serve):
    url, _ = await serve({"status": 429, "headers": {"Retry-After": "1"}}, {"body": TABLE})
    started = time.monotonic()
    assert (await fetch(trial("mmlu_pro", url=url, http=QUICK))).ok
    assert time.monotonic() - started >= 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "3600"},
        {"Retry-After": "Tue, 01 Dec 2026 13:00:00 GMT"},
        {"RateLimit": '"api";r=9;t=9000, "resolvers";r=0;t=3600'},
    ],
)
async def test_a_long_wait_binds_later_refreshes(trial, serve, clock, headers):
    url, requests = await serve({"status": 429, "headers": headers}, {"body": TABLE})
    source = trial("mmlu_pro", url=url, http=QUICK)
    await fetch(source)
    clock.advance(minutes=59)
    assert "pause until 13:00 UTC" in (await fetch(source)).summary
    assert len(requests) == 1
    clock.advance(minutes=2)
    assert (await fetch(source)).ok


@pytest.mark.parametrize(
    ("answer", "limit"), [(hang, "timeout_seconds"), (drip, "deadline_seconds")]
)
async def test_hanging_and_dripping_servers_time_out(trial, serve, answer, limit):
    url, _ = await serve(answer)
    source = trial("mmlu_pro", url=url, http={limit: 0.2, "attempts": 1})
    assert (await fetch(source)).summary == "failed: results: timed out"


@pytest.mark.parametrize(
    "answer",
    [
        flood,
        {"body": b"x" * 2_000_000},
        {"body": gzip.compress(b"x" * 20_000_000), "headers": {"Content-Encoding": "gzip"}},
    ],
)
async def test_downloads_are_capped_compressed_or_not(trial, serve, answer):
    url, requests = await serve(answer)
    outcome = await fetch(trial("mmlu_pro", url=url, http={"download_megabytes": 1}))
    assert "over the limit of 1 MB" in outcome.summary
    assert len(requests) == 1


async def test_a_dead_host_is_not_asked_for_every_board(trial, serve):
    url, requests = await serve({"status": 503})
    await fetch(trial("llm_stats", url=url, http=QUICK))
    assert len(requests) == 6


async def test_an_unchanged_file_is_not_downloaded_again(trial, serve, clock):
    headers = {"ETag": '"v1"', "Last-Modified": "Mon, 30 Nov 2026 00:00:00 GMT"}
    packed = {"body": gzip.compress(TABLE), "headers": headers | {"Content-Encoding": "gzip"}}
    url, requests = await serve(packed, {"status": 304})
    source = trial("mmlu_pro", url=url)
    await fetch(source)
    clock.advance(hours=12)
    assert (await fetch(source)).ok
    assert requests[1].headers["If-None-Match"] == '"v1"'
    assert requests[1].headers["If-Modified-Since"] == headers["Last-Modified"]
    assert (await source.rows("mmlu_pro"))["A"].fetched_at == clock.now()


async def test_a_broken_body_is_never_the_basis_of_a_conditional_request(trial, serve):
    url, requests = await serve({"body": TABLE[:-8], "headers": {"ETag": '"v1"'}}, {"body": TABLE})
    source = trial("mmlu_pro", url=url)
    assert [(await fetch(source)).ok for _ in range(2)] == [False, True]
    assert "If-None-Match" not in requests[1].headers


async def test_the_key_does_not_follow_a_redirect_and_is_not_recorded(trial, serve, tmp_path):
    elsewhere, seen_elsewhere = await serve({"body": AA_PAGE})
    moved = {"status": 302, "headers": {"Location": f"{elsewhere}?signature=private"}}
    url, seen_at_home = await serve(moved)
    source = trial("artificial_analysis", url=url)
    folder = tmp_path / "recording"
    recorded = await fetch(source, record=folder)
    assert [request.headers["x-api-key"] for request in seen_at_home] == ["key", "key"]
    assert not any("x-api-key" in request.headers for request in seen_elsewhere)
    routes = json.loads((folder / "routes.json").read_text())
    assert routes.keys() == {f"{url}/free?page=1", f"{url}?page=1"}
    assert {(folder / name).read_bytes() for name in routes.values()} == {AA_PAGE}
    assert (await fetch(source, mirror=folder)).summary == recorded.summary == "2 rows on 2 boards"
    assert len(seen_at_home) == 2


async def test_a_recording_holds_the_body_even_when_it_is_cached(trial, serve, tmp_path):
    url, requests = await serve({"body": TABLE, "headers": {"ETag": '"v1"'}})
    source = trial("mmlu_pro", url=url)
    await fetch(source)
    await fetch(source, record=tmp_path / "recording")
    assert "If-None-Match" not in requests[1].headers
    assert (await fetch(source, mirror=tmp_path / "recording")).ok


async def test_a_redirect_loop_ends(trial, serve):
    url, _ = await serve({"status": 302, "headers": {"Location": "/data"}})
    assert "too many redirects" in (await fetch(trial("mmlu_pro", url=url))).summary


async def test_a_free_key_gets_the_index_and_no_error(trial, serve):
    url, _ = await serve({"body": AA_PAGE}, {"status": 403})
    outcome = await fetch(trial("artificial_analysis", url=url))
    assert (outcome.problems, outcome.notes) == ([], ["the index's components need a Pro key"])


async def test_the_daily_quota_counts_retries_and_earlier_refreshes(trial, serve, clock):
    url, requests = await serve({"status": 500}, {"body": AA_PAGE})
    source = trial("artificial_analysis", url=url, daily_requests=4, http=QUICK)
    await fetch(source)
    clock.advance(hours=23)
    assert (await fetch(source)).problems == ["Pro: the quota of 4 requests a day is used up"]
    assert len(requests) == 4
    clock.advance(hours=1)
    assert (await fetch(source)).problems == []


@pytest.mark.parametrize("routes", [None, "[1]", "{", '{"https://example.com/": 3}'])
async def test_a_folder_that_is_no_mirror_is_named(config, tmp_path, routes):
    if routes:
        (tmp_path / "routes.json").write_text(routes)
    with pytest.raises(UserError, match=r"routes\.json"):
        async with open_client(config, mirror=tmp_path):
            pass
