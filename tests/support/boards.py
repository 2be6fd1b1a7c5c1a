"""Small catalogues for testing the ranking methods, with names already matched."""

from datetime import UTC, datetime
from functools import cache

from bot.config.loading import load_config
from scoring.catalogue.entries import Catalogue, Model, Price, Result
from scoring.perception import Tally, perceive
from scoring.ranking import Heard, rank
from scoring.records import Benchmark, SourceRow, Trust
from scoring.standings import compute_standings

NOW = datetime(2026, 12, 1, tzinfo=UTC)
defaults = cache(load_config)


def result(benchmark, model, value, *, name=None, used=True, trust=Trust.INDEPENDENT, **facts):
    source = facts.pop("source", "board")
    row = SourceRow(source, benchmark, name or model, value, trust, "", NOW, **facts)
    return Result(row, model, used=used and model is not None)


def price(price_in, price_out, cache_read=None):
    return Price(price_in, price_out, cache_read, "maker", "models_dev", "", NOW)


def tagged(*tasks, **facts):
    return Benchmark("A test", "", "", tasks=tasks, **facts)


def catalogue(scores=None, *, results=(), benchmarks=None, prices=None):
    """`scores` is benchmark, then model. A benchmark is the config's, or else a plain one."""
    listed = [
        result(name, model, value)
        for name, board in (scores or {}).items()
        for model, value in board.items()
    ]
    everything = (*listed, *results)
    known = defaults().benchmarks | (benchmarks or {})
    return Catalogue(
        {
            r.model: Model(r.model, r.model, official=(prices or {}).get(r.model))
            for r in everything
            if r.model
        },
        {
            (name := r.row.benchmark): known.get(name)
            or Benchmark(name, "", "", composite=name.startswith("aa_index"))
            for r in everything
        },
        everything,
    )


def felt(votes=(), mentions=()):
    return perceive(Tally(*votes), Tally(*mentions), defaults().perception)


def ranking(catalogue, board, method=None, perception=None, settings=None, leans=None):
    settings = settings or defaults().ranking
    standings = compute_standings(catalogue, settings)
    heard = Heard(perception or {}, leans or {})
    return rank(standings, catalogue, settings, board, method or board, heard, 50)


def rows(*arguments, **options):
    """By model, best first."""
    return {row.model: row for row in ranking(*arguments, **options).rows}


def scores(*arguments, **options):
    return {model: row.score for model, row in rows(*arguments, **options).items()}


def ladder(benchmarks=("a", "b", "c", "d"), models=8):
    """Models m0 (weakest) upward, on which every benchmark agrees."""
    return {
        name: {f"m{n}": 20 + 7 * n + 2 * place for n in range(models)}
        for place, name in enumerate(benchmarks)
    }
