"""For `doctor`: whether members would get answers that they can use."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.leaderboards.publishing import preview_scores
from bot.leaderboards.snapshot import Scored
from bot.ops.findings import Finding, Findings, Grade
from bot.sources.integrity import damage_line, is_sound
from bot.sources.status import SourceStatus, source_statuses, summarise
from bot.sources.switches import enabled_sources
from bot.wording import figures
from bot.wording.held import what_is_held
from scoring.methods.settings import OVERALL
from scoring.ranking import NO_VOTES, rank
from storage import snapshots, source_boards
from storage.database import Database

LEADING_MODELS = 10
# One or two of the leaders are usually previews that nobody sells.
UNPRICED_LEADERS = 2


async def data_findings(
    path: Path, config: Config, secrets: Secrets, now: datetime
) -> list[Finding]:
    found = []
    async with Database.open(path) as database:
        stored = await source_boards.contents(database, enabled_sources(config, secrets))
        if damaged := [board for board, content in stored if not is_sound(board, content)]:
            found.append(Finding(Grade.FAIL, "stored sources", damage_line(damaged)))
        if await snapshots.is_damaged(database):
            found.append(Finding(Grade.WARN, "cached scores", snapshots.DAMAGED))
        # Scoring would only meet the same damage again.
        if not found:
            found += _unpriced(await preview_scores(database, config, secrets), config)
        sources = await source_statuses(database, config, secrets)
    return [*found, *_held(sources), *_stale(sources, config, now)]


def _held(sources: Sequence[SourceStatus]) -> Findings:
    if lines := [what_is_held(hold) for source in sources for hold in source.held]:
        yield Finding(Grade.WARN, "held data", f"{summarise(lines)}. See: sharprank admin held")


def _stale(sources: Sequence[SourceStatus], config: Config, now: datetime) -> Findings:
    stale = [source for source in sources if source.is_stale(now.date(), config)]
    if stale:
        names = ", ".join(f"{source.name} ({figures.day(source.as_of)})" for source in stale)
        remedy = "Run sharprank refresh, or switch off a source that is no longer updated"
        yield Finding(Grade.WARN, "stale data", f"members see these as stale: {names}. {remedy}")


def _unpriced(scored: Scored, config: Config) -> Findings:
    catalogue = scored.catalogue
    rows = rank(scored.standings, catalogue, config.ranking, OVERALL, "ability", NO_VOTES, 0).rows
    leaders = [catalogue.models[row.model] for row in rows[:LEADING_MODELS]]
    if names := [model.name for model in leaders if not figures.listed_price(model)]:
        is_usual = len(names) <= UNPRICED_LEADERS and figures.listed_price(leaders[0])
        detail = f"{len(names)} of the {len(leaders)} leading models have no price: "
        remedy = "" if is_usual else ". Run sharprank refresh, and check the price sources"
        yield Finding(
            Grade.OK if is_usual else Grade.WARN, "prices", detail + ", ".join(names) + remedy
        )
