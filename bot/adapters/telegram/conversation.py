"""Answering commands and questions, and keeping private answers out of groups."""

from contextlib import suppress
from dataclasses import replace

from telegram import Bot, CallbackQuery, Message
from telegram.constants import ReactionEmoji
from telegram.error import TelegramError

from bot.adapters.budget import Priority
from bot.adapters.progress import throttled
from bot.adapters.telegram import private
from bot.adapters.telegram.addressing import TypedCommand, TypedQuestion, addressed
from bot.adapters.telegram.delivery import Delivery
from bot.adapters.telegram.origins import language_of, message_origin
from bot.adapters.telegram.presses import Presses
from bot.adapters.telegram.sender import Sender
from bot.chat.origin import MessageRef, Origin
from bot.chat.outlet import DeliveryError, GoneError
from bot.chat.reply import Audience, LinkButton, Reply, notice
from bot.commands.gateway import Gateway
from bot.languages import Language, speaking
from bot.wording.messages import say

PROGRESS_SECONDS = 4.0


class Conversation:
    def __init__(self, gateway: Gateway, bot: Bot, sender: Sender, delivery: Delivery) -> None:
        self._gateway = gateway
        self._bot = bot
        self._sender = sender
        self._delivery = delivery
        self._held = private.HeldAnswers()
        self._presses = Presses(gateway, bot, sender, delivery, self._held)

    async def typed(self, message: Message) -> None:
        match addressed(self._bot, self._gateway.commands, message):
            case TypedCommand() as command:
                await self._run(message, command)
            case TypedQuestion() as question:
                await self._ask(message, question)

    async def _ask(self, message: Message, question: TypedQuestion) -> None:
        origin = message_origin(self._bot, message)
        earlier = await self._sender.menus.tokens(question.earlier)
        reply = await self._gateway.ask(question.text, origin, earlier)
        if not (origin.group and reply.unwelcome) and not (question.maybe_ours and reply.baffled):
            await self._reply(message, "", origin, reply)

    async def _run(self, message: Message, command: TypedCommand) -> None:
        line, origin = command.line, message_origin(self._bot, message)
        quoting = message.message_id if origin.group else None
        status: list[MessageRef] = []

        async def show(text: str) -> None:
            with suppress(DeliveryError):
                if status:
                    await self._sender.edit(status[0], notice(text), Priority.SPARE)
                elif origin.address:
                    status.append(await self._sender.send(origin.address, notice(text), quoting))

        discreet = origin.group and self._gateway.audience(line) is Audience.PRIVATE
        progress = None if discreet else throttled(show, PROGRESS_SECONDS)
        reply = await self._answer(line, replace(origin, progress=progress))
        if not (command.maybe_ours and reply.baffled):
            await self._reply(message, line, origin, reply)
        for shown in status:
            await self._sender.delete(shown)

    async def _reply(self, message: Message, line: str, origin: Origin, reply: Reply) -> None:
        if (number := message.api_kwargs.get("ephemeral_message_id")) and origin.user:
            if not await self._presses.asides.answer_message(origin, number, reply):
                await self._delivery.send_privately(origin.user, reply)
        elif reply.audience is Audience.PRIVATE and origin.group:
            with speaking(reply.language):
                await self._answer_privately(message, line, origin, reply)
        else:
            await self._delivery.send(origin, reply, message.id if origin.group else None)

    def _declared_audience(self, line: str) -> Audience | None:
        words = " ".join(line.lower().split()) + " "
        commands = self._gateway.commands
        return next((each.audience for each in commands if words.startswith(each.name + " ")), None)

    async def _answer(self, line: str, origin: Origin) -> Reply:
        name, _, payload = line.partition(" ")
        if name != "start":
            return await self._gateway.run(line, origin)
        if payload.startswith(private.PREFIX) and origin.group is None:
            with speaking(origin.language or Language.ENGLISH):
                expired = say(
                    "That link has expired or was for someone else. Send the command again, here."
                )
            return self._held.collect(payload, origin.user) or notice(expired)
        return await self._gateway.run("help", origin)

    async def _answer_privately(
        self, message: Message, line: str, origin: Origin, reply: Reply
    ) -> None:
        if origin.user is None:
            pointer = notice(say("That answer is private. Ask me under your own name."))
            await self._delivery.send(origin, reply if reply.failed else pointer, message.id)
            return
        try:
            await self._delivery.send_privately(origin.user, reply)
        except GoneError:
            # A bot may not write to someone first. To confirm a public command, a nod is enough.
            public = self._declared_audience(line) is Audience.PUBLIC
            if public and reply.toast and not reply.failed and await self._nod(message, reply):
                return
            link = LinkButton(
                say("Open the answer"), self._held.link(self._bot.username, origin.user, reply)
            )
            pointer = replace(notice(say("That answer is for you alone.")), buttons=[[link]])
            await self._delivery.send(origin, pointer, message.id)
        else:
            await self._nod(message, reply)

    async def _nod(self, message: Message, reply: Reply) -> bool:
        try:
            emoji = ReactionEmoji.THINKING_FACE if reply.failed else ReactionEmoji.WRITING_HAND
            return await message.set_reaction(emoji)
        except TelegramError:
            return False

    async def confirm(self, origin: Origin, reply: Reply) -> None:
        await self._presses.asides.confirm(origin, reply)

    async def pressed(self, query: CallbackQuery) -> None:
        # What the adapter itself says of a tap is for the tapper.
        with speaking(language_of(query.from_user) or Language.ENGLISH):
            await self._presses.pressed(query)
