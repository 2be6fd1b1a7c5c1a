"""The bot knows its own words."""

import pytest

from bot.commands import asking
from bot.language.vocabulary import sections
from bot.queries.about import HelpQuery, SourcesQuery
from bot.queries.rankings import MethodQuery
from bot.views import brief
from tests.support.harness import member, text_of

TOPICS = {
    "hello": ["hi", "Good morning!", "heyyy", "hey there, how are you?"],
    "thanks": ["thanks a lot", "ok thx", "cheers, that helped", "thank you!"],
    "bye": ["bye", "see you later"],
    "score": ["what does 88 mean", "what do the numbers mean?", "what is the score out of"],
    "prices": ["what does $4/$20 mean", "why two prices, what do they mean", "what is in/out"],
    "place": ["what does #4 mean"],
    "replaced": ["what's the † next to opus 5", "what does replaced mean in the list"],
    "held": ["⏸?", "what does ⏸ mean"],
    "open-weights": ["what is meant by open weights", "difference between open and closed"],
    "tokens": ["what's a token"],
    "context": ["whats a context window", "what does 128k mean"],
    "quantisation": ["what is Q4_K_M", "explain quantization"],
    "moe": ["what does MoE stand for"],
    "cached": ["what is a cached price"],
    "blended": ["what's blended price?"],
    "ratings": ["what do sharp, normal and nerfed mean", "how does voting work"],
    "nerf": ["what does nerfed mean"],
    "early-sign": ["what is an early sign"],
    "too-close": ["what do you mean by too close to call"],
    "few-tests": ["what does few tests mean"],
    "value": ["what does value mean"],
    "marks": ["what do the symbols mean", "what does that mean"],
    "nature": ["are you chatgpt?"],
}
READINGS = {text: HelpQuery(topic) for topic, texts in TOPICS.items() for text in texts} | {
    "how do you rank models": MethodQuery(),
    "how is coding scored": MethodQuery("coding"),
    "what does the knowledge board measure": MethodQuery("knowledge"),
    "where does your data come from": SourcesQuery(),
    "how fresh is the data": SourcesQuery(),
    "when was this last updated?": SourcesQuery(),
}


def test_each_is_read_as_its_topic(bot):
    read = {text: asking.read(bot.services, text) for text in READINGS}
    assert {text: question.query for text, question in read.items()} == READINGS
    assert {(question.intent, question.ignored) for question in read.values()} == {("help", ())}


@pytest.mark.parametrize(
    "text",
    [
        "hi, what is the best model for coding",
        "thanks, and how much is opus 5?",
        "what is the context of opus 5",
        "what is the best value model",
        "what is the best open model",
        "what are the open models",
        "what's new",
        "what's nerfed",
        "what is the meaning of life",
        "what does my dream mean",
    ],
)
def test_other_questions_are_left_alone(bot, text):
    assert asking.read(bot.services, text).intent != "help"


async def test_every_topic_is_short_and_has_a_next_step(bot):
    for number, topic in enumerate([*sections()["meanings"], "thanks", "fairness", "nature"]):
        reply = await bot.ask(f"help {topic}", member(str(number)))
        assert reply.query == HelpQuery(topic)
        assert not reply.title.startswith("/"), "a command has this name"
        assert reply.buttons
        assert len(text_of(reply)) <= 400


@pytest.mark.parametrize("mark", [brief.FEW_TESTS, brief.REPLACED, "⏸"])
async def test_a_mark_is_explained_in_the_first_line(bot, mark):
    assert (await bot.layer.ask(f"what does {mark} mean", member())).title.startswith(mark)
