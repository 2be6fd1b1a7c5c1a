"""Casting and withdrawing a vote, by command, button or reaction."""

import math
from datetime import timedelta

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.errors import UserError
from bot.services import Services
from bot.wording.messages import say, say_count
from scoring.catalogue.entries import Model
from scoring.perception import Choice
from storage import votes
from storage.errors import StorageError


async def cast(services: Services, origin: Origin, model: Model, choice: Choice) -> int:
    """Returns the model's number."""
    voter = services.voter_key.voter_of(origin)
    await _check_voter(services, origin)
    number = services.snapshot.numbers.get(model.id)
    if number is None:
        raise StorageError(f"{model.id} could not be stored")
    if not await services.ballot_box.cast(voter, number, origin.community, choice):
        raise UserError(say("That vote was not counted: you or this chat are barred from voting."))
    if origin.group and origin.address:
        services.voting_places[origin.community] = origin.address
    return number


async def withdraw(
    services: Services, origin: Origin, model: Model, only: Choice | None = None
) -> bool:
    """`only` is a removed reaction. Moderators can remove one, so it reaches no other chat."""
    number = services.snapshot.numbers.get(model.id)
    if number is None:
        return False
    voter = services.voter_key.voter_of(origin)
    community = None if only is None else origin.community
    async with services.ballot_box.change() as transaction:
        withdrawn = await votes.withdraw(transaction, voter, number, only, community)
    if withdrawn:
        services.cards.touch(number, origin.message)
    return withdrawn


async def react(services: Services, choice: Choice, origin: Origin, *, added: bool) -> None:
    card = await services.cards.card_of(origin.message) if origin.message else None
    model = services.snapshot.model(card.model) if card and not card.check_in else None
    if model is None:
        return
    if added:
        services.cards.touch(await cast(services, origin, model, choice), origin.message)
    else:
        await withdraw(services, origin, model, only=choice)


async def _check_voter(services: Services, origin: Origin) -> None:
    limits = services.config.limits
    if origin.account_created:
        chat = await services.chats.settings(origin.community)
        days = max(limits.min_account_days, chat.min_account_days)
        if days and services.clock.now() - origin.account_created < timedelta(days=days):
            raise UserError(
                say_count(
                    "Voting here needs an account at least {count} day old.",
                    "Voting here needs an account at least {count} days old.",
                    days,
                )
            )
    if origin.platform is Platform.TERMINAL or not origin.person:
        return
    if wait := math.ceil(services.vote_limit.wait(origin.person, limits.votes_per_minute)):
        raise UserError(
            say("That vote was not counted: too many at once. Wait {seconds} s.", seconds=wait)
        )
