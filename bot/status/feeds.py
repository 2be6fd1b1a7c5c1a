"""Each format of status feed, as incidents. A broken feed raises; a broken entry is counted."""

import calendar
import html
import io
import re
from collections.abc import Callable, Collection, Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, urljoin

import feedparser
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.config.status import StatusPage
from bot.sources import cells
from bot.sources.errors import SourceError
from bot.sources.payloads import decode_json, decode_rows
from scoring.incidents import Incident, Reach

Row = TypeVar("Row")

LONGEST_TEXT = 200
MOST_COMPONENTS = 20
# One event's entries for several regions begin this close together.
SAME_EVENT = timedelta(minutes=15)

MAINTENANCE = "maintenance"

_ENDED = {"resolved", "postmortem", "completed", "complete", "maintenance_complete"}
_NOT_BEGUN = {"scheduled", "planned", "maintenance_scheduled"}
# States that only planned work passes through.
_MAINTAINING = {"in_progress", "verifying", "completed", "complete"}
# Each vendor's words for Statuspage's.
_IMPACTS = {
    word: impact
    for impact, words in {
        MAINTENANCE: "maintenance under_maintenance",
        "none": "none info",
        "minor": "minor low degraded",
        "major": "major medium disruption",
        "critical": "critical high outage unavailable",
    }.items()
    for word in words.split()
}
_TAG = re.compile(r"<[^<>]*>")
_STATUS = re.compile(r"\bstatus:\s*((?:in |under |maintenance )?\w+)", re.IGNORECASE)
_MAIL_DATE = re.compile(r"\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d (?:GMT|[-+]\d{4})")
COMPONENT_PREFIX = re.compile(r"\[(?!resolved|scheduled)([^]]+)] +(?=\S)", re.IGNORECASE)
_AFFECTED = re.compile(r"affected components:?(.*)", re.IGNORECASE | re.DOTALL)


@dataclass
class FeedEntries:
    incidents: list[Incident] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


class _Component(Struct):
    name: str = ""
    status: object = None


class _Entries(Struct):
    incidents: list[Raw] | None


class _StatuspageEntry(Struct):
    id: str | int
    name: str
    status: str
    created_at: str
    started_at: str | None = None
    resolved_at: str | None = None
    updated_at: str | None = None
    impact: str | None = None
    shortlink: str | None = None
    scheduled_for: str | None = None
    components: list[_Component] | None = None


class _Product(Struct):
    id: str = ""


class _GoogleEntry(Struct):
    id: str
    external_desc: str
    begin: str
    affected_products: list[_Product]
    end: str | None = None
    severity: str | None = None
    uri: str = ""


class _DatadogEntry(Struct, rename="camel"):
    id: str
    title: str
    published_date: str
    resolved: bool
    resolved_date: str | None = None
    last_modified_at: str | None = None
    components_affected: list[_Component] | None = None


def parse(page: StatusPage, body: bytes) -> FeedEntries:
    listing = FeedEntries()

    def read(rows: Iterable[Row], convert: Callable[[StatusPage, Row], Incident | None]) -> None:
        for row in rows:
            try:
                listing.incidents.extend(filter(None, [convert(page, row)]))
            except (ValueError, OverflowError) as error:
                listing.unreadable.append(str(error))

    rows = partial(decode_rows, reject=listing.unreadable.append)
    match page.format:
        case "statuspage":
            read(rows(decode_json(body, _Entries).incidents or [], _StatuspageEntry), _statuspage)
        case "datadog":
            read(rows(decode_json(body, _Entries).incidents or [], _DatadogEntry), _datadog)
        case "google":
            read(rows(decode_json(body, list[Raw]), _GoogleEntry), _google)
        case "rss":
            read(_rss_items(body), _rss)
    return listing


def merge_regions(incidents: Sequence[Incident], known: Collection[str]) -> list[Incident]:
    """One incident for each event that is listed once a region, under an id in `known` if any."""
    events: dict[tuple[str, Reach], list[list[Incident]]] = {}
    for found in sorted(incidents, key=lambda each: (each.started, each.id)):
        prefix = COMPONENT_PREFIX.match(found.title)
        name = found.title[prefix.end() :] if prefix else found.id
        # A side product's entry must neither hide the models' own nor prolong it.
        alike = events.setdefault((name, found.reach), [])
        if alike and _same_event(alike[-1], found):
            alike[-1].append(found)
        else:
            alike.append([found])
    return [_merged(event, known) for alike in events.values() for event in alike]


def _same_event(event: Sequence[Incident], found: Incident) -> bool:
    first = event[0]
    elsewhere = all(found.components != other.components for other in event)
    return found.id == first.id or (elsewhere and found.started - first.started <= SAME_EVENT)


def _merged(event: Sequence[Incident], known: Collection[str]) -> Incident:
    if len(event) == 1:
        return event[0]
    main = next((part for part in event if part.id in known), event[0])
    ends = [part.resolved for part in event if part.resolved]
    return replace(
        main,
        title=COMPONENT_PREFIX.sub("", main.title, 1),
        started=event[0].started,
        resolved=max(ends) if len(ends) == len(event) else None,
        components=_names(name for part in event for name in part.components),
    )


def _statuspage(page: StatusPage, entry: _StatuspageEntry) -> Incident | None:
    if (status := _state(entry.status)) in _NOT_BEGUN:
        return None
    key, last = _line(str(entry.id)), entry.updated_at or entry.created_at
    return Incident(
        page.maker,
        key,
        _line(entry.name),
        _moment(entry.started_at or entry.created_at),
        _moment(entry.resolved_at or last) if status in _ENDED else None,
        MAINTENANCE if entry.scheduled_for else _impact({status}, {_state(entry.impact)}),
        cells.link(entry.shortlink) or _link(page, f"incidents/{quote(key)}"),
        _names(component.name for component in entry.components or ()),
    )


def _google(page: StatusPage, entry: _GoogleEntry) -> Incident | None:
    if page.products and not any(each.id in page.products for each in entry.affected_products):
        return None
    return Incident(
        page.maker,
        _line(entry.id),
        _line(entry.external_desc),
        _moment(entry.begin),
        _moment(entry.end) if entry.end else None,
        _IMPACTS.get(_state(entry.severity)),
        _link(page, entry.uri),
    )


def _datadog(page: StatusPage, entry: _DatadogEntry) -> Incident:
    end = entry.resolved_date or entry.last_modified_at or entry.published_date
    states = {_state(str(component.status)) for component in entry.components_affected or ()}
    return Incident(
        page.maker,
        _line(entry.id),
        _line(entry.title),
        _moment(entry.published_date),
        _moment(end) if entry.resolved else None,
        MAINTENANCE if states == {MAINTENANCE} else None,
        page.page,
        _names(component.name for component in entry.components_affected or ()),
    )


def _rss_items(body: bytes) -> list[Any]:
    # A stream, since feedparser would take bare bytes for a file's name.
    feed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version"):
        raise SourceError("the answer is not a feed")
    if feed.bozo and not isinstance(feed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe):
        raise SourceError("the feed is cut short or damaged")
    return list(feed.entries)


def _rss(page: StatusPage, item: Any) -> Incident | None:
    """An item whose updates are not dated has one time, and so an end that says nothing."""
    text = html.unescape(_TAG.sub("\n", item.get("summary", "")))
    tags = {_state(tag.get("term")) for tag in item.get("tags", ())}
    states = tags | {_state(word) for word in _STATUS.findall(text)[:1]}
    if not states:
        raise ValueError("an entry has no status")
    if states & _NOT_BEGUN:
        return None
    if not (published := item.get("published_parsed") or item.get("updated_parsed")):
        raise ValueError("an entry has no date")
    times = [datetime.fromtimestamp(calendar.timegm(published), UTC)]
    for written in _MAIL_DATE.findall(text):
        with suppress(ValueError):
            times.append(_in_utc(parsedate_to_datetime(written)))
    title = _line(item.get("title", ""))
    prefix, affected = COMPONENT_PREFIX.match(title), _AFFECTED.search(text)
    return Incident(
        page.maker,
        _line(re.split(r"[:/]", (item.get("id") or item.get("link", "")).rstrip("/"))[-1]),
        title,
        min(times),
        max(times) if states & _ENDED else None,
        _impact(states, tags),
        cells.link(item.get("link")) or page.page,
        _names([prefix[1]] if prefix else re.split(r"[\n,]", affected[1]) if affected else []),
    )


def _state(words: str | None) -> str:
    return "_".join((words or "").casefold().split())


def _impact(states: Set[str], severities: Set[str]) -> str | None:
    if any(state in _MAINTAINING or MAINTENANCE in state for state in states):
        return MAINTENANCE
    return next((_IMPACTS[word] for word in sorted(severities) if word in _IMPACTS), None)


def _line(text: str) -> str:
    """One printable line of bounded length."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    if not line:
        raise ValueError("an entry has no id or no title")
    return line if len(line) <= LONGEST_TEXT else f"{line[: LONGEST_TEXT - 1]}…"


def _names(names: Iterable[str]) -> tuple[str, ...]:
    lines = (_line(name) for name in names if any(map(str.isalnum, name)))
    return tuple(dict.fromkeys(lines))[:MOST_COMPONENTS]


def _moment(text: str) -> datetime:
    return _in_utc(datetime.fromisoformat(text))


def _in_utc(moment: datetime) -> datetime:
    return moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0).astimezone(UTC)


def _link(page: StatusPage, path: str) -> str:
    return cells.link(urljoin(f"{page.page.rstrip('/')}/", path)) or page.page
