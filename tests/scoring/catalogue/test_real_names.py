from dataclasses import replace

import pytest

from benchmarks.identity import TARGET, disagreements, match_versions, read_groups
from bot.sources.starter import starter_evidence
from scoring.catalogue.build import build_catalogue
from scoring.identity.succession import successors
from scoring.lookup import ModelFinder
from tests.support.mirror import evidence_from
from tests.support.shared import SHARED, UPSTREAM, needs_shared

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def starter(config):
    return build_catalogue(starter_evidence(config), config.catalogue)


@pytest.fixture(scope="module")
def evidence():
    return evidence_from(UPSTREAM)


@pytest.fixture(scope="module")
def live(evidence, config):
    return build_catalogue(evidence, config.catalogue)


@pytest.mark.parametrize("which", ["starter", pytest.param("live", marks=needs_shared)])
def test_every_name_and_id_finds_its_own_model(which, request):
    catalogue = request.getfixturevalue(which)
    finder = ModelFinder(catalogue)
    for model in catalogue.models.values():
        assert finder.find(model.name).model == finder.find(model.id.upper()).model == model.id


@needs_shared
def test_the_matcher_agrees_with_epochs_grouping(evidence, config):
    groups = read_groups(UPSTREAM)
    models = match_versions(set(groups), evidence, config.catalogue)
    same, apart, merged = disagreements(groups, models)
    assert merged == []
    assert 1 - len(apart) / len(same) >= TARGET


@needs_shared
@pytest.mark.parametrize(
    "model", ["claude-opus-5", "gpt-5.6-sol", "gemini-3.1-pro", "kimi-k3", "deepseek-v4-pro"]
)
def test_flagships_join_across_sources(live, model):
    sources = {result.row.source for result in live.results if result.model == model}
    assert {"arena", "epoch", "livebench", "llm_stats"} <= sources
    assert live.models[model].official


@needs_shared
def test_a_successor_keeps_the_rows_of_the_starter_model(starter, live, config):
    known = {model.id: model.name for model in starter.models.values()}
    moved = successors(known, live, config.catalogue, {})
    assert moved
    for old, new in moved.items():
        before = {r.row.source_name for r in starter.results if r.model == old}
        assert {r.model for r in live.results if r.row.source_name in before} <= {new.id}


@needs_shared
def test_arenas_display_names_keep_the_ids_that_its_slugs_had(config):
    wider = SHARED / "upstream-wider"
    evidence = evidence_from(wider)
    slugs = [row for row in evidence.rows if row.benchmark == "arena_hard_prompts"]
    lines = (wider / "arena" / "text-names-2026-11-11.txt").read_text("utf-8").splitlines()
    shown = [replace(slugs[0], source_name=line.split("|")[0], maker=None) for line in lines]
    others = [row for row in evidence.rows if row.source != "arena"]

    def ids(rows):
        catalogue = build_catalogue(replace(evidence, rows=(*others, *rows)), config.catalogue)
        return {result.model for result in catalogue.results if result.row.source == "arena"}

    assert ids(slugs) | {"deepseek-v4.1-flash", "muse-wonder-1.0"} <= ids(shown)
