"""When a model goes away, and what its provider names instead."""

from datetime import date

from bot.chat.reply import Text
from bot.leaderboards.snapshot import Snapshot
from bot.services import Services
from bot.wording import figures
from bot.wording.messages import line, say
from scoring.advice.picks import retiring_soon
from scoring.catalogue.entries import Ending, Model


def ending_sentence(snapshot: Snapshot, model: Model, ending: Ending, today: date) -> str:
    values = {"model": model.name, "provider": ending.provider, "day": figures.day(ending.day)}
    if not ending.makers_own or model.open_weights:
        said = say("{provider} stops serving {model} on {day}", **values)
        if ending.day < today:
            said = say("{provider} set {day} as its last day for {model}", **values)
    elif ending.day < today:
        said = say("{model} was retired on {day}", **values)
    else:
        said = say("{model} is due to retire on {day}", **values)
    if not ending.replacement:
        return said
    known = snapshot.catalogue.models.get(ending.replacement)
    instead = known.name if known else ending.replacement
    return say("{ending}. {provider} suggests {instead}", ending=said, instead=instead, **values)


def ending_line(snapshot: Snapshot, model: Model, ending: Ending, today: date) -> Text:
    return line(
        "⏳ {ending} ({source})",
        ending=ending_sentence(snapshot, model, ending, today),
        source=figures.linked(figures.source_name(ending.source), ending.url),
    )


def ending_soon(services: Services, model: Model) -> list[Text]:
    """For a model that is recommended."""
    today = services.clock.now().date()
    ending = retiring_soon(model, today)
    return [ending_line(services.snapshot, model, ending, today)] if ending else []
