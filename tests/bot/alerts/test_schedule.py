from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.alerts.schedule import next_due
from storage.digests import Schedule


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (datetime(2027, 3, 26, 12, tzinfo=UTC), ["27 01:30", "28 01:30", "29 00:30"]),
        (datetime(2027, 10, 29, 12, tzinfo=UTC), ["30 00:30", "31 00:30", "01 01:30"]),
    ],
)
def test_a_skipped_or_repeated_hour_gives_one_digest(start, expected):
    schedule, moment = Schedule(None, 150, "Europe/Berlin"), start
    assert [f"{(moment := next_due(schedule, moment)):%d %H:%M}" for _ in expected] == expected


@given(
    st.builds(
        Schedule,
        st.none() | st.integers(0, 6),
        st.integers(0, 1439),
        st.sampled_from(["UTC-11:00", "Pacific/Kiritimati", "America/Santiago", "Europe/London"]),
    ),
    st.datetimes(datetime(2026, 1, 1), datetime(2030, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
)
def test_the_next_digest_is_ahead_and_a_period_from_the_one_after(schedule, now):
    due = next_due(schedule, now)
    period = timedelta(days=1 if schedule.weekday is None else 7)
    assert now < due <= now + period + timedelta(hours=1)
    assert abs(next_due(schedule, due) - due - period) <= timedelta(hours=1)
