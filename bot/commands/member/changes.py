"""/changes"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

import msgspec

from bot.alerts.brief import in_brief
from bot.alerts.interests import LABELS, Interest, read_interest
from bot.alerts.summary import changes_in, small_print, summarise
from bot.alerts.wording import Wording, board_name
from bot.alerts.words import take_details
from bot.chat.reply import Bold, Button, Reply, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.member.status import show_status
from bot.errors import UserError
from bot.services import Services
from bot.views.brief import details_button, shorter_button
from bot.views.paging import page_for, take_page
from bot.wording import figures
from scoring.changes.events import Change, Lead, Move, Repricing, Revision
from storage import history
from storage.history import BenchmarkMove
from storage.watches import Subject

_SPAN = re.compile(
    r"(?<!\S)(?:(?:last|past|this) )?"
    r"(?:(?P<count>[0-9]{1,6}) ?(?P<unit>h|hours?|d|days?|w|weeks?|months?)"
    r"|(?P<word>today|day|week|month))(?!\S)",
    re.IGNORECASE,
)
_DAYS = {"h": 1 / 24, "t": 1, "d": 1, "w": 7, "m": 30}


async def show_changes(services: Services, request: Request) -> Reply:
    page_number, text = take_page(request.text)
    details, text = take_details(text)
    days, text = _take_days(services, text)
    interest = read_interest(services, text, f"changes {days}d")
    if interest.subjects == (Subject.OUTAGES,):
        name = Interest(model=interest.model, families=interest.families[:1])
        line = f"{name.words(services.snapshot)} details"
        return await show_status(services, replace(request, text=line))
    now = services.clock.now()
    since = now - timedelta(days=days)
    found = await changes_in(services, request.origin.community, (since, now), interest)
    results = []
    if interest.model and not interest.subjects and not interest.board:
        number = services.snapshot.numbers.get(interest.model, 0)
        results = await history.benchmark_moves(services.database, number, since.date())
    extra, words = _result_lines(services, results), interest.words(services.snapshot)
    command, span = f"changes {words} {days}d", "24 hours" if days == 1 else f"{days} days"
    brief = in_brief(services, found, interest, lead_in=f"Last {span}", extra=extra)
    depth = " details" if brief and (details or page_number) else ""
    if not brief:
        reply, buttons = _nothing(services, interest, span), [Button("Latest releases", "new")]
    elif depth:
        entries = [*summarise(services, found, interest), *extra]
        page = page_for(request.origin, entries, page_number, services.config.bot.page_size)
        title = ["Changes", *_named(services, interest), f"last {span}"]
        notes = [*small_print(services, found), *page.notes()]
        reply = Reply(figures.DOT.join(title), page.items, notes)
        buttons = [*page.turners(command + depth), shorter_button(command)]
    else:
        reply, buttons = brief, [details_button(command)]
    if days < (longest := min(30, services.config.alerts.keep_days)):
        further = f"changes {words} {longest}d{depth}"
        buttons.append(Button(f"Last {longest} days", further, in_place=True))
    data = {
        "since": since,
        "board": interest.board or None,
        "model": interest.model or None,
        "changes": _data(Wording(services), found),
        "results": [move._asdict() for move in results],
        "families": list(interest.families),
    }
    return replace(reply, buttons=[buttons], data=data)


def _named(services: Services, interest: Interest) -> list[str]:
    words = [*interest.subjects, board_name(interest.board), *interest.names(services.snapshot)]
    return list(filter(None, words))


def _take_days(services: Services, text: str) -> tuple[int, str]:
    settings = services.config.alerts
    match = _SPAN.search(text)
    if not match:
        return min(settings.default_days, settings.keep_days), text
    days = int(match["count"] or 1) * _DAYS[(match["unit"] or match["word"])[0].lower()]
    if not days:
        raise UserError("Ask for at least one day, such as: /changes 30 days")
    return min(max(round(days), 1), settings.keep_days), _SPAN.sub("", text)


def _result_lines(services: Services, moves: Sequence[BenchmarkMove]) -> list[Text]:
    benchmarks = services.snapshot.catalogue.benchmarks
    return [
        Text(
            "📝 ",
            Bold(known.name),
            f" {figures.measured(move.old, known.unit)} → {figures.measured(move.new, known.unit)}",
            f" on {figures.day(move.day)}",
        )
        for move in reversed(moves)
        if (known := benchmarks.get(move.benchmark))
    ]


def _nothing(services: Services, interest: Interest, span: str) -> Reply:
    notes = [Text("Changes count from the bot’s second refresh on")]
    board = f" of {board_name(interest.board)}" if interest.board else ""
    names = interest.names(services.snapshot)
    if not (names or interest.subjects):
        top = services.config.alerts.listed_ranks
        return Reply(f"Nothing moved in the top {top}{board} in the last {span}", notes=notes)
    what = " or ".join(LABELS[subject] for subject in interest.subjects) or "change"
    whose = f" for {' or '.join(names)}" if names else ""
    where = f" in {board_name(interest.board)}" if interest.board else ""
    return Reply(f"No {what}{whose}{where} in the last {span}", notes=notes)


def _data(wording: Wording, changes: Sequence[Change]) -> list[dict[str, Any]]:
    entries = []
    for change in changes:
        entry = msgspec.to_builtins(change)
        if not isinstance(change, Revision):
            entry["name"] = wording.model(change.model).name
        if isinstance(change, Lead | Move):
            entry["reason"] = wording.why(change.why, change.model)
        if isinstance(change, Repricing):
            entry |= {"old": change.old._asdict(), "new": change.new._asdict()}
        entries.append(entry)
    return entries


COMMANDS = (
    Command(
        "changes",
        "What moved lately, and why",
        show_changes,
        (
            Argument("board", "Only this board", Kind.BOARD),
            Argument("model", "Only this model, family or maker", Kind.MODEL),
            Argument("options", "Any of: models, leader, prices, nerfs, 30 days, details"),
        ),
        examples=("changes", "changes coding", "changes prices 30 days"),
    ),
)
