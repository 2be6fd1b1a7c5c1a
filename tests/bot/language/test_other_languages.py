"""A question in another language is read as its English twin is."""

import pytest

from bot.language.detection import detect
from bot.languages import Language
from tests.support.harness import member, text_of

TWINS = {
    "best model for coding under $1.5": (
        "какая модель лучшая для кода до 1,5 долларов",
        "cual es el mejor modelo para programar por menos de 1,5 dolares",
        "\uff11.\uff15美元以内写代码最好的模型",
    ),
    "what can i run on 24gb vram": (
        "что запустить на 24 гб видеопамяти",
        "¿qué puedo correr con 24 gigas de vram?",
        "24G显存能跑什么模型",
    ),
    "how much is 12000 messages a day on opus": (
        "сколько стоит 12 000 сообщений в день на opus",
        "cuánto cuestan 12.000 mensajes al día con opus",
        "opus每天12000条消息多少钱",
    ),
    "is claude down": ("клод лежит?", "se cayó claude?", "claude挂了吗"),
    "best model except openai": (
        "лучшая модель кроме openai",
        "el mejor modelo que no sea de openai",
        "除了openai哪个模型最好",
    ),
}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("what is the best model", Language.ENGLISH),
        ("какой best model для coding", Language.RUSSIAN),
        ("cual es mejor para coding", Language.SPANISH),
        ("coding用哪个model", Language.CHINESE),
        ("opus vs gpt", None),
    ],
)
def test_the_language_is_told_by_script_and_common_words(text, language):
    assert detect(text).language is language


async def test_twins_are_read_alike(bot):
    async def read(text):
        reading = (await bot.layer.ask(text, member())).reading
        return reading["intent"], reading["task"], reading["limits"], reading["ignored"]

    for english, twins in TWINS.items():
        assert [await read(twin) for twin in twins] == [await read(english)] * 3, english


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("лучшая модель для кода без цензуры", "цензуры"),
        ("mejor modelo para programar sin censura", "censura"),
        ("500元以内写代码最好的模型", "元"),
    ],
)
async def test_unused_words_are_quoted_as_they_were_typed(bot, text, word):
    reply = await bot.layer.ask(text, member())
    assert word in " ".join(reply.reading["ignored"])
    assert word in reply.title
    assert reply.reading["limits"]["max_price"] is None


async def test_any_other_language_gets_one_line_naming_those_that_work(bot):
    for text in (
        "Welches Modell ist das beste zum Programmieren?",
        "quel est le meilleur modèle pour coder",
        "qual é o melhor modelo para programação",
        "яка модель найкраща для коду",
        "コーディングに一番いいモデルは",
    ):
        [line] = text_of(await bot.layer.ask(text, member())).splitlines()
        assert all(language.own_name in line for language in Language), text
