"""From a query to the comparison that /compare and its chart both read, and its verdict."""

from collections.abc import Sequence

from bot.chat.origin import Origin
from bot.errors import UserError
from bot.leaderboards.snapshot import Snapshot
from bot.queries.models import CompareQuery
from bot.services import Services
from bot.views import brief
from bot.views.listing import board_and_method
from bot.views.media import as_meant
from bot.wording import figures
from bot.wording.boards import task_name
from bot.wording.messages import all_of, any_of, say
from scoring.advice.comparison import Comparison, compare
from scoring.advice.gaps import Gap
from scoring.advice.homes import home_board
from scoring.catalogue.entries import Model
from scoring.methods.settings import COST, OVERALL

MISSING = "–"


async def comparison_of(
    services: Services, query: CompareQuery, origin: Origin, command: str
) -> Comparison:
    # The overall board has no weighted method, so that word alone means /rank's usual board.
    board = query.board or (None if query.method else OVERALL)
    subjects = as_meant(services, query.subjects, board)
    board = board and home_board(services.survey, subjects, board)
    board, method = await board_and_method(services, board, query.method, origin, advising=True)
    services.rankings.check_shown(board)
    if found := compare(services.survey, subjects, board, method):
        return found
    raise UserError(
        say(
            "Name two to four different models. For example: /{command} {names}",
            command=command,
            names=" vs ".join(services.snapshot.finder.suggest("", 2)) or "NAME vs NAME",
        )
    )


def short_names(snapshot: Snapshot, models: Sequence[Model]) -> list[str]:
    return [brief.short_name(snapshot, model) for model in models]


def verdict(snapshot: Snapshot, found: Comparison) -> str:
    task = task_name(found.board)
    if found.board == COST and found.by_price:
        return _cheapest(snapshot, found)
    if found.gap is None:
        absent = any_of(short_names(snapshot, found.unscored))
        if found.board == OVERALL:
            return say("No verdict overall: no score for {models}", models=absent)
        return say("No verdict on {task}: no score for {models}", task=task, models=absent)
    if not found.winner:
        doubt = _too_close if found.gap is Gap.CLOSE else _unclear
        return ". ".join(filter(None, (doubt(snapshot, found), _on_price(snapshot, found))))
    winner = brief.short_name(snapshot, found.winner)
    if found.board == OVERALL:
        return say("{model} is ahead overall", model=winner)
    return say("{model} is ahead on {task}", model=winner, task=task)


def _cheapest(snapshot: Snapshot, found: Comparison) -> str:
    (first, price), *others = found.by_price
    values = {"model": brief.short_name(snapshot, first), "price": figures.price_pair(price)}
    if len(found.by_price) < len(found.models):
        return say("Not every price is known. {model} costs {price}", **values)
    if found.message.usd(price) == found.message.usd(others[-1][1]):
        return say("They cost the same: {price}", **values)
    rest = all_of([figures.price_pair(other) for _, other in others])
    if found.message.usd(price) == found.message.usd(others[0][1]):
        return say("{model} is joint cheapest: {price} against {others}", others=rest, **values)
    if len(others) == 1:
        return say("{model} is cheaper: {price} against {others}", others=rest, **values)
    return say("{model} is cheapest: {price} against {others}", others=rest, **values)


def _too_close(snapshot: Snapshot, found: Comparison) -> str:
    task, leaders = task_name(found.board), all_of(short_names(snapshot, found.leaders))
    if len(found.leaders) == len(found.models):
        if found.board == OVERALL:
            return say("Too close to call overall")
        return say("Too close to call on {task}", task=task)
    if found.board == OVERALL:
        return say("Too close to call overall between {models}", models=leaders)
    return say("Too close to call on {task} between {models}", task=task, models=leaders)


def _unclear(snapshot: Snapshot, found: Comparison) -> str:
    is_overall, task = found.board == OVERALL, task_name(found.board)
    values = {"model": brief.short_name(snapshot, found.leaders[0]), "task": task}
    if found.gap is Gap.SLIGHT and is_overall:
        return say("{model} has a slight edge overall", **values)
    if found.gap is Gap.SLIGHT:
        return say("{model} has a slight edge on {task}", **values)
    if found.gap is Gap.MIXED and is_overall:
        return say("No clear winner overall: the scores and the shared tests disagree")
    if found.gap is Gap.MIXED:
        return say("No clear winner on {task}: the scores and the shared tests disagree", **values)
    if is_overall:
        return say("Too few tests to tell which is ahead overall")
    return say("Too few tests to tell which is ahead on {task}", **values)


def _on_price(snapshot: Snapshot, found: Comparison) -> str:
    if not found.cheapest_leader:
        return ""
    name = brief.short_name(snapshot, found.cheapest_leader)
    if len(found.leaders) == 2:
        return say("{model} is cheaper", model=name)
    return say("{model} is cheapest", model=name)
