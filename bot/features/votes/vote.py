"""/vote, and the buttons under its confirmation."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.alerts.check_in import MOST_MODELS, check_in_card, usual_models
from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Card, Reply, notice
from bot.errors import UserError
from bot.features.votes.casting import cast
from bot.features.votes.confirmation import confirmation
from bot.languages import translated
from bot.queries.votes import ReasonQuery, UndoQuery, VoteQuery
from bot.services import Services
from bot.views.vote_card import vote_card
from bot.voting.reasons import REASONS
from bot.wording import figures
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.perception import Choice, Tally
from storage import communities, votes
from storage.errors import StorageError

log = logging.getLogger(__name__)


async def vote(services: Services, query: VoteQuery, origin: Origin) -> Reply:
    if len(query.models) != 1:
        return await _check_in(services, origin, query.models)
    [model], choice = query.models, query.choice
    if choice is None:
        return vote_card(services, model)
    try:
        number = await cast(services, origin, model, choice)
    except StorageError as error:
        if origin.platform is Platform.TERMINAL:
            return notice(say("Your vote was not saved. {error}", error=error), failed=True)
        log.error("A vote was not saved. %s", error)
        return notice(say("Your vote was not saved: {cause}", cause=error.in_public), failed=True)
    if query.detailed_card is not None:
        await _adopt_card(services, origin, Card(number, query.detailed_card))
    services.cards.touch(number, origin.message)
    day = int(services.clock.now().timestamp()) // votes.SECONDS_PER_DAY
    others = await _others_today(services, origin, number, choice)
    everyone = services.votes.for_voter(number)
    return confirmation(
        UndoQuery(model, choice, day), everyone, others, in_group=bool(origin.group)
    )


async def undo(services: Services, query: UndoQuery, origin: Origin) -> Reply:
    voter, name = services.voter_key.voter_of(origin), query.model.name
    number = services.snapshot.numbers.get(query.model.id, 0)
    async with services.ballot_box.change() as transaction:
        undone = await votes.undo(transaction, voter, number, query.choice, query.day)
    if not undone:
        raise UserError(say("That vote has been changed or taken back already. See /myvotes."))
    services.cards.touch(number, None)
    earlier = [v.choice for v in await votes.cast_by(services.database, voter) if v.model == number]
    if not earlier:
        return notice(say("Undone. You have no vote on {model}.", model=name), Audience.PRIVATE)
    label = figures.choice_label(earlier[0])
    stands = say("Undone. Your earlier vote on {model} stands: {vote}.", model=name, vote=label)
    return notice(stands, Audience.PRIVATE)


async def give_reason(services: Services, query: ReasonQuery, origin: Origin) -> Reply:
    voter, name = services.voter_key.voter_of(origin), query.model.name
    number = services.snapshot.numbers.get(query.model.id, 0)
    if not await votes.give_reason(services.database, voter, number, query.reason):
        raise UserError(
            say("A reason goes with a Nerfed vote, and you have none on {model}.", model=name)
        )
    reason = translated(REASONS[query.reason]).lower()
    return notice(say("Noted for {model}: {reason}.", model=name, reason=reason), Audience.PRIVATE)


async def _check_in(services: Services, origin: Origin, named: Sequence[Model]) -> Reply:
    database, own = services.database, {}
    # Where the whole group sees the card, it must not tell what a person voted on elsewhere.
    exposed = origin.group and not origin.platform.traits.quiet_replies
    if origin.person:
        only = await communities.number_of(database, origin.community) or 0 if exposed else None
        own = await votes.days_voted(database, services.voter_key.voter_of(origin), only)
    usual = await usual_models(services, origin.community, own)
    if not usual and not named:
        raise UserError(say("No model is known yet. Try again after the next refresh."))
    return replace(check_in_card((named or usual)[:MOST_MODELS], usual), audience=Audience.QUIET)


async def _adopt_card(services: Services, origin: Origin, card: Card) -> None:
    """The id of an inline or a private card is first learnt when someone presses it."""
    try:
        if origin.message:
            await services.cards.link(origin.message, card, origin.community)
    except StorageError as error:
        log.warning("A vote was saved, but its card will not be updated. %s", error)


async def _others_today(
    services: Services, origin: Origin, number: int, own: Choice
) -> Tally | None:
    """None where tallies are hidden."""
    try:
        here = await services.votes.on_day(number, services.clock.now().date(), origin.community)
    except StorageError:
        return None  # The vote is saved, and must be confirmed as such.
    if here is None:
        return None
    return Tally(*(max(0, n - (choice is own)) for choice, n in zip(Choice, here, strict=True)))
