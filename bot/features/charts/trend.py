"""/chart trend"""

from collections.abc import Sequence
from datetime import date

from bot.charts.specs import Frame, Line, TrendChart
from bot.chat.origin import Origin
from bot.features.charts.plan import Plan, credit
from bot.queries.models import ModelQuery
from bot.queries.news import check_tracked
from bot.services import Services
from bot.views.rows import evidence_of
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import all_of, capitalised, say, say_count
from scoring.advice.shortlist import plain_shortlist
from scoring.advice.trend import LONGEST, SMOOTHING_DAYS, Trend, TurningPoint, trend, turning_point
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.nerf.assessment import Verdict
from storage import communities, history


async def plan_trend(services: Services, query: ModelQuery, origin: Origin) -> Plan:
    model, board, database = query.subject, query.board or OVERALL, services.database
    assert isinstance(model, Model)
    services.rankings.check_shown(board)
    check_tracked(services.config.ranking, board)
    number, today = services.snapshot.numbers[model.id], services.clock.now().date()
    since = today - LONGEST
    short = plain_shortlist(services.survey, board)
    row = short.row_of(model)
    now = {place: row} if row and (place := short.place_of(row)) else {}
    past = await history.ranks(database, number, board, since)
    ranks = [(point.day, point.rank) for point in past if point.day < today]
    here = await communities.number_of(database, origin.community)
    found = trend(
        await services.votes.by_day(number, since, today),
        await services.votes.mentions_by_day(number, since),
        [*ranks, *((today, place) for place in now)],
        turning_point(await services.verdicts.of(number), here),
        today,
        services.config.perception,
        await history.places_since(database),
    )
    sources = credit(services, evidence_of(services.snapshot.catalogue, now.values()))
    hidden = services.votes.hidden
    chart = TrendChart(
        Frame(_title(model.name, found), _subtitle(found), sources.printed),
        found.first,
        found.last,
        _lines(found),
        say("Tallies are hidden in this chat.") if hidden else say("No votes or mentions yet."),
        (found.turn.since, _mark(found.turn)) if found.turn else None,
        say("{board} rank", board=capitalised(board_name(board))),
        list(found.ranks),
    )
    summary = say("Perception and rank, {first} to {last}.", **_span(found))
    return Plan(chart, summary, _in_words(found, chart), sources.notes)


def _title(model: str, found: Trend) -> str:
    if found.turn:
        return f"{model}: {_since(found.turn)}"
    if scores := found.scores:
        return say(
            "{model}: people rate it {score:.0f} out of 100", model=model, score=scores[-1][1]
        )
    if not found.places:
        return say("{model} has no history of places yet", model=model)
    first, last = found.places[0][1], found.places[-1][1]
    if first == last:
        return say("{model} is #{rank} of the current models", model=model, rank=last)
    return say("{model} went from #{first} to #{last}", model=model, first=first, last=last)


def _subtitle(found: Trend) -> str:
    counts = [say_count("{count} vote", "{count} votes", found.votes)] if found.votes else []
    if found.mentions:
        counts.append(say_count("{count} mention", "{count} mentions", found.mentions))
    facts = [say("{first} to {last}", **_span(found))]
    if found.felt:
        facts += [
            all_of(counts),
            say("out of 100, over {days} days at a time", days=SMOOTHING_DAYS),
        ]
    elif len(found.ranks) == 1:
        facts.append(say("Rank history builds up while the bot runs"))
    if len(found.places) < len(found.ranks):
        facts.append(
            say("ranks before {day} count replaced models too", day=figures.day(found.places_since))
        )
    return figures.DOT.join(facts)


def _span(found: Trend) -> dict[str, str]:
    return {"first": figures.day(found.first), "last": figures.day(found.last)}


def _mark(turn: TurningPoint) -> str:
    if turn.verdict is Verdict.NERFED:
        return say("likely nerfed here") if turn.only_here else say("likely nerfed")
    return say("sharper here") if turn.only_here else say("sharper")


def _since(turn: TurningPoint) -> str:
    day = figures.day(turn.since)
    if turn.verdict is Verdict.NERFED and turn.only_here:
        return say("likely nerfed here since {day}", day=day)
    if turn.verdict is Verdict.NERFED:
        return say("likely nerfed since {day}", day=day)
    if turn.only_here:
        return say("sharper here since {day}", day=day)
    return say("sharper since {day}", day=day)


def _lines(found: Trend) -> list[Line]:
    days = found.felt.items()
    whole = [(day, felt.score) for day, felt in days]
    if found.votes and found.mentions:
        return [
            Line(say("both"), whole),
            Line(say("votes"), [(day, felt.votes.score) for day, felt in days]),
            Line(say("mentions"), [(day, felt.mentions.score) for day, felt in days]),
        ]
    return [Line(say("votes") if found.votes else say("mentions"), whole)] if whole else []


def _in_words(found: Trend, chart: TrendChart) -> list[str]:
    scores = _ends([(day, figures.score(score)) for day, score in found.scores])
    ranks = _ends([(day, f"#{rank}") for day, rank in found.places or found.ranks])
    facts = [
        f"{say('Perception')}: {scores or chart.no_perception.lower().rstrip('.')}",
        f"{chart.rank_label}: {ranks or say('not on this board')}",
    ]
    if found.turn:
        since = _since(found.turn)
        facts.append(since[0].upper() + since[1:])
    return facts


def _ends(points: Sequence[tuple[date, str]]) -> str:
    if not points:
        return ""
    (start, first), (end, last) = points[0], points[-1]
    if len(points) == 1:
        return say("{figure} on {day}", figure=last, day=figures.day(end))
    return say(
        "{first} on {start}, then {last} on {end}",
        first=first,
        start=figures.day(start),
        last=last,
        end=figures.day(end),
    )
