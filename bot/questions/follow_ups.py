"""A question that builds on the answer before it, such as "and for math?"."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from bot.language.subjects import MOST_MODELS
from bot.language.text import Folded
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.news import StatusQuery
from bot.queries.prices import CostQuery, PriceQuery
from bot.queries.query import Browsable, Query
from bot.queries.rankings import ListQuery, WhyQuery
from bot.queries.votes import NerfedQuery, VoteQuery
from bot.questions.intents import intent_of
from bot.questions.question import INTENTS, Intent
from bot.questions.sentence import MARK, Sentence
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.machines import Machine
from scoring.advice.usage import Usage
from scoring.names.scanner import Subject

_NEEDS_A_NAME = {Intent.COMPARE, Intent.MODEL, Intent.PRICE, Intent.COST, Intent.FITS, Intent.WHY}
_PRONOUN = re.compile(r"\b(?:it|its|that one|this one|that|they|them)\b")


class _Earlier(NamedTuple):
    names: tuple[Subject, ...] = ()
    task: str | None = None
    filters: Filters = NO_FILTERS
    usage: Usage | None = None


def followed_up(
    sentence: Sentence, intent: Intent, buttons: Sequence[Query]
) -> tuple[Sentence, Intent] | None:
    """`buttons` are those of the earlier answer. Its Details button repeats what was asked."""
    asked = next((q for q in buttons if isinstance(q, Browsable) and q.details), buttons[0])
    if (was := INTENTS.get(asked.command, Intent.HELP)) is Intent.HELP:
        return None
    before = _about(asked)
    merged = replace(
        sentence,
        task=sentence.task or before.task,
        filters=_merged(before.filters, sentence.filters),
        usage=sentence.usage or before.usage,
    )
    # "It" is the model that the answer was about, or the first that it listed.
    subjects = _about(buttons[0]).names if was is Intent.BEST else before.names
    if not sentence.names and subjects and not (sentence.task or sentence.filters):
        about = replace(
            sentence, marked=sentence.marked.replaced(_PRONOUN, lambda _: MARK), names=subjects
        )
        of_it = intent_of(about)
        if (
            sentence.strange_words <= 2
            and of_it not in {Intent.UNKNOWN, Intent.MODEL, Intent.COMPARE}
            and intent not in {Intent.HELP, Intent.CHANGES, Intent.BEST}
        ):
            return replace(merged, names=subjects), of_it
    is_fragment = sentence.says("follow_up", "words") or len(sentence.rest.split()) <= 2
    adds = sentence.names or sentence.task or sentence.filters or sentence.usage
    if not (is_fragment and adds and sentence.strange_words <= 1):
        return None
    text, origins = sentence.marked
    hint = f" | {asked.command}"
    merged = replace(merged, marked=Folded(text + hint, [*origins, *[-1] * len(hint)]))
    return _continued(merged, intent, was, before.names, subjects)


def _about(query: Query) -> _Earlier:
    match query:
        case ListQuery():
            return _Earlier((), query.board, query.filters)
        case CompareQuery():
            return _Earlier(query.subjects, query.board)
        case ModelQuery() | WhyQuery():
            return _Earlier((query.subject,), query.board)
        case CostQuery():
            return _Earlier(query.subjects, usage=query.usage)
        case FitsQuery():
            machine = None if query.machine == Machine() else query.machine
            limits = Filters(open_weights=bool(machine), min_context=query.context, machine=machine)
            return _Earlier((query.subject,), filters=limits)
        case PriceQuery() | NerfedQuery() if query.subject:
            return _Earlier((query.subject,))
        case StatusQuery():
            return _Earlier(query.subjects)
        case VoteQuery():
            return _Earlier(query.models)
    return _Earlier()


def _continued(
    sentence: Sentence,
    intent: Intent,
    was: Intent,
    named: tuple[Subject, ...],
    subjects: tuple[Subject, ...],
) -> tuple[Sentence, Intent]:
    """ "And for math?" keeps the names, and "what about kimi?" the task and the intent."""
    if not sentence.names:
        keeps_names = was in _NEEDS_A_NAME and not (was is Intent.PRICE and sentence.task)
        if sentence.usage and subjects and was is not Intent.BEST:
            return replace(sentence, names=subjects), Intent.COST
        if sentence.filters.machine and was is Intent.MODEL:
            was = Intent.FITS
        return (replace(sentence, names=named), was) if keeps_names else (sentence, Intent.BEST)
    if len(sentence.names) == 1 and (was is Intent.COMPARE or sentence.says("compare")):
        both = dict.fromkeys((*subjects[: MOST_MODELS - 1], *sentence.names))
        return replace(sentence, names=tuple(both)), Intent.COMPARE
    if intent is not Intent.MODEL or was in {Intent.BEST, Intent.CHANGES}:
        return sentence, intent
    return sentence, was


def _merged(before: Filters, now: Filters) -> Filters:
    unset = Filters()
    said = {
        f.name: getattr(now, f.name)
        for f in fields(now)
        if getattr(now, f.name) != getattr(unset, f.name)
    }
    return replace(before, **said)
