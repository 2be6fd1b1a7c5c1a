"""The language that is being written, and its messages, numbers and dates.

Babel is imported only once another language than English is used.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Literal, Self

DOMAIN = "sharprank"
CATALOGUES = Path(__file__).with_name("locales")

DateForm = Literal["yMMMd", "MMMd", "yMMM", "yMMMM", "EEEE"]
_IN_ENGLISH: dict[DateForm, str] = {
    "yMMMd": "{0.day} {0:%b %Y}",
    "MMMd": "{0.day} {0:%b}",
    "yMMM": "{0:%b %Y}",
    "yMMMM": "{0:%B %Y}",
    "EEEE": "{0:%A}",
}


class Language(StrEnum):
    ENGLISH = "en"
    RUSSIAN = "ru"
    SPANISH = "es"
    CHINESE = "zh"

    @classmethod
    def of_locale(cls, code: str | None) -> Self | None:
        """Of one such as "es-419" or "zh-hans"."""
        main = (code or "").partition("-")[0].casefold()
        return next((language for language in cls if language == main), None)

    @property
    def own_name(self) -> str:
        return {"en": "English", "ru": "Русский", "es": "Español", "zh": "中文"}[self]


_writing = ContextVar("language", default=Language.ENGLISH)


def current_language() -> Language:
    return _writing.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _writing.set(language)
    try:
        yield
    finally:
        _writing.reset(before)


def later(message: str) -> str:
    """Marks a message that is written down now and `translated` when it is shown."""
    return message


def translated(message: str) -> str:
    return message and _catalogue(_writing.get()).gettext(message)


def translated_count(one: str, many: str, count: int) -> str:
    return _catalogue(_writing.get()).ngettext(one, many, count)


def numeral(in_english: str) -> str:
    """A number that is written as 1,234.5, with this language's marks."""
    language = _writing.get()
    return in_english if language is Language.ENGLISH else in_english.translate(_marks(language))


def date_text(day: date, form: DateForm) -> str:
    language = _writing.get()
    if language is Language.ENGLISH:
        return _IN_ENGLISH[form].format(day)
    from babel.dates import format_date, format_skeleton

    if form == "EEEE":
        return format_date(day, form, locale=language)
    # Chats leave out the letter that stands for "year" in Russian.
    return format_skeleton(form, day, locale=language).removesuffix("\u202f\u0433.")


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    is_the_source = language is Language.ENGLISH
    return gettext.translation(DOMAIN, CATALOGUES, [language], fallback=is_the_source)


@cache
def _marks(language: Language) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return str.maketrans({".": get_decimal_symbol(language), ",": get_group_symbol(language)})
