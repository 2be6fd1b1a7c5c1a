"""A posted card as it should look now."""

from bot.chat import tokens
from bot.chat.reply import Card, Reply
from bot.features.models.commands import show_model
from bot.queries.models import ModelQuery
from bot.services import Services
from bot.views.vote_card import vote_card


async def redraw_card(services: Services, card: Card, community: str) -> Reply | None:
    model = services.snapshot.model(card.model)
    if model is None:
        return None
    view = await services.seen_from(community)
    reply = await show_model(view, ModelQuery(model)) if card.detailed else vote_card(view, model)
    return await tokens.seal(services.database, reply, services.snapshot.on_a_button)
