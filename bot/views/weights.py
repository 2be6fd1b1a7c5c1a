"""What to do next with an open model: where its weights are, and under which licence."""

from urllib.parse import quote

from bot.chat.reply import Link, Text
from bot.wording import figures
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.sizes import is_repository, repositories

_HUB = "https://huggingface.co"


def weights_url(model: Model) -> str | None:
    known = repositories(model) or [hub_id for hub_id in model.hub_ids if is_repository(hub_id)]
    return f"{_HUB}/{known[0]}" if known else None


def weights_line(model: Model) -> Text:
    search = Link(say("Search for the weights"), f"{_HUB}/models?search={quote(model.id, safe='')}")
    link = Link(say("Get the weights"), url) if (url := weights_url(model)) else search
    return Text(link, figures.DOT, licence_words(model))


def licence_words(model: Model) -> str:
    if model.commercial_use is False and model.licence:
        return say("{licence}: no commercial use", licence=model.licence)
    if model.commercial_use is False:
        return say("no commercial use")
    return say("licence: {licence}", licence=model.licence or say("not known"))
