"""A card's first line: the model's place, and what became of it."""

from collections.abc import Mapping

from bot.leaderboards.snapshot import Snapshot
from bot.views import brief
from bot.wording.messages import say
from scoring.advice.profile import Profile
from scoring.methods.settings import OVERALL


def card_headline(snapshot: Snapshot, found: Profile) -> str:
    facts = {
        "model": found.model.name,
        "task": brief.task_name(found.board),
        "place": found.standing and found.standing.place,
        "newer": found.newer and brief.short_name(snapshot, found.newer),
    }
    if not found.standing:
        return ". ".join(filter(None, (_untested(found, facts), _fate(found, facts))))
    return _overall(found, facts) if found.board == OVERALL else _on_a_task(found, facts)


def _overall(found: Profile, facts: Mapping[str, object]) -> str:
    if found.model.retired and found.newer:
        return say(
            "{model} would be #{place} overall, but is retired and was replaced by {newer}", **facts
        )
    if found.model.retired:
        return say("{model} would be #{place} overall, but is retired", **facts)
    if found.newer:
        return say("{model} would be #{place} overall, but was replaced by {newer}", **facts)
    return say("{model} is #{place} overall", **facts)


def _on_a_task(found: Profile, facts: Mapping[str, object]) -> str:
    if found.model.retired and found.newer:
        return say(
            "{model} would be #{place} for {task}, but is retired and was replaced by {newer}",
            **facts,
        )
    if found.model.retired:
        return say("{model} would be #{place} for {task}, but is retired", **facts)
    if found.newer:
        return say("{model} would be #{place} for {task}, but was replaced by {newer}", **facts)
    return say("{model} is #{place} for {task}", **facts)


def _untested(found: Profile, facts: Mapping[str, object]) -> str:
    if found.board == OVERALL:
        return say("{model} has no scores yet", **facts)
    return say("{model} is not yet tested for {task}", **facts)


def _fate(found: Profile, facts: Mapping[str, object]) -> str:
    if found.model.retired and found.newer:
        return say("It is retired and was replaced by {newer}", **facts)
    if found.newer:
        return say("It was replaced by {newer}", **facts)
    return say("It is retired") if found.model.retired else ""
