"""/week"""

import asyncio
from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Reply, Text
from bot.errors import UserError
from bot.queries.votes import NerfedQuery, VoteQuery, WeekQuery
from bot.services import Services
from bot.views.tallies import about_votes
from bot.voting.mood import WEEK
from bot.wording.messages import line, say
from bot.wording.tallies import against_last_week, marks, people, vote_count
from scoring.advice.week import ModelWeek, WeekAnswer, week_answer
from storage import communities, recent_votes
from storage.recent_votes import Selection

SHOWN = 6


async def week(services: Services, _: WeekQuery, origin: Origin) -> Reply:
    database, now = services.database, services.clock.now()
    if not origin.group:
        raise UserError(
            say("/week sums up a server's or group's votes. For your own, see /myvotes.")
        )
    number = await communities.number_of(database, origin.community) or 0
    this = Selection(None, now - WEEK, now, number, standing=True)
    active, voters = await asyncio.gather(
        recent_votes.by_model(database, this), recent_votes.voters(database, this)
    )
    models = [each.model for each in active[:SHOWN]]
    last = replace(this, models=models, start=now - 2 * WEEK, end=now - WEEK)
    before, few_voters = (
        await recent_votes.by_model(database, last),
        services.config.nerf.few_voters,
    )
    return _reply(services, week_answer(active, before, voters, few_voters, services.votes.tally))


def _reply(services: Services, answer: WeekAnswer) -> Reply:
    listed = [
        (model, one) for one in answer.models if (model := services.snapshot.model(one.model))
    ]
    lines = [_entry(model.name, one) for model, one in listed[:SHOWN]]
    if len(listed) > SHOWN:
        lines.append(line("… and {count} more", count=len(listed) - SHOWN))
    title = say("Nobody here has voted this week")
    if answer.votes:
        voters, votes = people(answer.voters), vote_count(answer.votes)
        title = say("This week {people} here cast {votes}", people=voters, votes=votes)
    return replace(
        about_votes(services.votes, title, lines),
        buttons=[
            [Button(say("Vote"), VoteQuery()), Button(say("Anything nerfed?"), NerfedQuery())]
        ],
        data={
            "voters": answer.voters,
            "votes": answer.votes,
            "models": [
                {
                    "model": model.id,
                    "voters": one.people,
                    "votes": one.tally and one.tally._asdict(),
                }
                for model, one in listed
            ],
        },
    )


def _entry(name: str, one: ModelWeek) -> Text:
    trend = "" if one.trend == "level" else against_last_week(one.trend)
    facts = people(one.people), marks(one.tally) if one.tally else "", trend
    return Text(Bold(name), ": ", ", ".join(filter(None, facts)))
