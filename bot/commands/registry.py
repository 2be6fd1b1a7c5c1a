"""Every command, in the order that menus and /help list them."""

from bot.commands.asking import ask_command
from bot.declaration import CommandTable
from bot.features.about import commands as about
from bot.features.admin import commands as admin
from bot.features.charts import commands as charts
from bot.features.local import commands as local
from bot.features.models import commands as models
from bot.features.nerfs import commands as nerfs
from bot.features.news import commands as news
from bot.features.outages import commands as outages
from bot.features.plans import commands as plans
from bot.features.prices import commands as prices
from bot.features.rankings import commands as rankings
from bot.features.votes import commands as votes

_MODULES = (
    *(rankings, models, prices, plans, local, charts),
    *(votes, nerfs, outages, news),
)
COMMANDS = CommandTable()
COMMANDS.add(ask_command(COMMANDS))
for _module in _MODULES:
    COMMANDS.add(*_module.COMMANDS)
COMMANDS.add(about.help_command(COMMANDS), *about.COMMANDS, *admin.COMMANDS)
