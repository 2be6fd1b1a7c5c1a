"""From plain words, and the answer that they follow, to a query."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from bot.language.scanning import scan
from bot.language.subjects import MOST_MODELS, one_model
from bot.leaderboards.snapshot import Snapshot
from bot.queries.about import ForgetQuery, HelpQuery, PrivacyQuery
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.news import ChangesQuery, NewQuery, StatusQuery
from bot.queries.prices import CostQuery, PriceQuery
from bot.queries.query import Query
from bot.queries.rankings import PickQuery, RankQuery, WhyQuery
from bot.queries.votes import MyVotesQuery, NerfedQuery, VoteQuery
from bot.questions.follow_ups import followed_up
from bot.questions.intents import intent_of, is_one_model
from bot.questions.itself import about_itself
from bot.questions.leftovers import is_too_much, leftovers
from bot.questions.lineups import with_lineups
from bot.questions.question import Intent, Question, Reading
from bot.questions.sentence import Sentence, take_apart
from scoring.advice.machines import Machine
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Subject

NOT_RANKED = {
    "media": "I rank language models only, not image, video, speech or embedding models.",
    "plans": "I rank models and their API prices, not apps or subscriptions.",
}
_HELP: dict[str, Query] = {
    "forget": ForgetQuery(),
    "privacy": PrivacyQuery(),
    "my_votes": MyVotesQuery(),
    "admin": HelpQuery("admin"),
}
# Each knows one kind of question. They are tried in order, before the general rules.
_PARTICULAR_KINDS: tuple[Callable[[Sentence], Reading | None], ...] = (about_itself,)


def read_question(
    snapshot: Snapshot, text: str, today: date, earlier: Sequence[Query] = ()
) -> Question:
    """`earlier` are the buttons of the answer that `text` follows."""
    sentence = take_apart(scan(snapshot, text, today, is_question=True))
    intent = intent_of(sentence)
    if earlier and (followed := followed_up(sentence, intent, earlier)):
        sentence, intent = followed
    reading = next(filter(None, (kind(sentence) for kind in _PARTICULAR_KINDS)), None)
    if not reading and intent in {Intent.BEST, Intent.CHANGES}:
        filters = with_lineups(sentence, any_name=intent is Intent.CHANGES)
        sentence = replace(sentence, filters=filters)
    if not reading and intent is not Intent.UNKNOWN:
        reading = Reading(intent, _query(sentence, intent))
    left = leftovers(sentence, reading)
    if not reading or is_too_much(sentence, reading.intent, left):
        return Question(Intent.UNKNOWN, names=sentence.names, refusal=_not_ranked(sentence))
    is_vague = sentence.says("trouble") and not sentence.says("status")
    return Question(
        *reading,
        sentence.task,
        sentence.names,
        sentence.filters,
        sentence.usage,
        sentence.period,
        _query(sentence, Intent.NERFED) if reading.intent is Intent.STATUS and is_vague else None,
        sentence.problem,
        whole=sentence.strange_words == 0,
        ignored=left.ignored,
    )


def _not_ranked(sentence: Sentence) -> str | None:
    reasons = (reason for key, reason in NOT_RANKED.items() if sentence.says(key, "beyond"))
    on_apps = sentence.says("products", "beyond") or (
        sentence.says("things", "beyond") and sentence.says("model", "words")
    )
    return next(reasons, NOT_RANKED["plans"] if on_apps else None)


def _query(sentence: Sentence, intent: Intent) -> Query:
    names = sentence.names[:MOST_MODELS]
    match intent:
        case Intent.BEST:
            return _best(sentence)
        case Intent.COMPARE:
            return CompareQuery(names, sentence.task)
        case Intent.COST:
            return CostQuery(names, sentence.usage)
        case Intent.STATUS:
            return StatusQuery(sentence.names, () if names else sentence.hosts)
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


def _best(sentence: Sentence) -> Query:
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


def _changes(sentence: Sentence) -> Query:
    says = sentence.says
    if says("releases") or sentence.filters or says("absence") or is_one_model(sentence):
        return NewQuery(filters=sentence.filters, period=sentence.period)
    return ChangesQuery(period=sentence.period)
