"""Greetings, and questions about the bot and the words that it uses."""

import re

from bot.language.scanning import board_words
from bot.language.vocabulary import phrases, sections
from bot.queries.about import HelpQuery, SourcesQuery
from bot.queries.query import Query
from bot.queries.rankings import MethodQuery
from bot.questions.question import Intent, Reading
from bot.questions.sentence import Sentence
from scoring.names.scanner import Name

_WORD = re.compile(r"[^\W_]+")
_LONGEST = 120  # characters


def about_itself(sentence: Sentence) -> Reading | None:
    if len(sentence.terms.text) > _LONGEST:
        return None
    if query := _courtesy(sentence.terms.text) or _workings(sentence) or _meaning(sentence):
        for term in sentence.terms.all:
            term.used = True
        return Reading(Intent.HELP, query)
    return None


def _courtesy(text: str) -> Query | None:
    said = []
    for topic in sections()["courtesies"]:
        text, times = phrases("courtesies", topic).subn(" ", text)
        said += [topic] * times
    is_all = said and not _WORD.search(phrases("itself", "around_a_courtesy").sub(" ", text))
    return HelpQuery(said[0]) if is_all else None


def _workings(sentence: Sentence) -> Query | None:
    for topic in ("fairness", "nature"):
        if sentence.says(topic, "itself") and sentence.strange_words <= 2:
            return HelpQuery(topic)
    if sentence.names or sentence.strange_words > 2:
        return None
    if sentence.says("nerf_test", "itself"):
        return HelpQuery("nerf")
    if sentence.says("method", "itself"):
        return MethodQuery(_board_in(sentence, sentence.text) or sentence.task)
    return SourcesQuery() if sentence.says("sources", "itself") else None


def _meaning(sentence: Sentence) -> Query | None:
    text, is_sure = sentence.terms.text, sentence.says("surely", "itself")
    is_bare_mark = not _WORD.search(text)
    if not (is_sure or is_bare_mark or sentence.says("perhaps", "itself")):
        return None
    if not is_sure and sentence.says("for_models", "itself"):
        return None
    for name in reversed(list(sentence.terms.of(Name))):
        text = f"{text[: name.start]} {text[name.end :]}"
    if sentence.names and not (is_sure or re.search(r"[†⏸🆕🌱~]|next to|beside", text)):
        return None
    board = _board_in(sentence, text)
    if board and board not in sections()["meanings"] and (is_sure or sentence.says("boards")):
        rest = phrases("meanings", "score").sub(" ", text.replace(board.replace("-", " "), " "))
        if _says_no_more(rest.replace(board, " "), is_sure=is_sure):
            return MethodQuery(board)
    for topic in sections()["meanings"]:
        rest, times = phrases("meanings", topic).subn(" ", text)
        if times and _says_no_more(rest, is_sure=is_sure):
            return HelpQuery(topic)
    # "What does that mean?"
    is_of_a_reply = is_sure and not sentence.names and _says_no_more(text, is_sure=False)
    return HelpQuery("marks") if is_of_a_reply else None


def _board_in(sentence: Sentence, text: str) -> str | None:
    boards = set(board_words(sentence.terms.snapshot.config.ranking).values())
    return next((b for b in sorted(boards) if re.search(rf"\b{b.replace('-', '.')}\b", text)), None)


def _says_no_more(text: str, *, is_sure: bool) -> bool:
    lists = [("itself", key) for key in ("perhaps", "surely", "around")]
    if is_sure:
        lists += [("words", "ordinary"), ("meanings", "score")]
    for key in lists:
        text = phrases(*key).sub(" ", text)
    return not _WORD.search(text)
