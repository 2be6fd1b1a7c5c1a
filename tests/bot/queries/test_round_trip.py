"""Every query prints as a line that reads back equal, for people and on buttons."""

from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.language.filters import take_filters
from bot.language.machines import take_machine
from bot.queries import about, charts, local, models, news, prices, rankings, votes
from bot.queries.facts import FactsQuery
from bot.queries.plans import PlansQuery
from bot.queries.reading import read_query
from bot.sources.credits import CREDITS
from bot.voting.reasons import REASONS
from scoring.advice.alternatives import Aim, Yardstick
from scoring.advice.extremes import Extreme
from scoring.advice.fact_sheet import Inquiry
from scoring.advice.facts import Fact
from scoring.advice.machines import Machine
from scoring.advice.usage import Usage
from scoring.perception import Choice
from scoring.periods import Between, Lately, TimeUnit
from scoring.ranking import boards
from tests.support.language import TODAY, starter_snapshot, taking

HARDWARE = ("24gb", "3060", "2x3090 64gb ram", "m4 mac 64gb", "16gb ram", "local", "8gb q2")
LIMITS = (
    ("open", "closed", *HARDWARE, "under 30b", "7b-14b"),
    ("under $2", "under 0.075 input", "max $10 output", "80 cents", "free"),
    ("200k context", "131072 context", "1m context"),
    ("images",),
    ("structured output", "pdf input, moe", "apache or mit licence", "64k output", "on groq"),
    ("knows 2026", "released in october 2026"),
    ("on sale", "retired"),
    ("anthropic", "qwen, gemma", "chinese", "gemini flash"),
    ("not gpt", "no meta or z.ai", "except opus"),
)


PLANS = ["claude max 20x", "chatgpt plus", "google ai pro", "cursor pro plus", "copilot", "glm"]


def of_snapshot(choices):
    every = cache(lambda: list(choices(starter_snapshot())))
    return st.integers(0, 10**4).map(lambda place: every()[place % len(every())])


def maybe(strategy):
    return st.none() | strategy


def some(strategy, most, least=0):
    return st.lists(strategy, min_size=least, max_size=most, unique_by=lambda one: one.name).map(
        tuple
    )


MODELS = of_snapshot(lambda snapshot: snapshot.catalogue.models.values())
FAMILIES = of_snapshot(
    lambda snapshot: map(
        snapshot.names.subject,
        ["claude", "opus", "chatgpt", "gemini flash", "google", "qwen", "z.ai"],
    )
)
SUBJECTS = MODELS | FAMILIES
BOARDS = of_snapshot(lambda snapshot: boards(snapshot.config.ranking))
TRACKED = BOARDS.filter(lambda board: board not in starter_snapshot().config.ranking.by_name_only)
METHODS = maybe(st.sampled_from(["ability", "weighted", "zscore"]))
FILTERS = st.tuples(*(st.sampled_from(["", *said]) for said in LIMITS)).map(
    lambda said: taking(take_filters)(" ".join(said))[0]
)
MACHINES = st.sampled_from(HARDWARE).map(lambda said: taking(take_machine)(said)[0])
COUNTS, EVERY = st.integers(100, 10**10), maybe(st.sampled_from(TimeUnit))
USAGES = st.one_of(
    st.builds(Usage, COUNTS, COUNTS, period=EVERY, cached=st.sampled_from([0, 0.8])),
    st.builds(Usage, tokens=COUNTS, once=st.booleans(), in_words=st.booleans()),
    st.builds(Usage, maybe(COUNTS), messages=st.integers(1, 10**6), period=EVERY),
    st.builds(Usage, budget=st.integers(1, 10**7).map(lambda cents: cents / 100), period=EVERY),
)
DAYS = st.integers(0, 900).map(lambda n: datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=n))
PERIODS = maybe(
    st.builds(Lately, st.integers(1, 10**6).map(lambda n: timedelta(minutes=n)))
    | st.builds(Between, DAYS, maybe(DAYS))
)
DEPTH = {"details": st.booleans(), "page": maybe(st.integers(1, 99))}
LIST = {
    "board": BOARDS,
    "method": METHODS,
    "filters": FILTERS,
    "limit": maybe(st.integers(1, 50)),
    **dict.fromkeys(("here", "legacy", "all_efforts"), st.booleans()),
    **DEPTH,
}
RANK = st.builds(rankings.RankQuery, **LIST)
COMPARE = st.builds(models.CompareQuery, some(SUBJECTS, 4, 2), maybe(BOARDS), METHODS, **DEPTH)
INTERESTS = st.builds(
    news.Interest,
    st.sets(st.sampled_from(news.Topic)).map(lambda s: tuple(t for t in news.Topic if t in s)),
    maybe(TRACKED),
    some(MODELS, 1) | some(FAMILIES, 3),
)
CHOICES = st.sampled_from(Choice)
QUERIES = {
    "plans": st.builds(
        PlansQuery,
        st.lists(st.sampled_from(PLANS), max_size=2, unique=True).map(tuple),
        st.none(),
        maybe(st.sampled_from([5.0, 19.99, 200.0])),
        maybe(st.sampled_from(["coding", "writing"])),
        st.booleans(),
        st.sampled_from([(), ("devin",), ("devin", "droid pro")]),
        **DEPTH,
    ),
    "rank": RANK,
    "pick": st.builds(rankings.PickQuery, extreme=maybe(st.sampled_from(Extreme)), **LIST)
    | st.builds(
        rankings.PickQuery,
        yardstick=st.builds(Yardstick, SUBJECTS, maybe(st.sampled_from(Aim))),
        **LIST,
    ),
    "facts": st.builds(
        FactsQuery,
        some(SUBJECTS, 3, 1),
        st.builds(
            Inquiry,
            st.sets(st.sampled_from(Fact), max_size=2).map(
                lambda s: tuple(f for f in Fact if f in s)
            ),
            maybe(of_snapshot(lambda snapshot: snapshot.catalogue.benchmarks)),
            st.none(),
            st.just(frozenset()),
        ),
        **DEPTH,
    ),
    "why": st.builds(rankings.WhyQuery, SUBJECTS, maybe(BOARDS), METHODS, **DEPTH),
    "method": st.builds(rankings.MethodQuery, maybe(BOARDS), METHODS, **DEPTH),
    "model": st.builds(models.ModelQuery, SUBJECTS, maybe(BOARDS), **DEPTH)
    | st.builds(models.ModelQuery, MODELS, scores=st.just(True)),
    "compare": COMPARE,
    "benchmark": st.builds(
        models.BenchmarkQuery,
        maybe(of_snapshot(lambda snapshot: snapshot.catalogue.benchmarks)),
        st.booleans(),
        **DEPTH,
    ),
    "price": st.builds(prices.PriceQuery, SUBJECTS, st.booleans(), **DEPTH),
    "cost": st.builds(prices.CostQuery, some(SUBJECTS, 4), maybe(USAGES), **DEPTH),
    "fits": st.builds(
        local.FitsQuery,
        SUBJECTS,
        st.just(Machine()) | MACHINES.filter(lambda machine: machine.memory_gb),
        maybe(st.integers(100, 10**7)),
        **DEPTH,
    ),
    "chart": st.builds(charts.ChartQuery, st.just("rank"), RANK)
    | st.builds(charts.ChartQuery, st.just("compare"), COMPARE)
    | st.builds(charts.ChartQuery, st.just("trend"), st.builds(models.ModelQuery, MODELS, BOARDS)),
    "vote": st.builds(votes.VoteQuery, some(MODELS, 4))
    | st.builds(votes.VoteQuery, some(MODELS, 1, 1), CHOICES, maybe(st.booleans())),
    "vote-undo": st.builds(votes.UndoQuery, MODELS, CHOICES, st.integers(20_000, 30_000)),
    "vote-reason": st.builds(votes.ReasonQuery, MODELS, st.sampled_from(list(REASONS))),
    "myvotes": st.builds(votes.MyVotesQuery, maybe(MODELS), **DEPTH),
    "nerfed": st.builds(votes.NerfedQuery, maybe(SUBJECTS), **DEPTH),
    "week": st.just(votes.WeekQuery()),
    "follow": st.builds(
        votes.FollowQuery, maybe(MODELS), maybe(st.sampled_from(["stop", "confirm"]))
    ),
    "status": st.builds(
        news.StatusQuery,
        some(SUBJECTS, 3),
        st.sampled_from([(), ("OpenRouter",)]),
        PERIODS,
        **DEPTH,
    ),
    "new": st.builds(news.NewQuery, period=PERIODS, **LIST),
    "changes": st.builds(news.ChangesQuery, INTERESTS, PERIODS, **DEPTH),
    "sources": st.builds(about.SourcesQuery, maybe(st.sampled_from(list(CREDITS))), **DEPTH),
    "help": st.builds(about.HelpQuery, st.sampled_from(["", "all", "rank", "admin watch"])),
    "privacy": st.builds(about.PrivacyQuery, **DEPTH),
    "forget": st.builds(about.ForgetQuery, maybe(st.booleans())),
}


@pytest.mark.parametrize("command", QUERIES)
@settings(max_examples=30, phases=[Phase.generate])
@given(data=st.data())
def test_a_query_reads_back_equal(command, data):
    snapshot, query = starter_snapshot(), data.draw(QUERIES[command])
    for naming in (snapshot.names.spelling, snapshot.on_a_button):
        name, _, words = query.line(naming).partition(" ")
        assert name == command
        assert read_query(type(query), snapshot, words, TODAY) == query, words
