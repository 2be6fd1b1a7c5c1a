"""Every source's record and settings, which make the config's sources section."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints, ValidationInfo, field_validator

from bot.config.secrets import Secrets
from scoring.settings import Count, Positive, Settings, Share, Weight

Url = Annotated[str, StringConstraints(pattern=r"^https?://[^ ]+$")]


def _each_once(boards: dict[str, str]) -> dict[str, str]:
    for key, uses in Counter(filter(None, boards.values())).items():
        if uses > 1:
            raise ValueError(f"two boards are both {key}")
    return boards


# The source's own name for a board, to a key of [benchmarks]. An empty value skips the board.
BoardMap = Annotated[dict[str, str], AfterValidator(_each_once)]


class HttpSettings(Settings):
    timeout_seconds: Positive
    deadline_seconds: Positive
    attempts: Count
    first_wait_seconds: Weight
    longest_wait_seconds: Weight
    download_megabytes: Positive
    unzipped_megabytes: Positive


class GuardSettings(Settings):
    least_share_of_rows: Share
    greatest_change_of_scale: float = Field(gt=1)


class HoldSettings(Settings):
    believable_price_cut: float = Field(gt=0, lt=1)
    deepest_cut_by_time: float = Field(gt=0, lt=1)
    price_hours: Weight
    board_move_share: Positive
    board_move_spreads: Positive
    board_hours: Weight
    top_rows: Count
    row_hours: Weight
    offer_hours: Weight
    catch_up_growth: Positive


class SourceKind(StrEnum):
    """What a source supplies, which decides how often it is refreshed."""

    SCORES = "scores"
    PRICES = "prices"
    RETIREMENTS = "retirements"
    PLANS = "plans"


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    url: str
    licence: str
    kind: SourceKind = SourceKind.SCORES
    # Between equally trusted figures, the lower order wins.
    order: int = 99


class SourceSettings(Settings):
    enabled: bool

    def lacks(self, secrets: Secrets) -> str | None:
        """What keeps the source off although it is enabled."""
        return None


class WebSource(SourceSettings):
    url: Url


class UndatedSource(WebSource):
    known_date: date


class BoardsSource(WebSource):
    boards: BoardMap


class EpochTable(Settings):
    id: str
    score: str | tuple[str, ...]
    percent: bool = False
    papers: bool = False
    scaffold: str | None = None
    reference: re.Pattern[str] | None = None


class EpochSettings(WebSource):
    tables: dict[str, EpochTable]


class ArenaSettings(WebSource):
    boards: dict[str, BoardMap]


class LiveBenchSettings(WebSource):
    release: str = Field(pattern=r"^[0-9]{8}$")
    categories: tuple[str, ...]
    v1_release: date
    v1_categories: tuple[str, ...]


class SweBenchSettings(BoardsSource):
    scaffold: str


class LiveCodeBenchSettings(WebSource):
    problems_from: date


class ArtificialAnalysisSettings(BoardsSource):
    daily_requests: Count

    def lacks(self, secrets: Secrets) -> str | None:
        return None if secrets.aa_api_key else "needs AA_API_KEY"


class OperatorSettings(SourceSettings):
    file: str
    scale: Literal["percent", "fraction"]

    def lacks(self, secrets: Secrets) -> str | None:
        return None if self.file else "no file is named in the config"

    @field_validator("file")
    @classmethod
    def _beside_the_config(cls, file: str, info: ValidationInfo) -> str:
        folder = (info.context or {}).get("folder") or Path()
        try:
            return file and str((folder / Path(file).expanduser()).absolute())
        except RuntimeError:
            raise ValueError("the home folder that ~ stands for is not known") from None


class SourcesSettings(Settings):
    """A source's field is its record. Its name is the source's id, and its module's name."""

    http: HttpSettings
    guards: GuardSettings
    holds: HoldSettings
    epoch: Annotated[
        EpochSettings, Source("Epoch AI", "https://epoch.ai/benchmarks", "CC BY 4.0", order=5)
    ]
    arena: Annotated[
        ArenaSettings,
        Source(
            "Arena",
            "https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset",
            "CC BY 4.0",
            order=1,
        ),
    ]
    livebench: Annotated[
        LiveBenchSettings,
        Source("LiveBench", "https://livebench.ai/", "CC BY-SA 4.0 (site)", order=2),
    ]
    swe_bench: Annotated[
        SweBenchSettings, Source("SWE-bench", "https://www.swebench.com/", "CC BY-NC 4.0", order=3)
    ]
    livecodebench: Annotated[
        LiveCodeBenchSettings,
        Source(
            "LiveCodeBench",
            "https://livecodebench.github.io/leaderboard.html",
            "no licence stated",
            order=4,
        ),
    ]
    mmlu_pro: Annotated[
        UndatedSource,
        Source(
            "MMLU-Pro (TIGER-Lab)",
            "https://huggingface.co/spaces/TIGER-Lab/MMLU-Pro",
            "Apache-2.0",
            order=8,
        ),
    ]
    kaggle: Annotated[
        BoardsSource,
        Source("Kaggle", "https://www.kaggle.com/benchmarks", "Kaggle's terms", order=6),
    ]
    alpaca_eval: Annotated[
        UndatedSource,
        Source(
            "AlpacaEval (Tatsu Lab)",
            "https://tatsu-lab.github.io/alpaca_eval/",
            "CC BY-NC 4.0",
            order=9,
        ),
    ]
    mt_bench: Annotated[
        UndatedSource,
        Source(
            "MT-Bench (via Tatsu Lab)",
            "https://github.com/tatsu-lab/alpaca_eval/blob/main/notebooks/benchmarks.csv",
            "CC BY-NC 4.0",
            order=10,
        ),
    ]
    llm_stats: Annotated[
        BoardsSource, Source("LLM Stats", "https://llm-stats.com/", "LLM Stats' terms", order=12)
    ]
    artificial_analysis: Annotated[
        ArtificialAnalysisSettings,
        Source(
            "Artificial Analysis", "https://artificialanalysis.ai/", "Data Platform Terms", order=7
        ),
    ]
    operator: Annotated[
        OperatorSettings, Source("Operator's own results", "", "the operator's terms", order=11)
    ]
    models_dev: Annotated[
        WebSource, Source("models.dev", "https://models.dev/", "MIT", SourceKind.PRICES, order=13)
    ]
    openrouter: Annotated[
        WebSource,
        Source(
            "OpenRouter",
            "https://openrouter.ai/models",
            "OpenRouter's terms",
            SourceKind.PRICES,
            order=14,
        ),
    ]
    deprecations: Annotated[
        WebSource,
        Source("deprecations.info", "https://deprecations.info/", "MIT", SourceKind.RETIREMENTS),
    ]
    plans: Annotated[
        WebSource,
        Source(
            "Real API Pricing",
            "https://github.com/Fei2411/real-api-pricing",
            "none plainly granted; offered for reuse",
            SourceKind.PLANS,
        ),
    ]


SOURCES: dict[str, Source] = {
    key: field.metadata[0] for key, field in SourcesSettings.model_fields.items() if field.metadata
}
