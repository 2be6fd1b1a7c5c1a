"""Ordinary messages and edits, within the budget. Answers to interactions are exempt from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import discord

from bot.adapters.budget import Budget, Priority
from bot.adapters.discord.channels import permissions_in
from bot.adapters.discord.interactions import NETWORK_ERRORS
from bot.adapters.discord.rendering import Renderer
from bot.adapters.lifecycle import OUTAGE_RETRY_SECONDS
from bot.chat.origin import Address, MessageRef
from bot.chat.outlet import BlockedError, DeliveryError, GoneError, OutageError, RetryLaterError
from bot.chat.reply import Reply
from bot.config.platforms import BudgetSettings

THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
# Unknown channel, server, message and user. Any other refusal may pass.
_GONE = {10003, 10004, 10008, 10013}


class Outbox:
    def __init__(
        self, client: discord.Client, renderer: Renderer, settings: BudgetSettings
    ) -> None:
        self._client = client
        self._renderer = renderer
        self._budget = Budget([settings.discord_bot], lambda _: [settings.discord_chat], settings)

    async def send(
        self,
        address: Address,
        reply: Reply,
        priority: Priority,
        *,
        allowed: discord.Permissions | None = None,
        quoting: int | None = None,
    ) -> discord.Message:
        with self._budget.write(address.channel, priority), delivery_errors():
            number = int(address.channel)
            if address.to_person:
                number = (await self._client.create_dm(discord.Object(number))).id
            elif allowed is None:
                allowed = permissions_in(self._client.get_channel(number))
            message = self._renderer.new(reply, allowed)
            if quoting and allowed and allowed.read_message_history:
                message["reference"] = discord.MessageReference(
                    message_id=quoting, channel_id=number, fail_if_not_exists=False
                )
            channel = self._client.get_partial_messageable(number)
            sent: discord.Message = await channel.send(**message, silent=priority is Priority.EXTRA)
        return sent

    async def edit(self, message: MessageRef, reply: Reply) -> None:
        with self._budget.write(message.channel, Priority.SPARE), delivery_errors():
            channel = self._client.get_partial_messageable(int(message.channel))
            edit = self._renderer.edit(reply, permissions_in(self._client.get_channel(channel.id)))
            await channel.get_partial_message(int(message.message)).edit(**edit)


@contextmanager
def delivery_errors() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise RetryLaterError(error.retry_after) from error
    except discord.HTTPException as error:
        raise _delivery_error(error) from error
    except NETWORK_ERRORS as error:
        raise OutageError(OUTAGE_RETRY_SECONDS) from error


def _delivery_error(error: discord.HTTPException) -> DeliveryError:
    if error.code in _GONE:
        return GoneError(error.text)
    closed_thread = error.code in {THREAD_ARCHIVED, THREAD_LOCKED}
    if closed_thread or isinstance(error, discord.Forbidden | discord.NotFound):
        return BlockedError(error.text)
    if error.status in {HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE}:
        return DeliveryError(error.text)
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return RetryLaterError(OUTAGE_RETRY_SECONDS)
    return OutageError(OUTAGE_RETRY_SECONDS)
