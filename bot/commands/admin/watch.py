"""/admin watch"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from bot.alerts.interests import LABELS, USUAL, Interest, interest_of, read_interest, scopes
from bot.alerts.wording import board_name, listing
from bot.alerts.words import plain
from bot.chat.origin import Origin
from bot.chat.reply import Audience, Bold, Button, ButtonRow, Code, Reply, Text
from bot.commands.admin.actions import OFF_WORDS, destination_of, log_action, where_posted
from bot.commands.declaration import Access, Argument, Command, Kind, Request
from bot.errors import UserError
from bot.services import Services
from bot.views.paging import page_of, take_page
from bot.wording import figures
from storage import watches
from storage.watches import Subject, Watch

_PLACE = re.compile(r"#?([0-9]{1,4})")
# What a button holds, since places in the list shift.
_ID = re.compile(r"w:([0-9]{1,15})")


async def watch(services: Services, request: Request) -> Reply:
    origin = request.origin
    page, text = take_page(request.text)
    words = [word for word in text.split() if plain(word) not in {"add", "list"}]
    rest = " ".join(word for word in words if plain(word) not in OFF_WORDS)
    outcome = ""
    if OFF_WORDS & set(map(plain, words)):
        outcome = await _remove(services, origin, rest)
    elif rest:
        outcome = await _add(services, origin, read_interest(services, rest, "admin watch"))
    return await _watch_list(services, origin, outcome, page)


async def _add(services: Services, origin: Origin, interest: Interest) -> str:
    here, limit = destination_of(origin), services.config.alerts.watches_per_chat
    model = services.snapshot.numbers.get(interest.model, 0)
    if interest.model and not model:
        raise UserError("That model has not been stored yet. Try again after the next refresh.")
    if model and interest.subjects == (Subject.MODELS,):
        raise UserError("That model is known already. Watch it for leader, prices or nerfs.")
    subjects = [s for s in interest.subjects or USUAL if not model or s is not Subject.MODELS]
    if Subject.OUTAGES in subjects:
        _check_outages(services, interest)
    added = []
    # Read under the write lock, so that two moderators cannot pass the limit between them.
    async with services.database.transaction() as transaction:
        count = len(await watches.of_chat(services.database, origin.community))
        for subject, family in product(subjects, interest.families or [""]):
            board = "" if subject is Subject.OUTAGES else interest.board
            if await watches.add(transaction, here, subject, board, model, family):
                added.append(subject)
        if not added:
            return "That is watched here already."
        if count + len(added) > limit:
            raise UserError(f"A chat may have {limit} watches. Remove one first: /admin watch")
        described = _described(services, replace(interest, subjects=tuple(dict.fromkeys(added))))
        await log_action(services, transaction, origin, f"added a watch: {described}")
    return f"Now posting here: {described}."


def _check_outages(services: Services, interest: Interest) -> None:
    """Refuse a watch that could never post."""
    settings = services.config.status
    if not settings.enabled:
        raise UserError("This bot’s owner has turned the status feeds off.")
    if interest.board and len(interest.subjects) == 1:
        raise UserError("Outages belong to makers, not boards. Try: /admin watch outages claude")
    for scope in scopes(services.snapshot, interest):
        if not (page := settings.page_of(scope.maker)) or not page.feed:
            raise UserError(f"{scope.maker} has no status feed. /status lists the makers that do.")


async def _remove(services: Services, origin: Origin, text: str) -> str:
    async with services.database.transaction() as transaction:
        chosen = _chosen(services, await watches.of_chat(services.database, origin.community), text)
        if not chosen:
            raise UserError("This chat has no such watch. /admin watch lists them.")
        for found in chosen:
            described = _described(services, interest_of(services.snapshot, found))
            await watches.remove(transaction, found.id)
            await log_action(services, transaction, origin, f"removed a watch: {described}")
    return f"Removed: {described if len(chosen) == 1 else f'{len(chosen)} watches'}."


def _chosen(services: Services, existing: Sequence[Watch], text: str) -> list[Watch]:
    """By a button's id, by places in the list, or by the words that would add them."""
    if match := _ID.fullmatch(text):
        return [found for found in existing if found.id == int(match[1])]
    places = [_PLACE.fullmatch(word) for word in text.replace(",", " ").split()]
    if places and all(places):
        numbers = {int(place[1]) for place in places if place}
        return [found for number, found in enumerate(existing, 1) if number in numbers]
    interest = read_interest(services, text, "admin watch remove")
    if interest == Interest() and len(existing) > 1 and plain(text) not in {"all", "everything"}:
        raise UserError("Which one? Give its number from /admin watch, or say: remove all")
    model = services.snapshot.numbers.get(interest.model, 0)
    return [
        found
        for found in existing
        if found.subject in (interest.subjects or Subject)
        and interest.board in {"", found.board}
        and model in {0, found.model}
        and (not interest.families or found.family in interest.families)
    ]


async def _watch_list(
    services: Services, origin: Origin, outcome: str, number: int | None
) -> Reply:
    existing = await watches.of_chat(services.database, origin.community)
    page = page_of(existing, number, min(services.config.bot.page_size, 10))
    numbered = list(enumerate(page.items, page.start + 1))
    lines = [
        Text(
            Bold(f"{place}. {_described(services, interest_of(services.snapshot, found))}"),
            f"{figures.DOT}{where_posted(found.destination, origin)}",
        )
        for place, found in numbered
    ]
    remove = [
        Button(f"✕ {place}", f"admin watch remove w:{found.id}", in_place=True)
        for place, found in numbered
    ]
    here = destination_of(origin)
    covered = {w.subject for w in existing if w.destination == here and w.is_whole}
    add = [
        Button(f"+ {label}", f"admin watch {subject}", in_place=True)
        for subject, label in LABELS.items()
        if subject not in covered
    ]
    rows: list[ButtonRow] = [remove[:5], remove[5:], add[:2], add[2:], page.turners("admin watch")]
    return Reply(
        "This chat's watches",
        [*([Text(outcome)] if outcome else []), *(lines or [Text("Nothing is watched.")])],
        [
            Text("Add one where it should post: ", Code("/admin watch leader coding")),
            Text("Only some makers: ", Code("/admin watch outages claude openai")),
            Text("Remove one: ", Code("/admin watch remove 1")),
            *page.notes(),
        ],
        [row for row in rows if row],
    )


def _described(services: Services, interest: Interest) -> str:
    text = ", ".join(LABELS[subject] for subject in interest.subjects)
    names = interest.names(services.snapshot)
    text += f" for {listing(names, len(names))}" if names else ""
    return text + (f" on the {board_name(interest.board)} board" if interest.board else "")


COMMANDS = (
    Command(
        "admin watch",
        "Post new models, a new leader, price cuts, nerf verdicts or outages here; list or remove",
        watch,
        (
            Argument(
                "what",
                "models, leader, prices, nerfs or all; outages; remove 2; or leave out to list",
            ),
            Argument("board", "Only this board", Kind.BOARD),
            Argument("model", "Only this model, or these families or makers", Kind.MODEL),
        ),
        examples=(
            "admin watch all",
            "admin watch leader coding",
            "admin watch outages claude openai",
            "admin watch remove 2",
        ),
        access=Access.MODERATOR,
        audience=Audience.QUIET,
    ),
)
