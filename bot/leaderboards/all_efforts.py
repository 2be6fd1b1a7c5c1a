"""A snapshot scored again with each effort as its own entry. Few ask, so it is done on request."""

import asyncio
from functools import partial

from bot.child.parent import Reporter, run_in_child
from bot.config.model import Config
from bot.leaderboards import encoding
from bot.leaderboards.snapshot import Scored, Snapshot
from scoring.catalogue.efforts import with_all_efforts
from scoring.catalogue.entries import Catalogue
from scoring.standings import Standings, compute_standings

# Someone is waiting for the answer.
PATIENCE_MINUTES = 2.0


async def score_all_efforts(snapshot: Snapshot, *, in_process: bool) -> Scored:
    if in_process:
        return await asyncio.to_thread(_score, snapshot.catalogue, snapshot.config)
    unscored = await asyncio.to_thread(encoding.encode, Scored(snapshot.catalogue, Standings()))
    work = partial(_score_encoded, unscored, snapshot.config)
    return await encoding.decode(await run_in_child(work, PATIENCE_MINUTES))


async def _score_encoded(unscored: bytes, config: Config, _: Reporter) -> bytes:
    return encoding.encode(_score((await encoding.decode(unscored)).catalogue, config))


def _score(catalogue: Catalogue, config: Config) -> Scored:
    catalogue = with_all_efforts(catalogue, config.catalogue)
    return Scored(catalogue, compute_standings(catalogue, config.ranking))
