"""Wrong but plausible data waits for a second source, time or an owner."""

import pytest

from bot.config.loading import load_config
from bot.config.secrets import Secrets
from bot.config.sources import SOURCES
from bot.sources.evidence import load_evidence
from bot.sources.refresh import accept_shrink
from bot.sources.status import held_changes
from storage import source_holds
from tests.support import payloads
from tests.support.mirror import refresh_from, write_routes
from tests.support.payloads import csv_bytes, json_bytes

pytestmark = pytest.mark.slow

ON = {"models_dev", "openrouter", "mmlu_pro", "llm_stats"}
SCORES = {f"model-{n}": round(0.9 - n / 100, 2) for n in range(41)}
OTHER_PRICES = {f"other-{n}": (1 + n, 4 + n) for n in range(5)}


class World:
    """Two sources of prices and two of one benchmark. What a test does not give, fails."""

    def __init__(self, database, clock, folder):
        self.config = load_config(overrides={"sources": {s: {"enabled": s in ON} for s in SOURCES}})
        self.database, self.clock, self.folder = database, clock, folder

    async def fetch(self, hours=1, price=None, router=None, scores=None, copy=None, **more):
        sources, files = self.config.sources, {}
        if price is not None:
            prices = more.get("others", OTHER_PRICES) | (
                {"claude-opus-5-5": price} if price else {}
            )
            models = {
                name: {"id": name, "cost": {"input": rates[0], "output": rates[1]}}
                for name, rates in prices.items()
            }
            provider = more.get("provider", "anthropic")
            files[sources.models_dev.url] = json_bytes({provider: {"models": models}})
        if router:
            listings = [
                payloads.openrouter_listing(f"anthropic/{name}", *(str(r / 1e6) for r in rates))
                for name, rates in (OTHER_PRICES | {"claude-opus-5.5": router}).items()
            ]
            files[sources.openrouter.url] = json_bytes({"data": listings})
        if scores:
            rows = [{"Models": m, "Overall": v, "Data Source": "x"} for m, v in scores.items()]
            files[sources.mmlu_pro.url] = csv_bytes(rows)
        if copy:
            entries = [payloads.llm_stats_entry(*pair) for pair in copy.items()]
            files[f"{sources.llm_stats.url}/mmlu-pro"] = payloads.llm_stats_bytes(entries)
        self.clock.advance(hours=hours)
        await refresh_from(write_routes(self.folder, files), self.database, self.config, self.clock)

    async def evidence(self):
        return await load_evidence(self.database, self.config, Secrets())

    async def offer(self):
        offers = (await self.evidence()).offers
        return next((o for o in offers if o.source_name == "claude-opus-5-5" and o.input), None)

    async def price(self):
        offer = await self.offer()
        return offer and (offer.input, offer.output)

    async def scores(self):
        rows = [row for row in (await self.evidence()).rows if row.source == "mmlu_pro"]
        return {row.source_name: round(row.value / 100, 6) for row in rows}

    async def held(self):
        return [hold.detail for hold in await held_changes(self.database, self.config, Secrets())]


@pytest.fixture
async def world(database, clock, tmp_path):
    world = World(database, clock, tmp_path / "mirror")
    await world.fetch(price=(4, 20), router=(4, 20), scores=SCORES)
    return world


def scaled(change):
    return {model: round(change(value), 6) for model, value in SCORES.items()}


def without(*numbers):
    return {model: v for n, (model, v) in enumerate(SCORES.items()) if n not in numbers}


@pytest.mark.parametrize("price", [(2, 10), (0.8, 4), (20, 100)])
async def test_a_cut_of_up_to_80_percent_is_believed_at_once(world, price):
    await world.fetch(price=price)
    assert (await world.price(), await world.held()) == (price, [])


@pytest.mark.parametrize("price", [(0.004, 0.02), (0.004, 20), (4, 0.02), (0.19, 0.9)])
async def test_time_never_confirms_a_cut_of_over_95_percent(world, price):
    seen = world.clock.now()
    for hours in (1, 24 * 30):
        await world.fetch(hours, price=price, router=(4, 20))
        assert await world.price() == (4, 20)
    assert (await world.offer()).observed_at == seen
    assert await world.held() == [
        f"claude-opus-5-5 at anthropic went from $4/$20 to ${price[0]}/${price[1]}"
    ]
    await world.fetch(price=(4, 20))
    assert await world.held() == []
    assert (await world.offer()).observed_at == world.clock.now()


@pytest.mark.parametrize("price", [(0.4, 2), (4000, 20_000)])
async def test_a_steep_change_is_believed_once_a_fetch_finds_that_it_has_lasted(world, price):
    await world.fetch(price=price)
    await world.fetch(23, price=price, others=OTHER_PRICES | {"new": (1, 1)})
    await world.fetch(48)
    assert await world.price() == (4, 20)
    await world.fetch(price=price)
    assert (await world.price(), await world.held()) == (price, [])


async def test_a_held_cut_that_deepens_is_no_longer_confirmed_by_time(world):
    await world.fetch(price=(0.4, 2))
    await world.fetch(price=(0.04, 0.2))
    await world.fetch(100, price=(0.04, 0.2))
    assert await world.price() == (4, 20)


async def test_a_second_source_confirms_any_cut(world):
    await world.fetch(price=(0.04, 0.2), router=(2, 10))
    assert await world.price() == (4, 20)
    await world.fetch(router=(0.04, 0.2))
    assert (await world.price(), await world.held()) == ((0.04, 0.2), [])


async def test_one_list_s_copy_of_the_other_confirms_nothing(world):
    await world.fetch(price=(4, 20), provider="openrouter")
    await world.fetch(price=(0.04, 0.2), provider="openrouter", router=(0.04, 0.2))
    assert await world.held() == [
        "anthropic/claude-opus-5.5 at openrouter went from $4/$20 to $0.04/$0.2"
    ]


async def test_an_owner_confirms_a_cut_and_the_old_price_may_come_straight_back(world):
    await world.fetch(price=(0.04, 0.2))
    accepted = await accept_shrink(
        world.database, world.config, "models_dev", now=world.clock.now()
    )
    assert (accepted, await world.price()) == (["prices"], (0.04, 0.2))
    await world.fetch(price=(4, 20))
    assert (await world.price(), await world.held()) == ((4, 20), [])
    await world.fetch(121, price=(4, 20))
    assert await source_holds.load(world.database) == []


@pytest.mark.parametrize("lost", [(), (0, 0)])
async def test_an_offer_outlives_a_short_absence_with_its_date(world, lost):
    seen = world.clock.now()
    await world.fetch(price=lost)
    offer = await world.offer()
    assert (offer.input, offer.vanished, offer.observed_at) == (4, True, seen)
    assert await world.held() == []
    await world.fetch(72, price=lost)
    assert await world.offer() is None


async def test_an_offer_that_comes_back_too_low_is_held(world):
    await world.fetch(price=())
    await world.fetch(price=(0.004, 0.02))
    assert (await world.price(), (await world.offer()).vanished) == ((4, 20), False)


async def test_a_whole_price_list_that_moves_is_one_hold(world):
    others = {name: (a / 10, b / 10) for name, (a, b) in OTHER_PRICES.items()}
    await world.fetch(price=(0.4, 2), others=others)
    assert (await world.price(), len(await world.held())) == ((4, 20), 1)


@pytest.mark.parametrize("change", [lambda v: v / 10, lambda v: 1 - v, lambda v: 1])
async def test_time_never_confirms_a_board_that_cannot_be_real(world, change):
    for hours in (12, 24 * 30):
        await world.fetch(hours, scores=scaled(change))
        assert await world.scores() == SCORES
    await accept_shrink(world.database, world.config, "mmlu_pro", now=world.clock.now())
    assert await world.scores() == scaled(change)


@pytest.mark.parametrize("change", [lambda v: v + 0.09, lambda v: v / 2])
async def test_a_board_whose_scores_all_move_together_is_held(world, change):
    before = await world.evidence()
    for hours in (12, 60):
        await world.fetch(hours, scores=scaled(change))
        assert (await world.evidence()).rows == before.rows
    [detail] = await world.held()
    assert "all moved together" in detail
    await world.fetch(12, scores=scaled(change))
    assert await world.scores() == scaled(change)


@pytest.mark.parametrize("scores", [scaled(lambda v: v + 0.01), SCORES | {"model-3": 0.2}])
async def test_a_small_drift_and_one_model_s_fall_are_believed(world, scores):
    await world.fetch(scores=scores)
    assert (await world.scores(), await world.held()) == (scores, [])


async def test_a_second_source_confirms_a_board_s_new_scale(world):
    halved = scaled(lambda v: v / 2)
    await world.fetch(scores=halved, copy=SCORES)
    assert await world.scores() == SCORES
    await world.fetch(copy=halved)
    assert (await world.scores(), await world.held()) == (halved, [])


async def test_results_outlive_a_short_absence_each_by_its_own_time(world):
    seen = world.clock.now()
    await world.fetch(scores=without(*range(7)))
    assert (await world.scores(), await world.held()) == (SCORES, ["model-0 and 6 more vanished"])
    times = {row.source_name: row.fetched_at for row in (await world.evidence()).rows}
    assert (times["model-0"], times["model-7"]) == (seen, world.clock.now())
    await world.fetch(24, scores=without(1, 40))
    assert (await world.scores(), await world.held()) == (SCORES, ["model-1 vanished"])
    await world.fetch(24, scores=without(1, 40))
    assert (await world.scores(), await world.held()) == (without(1), [])


async def test_a_renamed_row_keeps_its_name_until_the_new_one_has_lasted(world):
    renamed = without(0) | {"mystery": 0.9}
    await world.fetch(scores=renamed)
    assert (await world.scores(), await world.held()) == (SCORES, ["model-0 is now called mystery"])
    await world.fetch(48, scores=renamed)
    assert await world.scores() == renamed


@pytest.mark.parametrize("new_name", [{}, {"mystery": 0.9}])
async def test_a_second_source_confirms_a_rename_or_an_absence(world, new_name):
    await world.fetch(scores=SCORES, copy=SCORES)
    changed = without(0) | new_name
    await world.fetch(scores=changed, copy=changed)
    assert (await world.scores(), await world.held()) == (changed, [])


async def test_weeks_of_change_at_once_are_believed_but_for_the_deepest_cuts(world):
    grown = without(0) | {f"new-{n}": 0.911 + n / 100 for n in range(5)}
    others = OTHER_PRICES | {"other-0": (0.1, 0.4)} | {f"new-{n}": (1, 2) for n in range(5)}
    await world.fetch(scores=grown, price=(0.004, 0.02), others=others)
    assert (await world.scores()).keys() == grown.keys()
    assert [detail.split()[0] for detail in await world.held()] == ["claude-opus-5-5"]
