"""From a command's words to its query, or to a mistake with the buttons that may put it right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from typing import Any, TypeVar

from bot.chat.reply import Button
from bot.errors import UserError
from bot.language.errors import NoSenseError, UnclearError
from bot.language.lineups import maker_words
from bot.language.obstacles import hindered, obstacle_to
from bot.language.scanning import board_words, scan
from bot.language.subjects import Doubt, is_filler
from bot.language.terms import Term, Terms
from bot.language.text import nearest, quoted
from bot.language.vocabulary import phrases
from bot.leaderboards.snapshot import Snapshot
from bot.queries.news import TOPIC_WORDS, Interest
from bot.queries.query import Query
from bot.queries.rankings import OPTION_WORDS
from bot.wording.messages import any_of, say
from scoring.advice.alternatives import Yardstick
from scoring.catalogue.entries import Model
from scoring.ranking import boards

_MOST_SLIPS_TRIED = 4

Asked = TypeVar("Asked", bound=Query)


def read_query(kind: type[Asked], snapshot: Snapshot, typed: str, today: date) -> Asked:
    terms = scan(snapshot, typed, today)
    query = kind.read(terms)
    if any(_doubts(query)) and (slip := _slip_in_an_option(kind, terms, today)):
        raise slip
    if unknown := next(_unknown(terms, strict=kind.strict), None):
        raise _unknown_word(kind, terms, unknown, today)
    return without_doubt(query)


def reads_whole(kind: type[Query], snapshot: Snapshot, typed: str, today: date) -> bool:
    """Whether the text holds nothing but a command: no free text, and no word left unused."""
    terms = scan(snapshot, typed, today)
    try:
        query = without_doubt(kind.read(terms))
    except UserError:
        return False
    left = (term.text for term in terms.unused() if term.text != ",")

    return query.is_storable and all(map(phrases("words", "filler").fullmatch, left))


def without_doubt(query: Asked) -> Asked:
    """Raises if a name is unclear, offering the same query for each model that it may mean."""
    doubts = list(_doubts(query))
    if not doubts:
        return query
    first, *others = doubts
    if not first.candidates:
        raise NoSenseError(first.problem)
    if not all(other.candidates for other in others):
        raise UnclearError(first.problem)
    choices = []
    for candidate in first.candidates:
        meant = {other: other.candidates[0] for other in others} | {first: candidate}
        label = " vs ".join(meant[doubt].name for doubt in doubts)
        choices.append(Button(label, _replacing(query, meant.__getitem__)))
    raise UnclearError(first.problem, choices)


def _doubts(value: object) -> Iterator[Doubt]:
    if isinstance(value, Doubt):
        yield value
    elif isinstance(value, Query | Interest):
        for field in fields(value):
            yield from _doubts(getattr(value, field.name))
    elif isinstance(value, Yardstick) or type(value) is tuple:
        for item in value:
            yield from _doubts(item)


def _replacing(value: Any, meant: Callable[[Doubt], Model]) -> Any:
    if isinstance(value, Doubt):
        return meant(value)
    if isinstance(value, Query | Interest):
        inner = {field.name: getattr(value, field.name) for field in fields(value)}
        return replace(value, **{name: _replacing(old, meant) for name, old in inner.items()})
    if isinstance(value, Yardstick):
        return value._replace(subject=_replacing(value.subject, meant))
    return tuple(_replacing(item, meant) for item in value) if type(value) is tuple else value


def _slip_in_an_option(kind: type[Query], terms: Terms, today: date) -> UnclearError | None:
    """ "codng" beside a name is no part of it."""
    snapshot = terms.snapshot
    boards_named = board_words(snapshot.config.ranking)
    words = [term for term in terms.all if isinstance(term.value, str)][:_MOST_SLIPS_TRIED]
    for term in words:
        for near in nearest(term.text, {*boards_named, *TOPIC_WORDS, *OPTION_WORDS}, limit=1):
            with suppress(UserError):
                mended = kind.read(scan(snapshot, terms.with_instead(term, near), today))
                meant = boards_named.get(near, near)
                problem = say(
                    "{typed} is not known here. Did you mean {meant}?",
                    typed=quoted(term.text),
                    meant=meant,
                )
                return UnclearError(problem, [Button(meant, without_doubt(mended))])
    return None


def _unknown(terms: Terms, *, strict: bool) -> Iterator[Term[Any]]:
    for term in terms.unused():
        if strict:
            is_mark = not any(map(str.isalnum, term.text))
            if not (is_mark or phrases("words", "filler").fullmatch(term.text)):
                yield term
        elif not (isinstance(term.value, str) or is_filler(term)):
            yield term


def _unknown_word(kind: type[Query], terms: Terms, term: Term[Any], today: date) -> UnclearError:
    snapshot, typed = terms.snapshot, quoted(terms.as_typed(term.start, term.end))
    if obstacle := obstacle_to(terms, term):
        return UnclearError(hindered(obstacle, typed))
    if not kind.strict:
        return UnclearError(
            say(
                "/{command} has no use for {typed}. See /help {command}.",
                command=kind.command,
                typed=typed,
            )
        )
    settings = snapshot.config.ranking
    names = board_words(settings)
    makers = [word for word in maker_words(snapshot) if word[0] == term.text[0]]
    similar = nearest(term.text, {*names, *OPTION_WORDS}) or nearest(term.text, makers, limit=1)
    near = list(dict.fromkeys(names.get(found, found) for found in similar))
    if not near:
        known = ", ".join(boards(settings))
        return NoSenseError(
            say(
                "{typed} is not a board, a method or a filter. Boards: {known}.",
                typed=typed,
                known=known,
            )
        )
    choices = []
    for word in near:
        with suppress(UserError):
            mended = kind.read(scan(snapshot, terms.with_instead(term, word), today))
            choices.append(Button(word, without_doubt(mended)))
    meant = any_of(near)
    return UnclearError(
        say(
            "{typed} is not a board, a method or a filter. Did you mean {meant}?",
            typed=typed,
            meant=meant,
        ),
        choices,
    )
