"""The config's ranking section."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from scoring.records import Trust
from scoring.rows import Tier
from scoring.settings import Count, Positive, Settings, Share, Weight

PERCEPTION = "perception"
# The most that opinion adds to or takes from an `ability` score,
MOST_OPINION_POINTS = 3.0
# which a full lean reaches at this `perception_share`.
_FULL_SHARE = 0.1
OVERALL = "overall"
COST = "cost"
# Each of these has one method, named as the board.
SINGLE_METHOD_BOARDS = ("index", "intelligence", "cost", "value", PERCEPTION)


def _some_weight(weights: dict[str, float]) -> dict[str, float]:
    if weights and not any(weight for key, weight in weights.items() if key != PERCEPTION):
        raise ValueError("at least one benchmark needs a weight above 0")
    return weights


def _descending(tiers: dict[Tier, float]) -> dict[Tier, float]:
    ordered = {tier: tiers[tier] for tier in Tier if tier in tiers}
    if any(upper <= lower for upper, lower in pairwise(ordered.values())):
        raise ValueError("each tier must start above the next one down")
    return ordered


Word = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,19}$")]
BoardName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_-]{0,19}$")]
Version = Annotated[str, StringConstraints(pattern=r"^\d+\.\d+$")]
Weights = Annotated[dict[str, Weight], AfterValidator(_some_weight)]
# Where each tier starts, highest first. Anything lower is very low.
Tiers = Annotated[dict[Tier, Weight], AfterValidator(_descending)]


class AbilitySettings(Settings):
    perception_share: float = Field(ge=0, lt=1)
    settled_benchmarks: Count
    trust: dict[Trust, Annotated[float, Field(gt=0, le=1)]]
    caution: Weight
    task_spread: Positive
    family_spread: Positive
    result_spread: Positive


class ZscoreSettings(Settings):
    midpoint: float
    points_per_deviation: Positive
    cap: Positive
    min_models: Count
    full_weight_models: Count
    shrinkage: Weight
    excluded: tuple[str, ...]


class IndexSettings(Settings):
    rating_floor: float
    rating_span: Positive
    max_margin: Positive
    versions: dict[Version, Annotated[dict[str, dict[str, Weight]], Field(min_length=1)]]

    @model_validator(mode="after")
    def _each_version_has_weight(self) -> Self:
        for version, categories in self.versions.items():
            if not any(any(weights.values()) for weights in categories.values()):
                raise ValueError(f'versions."{version}" needs a weight above 0')
        return self


class Metric(Settings):
    weight: Weight
    depth: Positive


class LiveBenchMetric(Settings):
    depth: Positive
    dropped: tuple[str, ...]
    categories: Annotated[Weights, Field(min_length=1)]

    @property
    def kept(self) -> dict[str, float]:
        return {k: w for k, w in self.categories.items() if w and k not in self.dropped}

    @property
    def weight(self) -> float:
        return sum(self.kept.values()) / sum(self.categories.values())


class IntelligenceSettings(Settings):
    index_weight: Weight
    arena: dict[str, Metric]
    stand_ins: dict[str, str]
    livebench: LiveBenchMetric
    tiers: Tiers

    @property
    def total_weight(self) -> float:
        arena = sum(metric.weight for metric in self.arena.values())
        return self.index_weight + arena + self.livebench.weight

    @model_validator(mode="after")
    def _has_weight(self) -> Self:
        if not self.total_weight:
            raise ValueError("at least one metric needs a weight above 0")
        return self


class Blend(Settings):
    cache_read: Weight
    input: Weight
    output: Weight

    @property
    def total(self) -> float:
        return self.cache_read + self.input + self.output

    @model_validator(mode="after")
    def _has_weight(self) -> Self:
        if not self.total:
            raise ValueError("at least one price needs a weight above 0")
        return self


class CostSettings(Settings):
    blend: Blend
    tiers: Tiers


class ValueSettings(Settings):
    cheapest_price: Positive
    dearest_price: Positive
    min_cheapness: float = Field(ge=0, le=100)
    intelligence_exponent: Share
    cheapness_exponent: Share
    tiers: Tiers

    @model_validator(mode="after")
    def _prices_in_order(self) -> Self:
        if self.dearest_price <= self.cheapest_price:
            raise ValueError("dearest_price must be above cheapest_price")
        return self


class RankingSettings(Settings):
    default_method: Literal["ability", "weighted", "zscore"]
    attested_signals: Count
    board_aliases: dict[BoardName, str]
    tasks: dict[Word, Weights]
    ability: AbilitySettings
    zscore: ZscoreSettings
    index: IndexSettings
    intelligence: IntelligenceSettings
    cost: CostSettings
    value: ValueSettings
    narrow_boards: dict[BoardName, tuple[str, ...]]
    media_boards: dict[BoardName, str]
    by_name_only: tuple[BoardName, ...]

    @model_validator(mode="after")
    def _board_names_agree(self) -> Self:
        built_in = {OVERALL, *SINGLE_METHOD_BOARDS}
        for task in built_in.intersection(self.task_boards):
            table = "tasks" if task in self.tasks else "narrow_boards"
            raise ValueError(f"{table}.{task} has the name of a built-in board")
        for alias, board in self.board_aliases.items():
            if board not in {*built_in, *self.task_boards, *self.media}:
                raise ValueError(f"board_aliases.{alias} names no board: {board!r}")
        return self

    @property
    def narrow(self) -> dict[str, tuple[str, ...]]:
        """The narrow boards. An operator's own task of the same name takes the place of one."""
        return {name: of for name, of in self.narrow_boards.items() if name not in self.tasks}

    @property
    def media(self) -> dict[str, str]:
        """The image and video boards, each with its one benchmark."""
        own = {*self.tasks, *self.narrow_boards}
        return {name: of for name, of in self.media_boards.items() if name not in own}

    def is_a_task(self, board: str | None) -> bool:
        return board in self.task_boards or board in self.media

    def whole_of(self, board: str) -> str:
        """ "image-photos" is one kind of picture on the board "image"."""
        is_a_kind = board in self.media and board in self.by_name_only
        return board.rpartition("-")[0] if is_a_kind else board

    @property
    def task_boards(self) -> tuple[str, ...]:
        """Of language models."""
        return (*self.tasks, *self.narrow)

    def perception_share(self, task: str) -> float:
        """Perception's share of a `weighted` score."""
        weights = self.tasks[task]
        return weights.get(PERCEPTION, 0) / sum(weights.values())

    def opinion_shift(self, board: str, lean: float) -> float:
        """In points of an `ability` score. A task whose weights leave perception out has none."""
        if self.tasks.get(board) and not self.perception_share(board):
            return 0
        scaled = lean * self.ability.perception_share / _FULL_SHARE
        return MOST_OPINION_POINTS * max(-1, min(1, scaled))

    def unknown_benchmarks(self, known: Collection[str]) -> list[str]:
        """The config keys that name a benchmark outside `known`."""
        return [
            f"ranking.{table}.{name}"
            for table, names in self._benchmark_tables()
            for name in names
            if name not in known
        ]

    def _benchmark_tables(self) -> Iterator[tuple[str, Collection[str]]]:
        for task, weights in self.tasks.items():
            yield f"tasks.{task}", [name for name in weights if name != PERCEPTION]
        for board, names in self.narrow.items():
            yield f"narrow_boards.{board}", names
        yield "media_boards", self.media.values()
        yield "zscore.excluded", self.zscore.excluded
        for version, categories in self.index.versions.items():
            for category, weights in categories.items():
                yield f'index.versions."{version}".{category}', weights
        intelligence = self.intelligence
        yield "intelligence.arena", intelligence.arena
        yield "intelligence.stand_ins", [*intelligence.stand_ins, *intelligence.stand_ins.values()]
        yield "intelligence.livebench.categories", intelligence.livebench.categories
        yield "intelligence.livebench.dropped", intelligence.livebench.dropped
