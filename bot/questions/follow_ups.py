"""A fragment that changes one thing in the question before it, such as "and for math?"."""

from dataclasses import fields, replace

from bot.language.lineups import in_order
from bot.language.subjects import MOST_MODELS
from bot.queries.facts import FactsQuery
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.news import NewQuery, StatusQuery
from bot.queries.prices import CostQuery, PriceQuery
from bot.queries.query import Browsable, Query
from bot.queries.rankings import ListQuery, PickQuery, WhyQuery
from bot.queries.votes import NerfedQuery
from bot.questions.lineups import with_lineups
from bot.questions.question import INTENTS, Reading
from bot.questions.sentence import Sentence
from bot.questions.thread import Turn
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.machines import Machine
from scoring.families import Family
from scoring.names.scanner import Name

# A new limit of one of these kinds takes the place of all the earlier ones of its kind.
_RIVALS = (
    ("open_weights", "closed"),
    ("max_price", "min_price", "price_side", "monthly", "said_cheap"),
    ("min_context", "max_context"),
)


def continued(sentence: Sentence, last: Turn) -> Reading | None:
    """Whatever the fragment does not replace carries over."""
    if not sentence.is_a_fragment:
        return None
    asked = last.query.in_short() if isinstance(last.query, Browsable) else last.query
    if isinstance(asked, ListQuery):
        query = _of_a_list(sentence, asked, last)
    else:
        query = (
            _with_names(sentence, asked, last)
            if sentence.names
            else _same_names(sentence, asked, last)
        )
    if query is None:
        return None
    sentence.take_cue("fragment", "references")
    return Reading(INTENTS[query.command], query)


def _of_a_list(sentence: Sentence, asked: ListQuery, last: Turn) -> Query | None:
    is_makers = all(isinstance(name, Family) for name in sentence.names)
    narrows = is_makers and (isinstance(asked, NewQuery) or sentence.says("only", "references"))
    filters = with_lineups(sentence, any_name=narrows)
    if any(sentence.terms.of(Name)):
        if sentence.says("compare") and last.listed:
            return CompareQuery((last.listed[0], *sentence.names)[:MOST_MODELS], asked.board)
        return (
            ModelQuery(sentence.names[0], sentence.task or asked.board)
            if len(sentence.names) == 1
            else None
        )
    if not (sentence.task or filters or sentence.period or sentence.top):
        return None
    yardstick = asked.yardstick if isinstance(asked, PickQuery) else None
    if yardstick and filters.said_cheap:
        return None
    asked = replace(
        asked,
        board=sentence.task or asked.board,
        method=None if sentence.task else asked.method,
        filters=_merged(asked.filters, filters),
        limit=sentence.top or asked.limit,
    )
    if isinstance(asked, NewQuery):
        return replace(asked, period=sentence.period or asked.period)
    return asked


def _with_names(sentence: Sentence, asked: Query, last: Turn) -> Query | None:
    names, first = sentence.names[:MOST_MODELS], sentence.names[0]
    board = sentence.task or getattr(asked, "board", None)
    if isinstance(asked, CompareQuery) or (sentence.says("compare") and last.named):
        kept = last.named[: MOST_MODELS - 1] if len(names) == 1 else ()
        return CompareQuery(tuple(dict.fromkeys((*kept, *names))), board)
    match asked:
        case CostQuery():
            return CostQuery(names, sentence.usage or asked.usage)
        case FactsQuery() | StatusQuery():
            return replace(asked, subjects=names)
        case _ if len(names) > 1:
            return None
        case ModelQuery() | WhyQuery():
            return replace(asked, subject=first, board=board)
        case FitsQuery():
            return _on_the_machine(sentence, replace(asked, subject=first))
        case PriceQuery() | NerfedQuery():
            return replace(asked, subject=first)
    return None


def _same_names(sentence: Sentence, asked: Query, last: Turn) -> Query | None:
    filters = sentence.filters
    if not last.named:
        return None
    if isinstance(asked, FitsQuery) and (filters.machine or filters.min_context):
        return _on_the_machine(sentence, asked)
    if filters.machine:
        return _on_the_machine(sentence, FitsQuery(last.named[0]))
    if sentence.usage:
        return CostQuery(last.named, sentence.usage)
    if sentence.task and isinstance(asked, CompareQuery | ModelQuery | WhyQuery):
        return replace(asked, board=sentence.task)
    return None


def _on_the_machine(sentence: Sentence, asked: FitsQuery) -> FitsQuery:
    machine = _same_machine(asked.machine, sentence.filters.machine) or asked.machine
    context = sentence.filters.min_context or asked.context
    return replace(asked, machine=replace(machine, size=None), context=context)


def _same_machine(before: Machine | None, now: Machine | None) -> Machine | None:
    """ "With 64gb ram" adds to a card, and "at q3" changes nothing else."""
    if not (before and now):
        return now or before
    if now.kind == "ram" and before.kind == "gpu" and before.memory_gb and not now.name:
        return replace(before, ram_gb=now.memory_gb)
    if now.memory_gb:
        return now
    return replace(
        before, size=now.size or before.size, quantisation=now.quantisation or before.quantisation
    )


def _merged(before: Filters, now: Filters) -> Filters:
    names = [field.name for field in fields(now)]
    said = {name for name in names if getattr(now, name) != getattr(NO_FILTERS, name)}
    said |= {name for rivals in _RIVALS if said.intersection(rivals) for name in rivals}
    merged = replace(before, **{name: getattr(now, name) for name in said})
    return replace(
        merged,
        wanted=tuple(lineup for lineup in merged.wanted if lineup not in now.excluded),
        excluded=in_order({*before.excluded, *now.excluded} - {*now.wanted}),
        traits=before.traits | now.traits,
        machine=None if now.closed else _same_machine(before.machine, now.machine),
    )
