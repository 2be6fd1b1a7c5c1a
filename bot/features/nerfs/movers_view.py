"""/nerfed with no name: the models that feel different."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Menu, Reply, Text
from bot.features.nerfs import headlines, lines
from bot.features.nerfs.data import verdict_data
from bot.features.nerfs.details import in_full
from bot.queries.news import StatusQuery
from bot.queries.votes import NerfedQuery, VoteQuery
from bot.services import Services
from bot.views.brief import depth_button
from bot.views.paging import page_for
from bot.views.tallies import about_votes
from bot.wording.messages import line, say, say_count
from bot.wording.tallies import marks
from scoring.advice.nerf_movers import MoversAnswer
from scoring.catalogue.entries import Model
from scoring.incidents import Incident

OTHERS_SHOWN = 5
SHORT_SHOWN = 3


def movers_reply(
    services: Services,
    answer: MoversAnswer,
    incidents: Sequence[Incident],
    query: NerfedQuery,
    origin: Origin,
) -> Reply:
    now, votes = services.clock.now(), services.votes
    page = page_for(origin, answer.movers, query.page, services.config.bot.page_size)
    if query.details or query.page is not None:
        query, shown = query.in_full(), replace(answer, movers=page.items)
        reply = in_full(votes, *_written(shown, incidents, now, OTHERS_SHOWN))
        reply = replace(reply, notes=[*reply.notes, *page.notes()])
    else:
        shown = replace(answer, movers=answer.movers[:OTHERS_SHOWN])
        reply = about_votes(votes, *_written(shown, incidents, now, SHORT_SHOWN))
    told = [model for model, _ in (*page.items, *answer.signs, *answer.disliked)]
    options = {m.id: Button(m.name, NerfedQuery(m)) for m in (*told, *answer.steady[:OTHERS_SHOWN])}
    return replace(
        reply,
        buttons=[
            *([Menu(say("One model"), list(options.values())[:25])] if options else []),
            [
                Button(say("Vote"), VoteQuery()),
                Button(say("Outages"), StatusQuery()),
                depth_button(query),
            ],
            *(page.buttons(query) if query.details else []),
        ],
        data={
            "movers": [verdict_data(*mover, hidden=votes.hidden) for mover in page.items],
            "steady": [model.id for model in answer.steady],
            "early_signs": [model.id for model, _ in answer.signs],
            "rated_nerfed": [model.id for model, _ in answer.disliked],
            "pending": answer.pending,
        },
    )


def _written(
    answer: MoversAnswer, incidents: Sequence[Incident], now: datetime, most: int
) -> tuple[str, list[Text | None]]:
    """The first line, and those under it."""
    today = now.date()
    news = [
        *(headlines.verdict(findings, model.name, today) for model, findings in answer.movers),
        *(headlines.early_sign(sign, model.name) for model, sign in answer.signs[:most]),
        *(headlines.rated_nerfed(level, model.name) for model, level in answer.disliked[:most]),
    ]
    if answer.pending:
        verdicts = say_count("{count} verdict", "{count} verdicts", answer.pending)
        news.append(say("Still working out {verdicts}. Ask again soon", verdicts=verdicts))
    if not news and answer.steady:
        news.append(say("No model has clearly moved"))
    title, *more = news or [say("Too few votes yet to tell whether any model is nerfed")]
    buzz = [headlines.model_moved(m.name, social, today) for m, social in answer.buzz[:most]]
    return title, [
        *map(Text, more),
        lines.trouble(incidents, None, now),
        *(line("On social networks only: {news}", news=moved) for moved in buzz),
        _steady(answer.calm, most) if answer.calm else None,
        *(Text(Bold(model.name), f" {marks(tally)}") for model, tally in answer.most_voted),
    ]


def _steady(models: Sequence[Model], most: int) -> Text:
    names = ", ".join(model.name for model in models[:most])
    if len(models) > most:
        names = say("{names} and {more:,} more", names=names, more=len(models) - most)
    return Text(Bold(say("Steady")), f": {names}")
