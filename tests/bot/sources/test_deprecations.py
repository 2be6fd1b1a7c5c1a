from dataclasses import replace

import pytest

from bot.sources.providers import deprecations
from scoring.catalogue.build import build_catalogue
from tests.support.boards import defaults
from tests.support.mirror import evidence_from, write_mirror
from tests.support.payloads import json_bytes, shutdown

ROWS = [shutdown("OpenAI", f"model-{n}", "2027-01-20", "model-9") for n in range(10)]


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"items": rows}])
def test_rows_without_a_date_are_skipped_and_unreadable_ones_reported(wrap):
    odd = [shutdown("OpenAI", "undated", ""), shutdown("OpenAI", "odd", "soon"), {"provider": 1}]
    [board] = deprecations.parse(json_bytes(wrap(ROWS + odd)))
    assert (len(board.records), len(board.rejected)) == (10, 2)
    assert board.records[0].replacements == ("model-9",)


async def test_a_list_that_shrinks_is_refused_and_the_last_good_one_stays(trial):
    source = trial("deprecations")
    url = defaults().sources.deprecations.url
    await source.refresh({url: json_bytes(ROWS)})
    outcome = await source.refresh({url: json_bytes(ROWS[:2])})
    assert "shrank" in outcome.problems[0]
    assert len((await source.evidence()).notices) == 10


@pytest.mark.parametrize(
    ("provider", "name", "own", "listed"),
    [
        ("Anthropic", "claude-opus-5", True, True),
        ("AWS Bedrock", "anthropic.claude-opus-5-v1:0", False, True),
        ("Anthropic", "claude-opus-5-preview", False, False),
        ("Anthropic", "claude", False, False),
    ],
)
def test_a_date_belongs_to_its_provider_and_to_that_very_model(
    tmp_path, provider, name, own, listed
):
    [board] = deprecations.parse(json_bytes([shutdown(provider, name, "2027-01-20")]))
    evidence = evidence_from(write_mirror(tmp_path / "mirror"))
    models = build_catalogue(replace(evidence, notices=board.records), defaults().catalogue).models
    assert bool(models["claude-opus-5"].own_ending) is own
    assert [model.id for model in models.values() if model.endings] == ["claude-opus-5"] * listed
