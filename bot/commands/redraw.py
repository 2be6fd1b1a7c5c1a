"""A posted card as it should look now."""

from bot.alerts.check_in import posted_check_in
from bot.chat import tokens
from bot.chat.origin import Origin
from bot.chat.reply import Card, Reply
from bot.features.models.commands import show_model
from bot.languages import speaking
from bot.queries.models import ModelQuery
from bot.services import Services
from bot.views.vote_card import vote_card


async def redraw_card(services: Services, card: Card, community: str) -> Reply | None:
    with speaking(card.language or await services.chats.language(community)):
        reply = await _drawn(await services.seen_from(community), card, community)
    return reply and await tokens.seal(services.database, reply, services.snapshot.on_a_button)


async def _drawn(view: Services, card: Card, community: str) -> Reply | None:
    if card.check_in:
        return await posted_check_in(view, community, card.check_in)
    if not (model := view.snapshot.model(card.model)):
        return None
    if card.detailed:
        return await show_model(view, ModelQuery(model), Origin.anyone_in(community))
    return vote_card(view, model)
