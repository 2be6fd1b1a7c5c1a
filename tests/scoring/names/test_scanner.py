import pytest

from bot.language.scanning import scan
from scoring.catalogue.entries import Model
from scoring.names.scanner import Name
from tests.support.language import TODAY, starter_snapshot


def named(text, **options):
    subjects = (
        term.value.subject for term in scan(starter_snapshot(), text, TODAY, **options).of(Name)
    )
    return [one and (one.id if isinstance(one, Model) else one.name) for one in subjects]


NAMES = {
    "gemini 3": ["Gemini 3"],
    "sonnet 4 6": ["claude-sonnet-4.6"],
    "sonnet 4-6": ["claude-sonnet-4.6"],
    "eu.anthropic.claude-sonnet-5": ["claude-sonnet-5"],
    "opus 5 or 4.8": ["claude-opus-5", "claude-opus-4.8"],
    "gpt-5 gpt-5-mini": ["gpt-5", "gpt-5-mini"],
    "opus/sonnet": ["Opus", "Sonnet"],
    "opus 9": [None],
    "opus 5 2m reasoning tokens": ["claude-opus-5"],
    "2m reasoning tokens": [],
    "opus 5 messages a day": ["Opus"],
    "opus 5 dollars": ["Opus"],
    "qwen 2x3090": ["Qwen"],
    "qwen math": ["Qwen"],
    "gemma 3 27b 24gb": ["gemma-3-27b"],
}


@pytest.mark.parametrize("text", NAMES)
def test_the_same_words_name_the_same_in_a_command_and_in_a_question(text):
    assert named(text) == named(f"tell me about {text} please", is_question=True) == NAMES[text]


def test_a_plain_id_is_one_release_however_it_is_spaced():
    [model] = named("gpt-4o")
    assert model in starter_snapshot().catalogue.models
    assert named("GPT 4o") == named("is gpt4o good", is_question=True) == [model]


def test_an_everyday_word_is_a_name_only_where_one_is_expected():
    assert named("step") == ["Step"]
    assert named("what is the next step", is_question=True) == []


def test_every_model_is_found_by_its_id_and_by_its_spelling():
    snapshot = starter_snapshot()
    for model in snapshot.catalogue.models.values():
        assert named(model.id) == named(snapshot.names.spelling(model)) == [model.id]
