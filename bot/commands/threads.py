"""The answers that a question follows."""

from collections.abc import Sequence
from contextlib import suppress

from bot.chat import tokens
from bot.chat.origin import Origin
from bot.commands.running import query_of, run_query
from bot.declaration import CommandTable
from bot.errors import UserError
from bot.queries.models import BenchmarkQuery, ModelQuery
from bot.queries.prices import PriceQuery
from bot.queries.query import Browsable, Query
from bot.queries.rankings import ListQuery
from bot.questions.question import INTENTS, Intent
from bot.questions.thread import Thread, Turn
from bot.services import Services

# These only read, and may answer with a list.
_LISTS = ListQuery | BenchmarkQuery | ModelQuery | PriceQuery


def can_be_followed(query: Query) -> bool:
    """A thank-you or a word's meaning does not end a thread."""
    return query.is_storable and INTENTS.get(query.command, Intent.HELP) is not Intent.HELP


async def asked_by_buttons(
    table: CommandTable, services: Services, button_tokens: Sequence[str]
) -> list[str]:
    """The command that a message answered. Its Details button repeats that."""
    lines = [(await tokens.unseal(services.database, token)).command for token in button_tokens]
    queries = _queries(table, services, list(filter(None, lines)))
    details = (
        query.in_short() for query in queries if isinstance(query, Browsable) and query.details
    )
    asked = next(details, next(iter(queries), None))
    return [asked.line(services.snapshot.on_a_button)] if asked and can_be_followed(asked) else []


async def thread_of(
    table: CommandTable, services: Services, lines: Sequence[str], origin: Origin
) -> Thread:
    """Lists are worked out again, which is cheaper than keeping them for everyone."""
    turns: list[Turn] = []
    for query in _queries(table, services, lines):
        turn = Turn(query)
        if isinstance(query, _LISTS) and not any(earlier.listed for earlier in turns):
            with suppress(UserError):
                reply = await run_query(table, services, query, origin)
                turn = Turn(query, reply.listed, reply.rows_before, reply.places)
        turns.append(turn)
    return turns


def _queries(table: CommandTable, services: Services, lines: Sequence[str]) -> list[Query]:
    queries = []
    for line in lines:
        with suppress(UserError):
            queries.append(query_of(table, services, line))
    return queries
