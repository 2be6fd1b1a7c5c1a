"""The options that come before any command, and the setup that they describe."""

import asyncio
import atexit
import gc
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from bot.config.env_file import ignored_settings
from bot.config.loading import load_config
from bot.config.secrets import Secrets, load_secrets
from bot.ops.clean_up import clean_up
from bot.ops.key_check import note_key
from bot.ops.logs import configure_logging
from bot.services import Services, Setup, open_services

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Options:
    config: Path | None
    data_dir: Path
    log_level: str | None
    _warned: list[str] = field(default_factory=list, init=False, compare=False, repr=False)

    def secrets(self) -> Secrets:
        """Read the secrets, and keep them out of the log from here on."""
        secrets = load_secrets()
        configure_logging(self.log_level or "warning", secrets.values())
        if not self._warned:
            self._warned.extend(ignored_settings())
            for line in self._warned:
                log.warning("%s", line)
        return secrets

    def setup(
        self,
        *,
        offline: bool = True,
        mirror: Path | None = None,
        record: Path | None = None,
        log_level: str = "warning",
    ) -> Setup:
        """Read the config and the secrets, and start logging."""
        secrets, config = self.secrets(), load_config(self.config)
        configure_logging(self.log_level or log_level, secrets.values(), config.ops.log_format)
        return Setup(
            self.data_dir,
            config,
            secrets,
            config_path=self.config,
            offline=offline,
            mirror=mirror,
            record=record,
        )


def with_services(setup: Setup, work: Callable[[Services], Awaitable[Outcome]]) -> Outcome:
    """For one terminal command, which ends soon and so needs no child process."""

    async def opened() -> Outcome:
        async with open_services(replace(setup, in_process=True, answers_groups=False)) as services:
            await note_key(services)
            await clean_up(services, serving=False)
            return await work(services)

    # Or Python's last collection would walk the whole catalogue.
    atexit.register(gc.freeze)
    if setup.offline:
        gc.disable()  # such a command makes no garbage, and looking takes a tenth of its time
    try:
        return asyncio.run(opened())
    finally:
        gc.enable()
