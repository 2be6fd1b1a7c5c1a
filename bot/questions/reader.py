"""From plain words, and the answer that they follow, to a query."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.language.lineups import in_order, lineup_of
from bot.language.scanning import scan
from bot.language.subjects import MOST_MODELS, one_model
from bot.language.terms import MakerGroup
from bot.language.vocabulary import phrases
from bot.leaderboards.snapshot import Snapshot
from bot.queries.about import ForgetQuery, HelpQuery, PrivacyQuery, SourcesQuery
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.news import ChangesQuery, NewQuery, StatusQuery
from bot.queries.prices import CostQuery, PriceQuery
from bot.queries.query import Query
from bot.queries.rankings import MethodQuery, PickQuery, RankQuery, WhyQuery
from bot.queries.votes import MyVotesQuery, NerfedQuery, VoteQuery
from bot.questions.follow_ups import followed_up
from bot.questions.intents import intent_of, is_one_model, phrase_after
from bot.questions.question import Intent, Question
from bot.questions.sentence import MARK, Sentence, take_apart
from scoring.advice.filters import Filters
from scoring.advice.machines import Machine
from scoring.families import Family
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Name, Subject

NOT_RANKED = {
    "media": "I rank language models only, not image, video, speech or embedding models.",
    "plans": "I rank models and their API prices, not apps or subscriptions.",
}
_HELP: dict[str, Query] = {
    "forget": ForgetQuery(),
    "privacy": PrivacyQuery(),
    "my_votes": MyVotesQuery(),
    "admin": HelpQuery("admin"),
    "method": MethodQuery(),
    "sources": SourcesQuery(),
}


def read_question(
    snapshot: Snapshot, text: str, today: date, earlier: Sequence[Query] = ()
) -> Question:
    """`earlier` are the buttons of the answer that `text` follows."""
    sentence = take_apart(scan(snapshot, text, today, is_question=True))
    intent = intent_of(sentence)
    if earlier and (followed := followed_up(sentence, intent, earlier)):
        sentence, intent = followed
    if intent is Intent.UNKNOWN:
        return Question(intent, refusal=_not_ranked(sentence))
    if intent in {Intent.BEST, Intent.CHANGES}:
        filters = _with_lineups(sentence, any_name=intent is Intent.CHANGES)
        sentence = replace(sentence, filters=filters)
    may_be_a_nerf = (
        intent is Intent.STATUS and sentence.says("trouble") and not sentence.says("status")
    )
    return Question(
        intent,
        _query(sentence, intent),
        sentence.task,
        sentence.names,
        sentence.filters,
        sentence.usage,
        sentence.period,
        _query(sentence, Intent.NERFED) if may_be_a_nerf else None,
        sentence.problem,
        whole=sentence.strange_words == 0,
    )


def _not_ranked(sentence: Sentence) -> str | None:
    reasons = (reason for key, reason in NOT_RANKED.items() if sentence.says(key, "beyond"))
    on_apps = sentence.says("products", "beyond") or (
        sentence.says("things", "beyond") and sentence.says("model", "words")
    )
    return next(reasons, NOT_RANKED["plans"] if on_apps else None)


def _with_lineups(sentence: Sentence, *, any_name: bool) -> Filters:
    """The limits, with the makers and families that narrow the list."""
    pieces, denial = sentence.text.split(MARK), phrases("cues", "denial")
    said: list[tuple[Name | MakerGroup, bool]] = []
    negated = False
    for term, before, after in zip(sentence.terms.of(Name), pieces, pieces[1:], strict=False):
        negated = (
            bool(denial.search(before))
            or (negated and before.strip() in {"or", "and", "nor", "|", "/", "| or", "| and"})
            or after.startswith((" alternative", " replacement"))
        )
        cues = [
            *phrases("cues", "superlative").finditer(before),
            *phrases("cues", "which").finditer(before),
        ]
        narrows = (
            any_name
            or before.endswith(("from ", "by "))
            or any(MARK in phrase_after(before + MARK, cue.end()) for cue in cues)
        )
        if isinstance(term.value.subject, Family) and (negated or narrows):
            said.append((term.value, negated))
    for group in phrases("cues", "groups").findall(sentence.text):
        *denied, name = group.replace("-", " ").split()
        said += [
            (term.value, bool(denied))
            for term in sentence.terms.of(MakerGroup)
            if term.text == name
        ]
    found = [(lineup_of(sentence.terms.snapshot, one, negated=no), no) for one, no in said]
    wanted = in_order(lineup for lineup, no in found if lineup and not no)
    excluded = in_order(lineup for lineup, no in found if lineup and no)
    return replace(sentence.filters, wanted=wanted, excluded=excluded) if said else sentence.filters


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
