"""Whether an answer is right, declined or wrong.

Each line of answers-*.jsonl is a question, and what a right answer to it must hold on the mirror
`upstream-wider`. Only `kind`, `text` and `intent` are required.

    kind     the row of the table that it counts in
    text     the question, or a list of turns, of which the last is judged
    intent   the acceptable intents, as in `ask --json`
    task     the acceptable tasks
    language the one that it must be read as, and answered in
    limits   values that the reading's limits must have; null for one that must not be set.
             The model in `like` may be named, but not recommended or listed
    ignored  patterns for words that must be ignored and owned up to; [] if nothing may be
    first    patterns that the first line must match; a line about ignored words may precede it
    says     patterns that the reply must match somewhere
    never    a pattern that it must not match
    about    ids of models that it must name; "#2" is the second that the reply before it named
    every    limits for every model offered, besides `limits.like`; there must be one
    pick     limits for the first model offered in the first line, besides `limits.like`

See patterns.py for patterns, and models.py for limits on models. Small print is not read.
"""

import math
from dataclasses import dataclass

from benchmarks.questions.patterns import matches

RIGHT, DECLINED, WRONG = "right", "declined", "wrong"


@dataclass(frozen=True)
class Answered:
    reading: dict
    text: str
    refused: bool = False
    crashed: bool = False
    earlier_text: str = ""

    @property
    def ignored(self):
        return self.reading.get("ignored") or []

    @property
    def opening(self):
        """The first line, and the next if the first may be about ignored words."""
        lines = [line for line in self.text.splitlines() if line.strip()]
        return [line for line in lines if not line.startswith("⚠")][: 2 if self.ignored else 1]


def judge(question, answered, models):
    """The verdict, and the reasons why it is not right."""
    faults = [
        *_reading_faults(question, answered.reading),
        *_ignored_faults(question, answered),
        *_wording_faults(question, answered),
        *_model_faults(question, answered, models),
    ]
    if answered.crashed:
        return WRONG, ["the bot failed"]
    if question["intent"] == ["unknown"]:
        return (RIGHT, []) if _declines(answered) else (WRONG, faults)
    if answered.refused and "unknown" not in question["intent"]:
        return DECLINED, ["refused", *faults]
    if not faults:
        return RIGHT, []
    gives_examples = answered.reading["intent"] == "help" and (
        "help" not in question["intent"] or matches("^Ask me", answered.text)
    )
    return DECLINED if _declines(answered) or gives_examples else WRONG, faults


def _declines(answered):
    return answered.refused or answered.reading["intent"] == "unknown"


def _reading_faults(question, reading):
    if reading["intent"] not in question["intent"]:
        yield f"the intent is {reading['intent']}"
    if reading.get("language") != question.get("language", reading.get("language")):
        yield f"the language is {reading['language']}"
    if "task" in question and (reading["task"] or "overall") not in question["task"]:
        yield f"the task is {reading['task']}"
    for name, wanted in question.get("limits", {}).items():
        read = reading["limits"].get(name)
        if not (read == wanted or (isinstance(read, float) and math.isclose(read, wanted or 0))):
            yield f"limits.{name} is {read}"


def _ignored_faults(question, answered):
    if question.get("ignored") == [] and answered.ignored:
        yield f"needlessly ignored {answered.ignored}"
    for word in question.get("ignored", []):
        if not matches(word, " ".join(answered.ignored)):
            yield f"{word} is not in ignored"
        elif not matches(f"{word}|<unknown>", " ".join(answered.opening)):
            yield f"the reply does not open by owning up to {word}"


def _wording_faults(question, answered):
    for pattern in question.get("first", []):
        if not any(matches(pattern, line) for line in answered.opening):
            yield f"the first line lacks {pattern}"
    for pattern in question.get("says", []):
        if not matches(pattern, answered.text):
            yield f"the reply lacks {pattern}"
    if "never" in question and matches(question["never"], answered.text):
        yield f"the reply has {question['never']}"


def _model_faults(question, answered, models):
    earlier = models.named(answered.earlier_text)
    by_position = {f"#{position}": model for position, model in enumerate(earlier, 1)}
    named = models.named(answered.text)
    if answered.reading["intent"] == "compare":
        named += answered.reading["models"]  # Its columns may be headed by part of a name.
    for subject in question.get("about", []):
        if by_position.get(subject, subject) not in named:
            yield f"{subject} is not named"
    yardstick = question.get("limits", {}).get("like")
    if yardstick in models.recommended(answered.text):
        yield f"{yardstick} is offered as an alternative to itself"
    scopes = {"every": (answered.text, None), "pick": ("\n".join(answered.opening), 1)}
    for scope, (text, most) in scopes.items():
        if scope not in question:
            continue
        offered = [model for model in models.offered(text) if model != yardstick][:most]
        if not offered:
            yield f"{scope}: no model is offered"
        for model in offered:
            if broken := models.broken(model, question[scope]):
                yield f"{scope}: {model} breaks {', '.join(broken)}"
