"""The reply to /changes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

import msgspec

from bot.alerts.brief import in_brief
from bot.alerts.topics import topic_label
from bot.alerts.wording import Bulletin, Wording
from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Reply, Text
from bot.features.news.full_list import entries, small_print
from bot.queries.news import ChangesQuery, Interest, NewQuery
from bot.services import Services
from bot.views.brief import details_button, shorter_button
from bot.views.paging import page_for
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import any_of, line, say, say_count
from bot.wording.periods import period_heading, period_label
from scoring.changes.events import Change, Lead, Move, Repricing, Revision
from scoring.changes.topics import Topic
from scoring.periods import Lately, Lookback
from storage.history import BenchmarkMove

FURTHER_DAYS = 30


class Recap(NamedTuple):
    lookback: Lookback
    changes: Sequence[Change]
    results: Sequence[BenchmarkMove]  # of the one model that was asked about


def changes_reply(services: Services, query: ChangesQuery, recap: Recap, origin: Origin) -> Reply:
    lookback, interest, keep_days = recap.lookback, query.interest, services.config.alerts.keep_days
    kept = say_count("Changes are kept for a day", "Changes are kept for {count} days", keep_days)
    notes = [Text(kept)] if lookback.is_cut else []
    results = _results(services, recap.results)
    brief = in_brief(
        services,
        recap.changes,
        interest,
        heading=period_heading(lookback.period),
        extra=results,
        notes=notes,
        is_past=lookback.is_past,
    )
    query = replace(query, details=bool(brief and (query.details or query.page)))
    if lookback.is_empty:
        reply = Reply(
            say("{period}: I have no record of that time", period=period_heading(lookback.period)),
            [Text(kept), line("None is left from before {day}", day=figures.day(lookback.start))],
        )
        buttons = [_releases_button(lookback)]
    elif not brief:
        notes.append(line("Changes count from the bot’s second refresh on"))
        reply = Reply(_nothing(services, interest, lookback), notes=notes)
        buttons = [_releases_button(lookback)]
    elif query.details:
        lines = entries(services, recap.changes, interest, query.period, is_past=lookback.is_past)
        lines += [result.text() for result in results]
        page = page_for(origin, lines, query.page, services.config.bot.page_size)
        about = [*interest.topics, board_name(interest.board or ""), *interest.names]
        title = figures.DOT.join(
            filter(None, [say("Changes"), *about, period_label(lookback.period)])
        )
        notes += [*small_print(services, recap.changes), *page.notes()]
        reply, buttons = (
            Reply(title, page.items, notes),
            [*page.turners(query), shorter_button(query)],
        )
    else:
        reply, buttons = brief, [details_button(query)]
    further = Lately(timedelta(days=min(FURTHER_DAYS, keep_days)))
    if lookback.is_past or lookback.end - lookback.start < further.length:
        wider = replace(query, period=further, page=None)
        buttons.append(Button(period_heading(further), wider, in_place=True))
    return replace(reply, buttons=[buttons], data=_data(services, interest, recap))


def _releases_button(lookback: Lookback) -> Button:
    if lookback.is_past:
        return Button(say("Releases of that time"), NewQuery(period=lookback.period))
    return Button(say("Latest releases"), NewQuery())


def _results(services: Services, moves: Sequence[BenchmarkMove]) -> list[Bulletin]:
    benchmarks = services.snapshot.catalogue.benchmarks
    return [
        Bulletin(
            "📝",
            line(
                "{benchmark} {old} → {new} on {day}",
                benchmark=Bold(known.name),
                old=figures.measured(move.old, known.unit),
                new=figures.measured(move.new, known.unit),
                day=figures.day(move.day),
            ),
        )
        for move in reversed(moves)
        if (known := benchmarks.get(move.benchmark))
    ]


def _nothing(services: Services, interest: Interest, lookback: Lookback) -> str:
    # Only cuts are posted, but rises are listed too.
    labels = (
        say("price changes") if one is Topic.PRICES else topic_label(one) for one in interest.topics
    )
    what, names = any_of(list(labels)), any_of(interest.names)
    if what and names:
        title = say("No {topics} for {names}", topics=what, names=names)
    elif what:
        title = say("No {topics}", topics=what)
    elif names:
        title = say("No change for {names}", names=names)
    else:
        title = say("Nothing moved in the top {top}", top=services.config.alerts.listed_ranks)
    limits = filter(None, [board_name(interest.board or ""), period_label(lookback.period)])
    return f"{title} ({', '.join(limits)})"


def _data(services: Services, interest: Interest, recap: Recap) -> dict[str, Any]:
    wording = Wording(services.snapshot)
    return {
        "since": recap.lookback.start,
        "until": recap.lookback.end,
        "board": interest.board,
        "model": interest.model and interest.model.id,
        "changes": [_change_data(wording, change) for change in recap.changes],
        "results": [move._asdict() for move in recap.results],
        "families": list(interest.groups),
    }


def _change_data(wording: Wording, change: Change) -> dict[str, Any]:
    entry: dict[str, Any] = msgspec.to_builtins(change)
    if not isinstance(change, Revision):
        entry["name"] = wording.name(change.model)
    if isinstance(change, Lead | Move):
        entry["reason"] = wording.cause(change.why, change.model)
    if isinstance(change, Repricing):
        entry |= {"old": change.old._asdict(), "new": change.new._asdict()}
    return entry
