from datetime import UTC, datetime

import pytest

from bot.social.names.vocabulary import scanner_for
from bot.status.linking import Linker
from scoring.incidents import Incident, Reach
from tests.support.catalogue_inputs import catalogue_of, default_settings

NAMES = (
    *(
        "Claude Opus 4.8",
        "Claude Opus 5",
        "Claude Opus 5.5",
        "Claude Sonnet 4",
        "Claude Sonnet 4.5",
    ),
    *("Claude Haiku 4.5", "GPT-6.1 Sol", "Grok 4.5", "Gemini 4 Carbon"),
)


@pytest.fixture(scope="module")
def link():
    linker = Linker(scanner_for(catalogue_of(*NAMES), default_settings()))
    return lambda maker, title, *components: linker.link(
        Incident(maker, "1", title, datetime(2026, 12, 1, tzinfo=UTC), components=components)
    )


@pytest.mark.parametrize(
    ("maker", "title", "models"),
    [
        ("Anthropic", "Slow answers from Opus 5.5", "claude-opus-5.5"),
        ("Anthropic", "Claude 4 Sonnet times out", "claude-sonnet-4"),
        ("Anthropic", "Opus 5 and 5.5 are slow", "claude-opus-5 claude-opus-5.5"),
        ("Anthropic", "Timeouts: claude-haiku-4-5-20251001", "claude-haiku-4.5"),
        ("Anthropic", "Opus 48 times out", "claude-opus-4.8"),
        ("Anthropic", "Opus 9 times out", ""),
        ("OpenAI", "6.1 Sol times out", "gpt-6.1-sol"),
    ],
)
def test_an_incident_is_linked_to_the_models_that_it_names(link, maker, title, models):
    found = link(maker, title)
    assert (sorted(found.models), found.reach) == (models.split(), Reach.NAMED)


@pytest.mark.parametrize(
    ("maker", "title", "reach"),
    [
        ("Anthropic", "Many 529 errors", Reach.ALL),
        ("Anthropic", "Console and API time out", Reach.ALL),
        ("Anthropic", "Console times out", Reach.SIDE),
        ("Anthropic", "Wrong billing for Opus 5", Reach.SIDE),
        ("OpenAI", "Batch API is slow", Reach.SIDE),
        ("xAI", "Gemini 4 Carbon times out", Reach.OTHERS),
        ("OpenRouter", "Errors from Anthropic", Reach.OTHERS),
    ],
)
def test_only_trouble_with_a_makers_own_models_puts_them_down(link, maker, title, reach):
    assert link(maker, title).reach is reach


def test_a_line_without_a_version_is_implied_but_not_named(link):
    found = link("Anthropic", "Sonnet times out")
    assert (found.models, sorted(found.implied)) == ((), ["claude-sonnet-4", "claude-sonnet-4.5"])


def test_components_speak_where_the_title_does_not(link):
    assert link("xAI", "Timeouts", "Grok 4.5").models == ("grok-4.5",)
    assert link("xAI", "Timeouts", "Third-party Model Providers").reach is Reach.OTHERS


@pytest.mark.parametrize(
    ("product", "title", "reach"),
    [
        ("Grok Build and Cursor: Agent SDK", "Degraded Performance Agent SDK", Reach.SIDE),
        ("Grok Build and Cursor: CLI", "Grok Build API errors", Reach.SIDE),
        ("Grok Bot", "Grok Bot is unavailable", Reach.SIDE),
        ("A product of next year", "Many errors", Reach.SIDE),
        ("API Console", "Many errors", Reach.SIDE),
        ("Grok Build and Cursor: Desktop", "Grok 4.5 Degraded", Reach.NAMED),
        ("Grok Bot (Desktop app)", "Grok 9 is slow", Reach.NAMED),
        ("Grok Build and Cursor: Desktop", "Gemini 4 Carbon is slow", Reach.OTHERS),
        ("Third-party Model Providers", "Many errors", Reach.OTHERS),
        ("API (us-east-1.api.x.ai)", "Many errors", Reach.ALL),
        ("Grok (Web)", "Models outage", Reach.ALL),
        ("Grok in X", "Many errors", Reach.ALL),
    ],
)
def test_xais_other_products_count_only_if_they_name_a_model(link, product, title, reach):
    assert link("xAI", f"[{product}] {title}", product).reach is reach


@pytest.mark.parametrize(
    ("title", "reach"),
    [
        ("Scheduled maintenance for the API", Reach.SIDE),
        ("Planned downtime for Opus 5", Reach.SIDE),
        ("API 系统维护", Reach.SIDE),
        ("Emergency maintenance", Reach.ALL),
        ("Errors after scheduled maintenance", Reach.ALL),
    ],
)
def test_planned_work_is_no_outage(link, title, reach):
    assert link("Anthropic", title).reach is reach
