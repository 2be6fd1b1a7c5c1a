import pytest

from bot.alerts.schedule import DEFAULT
from bot.errors import UserError
from bot.language.printing import when_phrase
from bot.language.schedules import When, read_when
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
    assert when_phrase(When.of(read_when(typed).applied_to(DEFAULT))) == meant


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
        ("daily monday", "one day"),
        ("daily 9 Brazil", "not a day, a time or a time zone"),
        ("hourly", "not a day, a time or a time zone"),
    ],
)
def test_an_unclear_schedule_is_refused_with_its_cause(typed, told):
    with pytest.raises(UserError, match=told):
        read_when(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("weekly", (4, 600, "Asia/Tokyo")),
        ("everyday", (None, 600, "Asia/Tokyo")),
        ("mon", (0, 600, "Asia/Tokyo")),
        ("midnight", (4, 0, "Asia/Tokyo")),
        ("utc", (4, 600, "UTC")),
    ],
)
def test_what_is_left_out_stays(typed, meant):
    assert read_when(typed).applied_to(Schedule(4, 600, "Asia/Tokyo")) == meant
