"""A fragment that changes one thing in the question before it, such as "and for math?"."""

from dataclasses import fields, replace

from bot.language.amounts import Amount, Measure
from bot.language.lineups import in_order
from bot.language.plans import take_budget, take_plan_names
from bot.language.subjects import MOST_MODELS
from bot.language.terms import Term
from bot.language.usage import MOST_TOKENS, take_usage
from bot.queries.facts import FactsQuery
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.news import ChangesQuery, NewQuery, StatusQuery
from bot.queries.plans import PlansQuery
from bot.queries.prices import CostQuery, PriceQuery
from bot.queries.query import Browsable, Query
from bot.queries.rankings import ListQuery, PickQuery, RankQuery, WhyQuery
from bot.queries.votes import NerfedQuery
from bot.questions.choices import extreme_in
from bot.questions.lineups import with_lineups
from bot.questions.question import INTENTS, Intent, Reading
from bot.questions.sentence import Sentence
from bot.questions.thread import Turn
from scoring.advice.alternatives import Aim, Yardstick
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.machines import LEAST_GB, Machine
from scoring.advice.usage import Usage
from scoring.families import Family
from scoring.names.scanner import Name

# A smaller figure with no unit is not meant as tokens.
_FEWEST_TOKENS = 10**5
# A new limit of one of these kinds takes the place of all the earlier ones of its kind.
_RIVALS = (
    ("open_weights", "closed"),
    ("max_price", "min_price", "price_side", "monthly", "said_cheap"),
    ("min_context", "max_context"),
)


def within_the_list(sentence: Sentence, last: Turn) -> Reading | None:
    """ "More", or "the cheapest of those"."""
    asked = last.query
    if not isinstance(asked, RankQuery | NewQuery) or not last.listed:
        return None
    if sentence.take_cue("more", "references"):
        return Reading(INTENTS[asked.command], replace(asked, page=(asked.page or 1) + 1))
    extreme = extreme_in(sentence)
    if not (
        extreme and isinstance(asked, RankQuery) and sentence.take_cue("of_those", "references")
    ):
        return None
    sentence.take_cue(extreme.name.lower(), "extremes")
    query = replace(PickQuery.like(asked.in_short()), extreme=extreme)
    return Reading(Intent.BEST, replace(query, limit=last.rows_before + len(last.listed)))


def continued(sentence: Sentence, last: Turn) -> Reading | None:
    """Whatever the fragment does not replace carries over."""
    asked = last.query.in_short() if isinstance(last.query, Browsable) else last.query
    if getattr(asked, "board", None) in sentence.terms.snapshot.config.ranking.media:
        media = (board for board in ("video", "image") if sentence.take_cue(board, "references"))
        if board := next(media, None):
            return Reading(INTENTS[asked.command], replace(asked, board=board))  # type: ignore[call-arg]
    if isinstance(asked, FitsQuery) and sentence.take_cue("how_fast", "references"):
        return Reading(Intent.FITS, asked)
    if (
        isinstance(asked, FactsQuery)
        and sentence.names
        and sentence.take_cue("more_than", "references")
    ):
        subjects = tuple(dict.fromkeys((*asked.subjects, *sentence.names)))[:MOST_MODELS]
        return Reading(Intent.MODEL, replace(asked, subjects=subjects))
    if not (
        sentence.is_a_fragment
        or (isinstance(asked, CostQuery | PriceQuery) and _is_a_workload(sentence))
    ):
        return None
    if (figure := _lone_figure(sentence)) and (
        query := _with_the_figure(figure.value.value, asked)
    ):
        figure.used = True
    elif isinstance(asked, StatusQuery | ChangesQuery) and sentence.period and not sentence.names:
        query = replace(asked, period=sentence.period)
    elif isinstance(asked, PlansQuery):
        query = _of_plans(sentence, asked)
    elif isinstance(asked, ListQuery):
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


def _is_a_workload(sentence: Sentence) -> bool:
    has_units = any(term.value.unit for term in sentence.terms.of(Amount))
    is_a_sequel = sentence.says("follow_up", "words") or sentence.text.startswith("with ")
    return (has_units or sentence.says("batch", "usage")) and not sentence.task and is_a_sequel


def _lone_figure(sentence: Sentence) -> Term[Amount] | None:
    """One with no unit, which takes the place of the last question's."""
    figures = list(sentence.terms.of(Amount))
    has_a_task = sentence.task and not sentence.filters.min_context
    if len(figures) != 1 or sentence.names or has_a_task or sentence.filters.machine:
        return None
    amount = figures[0].value
    is_bare = amount.unit in {None, Measure.TOKENS} and not amount.bound
    return figures[0] if is_bare and not amount.role and amount.value > 0 else None


def _with_the_figure(number: float, asked: Query) -> Query | None:
    match asked:
        case PriceQuery() if _FEWEST_TOKENS <= number <= MOST_TOKENS:
            return CostQuery((asked.subject,), Usage(tokens=round(number)))
        case CostQuery(usage=Usage(messages=int()) as usage) if number < _FEWEST_TOKENS:
            return replace(asked, usage=replace(usage, messages=round(number) or 1))
        case CostQuery(usage=Usage(tokens=int()) as usage) if (
            _FEWEST_TOKENS <= number <= MOST_TOKENS
        ):
            return replace(asked, usage=replace(usage, tokens=round(number)))
        case PlansQuery() if number < 1e3:
            return replace(asked, budget=number)
        case ListQuery(filters=Filters(machine=Machine(memory_gb=float() | int()) as machine)):
            is_a_chip = machine.kind == "unified"
            larger = (
                replace(machine, memory_gb=number, assumed=False)
                if is_a_chip
                else Machine(number, machine.kind)
            )
            fits = LEAST_GB <= number < 1e3
            return replace(asked, filters=replace(asked.filters, machine=larger)) if fits else None
    return None


def _of_plans(sentence: Sentence, asked: PlansQuery) -> Query | None:
    terms = sentence.terms
    (names, unwanted), budget = take_plan_names(terms), take_budget(terms)
    board = sentence.task if sentence.task in terms.snapshot.config.ranking.task_boards else None
    if not (names or unwanted or budget or board):
        return None
    return replace(
        asked,
        names=names or tuple(name for name in asked.names if name not in unwanted),
        unwanted=tuple(name for name in (*asked.unwanted, *unwanted) if name not in names),
        budget=budget or asked.budget,
        board=board or asked.board,
    )


def _of_a_list(sentence: Sentence, asked: ListQuery, last: Turn) -> Query | None:
    is_makers = all(isinstance(name, Family) for name in sentence.names)
    is_by_maker = isinstance(asked, NewQuery) or bool(asked.filters.wanted)
    is_let_in = sentence.says("include", "references")
    narrows = is_makers and (is_by_maker or is_let_in or sentence.says("only", "references"))
    denied = bool(asked.filters.excluded) and sentence.says("nor", "references")
    filters = with_lineups(sentence, any_name=narrows, denied=denied)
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
    cheap = sentence.terms.snapshot.config.advice.cheap_price
    if filters.said_cheap and (yardstick or 0 < (asked.filters.max_price or 0) <= cheap):
        is_first_time = yardstick and yardstick.aim is not Aim.CHEAPER
        dearer = [yardstick.subject] if yardstick and is_first_time else last.listed
        cheaper = (Yardstick(subject, Aim.CHEAPER) for subject in dearer)
        return next((replace(PickQuery.like(asked), yardstick=one) for one in cheaper), None)
    # A context is one more limit, and no other task.
    is_implied = sentence.task == "long-context" and not sentence.says("long-context", "tasks")
    task = None if is_implied else sentence.task
    merged = _merged(asked.filters, filters)
    if is_let_in and not asked.filters.wanted:
        merged = replace(merged, wanted=())
    elif sentence.says("also", "references"):
        merged = _widened(asked.filters, merged)
    asked = replace(
        asked,
        board=task or asked.board,
        method=None if task else asked.method,
        filters=merged,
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
        case ChangesQuery():
            return replace(asked, interest=replace(asked.interest, subjects=names[:1]))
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
    is_a_bill = isinstance(asked, CostQuery | PriceQuery)
    if usage := sentence.usage or (
        take_usage(sentence.terms, expected=True) if is_a_bill else None
    ):
        return CostQuery(last.named, _same_usage(getattr(asked, "usage", None), usage))
    if sentence.task and isinstance(asked, CompareQuery | ModelQuery | WhyQuery):
        return replace(asked, board=sentence.task)
    return None


def _same_usage(before: Usage | None, now: Usage) -> Usage:
    """ "With 80% cached" and "in a batch" change nothing else."""
    if not before or now.has_amount or now.budget:
        return now
    return replace(before, cached=now.cached or before.cached, batch=now.batch or before.batch)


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


def _widened(before: Filters, merged: Filters) -> Filters:
    """ "Apache too" and "closed is fine" add to what was allowed."""
    is_either = (before.open_weights and merged.closed) or (before.closed and merged.open_weights)
    if is_either:
        merged = replace(merged, open_weights=False, closed=False)
    wanted = in_order((*before.wanted, *merged.wanted)) if before.wanted else merged.wanted
    return replace(merged, licences=before.licences | merged.licences, wanted=wanted)
