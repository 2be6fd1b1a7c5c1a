"""What to offer while someone is still typing: autocomplete, and Telegram's inline mode."""

from contextlib import suppress

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Reply
from bot.commands.declaration import Kind, Request
from bot.commands.member import ask, benchmark, rank
from bot.commands.member.vote import CHOICE_WORDS
from bot.commands.writing.vote_card import vote_card
from bot.errors import UserError
from bot.services import Services
from bot.text.words import board_words, nearest, plain

MOST_CHOICES = 25
MOST_SHARED = 6


def complete(services: Services, kind: Kind, typed: str) -> list[str]:
    snapshot = services.snapshot
    if kind is Kind.MODEL:
        models = snapshot.catalogue.models
        return [models[found].name for found in snapshot.finder.suggest(typed, MOST_CHOICES)]
    if kind is Kind.BENCHMARK:
        benchmarks = snapshot.catalogue.benchmarks
        found = benchmark.search(snapshot.catalogue, typed)
        return [benchmarks[key].name for key in found[:MOST_CHOICES]]
    return _boards_like(services, typed)[:MOST_CHOICES] if kind is Kind.BOARD else []


async def shareable(services: Services, text: str, origin: Origin) -> list[Reply]:
    """The answer to a question, then the rankings and vote cards that `text` may mean."""
    first, _, rest = text.partition(" ")
    wanted = plain(first.removeprefix("/"))
    if wanted in {"rank", "vote"}:
        text = rest
    replies: list[Reply] = []
    if wanted != "vote":
        like = [] if " " in text else _boards_like(services, text)
        for query in like[:MOST_SHARED] or [text]:
            with suppress(UserError):
                replies.append(await rank.show_ranking(services, Request(query, origin)))
    if wanted != "rank":
        snapshot = services.snapshot
        name = " ".join(word for word in text.split() if plain(word) not in CHOICE_WORDS)
        replies += [
            vote_card(services, snapshot.catalogue.models[found])
            for found in snapshot.finder.suggest(name, MOST_SHARED)
        ]
    answers = await _answered(services, text, origin) if wanted not in {"rank", "vote"} else []
    return [*answers, *(reply for reply in replies if all(reply.title != a.title for a in answers))]


async def _answered(services: Services, text: str, origin: Origin) -> list[Reply]:
    question = ask.read(services, text)
    with suppress(UserError):
        if question.command and " " in text:
            reply = await ask.answer(services, question, origin)
            return [reply] if reply.audience is Audience.PUBLIC and reply.title else []
    return []


def _boards_like(services: Services, typed: str) -> list[str]:
    words = board_words(services.config.ranking)
    starts = [word for word in words if word.startswith(plain(typed))] or nearest(typed, words)
    found = {words[word] for word in starts}
    return [word for word, board in words.items() if word == board and board in found]
