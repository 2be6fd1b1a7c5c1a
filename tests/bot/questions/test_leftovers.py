import pytest

from bot.questions.reader import read_question
from tests.support.harness import member, text_of
from tests.support.language import TODAY, starter_snapshot


def read(text):
    return read_question(starter_snapshot(), text, TODAY)


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        ("best Uncensored model for roleplay", ["Uncensored"]),
        ("best model in cursor", ["cursor"]),
        ("best coding model, must be hipaa compliant", ["hipaa compliant"]),
        ("which llm for math that doesnt ramble", ["ramble"]),
        ("best model for coding and poetry", ["poetry"]),
        ("opus 5 vs kimi k3 on a 96GB Mac", ["96GB Mac"]),
        ("is opus 5 nerfed, and kimi k3", ["kimi k3"]),
        ("best model for coding in march 2026", ["in march 2026"]),
    ],
)
def test_what_asked_for_something_and_was_not_used_is_reported_as_typed(text, ignored):
    assert list(read(text).ignored) == ignored


@pytest.mark.parametrize(
    "text",
    [
        "hey guys, whats the best model for linear algebra rn? thanks",
        "my landlord keeps pestering me about the garden, anyway which model is best at python",
        "is opus dumber today? it deleted my whole test folder",
        "how much is sonnet 5 per million tokens",
        "which google model is best at code",
        "can i run gemma 3 27b on a 4090 with 32k context",
    ],
)
def test_an_ordinary_question_has_nothing_ignored(text):
    question = read(text)
    assert question.query
    assert question.ignored == ()


@pytest.mark.parametrize(
    "text",
    [
        "cheaper alternative to photoshop",
        "how much electricity does the datacentre behind claude waste",
        "Is there a way to export my ChatGPT folders?",
        "Does Claude remember my name between sessions?",
    ],
)
def test_a_text_that_was_mostly_not_understood_is_declined(text):
    assert read(text).query is None


async def test_the_reply_opens_with_the_words_and_they_neither_ping_nor_link(bot):
    reply = await bot.layer.ask("best coding model on evil.example/@everyone", member())
    first = text_of(reply).splitlines()[0]
    assert "evil example" in first
    assert not set(first) & set("@/")
    assert reply.reading["task"] == "coding"
