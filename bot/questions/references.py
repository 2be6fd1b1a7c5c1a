"""Words that point back at an earlier answer: "it", "them", "the second one", "#3"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from bot.language.amounts import number_of
from bot.language.subjects import MOST_MODELS
from bot.language.text import Folded
from bot.language.vocabulary import phrases, sections
from bot.questions.sentence import MARK, Sentence
from bot.questions.thread import Thread, Turn
from scoring.names.scanner import Subject


def resolved(sentence: Sentence, thread: Thread) -> Sentence | None:
    """With a name's mark for each reference. None if it has none that can be followed."""
    found = list(_by_position(sentence.text, thread))
    if not found or (len(found) == 1 and re.search(r"\bcompare (?:it|that) ", sentence.text)):
        found += _by_pronoun(sentence, thread)
    if not found:
        return None
    text, origins = sentence.marked
    marks: dict[int, tuple[Subject, ...]] = {
        at: (one,) for at, one in zip(sentence.mark_starts(), sentence.marks, strict=False)
    }
    settled = list(sentence.settled)
    for (start, end), subjects in sorted(found, key=lambda one: one[0], reverse=True):
        inside = set(origins[start:end])
        settled += [term for term in sentence.terms.all if term.start in inside]
        instead = " and ".join([MARK] * len(subjects))
        text = f"{text[:start]}{instead}{text[end:]}"
        origins = [*origins[:start], *[-1] * len(instead), *origins[end:]]
        marks[start] = subjects
    named = tuple(chain.from_iterable(marks[at] for at in sorted(marks)))
    rest = phrases("references", "position").sub(MARK, sentence.rest)
    return _naming(
        replace(sentence, marked=Folded(text, origins), rest=rest, settled=settled), named
    )


def implied(sentence: Sentence, thread: Thread) -> Sentence | None:
    """ "How much?" and "which is cheaper" are about what the last answer was about."""
    subjects = _them(thread) if sentence.says("which", "references") else _it(thread)
    if sentence.names or not subjects:
        return None
    text, origins = sentence.marked
    added = (" like " if sentence.says("bare", "references") else " ") + " or ".join(
        [MARK] * len(subjects)
    )
    marked = Folded(
        text.rstrip(" |") + added, [*origins[: len(text.rstrip(" |"))], *[-1] * len(added)]
    )
    return _naming(replace(sentence, marked=marked), subjects)


def _naming(sentence: Sentence, marks: tuple[Subject, ...]) -> Sentence:
    return replace(sentence, marks=marks, names=tuple(dict.fromkeys(marks)))


_Found = tuple[tuple[int, int], tuple[Subject, ...]]


def _by_position(text: str, thread: Thread) -> Iterator[_Found]:
    turn = next((turn for turn in thread if len(turn.listed or turn.named) > 1), None)
    if not turn:
        return
    rows = tuple(turn.listed or turn.named)
    if first := phrases("references", "first_few").search(text):
        count = re.search(r"two|three|four|\d", first[0])
        yield first.span(), rows[: int(number_of(count[0])) if count else 2]
        return
    for match in phrases("references", "position").finditer(text):
        if (position := _position(match[0], turn, len(rows))) is not None:
            yield match.span(), (rows[position],)


def _position(words: str, turn: Turn, rows: int) -> int | None:
    """From 0. A number is the place that a row showed, if one showed it."""
    if digits := re.search(r"\d+", words):
        number = int(digits[0])
        position = (
            turn.places.index(number) if number in turn.places else number - turn.rows_before - 1
        )
    elif phrases("references", "last").search(words):
        position = rows - 1
    else:
        ordinals = sections()["ordinals"]
        position = next(int(n) for n in ordinals if phrases("ordinals", n).search(words)) - 1
    return position if 0 <= position < rows else None


def _by_pronoun(sentence: Sentence, thread: Thread) -> Iterator[_Found]:
    # Beside a name, "it" is mostly that model, or nothing at all.
    if sentence.names and not (sentence.says("compare") or sentence.says("any", "alternatives")):
        return
    for key, subjects in (("plural", _them(thread)), ("singular", _it(thread))):
        match = phrases("references", key).search(sentence.text)
        if match and (others := tuple(one for one in subjects if one not in sentence.names)):
            yield match.span(), others
            return


def _it(thread: Thread) -> tuple[Subject, ...]:
    """What the last answer was about, or the first that it listed."""
    return thread[0].named or tuple(thread[0].listed[:1])


def _them(thread: Thread) -> tuple[Subject, ...]:
    last = thread[0]
    if len(last.named) > 1 or not last.named:
        return (last.named or tuple(last.listed[:3]))[:MOST_MODELS]
    singles = dict.fromkeys(turn.named[0] for turn in thread if len(turn.named) == 1)
    return tuple(reversed(singles))[-MOST_MODELS:]
