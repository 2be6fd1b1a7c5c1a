"""Every command, in the order that menus and /help list them."""

from bot.commands.admin import (
    backup,
    ban,
    check_in,
    communities,
    digest,
    moderation,
    owner,
    reports,
    settings,
    setup,
    void,
    watch,
)
from bot.commands.asking import ask_command
from bot.commands.member import (
    changes,
    cost,
    fits,
    follow,
    guide,
    method,
    myvotes,
    nerfed,
    new,
    pick,
    price,
    privacy,
    rank,
    sources,
    status,
    vote,
    week,
    why,
)
from bot.declaration import CommandTable
from bot.features.charts import commands as charts
from bot.features.models import commands as models

_MODULES = (
    *(rank, pick, why, models, price, cost, fits, charts),
    *(vote, myvotes, nerfed, week, follow, status, new, changes, method, sources, guide, privacy),
    *(setup, settings, watch, digest, check_in, moderation, ban, void, reports),
    *(owner, communities, backup),
)
COMMANDS = CommandTable()
COMMANDS.add(ask_command(COMMANDS))
for _module in _MODULES:
    COMMANDS.add(*_module.COMMANDS)
