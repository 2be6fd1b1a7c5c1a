"""/vote, its buttons, and reactions on its card."""

import logging
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.alerts.check_in import MOST_MODELS, check_in_card, usual_models
from bot.alerts.words import UnclearError, find_model, nearest, quoted, take, take_details
from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Card, Reply, notice
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.writing.vote_confirmation import confirmation
from bot.errors import UserError
from bot.services import Services
from bot.views.vote_card import CARD_MARKS, vote_card
from bot.voting.reasons import REASONS
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.perception import Choice
from storage import communities, votes
from storage.errors import StorageError

log = logging.getLogger(__name__)

MODEL = Argument("model", "A model's name, such as opus 5", Kind.MODEL, required=True)
_CHOICES = {choice.name.lower(): choice for choice in Choice}
CHOICE_WORDS = _CHOICES | {
    "nerf": Choice.NERFED,
    **{label.split()[0]: choice for choice, label in figures.CHOICE_LABELS.items()},
}
NOT_SAVED = "Your vote was not saved"
# What buttons hold: several models for a check-in, and a vote with the day it was cast.
_REFERENCES = re.compile(r"m:[0-9]+( m:[0-9]+)+")
_UNDO = re.compile(r"(m:[0-9]+) (sharp|normal|nerfed) ([0-9]{1,7})")


async def vote(services: Services, request: Request) -> Reply:
    origin = request.origin
    choice, name = take(take_details(request.text)[1], CHOICE_WORDS, "vote")
    on_detailed_card, name = take(name, CARD_MARKS, "card")
    if choice is None and (not name or _REFERENCES.fullmatch(name)):
        return await _check_in(services, origin, name.split())
    if choice is None:
        return vote_card(services, _find_for_card(services, name))
    model = find_model(services.snapshot, name, "vote", choice.name.lower())
    try:
        number = await _cast(services, origin, model, choice)
    except StorageError as error:
        if origin.platform is Platform.TERMINAL:
            return notice(f"{NOT_SAVED}. {error}", failed=True)
        log.error("A vote was not saved. %s", error)
        return notice(f"{NOT_SAVED}: {error.in_public}", failed=True)
    if on_detailed_card is not None:
        await _adopt_card(services, origin, Card(number, on_detailed_card))
    services.cards.touch(number, origin.message)
    return await confirmation(services, origin, model, number, choice)


async def _check_in(services: Services, origin: Origin, references: Sequence[str]) -> Reply:
    database, own = services.database, {}
    # Where the whole group sees the card, it must not tell what a person voted on elsewhere.
    exposed = origin.group and not origin.platform.traits.quiet_replies
    if origin.person:
        only = await communities.number_of(database, origin.community) or 0 if exposed else None
        own = await votes.days_voted(database, voter_of(services, origin), only)
    usual = await usual_models(services, origin.community, own)
    named = [find_model(services.snapshot, reference, "vote") for reference in references]
    if not usual and not named:
        raise UserError("No model is known yet. Try again after the next refresh.")
    card = check_in_card(services, (named or usual)[:MOST_MODELS], usual)
    return replace(card, audience=Audience.QUIET)


async def undo(services: Services, request: Request) -> Reply:
    origin, match = request.origin, _UNDO.fullmatch(request.text)
    if not match:
        raise UserError("To take a vote back: /myvotes withdraw NAME")
    model, voter = find_model(services.snapshot, match[1], "vote"), voter_of(services, origin)
    number = services.snapshot.numbers.get(model.id, 0)
    async with services.ballot_box.change() as transaction:
        undone = await votes.undo(transaction, voter, number, _CHOICES[match[2]], int(match[3]))
    if not undone:
        raise UserError("That vote has been changed or taken back already. See /myvotes.")
    services.cards.touch(number, None)
    earlier = [v.choice for v in await votes.cast_by(services.database, voter) if v.model == number]
    outcome = f"You have no vote on {model.name}."
    if earlier:
        outcome = f"Your earlier vote on {model.name} stands: {figures.CHOICE_LABELS[earlier[0]]}."
    return notice(f"Undone. {outcome}", Audience.PRIVATE)


async def give_reason(services: Services, request: Request) -> Reply:
    reason, name = take(request.text, {key: key for key in REASONS}, "reason")
    if reason is None:
        raise UserError(f"The reasons are: {', '.join(REASONS)}.")
    model = find_model(services.snapshot, name, f"vote-reason {reason}")
    voter, number = voter_of(services, request.origin), services.snapshot.numbers.get(model.id, 0)
    if not await votes.give_reason(services.database, voter, number, reason):
        raise UserError(f"A reason goes with a Nerfed vote, and you have none on {model.name}.")
    return notice(f"Noted for {model.name}: {REASONS[reason].lower()}.", Audience.PRIVATE)


def _find_for_card(services: Services, text: str) -> Model:
    try:
        return find_model(services.snapshot, text, "vote")
    except UnclearError:
        name, _, last = text.rpartition(" ")
        if last.isalpha() and services.snapshot.finder.find(name).model and nearest(last, _CHOICES):
            raise UserError(f"{quoted(last)} is not a vote. Say sharp, normal or nerfed.") from None
        raise


async def react(services: Services, choice: Choice, origin: Origin, *, added: bool) -> None:
    card = await services.cards.card_of(origin.message) if origin.message else None
    model = services.snapshot.model(card.model) if card else None
    if model is None:
        return
    if added:
        services.cards.touch(await _cast(services, origin, model, choice), origin.message)
    else:
        await withdraw(services, origin, model, only=choice)


async def withdraw(
    services: Services, origin: Origin, model: Model, only: Choice | None = None
) -> bool:
    """`only` is a removed reaction. Moderators can remove one, so it reaches no other chat."""
    number = services.snapshot.numbers.get(model.id)
    if number is None:
        return False
    voter, community = voter_of(services, origin), None if only is None else origin.community
    async with services.ballot_box.change() as transaction:
        withdrawn = await votes.withdraw(transaction, voter, number, only, community)
    if withdrawn:
        services.cards.touch(number, origin.message)
    return withdrawn


def voter_of(services: Services, origin: Origin) -> int:
    if origin.person is None:
        raise UserError(
            "This needs your own account: bots, channels and anonymous admins cannot vote."
        )
    return services.voter_key.voter(origin.person)


async def _cast(services: Services, origin: Origin, model: Model, choice: Choice) -> int:
    voter = voter_of(services, origin)
    await _check_voter(services, origin)
    number = services.snapshot.numbers.get(model.id)
    if number is None:
        raise StorageError(f"{model.id} could not be stored")
    if not await services.ballot_box.cast(voter, number, origin.community, choice):
        raise UserError("That vote was not counted: you or this chat are barred from voting.")
    if origin.group and origin.address:
        services.voting_places[origin.community] = origin.address
    return number


async def _adopt_card(services: Services, origin: Origin, card: Card) -> None:
    """The id of an inline or a private card is first learnt when someone presses it."""
    try:
        if origin.message:
            await services.cards.link(origin.message, card, origin.community)
    except StorageError as error:
        log.warning("A vote was saved, but its card will not be updated. %s", error)


async def _check_voter(services: Services, origin: Origin) -> None:
    limits = services.config.limits
    if origin.account_created:
        chat = await services.chats.settings(origin.community)
        days = max(limits.min_account_days, chat.min_account_days)
        if days and services.clock.now() - origin.account_created < timedelta(days=days):
            raise UserError(
                f"Voting here needs an account at least {figures.plural(days, 'day')} old."
            )
    if origin.platform is Platform.TERMINAL or not origin.person:
        return
    if wait := services.vote_limit.wait(origin.person, limits.votes_per_minute):
        raise UserError(f"That vote was not counted: too many at once. Wait {math.ceil(wait)} s.")


COMMANDS = (
    Command(
        "vote",
        "Say whether a model is Sharp, Normal or Nerfed. With no name, check in on your usual ones",
        vote,
        (
            replace(MODEL, required=False),
            Argument("vote", "Leave out to post a card", choices=tuple(_CHOICES)),
        ),
        examples=("vote opus 5", "vote opus 5 sharp", "vote"),
    ),
    Command("vote-undo", "Undo a vote", undo, audience=Audience.PRIVATE, hidden=True),
    Command("vote-reason", "Say why", give_reason, audience=Audience.PRIVATE, hidden=True),
)
