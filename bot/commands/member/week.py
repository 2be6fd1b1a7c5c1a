"""/week"""

import asyncio
from dataclasses import replace

from bot.chat.reply import Bold, Button, Reply, Text
from bot.commands.declaration import Command, Request
from bot.commands.writing.nerf_answer import fitted
from bot.errors import UserError
from bot.services import Services
from bot.voting.mood import WEEK
from bot.wording import figures
from bot.wording.tallies import marks, people
from scoring.nerf.settings import NerfSettings
from storage import communities, recent_votes
from storage.recent_votes import Activity, Selection

SHOWN = 6
# With fewer, a tally would tell how one person voted, if only to the other.
FEWEST_PEOPLE = 3
# A week differs from the one before by this many points out of 100, or not at all.
NOTABLE = 20


async def week(services: Services, request: Request) -> Reply:
    origin, database, now = request.origin, services.database, services.clock.now()
    if not origin.group:
        raise UserError("/week sums up a server's or group's votes. For your own, see /myvotes.")
    number = await communities.number_of(database, origin.community) or 0
    this = Selection(None, now - WEEK, now, number, standing=True)
    active, voters = await asyncio.gather(
        recent_votes.by_model(database, this), recent_votes.voters(database, this)
    )
    models = [each.model for each in active[:SHOWN]]
    last = replace(this, models=models, start=now - 2 * WEEK, end=now - WEEK)
    last_week = await recent_votes.by_model(database, last)
    before, cast = {each.model: each for each in last_week}, sum(a.tally.total for a in active)
    listed = [(model, each) for each in active if (model := services.snapshot.model(each.model))]
    shown = {e.model: services.votes.tally(e.tally) for e in active if e.people >= FEWEST_PEOPLE}
    lines = []
    for model, each in listed[:SHOWN]:
        felt = ""
        if tally := shown.get(each.model):
            felt = f", {marks(tally)}{_trend(each, before.get(each.model), services.config.nerf)}"
        lines.append(Text(Bold(model.name), f": {people(each.people)}{felt}"))
    if len(listed) > SHOWN:
        lines.append(Text(f"… and {len(listed) - SHOWN} more"))
    title = f"This week {people(voters)} here cast {figures.plural(cast, 'vote')}"
    title = title if cast else "Nobody here has voted this week"
    return replace(
        fitted(title, lines, hidden=services.votes.hidden),
        buttons=[[Button("Vote", "vote"), Button("Anything nerfed?", "nerfed")]],
        data={
            "voters": voters,
            "votes": cast,
            "models": [
                {
                    "model": model.id,
                    "voters": each.people,
                    "votes": tally._asdict() if (tally := shown.get(each.model)) else None,
                }
                for model, each in listed
            ],
        },
    )


def _trend(this: Activity, last: Activity | None, settings: NerfSettings) -> str:
    if last is None or min(this.people, last.people) < settings.few_voters:
        return ""
    change = (this.tally.score or 0) - (last.tally.score or 0)
    return "" if abs(change) < NOTABLE else f", {'down' if change < 0 else 'up'} on last week"


COMMANDS = (Command("week", "How this chat voted in the last seven days", week),)
