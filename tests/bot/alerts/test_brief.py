from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.alerts.brief import in_brief
from bot.queries.news import Interest
from scoring.changes.events import (
    Arrival,
    Cause,
    Correction,
    Lead,
    Move,
    Rates,
    Repricing,
    Revision,
    VerdictChange,
    Why,
)
from tests.support.harness import text_of

pytestmark = pytest.mark.slow

MODELS = ("claude-opus-5.5", "gpt-5.6-sol", "kimi-k3", "glm-5.2", "mistral-large-3")
DEAR, CHEAP = Rates(10, 40, None), Rates(2, 8, None)


def every_kind(model):
    why = Why(Cause.OWN_SCORE, model, ("A benchmark with a rather long name", "And another"))
    return [
        Lead(model, "coding", "grok-4.5", why),
        Move(model, "math", 9, 2, why),
        Move(model, "agents", 3, None, why),
        Arrival(model, ("coding",)),
        Repricing(model, DEAR, CHEAP),
        VerdictChange(model, nerfed=True, shift=-30, votes=80, since=date(2026, 11, 28)),
        Correction(model, Repricing(model, DEAR, CHEAP), DEAR),
    ]


EVERYTHING = [
    *(change for model in MODELS for change in every_kind(model)),
    Revision(Cause.BOARD_ADDED, ("GPQA", "Terminal-Bench")),
]


async def test_any_mix_of_changes_fits_a_phone_screen(bot):
    @given(st.lists(st.sampled_from(EVERYTHING), min_size=1, unique=True))
    def check(changes):
        reply = in_brief(bot.services, changes, Interest(), heading="Weekly digest")
        lines = [line.strip() for line in text_of(reply).splitlines() if line]
        assert len(lines) <= 12
        assert len("\n".join(lines)) <= 650

    check()


async def test_a_flood_of_one_kind_does_not_crowd_out_the_others(bot):
    arrivals = [Arrival(model, ()) for model in bot.services.snapshot.catalogue.models]
    changes = [*arrivals, Repricing("glm-5.2", DEAR, CHEAP)]
    text = text_of(in_brief(bot.services, changes, Interest()))
    assert text.startswith("🆕 Claude Opus 5.5 is new from Anthropic: #1 overall")
    assert "GLM-5.2 is 80% cheaper" in text
    assert f"… and {len(arrivals) - text.count('🆕')} more" in text


async def test_a_correction_is_the_first_line(bot):
    reply = in_brief(bot.services, every_kind("kimi-k3"), Interest())
    assert reply.title.startswith("↩️ Correction: Kimi K3 costs $10/$40")
