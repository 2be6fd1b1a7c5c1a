"""The operator's "try this model" links. Nothing that ranks ever sees them."""

from urllib.parse import quote

from bot.chat.reply import LinkButton
from bot.services import Services
from bot.wording.messages import say
from scoring.catalogue.entries import Model


def try_links(services: Services, model: Model) -> list[LinkButton]:
    return [
        LinkButton(
            say("{label} (affiliate)", label=link.label) if link.affiliate else link.label,
            link.url.replace("{model}", quote(model.id, safe="")),
        )
        for link in services.config.bot.links
        if link.applies_to(model)
    ][:5]
