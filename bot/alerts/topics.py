"""What a watch is about."""

from bot.leaderboards.snapshot import Snapshot
from bot.queries.news import Interest
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.changes.topics import Topic
from storage.watches import Watch


def topic_label(topic: Topic) -> str:
    return {
        Topic.MODELS: say("new models"),
        Topic.LEADER: say("new leader"),
        Topic.PRICES: say("price cuts"),
        Topic.NERFS: say("nerf verdicts"),
        Topic.OUTAGES: say("outages"),
    }[topic]


def interest_of(snapshot: Snapshot, watch: Watch) -> Interest:
    """A name that this process does not know must not widen the watch to all models."""
    topics, board = (watch.subject,), watch.board or None
    if watch.model:
        unknown = f"m:{watch.model}"
        return Interest(topics, board, (snapshot.model(watch.model) or Model(unknown, unknown),))
    if not watch.family:
        return Interest(topics, board)
    if family := snapshot.finder_for(watch.family).family(watch.family):
        return Interest(topics, board, (family,))
    return Interest(topics, board, hosts=(watch.family,))
