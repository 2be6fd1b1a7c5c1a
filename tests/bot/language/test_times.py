from datetime import UTC, datetime, timedelta

import pytest

from bot.language.printing import period_phrase
from bot.language.times import read_period

NOW = datetime(2026, 12, 1, 12, tzinfo=UTC)
HOURS_BEFORE = {
    "2h": (2, 0),
    "30m": (0.5, 0),
    "last 90 minutes": (1.5, 0),
    "the last hour": (1, 0),
    "1,5 Days": (36, 0),
    "today": (24, 0),
    "this week": (168, 0),
    "past couple of weeks": (336, 0),
    "since 2026-12-01": (12, 0),
    "2026-12-01 10:00": (2, 0),
    "from 2026-12-01T08:00 to 2026-12-01 09:30 UTC": (4, 2.5),
    "2026-11-30": (36, 12 + 1 / 3600),
    "in november": (732, 12 + 1 / 3600),
    "since nov 2026": (732, 0),
}


@pytest.mark.parametrize("typed", HOURS_BEFORE)
def test_a_period_is_read_and_reads_back(typed):
    period = read_period(typed, NOW.date())
    assert period.bounds(NOW) == tuple(NOW - timedelta(hours=h) for h in HOURS_BEFORE[typed])
    assert read_period(period_phrase(period), NOW.date()) == period


@pytest.mark.parametrize("typed", ["", "soon", "01/12/2026", "2026-13-45", "2h or so"])
def test_an_unclear_period_is_not_guessed(typed):
    assert read_period(typed, NOW.date()) is None
