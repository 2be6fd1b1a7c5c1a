"""What to offer while someone is still typing: autocomplete, and Telegram's inline mode."""

from contextlib import suppress

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Reply
from bot.commands import asking
from bot.commands.registry import COMMANDS
from bot.commands.running import query_of, run_query
from bot.declaration import Kind
from bot.errors import UserError
from bot.language.scanning import board_words
from bot.language.text import nearest, plain
from bot.queries.query import Query
from bot.queries.rankings import RankQuery
from bot.queries.votes import CHOICE_WORDS, VoteQuery
from bot.services import Services
from scoring.names.benchmarks import benchmarks_like

MOST_CHOICES = 25
MOST_SHARED = 6


def complete(services: Services, kind: Kind, typed: str) -> list[str]:
    snapshot = services.snapshot
    if kind is Kind.MODEL:
        models = snapshot.catalogue.models
        found = snapshot.finder_for(typed).suggest(typed, MOST_CHOICES)
        return [snapshot.names.spelling(models[model]) for model in found]
    if kind is Kind.BENCHMARK:
        benchmarks = snapshot.catalogue.benchmarks
        found = benchmarks_like(snapshot.catalogue, typed)
        return [benchmarks[key].name for key in found[:MOST_CHOICES]]
    return _boards_like(services, typed)[:MOST_CHOICES] if kind is Kind.BOARD else []


async def shareable(services: Services, text: str, origin: Origin) -> list[Reply]:
    """The answer to a question, then the rankings and vote cards that `text` may mean."""
    first, _, rest = text.partition(" ")
    wanted = plain(first.removeprefix("/"))
    if wanted in {"rank", "vote"}:
        text = rest
    queries: list[Query] = []
    if wanted != "vote":
        like = [] if " " in text else _boards_like(services, text)
        queries += [RankQuery(board) for board in like[:MOST_SHARED]]
        with suppress(UserError):
            queries = queries or [query_of(COMMANDS, services, f"rank {text}")]
    if wanted != "rank":
        snapshot = services.snapshot
        name = " ".join(word for word in text.split() if plain(word) not in CHOICE_WORDS)
        found = snapshot.finder_for(name).suggest(name, MOST_SHARED)
        queries += [VoteQuery((snapshot.catalogue.models[model],)) for model in found]
    replies = []
    for query in queries:
        with suppress(UserError):
            replies.append(await run_query(COMMANDS, services, query, origin))
    answers = await _answered(services, text, origin) if wanted not in {"rank", "vote"} else []
    return [*answers, *(reply for reply in replies if all(reply.title != a.title for a in answers))]


async def _answered(services: Services, text: str, origin: Origin) -> list[Reply]:
    question = asking.read(services, text)
    with suppress(UserError):
        if question.query and " " in text:
            reply = await asking.answer(COMMANDS, services, question, origin)
            return [reply] if reply.audience is Audience.PUBLIC and reply.title else []
    return []


def _boards_like(services: Services, typed: str) -> list[str]:
    words = board_words(services.config.ranking)
    starts = [word for word in words if word.startswith(plain(typed))] or nearest(typed, words)
    found = {words[word] for word in starts}
    return [word for word, board in words.items() if word == board and board in found]
