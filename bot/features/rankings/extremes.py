"""/pick cheapest, longest context and the like."""

from bot.chat.reply import Bold, Button, Reply, Text
from bot.features.rankings import rank_details, short_rows
from bot.queries.rankings import PickQuery, RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.endings import ending_soon
from bot.views.headlines import warnings, with_limits
from bot.wording import figures, sizes
from bot.wording.messages import line, say
from scoring.advice.extremes import Extreme, Extremes
from scoring.advice.facts import Fact
from scoring.catalogue.entries import Model
from scoring.rows import Row

SHOWN, SHOWN_IN_FULL = 5, 10


def extremes_reply(services: Services, query: PickQuery, answer: Extremes) -> Reply:
    short = answer.short
    rows = answer.rows[: SHOWN_IN_FULL if query.details else SHOWN]
    body = [_entry(answer, row) for row in rows]
    if answer.bar:
        body.append(line("Useful means a score of {bar} or more", bar=answer.bar))
    if answer.below_the_bar:
        body.append(line("Of all: {model}", model=_entry(answer, answer.below_the_bar)))
    models = [short.model(row) for row in rows]
    best = Button(say("By score"), RankQuery.like(query.in_short()))
    return Reply(
        _title(query, answer),
        [*body, *ending_soon(services, models[0]), *warnings(short)],
        (rank_details.notes if query.details else short_rows.notes)(services, short, rows),
        [
            [brief.card_button(services.snapshot, model) for model in models[:3]],
            [best, brief.depth_button(query)],
        ],
        listed=models,
    )


def _title(query: PickQuery, answer: Extremes) -> str:
    short, first = answer.short, answer.rows[0]
    heading = {
        Extreme.CHEAPEST: say("Cheapest useful model") if answer.bar else say("Cheapest"),
        Extreme.DEAREST: say("Most expensive"),
        Extreme.LONGEST_CONTEXT: say("Longest context"),
        Extreme.LONGEST_OUTPUT: say("Longest output"),
        Extreme.SMALLEST: say("Smallest useful model") if answer.bar else say("Smallest"),
        Extreme.LARGEST: say("Largest of a known size"),
        Extreme.FRESHEST: say("Latest known knowledge cut-off"),
    }[answer.extreme]
    if query.limit:
        heading = say("{heading} of the best {count}", heading=heading, count=query.limit)
    heading = with_limits(heading, query, task=short.ranking.board)
    model = answer.untested or short.model(first)
    figure = _figure(answer, model) or short_rows.terms(short, model)
    values = {"heading": heading, "model": model.name, "figure": figure}
    if answer.untested:
        return say("{heading}: {model}, {figure}, but it is untested. Of those ranked:", **values)
    return say("{heading}: {model}, {figure}", **values)


def _entry(answer: Extremes, row: Row) -> Text:
    name, *rest = short_rows.entry(answer.short, row).spans
    figure = _figure(answer, answer.short.model(row))
    return Text(name, figures.DOT, Bold(figure), *rest) if figure else Text(name, *rest)


def _figure(answer: Extremes, model: Model) -> str:
    match answer.fact:
        case Fact.CONTEXT | Fact.MAX_OUTPUT:
            count = model.context if answer.fact is Fact.CONTEXT else model.max_output
            return say("{size} tokens", size=figures.tokens(count or 0))
        case Fact.SIZE if size := answer.short.survey.size_of(model.id):
            return sizes.parameters(size)
        case Fact.CUT_OFF if model.knowledge:
            return figures.month(model.knowledge)
    return ""
