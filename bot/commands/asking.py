"""/ask, and every other way in for plain words."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Self

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Button, Code, Reply, Text
from bot.commands.running import query_of, run_query
from bot.declaration import Argument, Command, CommandTable
from bot.errors import UserError
from bot.language.errors import NoSenseError, UnclearError
from bot.language.terms import Terms
from bot.language.text import plain
from bot.queries.about import HelpQuery
from bot.queries.query import Part, Query
from bot.queries.rankings import RankQuery
from bot.queries.reading import without_doubt
from bot.questions.question import INTENTS, Question
from bot.questions.reader import read_question
from bot.questions.thread import Thread
from bot.services import Services
from bot.views.not_understood import declined, owning_up
from bot.wording import figures
from bot.wording.messages import line, say

ROWS_UNDER_A_REMARK = 7
FEW_WORDS = 4
# Typed with no slash, these run as they are. Any other command could change something.
READ_ONLY = {
    *("rank", "pick", "model", "why", "compare", "price", "cost", "fits", "benchmark", "chart"),
    *("nerfed", "status", "new", "changes", "method", "sources", "help", "privacy", "week"),
    *("myvotes", "facts", "plans"),
}
_CHANGING = {"vote", "admin", "forget", "follow", "ask"}


@dataclass(frozen=True)
class AskQuery(Query):
    command: ClassVar[str] = "ask"

    text: str
    thread: Thread = field(default=(), compare=False)

    @classmethod
    def read(cls, terms: Terms) -> Self:
        terms.take_rest()
        return cls(terms.typed)

    def parts(self) -> Iterable[Part]:
        return (self.text,)

    @property
    def is_storable(self) -> bool:
        return False


def read(services: Services, text: str, thread: Thread = ()) -> Question:
    return read_question(services.snapshot, text, services.clock.now().date(), thread)


async def ask(table: CommandTable, services: Services, query: AskQuery, origin: Origin) -> Reply:
    text = query.text.strip() or "help"
    question = read(services, text, query.thread)
    is_its_own = not query.thread or question == read(services, text)
    if is_its_own and _begins_as_a_command(text, question):
        try:
            return await _answer_with(table, services, query_of(table, services, text), origin)
        except UserError as error:
            is_clear = not isinstance(error, NoSenseError) and len(text.split()) <= FEW_WORDS
            if is_clear and not (question.query and isinstance(error, UnclearError)):
                raise
    return await answer(table, services, question, origin)


async def instead(
    table: CommandTable, services: Services, typed: str, origin: Origin, error: UnclearError
) -> Reply | None:
    """The answer to a command that made no sense, if it makes sense as a question."""
    typed = typed.removeprefix("/")
    verb = typed.partition(" ")[0].casefold()
    if verb in _CHANGING:
        return None
    question = read(services, typed)
    # In a few words, one that is not understood is more likely a slip than chatter.
    is_brief = len(typed.split()) <= FEW_WORDS
    if not question.query or (is_brief and not question.whole):
        return None
    # "/changes codng" wants its own suggestion, and not the ranking.
    has_suggestions = bool(error.choices) and not isinstance(error, NoSenseError)
    if is_brief and has_suggestions and INTENTS.get(verb) is not question.intent:
        return None
    with suppress(UserError):
        return await answer(table, services, question, origin)
    return None


def audience_of(table: CommandTable, services: Services, text: str) -> Audience:
    question = read(services, text or "help")
    if _begins_as_a_command(text or "help", question):
        return table.resolve(text)[0].audience
    return table.of(question.query).audience if question.query else Audience.QUIET


def _begins_as_a_command(text: str, question: Question) -> bool:
    """ "Why is claude so dumb" begins as a command does, but asks for another."""
    first = plain(text.split()[0].removeprefix("/"))
    agrees = question.query is None or INTENTS.get(first, question.intent) is question.intent
    return first in READ_ONLY and (agrees or len(text.split()) <= 2)


async def answer(
    table: CommandTable, services: Services, question: Question, origin: Origin
) -> Reply:
    """By the query that the question was read as. None of those changes anything."""
    reply = await _answer(table, services, question, origin)
    reading = question.data(services.snapshot.names.spelling, services.clock.now())
    return replace(owning_up(reply, question.ignored, question.obstacle), reading=reading)


async def _answer(
    table: CommandTable, services: Services, question: Question, origin: Origin
) -> Reply:
    if question.query is None:
        return declined(services.snapshot, question)
    if question.refusal:
        raise UserError(question.refusal)
    try:
        query = without_doubt(question.query)
    except NoSenseError as error:
        raise UserError(str(error)) from None  # the question did make sense
    if question.rival:
        choices = [
            Button(say("Is it down?"), query, in_place=True),
            Button(say("Was it nerfed?"), question.rival, in_place=True),
        ]
        return Reply(body=[line("That could mean two things. Which one?")], buttons=[choices])
    if question.ignored and isinstance(query, RankQuery) and not query.limit:
        query = replace(query, limit=ROWS_UNDER_A_REMARK)
    return await _answer_with(table, services, query, origin)


async def _answer_with(
    table: CommandTable, services: Services, query: Query, origin: Origin
) -> Reply:
    """Its command goes on the last line of the small print, so that the reply grows no longer."""
    reply = await run_query(table, services, query, origin)
    if isinstance(query, HelpQuery):
        return reply
    *notes, last = reply.notes or [Text()]
    command = Code(f"/{query.line(services.snapshot.names.spelling)}")
    return replace(
        reply, notes=[*notes, Text(*last.spans, figures.DOT * bool(last.spans), command)]
    )


def ask_command(table: CommandTable) -> Command[AskQuery]:
    return Command(
        AskQuery,
        "Ask in plain words",
        partial(ask, table),
        (Argument("question", "Such as: what is the best cheap model for coding?", required=True),),
        examples=("ask best coding model under $2", "ask is claude down"),
    )
