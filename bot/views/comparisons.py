"""From a query to the comparison that /compare and its chart both read, and its verdict."""

from collections.abc import Sequence

from bot.chat.origin import Origin
from bot.errors import UserError
from bot.leaderboards.snapshot import Snapshot
from bot.queries.models import CompareQuery
from bot.services import Services
from bot.views import brief
from bot.views.listing import board_and_method
from bot.wording.messages import all_of, any_of, say
from scoring.advice.comparison import Comparison, compare
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL

MISSING = "–"


async def comparison_of(
    services: Services, query: CompareQuery, origin: Origin, command: str
) -> Comparison:
    # The overall board has no weighted method, so that word alone means /rank's usual board.
    board = query.board or (None if query.method else OVERALL)
    board, method = await board_and_method(services, board, query.method, origin)
    services.rankings.check_shown(board)
    if found := compare(services.survey, query.subjects, board, method):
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
    task = brief.task_name(found.board)
    if not found.leaders:
        absent = any_of(short_names(snapshot, found.unscored))
        if found.board == OVERALL:
            return say("No verdict overall: no score for {models}", models=absent)
        return say("No verdict on {task}: no score for {models}", task=task, models=absent)
    if not found.winner:
        return ". ".join(filter(None, (_too_close(snapshot, found), _on_price(snapshot, found))))
    winner = brief.short_name(snapshot, found.winner)
    if found.board == "cost":
        return say("{model} is cheapest", model=winner)
    if found.board == OVERALL:
        return say("{model} is ahead overall", model=winner)
    return say("{model} is ahead on {task}", model=winner, task=task)


def _too_close(snapshot: Snapshot, found: Comparison) -> str:
    task, leaders = brief.task_name(found.board), all_of(short_names(snapshot, found.leaders))
    if len(found.leaders) == len(found.models):
        if found.board == OVERALL:
            return say("Too close to call overall")
        return say("Too close to call on {task}", task=task)
    if found.board == OVERALL:
        return say("Too close to call overall between {models}", models=leaders)
    return say("Too close to call on {task} between {models}", task=task, models=leaders)


def _on_price(snapshot: Snapshot, found: Comparison) -> str:
    if not found.cheapest_leader:
        return ""
    name = brief.short_name(snapshot, found.cheapest_leader)
    if len(found.leaders) == 2:
        return say("{model} is cheaper", model=name)
    return say("{model} is cheapest", model=name)
