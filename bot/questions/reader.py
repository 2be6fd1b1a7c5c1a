"""From plain words, and the answer that they follow, to a query."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from bot.language.amounts import Amount
from bot.language.detection import detect
from bot.language.obstacles import hindered, obstacle_to
from bot.language.scanning import scan
from bot.language.subjects import MOST_MODELS, one_model
from bot.language.text import quoted
from bot.languages import Language
from bot.leaderboards.snapshot import Snapshot
from bot.queries.about import ForgetQuery, HelpQuery, PrivacyQuery
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.news import ChangesQuery, Interest, NewQuery, StatusQuery
from bot.queries.prices import CostQuery, PriceQuery
from bot.queries.query import Query
from bot.queries.rankings import ListQuery, WhyQuery
from bot.queries.votes import MyVotesQuery, NerfedQuery, VoteQuery
from bot.questions.choices import (
    best_query,
    for_an_alternative,
    for_an_extreme,
    since_a_release,
    without_some,
)
from bot.questions.facts import about_a_benchmark, about_a_fact
from bot.questions.follow_ups import continued, within_the_list
from bot.questions.intents import intent_of, is_one_model
from bot.questions.itself import about_itself
from bot.questions.leftovers import is_too_much, leftovers
from bot.questions.lineups import unwanted_names, with_lineups
from bot.questions.plans import about_plans
from bot.questions.question import Intent, Question, Reading
from bot.questions.references import implied, resolved
from bot.questions.sentence import Sentence, is_known_model, take_apart
from bot.questions.thread import Thread, Turn
from bot.wording.messages import all_of, say
from scoring.advice.alternatives import Yardstick
from scoring.advice.machines import Machine
from scoring.advice.usage import Usage
from scoring.advice.workload import everyday_message
from scoring.changes.topics import Topic
from scoring.methods.settings import COST, OVERALL
from scoring.names.scanner import Name, Subject
from scoring.periods import Lately, Period

_HELP: dict[str, Query] = {
    "forget": ForgetQuery(),
    "privacy": PrivacyQuery(),
    "my_votes": MyVotesQuery(),
    "admin": HelpQuery("admin"),
}
_Kind = Callable[[Sentence], Reading | None]
# Each knows one kind of question. They are tried in order, before the general rules.
_PARTICULAR_KINDS: tuple[_Kind, ...] = (
    about_itself,
    about_plans,
    since_a_release,
    for_an_alternative,
    for_an_extreme,
    without_some,
    about_a_fact,
    about_a_benchmark,
)


def read_question(snapshot: Snapshot, text: str, today: date, thread: Thread = ()) -> Question:
    detected = detect(text)
    if detected.is_unknown:
        names = all_of([language.own_name for language in Language])
        refusal = say("I understand these languages: {languages}.", languages=names)
        return Question(Intent.UNKNOWN, refusal=refusal, language=None)
    question = _in_its_thread(snapshot, text, today, thread)
    return replace(question, language=detected.language or Language.ENGLISH)


def _in_its_thread(snapshot: Snapshot, text: str, today: date, thread: Thread) -> Question:
    """A text that can stand alone does, unless it points back at the `thread`."""
    sentence = take_apart(scan(snapshot, text, today, is_question=True))
    alone = _read(sentence, *_PARTICULAR_KINDS, _by_intent)
    if not thread or (
        alone.intent is Intent.HELP and not sentence.says("of_the_subject", "itself")
    ):
        return alone
    last = thread[0]
    if (question := _read(sentence, partial(within_the_list, last=last))).query:
        return question
    if not sentence.says("more_than", "references") and (pointing := resolved(sentence, thread)):
        question = _read(_carrying(pointing, last), *_PARTICULAR_KINDS[1:], _by_intent)
        if question.query and not _is_idle(sentence, question):
            return question
    question = _read(sentence, partial(continued, last=last))
    is_incomplete = alone.intent in {Intent.UNKNOWN, Intent.HELP} or _lacks_a_subject(sentence)
    if not question.query and is_incomplete and (about := implied(sentence, thread)):
        question = _read(_carrying(about, last), *_PARTICULAR_KINDS[1:], _by_intent)
        is_sound = question.query and not question.ignored and not _is_idle(sentence, question)
        return question if is_sound else alone
    return question if question.query else alone


def _is_idle(sentence: Sentence, question: Question) -> bool:
    """Any remark at all, such as "what time is it", could pass for a wish to see a card."""
    is_asked = any((sentence.task, sentence.says("of_it", "references"), sentence.says("opinion")))
    return isinstance(question.query, ModelQuery) and not is_asked


def _lacks_a_subject(sentence: Sentence) -> bool:
    """As "which is cheaper" and "how much for 10m tokens" do."""
    is_general = sentence.says("model", "words") or sentence.says("listing")
    is_short = sentence.says("which", "references") or sentence.usage or sentence.says("price")
    return bool(is_short and not is_general) or sentence.says("bare", "references")


def _carrying(sentence: Sentence, last: Turn) -> Sentence:
    """With the task, the machine and the workload that the last answer had."""
    asked = last.query
    if isinstance(asked, CostQuery) and sentence.says("price"):
        sentence = replace(sentence, usage=sentence.usage or asked.usage)
    machine = (
        asked.filters.machine if isinstance(asked, ListQuery) else getattr(asked, "machine", None)
    )
    if machine and sentence.says("fits") and not sentence.filters.machine:
        sentence = replace(sentence, filters=replace(sentence.filters, machine=machine))
    board = getattr(asked, "board", None)
    is_a_task = sentence.terms.snapshot.config.ranking.is_a_task(board)
    return replace(sentence, task=sentence.task or (board if is_a_task else None))


def _read(sentence: Sentence, *kinds: _Kind) -> Question:
    reading = None
    for kind in kinds:
        sentence.start_over()
        if reading := kind(sentence):
            break
    left = leftovers(sentence, reading)
    if not reading or is_too_much(sentence, reading, left):
        return Question(Intent.UNKNOWN, names=sentence.names, refusal=_not_ranked(sentence))
    query = reading.query
    is_vague = sentence.says("trouble") and not sentence.says("status")
    board = getattr(query, "board", None)
    is_a_task = sentence.terms.snapshot.config.ranking.is_a_task(board)
    task = board if is_a_task else sentence.task
    filters = query.filters if isinstance(query, ListQuery) else sentence.filters
    return Question(
        *reading,
        task and sentence.terms.snapshot.config.ranking.whole_of(task),
        sentence.names or Turn(query).named,
        replace(filters, said_cheap=sentence.filters.said_cheap),
        sentence.usage,
        sentence.period,
        _query(sentence, Intent.NERFED) if reading.intent is Intent.STATUS and is_vague else None,
        sentence.problem,
        whole=sentence.strange_words == 0,
        ignored=left.ignored,
        obstacle=left.obstacle,
    )


def _by_intent(sentence: Sentence) -> Reading | None:
    intent = intent_of(sentence)
    if intent in {Intent.BEST, Intent.CHANGES}:
        filters = with_lineups(sentence, any_name=intent is Intent.CHANGES)
        sentence = replace(sentence, filters=filters)
    if intent is Intent.STATUS or (intent is Intent.CHANGES and sentence.says("price_changes")):
        # These cannot leave a maker out, so its name is reported and not taken as wanted.
        unwanted = unwanted_names(sentence)
        for term in sentence.terms.all:
            term.used &= not (isinstance(term.value, Name) and term.value.subject in unwanted)
        sentence = replace(sentence, names=tuple(n for n in sentence.names if n not in unwanted))
    if intent is Intent.COMPARE:
        unwanted = unwanted_names(sentence)
        if len(rivals := tuple(one for one in sentence.names if one not in unwanted)) > 1:
            sentence = replace(sentence, names=rivals)
            sentence.take_cue("denial_words")
    return None if intent is Intent.UNKNOWN else Reading(intent, _query(sentence, intent))


def _not_ranked(sentence: Sentence) -> str | None:
    terms = sentence.terms
    obstacles = (
        (obstacle_to(terms, term), term) for term in terms.all if isinstance(term.value, Amount)
    )
    for obstacle, term in obstacles:
        if obstacle and sentence.strange_words <= 2:
            return hindered(obstacle, quoted(terms.as_typed(term.start, term.end)))
    says = sentence.says
    kinds = {
        "speech": say("I have no ranking of speech or voice models."),
        "music": say("I have no ranking of music or sound models."),
        "embeddings": say("I have no ranking of embedding or reranking models."),
        "media": say("I rank language, image and video models, and have no data on that."),
        "plans": say("I know what plans cost and allow, but nothing about accounts. See /plans."),
    }
    on_apps = says("products", "beyond") or (says("things", "beyond") and says("model", "words"))
    reasons = (reason for key, reason in kinds.items() if says(key, "beyond"))
    return next(reasons, say("I rank models and plans, not apps.") if on_apps else None)


def _query(sentence: Sentence, intent: Intent) -> Query:
    names = sentence.names[:MOST_MODELS]
    match intent:
        case Intent.BEST:
            return best_query(sentence)
        case Intent.COMPARE:
            is_on_price = sentence.says("price") and not sentence.says("on_merit")
            is_on_price = is_on_price or sentence.take_cue("on_savings")
            return CompareQuery(names, COST if is_on_price else sentence.task)
        case Intent.COST:
            return CostQuery(names, _workload(sentence))
        case Intent.STATUS:
            return StatusQuery(
                sentence.names, () if names else sentence.hosts, _outage_period(sentence)
            )
        case Intent.NERFED:
            return NerfedQuery(*names[:1])
        case Intent.VOTE:
            # It holds no choice, so it can only bring up the buttons.
            return VoteQuery(tuple(one_model(sentence.terms.snapshot, one) for one in names[:1]))
        case Intent.CHANGES:
            return _changes(sentence)
    if intent is Intent.HELP or not names:
        return next((query for cue, query in _HELP.items() if sentence.says(cue)), HelpQuery())
    return _of_one(sentence, intent, names[0])


def _outage_period(sentence: Sentence) -> Period | None:
    kept = Lately(timedelta(days=sentence.terms.snapshot.config.status.keep_days))
    return sentence.period or (kept if sentence.says("past_outage") else None)


def _workload(sentence: Sentence) -> Usage | None:
    """ "I spend $400 on Opus" stands for the messages that this buys of it."""
    usage, snapshot = sentence.usage, sentence.terms.snapshot
    if not (usage and usage.budget and not usage.has_amount and len(sentence.names) > 1):
        return usage
    used = snapshot.catalogue.models.get(Yardstick(sentence.names[0]).model_id)
    price = used and used.price_at()
    each = price and everyday_message(snapshot.config.usage).usd(price)
    if not each or not sentence.take_cue("spends"):
        return usage
    return replace(usage, budget=None, messages=max(1, round(usage.budget / each)))


def _of_one(sentence: Sentence, intent: Intent, subject: Subject) -> Query:
    match intent:
        case Intent.WHY:
            return WhyQuery(subject, sentence.task or OVERALL)
        case Intent.PRICE:
            return PriceQuery(subject)
        case Intent.FITS:
            machine = replace(sentence.filters.machine or Machine(), size=None)
            return FitsQuery(subject, machine, sentence.filters.min_context)
    return ModelQuery(subject, sentence.task)


def _changes(sentence: Sentence) -> Query:
    says = sentence.says
    if says("price_changes"):
        one = next((name for name in sentence.names if is_known_model(name)), None)
        return ChangesQuery(
            Interest((Topic.PRICES,), subjects=(one,) if one else sentence.names), sentence.period
        )
    if says("releases") or sentence.filters or says("absence") or is_one_model(sentence):
        board = (
            sentence.task if sentence.task in sentence.terms.snapshot.config.ranking.media else None
        )
        return NewQuery(board, filters=sentence.filters, period=sentence.period)
    return ChangesQuery(period=sentence.period)
