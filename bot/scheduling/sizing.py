"""After a refresh, look up the sizes and designs that the new catalogue still lacks."""

import logging

import httpx

from bot.services import Services
from bot.sources.fetcher import Fetcher
from bot.sources.sizes import huggingface
from bot.sources.sizes.bundled import bundled_shapes
from scoring.methods.settings import OVERALL
from scoring.sizes import repositories
from storage.errors import StorageError
from storage.hub_counts import COUNTS, SHAPES

log = logging.getLogger(__name__)


async def fill_in_sizes(services: Services, client: httpx.AsyncClient) -> None:
    snapshot, config = services.snapshot, services.config
    if not config.local.huggingface.enabled:
        return
    models = snapshot.catalogue.models
    best_first = [row.model for row in services.rankings.get(OVERALL, "ability").rows]
    ordered = [models[key] for key in dict.fromkeys([*best_first, *models])]
    unsized = [m for m in ordered if m.open_weights and m.id not in snapshot.sizes]
    unshaped = [m for m in ordered if m.open_weights and m.id not in bundled_shapes()]
    from_mirror = services.setup.mirror is not None
    fetcher = Fetcher(
        huggingface.SOURCE,
        client,
        services.database,
        services.clock,
        config.sources.http,
        from_mirror,
    )
    try:
        found = [
            await huggingface.ask_the_hub(
                fetcher, config.local.huggingface, map(repositories, wanted), kind
            )
            for kind, wanted in ((COUNTS, unsized), (SHAPES, unshaped))
        ]
        if any(found):
            await services.publish()
    except StorageError as error:
        log.warning("Sizes are left for the next refresh. %s", error)
