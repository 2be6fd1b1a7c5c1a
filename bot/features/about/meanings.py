"""What the bot's own words and marks mean, and its short courtesies."""

from dataclasses import replace

from bot.chat.reply import Button, Reply, Text
from bot.config.model import Config
from bot.features.about import guide
from bot.leaderboards.snapshot import Snapshot
from bot.queries.about import HelpQuery, SourcesQuery
from bot.queries.models import BenchmarkQuery
from bot.queries.news import NewQuery
from bot.queries.prices import CostQuery
from bot.queries.rankings import MethodQuery, PickQuery, RankQuery
from bot.queries.votes import NerfedQuery, VoteQuery
from bot.views import brief
from bot.wording import sizes
from bot.wording.messages import say
from scoring.advice.filters import Filters
from scoring.methods.settings import MOST_OPINION_POINTS, OVERALL


def explained(snapshot: Snapshot, topic: str) -> Reply:
    if topic == "hello":
        title = say("Hello! Ask me which AI model is best, what it costs, or if it was nerfed")
        return replace(guide.introduction(snapshot), title=title)
    groups = (_of_the_bot, _of_scores, _of_marks, _of_votes, _of_prices, _of_models, _of_machines)
    return next(replies[topic] for group in groups if topic in (replies := group(snapshot.config)))


def _reply(next_step: Button, answer: str, *more: str) -> Reply:
    return Reply(answer, [Text(line) for line in more], buttons=[[next_step]])


def _of_the_bot(config: Config) -> dict[str, Reply]:
    examples = Button(say("What you can ask"), HelpQuery())
    return {
        "thanks": _reply(examples, say("You're welcome")),
        "bye": _reply(examples, say("Goodbye! Ask again whenever you like")),
        "nature": _reply(
            examples,
            say("I am a bot that follows fixed rules, and no AI model"),
            say("My figures come from public leaderboards, price lists and people's votes"),
        ),
        "fairness": _reply(
            Button(say("Sources"), SourcesQuery()),
            say("Every model is scored by the same published method, and no score is set by hand"),
            say("A maker's own claims count for less than independent tests"),
            say("Links to providers never affect a place"),
        ),
    }


def _of_scores(config: Config) -> dict[str, Reply]:
    method = Button(say("How it ranks"), MethodQuery())
    return {
        "score": _reply(
            method,
            say("A score shows how well a model does on public tests, where the best gets 100"),
            say("It is no percentage, and each task has its own scores"),
            say("A gap of a point or two says little"),
            say("Votes can add or take up to {most:g} points", most=MOST_OPINION_POINTS),
        ),
        "place": _reply(
            Button(say("See the ranking"), RankQuery(OVERALL)),
            say("A place, such as #4, is where a model ranks among the current ones"),
            say("It is the overall place unless a task is named"),
            say("A model that is replaced or not on sale has a dash instead"),
        ),
        "too-close": _reply(
            method,
            say("“Too close to call” means that the tests show only a small gap between models"),
            say("Either may do better on your work, so choose by price or try both"),
        ),
        "benchmarks": _reply(
            Button(say("All the tests"), BenchmarkQuery()),
            say("A benchmark is a public test that many models take, so that they can be compared"),
            say("I combine them into one score, allowing for how hard each is"),
        ),
        "value": _reply(
            Button(say("Best value"), RankQuery("value")),
            say("Value is how much a model can do for its price"),
            say(
                "How good it is counts for {good:.0%}, and how cheap for {cheap:.0%}",
                good=config.ranking.value.intelligence_exponent,
                cheap=config.ranking.value.cheapness_exponent,
            ),
        ),
        "agents": _reply(
            Button(say("Best for agents"), RankQuery("agents")),
            say("An agent is a model that works through a task by itself, in steps and with tools"),
            say("The agents board ranks models by tests of such work"),
        ),
    }


def _of_marks(config: Config) -> dict[str, Reply]:
    sources = Button(say("Sources"), SourcesQuery())
    ranking = Button(say("See the ranking"), RankQuery(OVERALL))
    few, replaced = brief.FEW_TESTS, brief.REPLACED
    few_tests = _reply(
        Button(say("How it ranks"), MethodQuery()),
        say("{mark} means few tests so far, so the model's score may still move", mark=few),
        say(
            "It has under {count} independent tests",
            count=config.ranking.ability.settled_benchmarks,
        ),
    )
    return {
        "marks": _reply(
            Button(say("What is the score?"), HelpQuery("score")),
            say("A row shows a model's place, its score (best = 100) and its price"),
            say("A price is in dollars per million tokens, in/out"),
            say("{mark} few tests so far", mark=few),
            say("~ estimated from other tasks"),
            say("{mark} replaced by a newer version", mark=replaced),
            say("⏸ an older figure, kept until a new one is confirmed"),
        ),
        "few-tests": few_tests,
        "new-mark": _reply(
            Button(say("Latest releases"), NewQuery()),
            say("🆕 marks a model that has just come out"),
        ),
        "estimate": _reply(
            ranking,
            say("~ marks an estimate: the model has no test on that task yet"),
            say("It is judged by its results on other tasks"),
        ),
        "replaced": _reply(
            ranking,
            say("{mark} means replaced: the maker has a newer version of the model", mark=replaced),
            say("The old one may still be on sale"),
        ),
        "retired": _reply(ranking, say("Retired means that the maker no longer sells the model")),
        "claims": _reply(
            sources,
            say("* marks a result that the model's own maker claims"),
            say("It counts for less than an independent test"),
        ),
        "held": _reply(
            sources,
            say("⏸ means that an older figure is shown, as the new one looked wrong or is missing"),
            say("A sudden change is held back until it is confirmed"),
        ),
        "stale": _reply(
            sources,
            say(
                "Stale means that the newest result behind an answer is over {days} days old",
                days=config.bot.stale_after_days,
            ),
            say("“Data to” gives that result's date"),
        ),
    }


def _of_votes(config: Config) -> dict[str, Reply]:
    nerfed = Button(say("Anything nerfed?"), NerfedQuery())
    feelings = say("Votes are feelings, not a test of the model")
    return {
        "ratings": _reply(
            Button(say("Vote"), VoteQuery()),
            say(
                "Votes say how a model feels today: Sharp is better, Normal as usual, Nerfed worse"
            ),
            say(
                "You have one vote on each model, and it counts for {days} days",
                days=config.perception.window_days,
            ),
            feelings,
        ),
        "nerf": _reply(
            nerfed,
            say("Nerfed means that a model feels worse than it used to"),
            say(
                "I say so only when at least {votes} recent votes show a clear drop",
                votes=config.nerf.min_votes,
            ),
            feelings,
        ),
        "early-sign": _reply(
            nerfed,
            say("An early sign is a sudden drop in a model's votes, too fresh for a verdict"),
            say("It may be chance, so it raises no alert"),
        ),
    }


def _of_prices(config: Config) -> dict[str, Reply]:
    bill, blend = Button(say("What would it cost?"), CostQuery()), config.ranking.cost.blend
    words = say(
        "A million tokens are about {words:,.0f} English words",
        words=round(1e6 / config.usage.tokens_per_word, -4),
    )
    return {
        "prices": _reply(
            bill,
            say("Prices are dollars per million tokens: first what you send, then what it writes"),
            say("So $4/$20 is $4 for a million tokens in, and $20 for a million out"),
            words,
        ),
        "tokens": _reply(
            bill,
            say("A token is a word or a piece of one: the unit that models read and are paid by"),
            words,
        ),
        "cached": _reply(
            bill,
            say("The cached price is a lower one, for input that you have sent shortly before"),
            say("It matters in long chats and for agents, which send the same text again"),
        ),
        "blended": _reply(
            Button(say("Cheapest models"), RankQuery("cost")),
            say("A blended price mixes a model's prices into one figure per million tokens"),
            say(
                "The mix is {cached:g} parts cached input, {fresh:g} input and {output:g} output",
                cached=blend.cache_read,
                fresh=blend.input,
                output=blend.output,
            ),
        ),
    }


def _of_models(config: Config) -> dict[str, Reply]:
    return {
        "open-weights": _reply(
            _best_open(),
            say("Open weights means that you can download the model and run it yourself"),
            say("Its licence may still limit what you do with it"),
            say("A closed model runs only on its maker's and its partners' servers"),
        ),
        "context": _reply(
            Button(say("Best for long texts"), RankQuery("long-context")),
            say("Context is how much text a model can read and keep in view at once, in tokens"),
            say(
                "128K is about {words:,.0f} English words, for your text and its answers together",
                words=round(128_000 / config.usage.tokens_per_word, -3),
            ),
        ),
        "tool-use": _reply(
            Button(say("Best for agents"), RankQuery("agents")),
            say("Tools means that a model can call your program's functions, such as a search"),
        ),
        "cut-off": _reply(
            Button(say("What's new"), NewQuery()),
            say("The knowledge cut-off is the date at which a model's training text ends"),
            say("It knows nothing later, unless you tell it or it can search"),
        ),
    }


def _of_machines(config: Config) -> dict[str, Reply]:
    best, memory = _best_open(), config.local.memory
    yours = say("Ask “what can I run on 24 GB?” with your own card or memory")
    return {
        "quantisation": _reply(
            best,
            say("Quantisation shrinks a model to fit less memory, at some loss of quality"),
            say("The number is roughly the bits kept for each weight: Q8_0 loses almost nothing"),
            say("Q4_K_M is the usual choice, at under a third of the full size"),
            say("I go no lower than {lowest} unless you ask", lowest=memory.lowest),
        ),
        "moe": _reply(
            best,
            say("A mixture of experts (MoE) uses only a part of itself for each token"),
            say("30B-A3B needs the memory of 30 billion parameters, but runs nearly as fast as 3"),
            say("A dense model uses all of itself every time"),
        ),
        "parameters": _reply(
            best,
            say("Parameters measure a model's size: 8B is 8 billion learned numbers"),
            say("More of them need more memory"),
            yours,
        ),
        "vram": _reply(
            best,
            say("VRAM is a graphics card's own memory, where a model runs fastest"),
            say(
                "I count the model and a context of {context}, unless you give another",
                context=sizes.context_size(memory.context),
            ),
            yours,
        ),
        "offloading": _reply(
            best,
            say("Offloading keeps a part of a model in RAM when the graphics card is too small"),
            say("It runs, but more slowly"),
        ),
        "speed": _reply(
            best,
            say("Tokens a second is how fast a model writes"),
            say(
                "20 tokens are about {words:.0f} words",
                words=20 / config.usage.tokens_per_word,
            ),
        ),
    }


def _best_open() -> Button:
    return Button(say("Best open model"), PickQuery(OVERALL, filters=Filters(open_weights=True)))
