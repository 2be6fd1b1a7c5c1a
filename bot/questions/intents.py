"""What a question asks for. The rules are tried in order, the most particular first."""

import re
from enum import Enum, auto

from bot.language.terms import MakerGroup
from bot.language.vocabulary import any_of, phrases, sections
from bot.questions.question import Intent
from bot.questions.sentence import MARK, Sentence, is_known_model

_LONGEST_PHRASE = 6  # words
_UNRANKED = ("speech", "music", "embeddings", "media")
_TELLING_WORD = re.compile(r"[^\W\d_]{3,}|[\u4e00-\u9fff]{2}")
_WEAK_CUES = {"need", "want", "good", "better", "any", "great"}


class Wanted(Enum):
    """What follows "best", "which" and the like."""

    MODEL = auto()
    THING = auto()  # something else, such as an app or a pizza
    UNSAID = auto()  # "best for coding"


def intent_of(sentence: Sentence) -> Intent:
    if sentence.names:
        return _of_named(sentence)
    if is_beyond(sentence):
        return Intent.UNKNOWN
    if any(map(sentence.says, ("forget", "privacy", "my_votes", "admin"))):
        return Intent.HELP
    if _asks_for_best(sentence) and not _is_news(sentence):
        return _instead_of_best(sentence) or Intent.BEST
    if sentence.says("help"):
        return Intent.HELP
    return _of_all_models(sentence)


def wanted(sentence: Sentence) -> Wanted | None:
    """None if the sentence asks for no choice. The first phrase that says what it wants decides."""
    if sentence.says("model_wanted"):
        return Wanted.MODEL
    found = None
    cues = [
        (match, cue)
        for cue in ("superlative", "which")
        for match in phrases("cues", cue).finditer(sentence.text)
    ]
    for match, cue in sorted(cues, key=lambda pair: pair[0].start()):
        phrase = phrase_after(sentence.text, match.end())
        kind = _kind_of(phrase, praised=cue == "superlative")
        is_aside = (
            match[0] in _WEAK_CUES and _has_a_model(sentence) and not _ends_in_a_thing(phrase)
        )
        if kind is Wanted.THING and is_aside:
            continue
        if kind in (Wanted.MODEL, Wanted.THING):
            return kind
        found = found or (kind if cue == "superlative" else None)
    return found


def phrase_after(text: str, start: int) -> str:
    words = " ".join(text[start:].split()[:_LONGEST_PHRASE])
    boundary = phrases("words", "boundary").search(words)
    return words[: boundary.start()].strip() if boundary else words


def _kind_of(phrase: str, *, praised: bool) -> Wanted:
    models = list(phrases("words", "model").finditer(phrase))
    tail = phrase[models[-1].end() :] if models else phrase
    if _ends_in_a_thing(tail if models else phrase):
        return Wanted.THING
    # After "which model" comes a verb, but after "best model" a noun: "best model railway".
    if praised and not phrases("words", "kind_of").search(phrase) and _has_unknown_noun(tail):
        return Wanted.THING
    return Wanted.MODEL if models else Wanted.UNSAID


def _ends_in_a_thing(phrase: str) -> bool:
    if phrases("beyond", "things").match(phrase.strip()):
        first, *rest = phrase.split()
        if (
            first.endswith("s")
            and rest[:1] != ["the"]
            and not phrases("words", "model").search(phrase)
        ):
            return True
    # After a verb come its objects, which are not what is wanted.
    phrase = re.sub(r"^\s*\w+ (?:the|a|an|my|your)\b.*", "", phrase)
    return any(
        not phrase[thing.end() :].strip() or _is_ordinary(phrase[thing.end() :])
        for thing in phrases("beyond", "things").finditer(phrase)
    )


def _is_ordinary(words: str) -> bool:
    return not phrases("words", "ordinary").sub("", words).strip()


def _has_unknown_noun(words: str) -> bool:
    lists = [
        (section, key) for section in ("tasks", "hints", "limits") for key in sections()[section]
    ]
    for key in (
        *lists,
        ("cues", "superlative"),
        ("cues", "local"),
        ("words", "machine"),
        ("words", "ordinary"),
    ):
        words = phrases(*key).sub(" ", words)
    return any(not word.endswith(("ing", "ed", "able")) for word in _TELLING_WORD.findall(words))


def _has_a_model(sentence: Sentence) -> bool:
    return any(match[0] != MARK for match in phrases("words", "model").finditer(sentence.text))


def is_beyond(sentence: Sentence) -> bool:
    others = ("plans", "other_models", "elsewhere")
    return any(sentence.says(key, "beyond") for key in (*_UNRANKED, *others))


def _asks_for_best(sentence: Sentence) -> bool:
    kind, strange = wanted(sentence), sentence.strange_words
    if sentence.says("asks_no_choice") and not sentence.says("surely_a_choice"):
        return False
    filters = sentence.filters
    if sentence.task in sentence.terms.snapshot.config.ranking.media and kind is None:
        # Most talk of pictures asks for no model.
        is_plain = strange == 0 and not sentence.says("opens_a_question")
        return is_plain or (sentence.says("choice") and _has_a_model(sentence))
    has_a_group = any(sentence.terms.of(MakerGroup)) and _has_a_model(sentence)
    evidence = bool(sentence.task) + bool(filters or sentence.problem or has_a_group)
    # Only a model is measured in parameters, or wanted for a task within limits.
    is_sized = bool(filters.machine and filters.machine.max_parameters_b)
    if (is_sized or evidence == 2) and not phrases("beyond", "things").search(sentence.rest):
        compares = phrases("cues", "compare").search(sentence.rest)
        return not compares or kind is not None or is_sized
    if kind in (Wanted.MODEL, Wanted.THING):
        # "The best way to run a local model for coding" starts with choosing one.
        is_a_start = sentence.says("way_to_run") and bool(sentence.filters.machine)
        return kind is Wanted.MODEL or (is_a_start and _has_a_model(sentence) and strange <= 2)
    chooses = kind is Wanted.UNSAID or sentence.says("choice")
    if (
        sentence.says("compare")
        and (sentence.says("products", "beyond") or sentence.devices > 1)
        and not (chooses and _has_a_model(sentence))
    ):
        return False
    if _has_a_model(sentence):
        opening = _kind_of(phrase_after(sentence.text.removeprefix("ask hn"), 0), praised=False)
        is_a_fragment = opening is Wanted.MODEL or (strange <= 1 and opening is Wanted.UNSAID)
        is_a_claim = re.search(r"models (?:are|will|have)\b", sentence.text)
        return chooses or (evidence > 0 and is_a_fragment and strange <= 3 and not is_a_claim)
    is_other_talk = sentence.says("compare") or (filters.machine and sentence.says("price"))
    if evidence == 2 and chooses:
        return True
    if not chooses:
        return strange == 0 and evidence > 0 and not is_other_talk
    # A price alone could be of anything.
    allowed = 2 * evidence if sentence.task or filters.machine else evidence
    return strange <= allowed and (
        evidence > 0 or any(map(sentence.says, ("listing", "bare_choice")))
    )


def _is_news(sentence: Sentence) -> bool:
    is_praised = re.search(r"\b(?:best|top|smartest|recom+end\w*|should i)\b", sentence.text)
    is_dated = sentence.period and not sentence.task and sentence.says("any_models")
    is_dated = is_dated or sentence.says("price_changes")
    return (
        sentence.says("releases") or sentence.says("changes") or bool(is_dated)
    ) and not is_praised


def _instead_of_best(sentence: Sentence) -> Intent | None:
    """ "Which models are nerfed" asks for no ranking."""
    if (
        re.search(r"\b(?:best|top|good|recom+end\w*|should)\b", sentence.text)
        or sentence.task
        or sentence.filters
    ):
        return None
    return next(
        (i for i in (Intent.NERFED, Intent.STATUS, Intent.VOTE) if sentence.says(i.value)), None
    )


def _of_all_models(sentence: Sentence) -> Intent:
    on_topic = _has_a_model(sentence) or sentence.says("hosts", "words") or sentence.says("boards")
    cues = {
        Intent.VOTE: ("vote",),
        Intent.NERFED: ("nerfed",),
        Intent.STATUS: ("status",),
        Intent.CHANGES: ("releases", "changes", "price_changes"),
    }
    if sentence.period and sentence.says("any_models"):
        return Intent.CHANGES
    for intent, keys in cues.items():
        if any(map(sentence.says, keys)) and (on_topic or _says_little_else(sentence, keys)):
            return intent
    if sentence.usage and sentence.says("price"):
        return Intent.COST
    return Intent.UNKNOWN


def _says_little_else(sentence: Sentence, cues: tuple[str, ...]) -> bool:
    """ "Is steam down" is about something else, and "any outages" is not."""
    rest = sentence.rest
    for cue in cues:
        rest = phrases("cues", cue).sub(" ", rest)
    allowed = (3 if sentence.says("absence") else 1) if "changes" in cues else 0
    return len(_TELLING_WORD.findall(phrases("words", "ordinary").sub(" ", rest))) <= allowed


def _of_named(sentence: Sentence) -> Intent:
    says, count = sentence.says, len(sentence.names)
    is_comparison = count > 1 and says("compare")
    if any(says(key, "beyond") for key in _UNRANKED) and not is_one_model(sentence):
        return Intent.UNKNOWN
    if says("vote"):
        return Intent.VOTE
    if is_comparison and says("preference"):
        return Intent.COMPARE
    if says("why") and not says("nerfed") and not (says("price") and not says("ranked")):
        return Intent.WHY
    if says("nerfed") and not (
        is_comparison and re.search(rf"(?:than|then|vs|versus|or|from|to) {MARK}", sentence.text)
    ):
        return Intent.NERFED
    if says("status") and not (
        sentence.usage or (sentence.filters.machine and sentence.filters.machine.memory_gb)
    ):
        return Intent.STATUS
    if is_beyond(sentence) and not (
        sentence.filters.machine and says("fits") and is_one_model(sentence)
    ):
        return Intent.UNKNOWN
    return _of_choice_or_fact(sentence)


def _of_choice_or_fact(sentence: Sentence) -> Intent:
    says, kind = sentence.says, wanted(sentence)
    several = len(sentence.names) > 1
    if (
        says("price_changes")
        or says("new_ones")
        or (says("releases") and sentence.period and not is_one_model(sentence))
    ):
        return Intent.CHANGES
    if says("long_prompt_price"):
        return Intent.PRICE
    if sentence.usage and not (says("about") and not says("price") and not says("cost")):
        return Intent.COST
    if (
        kind is Wanted.THING
        and says("things", "beyond")
        and not (says("fits") or says("price") or several)
    ):
        return Intent.UNKNOWN
    if _picks_among_many(sentence, kind):
        return Intent.BEST
    if several and (says("compare") or not (says("price") or sentence.strange_words > 1)):
        return Intent.COMPARE
    if says("fits") or sentence.filters.machine:
        return Intent.FITS
    if says("price") or says("unit_price") or (says("cost") and not sentence.strange_words):
        return Intent.COMPARE if several else Intent.PRICE
    if _is_news(sentence) and not is_one_model(sentence):
        return Intent.CHANGES
    if says("trouble"):
        return Intent.STATUS
    # Whoever remarks on a model "today" or "lately" feels that it has changed.
    is_remark = sentence.strange_words <= 2 or is_one_model(sentence)
    if says("lately") and is_remark and not sentence.task and not says("ranked"):
        return Intent.NERFED
    allowed = 2 * is_one_model(sentence) + 2 * says("opens_a_question")
    is_plain = sentence.strange_words <= allowed
    is_asked = (
        says("about") or says("model", "plainly") or (says("tried") and is_one_model(sentence))
    )
    return Intent.MODEL if is_asked or is_plain else Intent.UNKNOWN


def is_one_model(sentence: Sentence) -> bool:
    return any(is_known_model(subject) for subject in sentence.names)


def _picks_among_many(sentence: Sentence, kind: Wanted | None) -> bool:
    """The names only narrow the choice, or say what is to be replaced."""
    text = sentence.text
    if re.search(rf"{MARK} as an? ", text) and len(sentence.names) > 1:
        return False
    if sentence.says("alternative") or re.search(
        rf"\b{any_of('parts', 'denial')} (?:\w+ ){{0,2}}{MARK}", text
    ):
        return kind is not None or sentence.says("choice") or _has_a_model(sentence)
    if len(sentence.names) > 1 and sentence.says("compare"):
        return False
    if kind is Wanted.UNSAID:
        return (
            len(sentence.names) == 1
            and bool(re.search(rf"\b(?:on|in|via|through) {MARK}", text))
            and not is_one_model(sentence)
        )
    asked = phrases("cues", "which_model").search(text)
    if kind is not Wanted.MODEL or not asked or text.startswith(f"is {MARK}"):
        return False
    return MARK not in asked[0] or not is_one_model(sentence)
