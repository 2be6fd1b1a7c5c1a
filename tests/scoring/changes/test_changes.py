from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import msgspec
import pytest

from scoring.changes.arrivals import lookalikes, new_models
from scoring.changes.benchmarks import compare_benchmarks
from scoring.changes.damping import Damper
from scoring.changes.events import Cause, Lead, Move, Why, net
from scoring.changes.observation import observe
from scoring.records import Unit
from tests.support.catalogue_inputs import catalogue_of, row

NOW = datetime(2026, 12, 1, tzinfo=UTC)
NAMES = [f"gpt-{number}" for number in range(3, 11)]


def look(values, names=NAMES, unit=None):
    catalogue = catalogue_of(
        *(row(name, value) for name, value in zip(names, values, strict=False))
    )
    if unit:
        catalogue.benchmarks["gpqa"] = replace(catalogue.benchmarks["gpqa"], unit=unit)
    return observe(catalogue, [], "", set(), date(2026, 12, 1)), catalogue


def compared(old, new, unit=None):
    after, catalogue = look(new, unit=unit)
    found = compare_benchmarks(look(old)[0], after, catalogue)
    return [move.model for move in found.moves], list(found.feeds.values())


RATINGS = [1200, 1250, 1300, 1350, 1400, 1450]


@pytest.mark.parametrize(
    ("old", "new", "unit", "expected"),
    [
        ([70, 56], [50, 40], None, ([], [Cause.RESCALED])),
        ([70, 56, 40], [60, 56, 40], None, (["gpt-3"], [])),
        (RATINGS, [1201, 1249, 1302, 1351, 1399, 1451], Unit.RATING, ([], [])),
        (RATINGS, [1201, 1249, 1302, 1351, 1399, 1410], Unit.RATING, (["gpt-8"], [])),
        (RATINGS, [value - 100 for value in RATINGS], Unit.RATING, ([], [Cause.RESCALED])),
    ],
)
def test_a_models_own_move_is_told_from_the_boards(old, new, unit, expected):
    assert compared(old, new, unit) == expected


def test_a_new_name_with_a_vanished_models_results_is_a_rename():
    before, _ = look([71.3, 50], ["grok-4", "gpt-5"])
    assert lookalikes(before, look([71.3, 50], ["grok-5", "gpt-5"])[0]) == {"grok-4": "grok-5"}
    assert lookalikes(before, look([80, 50], ["grok-5", "gpt-5"])[0]) == {}


def test_endless_flapping_is_announced_once(config):
    damper, told, states = Damper(), [], ("a", "b")
    for step in range(200):
        now = NOW + timedelta(hours=12 * step)
        lead = Lead(states[1], "coding", states[0], Why(Cause.OWN_SCORE))
        damper.offer("coding", states, lead, now, config.alerts)
        told += damper.release(now, config.alerts)
        states = states[::-1]
    assert [lead.model for lead in told] == ["b"]


def test_the_damper_forgets_what_has_long_been_still(config):
    damper = Damper()
    damper.offer("coding", ("a", "b"), None, NOW, config.alerts)
    assert damper.release(NOW + timedelta(days=15), config.alerts) == []
    assert damper.subjects == {}


def test_a_net_move_has_the_cause_of_its_largest_step_that_way():
    steps = [(9, 3, Cause.OWN_SCORE), (3, 12, Cause.NEW_RIVAL), (12, 11, Cause.VOTES)]
    moves = [Move("a", "coding", old, new, Why(cause)) for old, new, cause in steps]
    assert net(moves) == [Move("a", "coding", 9, 11, Why(Cause.NEW_RIVAL))]
    assert net([*moves, Move("a", "coding", 11, 9, Why(Cause.VOTES))]) == []


def test_on_a_new_benchmark_an_undated_model_is_new_only_among_the_best(config):
    before, _ = look([70, 60, 50], ["gpt-5", "gpt-4", "gpt-3"])
    order = ["gpt-5", "grok-9", "gpt-4", "grok-1", "gpt-3"]
    after, catalogue = look([70, 65, 60, 55, 50], order)
    after = msgspec.structs.replace(after, strongest=tuple(order))
    before = msgspec.structs.replace(before, feeds=dict.fromkeys(before.feeds, frozenset({"hle"})))
    settings = config.alerts.model_copy(update={"listed_ranks": 2})
    assert new_models(before, after, catalogue, before.results, settings) == ["grok-9"]
