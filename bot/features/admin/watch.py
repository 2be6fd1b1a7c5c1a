"""/admin watch"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from bot.alerts.topics import interest_of, topic_label
from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, ButtonRow, Code, Reply, Text
from bot.errors import UserError
from bot.features.admin.actions import destination_of, log_action, where_posted
from bot.features.admin.chat_queries import WatchQuery
from bot.language.subjects import stored_number
from bot.queries.news import USUAL_TOPICS, Interest
from bot.services import Services
from bot.status.scope import scopes_of
from bot.views.paging import page_of
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import all_of, line, say
from scoring.changes.topics import Topic
from storage import watches
from storage.watches import Watch

MOST_ON_A_PAGE = 10


async def watch(services: Services, query: WatchQuery, origin: Origin) -> Reply:
    outcome = []
    if query.removes:
        outcome = [await _remove(services, query, origin)]
    elif query.interest:
        outcome = [await _add(services, query.interest, origin)]
    reply = await _watch_list(services, origin, query.page)
    return replace(reply, body=[*outcome, *reply.body])


async def _add(services: Services, interest: Interest, origin: Origin) -> Text:
    here, limit = destination_of(origin), services.config.alerts.watches_per_chat
    model = stored_number(services.snapshot, interest.model) if interest.model else 0
    topics = [one for one in interest.topics or USUAL_TOPICS if not model or one != Topic.MODELS]
    if not topics:
        raise UserError(say("That model is known already. Watch it for leader, prices or nerfs."))
    if Topic.OUTAGES in topics:
        _check_outages(services, interest)
    added = []
    # Read under the write lock, so that two moderators cannot pass the limit between them.
    async with services.database.transaction() as transaction:
        count = len(await watches.of_chat(services.database, origin.community))
        for topic, family in product(topics, interest.groups or [""]):
            board = "" if topic is Topic.OUTAGES else interest.board or ""
            if await watches.add(transaction, here, topic, board, model, family):
                added.append(topic)
        if not added:
            return line("That is watched here already.")
        if count + len(added) > limit:
            raise UserError(
                say("A chat may have {limit} watches. Remove one first: /admin watch", limit=limit)
            )
        described = _described(replace(interest, topics=tuple(dict.fromkeys(added))))
        await log_action(services, transaction, origin, f"added a watch: {described}")
    return line("Now posting here: {watch}.", watch=described)


def _check_outages(services: Services, interest: Interest) -> None:
    """Refuse a watch that could never post."""
    settings = services.config.status
    if not settings.enabled:
        raise UserError(say("This bot’s owner has turned the status feeds off."))
    if interest.board and len(interest.topics) == 1:
        raise UserError(
            say("Outages belong to makers, not boards. Try: /admin watch outages claude")
        )
    for scope in scopes_of(services.snapshot, interest.subjects, interest.hosts):
        if not (page := settings.page_of(scope.maker)) or not page.feed:
            raise UserError(
                say(
                    "{maker} has no status feed. /status lists the makers that do.",
                    maker=scope.maker,
                )
            )


async def _remove(services: Services, query: WatchQuery, origin: Origin) -> Text:
    async with services.database.transaction() as transaction:
        existing = await watches.of_chat(services.database, origin.community)
        if not (chosen := _chosen(services, query, existing)):
            raise UserError(say("This chat has no such watch. /admin watch lists them."))
        for found in chosen:
            described = _described(interest_of(services.snapshot, found))
            await watches.remove(transaction, found.id)
            await log_action(services, transaction, origin, f"removed a watch: {described}")
    if len(chosen) == 1:
        return line("Removed: {watch}.", watch=described)
    return line("Removed: {count} watches.", count=len(chosen))


def _chosen(services: Services, query: WatchQuery, existing: Sequence[Watch]) -> Sequence[Watch]:
    if query.watch_id is not None:
        return [found for found in existing if found.id == query.watch_id]
    if query.places:
        return [found for place, found in enumerate(existing, 1) if place in query.places]
    if not (interest := query.interest):
        if len(existing) > 1:
            raise UserError(say("Which one? Give its number from /admin watch, or say: remove all"))
        return existing
    model = stored_number(services.snapshot, interest.model) if interest.model else None
    return [
        found
        for found in existing
        if found.subject in (interest.topics or Topic)
        and interest.board in {None, found.board}
        and model in {None, found.model}
        and (not interest.groups or found.family in interest.groups)
    ]


async def _watch_list(services: Services, origin: Origin, number: int | None) -> Reply:
    existing = await watches.of_chat(services.database, origin.community)
    page = page_of(existing, number, min(services.config.bot.page_size, MOST_ON_A_PAGE))
    numbered = list(enumerate(page.items, page.start + 1))
    lines = [
        Text(
            Bold(f"{place}. {_described(interest_of(services.snapshot, found))}"),
            f"{figures.DOT}{where_posted(found.destination, origin)}",
        )
        for place, found in numbered
    ]
    remove = [
        Button(f"✕ {place}", WatchQuery(removes=True, watch_id=found.id), in_place=True)
        for place, found in numbered
    ]
    here = destination_of(origin)
    covered = {one.subject for one in existing if one.destination == here and one.is_whole}
    add = [
        Button(f"+ {topic_label(topic)}", WatchQuery(Interest((topic,))), in_place=True)
        for topic in Topic
        if topic not in covered
    ]
    rows: list[ButtonRow] = [remove[:5], remove[5:], add[:2], add[2:], page.turners(WatchQuery())]
    notes = [
        line("Add one where it should post: {example}", example=Code("/admin watch leader coding")),
        line("Only some makers: {example}", example=Code("/admin watch outages claude openai")),
        line("Remove one: {example}", example=Code("/admin watch remove 1")),
    ]
    return Reply(
        say("This chat's watches"),
        lines or [line("Nothing is watched.")],
        [*notes, *page.notes()],
        [row for row in rows if row],
    )


def _described(interest: Interest) -> str:
    topics = ", ".join(map(topic_label, interest.topics))
    names, board = all_of(interest.names), board_name(interest.board or "")
    if names and board:
        return say(
            "{topics} for {names} on the {board} board", topics=topics, names=names, board=board
        )
    if board:
        return say("{topics} on the {board} board", topics=topics, board=board)
    return say("{topics} for {names}", topics=topics, names=names) if names else topics
