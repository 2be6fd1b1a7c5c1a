"""Turn what is stored into a snapshot, scoring again only if an input changed."""

import asyncio
import functools
import hashlib
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError

import scoring
from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.leaderboards import cache
from bot.leaderboards.snapshot import Scored, Snapshot
from bot.sources.evidence import damaged_boards, evidence_fingerprint, evidence_times, load_evidence
from bot.sources.integrity import damage_line
from bot.voting.ballot_box import BallotBox
from scoring.catalogue.entries import Catalogue
from scoring.records import Evidence
from scoring.standings import compute_standings
from storage import hub_counts, models
from storage.database import Database
from storage.errors import DamagedError, StorageError
from storage.renewal import renew_damaged

log = logging.getLogger(__name__)

# Scores somewhere else what is stored, and gives its snapshot's fingerprint too.
Scorer = Callable[[Config], Awaitable[tuple[str, Scored]]]


class _Inputs(NamedTuple):
    key: str  # a digest of all that decides the scores
    times: list[datetime]  # when each part of the evidence was last seen


async def _inputs(
    database: Database, config: Config, secrets: Secrets, aliases: Mapping[str, str]
) -> _Inputs:
    key = _digest(
        scoring_code_digest(),
        await evidence_fingerprint(database, config, secrets, with_times=False),
        config.model_dump_json(include={"catalogue", "ranking", "benchmarks"}),
        aliases,
    )
    return _Inputs(key, await evidence_times(database, config, secrets))


async def make_snapshot(
    database: Database,
    config: Config,
    secrets: Secrets,
    ballot_box: BallotBox,
    current: Snapshot | None = None,
    scorer: Scorer | None = None,
) -> Snapshot:
    """With no `scorer`, what the cache lacks is scored in this process."""
    make = functools.partial(_make, database, config, secrets, ballot_box, current, scorer)
    try:
        return await make()
    except DamagedError:
        if not await asyncio.to_thread(renew_damaged, database.path):
            raise
        return await make()


async def _make(
    database: Database,
    config: Config,
    secrets: Secrets,
    ballot_box: BallotBox,
    current: Snapshot | None,
    scorer: Scorer | None,
) -> Snapshot:
    inputs = await _inputs(database, config, secrets, await models.aliases(database))
    hub = await hub_counts.figures(database)
    fingerprint = _digest(inputs, hub)
    if current and current.fingerprint == fingerprint and current.config is config:
        return current
    if not current and (damaged := await damaged_boards(database, config, secrets)):
        log.warning(damage_line(damaged))
    scored = await cache.load(database, *inputs)
    if scored is None and scorer:
        fingerprint, scored = await scorer(config)
    elif scored is None:
        saved_for, scored = await _score_and_save(database, config, secrets, ballot_box)
        # No fingerprint, so that the next attempt numbers the new models.
        fingerprint = _digest(saved_for, hub) if saved_for else ""
    return Snapshot(config, fingerprint, scored, await models.load(database), hub)


async def _score_and_save(
    database: Database, config: Config, secrets: Secrets, ballot_box: BallotBox
) -> tuple[_Inputs | None, Scored]:
    """The inputs are None if the scores could not be saved."""
    aliases = await models.aliases(database)
    inputs = await _inputs(database, config, secrets, aliases)
    scored = seen_again = await cache.load_seen_again(database, *inputs)
    if scored is None:
        evidence = await load_evidence(database, config, secrets)
        # Loading may set a damaged board aside, and another process may store meanwhile.
        while (latest := await _inputs(database, config, secrets, aliases)) != inputs:
            inputs = latest
            evidence = await load_evidence(database, config, secrets)
        scored = await asyncio.to_thread(_score, evidence, config, aliases)
    try:
        if not seen_again:
            await _register(database, ballot_box, scored.catalogue, config, aliases)
        await cache.save(database, *inputs, scored)
    except StorageError as error:
        if isinstance(error, DamagedError) and await asyncio.to_thread(
            renew_damaged, database.path
        ):
            return await _score_and_save(database, config, secrets, ballot_box)
        log.warning("Serving scores that could not be saved. %s", error)
        return None, scored
    return inputs, scored


async def last_snapshot(database: Database, config: Config) -> Snapshot | None:
    """The scores that were saved last, for a start at which no new ones can be had."""
    stored, hub = await models.load(database), await hub_counts.figures(database)
    with suppress(DecodeError):  # an earlier release saved them
        if scored := await cache.load_last(database):
            return Snapshot(config, "", scored, stored, hub)
    return None


async def preview_scores(database: Database, config: Config, secrets: Secrets) -> Scored:
    """What would be served, without saving it or numbering a model."""
    aliases = await models.aliases(database)
    cached = await cache.load(database, *await _inputs(database, config, secrets, aliases))
    return cached or _score(await load_evidence(database, config, secrets), config, aliases)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _score(evidence: Evidence, config: Config, aliases: Mapping[str, str]) -> Scored:
    from scoring.catalogue.build import build_catalogue

    catalogue = build_catalogue(evidence, config.catalogue, aliases)
    return Scored(catalogue, compute_standings(catalogue, config.ranking))


async def _register(
    database: Database,
    ballot_box: BallotBox,
    catalogue: Catalogue,
    config: Config,
    aliases: Mapping[str, str],
) -> None:
    """Number new models, merge renamed ones, and part those that stand alone again."""
    from scoring.identity.succession import successors

    stored = await models.load(database)
    known = {model.id: model.name for model in stored}
    renamed = await asyncio.to_thread(successors, known, catalogue, config.catalogue, aliases)
    names = {model.id: model.name for model in catalogue.models.values()}
    async with ballot_box.change() as transaction:
        await models.register(transaction, names, renamed)
    if await models.load(database) != stored:
        await ballot_box.reload()  # for the mentions
        await ballot_box.settle()  # a vote that comes back may have expired


@functools.cache
def scoring_code_digest() -> str:
    """So that an upgrade never serves figures that older code computed."""
    digest = hashlib.sha256()
    for file in sorted(Path(scoring.__file__).parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()
