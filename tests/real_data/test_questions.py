"""Each kind of question, asked as a member would, on real payloads."""

import pytest

from tests.support.harness import buttons_of, member
from tests.support.shared import needs_shared
from tests.support.short_answers import assert_short

pytestmark = [pytest.mark.slow, needs_shared]

# Turns are divided by " | ". Each gives the command that answers the last.
READINGS = {
    "best apache licensed model for coding": "rank coding Apache licence",
    "best MoE model under 40b": "pick overall under 40B MoE",
    "best coding model on openrouter": "rank coding on OpenRouter",
    "best model between $1 and $3": "pick overall $1 to $3",
    "no openai, anthropic or google": "rank overall not Anthropic not Google not OpenAI",
    "best model that isn't claude or gpt": "rank overall not Anthropic not OpenAI",
    "best open model excluding gemma": "rank overall open weights not Gemma",
    "cant use anything from china, best coder": "rank coding not Chinese",
    "something cheaper than opus 5.5 for coding": "pick coding like Claude Opus 5.5 cheaper",
    "what can i use instead of sonnet": "pick overall like Sonnet",
    "open alternative to gpt-6.2 astra": "pick overall like GPT-6.2 Astra open weights",
    "whats the cheapest model": "pick cheapest overall",
    "google's cheapest model": "pick cheapest overall Google",
    "price of opus and sonnet": "compare Opus vs Sonnet cost",
    "best model for russian": "rank in-russian",
    "best llm for contracts": "rank law",
    "what came out in q3": "new from 2026-07-01 to 2026-09-30",
    "what got released on november 10": "new from 2026-11-10 to 2026-11-10",
    "what did google ship last month": "new Google in October 2026",
    "any price cuts in november": "changes prices in November 2026",
    "was claude down in october": "status Claude in October 2026",
    "opus price | and sonnet | compare them": "compare Opus vs Sonnet",
    "best for coding | is the second one open source": "facts GPT-6.2 Astra open weights",
    "best for coding | tell me about number 5": "model Gemini 4 Carbon coding",
    "opus vs sonnet | which is cheaper": "compare Opus vs Sonnet cost",
    "tell me about qwen3.8 27b | will it run on my 3060": "fits Qwen3.8 27B RTX 3060",
    "best open model for agents | and closed?": "rank agents closed weights",
    "best for coding | under $1 | thanks | for math | no openai": "rank math under $1 not OpenAI",
    "cheaper than opus | open only": "pick overall like Opus cheaper open weights",
    "best model that isn't open weights": "rank overall closed weights",
    "best model, meta and deepseek excluded": "rank overall not DeepSeek not Meta",
    "best subscription not from anthropic or openai": "plans not claude not chatgpt",
    "not claude, maybe gemini or gpt, for writing": "compare Gemini vs GPT writing",
    "best model no cheaper than $2": "rank overall over $2",
    "best model under $0.002 per 1k tokens": "pick overall under $2",
    "10x cheaper than fable": "pick overall like Fable cheaper under $0.80",
    "cheapest of the top 5 for coding": "pick cheapest coding top 5",
    "best model of 2025": "rank overall released 2025-01-01 to 2025-12-31",
    "what's new since opus 5.5": "new since 2026-09-23",
    "what came out in early october": "new from 2026-10-01 to 2026-10-10",
    "anything new since monday": "new since 2026-11-23",
    "claude max 5x vs 20x": "plans claude max 5x vs claude max 20x",
    "opus vs sol": "compare Opus vs Sol",
    "best model for carbon accounting": "rank business",
    "best coder on a dgx spark": "pick coding DGX Spark",
    "best for coding | more": "rank coding p:2",
    "best for coding | which is cheapest": "pick cheapest coding top 10",
    "best for coding | not claude | or openai": "rank coding not Anthropic not OpenAI",
    "i have $20 a month for coding | what about $100": "plans coding under $100",
    "10m tokens on opus | make it 50m": "cost Opus 50M tokens",
    "best mit model | apache too": "rank overall Apache or MIT licence",
    "best image model | open only | and video?": "rank video open weights",
    "don't recommend claude, what's best for coding": "pick coding not Anthropic",
    "any new models not from google": "new not Google",
    "i spend $400 on opus, how much on sonnet": "cost Opus vs Sonnet 22,222 messages",
    "monthly bill for opus at 2m tokens per day": "cost Opus 2M tokens a day",
    "how much does a 400k token prompt cost on astra": "cost Astra 400K input once",
    "will 300k tokens fit in glm 5": "facts GLM-5 context",
    "is kimi k3 over 1 trillion parameters": "facts Kimi K3 size",
    "was openai down on monday": "status OpenAI from 2026-11-23 to 2026-11-23",
    "what came out last week": "new since 2026-11-16",
    "what came out between oct 1 and oct 15": "new from 2026-10-01 to 2026-10-15",
    "what's the openai version of haiku": "pick overall like Haiku similar OpenAI",
    "alternative to chatgpt plus": "plans not chatgpt under $20",
    "is claude down | yesterday?": "status Claude since 2026-11-24",
    "best for math | not openai | include openai again": "rank math",
    "best for coding on a 4090 | with 64k context": "pick coding RTX 4090 64K context",
    "10m in 2m out on opus | with 80% cached": "cost Opus 10M in 2M out 80% cached",
    "when will ram prices drop? want to build for local models": None,
    "can we get a megathread for is claude nerfed posts": None,
    "tell me about opus | what time is it": None,
    "does claude have memory": None,
}
FIRST_LINES = {
    "what is the context window of gemini 4 neon": "Gemini 4 Neon has a context of 1M tokens",
    "max output tokens of gpt-6.2 sol": "GPT-6.2 Sol writes up to 128K tokens",
    "does glm-5.3 support structured output": "Yes: GLM-5.3 supports",
    "what did opus 5 score on gpqa": "Claude Opus 5 scored 93.9% on GPQA Diamond",
    "what licence is qwen3.8 27b": "The licence of Qwen3.8 27B is Apache 2.0",
    "does opus support images": "Yes: Claude Opus 5.5 takes text, images",
    "how many params is opus": "Not known for Claude Opus 5.5",
    "best uncensored model for roleplay": "I could not use “uncensored”",
    "best model that's not reasoning": "I could not use “not reasoning”",
    "R$ 100 per month": "Prices are in US dollars",
    "best model under 500 rubles": "Prices are in US dollars",
    "best model for coding without vpn": "I could not use “without vpn”",
    "best text-only model": "I could not use “text-only”",
    "best subscription for image generation": "I could not use “image generation”",
    "can opus generate images": "Claude Opus 5.5 is a language model",
    "is opus free": "No free API route is known",
    "best subscription for writing under $20": "For $20 a month, Claude Pro has",
    "any outages apart from anthropic": "I could not use “anthropic”",
    "what did sonnet cost in september": "I could not use “in september”",
    "does claude max have a weekly limit": "I could not use “weekly limit”",
    "8gb vram and 64gb ddr5, best moe": "For general use on 8 GB",
    "is qwen3 max thinking open weights": "No: the weights",
    "is there anything better than fable 5.2": "No model scores higher",
}


async def test_each_kind_is_read_as_its_command(wider_bot):
    read = {}
    for number, turns in enumerate(READINGS):
        for turn in turns.split(" | "):
            reply = await wider_bot.layer.ask(turn, member(str(number), group=None))
        read[turns] = reply.reading["command"] and reply.reading["command"].removeprefix("/")
        assert not reply.reading["ignored"], turns
        assert_short(reply, read[turns] or "")
    assert read == READINGS


async def test_the_first_line_answers(wider_bot):
    for question, opening in FIRST_LINES.items():
        assert (await wider_bot.layer.ask(question, member())).title.startswith(opening)


async def test_in_a_group_only_a_reply_follows_an_answer(wider_bot):
    layer = wider_bot.layer
    listed = await layer.ask("best open model for coding", member("1"))
    tokens = [button.token for button in buttons_of(listed).values()]
    followed = await layer.ask("how much is the fifth one", member("2"), tokens)
    assert followed.title.startswith(listed.listed[4].name)
    assert (await layer.ask("how much is the fifth one", member("1"))).reading["command"] is None


async def test_one_members_private_thread_is_not_anothers(wider_bot):
    await wider_bot.layer.ask("tell me about opus", member("1", group=None))
    other = await wider_bot.layer.ask("how much is it", member("2", group=None))
    assert other.reading["command"] is None
