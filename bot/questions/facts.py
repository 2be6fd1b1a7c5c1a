"""Questions about one fact, such as "does opus take images", and about one benchmark."""

import re

from bot.language.amounts import Amount
from bot.language.benchmarks import take_benchmark
from bot.language.requirements import take_licences
from bot.language.sellers import take_seller
from bot.language.subjects import MOST_MODELS
from bot.language.times import Every
from bot.language.vocabulary import phrases
from bot.queries.facts import FactsQuery, find_facts
from bot.queries.models import BenchmarkQuery
from bot.questions.question import Intent, Reading
from bot.questions.sentence import Sentence
from scoring.advice.fact_sheet import Inquiry
from scoring.advice.facts import Fact
from scoring.advice.machines import Machine
from scoring.periods import Period

# These need no word of their own beside a more particular fact.
_IMPLIED = {
    Fact.LICENCE: {Fact.COMMERCIAL_USE},
    Fact.INPUTS: {Fact.IMAGES, Fact.PDFS, Fact.AUDIO, Fact.VIDEO},
    Fact.SIZE: {Fact.CONTEXT, Fact.MAX_OUTPUT},
    Fact.RELEASED: {Fact.CUT_OFF, Fact.RETIREMENT},
    Fact.RETIRED: {Fact.RETIREMENT},
    Fact.ON_SALE: {Fact.RETIREMENT},
}


# Such as "will 700k tokens fit in it", which its context answers.
_ASKED_WITH_A_FIGURE = {
    Fact.SIZE: "size_asked",
    Fact.CONTEXT: "context_asked",
    Fact.RELEASED: "date_asked",
}


def about_a_fact(sentence: Sentence) -> Reading | None:
    if sentence.names_media and sentence.says("compare"):
        return None
    machine = sentence.filters.machine
    is_of_size = machine and machine == Machine(size=machine.size) and sentence.says("size_asked")
    if not sentence.names or (machine and not is_of_size) or sentence.says("list_of_them", "words"):
        return None
    is_on_price = sentence.says("unit_price") and not sentence.says("context", "facts")
    if is_on_price or sentence.says("chat_about", "beyond"):
        return None
    inquiry, rest = _take_inquiry(sentence)
    implied = (fact for fact, cue in _ASKED_WITH_A_FIGURE.items() if sentence.take_cue(cue))
    if not inquiry.benchmark and (fact := next(implied, None)):
        inquiry, rest = Inquiry((fact,)), " ".join(_unused(sentence).split())
        for term in sentence.terms.unused():
            term.used = isinstance(term.value, Amount | Period | Every)
    rest = phrases("order", "comparing").sub(" ", rest) if inquiry.benchmark else rest
    if not inquiry.size or phrases("words", "beyond_a_fact").search(rest):
        return None
    if (usage := sentence.usage) and (usage.budget or usage.messages or sentence.says("price")):
        return None
    # "Opus vs Gemini on tool use" asks which is better at it.
    if len(sentence.names) > 1 and sentence.task and sentence.says("as_rivals", "words"):
        return None
    sentence.take_cue("around_a_fact", "words")
    sentence.take_cue("comparing", "order")
    # "Does it have a 1M context" is answered by its context.
    if {Fact.CONTEXT, Fact.MAX_OUTPUT} & set(inquiry.facts):
        for term in (*sentence.behind.get("context", ()), *sentence.behind.get("usage", ())):
            term.used = True
    intent = Intent.PRICE if inquiry.facts == (Fact.FREE,) else Intent.MODEL
    return Reading(intent, FactsQuery(sentence.names[:MOST_MODELS], inquiry))


def _take_inquiry(sentence: Sentence) -> tuple[Inquiry, str]:
    """Also the text that is left."""
    terms = sentence.terms
    benchmark = take_benchmark(terms, sentence.names)
    seller, licences = take_seller(terms), take_licences(terms)
    facts = set(find_facts(_unused(sentence), sentence.take_span))
    facts -= {fact for fact, within in _IMPLIED.items() if facts & within}
    facts -= {Fact.HOSTS, Fact.ON_SALE} if seller else set()
    inquiry = Inquiry(tuple(fact for fact in Fact if fact in facts), benchmark, seller, licences)
    return inquiry, " ".join(_unused(sentence).split())


def _unused(sentence: Sentence) -> str:
    used = {at for term in sentence.terms.all if term.used for at in range(term.start, term.end)}
    text, origins = sentence.marked
    return "".join(" " if at in used else mark for mark, at in zip(text, origins, strict=True))


def about_a_benchmark(sentence: Sentence) -> Reading | None:
    """ "Who leads SWE-bench?" """
    is_asked = any(map(sentence.says, ("superlative", "choice", "listing", "ranked", "what_is")))
    if sentence.names or sentence.filters or not is_asked:
        return None
    if not (benchmark := take_benchmark(sentence.terms)):
        return None
    # "AIME problems" are a kind of task.
    if re.search(r"\bfor\b|problems|questions|style", sentence.text):
        return None
    sentence.take_cue("around_a_fact", "words")
    return Reading(Intent.BEST, BenchmarkQuery(benchmark))
