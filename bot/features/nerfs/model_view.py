"""/nerfed on one model."""

from dataclasses import replace

from bot.chat.reply import BLANK, Block, Button, Reply
from bot.features.nerfs import details, lines
from bot.features.nerfs.data import model_data
from bot.features.nerfs.gathering import Retests
from bot.features.nerfs.headlines import headline
from bot.queries.charts import ChartQuery
from bot.queries.models import ModelQuery
from bot.queries.votes import FollowQuery, NerfedQuery
from bot.services import Services
from bot.status.reports import Report
from bot.views.brief import depth_button
from bot.views.tallies import about_votes
from bot.views.vote_card import vote_buttons
from bot.voting.reasons import REASONS
from bot.wording.messages import say
from scoring.advice.nerfs import NerfAnswer

INCIDENTS_SHOWN = 4


def model_reply(
    services: Services,
    answer: NerfAnswer,
    results: Retests,
    report: Report | None,
    query: NerfedQuery,
) -> Reply:
    reply, model = (
        (_full if query.details else _short)(services, answer, results, report),
        answer.model,
    )
    more = [
        Button(say("🔔 Follow"), FollowQuery(model)),
        Button(say("📈 Trend"), ChartQuery("trend", ModelQuery(model))),
        depth_button(query),
    ]
    return replace(reply, buttons=[vote_buttons(model), more], data=model_data(answer, results))


def _short(
    services: Services, answer: NerfAnswer, results: Retests, report: Report | None
) -> Reply:
    now = services.clock.now()
    today = now.date()
    body = [
        *lines.counts(answer),
        lines.level_and_change(answer, today),
        lines.trouble(answer.incidents, report, now),
        lines.coincidence(answer),
        lines.surge(answer),
        lines.others(answer, today),
        lines.reasons(answer),
        lines.mentions(answer, today),
        lines.benchmarks(results, services.snapshot.catalogue, today),
    ]
    return about_votes(services.votes, headline(answer, today), body)


def _full(services: Services, answer: NerfAnswer, results: Retests, report: Report | None) -> Reply:
    now = services.clock.now()
    today = now.date()
    incidents = [lines.incident(found, now) for found in answer.incidents[:INCIDENTS_SHOWN]]
    body: list[Block | None] = [
        *lines.counts(answer),
        lines.level_and_change(answer, today),
        lines.reasons(answer, len(REASONS)),
        *incidents,
        None if incidents else lines.trouble((), report, now),
        lines.coincidence(answer),
        BLANK,
        *details.explanation(answer, services.config.nerf, today),
        BLANK,
        *details.benchmarks(results, services.snapshot.catalogue, today),
    ]
    return details.in_full(services.votes, headline(answer, today), body)
