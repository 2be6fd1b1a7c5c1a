import pytest

from scoring.identity.succession import successors
from tests.support.catalogue_inputs import catalogue_of, default_settings, offer, row

VERSIONED_BUILD = offer("mistral/mistral-small-2702", label="Mistral Small 5")


def moves(before, after, aliases=None):
    known = {model.id: model.name for model in catalogue_of(*before).models.values()}
    catalogue = catalogue_of(*after, aliases=aliases)
    found = successors(known, catalogue, default_settings(), aliases or {})
    return {old: new.id for old, new in found.items()}


def test_a_source_that_renames_its_rows_keeps_the_id():
    assert moves(["claude-opus-4-6-thinking"], ["Claude Opus 4.6 (High)"]) == {}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (["claude-2.0"], ["Claude 2"], {"claude-2.0": "claude-2"}),
        (
            ["llama-4-scout-17b-16e"],
            ["llama-4-scout-17b-16e", "Llama 4 Scout"],
            {"llama-4-scout-17b-16e": "llama-4-scout"},
        ),
        (
            ["qwen5-max-0301"],
            ["qwen5-max-0301", row("qwen5-max", released="2027-03-02")],
            {"qwen5-max-0301": "qwen5-max"},
        ),
        (
            [row("orca-2-max", maker="Pod")],
            [row("orca-2-max", maker="Pod"), row("orca-2-high", maker="Pod")],
            {"orca-2-max": "orca-2"},
        ),
        (["orca-2-max"], ["Orca 2 (Max)"], {"orca-2-max": "orca-2"}),
        (
            ["mistral-small-2402", "mistral-small-2702"],
            ["mistral-small-2402", "mistral-small-2702", VERSIONED_BUILD],
            {"mistral-small-2702": "mistral-small-5"},
        ),
    ],
)
def test_an_id_follows_its_model_to_a_new_spelling(before, after, expected):
    assert moves(before, after) == expected


def test_an_alias_that_joins_two_models_moves_the_old_id():
    names = ["step-5-preview", "step-5"]
    assert moves(names, names, {"step-5-preview": "step-5"}) == {"step-5-preview": "step-5"}


def test_an_alias_of_a_sources_spelling_moves_the_id_too():
    rows = [row("Orca Alpha", maker="Pod"), "glm-6"]
    assert moves(rows, rows, {"Orca Alpha": "glm-6"}) == {"orca-alpha": "glm-6"}


@pytest.mark.parametrize(
    ("gone", "remaining"),
    [
        ("claude-opus-5", "claude-opus-5.5"),
        ("deepseek-r1", "deepseek-r1-0528"),
        ("deepseek-r1-0528", "deepseek-r1"),
        ("hy4-preview", "hy4"),
        ("qwen3.8-max", "qwen3.8-27b"),
        ("mistral-large-2402", "mistral-large-2512"),
        ("mistral-large-2402", row("mistral-large-latest", label="Mistral Large 3")),
        ("claude-3-5-sonnet-20240620", "claude-3-5-sonnet-20241022"),
    ],
)
def test_a_model_that_left_has_no_successor_in_a_relative(gone, remaining):
    assert moves([gone], [remaining]) == {}
