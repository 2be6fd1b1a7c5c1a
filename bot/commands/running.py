"""From a line to its query, and from a query to its feature's reply."""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Reply
from bot.declaration import CommandTable
from bot.leaderboards.snapshot import Snapshot, per_snapshot
from bot.memos import Memo
from bot.queries.query import Query
from bot.queries.reading import read_query
from bot.services import Services

_MOST_REMEMBERED = 2_000


def query_of(table: CommandTable, services: Services, line: str) -> Query:
    """Remembered, since members and buttons send the same few lines again and again."""
    command, words = table.resolve(line)
    kind: type[Query] = command.query
    snapshot, today = services.snapshot, services.clock.now().date()
    key = command.name, words, today
    return _queries_of(snapshot).get(key, lambda: read_query(kind, snapshot, words, today))


@per_snapshot
def _queries_of(_: Snapshot) -> Memo:
    return Memo(_MOST_REMEMBERED)


async def run_query(table: CommandTable, services: Services, query: Query, origin: Origin) -> Reply:
    query = query.meant()
    command = table.of(query)
    reply = await command.handler(services, query, origin)
    audience = command.audience if reply.audience is Audience.PUBLIC else reply.audience
    return replace(reply, audience=audience, query=reply.query or query)
