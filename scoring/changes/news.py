"""What is news, for a reader who looks back and for a channel that is waiting."""

from collections.abc import Callable, Iterable
from functools import cache

from scoring.advice.places import Places
from scoring.advice.survey import Survey
from scoring.changes.events import Change, Move, Outage, Repricing, Revision, best_rank, net
from scoring.changes.prices import relative_change
from scoring.changes.topics import Concern
from scoring.incidents import Incident
from scoring.methods.settings import Blend
from scoring.ranking import boards, methods_of


def sieve(survey: Survey) -> Callable[[Concern, Change], bool]:
    """Whether a concern wants a change, by one moment's boards."""

    @cache
    def models_on(board: str) -> set[str]:
        ranking = survey.boards.get(board, methods_of(board, survey.ranking)[0])
        return {row.model for row in ranking.rows}

    return lambda concern, change: concern.wants(change, models_on)


def totals(concern: Concern, logged: Iterable[Change]) -> list[Change]:
    """Revisions are sifted first, since their total no longer says which board each was on."""
    return net(c for c in logged if not isinstance(c, Revision) or concern.wants_revision(c))


def worth_listing(
    survey: Survey, concern: Concern, changes: Iterable[Change], top: int
) -> list[Change]:
    """A move far down a board is news only to someone who asks about that model."""
    wants = sieve(survey)
    return [
        change
        for change in changes
        if wants(concern, change)
        if not isinstance(change, Move) or concern.model or best_rank(change) <= top
    ]


def worth_an_alert(pending: Iterable[Change], blend: Blend) -> list[Change]:
    """A cut that a rise has since undone is none."""
    return [
        change
        for change in net(pending)
        if not isinstance(change, Repricing) or relative_change(change, blend) < 0
    ]


def is_owed(outage: Outage, concerns_it: Callable[[Incident], bool]) -> bool:
    """A channel hears of an incident when it first concerns it, and then only of its end."""
    heard = any(map(concerns_it, outage.earlier))
    return heard if outage.incident.resolved else not heard and concerns_it(outage.incident)


def untold(outages: Iterable[Incident]) -> list[Incident]:
    """Of a run of starts and ends, those worth a post: not one that is over before it is told."""
    runs: dict[tuple[str, str], list[Incident]] = {}
    for outage in outages:
        runs.setdefault((outage.maker, outage.id), []).append(outage)
    # A run that opens with an end follows a start that was posted.
    worth = [run[-1] for run in runs.values() if run[0].resolved or not run[-1].resolved]
    return sorted(worth, key=lambda outage: outage.resolved is not None)


def boards_led(survey: Survey, unlike: Survey | None = None) -> dict[str, list[str]]:
    """The task boards that each model leads. With `unlike`, only where another leads that."""
    usual = _leaders(unlike) if unlike else {}
    led: dict[str, list[str]] = {}
    for board, model in _leaders(survey).items():
        if model != usual.get(board):
            led.setdefault(model, []).append(board)
    return led


def _leaders(survey: Survey) -> dict[str, str]:
    return {
        board: row.model
        for board in boards(survey.ranking)
        if (method := methods_of(board, survey.ranking)[0]) != board
        if board not in survey.ranking.by_name_only
        for row in Places(survey.catalogue, survey.boards.get(board, method)).rows[:1]
    }
