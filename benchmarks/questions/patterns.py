"""What a line must say, however it is worded.

A pattern is a regular expression, matched without regard to case, in which these stand for every
usual spelling: <yes>, <no>, <unknown>, <tokens 131072>, <usd 4>, <percent 93.1>, <month 2026-06>.
"""

import re
from datetime import date

_NO_DIGIT_BEFORE = r"(?<![\d.,])"
_UNKNOWN = (
    r"not known|unknown|not (been )?(published|listed|tested|disclosed|stated|measured)"
    r"|(n['’]t|not|cannot) (yet )?(know|tell|say|have|use|answer)|n['’]t (known|published|been)"
    r"|\bno \b.*\b(result|score|data|figure|source)|no source"
)


def _tokens(amount):
    """131072 is 128K to some and 131K to others."""
    count = int(amount)
    spellings = {str(count), f"{count:,}"}
    for thousand in (1000, 1024):
        for size, units in ((thousand, ("K", " thousand")), (thousand**2, ("M", " million"))):
            scaled = count / size
            if scaled >= 1 and (thousand == 1000 or count % 1024 == 0):
                figures = {str(int(scaled)), *(f"{scaled:.{places}f}" for places in range(3))}
                spellings |= {figure + unit for figure in figures for unit in units}
    return rf"{_NO_DIGIT_BEFORE}({'|'.join(map(re.escape, sorted(spellings)))})\b"


def _usd(amount):
    return rf"\$({re.escape(amount)}|{re.escape(f'{float(amount):.2f}')})(?![.,]?\d)"


def _percent(amount):
    return rf"{_NO_DIGIT_BEFORE}({re.escape(amount)}|{float(amount):.0f}(?!\.?\d))"


def _month(month):
    day = date.fromisoformat(f"{month}-01")
    return rf"{month}|\b{day:%b}[a-z]*\.?( \d\d?,?)? {day.year}"


_SPELLINGS = {
    "yes": lambda _: r"(^\W*|[.:] )yes\b",
    "no": lambda _: r"(^\W*|[.:] )no(ne)?\b",
    "unknown": lambda _: _UNKNOWN,
    "tokens": _tokens,
    "usd": _usd,
    "percent": _percent,
    "month": _month,
}


def matches(pattern, text):
    spelt = re.sub(r"<(\w+) ?([\d.-]*)>", lambda m: f"({_SPELLINGS[m[1]](m[2])})", pattern)
    return bool(re.search(spelt, text, re.IGNORECASE))
