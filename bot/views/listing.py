"""From a query about a board to the rows that answer it, as one chat sees them."""

from dataclasses import replace
from typing import TypeVar

from bot.chat.origin import Origin
from bot.errors import UserError
from bot.language.scanning import board_words
from bot.queries.rankings import ListQuery, PickQuery
from bot.services import Services
from bot.wording.messages import any_of, say
from scoring.advice.filters import Filters, Lineup
from scoring.advice.shortlist import Shortlist, or_offloaded, shortlist
from scoring.ranking import advised_method, boards, methods_of

Listed = TypeVar("Listed", bound=ListQuery)


async def board_and_method(
    services: Services,
    board: str | None,
    method: str | None,
    origin: Origin,
    *,
    advising: bool = False,
) -> tuple[str, str]:
    """With the chat's defaults for whichever was not said. Advice takes no default method."""
    settings, chat = services.config.ranking, await services.chats.settings(origin.community)
    # A chat's default may name a task that the operator has since removed.
    board = board or board_words(settings).get(chat.board or "") or boards(settings)[0]
    available = methods_of(board, settings)
    if method in available:
        return board, method
    if method and len(available) > 1:
        raise UserError(
            say(
                "The {board} board has no {method} method. Use {others}.",
                board=board,
                method=method,
                others=any_of(available),
            )
        )
    if method:
        raise UserError(
            say(
                "The {board} board has no {method} method. Leave the method out.",
                board=board,
                method=method,
            )
        )
    if advising:
        return board, advised_method(board)
    return board, chat.method if chat.method in available else available[0]


async def listing(services: Services, query: Listed, origin: Origin) -> tuple[Listed, Shortlist]:
    """Also the query with its board and method filled in, for buttons that stay what they were."""
    advising = isinstance(query, PickQuery) or query.filters.machine is not None
    board, method = await board_and_method(
        services, query.board, query.method, origin, advising=advising
    )
    rankings, survey = services.rankings, services.survey
    if board in survey.ranking.media:
        query = replace(query, filters=_of_their_makers(services, query.filters.for_media()))
    rankings.check_shown(board)
    scored = await rankings.all_efforts() if query.all_efforts else None
    if scored:
        survey = replace(survey, catalogue=scored.catalogue, every_effort=True)
    if query.here or scored:
        heard = await rankings.heard_here() if query.here else rankings.heard()
        ranking = rankings.under(heard, board, method, scored)
    else:
        ranking = rankings.get(board, method)
    settled = replace(query, board=board, method=None if method == board else method)
    return settled, or_offloaded(
        shortlist(survey, ranking, query.filters, with_replaced=query.legacy)
    )


def _of_their_makers(services: Services, filters: Filters) -> Filters:
    """On an image board, "gemini" is no list of language models but their maker."""
    models = services.snapshot.catalogue.models

    def widened(lineup: Lineup) -> Lineup:
        members = (models[model] for model in lineup.models)
        makers = {model.maker for model in members if model.maker and not model.medium}
        return lineup._replace(makers=lineup.makers | makers)

    wanted, excluded = (tuple(map(widened, side)) for side in (filters.wanted, filters.excluded))
    return replace(filters, wanted=wanted, excluded=excluded)
