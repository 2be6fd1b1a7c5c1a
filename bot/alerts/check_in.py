"""The card that asks how several models are today, and its scheduled post."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain, islice

from bot.alerts.posts import Post
from bot.alerts.schedule import next_due, period
from bot.chat.reply import Bold, Button, ButtonRow, Card, Menu, Reply, Text
from bot.queries.votes import VoteQuery
from bot.services import Services
from bot.voting.mood import WEEK
from bot.wording.figures import INDENT
from bot.wording.messages import line, say, say_count
from bot.wording.tallies import MARKS, against_last_week, marks
from scoring.advice.week import FEWEST_CHECKED_IN, CheckInRound, ModelWeek, WeekAnswer, week_answer
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.nerf.mood import Activity
from scoring.ranking import methods_of
from storage import check_ins, communities, recent_votes, votes
from storage.recent_votes import NOWHERE, Selection
from storage.watches import Destination

MOST_MODELS = 4
IN_MENU = 8
# After downtime, a card that is later than this waits for its next turn.
LATEST = timedelta(hours=6)


async def usual_models(
    services: Services, community: str, first: Iterable[int] = ()
) -> list[Model]:
    """`first`, then the chat's most voted, then everyone's, then each maker's best."""
    snapshot = services.snapshot
    chat = await votes.community_tallies(services.database, community)
    everyone = services.votes.turnout()
    fewest = services.config.nerf.few_voters
    numbers = chain(
        first,
        sorted(chat, key=lambda number: (-chat[number].total, number)),
        sorted((n for n in everyone if everyone[n] >= fewest), key=lambda n: (-everyone[n], n)),
    )
    voted = islice(filter(None, map(snapshot.model, numbers)), 3 * IN_MENU)
    best: dict[str | None, Model] = {}
    method = methods_of(OVERALL, services.config.ranking)[0]
    for row in services.rankings.get(OVERALL, method).rows:
        model = snapshot.catalogue.models[row.model]
        if model.id in snapshot.catalogue.current:
            best.setdefault(model.maker, model)
    return list({model.id: model for model in chain(voted, best.values())}.values())


def check_in_card(
    models: Sequence[Model], others: Sequence[Model], *, weekly: bool = False
) -> Reply:
    rows: list[ButtonRow] = [
        [Button(f"{place} {mark}", VoteQuery((model,), choice)) for choice, mark in MARKS.items()]
        for place, model in enumerate(models, 1)
    ]
    more = [Button(m.name, VoteQuery((m,))) for m in others if m not in models][:IN_MENU]
    return Reply(
        say("How are your models this week?") if weekly else say("How are your models today?"),
        [Text(f"{place}  ", Bold(model.name)) for place, model in enumerate(models, 1)],
        [line("🔥 sharp, 😐 normal or 👎 nerfed. Any other model: /vote NAME")],
        [*rows, *([Menu(say("Another model"), more)] if more else [])],
        data={"models": [model.id for model in models]},
    )


async def posted_check_in(services: Services, community: str, asked: CheckInRound) -> Reply | None:
    """With the results so far. None once its time is up, so that they stand."""
    start = datetime.fromtimestamp(asked.start, UTC)
    numbered = {n: model for n in asked.models if (model := services.snapshot.model(n))}
    if not numbered or services.clock.now() > start + timedelta(days=asked.days):
        return None
    models = list(numbered.values())
    card = check_in_card(models, await usual_models(services, community), weekly=asked.days > 1)
    card = replace(card, card=Card(asked.models[0], check_in=asked))
    results = await _results(services, community, models, start)
    if not results.voters:
        return card
    body = [
        Text(*entry.spans, *_outcome(result))
        for entry, result in zip(card.body, results.models, strict=True)
        if isinstance(entry, Text)
    ]
    turnout = say_count("{count} person took part", "{count} people took part", results.voters)
    return replace(card, body=[*body, Text(turnout)])


async def _results(
    services: Services, community: str, models: Sequence[Model], start: datetime
) -> WeekAnswer:
    database, numbers = services.database, [services.snapshot.numbers[m.id] for m in models]
    chat = await communities.number_of(database, community) or NOWHERE
    # A selection leaves its start out.
    start -= timedelta(seconds=1)
    this = Selection(numbers, start, services.clock.now(), chat, standing=True)

    async def by_people(chosen: Selection) -> list[Activity]:
        tallies = [
            await recent_votes.last_words(database, replace(chosen, models=[n])) for n in numbers
        ]
        return [Activity(n, tally, tally.total) for n, tally in zip(numbers, tallies, strict=True)]

    last_week = await by_people(replace(this, start=start - WEEK, end=start))
    voters, fewest = await recent_votes.voters(database, this), FEWEST_CHECKED_IN
    return week_answer(
        await by_people(this), last_week, voters, fewest, services.votes.tally, fewest
    )


def _outcome(result: ModelWeek) -> list[str]:
    if not result.tally:
        return []
    return [INDENT, ", ".join(filter(None, [marks(result.tally), against_last_week(result.trend)]))]


async def check_in_post(services: Services, destination: Destination) -> Post | None:
    now = services.clock.now()
    due = await check_ins.of_chat(services.database, destination.community)
    if not due or due.destination != destination or now < due.due_at:
        return None
    done = partial(check_ins.mark_sent, services.database, due, next_due(due.schedule, now))
    if next_due(due.schedule, now - LATEST) > now:
        return Post(None, done)
    services = await services.seen_from(destination.community)
    usual = await usual_models(services, destination.community)
    chosen = {model.id: model for model in filter(None, map(services.snapshot.model, due.models))}
    models = list(chosen.values()) or usual[:MOST_MODELS]
    numbers = tuple(filter(None, (services.snapshot.numbers.get(model.id) for model in models)))
    asked = CheckInRound(numbers, int(now.timestamp()), period(due.schedule).days)
    return Post(await posted_check_in(services, destination.community, asked), done)
