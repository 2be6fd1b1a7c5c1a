"""From standings and the latest perception to an ordered board. Runs after every vote."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from scoring.ability_order import AbilityOrder
from scoring.catalogue.entries import Catalogue
from scoring.methods.index import published_edition
from scoring.methods.settings import OVERALL, PERCEPTION, SINGLE_METHOD_BOARDS, RankingSettings
from scoring.methods.tables import Standing, Table, benchmark_name, name_order
from scoring.perception import Perception
from scoring.records import Benchmark
from scoring.rows import LazyRows, Ranking, Row
from scoring.standings import Standings

# The boards that leave out a model once its maker has a newer version.
COLLAPSING_BOARDS = frozenset({"intelligence", "cost", "value"})
# The published methods in which any one vote moves a score.
COUNT_EVERY_VOTE = frozenset({"weighted", PERCEPTION})


class Heard(NamedTuple):
    """The votes and mentions that a ranking counts, by model id."""

    # For `weighted` and `perception`.
    perceptions: Mapping[str, Perception]
    # For `ability`.
    leans: Mapping[str, float]


NO_VOTES = Heard({}, {})


def boards(settings: RankingSettings) -> tuple[str, ...]:
    return (*settings.tasks, OVERALL, *settings.narrow, *settings.media, *SINGLE_METHOD_BOARDS)


def methods_of(board: str, settings: RankingSettings) -> tuple[str, ...]:
    """The default comes first."""
    if board in SINGLE_METHOD_BOARDS:
        return (board,)
    if board in settings.media:
        return ("ability",)
    methods = ["ability", "weighted", "zscore"]
    if not settings.tasks.get(board):
        methods.remove("weighted")
    return tuple(sorted(methods, key=lambda method: method != settings.default_method))


def advised_method(board: str) -> str:
    """The published methods reproduce others' figures, and are no ground for advice."""
    return board if board in SINGLE_METHOD_BOARDS else "ability"


def is_advised(ranking: Ranking) -> bool:
    return ranking.method == advised_method(ranking.board)


def rank(
    standings: Standings,
    catalogue: Catalogue,
    settings: RankingSettings,
    board: str,
    method: str,
    heard: Heard,
    prior: float,
) -> Ranking:
    """Every row, legacy models too. A perception of `prior` is neither good nor bad."""
    if board == PERCEPTION:
        return _perception_ranking(catalogue, settings, heard.perceptions, prior)
    if method == "ability":
        return ability_order(standings, settings, board).ranking(heard.leans)
    table = standings.tables.get(board, {}).get(method, Table())
    entries = table.standings
    if method == "weighted":
        share = settings.perception_share(board)
        entries = tuple(_with_perception(entry, share, heard.perceptions) for entry in entries)
    rows = _plain_rows(entries, cheapest_first=board == "cost")
    return Ranking(board, method, rows, table.caveats)


def ability_order(standings: Standings, settings: RankingSettings, board: str) -> AbilityOrder:
    return AbilityOrder(board, standings.tables.get(board, {}).get("ability", Table()), settings)


def perception_of(model: str, perception: Mapping[str, Perception]) -> Perception | None:
    """Every effort of a model, such as `x@high`, shares the perception of `x`."""
    return perception.get(model.partition("@")[0])


def weights_in_force(
    board: str,
    method: str,
    settings: RankingSettings,
    catalogue: Catalogue,
    configured: Mapping[str, Benchmark] | None = None,
) -> str:
    """Small print for any method but `ability`. `configured` names benchmarks with no results."""
    name_of = partial(benchmark_name, catalogue=catalogue, configured=configured)
    if method == "weighted":
        weights = settings.tasks[board].items()
        return ", ".join(f"{name_of(name)} {w:g}" for name, w in weights if w)
    if method == "zscore":
        zscore = settings.zscore
        return (
            f"{zscore.midpoint:g} + {zscore.points_per_deviation:g} × mean z-score; "
            f"{zscore.midpoint:g} is the midpoint, not a percentage"
        )
    return _single_method_weights(board, settings, catalogue, name_of)


def _single_method_weights(
    board: str, settings: RankingSettings, catalogue: Catalogue, name_of: Callable[[str], str]
) -> str:
    if board == "index":
        edition = published_edition(catalogue)
        categories = settings.index.versions.get(edition.version, {}) if edition else {}
        listed = ", ".join(f"{name} {sum(w.values()):g}" for name, w in categories.items())
        return listed or "set by Artificial Analysis"
    if board == "intelligence" and not published_edition(catalogue):
        return "our overall score alone"
    if board == "intelligence":
        metrics = settings.intelligence
        weights = {"AA index": metrics.index_weight}
        weights |= {name_of(name): m.weight for name, m in metrics.arena.items()}
        weights["LiveBench 2"] = metrics.livebench.weight
        return ", ".join(f"{n} {w / metrics.total_weight:.0%}" for n, w in weights.items() if w)
    if board == "cost":
        blend = settings.cost.blend
        return f"cache read {blend.cache_read:g}, input {blend.input:g}, output {blend.output:g}"
    if board == "value":
        value = settings.value
        return (
            f"intelligence^{value.intelligence_exponent:g} × cheapness^{value.cheapness_exponent:g}"
        )
    return "votes and social mentions"


def _order(scores: Sequence[float], *, lowest_first: bool = False) -> list[int]:
    # Scaled to whole numbers, so that rounding error does not break a tie that names should.
    keys = [round(score * 1e9) for score in scores]
    return sorted(range(len(keys)), key=keys.__getitem__, reverse=not lowest_first)


def _with_perception(
    entry: Standing, share: float, perception: Mapping[str, Perception]
) -> Standing:
    felt = perception_of(entry.model, perception)
    if not felt or felt.score is None or entry.coverage is None:
        return entry
    held = entry.coverage + share
    score = (entry.coverage * entry.score + share * felt.score) / held
    # Twice as fast as `_replace`, and this runs for every model after every vote.
    return Standing(entry.model, score, entry.inputs, min(1.0, held), *entry[4:])


def _plain_rows(entries: Sequence[Standing], *, cheapest_first: bool) -> Sequence[Row]:
    order = _order([entry.score for entry in entries], lowest_first=cheapest_first)

    def row(place: int) -> Row:
        model, score, inputs, coverage, margin, thin, tier, independent, _ = entries[order[place]]
        interval = None if margin is None else (score - margin, score + margin)
        return Row(
            place + 1, model, score, inputs, coverage, interval, None, thin, tier, independent
        )

    return LazyRows([entries[position].model for position in order], cache(row))


def _perception_ranking(
    catalogue: Catalogue,
    settings: RankingSettings,
    perception: Mapping[str, Perception],
    prior: float,
) -> Ranking:
    # Many votes put a model ahead of those with few only if they speak well of it.
    found = sorted(
        (thin or score < prior, -round(score, 9), name_order(model, catalogue), model, score, thin)
        for model in catalogue.language.models
        if (felt := perception_of(model, perception)) and (score := felt.score) is not None
        for thin in [sum(felt.votes) + sum(felt.mentions) < settings.attested_signals]
    )

    def row(place: int) -> Row:
        *_, model, score, thin = found[place]
        return Row(place + 1, model, score, provisional=thin)

    caveats: tuple[str, ...] = ()
    if not found:
        caveats = ("No model has votes or mentions yet.",)
    elif any(entry[-1] for entry in found):
        needed, attested = settings.attested_signals, f"the others that score {prior:g} or more"
        caveats = (
            f"Under {needed} votes and mentions, a model is provisional: it follows {attested}.",
        )
    ranked = LazyRows([entry[-3] for entry in found], cache(row))
    return Ranking(PERCEPTION, PERCEPTION, ranked, caveats)
