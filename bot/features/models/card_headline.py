"""A card's first line: the model's place, or what became of it."""

from collections.abc import Mapping

from bot.leaderboards.snapshot import Snapshot
from bot.views import brief
from bot.wording.boards import task_name
from bot.wording.messages import say
from scoring.advice.profile import Profile
from scoring.methods.settings import OVERALL
from scoring.rounding import round_half_up


def card_headline(snapshot: Snapshot, found: Profile) -> str:
    standing = found.standing
    facts = {
        "model": found.model.name,
        "task": task_name(found.board),
        "place": standing and standing.place,
        "score": standing and f"{round_half_up(standing.row.score, 0):.0f}",
        "newer": found.newer and brief.short_name(snapshot, found.newer),
    }
    if standing and standing.place:
        if standing.row.on_task == 0:
            return say(
                "{model} is #{place} for {task}, by estimate: it has no such test yet", **facts
            )
        if found.board == OVERALL:
            return say("{model} is #{place} overall", **facts)
        return say("{model} is #{place} for {task}", **facts)
    if found.board in snapshot.config.ranking.media and not found.model.medium:
        return say("{model} is a language model, and makes no pictures or video itself", **facts)
    return ". ".join(filter(None, (_unplaced(found, facts), _fate(found, facts))))


def _unplaced(found: Profile, facts: Mapping[str, object]) -> str:
    if found.standing and found.board == OVERALL:
        return say("{model} scores {score} overall", **facts)
    if found.standing and found.standing.row.on_task:
        return say("{model} scores {score} for {task}", **facts)
    if found.board == OVERALL:
        return say("{model} has no scores yet", **facts)
    return say("{model} is not yet tested for {task}", **facts)


def _fate(found: Profile, facts: Mapping[str, object]) -> str:
    if found.model.retired and found.newer:
        return say("It is retired and was replaced by {newer}", **facts)
    if found.newer:
        return say("It was replaced by {newer}", **facts)
    if found.model.retired:
        return say("It is retired")
    if found.standing and found.model.available:
        return say("It has a newer version")
    return say("It is not on sale, so it takes no place") if found.standing else ""
