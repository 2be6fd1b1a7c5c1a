"""/admin poll"""

from bot.alerts.words import find_model
from bot.chat.reply import Reply
from bot.commands.admin.actions import (
    log_action,
)
from bot.commands.declaration import Access, Command, Request
from bot.commands.member.vote import MODEL
from bot.services import Services
from bot.views.vote_card import vote_card


async def poll(services: Services, request: Request) -> Reply:
    origin = request.origin
    model = find_model(services.snapshot, request.text, "admin poll")
    async with services.database.transaction() as transaction:
        await log_action(services, transaction, origin, f"posted a poll on {model.name}")
    return vote_card(await services.seen_from(origin.community), model)


COMMANDS = (
    Command(
        "admin poll",
        "Post a standing vote card for a model",
        poll,
        (MODEL,),
        examples=("admin poll opus 5",),
        access=Access.MODERATOR,
    ),
)
