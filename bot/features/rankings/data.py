"""The answers as JSON."""

from typing import Any

from bot.views.paging import Page
from bot.views.results import result_data
from bot.views.rows import price_data, speed_data
from scoring.advice.alternatives import Alternatives
from scoring.advice.extremes import Extremes
from scoring.advice.picks import Merit, PickAnswer
from scoring.advice.reasons import Whereabouts, WhyAnswer
from scoring.advice.shortlist import Shortlist
from scoring.catalogue.entries import Model
from scoring.rounding import round_half_up
from scoring.rows import Ranking, Row


def ranking_data(short: Shortlist, page: Page[Row]) -> dict[str, Any]:
    positions = enumerate(page.items, page.start + 1)
    return _board_data(short.ranking) | {
        "total": len(short.listed),
        "notes": short.ranking.caveats,
        "rows": [_row_data(short, position, row) for position, row in positions],
    }


def pick_data(short: Shortlist, answer: PickAnswer | None) -> dict[str, Any]:
    data = _no_picks(short)
    for merit, row in answer.picks.items() if answer else ():
        data[merit.value] = _choice_data(
            short, row, answer.heir if answer and row == answer.best else None
        )
    return data


def alternatives_data(answer: Alternatives) -> dict[str, Any]:
    data = _no_picks(answer.short) | {"like": answer.named.id}
    for merit, option in answer.options.items():
        heir = option.model if option.model.id != option.row.model else None
        against = {"points_ahead": option.points, "price_share": option.price_share}
        data[merit.value] = _choice_data(answer.short, option.row, heir) | against
    return data


def extremes_data(answer: Extremes) -> dict[str, Any]:
    best = [_choice_data(answer.short, row) for row in answer.rows[:1]]
    return _no_picks(answer.short) | {"best": next(iter(best), None), "least_score": answer.bar}


def _no_picks(short: Shortlist) -> dict[str, Any]:
    return _board_data(short.ranking) | {merit.value: None for merit in Merit}


def _choice_data(short: Shortlist, row: Row, heir: Model | None = None) -> dict[str, Any]:
    own = _row_data(short, short.position_of(row), row)
    return own | _heir_data(heir, row) if heir else own


def _heir_data(heir: Model, leader: Row) -> dict[str, Any]:
    """The figures stay those of the release that it replaces."""
    return _model_data(heir) | {"replaces": leader.model, "provisional": True, "on_task": 0}


def _model_data(model: Model) -> dict[str, Any]:
    return {
        "model": model.id,
        "name": model.name,
        "maker": model.maker,
        "released": model.released,
        "legacy": model.legacy,
        "retired": model.retired,
        "open_weights": model.open_weights,
        "price": price_data(model),
    }


def why_data(answer: WhyAnswer) -> dict[str, Any]:
    return _board_data(answer.ranking) | {
        "model": answer.model.id,
        "score": answer.row.score,
        "place": answer.place,
        "opinion": answer.row.opinion,
        "parts": [
            part._asdict() | {"results": [result_data(result) for result in part.results]}
            for part in answer.explanation.parts
        ],
        "notes": answer.explanation.workings,
    }


def absence_data(where: Whereabouts) -> dict[str, Any]:
    return {"model": where.model.id, **_board_data(where.ranking), "score": None, "parts": []}


def _board_data(ranking: Ranking) -> dict[str, Any]:
    return {"board": ranking.board, "method": ranking.method}


def _row_data(short: Shortlist, position: int, row: Row) -> dict[str, Any]:
    model, filters = short.model(row), short.filters
    data: dict[str, Any] = {
        "rank": position,
        "place": short.place_of(row),
        **_model_data(model),
        "score": row.score if short.ranking.board == "cost" else round_half_up(row.score),
        "unrounded": row.score,
        "opinion": row.opinion and round_half_up(row.opinion, 2),
        "tier": row.tier,
        "coverage": row.coverage,
        "benchmarks": row.inputs,
        "independent": row.independent,
        "on_task": row.on_task,
        "interval": row.interval and [round_half_up(end) for end in row.interval],
        "rank_range": row.rank_range,
        "provisional": row.provisional,
    }
    if filters.machine:
        size = short.survey.size_of(model.id)
        data["parameters_b"] = size and size.total_b
        if run := short.run_of(model):
            fit, data["tokens_per_s"] = run.fit, speed_data(run.speed)
            data["fit"] = {"quantisation": fit.quantisation, "total_gb": round(fit.total_gb, 2)}
    if filters.min_context or filters.max_price == 0 or filters.seller:
        data["price"]["applies"] = filters.price_for(model)
    return data
