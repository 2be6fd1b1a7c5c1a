"""Questions that choose among many: the best, an alternative, the most or least of something."""

from dataclasses import replace

from bot.language.vocabulary import phrases
from bot.queries.query import Query
from bot.queries.rankings import PickQuery, RankQuery
from bot.questions.intents import Wanted, is_beyond, wanted
from bot.questions.lineups import with_lineups
from bot.questions.question import Intent, Reading
from bot.questions.sentence import Sentence
from scoring.advice.alternatives import Aim, Yardstick
from scoring.advice.extremes import Extreme
from scoring.advice.filters import Filters
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Name


def best_query(sentence: Sentence) -> Query:
    filters, task, says = sentence.filters, sentence.task, sentence.says
    is_cheap = filters.said_cheap or (says("value") and filters.max_price is None)
    is_list = says("listing") and not says("advice")
    if is_cheap and not filters.machine:
        if not task and (says("value") or is_list):
            board = "value" if says("value") else "cost"
            return RankQuery(board, filters=replace(filters, max_price=None))
        filters = filters.under(sentence.terms.snapshot.config.advice.cheap_price)
    is_personal = says("advice") or is_cheap or filters.machine or filters.max_price is not None
    if is_personal and not is_list:
        return PickQuery(task or OVERALL, filters=filters)
    return RankQuery(task or OVERALL, filters=filters, limit=sentence.top)


def for_an_alternative(sentence: Sentence) -> Reading | None:
    match = phrases("alternatives", "any").search(sentence.text)
    subject = match and sentence.named_in(*match.span())
    if not subject or sentence.says("is_no_choice", "alternatives") or _is_no_model(sentence):
        return None
    for term in sentence.terms.of(Name):
        term.used = term.value.subject == subject
    filters = _less_cheapness(with_lineups(sentence, any_name=False))
    # "Sonnet instead of Opus" is a comparison.
    if any(term.value.subject in sentence.names for term in sentence.terms.of(Name)):
        return None
    aim = next((aim for aim in Aim if sentence.take_cue(aim, "alternatives")), None)
    for cue in ("any", "around"):
        sentence.take_cue(cue, "alternatives")
    board, yardstick = sentence.task or OVERALL, Yardstick(subject, aim)
    return Reading(Intent.BEST, PickQuery(board, filters=filters, yardstick=yardstick))


def for_an_extreme(sentence: Sentence) -> Reading | None:
    extreme = next((one for one in Extreme if sentence.says(one.name.lower(), "extremes")), None)
    if not extreme or sentence.usage or _is_no_model(sentence):
        return None
    filters = _less_cheapness(with_lineups(sentence, any_name=False))
    if any(sentence.terms.of(Name)) or (sentence.names and not filters):
        return None
    if extreme is Extreme.CHEAPEST and (filters.machine or sentence.says("value")):
        return None
    is_of_models = sentence.says("model", "words") or sentence.task or filters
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
    return Reading(Intent.BEST, PickQuery(board, filters=filters, extreme=extreme))


def without_some(sentence: Sentence) -> Reading | None:
    """Every name in it is one that is not wanted, as in "no Qwen or DeepSeek please"."""
    filters = with_lineups(sentence, any_name=False)
    others = (term for term in sentence.terms.of(Name) if term.value.subject in sentence.names)
    if not filters.excluded or any(others) or _is_no_model(sentence):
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
