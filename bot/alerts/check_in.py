"""The card that asks how several models are today, and its scheduled post."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from itertools import chain, islice

from bot.alerts.posts import Post
from bot.alerts.schedule import next_due
from bot.chat.reply import Bold, Button, ButtonRow, Menu, Reply, Text
from bot.queries.votes import VoteQuery
from bot.services import Services
from bot.wording.messages import line, say
from bot.wording.tallies import MARKS
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.ranking import methods_of
from storage import check_ins, votes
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
    """It shows no tally, so it never needs an edit and suits a chat that hides them."""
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
    weekly = due.schedule.weekday is not None
    return Post(check_in_card(models, usual, weekly=weekly) if models else None, done)
