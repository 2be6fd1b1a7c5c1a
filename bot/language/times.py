"""The one reader of time: past periods, how often something happens, and knowledge cut-offs."""

import calendar
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from bot.errors import UserError
from bot.language.amounts import number_of
from bot.language.terms import Terms
from bot.language.text import quoted
from bot.language.vocabulary import any_of, choice_of
from bot.wording.messages import say
from scoring.periods import LONG_AGO, Between, Lately, Period, TimeUnit

LONGEST = timedelta(days=3650)
_SECOND = timedelta(seconds=1)
_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"),
    *("aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_THIRDS, _THIRD = ("early", "mid", "late"), timedelta(days=10)
_MOMENT = r"\d{4}-\d\d-\d\d(?:[ t]\d\d:\d\d(?::\d\d)?)?"
_MOMENTS = re.compile(
    rf"(?<![\w-])(?P<since>since )?(?:from |on )?(?P<first>{_MOMENT})(?:z| utc)?"
    rf"(?: ?(?:to|until|-|\.\.)? ?(?P<last>{_MOMENT})(?:z| utc)?)?"
)
_EDGE = r"(?P<edge>since|after|before)"
_NAMED = re.compile(
    rf"\b(?:{_EDGE} |in |of |on |from |during |(?!may))(?:(?P<part>early|mid|late)[ -])?"
    r"(?:(?:(?<=on )|(?<=since )|(?<=before )|(?<=after ))"
    r"(?:the )?(?P<day_first>[0-3]?\d)(?:st|nd|rd|th)? (?:of )?)?"
    rf"(?P<month>{'|'.join(_MONTHS)})"
    r"(?: (?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b(?! ?(?:gb|[bkm])\b)(?:,(?= 20))?)?"
    r"(?: (?P<year>20\d\d))?\b"
)
_YEAR = re.compile(rf"\b(?:in|of|from|during|{_EDGE}) (?P<year>20\d\d)\b(?!-)")
_MONTH_TO_MONTH = re.compile(
    rf"\b(?:between |from |in )?(?P<first>{'|'.join(_MONTHS)})(?: (?P<first_year>20\d\d))?"
    r"(?: (?:and|to|through|until|till) | ?- ?)"
    rf"(?P<last>{'|'.join(_MONTHS)})(?: (?P<year>20\d\d))?\b"
)
# Beside words on running a model, "in q4" is a quantisation.
_QUARTER = re.compile(r"\b(?:in|of|during|from) q(?P<number>[1-4])(?: (?:of )?(?P<year>20\d\d))?\b")
_HALF = re.compile(r"\b(?:in |during )?(?:the )?(?P<half>first|second) half of (?P<year>20\d\d)\b")
_WEEKDAY = re.compile(
    rf"\b(?:(?P<since>since)(?: last)?|last|(?<=down )on|this(?= weekend)|over the(?= weekend)) "
    rf"(?P<day>{'|'.join(calendar.day_name).casefold()}|weekend)\b"
)
_DAY_TO_DAY = re.compile(
    rf"\b(?:between|from) (?P<first>{'|'.join(_MONTHS)}) (?P<first_day>[0-3]?\d)(?:st|nd|rd|th)?"
    rf" (?:and|to|through|until) (?:(?P<last>{'|'.join(_MONTHS)}) )?"
    r"(?P<last_day>[0-3]?\d)(?:st|nd|rd|th)?\b"
)
_ON_RUNNING = re.compile(r"\b(?:run|fit|quant|v?ram|gguf|local)|\d ?gb?\b")
_CUT_OFF = re.compile(
    r"\b(?:(?:knowledge |training )?cut[ -]?off|knows(?: about| of)?|trained)"
    r"(?: (?P<edge>after|from|since|in|of|at least|up to|through))? ?[>≥]?=? ?"
    rf"(?:(?P<month>{'|'.join(_MONTHS)}) )?"
    r"(?P<since>20\d\d(?:-[01]\d)?)\+?(?: or later)?(?![\w-])"
)


class CutOff(NamedTuple):
    since: str  # YYYY or YYYY-MM


class Every(NamedTuple):
    unit: TimeUnit


class FoundTime(NamedTuple):
    value: Period | CutOff | Every
    start: int
    end: int


def find_times(text: str, today: date) -> Iterator[FoundTime]:
    """In folded text. Some may overlap, and then the first that is given holds."""
    for match in _CUT_OFF.finditer(text):
        yield FoundTime(_cut_off(match), *match.span())
    for match in _MOMENTS.finditer(text):
        if period := _between(match):
            yield FoundTime(period, *match.span())
    for match in _lately_pattern().finditer(text):
        yield FoundTime(_previous(match[0], today) or _lately(match), *match.span())
    yield from _in_the_calendar(text, today)
    for match in _every_pattern().finditer(text):
        section = "time_units" if match["unit"] else "how_often"
        yield FoundTime(Every(_unit(match["unit"] or match[0], section)), *match.span())


def _in_the_calendar(text: str, today: date) -> Iterator[FoundTime]:
    for match in _MONTH_TO_MONTH.finditer(text):
        yield FoundTime(_month_to_month(match, today), *match.span())
    for match in () if _ON_RUNNING.search(text) else _QUARTER.finditer(text):
        first = 3 * int(match["number"]) - 2
        year = _year_of(first, match["year"], today)
        yield FoundTime(_months(year, first, year, first + 2), *match.span())
    for match in _HALF.finditer(text):
        year, first = int(match["year"]), 1 if match["half"] == "first" else 7
        yield FoundTime(_months(year, first, year, first + 5), *match.span())
    for match in _WEEKDAY.finditer(text):
        yield FoundTime(_weekday(match, today), *match.span())
    for match in _DAY_TO_DAY.finditer(text):
        yield FoundTime(_day_to_day(match, today), *match.span())
    for match in _NAMED.finditer(text):
        yield FoundTime(_beside(match["edge"], _named(match, today)), *match.span())
    for match in _YEAR.finditer(text):
        year = int(match["year"])
        yield FoundTime(_beside(match["edge"], _months(year, 1, year, 12)), *match.span())


def read_period(text: str, today: date) -> Period | None:
    """If that is all that `text` holds. Here "30m" is minutes, and no million."""
    text = re.sub(r"(?<=\d) ?m$", " min", text.casefold().strip())
    text = f"past {text}" if choice_of("time_units").fullmatch(text) else text
    for value, start, end in find_times(text, today):
        if isinstance(value, Period) and (start, end) == (0, len(text)):
            return value
    return None


def take_period(terms: Terms) -> Period | None:
    for term in terms.unused():
        if isinstance(term.value, Lately | Between):
            term.used = True
            return at_least_a_moment(term.value, term.text)
    return None


def at_least_a_moment(period: Period, typed: str) -> Period:
    if isinstance(period, Lately) and not period.length:
        raise UserError(
            say("{typed} is no time at all. Ask for at least one day.", typed=quoted(typed))
        )
    return period


@cache
def _lately_pattern() -> re.Pattern[str]:
    count, unit = r"\d{1,6}(?:[.,]\d{1,3})?", any_of("time_units")
    return re.compile(
        r"(?<![\w.$])(?:(?:in|over|for|from|since) )?(?:the )?"
        rf"(?:(?:this|last|past) (?:(?P<count>{count}|{any_of('numbers')}) ?)?|(?P<bare>{count}) ?)"
        rf"(?P<unit>{unit})\b|\b(?:since )?(?:today|yesterday|this morning|last night)\b"
    )


@cache
def _every_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"(?:\b(?:in a|in(?= month)|an?|per|each|every) |/ ?)(?P<unit>{any_of('time_units')})\b"
        rf"|\b{any_of('how_often')}\b"
    )


def _unit(word: str, section: str = "time_units") -> TimeUnit:
    found = choice_of(section).match(word)
    return TimeUnit(found.lastgroup or "") if found else TimeUnit.DAY


def _previous(words: str, today: date) -> Between | None:
    """ "Last month" and "this year" are the calendar's. "The last month" is thirty days."""
    if today == date.min:
        return None
    match re.sub(r"^(?:from|for|in) ", "", words):
        case "last month":
            before = today.replace(day=1) - timedelta(days=1)
            return _months(before.year, before.month, before.year, before.month)
        case "last year":
            return _months(today.year - 1, 1, today.year - 1, 12)
        case "this year":
            return Between(datetime(today.year, 1, 1, tzinfo=UTC))
        case "this month":
            return Between(datetime(today.year, today.month, 1, tzinfo=UTC))
        case "yesterday" | "since yesterday":
            return Between(_days_ago(1, today))
        case "last week" | "since last week":
            return Between(_days_ago(today.weekday() + 7, today))
    return None


def _weekday(match: re.Match[str], today: date) -> Between:
    """The last such day before today."""
    name, days = ("Saturday", 2) if match["day"] == "weekend" else (match["day"].title(), 1)
    start = _days_ago((today.weekday() - list(calendar.day_name).index(name) - 1) % 7 + 1, today)
    return Between(start, None if match["since"] else start + timedelta(days) - _SECOND)


def _days_ago(days: int, today: date) -> datetime:
    return datetime.combine(date.fromordinal(max(1, today.toordinal() - days)), time(), UTC)


def _day_to_day(match: re.Match[str], today: date) -> Between:
    first, last = _month_number(match["first"]), _month_number(match["last"] or match["first"])
    year = _year_of(last, None, today)
    start = datetime(max(1, year - (first > last)), first, 1, tzinfo=UTC)
    end = datetime(year, last, 1, tzinfo=UTC) + timedelta(int(match["last_day"]) or 1) - _SECOND
    return Between(min(start + timedelta((int(match["first_day"]) or 1) - 1), end), end)


def _cut_off(match: re.Match[str]) -> CutOff:
    if not match["month"]:
        return CutOff(match["since"])
    months = 12 * int(match["since"][:4]) + _month_number(match["month"]) - 1
    year, month = divmod(months + (match["edge"] == "after"), 12)
    return CutOff(f"{year}-{month + 1:02}")


def _lately(match: re.Match[str]) -> Lately:
    count, unit = number_of(match["count"] or match["bare"] or "1"), _unit(match["unit"] or "day")
    length = min(count, LONGEST / unit.length) * unit.length
    return Lately(timedelta(minutes=round(length / TimeUnit.MINUTE.length)))


def _named(match: re.Match[str], today: date) -> Between:
    month = _month_number(match["month"])
    year = _year_of(month, match["year"], today)
    day = int(match["day"] or match["day_first"] or 0)
    whole = _months(year, month, year, month)
    if part := match["part"]:
        start = whole.start + _THIRDS.index(part) * _THIRD
        return Between(start, whole.end if part == "late" else start + _THIRD - _SECOND)
    if not 1 <= day <= calendar.monthrange(year, month)[1]:
        return whole
    start = datetime(year, month, day, tzinfo=UTC)
    return Between(start, start + TimeUnit.DAY.length - _SECOND)


def _beside(edge: str | None, period: Between) -> Between:
    if edge == "before":
        return Between(LONG_AGO, period.start - _SECOND)
    if edge == "after" and period.end:
        return Between(period.end + _SECOND)
    return Between(period.start) if edge else period


def _month_to_month(match: re.Match[str], today: date) -> Between:
    first, last = _month_number(match["first"]), _month_number(match["last"])
    year = _year_of(last, match["year"], today)
    return _months(int(match["first_year"] or max(1, year - (first > last))), first, year, last)


def _month_number(word: str) -> int:
    return next(number for number, name in enumerate(_MONTHS, 1) if name[:3] == word[:3])


def _year_of(month: int, typed: str | None, today: date) -> int:
    """The last in which that month has begun."""
    return int(typed or max(1, today.year - (month > today.month)))


def _months(first_year: int, first: int, last_year: int, last: int) -> Between:
    days = timedelta(days=calendar.monthrange(last_year, last)[1])
    end = datetime(last_year, last, 1, tzinfo=UTC) + days - _SECOND
    return Between(datetime(first_year, first, 1, tzinfo=UTC), end)


def _between(match: re.Match[str]) -> Between | None:
    first, last = match["first"], match["last"]
    try:
        if not last and (match["since"] or ":" in first):
            return Between(_moment(first))
        last = last or first
        whole_day = timedelta() if ":" in last else TimeUnit.DAY.length - _SECOND
        return Between(_moment(first), _moment(last) + whole_day)
    except (ValueError, OverflowError):
        return None


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text.upper()).replace(tzinfo=UTC)
