from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.alerts.schedule import DEFAULT, describe, next_due, read_schedule
from bot.errors import UserError
from storage.digests import Schedule


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("daily", "daily at 09:00 (UTC)"),
        ("Weekly", "every Monday at 09:00 (UTC)"),
        ("daily 9:00 europe/berlin", "daily at 09:00 (Europe/Berlin)"),
        ("every day at 6.30 P.M., New York time", "daily at 18:30 (America/New_York)"),
        ("Fridays 18h30 São Paulo", "every Friday at 18:30 (America/Sao_Paulo)"),
        ("PST 12am tues", "every Tuesday at 00:00 (America/Los_Angeles)"),
        ("weekly on Sun at noon Germany", "every Sunday at 12:00 (Europe/Berlin)"),
        ("0730 India", "daily at 07:30 (Asia/Kolkata)"),
        ("daily 8 GMT + 2", "daily at 08:00 (UTC+02:00)"),
        ("daily 8am (UTC−3:30)", "daily at 08:00 (UTC-03:30)"),
        ("24:00 +0545", "daily at 00:00 (UTC+05:45)"),
        ("daily 7 Etc/GMT+5", "daily at 07:00 (Etc/GMT+5)"),
        ("daily 9:00 America/New_York", "daily at 09:00 (America/New_York)"),
    ],
)
def test_schedules_are_read_as_people_type_them(typed, meant):
    assert describe(read_schedule(typed, DEFAULT)) == meant


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("daily 25:00", "not a time of day"),
        ("daily 13pm", "not a time of day"),
        ("9:00 17:00", "one time"),
        ("monday friday", "one day"),
        ("daily 9 Berlinn", "Europe/Berlin"),
        ("daily 9 IST", "Kolkata"),
        ("daily 9 UTC+25", "offset"),
        ("hourly", "not a day, a time or a time zone"),
    ],
)
def test_an_unclear_schedule_is_refused_with_its_cause(typed, told):
    with pytest.raises(UserError, match=told):
        read_schedule(typed, DEFAULT)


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
