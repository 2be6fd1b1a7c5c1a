"""When something is to be posted, as in "weekly friday 6pm new york"."""

import re
from dataclasses import dataclass
from typing import Self

from bot.errors import UserError
from bot.language.text import plain, quoted
from bot.language.vocabulary import phrases, sections
from bot.language.zones import read_zone
from bot.wording.messages import say
from scoring.periods import TimeUnit
from storage.digests import Schedule

_SAME_AS = {"noon": "12:00", "midday": "12:00", "midnight": "0:00", "everyday": "daily"}
_SPACED_SIGN = re.compile(r"\b(utc|gmt) ?([-+−–]) ?")
_TIME = re.compile(
    r"(?<!\S)(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2})(?::00)?|h)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?(?=[\s,.]|$)"
)
# Unlike a bare number, this is no model's version.
_CLEAR_TIME = re.compile(r"\d{1,2}(?::\d\d|(?::\d\d)?[ap]m)")


@dataclass(frozen=True, slots=True)
class When:
    """As much of a schedule as was said."""

    every: TimeUnit | None = None  # a day or a week
    weekday: int | None = None  # 0 is Monday
    minute: int | None = None
    zone: str | None = None

    @classmethod
    def of(cls, schedule: Schedule) -> Self:
        return cls(TimeUnit.DAY if schedule.weekday is None else TimeUnit.WEEK, *schedule)

    def applied_to(self, present: Schedule) -> Schedule:
        """What was left out stays as it is."""
        weekday = present.weekday if self.weekday is None else self.weekday
        if self.every:
            weekday = (weekday or 0) if self.every is TimeUnit.WEEK else None
        minute = present.minute if self.minute is None else self.minute
        return Schedule(weekday, minute, self.zone or present.zone)


def read_when(text: str) -> When:
    text = _SPACED_SIGN.sub(r"\1\2", text.casefold())
    text = " ".join(_SAME_AS.get(plain(word), word) for word in text.split())
    minute, text = _take_time(text)
    words = list(filter(None, (plain(word).strip("()") for word in text.split())))
    days = set(map(_weekday, words)) - {None}
    units = set(filter(None, map(_unit, words))) | ({TimeUnit.WEEK} if days else set())
    if len(days) > 1 or len(units) > 1:
        raise UserError(say("Choose either daily, or weekly on one day."))
    filler = phrases("words", "around_a_schedule")
    place = " ".join(word for word in words if not (_says_a_day(word) or filler.fullmatch(word)))
    zone = read_zone(place) if place else None
    return When(next(iter(units), None), next(iter(days), None), minute, zone)


def starts_a_schedule(word: str) -> bool:
    """Whether a list of models ends before this word."""
    word = _SAME_AS.get(word, word)
    return bool(_CLEAR_TIME.fullmatch(word)) or _says_a_day(word) or word in {"every", "each", "at"}


def _says_a_day(word: str) -> bool:
    return _unit(word) is not None or _weekday(word) is not None


def _unit(word: str) -> TimeUnit | None:
    for unit in (TimeUnit.DAY, TimeUnit.WEEK):
        if word == unit or phrases("how_often", unit).fullmatch(word):
            return unit
    return None


def _weekday(word: str) -> int | None:
    days = enumerate(sections()["weekdays"])
    return next((number for number, day in days if phrases("weekdays", day).fullmatch(word)), None)


def _take_time(text: str) -> tuple[int | None, str]:
    matches = list(_TIME.finditer(text))
    if not matches:
        return None, text
    if len(matches) > 1:
        raise UserError(say("Give one time of day, such as 9:00 or 6pm."))
    [match] = matches
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match["half"]
    if minute > 59 or not (1 <= hour <= 12 if half else hour * 60 + minute <= 24 * 60):
        raise UserError(
            say("{typed} is not a time of day. Write it like 9:00 or 6pm.", typed=quoted(match[0]))
        )
    hour = hour % 12 + 12 * (half == "p") if half else hour % 24
    return hour * 60 + minute, _TIME.sub("", text)
