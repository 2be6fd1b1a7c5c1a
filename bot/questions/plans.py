"""Questions about subscriptions."""

import math
from itertools import pairwise

from bot.language.amounts import Amount, Measure
from bot.language.plans import names_a_tier, take_budget, take_plan_names
from bot.language.terms import Terms
from bot.language.times import Every
from bot.language.vocabulary import phrases
from bot.queries.plans import PlansQuery
from bot.questions.intents import is_one_model
from bot.questions.question import Intent, Reading
from bot.questions.sentence import Sentence
from scoring.advice.filters import Filters
from scoring.advice.plans import is_called
from scoring.names.scanner import Name, Subject
from scoring.periods import TimeUnit


def about_plans(sentence: Sentence) -> Reading | None:
    says, terms = sentence.says, sentence.terms
    is_monthly = sentence.filters.monthly or _has_a_foreign_budget(terms)
    has_budget = bool(is_monthly) and not says("by_the_token", "plans")
    is_bare_tier = says("bare_tier", "plans") and not (is_one_model(sentence) or sentence.devices)
    is_named = names_a_tier(terms) or is_bare_tier or _asks_if_an_app_is_worth_it(sentence)
    if not (has_budget or is_named or says("word", "plans")) or says("not_asked", "plans"):
        return None
    if says("unwanted", "plans"):
        return None
    if sentence.problem or (sentence.usage and not (is_named or says("word", "plans"))):
        return None
    (names, unwanted), budget = take_plan_names(terms), take_budget(terms)
    subject = _subject(terms)
    if not (is_named or says("word", "plans")) and _is_about_models(sentence):
        return None
    has_a_wish = any((names, unwanted, subject, sentence.task, budget, has_budget))
    is_ours = has_a_wish or says("model", "words") or says("for_limits", "plans")
    is_asked = says("asked", "plans") or has_budget or sentence.strange_words <= 1
    is_bare = says("word", "plans") and sentence.strange_words <= 1
    if not is_asked or not (is_ours or is_bare):
        return None
    for cue in ("word", "asked", "worth", "around"):
        sentence.take_cue(cue, "plans")
    board = sentence.task if sentence.task in terms.snapshot.config.ranking.task_boards else None
    if len(names) == 1 and not budget and (fee := _fee_of(terms, names[0])):
        if sentence.take_cue("cheaper", "plans"):
            names, unwanted, budget = (), names, math.ceil(fee) - 1
        elif sentence.take_cue("instead", "plans"):
            unwanted = tuple(name.partition(" ")[0] for name in names)
            names, budget = (), fee
    against_api = bool(names) and says("worth", "plans")
    return Reading(Intent.PLANS, PlansQuery(names, subject, budget, board, against_api, unwanted))


def _fee_of(terms: Terms, name: str) -> float | None:
    rows = (offer.row for offer in terms.snapshot.catalogue.plans)
    return min((row.usd_month for row in rows if is_called(row, name)), default=None)


def _has_a_foreign_budget(terms: Terms) -> bool:
    return any(
        isinstance(first.value, Amount)
        and first.value.unit is Measure.FOREIGN
        and second.value == Every(TimeUnit.MONTH)
        for first, second in pairwise(terms.all)
    )


def _asks_if_an_app_is_worth_it(sentence: Sentence) -> bool:
    apps = phrases("plans", "apps").search(sentence.terms.text)
    return bool(apps) and sentence.says("worth_paying", "plans") and not is_one_model(sentence)


def _subject(terms: Terms) -> Subject | None:
    named = next((term for term in terms.of(Name) if term.value.subject), None)
    if not named:
        return None
    named.used = True
    return named.value.subject


def _is_about_models(sentence: Sentence) -> bool:
    """With a name, or a limit that no plan has, a month's money is for an API."""
    filters = sentence.filters
    return bool(sentence.names) or filters != Filters(monthly=filters.monthly)
