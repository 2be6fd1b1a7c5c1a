"""/chart trend"""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from bot.alerts.words import board_words, find_model, take
from bot.charts.specs import Frame, Line, TrendChart
from bot.chat.origin import Origin
from bot.commands.charts.plan import Plan, credit
from bot.commands.reading.filters import Filters
from bot.commands.reading.rank_query import RankQuery, list_rows
from bot.services import Services
from bot.views.rows import evidence_of
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.nerf.assessment import Verdict
from scoring.perception import PerceptionSettings, Tally, perceive
from scoring.ranking import methods_of
from storage import communities, history

LONGEST, SHORTEST = timedelta(days=90), timedelta(days=7)
SMOOTHING_DAYS = 7
_MARKS = {Verdict.NERFED: "likely nerfed", Verdict.SHARPER: "sharper"}


async def plan_trend(services: Services, text: str, origin: Origin) -> Plan:
    model, board = _model_and_board(services, text)
    number, database = services.snapshot.numbers[model.id], services.database
    today = services.clock.now().date()
    since = today - LONGEST

    votes = await services.votes.by_day(number, since, today)
    posts: dict[date, Tally] = {}
    for day, tally in await services.votes.mentions_by_day(number, since):
        if day <= today:
            posts[day] = _total([posts.get(day, Tally()), tally])

    query = RankQuery(board, methods_of(board, services.config.ranking)[0], Filters())
    listing = await list_rows(services, query)
    now = [(place, row) for place, row in enumerate(listing.rows, 1) if row.model == model.id]
    past = await history.ranks(database, number, board, since)
    ranks = [(point.day, point.rank) for point in past if point.day < today]
    ranks += [(today, place) for place, _ in now]

    first = min(today - SHORTEST, *votes, *posts, *(day for day, _ in ranks), today)
    days = [first + timedelta(offset) for offset in range((today - first).days + 1)]
    lines = _lines(days, votes, posts, services.config.perception)
    marker = await _marker(services, number, origin) if lines else None
    counts = " and ".join(
        figures.plural(_total(by_day.values()).total, noun)
        for by_day, noun in ((votes, "vote"), (posts, "mention"))
        if by_day
    )
    sources = credit(services, evidence_of(listing.catalogue, (row for _, row in now)))
    remark = "Rank history builds up while the bot runs" * (len(ranks) == 1)
    remark = f"out of 100, over {SMOOTHING_DAYS} days at a time" if lines else remark
    span = f"{figures.day(first)} to {figures.day(today)}"
    title = f"{model.name}{_finding(marker, lines, ranks)}"
    chart = TrendChart(
        Frame(title, figures.DOT.join(filter(None, [span, counts, remark])), sources.printed),
        first,
        today,
        lines,
        "Tallies are hidden in this chat."
        if services.votes.hidden
        else "No votes or mentions yet.",
        marker,
        f"{board.replace('_', ' ').capitalize()} rank",
        ranks,
    )
    return Plan(chart, f"Perception and rank, {span}.", _in_words(chart), sources.notes)


def _finding(
    marker: tuple[date, str] | None, lines: list[Line], ranks: list[tuple[date, int]]
) -> str:
    if marker:
        return f": {marker[1]} since {figures.day(marker[0])}"
    if scores := [score for line in lines[:1] for _, score in line.points if score is not None]:
        return f": people rate it {scores[-1]:.0f} out of 100"
    if not ranks:
        return " has no history yet"
    first, last = ranks[0][1], ranks[-1][1]
    return f" is #{last} of all models" if first == last else f" went from #{first} to #{last}"


def _model_and_board(services: Services, text: str) -> tuple[Model, str]:
    """A board's word can be part of a name, as in "Kimi K2.7 Code", so the name is tried whole."""
    snapshot, board = services.snapshot, None
    if not snapshot.finder.find(text).model:
        board, text = take(text, board_words(services.config.ranking), "board")
    return find_model(snapshot, text, "chart trend", board or ""), board or OVERALL


async def _marker(services: Services, model: int, origin: Origin) -> tuple[date, str] | None:
    found = await services.verdicts.of(model)
    if found.moved:
        return found.since, _MARKS[found.verdict]
    own = found.local.get(await communities.number_of(services.database, origin.community) or 0)
    return (own.since, f"{_MARKS[own.verdict]} here") if own else None


def _total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _lines(
    days: list[date],
    votes: Mapping[date, Tally],
    posts: Mapping[date, Tally],
    settings: PerceptionSettings,
) -> list[Line]:
    def lately(by_day: Mapping[date, Tally], day: date) -> Tally:
        return _total(by_day.get(day - timedelta(back), Tally()) for back in range(SMOOTHING_DAYS))

    felt = {day: perceive(lately(votes, day), lately(posts, day), settings) for day in days}
    whole = [(day, found.score) for day, found in felt.items()]
    if votes and posts:
        return [
            Line("both", whole),
            Line("votes", [(day, found.votes.score) for day, found in felt.items()]),
            Line("mentions", [(day, found.mentions.score) for day, found in felt.items()]),
        ]
    return [Line("votes" if votes else "mentions", whole)] if votes or posts else []


def _in_words(chart: TrendChart) -> list[str]:
    scores = [
        (day, figures.score(score))
        for line in chart.perception[:1]
        for day, score in line.points
        if score is not None
    ]
    ranks = [(day, f"#{rank}") for day, rank in chart.ranks]
    facts = [
        f"Perception: {_ends(scores) or chart.no_perception.lower().rstrip('.')}",
        f"{chart.rank_label}: {_ends(ranks) or 'not on this board'}",
    ]
    if chart.marker:
        facts.append(f"{chart.marker[1].capitalize()} since {figures.day(chart.marker[0])}")
    return facts


def _ends(points: list[tuple[date, str]]) -> str:
    ends = dict.fromkeys([*points[:1], *points[-1:]])
    return ", then ".join(f"{value} on {figures.day(day)}" for day, value in ends)
