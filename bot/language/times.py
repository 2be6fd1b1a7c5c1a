"""The one reader of time: past periods, how often something happens, and knowledge cut-offs."""

import calendar
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from bot.errors import UserError
from bot.language.amounts import number_of
from bot.language.text import quoted
from bot.language.vocabulary import any_of, choice_of
from bot.wording.messages import say
from scoring.periods import Between, Lately, Period, TimeUnit

LONGEST = timedelta(days=3650)
_SECOND = timedelta(seconds=1)
_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"),
    *("aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_MOMENT = r"\d{4}-\d\d-\d\d(?:[ t]\d\d:\d\d(?::\d\d)?)?"
_MOMENTS = re.compile(
    rf"(?<![\w-])(?P<since>since )?(?:from |on )?(?P<first>{_MOMENT})(?:z| utc)?"
    rf"(?: ?(?:to|until|-|\.\.)? ?(?P<last>{_MOMENT})(?:z| utc)?)?"
)
_NAMED = re.compile(
    rf"\b(?:(?P<since>since) |in |of |from |(?!may))(?P<month>{'|'.join(_MONTHS)})"
    r"(?: (?P<year>20\d\d))?\b|\b(?:in|of|(?P<since_year>since)) (?P<whole>20\d\d)\b(?!-)"
)
_CUT_OFF = re.compile(
    r"\b(?:(?:knowledge |training )?cut[ -]?off|knows(?: about| of)?|trained)"
    r"(?: (?:after|from|since|in|of|at least|up to|through))? ?[>≥]?=? ?"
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
        yield FoundTime(CutOff(match["since"]), *match.span())
    for match in _MOMENTS.finditer(text):
        if period := _between(match):
            yield FoundTime(period, *match.span())
    for match in _lately_pattern().finditer(text):
        yield FoundTime(_lately(match), *match.span())
    for match in _NAMED.finditer(text):
        yield FoundTime(_named(match, today), *match.span())
    for match in _every_pattern().finditer(text):
        section = "time_units" if match["unit"] else "how_often"
        yield FoundTime(Every(_unit(match["unit"] or match[0], section)), *match.span())


def read_period(text: str, today: date) -> Period | None:
    """If that is all that `text` holds. Here "30m" is minutes, and no million."""
    text = re.sub(r"(?<=\d) ?m$", " min", text.casefold().strip())
    text = f"last {text}" if choice_of("time_units").fullmatch(text) else text
    for value, start, end in find_times(text, today):
        if isinstance(value, Period) and (start, end) == (0, len(text)):
            return value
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
        rf"(?P<unit>{unit})\b|\b(?:since )?(?:today|yesterday)\b"
    )


@cache
def _every_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"(?:\b(?:in a|an?|per|each|every) |/ ?)(?P<unit>{any_of('time_units')})\b"
        rf"|\b{any_of('how_often')}\b"
    )


def _unit(word: str, section: str = "time_units") -> TimeUnit:
    found = choice_of(section).match(word)
    return TimeUnit(found.lastgroup or "") if found else TimeUnit.DAY


def _lately(match: re.Match[str]) -> Lately:
    count, unit = number_of(match["count"] or match["bare"] or "1"), _unit(match["unit"] or "day")
    length = min(count, LONGEST / unit.length) * unit.length
    return Lately(timedelta(minutes=round(length / TimeUnit.MINUTE.length)))


def _named(match: re.Match[str], today: date) -> Between:
    if match["whole"]:
        start = datetime(int(match["whole"]), 1, 1, tzinfo=UTC)
        end = start.replace(year=start.year + 1)
        return Between(start, None if match["since_year"] else end - _SECOND)
    month = next(n for n, name in enumerate(_MONTHS, 1) if name[:3] == match["month"][:3])
    year = int(match["year"] or today.year - (month > today.month))
    start = datetime(year, month, 1, tzinfo=UTC)
    end = start + timedelta(days=calendar.monthrange(year, month)[1])
    return Between(start, None if match["since"] else end - _SECOND)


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
