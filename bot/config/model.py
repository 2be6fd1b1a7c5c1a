"""The shape of config.toml. The sections that `scoring` reads are declared there."""

import re
from dataclasses import replace
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from bot.config.alerts import AlertSettings
from bot.config.local import LocalSettings
from bot.config.ops import OpsSettings
from bot.config.platforms import PlatformSettings
from bot.config.secrets import CHAT_PLATFORMS
from bot.config.social import SocialSettings
from bot.config.sources import SOURCES, SourcesSettings
from bot.config.status import StatusSettings
from scoring.advice.settings import AdviceSettings, UsageSettings
from scoring.catalogue.entries import Model
from scoring.catalogue.settings import CatalogueSettings
from scoring.methods.settings import RankingSettings
from scoring.nerf.settings import NerfSettings
from scoring.perception import PerceptionSettings
from scoring.records import Benchmark
from scoring.settings import Count, Positive, Settings


def _owner_id(value: object) -> str:
    text = "".join(str(value).casefold().split())
    if not re.fullmatch(rf"({'|'.join(CHAT_PLATFORMS)}):[0-9]+", text):
        forms = " or ".join(f'"{platform}:USER_ID"' for platform in CHAT_PLATFORMS)
        raise ValueError(f"an owner is written {forms}")
    return text


OwnerId = Annotated[str, BeforeValidator(_owner_id)]


class TryLink(Settings):
    """A "try this model" button."""

    label: str = Field(min_length=1, max_length=40)
    url: str = Field(pattern=r"^https?://\S+$", max_length=400)
    affiliate: bool
    # Model ids or makers' names. Empty: every model.
    models: tuple[str, ...] = ()

    def applies_to(self, model: Model) -> bool:
        names = {model.id.casefold(), (model.maker or "").casefold()}
        return not self.models or any(wanted.casefold() in names for wanted in self.models)


class BotSettings(Settings):
    owners: tuple[OwnerId, ...]
    privacy_url: str = Field(pattern=r"^(https?://\S+)?$")
    audit_days: Count
    links: tuple[TryLink, ...]
    page_size: int = Field(ge=1, le=10)
    stale_after_days: Count


class LimitSettings(Settings):
    command_characters: Count
    commands_per_minute: Count
    votes_per_minute: Count
    min_account_days: int = Field(ge=0, le=9999)


class ScheduleSettings(Settings):
    scores_hours: Positive
    prices_hours: Positive
    mentions_hours: Positive
    retry_minutes: Positive


class Config(Settings):
    bot: BotSettings
    limits: LimitSettings
    schedule: ScheduleSettings
    platforms: PlatformSettings
    ops: OpsSettings
    perception: PerceptionSettings
    ranking: RankingSettings
    nerf: NerfSettings
    alerts: AlertSettings
    social: SocialSettings
    catalogue: CatalogueSettings
    sources: SourcesSettings
    benchmarks: dict[str, Benchmark]
    status: StatusSettings
    local: LocalSettings
    usage: UsageSettings
    advice: AdviceSettings

    @field_validator("catalogue")
    @classmethod
    def _with_every_source_in_order(cls, catalogue: CatalogueSettings) -> CatalogueSettings:
        order = [*catalogue.source_order, *sorted(SOURCES, key=lambda key: SOURCES[key].order)]
        return catalogue.model_copy(update={"source_order": tuple(dict.fromkeys(order))})

    @field_validator("benchmarks")
    @classmethod
    def _tagged_with_narrow_boards(
        cls, benchmarks: dict[str, Benchmark], info: ValidationInfo
    ) -> dict[str, Benchmark]:
        if "ranking" not in info.data:
            return benchmarks
        ranking = info.data["ranking"]
        media = {board: (benchmark,) for board, benchmark in ranking.media.items()}
        for board, names in (ranking.narrow | media).items():
            for name in benchmarks.keys() & names:
                tasks = tuple(dict.fromkeys((*benchmarks[name].tasks, board)))
                benchmarks[name] = replace(benchmarks[name], tasks=tasks)
        return benchmarks

    @model_validator(mode="after")
    def _weights_name_known_benchmarks(self) -> Self:
        if unknown := self.ranking.unknown_benchmarks(self.benchmarks):
            raise ValueError(f"{unknown[0]} names no benchmark in [benchmarks]")
        return self
