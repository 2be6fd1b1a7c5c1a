"""The settings for running a model oneself."""

from pydantic import Field

from bot.config.sources import Url, WebSource
from scoring.memory import MemorySettings
from scoring.settings import Count, Settings, Weight


class HubSettings(WebSource):
    files_url: Url
    pause_seconds: Weight
    requests_per_refresh: Count
    miss_days: int = Field(gt=0, le=9999)


class LocalSettings(Settings):
    memory: MemorySettings
    huggingface: HubSettings
