"""All that advice is drawn from."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from scoring.advice.settings import AdviceSettings, UsageSettings
from scoring.catalogue.entries import Catalogue
from scoring.memory import MemorySettings
from scoring.methods.settings import RankingSettings
from scoring.rows import Ranking
from scoring.sizes import Size

Value = TypeVar("Value")


class Boards(Protocol):
    """The rankings as one chat sees them."""

    def get(self, board: str, method: str) -> Ranking: ...

    def remembered(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """For what no vote can change."""


@dataclass(frozen=True)
class Survey:
    catalogue: Catalogue
    sizes: Mapping[str, Size]
    boards: Boards
    ranking: RankingSettings
    advice: AdviceSettings
    memory: MemorySettings
    usage: UsageSettings
    # Whether the catalogue lists each effort of a model apart, as "gpt-oss-20b@high".
    every_effort: bool = False

    def size_of(self, model_id: str) -> Size | None:
        return self.sizes.get(model_id.partition("@")[0])
