"""Saying which words of a question were not used, or that it has no answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.chat.reply import Audience, Bold, Button, Reply, Text, notice
from bot.language.obstacles import Obstacle
from bot.language.subjects import Doubt
from bot.language.text import quoted
from bot.languages import translated
from bot.leaderboards.snapshot import Snapshot
from bot.queries.models import ModelQuery
from bot.queries.prices import PriceQuery
from bot.queries.votes import NerfedQuery
from bot.questions.examples import example_questions
from bot.questions.question import Question
from bot.wording.messages import all_of, line, say

EXAMPLES_OFFERED = 3
MOST_QUOTED = 2
# Chats make a ping or a link of "@name", "#tag", "/command" and "a.b".
_LIVE_MARKS = re.compile(r"[@:/<>\[\]]|(?<!\w)#|\.(?!\d)")


def owning_up(reply: Reply, ignored: Sequence[str], obstacle: Obstacle | None = None) -> Reply:
    """The reply, opening with the words that it does not answer."""
    if not ignored:
        return reply
    words = [quoted(" ".join(_LIVE_MARKS.sub(" ", typed).split())) for typed in ignored]
    remark = say(
        "I could not use {words}, so this leaves it out", words=all_of(words[:MOST_QUOTED])
    )
    if len(words) > MOST_QUOTED:
        remark = say("I could not use {words}, among other words", words=words[0])
    elif len(words) > 1:
        remark = say("I could not use {words}, so this leaves them out", words=all_of(words))
    elif obstacle in {Obstacle.NO_SPEEDS, Obstacle.NO_BANDWIDTH}:
        remark = say("I have no figures for speed, so this leaves out {words}", words=words[0])
    elif obstacle is Obstacle.CURRENCY:
        remark = say("Prices are in US dollars, so I could not use {words}", words=words[0])
    answer = [Text(Bold(reply.title))] if reply.title else []
    return replace(reply, title=remark, body=[*answer, *reply.body], toast=None)


def declined(snapshot: Snapshot, question: Question) -> Reply:
    if not question.language:
        return notice(question.refusal or "")
    known = [subject for subject in question.names if not isinstance(subject, Doubt)]
    if known and not question.refusal:
        subject = known[0]
        offers = [
            Button(say("How good is it?"), ModelQuery(subject)),
            Button(say("Price"), PriceQuery(subject)),
            Button(say("Nerfed?"), NerfedQuery(subject)),
        ]
        advice = line(
            "I don't know that about {name}. I do know its rank, its price and its votes",
            name=subject.name,
        )
        return Reply(body=[advice], buttons=[offers], audience=Audience.QUIET, baffled=True)
    examples = [(translated(text), query) for text, query in example_questions(snapshot).items()][
        :EXAMPLES_OFFERED
    ]
    (first, _), (second, _), *_ = examples
    advice = line(
        "{reason} Try “{first}” or “{second}”",
        reason=question.refusal or say("I only know about AI models."),
        first=first,
        second=second,
    )
    return Reply(
        body=[advice],
        buttons=[[Button(text, query)] for text, query in examples],
        audience=Audience.QUIET,
        baffled=question.refusal is None,
    )


def reading_line(reading: Mapping[str, Any]) -> str:
    """All of it, as both the asker and the owners see it."""
    values = ((name, ", ".join(v) if isinstance(v, list) else v) for name, v in reading.items())
    return "; ".join(f"{name}: {value}" for name, value in values)
