"""Real refreshes of changing sources, and what a chat is told."""

import asyncio
import json
import re
from datetime import date

import pytest

from bot.alerts import tracking
from bot.alerts.tracking import record_changes, record_opinion
from bot.chat.origin import Platform
from bot.config.sources import SourceKind
from bot.leaderboards import publishing
from bot.scheduling import refreshing
from scoring.perception import Choice
from storage import history, models
from tests.support.alerts import (
    NEWCOMER,
    SOURCES,
    Chats,
    altered,
    open_watched_bot,
    refresh,
    use_mirror,
)
from tests.support.fixture_sources import MODELS
from tests.support.harness import OWNER, member, moderator, open_bot, owner, text_of
from tests.support.shared import UPSTREAM, UPSTREAM_EARLIER, needs_shared

pytestmark = pytest.mark.slow

LONG_AGO = date(2020, 1, 1)
SOL_LEADS = altered(
    altered(model="gpt-5.6-sol", strength=0.99), model="claude-opus-5-5", strength=0.9
)


async def changes(bot, words="", kind=None):
    found = (await bot.data(f"changes {words}"))["changes"]
    return [change for change in found if kind in {None, change["kind"]}]


def without(*parts):
    def edit(files):
        for url in [url for url in files if any(part in url for part in parts)]:
            del files[url]

    return edit


def rescale_index(version):
    def edit(files):
        for url in [url for url in files if "artificialanalysis" in url]:
            text = files.pop(url).decode()
            if "/free" in url:
                page = json.loads(text.replace("4.1", str(version)))
                for entry in page["data"]:
                    entry["evaluations"]["artificial_analysis_intelligence_index"] *= 5 / 7
                files[url] = json.dumps(page).encode()

    return edit


@pytest.mark.parametrize("order", [tuple(SourceKind), tuple(reversed(SourceKind))])
async def test_replacing_the_starter_job_by_job_announces_nothing(tmp_path, order):
    async with open_watched_bot(tmp_path, ("arena", "models_dev", "openrouter")) as bot:
        await bot.ask("admin watch all", moderator())
        await record_opinion(bot.services)
        use_mirror(bot, (*MODELS, NEWCOMER))
        for kind in order:
            await refreshing.refresh(bot.services, [kind])
        assert await Chats(bot).texts() == []
        assert await changes(bot) == []


async def test_a_model_that_many_sources_add_is_announced_once(bot, chats):
    await refresh(bot, (*MODELS, NEWCOMER), without("arena"))
    [text] = await chats.texts()
    assert "🆕 Grok 5 is new from xAI: #3 overall, $3/$9" in text
    await refresh(bot, (*MODELS, NEWCOMER))
    await refresh(bot)
    await refresh(bot, (*MODELS, NEWCOMER))
    assert not any("🆕" in text for text in await chats.texts())


async def test_a_board_watch_hears_of_a_model_when_its_results_follow_its_price(bot, chats):
    await bot.ask("admin watch new models coding", moderator(group="20"))
    use_mirror(bot, (*MODELS, NEWCOMER))
    await refreshing.refresh(bot.services, [SourceKind.PRICES])
    [(address, reply)] = await chats.delivered()
    assert address.channel == "10"
    assert "Grok 5 is new from xAI: no results yet" in text_of(reply)
    await refreshing.refresh(bot.services, [SourceKind.SCORES])
    posts = {address.channel: text_of(reply) for address, reply in await chats.delivered()}
    assert "Grok 5 is new from xAI: #3 in coding" in posts["20"]
    assert "🆕" not in posts.get("10", "")


async def test_a_model_from_years_ago_is_not_new(bot, chats):
    old = NEWCOMER._replace(id="grok-2", name="Grok 2", released="2024-08-13", strength=0.1)
    await refresh(bot, (*MODELS, old))
    assert "grok-2" in bot.services.snapshot.catalogue.models
    assert await chats.texts() == []


async def test_many_changes_arrive_as_one_message_with_their_causes(bot, chats):
    await refresh(bot, (*altered(SOL_LEADS, model="kimi-k3", input=1.5, output=7.5), NEWCOMER))
    [text] = await chats.texts()
    assert "GPT-5.6 Sol now leads coding" in text
    assert "🆕 Grok 5" in text
    assert "Kimi K3 is 50% cheaper: $3/$15 → $1.50/$7.50" in text
    why = {move["model"]: move["why"] for move in await changes(bot, "coding", "move")}
    assert why["gpt-5.6-sol"]["cause"] == "own_score"
    assert why["grok-5"]["cause"] == "new_model"
    assert (why["kimi-k3"]["cause"], why["kimi-k3"]["model"]) == ("new_rival", "grok-5")
    on_cost = {move["model"]: move["why"] for move in await changes(bot, "cost", "move")}
    assert on_cost["kimi-k3"]["cause"] == "price"


async def test_own_results_and_ranks_enter_the_history(bot):
    await refresh(bot, altered(model="kimi-k3", strength=0.4), hours=24)
    database, number = bot.services.database, bot.services.snapshot.numbers["kimi-k3"]
    points = await history.ranks(database, number, "coding", LONG_AGO)
    assert [point.day for point in points] == [date(2026, 12, 1), date(2026, 12, 2)]
    shown = {row["model"]: row["place"] for row in (await bot.data("rank coding"))["rows"]}
    assert points[0].rank < points[1].rank == shown["kimi-k3"]
    moves = await history.benchmark_moves(database, number, LONG_AGO)
    assert {"swe_bench_verified", "arena_text"} <= {move.benchmark for move in moves}
    assert all(move.new < move.old for move in moves)
    listed = await bot.say("changes Kimi K3", member(platform=Platform.TERMINAL))
    assert re.search(r"SWE-bench Verified [\d.]+% → [\d.]+% on 2 Dec 2026", listed)


async def test_flapping_is_announced_once_and_corrected_once(bot, chats):
    flipped = altered(SOL_LEADS, model="grok-4.5", input=1, output=3)
    told = []
    for state in (flipped, MODELS, flipped, MODELS):
        await refresh(bot, state)
        told += await chats.texts()
    _, correction = told
    assert "Correction: Grok 4.5 costs $2/$6. The cut to $1/$3 did not hold." in correction
    assert re.search(
        "Correction: GPT-5.6 Sol does not lead coding.*Opus 5.5 leads again", correction
    )
    assert await changes(bot) == []
    bot.clock.advance(hours=73)
    await record_opinion(bot.services)
    assert await chats.texts() == []


async def test_a_return_long_afterwards_is_news_once_it_has_lasted(bot, chats):
    await refresh(bot, altered(SOL_LEADS, model="grok-4.5", input=1, output=3))
    await chats.texts()
    await refresh(bot, hours=121)
    assert await chats.texts() == []
    bot.clock.advance(hours=73)
    await record_opinion(bot.services)
    [text] = await chats.texts()
    assert "Claude Opus 5.5 now leads coding" in text
    assert "$2/$6" not in text


async def test_an_alert_that_is_corrected_before_it_goes_out_is_never_sent(bot, chats):
    await refresh(bot, altered(model="grok-4.5", input=1, output=3))
    await refresh(bot)
    assert await chats.texts() == []


async def test_a_new_model_that_its_sources_withdraw_is_corrected(bot, chats):
    await refresh(bot, (*MODELS, NEWCOMER))
    await chats.texts()
    await refresh(bot)
    await refresh(bot, hours=72)
    [text] = await chats.texts()
    assert "Correction: Grok 5 was announced as new" in text


async def test_a_price_a_thousand_times_too_low_waits_for_an_owner(bot, chats, caplog):
    slip = altered(model="kimi-k3", input=0.003, output=0.015)
    for _ in range(2):
        await refresh(bot, slip, without("openrouter"))
    assert await chats.texts() == []
    assert bot.services.snapshot.catalogue.models["kimi-k3"].official.input == 3
    held = "kimi-k3 at moonshotai went from $3/$15 to $0.003/$0.015"
    [(address, notice)] = chats.posts
    assert (address.channel, address.to_person) == (OWNER, True)
    assert held in text_of(notice)
    assert sum(held in message for message in caplog.messages) == 1
    for line in ("sources", "sources details", "sources models.dev", "admin status"):
        assert "Held" in await bot.say(line, owner(platform=Platform.TERMINAL))
    review = await bot.press(notice, "Review", owner())
    assert held in text_of(review)
    assert (await bot.ask("admin held accept all")).failed
    assert (await bot.ask("admin held accept 99", owner())).failed
    await bot.ask("admin held accept all", owner())
    [text] = await chats.texts()
    assert "$3/$15 → $0.003/$0.015" in text
    assert "Nothing is held" in await bot.say("admin held", owner())
    await refresh(bot)
    [text] = await chats.texts()
    assert "Correction: Kimi K3 costs $3/$15" in text


@pytest.mark.parametrize(
    "state", [MODELS[1:], (MODELS[0]._replace(id="nova-x", name="Nova X"), *MODELS[1:])]
)
async def test_a_leader_that_one_source_loses_or_renames_stays(tmp_path, state, monkeypatch):
    monkeypatch.setattr(
        "tests.support.fixture_sources.score", lambda m, _, a, b: round(a + (b - a) * m.strength, 4)
    )
    async with open_watched_bot(tmp_path, ("epoch",)) as bot:
        await refresh(bot)
        await bot.ask("admin watch all", moderator())
        chats = Chats(bot)
        await refresh(bot, state)
        assert await chats.texts() == []
        assert (await bot.data("rank coding"))["rows"][0]["model"] == "claude-opus-5.5"
        await refresh(bot, state, hours=48)
        assert "claude-opus-5.5" not in bot.services.snapshot.catalogue.models


@pytest.mark.parametrize("new_rules", [False, True])
async def test_an_upgrade_swallows_no_alert(bot, chats, monkeypatch, new_rules):
    monkeypatch.setattr(publishing, "scoring_code_digest", lambda: "newer")
    monkeypatch.setattr(tracking, "RULES_VERSION", tracking.RULES_VERSION + new_rules)
    await refresh(bot, altered(model="kimi-k3", input=1.5, output=7.5))
    [text] = await chats.texts()
    assert "Kimi K3 is 50% cheaper" in text


async def test_a_rise_or_a_tiny_cut_is_listed_but_not_announced(bot, chats):
    await refresh(bot, altered(altered(model="kimi-k3", output=30), model="gpt-5.6-sol", output=29))
    assert await chats.texts() == []
    assert "Kimi K3 is 65% dearer" in await bot.say("changes prices")
    assert len(await changes(bot, "prices")) == 2


async def test_an_outage_and_its_recovery_announce_nothing(bot, chats):
    await refresh(bot, edit=without("epoch", "arena", "models.dev"))
    await refresh(bot)
    assert await chats.texts() == []
    assert await changes(bot) == []


async def test_switching_a_source_on_or_off_announces_nothing(tmp_path, clock):
    others = [source for source in SOURCES if source != "arena"]
    async with open_watched_bot(tmp_path, others, clock=clock) as bot:
        await refresh(bot)
        await bot.ask("admin watch all", moderator())
    # Only Arena has the newcomer, and it would lead.
    with_newcomer = (*SOL_LEADS, NEWCOMER._replace(strength=1))
    for sources, cause in ((SOURCES, "board_added"), (others, "board_removed")):
        async with open_watched_bot(tmp_path, sources, clock=clock) as bot:
            await refresh(bot, with_newcomer, without("epoch", "models", "artificialanalysis"))
            assert await Chats(bot).texts() == []
            assert {m["why"]["cause"] for m in await changes(bot, "1 day", "move")} == {cause}
            clock.advance(days=2)


@pytest.mark.parametrize(("version", "cause"), [(4.1, "rescaled"), (4.2, "new_edition")])
async def test_a_rescaled_index_is_no_nerf_and_no_news(bot, chats, version, cause):
    await refresh(bot, edit=rescale_index(version))
    assert await chats.texts() == []
    assert cause in {change["cause"] for change in await changes(bot, kind="revision")}
    number = bot.services.snapshot.numbers["claude-opus-5.5"]
    assert await history.benchmark_moves(bot.services.database, number, LONG_AGO) == []


async def test_an_alias_announces_nothing_and_watches_follow_it(bot, chats):
    await bot.ask("admin watch prices kimi k3", moderator(group="20"))
    await models.add_alias(bot.services.database, "kimi-k3", "kimi-k3-thinking-max-2")
    await record_changes(bot.services)
    assert "kimi-k3" not in bot.services.snapshot.catalogue.models
    assert await chats.texts() == []
    assert await changes(bot, kind="arrival") == []
    await refresh(bot, altered(model="kimi-k3", input=1, output=5))
    assert {address.channel for address, _ in await chats.delivered()} == {"10", "20"}


async def test_new_weights_are_named_as_the_cause_and_not_announced(data_dir):
    blend = {"ranking": {"cost": {"blend": {"cache_read": 0, "input": 1, "output": 0}}}}
    async with open_watched_bot(data_dir, overrides=blend) as bot:
        await bot.ask("admin watch all", moderator())
        await record_changes(bot.services)
        assert {move["why"]["cause"] for move in await changes(bot, kind="move")} == {"config"}
        assert await Chats(bot).texts() == []


async def test_two_processes_record_one_change_once(bot, chats, data_dir):
    async with open_watched_bot(data_dir, clock=bot.clock) as terminal:
        await refresh(terminal, (*MODELS, NEWCOMER))
        # The running bot has not caught up, and must not see the change in reverse.
        await asyncio.gather(record_opinion(bot.services), record_changes(terminal.services))
    [text] = await chats.texts()
    assert text.count("🆕 Grok 5") == 1
    assert await bot.services.database.rows(
        "SELECT count(*) FROM changes WHERE model = 'grok-5' AND board = 'coding'"
    ) == [(1,)]


async def cast(bot, model, choices, group="10", first_voter=0):
    number = bot.services.snapshot.numbers[model]
    await asyncio.gather(
        *(
            bot.services.ballot_box.cast(first_voter + n, number, f"discord:{group}", choice)
            for n, choice in enumerate(choices)
        )
    )


@pytest.mark.parametrize(("groups", "told"), [(["10"], {"10"}), (["10", "11", "12"], {"10", "20"})])
async def test_a_verdict_is_told_once_and_a_local_one_only_locally(bot, groups, told):
    for group in ("10", "20"):
        await bot.ask("admin watch nerfs", moderator(group=group))
    chats = Chats(bot)
    for day in range(16):
        bot.clock.advance(days=1)
        usual = [Choice.SHARP] * 8 + [Choice.NORMAL] * 3 + [Choice.NERFED]
        for group in groups:
            choices = usual if day < 13 else [Choice.NERFED] * 10 + [Choice.NORMAL] * 2
            await cast(bot, "kimi-k3", choices, group, int(group) * 10_000 + day * 100)
    await record_opinion(bot.services)
    posts = await chats.delivered()
    assert {address.channel for address, _ in posts} == told
    words = "to voters here\n" if len(groups) == 1 else "to voters\n"
    assert all(f"Kimi K3 feels nerfed {words}" in text_of(reply) for _, reply in posts)
    assert ("nerfed to" in await bot.say("changes", member(group="20"))) == ("20" in told)
    bot.clock.advance(hours=1)
    await record_opinion(bot.services)
    assert await chats.texts() == []


@needs_shared
async def test_real_data_a_month_apart(tmp_path):
    async with open_bot(tmp_path) as bot:
        await bot.ask("admin watch all", moderator())
        chats = Chats(bot)
        await record_opinion(bot.services)
        await bot.refresh(UPSTREAM_EARLIER)
        assert await chats.texts(86_400) == []
        known = set(bot.services.snapshot.catalogue.models)
        await bot.refresh(UPSTREAM)
        [text] = await chats.texts()
        assert "🆕 Claude " in text
        assert "now leads" in text
        assert "GPT-5.6 Luna is 80% cheaper" in text
        assert len(list(filter(None, text.splitlines()))) <= 12
        assert len(text) <= 650
        new = {change["model"] for change in await changes(bot, "models")}
        assert {"kimi-k3", "claude-opus-5", "claude-opus-5.5", "gpt-6-astra"} <= new
        assert new.isdisjoint({*known, "claude-2", "nemotron-3-ultra", "vicuna-7b-v1.3"})
        await bot.refresh(UPSTREAM)
        assert await chats.texts() == []
