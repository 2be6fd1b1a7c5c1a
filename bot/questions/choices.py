"""Questions that choose among many: the best, an alternative, the most or least of something."""

import re
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from bot.language.amounts import Amount, Measure
from bot.language.subjects import Doubt
from bot.language.vocabulary import phrases, sections
from bot.queries.news import NewQuery
from bot.queries.query import Query
from bot.queries.rankings import PickQuery, RankQuery
from bot.questions.intents import Wanted, is_beyond, wanted
from bot.questions.lineups import with_lineups
from bot.questions.question import Intent, Reading
from bot.questions.sentence import Sentence
from scoring.advice.alternatives import Aim, Yardstick
from scoring.advice.extremes import Extreme
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Name
from scoring.periods import Between, days_of

_JUST_UNDER = 0.95  # of a price


def best_query(sentence: Sentence) -> Query:
    filters, task, says = _with_release_dates(sentence), sentence.task, sentence.says
    is_cheap = filters.said_cheap or (says("value") and filters.max_price is None)
    is_list = says("listing") and not says("advice")
    # "Which Claude has a 1M context" asks for all that do, and not only the tested ones.
    if task == "long-context" and filters.min_context and not says(task, "tasks"):
        task = None if says("list_of_them", "words") else task
    if is_cheap and not filters.machine:
        if not task and (says("value") or is_list):
            board = "value" if says("value") else "cost"
            return RankQuery(board, filters=replace(filters, max_price=None))
        filters = filters.under(sentence.terms.snapshot.config.advice.cheap_price)
    is_personal = says("advice") or is_cheap or filters.machine or filters.max_price is not None
    if is_personal and not is_list:
        return PickQuery(task or OVERALL, filters=filters)
    return RankQuery(task or OVERALL, filters=filters, limit=sentence.top)


def _with_release_dates(sentence: Sentence) -> Filters:
    """ "Released in May" and "of 2025" are limits, where "this month" only means now."""
    if not sentence.period or not sentence.take_cue("released_then"):
        return sentence.filters
    for term in sentence.behind["period"]:
        term.used = True
    return replace(sentence.filters, released=days_of(sentence.period, sentence.terms.today))


def for_an_alternative(sentence: Sentence) -> Reading | None:
    match = phrases("alternatives", "any").search(sentence.text)
    subject = match and sentence.named_in(*match.span())
    if not subject or sentence.says("is_no_choice", "alternatives") or _is_no_model(sentence):
        return None
    for term in sentence.terms.of(Name):
        term.used = term.value.subject == subject
    filters = _less_cheapness(with_lineups(sentence, any_name=False))
    others = [term for term in sentence.terms.of(Name) if term.value.subject in sentence.names]
    # "Sonnet instead of Opus" is a comparison.
    if others and (sentence.names[0] != subject or sentence.says("as_rivals", "alternatives")):
        return None
    share = _take_share(sentence)
    aim = next((aim for aim in Aim if sentence.take_cue(aim, "alternatives")), None)
    if aim is Aim.CHEAPER and sentence.take_cue(Aim.BETTER, "alternatives"):
        aim, share = Aim.BETTER, share or _JUST_UNDER
    if others and aim in {None, Aim.SIMILAR}:
        filters = _less_cheapness(with_lineups(sentence, any_name=False, denied=True))
    snapshot = sentence.terms.snapshot
    named = snapshot.catalogue.models[Yardstick(subject).model_id] if share else None
    if named and share and (price := NO_FILTERS.price_of(named, snapshot.config.ranking)):
        filters = filters.under(round(share * price, 4))
    for cue in ("any", "around"):
        sentence.take_cue(cue, "alternatives")
    board, yardstick = sentence.task or OVERALL, Yardstick(subject, aim)
    return Reading(Intent.BEST, PickQuery(board, filters=filters, yardstick=yardstick))


def _take_share(sentence: Sentence) -> float | None:
    """Of the named model's price, as in "10x cheaper" and "half the price"."""
    if times := phrases("alternatives", "times_cheaper").search(sentence.text):
        for term in sentence.terms.of(Amount):
            term.used = term.value.unit is Measure.OTHER
        sentence.take_cue("times_cheaper", "alternatives")
        return 1 / float(re.findall(r"\d+", times[0])[0])
    parts = (part for part in sections()["price_parts"] if sentence.take_cue(part, "price_parts"))
    return next((1 / int(part) for part in parts), None)


def since_a_release(sentence: Sentence) -> Reading | None:
    match = phrases("cues", "since_a_release").search(sentence.text)
    subject = match and sentence.named_in(*match.span())
    if not subject or isinstance(subject, Doubt) or sentence.says("nerfed"):
        return None
    if not (day := sentence.terms.snapshot.catalogue.models[Yardstick(subject).model_id].released):
        return None
    for term in sentence.terms.of(Name):
        term.used = term.value.subject == subject
    sentence.take_cue("since_a_release")
    period = Between(datetime.combine(day + timedelta(days=1), time(), UTC))
    query = NewQuery(filters=with_lineups(sentence, any_name=True), period=period)
    return Reading(Intent.CHANGES, query)


def extreme_in(sentence: Sentence) -> Extreme | None:
    return next((one for one in Extreme if sentence.says(one.name.lower(), "extremes")), None)


def for_an_extreme(sentence: Sentence) -> Reading | None:
    extreme = extreme_in(sentence)
    if not extreme or sentence.usage or _is_no_model(sentence):
        return None
    filters = _less_cheapness(with_lineups(sentence, any_name=False))
    if any(sentence.terms.of(Name)) or (sentence.names and not filters):
        return None
    if extreme is Extreme.CHEAPEST and (filters.machine or sentence.says("value")):
        return None
    is_in_tokens = extreme in {Extreme.LONGEST_OUTPUT, Extreme.LONGEST_CONTEXT}
    is_of_models = is_in_tokens or sentence.says("model", "words") or sentence.task or filters
    if not is_of_models and sentence.strange_words > 1:
        return None
    sentence.take_cue(extreme.name.lower(), "extremes")
    sentence.take_cue("around_a_fact", "words")
    sentence.take_cue("size", "facts")
    # What a model can do is a limit here: a narrow board would leave out the untested ones.
    can_call = sentence.says("tools", "limits")
    filters = replace(
        filters, images=filters.images or sentence.task == "vision", tools=filters.tools or can_call
    )
    is_a_limit = sentence.task == "vision" or (sentence.task == "agents" and can_call)
    is_a_limit |= (
        bool(extreme is Extreme.LONGEST_CONTEXT or filters.min_context)
        and sentence.task == "long-context"
    )
    is_a_limit |= extreme is Extreme.FRESHEST and sentence.task == "knowledge"
    board = OVERALL if is_a_limit else sentence.task or OVERALL
    query = PickQuery(board, filters=filters, limit=sentence.top, extreme=extreme)
    return Reading(Intent.BEST, query)


def without_some(sentence: Sentence) -> Reading | None:
    """Every name in it is one that is not wanted, as in "no Qwen or DeepSeek please"."""
    filters = with_lineups(sentence, any_name=False)
    others = (term for term in sentence.terms.of(Name) if term.value.subject in sentence.names)
    if not filters.excluded or any(others) or _is_no_model(sentence) or sentence.says("new_ones"):
        return None
    asks = (sentence.task, sentence.filters, wanted(sentence), sentence.says("choice"))
    if not (any(asks) or sentence.is_a_fragment) or any(
        map(sentence.says, ("releases", "changes", "nerfed", "status", "why"))
    ):
        return None
    return Reading(Intent.BEST, best_query(replace(sentence, filters=filters)))


def _is_no_model(sentence: Sentence) -> bool:
    is_a_thing = wanted(sentence) is Wanted.THING and sentence.says("things", "beyond")
    return is_a_thing or is_beyond(sentence)


def _less_cheapness(filters: Filters) -> Filters:
    """ "Cheaper" and "cheapest" set no price of their own."""
    return replace(filters, max_price=None, said_cheap=False) if filters.said_cheap else filters
