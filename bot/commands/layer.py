"""The one way in to every command: limits, permissions, buttons and errors are handled here."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.chat import tokens
from bot.chat.origin import MessageRef, Origin, community_key
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Card, Reply, notice
from bot.commands import access, asking, suggestions, threads
from bot.commands.last_answers import LastAnswers
from bot.commands.redraw import redraw_card
from bot.commands.registry import COMMANDS
from bot.commands.running import query_of, run_query
from bot.communities import membership
from bot.declaration import Access, Command, Kind
from bot.errors import UserError
from bot.features.about import guide, telling
from bot.features.votes.casting import react
from bot.language.detection import detect
from bot.language.errors import NoSenseError, UnclearError
from bot.language.text import tidy
from bot.language.vocabulary import compile_all
from bot.languages import Language, current_language, speaking
from bot.queries.query import Query
from bot.services import Services
from bot.wording.messages import say
from scoring.advice.shortlist import plain_shortlist
from scoring.perception import Choice
from scoring.ranking import boards
from storage import follows
from storage.errors import StorageError

log = logging.getLogger(__name__)

_ASK = COMMANDS.of(asking.AskQuery(""))
# Of a text that may be over any limit.
_MOST_LOOKED_AT = 5000

Answer = TypeVar("Answer", bound=Reply | None)


class CommandLayer:
    """Implements `Gateway`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        services.cards.render = partial(redraw_card, services)
        self._reacting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._last_answers = LastAnswers(services.clock)
        # By command and outcome, for metrics.
        self.answered: Counter[tuple[str, str]] = Counter()

    async def prepare(self) -> None:
        """So that the first question is answered as fast as the rest."""
        await asyncio.to_thread(compile_all)
        for board in boards(self._services.config.ranking):
            plain_shortlist(self._services.survey, board)
        await asyncio.to_thread(asking.read, self._services, "opus 5 on a 3090 under $2 today")

    @property
    def commands(self) -> Sequence[Command[Any]]:
        return [command for command in COMMANDS if not command.hidden]

    def audience(self, line: str) -> Audience:
        try:
            return self._audience(self._checked(line))
        except Exception:  # noqa: BLE001
            # `run` reads the line again, and answers or reports whatever went wrong.
            return Audience.QUIET

    def _audience(self, line: str) -> Audience:
        command, words = COMMANDS.resolve(line)
        if command.query is asking.AskQuery:
            return asking.audience_of(COMMANDS, self._services, words)
        try:
            is_private = query_of(COMMANDS, self._services, line).is_private
        except UserError:
            # It may yet be answered as a question.
            return command.audience if command.name in asking.READ_ONLY else Audience.QUIET
        return Audience.PRIVATE if is_private else command.audience

    async def run(self, line: str, origin: Origin) -> Reply:
        verb, _, words = tidy(line[:_MOST_LOOKED_AT]).removeprefix("/").partition(" ")
        is_a_question = verb == _ASK.name
        with speaking(await self._language(origin, words if is_a_question else "")):
            reply = await _answer(self._command_or_question(line, origin))
            if is_a_question or reply.reading:
                question = words if is_a_question else tidy(line)
                reply = telling.with_offer(self._services, reply, question, origin)
            return await self._sealed(reply, origin)

    async def _language(self, origin: Origin, question: str = "") -> Language:
        if told := question and detect(question).language:
            return told
        with suppress(StorageError):  # the command will meet it too, and say so
            return await self._services.chats.language_for(origin)
        return Language.ENGLISH

    async def _command_or_question(self, line: str, origin: Origin) -> Reply:
        try:
            return await self.execute(line, origin)
        except UnclearError as error:
            await access.check_access(self._services, _ASK, origin)
            view = await self._services.seen_from(origin.community)
            if reply := await asking.instead(COMMANDS, view, tidy(line), origin, error):
                return reply
            raise

    async def ask(self, text: str, origin: Origin, earlier: Sequence[str] = ()) -> Reply:
        question = tidy(text[:_MOST_LOOKED_AT])
        with speaking(await self._language(origin, question)):
            reply = await _answer(self._answered(text, origin, earlier))
            reply = telling.with_offer(self._services, reply, question, origin)
            return await self._sealed(reply, origin)

    async def answer(self, text: str, origin: Origin, earlier: Sequence[str] = ()) -> Reply:
        """Like `ask`, for scripts: mistakes and storage failures are raised."""
        with speaking(await self._language(origin, self._checked(text))):
            return await self._answered(text, origin, earlier)

    async def _answered(self, text: str, origin: Origin, earlier: Sequence[str]) -> Reply:
        text = self._checked(text)
        await self._wait_turn(origin)
        return await self._handled(_ASK, f"ask {text}", origin, earlier)

    async def execute(self, line: str, origin: Origin) -> Reply:
        """Like `run`, for scripts: mistakes and storage failures are raised."""
        line = self._checked(line)
        await self._wait_turn(origin)
        return await self._handled(COMMANDS.resolve(line)[0], line, origin)

    async def _wait_turn(self, origin: Origin) -> None:
        access.check_pace(self._services, origin)
        if turn := self._reacting.get(origin.person or ""):
            async with turn:
                pass  # A reaction that came first is counted first.

    async def _handled(
        self, command: Command[Any], line: str, origin: Origin, earlier: Sequence[str] = ()
    ) -> Reply:
        services = self._services
        outcome = "error"
        try:
            await access.check_access(services, command, origin)
            await services.ballot_box.settle_if_overdue()
            if command.access is Access.ANYONE:
                services = await services.seen_from(origin.community)
            if command is _ASK:
                lines = await threads.asked_by_buttons(COMMANDS, services, earlier)
                lines = lines or list(self._last_answers.of(origin))
                thread = await threads.thread_of(COMMANDS, services, lines, origin)
                query: Query = asking.AskQuery(COMMANDS.resolve(line)[1], thread)
            else:
                query = query_of(COMMANDS, services, line)
            is_for_owners = command.access is Access.OWNER or (
                command.owners_in_private and not origin.group
            )
            with speaking(Language.ENGLISH if is_for_owners else current_language()):
                reply = await run_query(COMMANDS, services, query, origin)
            outcome = "ok"
        except UserError:
            outcome = "refused"
            raise
        finally:
            self.answered[command.name, outcome] += 1
        return reply

    async def press(self, token: str, origin: Origin) -> Reply:
        with speaking(await self._language(origin)):
            return await self._sealed(await _answer(self._pressed(token, origin)), origin)

    async def _pressed(self, token: str, origin: Origin) -> Reply:
        command, owner = await tokens.unseal(self._services.database, token)
        if command is None:
            raise UserError(say("That button no longer works. Please ask again."))
        reply = await self.execute(command, origin)
        if owner == self._tag(origin) and not reply.failed:
            return replace(reply, replaces=True)
        # One person's tap should not fill the channel for everyone else.
        if reply.audience is Audience.PUBLIC:
            return replace(reply, audience=Audience.QUIET)
        return reply

    def suggest(self, kind: Kind, typed: str) -> Sequence[str]:
        try:
            return suggestions.complete(self._services, kind, self._checked(typed))
        except UserError:
            return []
        except Exception:
            log.exception("Autocomplete failed")
            return []

    async def share(self, text: str, origin: Origin) -> Sequence[Reply]:
        async with _logged("Inline query"):
            await self._services.ballot_box.settle_if_overdue()
            view = await self._services.seen_from(origin.community)
            text = self._checked(text)
            with speaking(await self._language(origin, text)):
                found = await suggestions.shareable(view, text, origin)
            return [await self._with_tokens(reply, origin) for reply in found]
        return []

    async def card_posted(self, message: MessageRef, card: Card, origin: Origin) -> None:
        async with _logged("Linking a card"):
            with speaking(await self._language(origin)):
                await self._services.cards.link(message, card, origin.community)

    async def react(self, choice: Choice, origin: Origin, *, added: bool) -> Reply | None:
        if not origin.person:
            return None
        # In order, or a quick add and remove could leave the vote standing.
        turn = self._reacting.setdefault(origin.person, asyncio.Lock())
        async with turn:
            with speaking(await self._language(origin)):
                reply = await _answer(react(self._services, choice, origin, added=added))
        return reply and await self._sealed(reply, origin)

    async def welcome(self, origin: Origin) -> Reply:
        async with _logged("Setting a chat's language"):
            await self._services.chats.adopt(origin.community, origin.group_language)
        with speaking(await self._language(origin)):
            reply = guide.welcome(self._services.snapshot, await origin.lacks())
        return await self._with_tokens(reply, origin)

    async def left(self, platform: Platform, group: str) -> None:
        async with _logged("Dropping a chat"):
            await membership.drop(self._services, community_key(platform, group))

    async def blocked(self, platform: Platform, user: str) -> None:
        async with _logged("Dropping a follower"):
            key = self._services.voter_key.follower_key(Origin(platform, user))
            await follows.drop(self._services.database, key)

    async def moved(self, platform: Platform, old_group: str, new_group: str) -> None:
        async with _logged("Moving a chat"):
            await membership.move(self._services, platform, old_group, new_group)

    def _checked(self, line: str) -> str:
        limit = self._services.config.limits.command_characters
        if len(line) > limit:
            raise UserError(say("That is too long: the most is {limit} characters.", limit=limit))
        return tidy(line)

    def _tag(self, origin: Origin) -> str:
        digest = self._services.voter_key.digest(f"button:{origin.person}")
        return digest.hex()[: tokens.TAG_LENGTH]

    async def _sealed(self, reply: Reply, origin: Origin) -> Reply:
        if (
            not origin.group
            and isinstance(reply.query, Query)
            and threads.can_be_followed(reply.query)
        ):
            self._last_answers.note(origin, reply.query.line(self._services.snapshot.on_a_button))
        return await self._with_tokens(reply, origin) if reply.buttons else reply

    async def _with_tokens(self, reply: Reply, origin: Origin) -> Reply:
        database, naming = self._services.database, self._services.snapshot.on_a_button
        return await tokens.seal(database, reply, naming, self._tag(origin))


async def _answer(work: Awaitable[Answer]) -> Answer | Reply:
    """A slip earns a helpful line; a bug earns a traceback in the log and an apology."""
    try:
        return await work
    except UnclearError as error:
        buttons = [[choice] for choice in error.choices[:5]]
        baffled = isinstance(error, NoSenseError)
        return replace(notice(str(error), failed=True), buttons=buttons, baffled=baffled)
    except UserError as error:
        unwelcome = isinstance(error, access.UnwelcomeError)
        return replace(notice(str(error), failed=True), unwelcome=unwelcome)
    except StorageError as error:
        log.error("%s", error)
        return notice(say("Nothing was saved: {cause}", cause=error.in_public), failed=True)
    except Exception:
        log.exception("A command failed")
        return notice(say("Sorry, that went wrong on our side. It has been logged."), failed=True)


@asynccontextmanager
async def _logged(what: str) -> AsyncIterator[None]:
    """For events that have nobody to answer."""
    try:
        yield
    except UserError:
        log.debug("%s was refused", what)  # The reason may quote what was typed.
    except StorageError as error:
        log.error("%s failed. %s", what, error)
    except Exception:
        log.exception("%s failed", what)
