"""Time zones as people name them."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.language.text import nearest, quoted
from bot.wording.messages import any_of, say

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?([0-9]{1,2})(?:[:.]?([0-9]{2}))?", re.IGNORECASE)
# People write PST all year round, and mean whatever the clocks there say.
_NICKNAMES = {
    "UTC": "utc, gmt, z",
    "America/New_York": "et, est, edt, eastern, nyc, boston, washington, miami, atlanta",
    "America/Chicago": "ct, cdt, central, austin, dallas, houston",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, la, sf, san francisco, seattle, california",
    "America/Sao_Paulo": "brt, rio de janeiro, brasilia",
    "Europe/London": "bst, uk, england, united kingdom",
    "Europe/Berlin": "cet, cest, munich, frankfurt, hamburg",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Lisbon": "portugal",
    "Europe/Rome": "milan",
    "Europe/Athens": "eet, eest",
    "Europe/Kyiv": "ukraine",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Shanghai": "china, beijing, shenzhen",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst, korea, south korea",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nzst, nzdt, new zealand",
}
_AMBIGUOUS = {"cst": ("Chicago", "Shanghai"), "ist": ("Kolkata", "Dublin", "Jerusalem")}


def read_zone(typed: str) -> str:
    """The zone's name as it is stored."""
    if match := _OFFSET.fullmatch(typed):
        hours, minutes = int(match[2]), int(match[3] or 0)
        if hours > 14 or minutes not in {0, 30, 45}:
            raise UserError(
                say("No place is at {typed}. An offset looks like UTC+5:30.", typed=quoted(typed))
            )
        sign = "+" if match[1] == "+" else "-"
        return f"UTC{sign}{hours:02}:{minutes:02}" if hours or minutes else "UTC"
    key = _key(typed)
    if key in _AMBIGUOUS:
        raise UserError(
            say(
                "{typed} means several zones. Name a city: {cities}.",
                typed=quoted(typed),
                cities=any_of(_AMBIGUOUS[key]),
            )
        )
    if zone := _zone_at(key):
        return zone
    near = [*dict.fromkeys(filter(None, map(_zone_at, nearest(key, _places(), limit=2))))]
    sentences = (
        say("{typed} is not a day, a time or a time zone.", typed=quoted(typed)),
        say("Did you mean {zones}?", zones=any_of(near)) if near else "",
        say("A zone is a large city, such as Berlin, or an offset, such as UTC+2."),
    )
    raise UserError(" ".join(filter(None, sentences)))


def zone_of(name: str) -> tzinfo:
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3]))
        return timezone(offset if match[1] == "+" else -offset)
    return ZoneInfo(name)


def _key(name: str) -> str:
    """Without case, accents or spaces. A sign stays, since GMT+2 is not GMT-2."""
    return re.sub(r"[^\w+-]|_|-(?![0-9])", "", unicodedata.normalize("NFKD", name.casefold()))


def _zone_at(place: str) -> str | None:
    """A country has one only if all its clocks agree."""
    zones = _places().get(place, [])
    return zones[0] if len({_offsets(zone) for zone in zones}) == 1 else None


@cache
def _places() -> dict[str, list[str]]:
    """The zones of each city, country, zone name and nickname."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    located = [(row[0], row[2]) for row in _table("zone.tab")]
    # Later entries win, so a city means its present zone rather than a former spelling of it.
    cities = [name for name in names if "/" in name and not name.startswith("Etc/")]
    places = {_key(city.rpartition("/")[2]): [city] for city in [*cities, *(z for _, z in located)]}
    for code, country in _table("iso3166.tab"):
        if own := [zone for where, zone in located if where == code]:
            places[_key(country)] = own
    places |= {_key(name): [name] for name in names if name != "Factory"}
    return places | {
        _key(nick): [zone] for zone, all_ in _NICKNAMES.items() for nick in all_.split(",")
    }


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    seasons = (datetime(2026, month, 15, tzinfo=UTC) for month in (1, 7))
    return tuple(moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in seasons)
