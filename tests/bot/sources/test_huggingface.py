import pytest
from aiohttp import web

from bot.sources.fetcher import Fetcher
from bot.sources.http import open_client
from bot.sources.sizes.huggingface import SOURCE, ask_the_hub, parse
from storage import hub_counts, state
from tests.support.harness import open_bot
from tests.support.local_models import hub_reply, write_local_mirror
from tests.support.loopback import LoopbackServer
from tests.support.shared import UPSTREAM_LATER, needs_shared

COUNT = 7_000_000_000


class Hub(LoopbackServer):
    """A repository's name says how it answers."""

    def __init__(self, config, database, clock):
        super().__init__()
        self.config, self.database, self.clock = config, database, clock
        self.asked = []

    def routes(self):
        return [web.get("/lab/{name}", self.answer)]

    async def answer(self, request):
        name = request.match_info["name"]
        self.asked.append(name)
        if name[:3].isdecimal():
            return web.Response(status=int(name[:3]), headers={"Retry-After": "3600"})
        return web.Response(body=b"<html>" if name == "html" else hub_reply(name, BF16=COUNT))

    async def ask(self, *models, **settings):
        """Returns the names that were requested."""
        self.asked = []
        changes = {"url": f"http://127.0.0.1:{self.port}", "pause_seconds": 0, **settings}
        hub = self.config.local.huggingface.model_copy(update=changes)
        async with open_client(self.config) as client:
            fetcher = Fetcher(SOURCE, client, self.database, self.clock, self.config.sources.http)
            await ask_the_hub(fetcher, hub, [[f"lab/{n}" for n in m.split()] for m in models])
        return self.asked


@pytest.fixture
async def hub(config, database, clock):
    async with Hub(config, database, clock) as server:
        yield server


async def test_a_count_is_asked_for_once_and_a_miss_again_after_a_month(hub, database, clock):
    assert await hub.ask("401 fox spare", "404") == ["401", "fox", "404"]
    assert (await hub_counts.figures(database)).counts == {"lab/fox": COUNT}
    assert await hub.ask("401 fox", "404") == []
    clock.advance(days=31)
    assert await hub.ask("fox", "404") == ["404"]


async def test_a_refresh_asks_for_a_few_and_the_next_carries_on(hub):
    assert await hub.ask("a", "b", "c", requests_per_refresh=2) == ["a", "b"]
    assert await hub.ask("a", "b", "c", requests_per_refresh=2) == ["c"]


async def test_a_request_to_slow_down_is_obeyed_and_is_no_miss(hub, database):
    assert await hub.ask("429", "fox") == ["429"]
    assert await hub.ask("fox") == []
    assert await hub_counts.load(database) == {}


async def test_one_bad_reply_holds_up_nothing_but_several_end_the_run(hub):
    assert await hub.ask("html", "fox") == ["html", "fox"]
    assert await hub.ask("html", "400a", "400b", "owl") == ["html", "400a", "400b"]


async def test_a_damaged_answer_is_asked_for_again(hub, database):
    await state.put(database, "huggingface.answer.lab/fox", "{")
    assert await hub.ask("fox") == ["fox"]


@pytest.mark.parametrize(
    "body",
    [b'{"id": "a/b"}', hub_reply("a/b", BF16=5), hub_reply("a/b", BF16=10**9, I32=10**10)],
    ids=["no tensors", "absurd", "packed weights"],
)
def test_a_total_that_is_no_parameter_count_is_not_used(body):
    assert parse(body) is None


@needs_shared
def test_real_replies():
    files = sorted((UPSTREAM_LATER / "huggingface").glob("*.json"))
    assert [round(parse(file.read_bytes()) / 1e9) for file in files] == [427, 311, 69]


@pytest.mark.slow
async def test_one_refresh_gives_sizes_that_survive_a_restart(tmp_path):
    async with open_bot(tmp_path / "data") as bot:
        assert bot.services.snapshot.sizes["glm-5.2"].source == "epoch"
        await bot.refresh(write_local_mirror(tmp_path / "mirror"))
        sizes = bot.services.snapshot.sizes
        # What the mirror lacks is still to be asked of the real site.
        assert list(await hub_counts.load(bot.services.database)) == ["moonshotai/Kimi-K3"]
    assert (sizes["kimi-k3"].total_b, sizes["kimi-k3"].source) == (2800, "huggingface")
    assert (sizes["qwen3.8-27b"].total_b, sizes["qwen3.8-27b"].source) == (27.8, "llm_stats")
    assert sizes["glm-5.2"].source == "epoch"
    assert "glm-5.3-flash" not in sizes
    async with open_bot(tmp_path / "data") as bot:
        assert bot.services.snapshot.sizes == sizes
