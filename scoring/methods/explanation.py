"""The arithmetic behind one row: parts that add up to its score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import floor, fsum
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue, Result
from scoring.methods import ability, arena_ratings, index, intelligence, value, weighted, zscore
from scoring.methods.settings import MOST_OPINION_POINTS, OVERALL, PERCEPTION, RankingSettings
from scoring.methods.tables import benchmark_name, values_of
from scoring.perception import Perception, PerceptionSettings
from scoring.records import Benchmark
from scoring.rounding import round_half_up
from scoring.standings import Standings


class Part(NamedTuple):
    label: str
    points: float
    # Where the part is a weighted figure: the figure, and its share of the whole.
    figure: float | None = None
    share: float | None = None
    # What was measured. Empty for a part that is not a benchmark.
    results: tuple[Result, ...] = ()


class Explanation(NamedTuple):
    parts: list[Part]
    # How to read the parts, in sentences.
    workings: list[str]
    # What a part's `figure` is, in one short word.
    figure: str = "Score"


@dataclass(frozen=True)
class Question:
    """The model must be on the board."""

    model: str
    board: str
    perception: Perception
    standings: Standings
    catalogue: Catalogue
    settings: RankingSettings
    perception_settings: PerceptionSettings
    configured: Mapping[str, Benchmark]
    opinion: float = 0.0  # as in its row

    def benchmark_part(self, benchmark: str, points: float, figure: float, share: float) -> Part:
        result = self.catalogue.by_model[self.model][benchmark]
        return Part(benchmark_name(benchmark, self.catalogue), points, figure, share, (result,))


def explain(question: Question, method: str) -> Explanation:
    if question.board in question.settings.media:
        return _ratings(question)
    return _EXPLAINERS[method](replace(question, catalogue=question.catalogue.language))


def round_to_total(points: Sequence[float], total: float, places: int) -> list[float]:
    """Rounded so that they add up to the rounded total: the largest remainders go up."""
    unit = 10**places
    steps = [floor(round(point * unit, 6)) for point in points]
    short = round(round_half_up(total, places) * unit) - sum(steps)
    for place in sorted(range(len(points)), key=lambda n: steps[n] - points[n] * unit)[:short]:
        steps[place] += 1
    return [step / unit for step in steps]


def _share_of(label: str, figure: float, share: float, results: tuple[Result, ...] = ()) -> Part:
    return Part(label, share * figure, figure, share, results)


def _ability(question: Question) -> Explanation:
    abilities, board, settings = question.standings.abilities, question.board, question.settings
    found = ability.candidates(abilities, question.catalogue, board, settings)
    entry = next(entry for entry in found if entry.model == question.model)
    scale, column = ability.scale_of(found), abilities.boards.index(board)
    parts = []
    estimate = abilities.estimates[question.model]
    for reading in ability.readings_on(estimate, question.catalogue, board):
        level, share = scale.points(reading.ability), reading.shares[column]
        parts.append(question.benchmark_part(reading.benchmark, share * level, level, share))
    left = 1 - fsum(part.share or 0 for part in parts)
    parts.append(_share_of("Starting point", scale.points(estimate.start), left))
    parts.append(Part("Uncertainty", 100 * (entry.cautious - entry.fitted) / scale.span))
    workings = [
        (
            "Level is an estimate, not a score: the ability that one result suggests, given how "
            "hard the benchmark is, with the best model at 100."
        ),
        (
            "Thin evidence is pulled toward the starting point, which is the usual model of its "
            "date, and loses points for its uncertainty."
        ),
    ]
    if any((part.share or 0) <= -0.005 for part in parts):
        workings.append("A negative weight takes out how it does on that source in general.")
    if estimate.predecessor:
        parts.append(Part("Lineage", 100 * estimate.inherited[column] / scale.span))
        name = question.catalogue.models[estimate.predecessor].name
        workings.append(f"Lineage: what {name}, the release before it, suggests in addition.")
    if entry.ability < entry.cautious:
        parts.append(Part("Held back", 100 * (entry.ability - entry.cautious) / scale.span))
        workings.append("Held back: one benchmark alone cannot take first place.")
    if not entry.on_task:
        workings.append(f"It has no {board} result yet, so this rests on its other results.")
    if question.opinion:
        parts.append(Part("Opinion", question.opinion))
        workings.append(
            "Opinion: voters rate it unlike other models, by more than chance explains. "
            f"That is worth {MOST_OPINION_POINTS:g} points at most."
        )
    return Explanation(parts, workings, "Level")


def _ratings(question: Question) -> Explanation:
    benchmark = question.settings.media[question.board]
    ratings = values_of(benchmark, question.catalogue)
    level = 100 - arena_ratings.points_behind(ratings[question.model], max(ratings.values()))
    parts = [question.benchmark_part(benchmark, level, level, 1)]
    parts += [Part("Opinion", question.opinion)] if question.opinion else []
    working = f"The best rating is 100, and {arena_ratings.RATING_A_POINT} of a rating is a point."
    return Explanation(parts, [working], "Level")


def _weighted(question: Question) -> Explanation:
    weights, catalogue = question.settings.tasks[question.board], question.catalogue
    scores = weighted.normalised_inputs(catalogue, weights)[question.model]
    felt = question.perception.score if weights.get(PERCEPTION) else None
    held = fsum(weights[name] for name in scores) + (0 if felt is None else weights[PERCEPTION])
    parts = [
        question.benchmark_part(name, score * weights[name] / held, score, weights[name] / held)
        for name, score in scores.items()
    ]
    if felt is not None:
        parts.append(_share_of("Perception", felt, weights[PERCEPTION] / held))
        scores[PERCEPTION] = felt
    terms = " + ".join(f"{weights[name]:g} × {round_half_up(s):g}" for name, s in scores.items())
    workings = [f"({terms}) / {held:g}"]
    if missing := [name for name, weight in weights.items() if weight and name not in scores]:
        names = ", ".join(benchmark_name(name, catalogue, question.configured) for name in missing)
        workings.append(f"Missing, so left out of the weights: {names}.")
    if any(part.results and part.figure != part.results[0].row.value for part in parts):
        workings.append(
            "Ratings enter as a percentile of their board, frontier tests as a share of the best "
            "score, and marks out of 10 times 10."
        )
    return Explanation(parts, workings)


def _zscore(question: Question) -> Explanation:
    settings = question.settings.zscore
    inputs = zscore.deviations(question.catalogue, question.board, settings)[question.model]
    total = fsum(deviation.weight for deviation in inputs.values()) + settings.shrinkage
    parts = [
        question.benchmark_part(name, points, inputs[name].z, inputs[name].weight / total)
        for name, points in zscore.points(inputs, settings).items()
    ]
    workings = [
        (
            "z is how many standard deviations a result is above its benchmark's mean. Each adds "
            f"{settings.points_per_deviation:g} × z × its weight."
        ),
        f"The other {settings.shrinkage / total:.0%} of the weight stays at the midpoint.",
    ]
    return Explanation([*parts, Part("Midpoint", settings.midpoint)], workings, "z")


def _index(question: Question) -> Explanation:
    version, computed = index.computed_indices(question.catalogue, question.settings.index)
    if edition := not computed and index.published_edition(question.catalogue):
        score = question.catalogue.by_model[question.model][edition.benchmark].row.value
        part = question.benchmark_part(edition.benchmark, score, score, 1)
        return Explanation(
            [part], ["This is the index as published; its components are not known."]
        )
    parts, subtotals = [], dict[str, float]()
    for category, result, score, share in computed[question.model]:
        name = benchmark_name(result.row.benchmark, question.catalogue)
        parts.append(_share_of(name, score, share, (result,)))
        subtotals[category] = subtotals.get(category, 0) + share * score
    points = list(subtotals.values())
    rounded = zip(subtotals, round_to_total(points, fsum(points), 1), strict=True)
    categories = ", ".join(f"{category} {subtotal:.1f}" for category, subtotal in rounded)
    return Explanation(parts, [f"Version {version}, by category: {categories}."])


def _intelligence(question: Question) -> Explanation:
    if not index.published_edition(question.catalogue):
        return _rescaled_ability(question)
    listed = intelligence.listed_measures(question.catalogue, question.settings.intelligence)
    measures = listed[question.model]
    held = fsum(measure.weight for measure in measures)
    parts = [_share_of(m.name, m.score, m.weight / held, m.results) for m in measures]
    workings = [
        f"{m.name}: {m.value:.4g}, on a scale from {m.floor:.4g} to the leader's {m.leader:.4g}."
        for m in measures
    ]
    return Explanation(parts, workings)


def _rescaled_ability(question: Question) -> Explanation:
    overall = _ability(replace(question, board=OVERALL, opinion=0.0))
    score = fsum(part.points for part in overall.parts)
    rescaled = Part("Rescaled", intelligence.from_ability(score) - score)
    working = (
        f"It is the overall score, with 0 at {intelligence.ABILITY_DEPTH} points under the best."
    )
    return Explanation([*overall.parts, rescaled], [working, *overall.workings], overall.figure)


def _cost(question: Question) -> Explanation:
    price, blend = question.catalogue.models[question.model].official, question.settings.cost.blend
    assert price is not None
    parts = [
        _share_of("Cache read", value.cache_price(price), blend.cache_read / blend.total),
        _share_of("Input", price.input, blend.input / blend.total),
        _share_of("Output", price.output, blend.output / blend.total),
    ]
    workings = ["The maker's own prices, in USD per million tokens."]
    if value.cache_price(price) != price.cache_read:
        workings.append("It has no cheaper price for cache reads, so they cost as much as input.")
    return Explanation(parts, workings, "Price")


def _value(question: Question) -> Explanation:
    settings = question.settings.value
    smart = _intelligence(question)
    level = max(0.0, fsum(part.points for part in smart.parts))
    rated = question.standings.tables["intelligence"]["intelligence"]
    cost = value.costings(question.catalogue, rated, question.settings)[question.model]
    cheapness = value.cheapness(cost.effective, settings)
    basis = "its blended price"
    if cost.run_cost and cost.typical_tokens:
        basis = (
            f"a ${cost.run_cost:,.0f} index run over a typical {cost.typical_tokens:,.0f}M tokens"
        )
    workings = [
        (
            f"Intelligence {round_half_up(level):.1f}^{settings.intelligence_exponent:g} × "
            f"cheapness {round_half_up(cheapness):.1f}^{settings.cheapness_exponent:g}. "
            "Price is what that adds to intelligence, or takes from it."
        ),
        (
            f"Cheapness comes from ${cost.effective:.3g} per million tokens ({basis}), on a log "
            f"scale from 100 at ${settings.cheapest_price:g} to 0 at ${settings.dearest_price:g}."
        ),
    ]
    price = Part("Price", value.value_of(level, cost, settings) - level)
    return Explanation([*smart.parts, price], workings)


def _perception(question: Question) -> Explanation:
    felt, settings = question.perception, question.perception_settings
    signals = [
        (label, score, weight)
        for label, score, weight in (
            ("Votes", felt.votes.score, settings.vote_weight),
            ("Mentions", felt.mentions.score, settings.social_weight),
        )
        if score is not None
    ]
    held = fsum(weight for *_, weight in signals)
    return Explanation(
        [_share_of(label, score, weight / held) for label, score, weight in signals],
        [
            (
                f"Means over {settings.window_days} days, with Sharp or positive as 100, Normal or "
                "neutral as 50, and Nerfed or negative as 0."
            )
        ],
    )


_EXPLAINERS: dict[str, Callable[[Question], Explanation]] = {
    "ability": _ability,
    "weighted": _weighted,
    "zscore": _zscore,
    "index": _index,
    "intelligence": _intelligence,
    "cost": _cost,
    "value": _value,
    PERCEPTION: _perception,
}
