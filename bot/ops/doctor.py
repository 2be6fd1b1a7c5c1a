"""Checks an installation without the network. A failed check never stops the others."""

import asyncio
import os
import re
import shutil
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.platforms import Platform, tokens_set
from bot.clock import Clock
from bot.config.env_file import ignored_settings
from bot.config.loading import load_config
from bot.config.model import Config
from bot.config.secrets import Secrets, load_secrets
from bot.config.sources import SourceKind
from bot.errors import UserError
from bot.ops import key_check
from bot.ops.data_checks import data_findings
from bot.ops.findings import Finding, Findings, Grade
from bot.ops.folder_lock import is_running
from bot.ops.logs import Redactor
from bot.scheduling.backups import backup_folder, backups_in
from bot.services import DATABASE_FILE, database_in
from bot.social.status import NetworkStatus, network_statuses
from bot.sources.status import SourceStatus, source_statuses
from bot.voting.voter_key import KEY_FILE
from bot.wording import figures
from bot.wording.english import counted
from storage import inspection
from storage.database import Database
from storage.errors import FULL_BELOW_BYTES, DamagedError, DiskFullError, StorageError, is_damage
from storage.renewal import is_renewable
from storage.schema import SCHEMA_VERSION

LOW_DISK_BYTES = 200_000_000
# A job is overdue once it has missed this many turns.
MISSED_TURNS = 3


@dataclass
class Doctor:
    config_path: Path | None
    data_dir: Path
    now: datetime = field(default_factory=Clock().now)
    # What earlier checks found usable.
    _config: Config | None = None
    _secrets: Secrets = field(default_factory=Secrets)
    _database_ready: bool = False

    def examine(self) -> Findings:
        checks: dict[str, Callable[[], Findings]] = {
            "config": self._read_config,
            "tokens": self._tokens,
            "owners": self._owners,
            "data folder": self._folder,
            "database": self._database,
            "voter key": self._voter_key,
            "backups": self._backups,
            "sources": self._sources,
            "data": self._data,
        }
        for subject, check in checks.items():
            try:
                yield from check()
            except (UserError, StorageError, OSError, sqlite3.Error) as error:
                yield Finding(Grade.FAIL, subject, Redactor(self._secrets.values())(str(error)))

    def _read_config(self) -> Findings:
        self._config = load_config(self.config_path)
        yield Finding(Grade.OK, "config", str(self.config_path or "the defaults"))

    def _tokens(self) -> Findings:
        secrets = self._secrets = load_secrets()
        yield from (Finding(Grade.WARN, ".env", line) for line in ignored_settings())
        tokens = tokens_set(secrets)
        yield from (_token(p, tokens.get(p)) for p in Platform if p.traits.token_shape)
        if not tokens:
            yield Finding(Grade.WARN, "tokens", "none is set, so `run` chats in the terminal")
        elif self._config and not self._config.bot.privacy_url:
            detail = "bot.privacy_url is empty, and both platforms ask for a policy"
            yield Finding(Grade.WARN, "privacy", detail)

    def _owners(self) -> Findings:
        if self._config and not self._config.bot.owners:
            detail = "no owner is set in bot.owners, so nobody is told when data is held"
            yield Finding(Grade.WARN, "owners", detail)

    def _folder(self) -> Findings:
        nearest = _nearest_existing(self.data_dir)
        _require_writable(nearest)
        free = shutil.disk_usage(nearest).free
        if free < FULL_BELOW_BYTES:
            raise DiskFullError(self.data_dir)
        running = "a bot is running on it" if is_running(self.data_dir) else "no bot is running"
        grade = Grade.OK if free >= LOW_DISK_BYTES else Grade.WARN
        yield Finding(grade, "data folder", f"{self.data_dir}, {free / 1e9:.1f} GB free, {running}")

    def _database(self) -> Findings:
        path = database_in(self.data_dir, self._secrets)
        if not path.exists() or not path.stat().st_size:
            was_used = (self.data_dir / KEY_FILE).exists()
            lost = (
                ". There is a voter key, so if one was lost, restore a backup" if was_used else ""
            )
            yield Finding(Grade.WARN, "database", f"none yet: the first command creates it{lost}")
            return
        with inspection.reading(path) as connection:
            _require_sound(path, connection)
            version, votes = inspection.format_of(connection), inspection.live_votes(connection)
        if not os.access(path, os.W_OK):
            raise StorageError(f"This user cannot write to {path}.")
        self._database_ready = version == SCHEMA_VERSION
        detail = f"sound, {path.stat().st_size / 1e6:.1f} MB, {counted(votes, 'live vote')}"
        upgrade = "" if self._database_ready else ", to be upgraded by the next command"
        yield Finding(Grade.OK, "database", f"{detail}, format {version}{upgrade}")

    def _voter_key(self) -> Findings:
        secret = key_check.existing_key(self.data_dir, self._secrets.sharprank_voter_key)
        if self._database_ready:
            with inspection.reading(self.data_dir / DATABASE_FILE) as connection:
                if not key_check.fits(connection, secret):
                    raise UserError(key_check.WRONG_KEY)
            yield Finding(Grade.OK, "voter key", "fits the stored votes")

    def _backups(self) -> Findings:
        if not self._config:
            return
        settings = self._config.ops
        if not settings.backup_hours:
            yield Finding(Grade.OFF, "backups", "ops.backup_hours is 0")
            return
        folder = backup_folder(self.data_dir, settings)
        _require_writable(_nearest_existing(folder))
        if backups := backups_in(folder):
            made, _ = backups[-1]
            detail = f"{len(backups)} in {folder}, the newest {figures.ago(made, self.now)}"
            yield Finding(self._timeliness(made, settings.backup_hours), "backups", detail)
        else:
            yield Finding(Grade.WARN, "backups", f"none yet in {folder}: `run` makes them")

    def _sources(self) -> Findings:
        if not self._config or not self._database_ready:
            yield Finding(Grade.OFF, "sources", "not checked: that takes a config and a database")
            return
        sources, networks = asyncio.run(self._statuses(self._config))
        yield from (self._source(source, self._config) for source in sources)
        yield from (self._network(network, self._config) for network in networks)

    def _data(self) -> Findings:
        path = self.data_dir / DATABASE_FILE
        if not self._config or (path.exists() and not self._database_ready):
            return
        # With no database yet, a throwaway one shows what the starter snapshot would answer.
        with TemporaryDirectory() as scratch:
            path = path if self._database_ready else Path(scratch, DATABASE_FILE)
            yield from asyncio.run(data_findings(path, self._config, self._secrets, self.now))

    async def _statuses(self, config: Config) -> tuple[list[SourceStatus], list[NetworkStatus]]:
        async with Database.open(self.data_dir / DATABASE_FILE) as database:
            return (
                await source_statuses(database, config, self._secrets),
                await network_statuses(database, config, self._secrets),
            )

    def _source(self, source: SourceStatus, config: Config) -> Finding:
        if source.why_off:
            return Finding(Grade.OFF, source.name, source.why_off)
        schedule = config.schedule
        hours = schedule.prices_hours if source.kind is SourceKind.PRICES else schedule.scores_hours
        facts = [
            "the bundled starter" if source.on_starter else "",
            counted(source.rows, "row") if source.rows else "",
            f"dated {figures.day(source.as_of)}" if source.as_of else "",
        ]
        return self._feed(source.name, source.fetched_at, hours, source.last_error, facts)

    def _network(self, network: NetworkStatus, config: Config) -> Finding:
        if network.off_reason:
            return Finding(Grade.OFF, network.name, network.off_reason)
        hours = config.schedule.mentions_hours
        return self._feed(network.name, network.last_success, hours, network.last_error, [])

    def _feed(
        self, name: str, fetched: datetime | None, hours: float, error: str | None, facts: list[str]
    ) -> Finding:
        age = f"fetched {figures.ago(fetched, self.now)}" if fetched else "not fetched yet"
        grade = self._timeliness(fetched, hours) if fetched and not error else Grade.WARN
        problem = f"last error: {error}" if error else ""
        return Finding(grade, name, ", ".join(filter(None, [age, *facts, problem])))

    def _timeliness(self, last: datetime, hours: float) -> Grade:
        turns = (self.now - last) / timedelta(hours=1) / hours
        return Grade.OK if turns <= MISSED_TURNS else Grade.WARN


def _token(platform: Platform, token: str | None) -> Finding:
    name, variable, traits = platform.title(), f"{platform.upper()}_TOKEN", platform.traits
    if not token:
        return Finding(Grade.OFF, name, f"{variable} is not set")
    wrong = Finding(Grade.FAIL, name, f"{variable} is not a bot token. {traits.token_help}")
    if not re.fullmatch(traits.token_shape, token, re.ASCII):
        return wrong
    if platform is not Platform.DISCORD:
        return Finding(Grade.OK, name, "the token looks right")
    from bot.adapters.discord.invite import invite_link

    link = invite_link(token)
    return (
        Finding(Grade.OK, name, f"the token looks right. Invite the bot: {link}") if link else wrong
    )


def _require_sound(path: Path, connection: sqlite3.Connection) -> None:
    try:
        fault = inspection.fault(connection)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        fault = str(error)
    if fault and is_renewable(connection):
        raise StorageError(
            f"{path} is damaged, but only in what can be fetched again. Run: sharprank refresh"
        )
    if fault:
        raise DamagedError(path, fault)


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if each.exists())


def _require_writable(folder: Path) -> None:
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise UserError(f"{folder} is not a folder that this user can write to.")
