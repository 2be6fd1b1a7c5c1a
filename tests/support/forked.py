"""Starts the real program without paying for its imports each time."""

import multiprocessing
import os
import sys
from functools import partial

from bot.cli import options
from bot.cli.main import main

_SLOW_IMPORTS = [
    *("bot.app", "bot.adapters.telegram.adapter", "bot.ops.folder_lock", "bot.sources.refresh"),
    *("arro3.io", "httpcore", "anyio._backends._asyncio", "rapidfuzz", "bot.scheduling.sizing"),
    *("scoring.catalogue.build", "scoring.methods.ability_fit"),
]


def start(installation, log, *arguments):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, *_SLOW_IMPORTS])
    folder = installation.data_dir.parent
    process = context.Process(target=_run, args=(folder, installation.variables(), log, arguments))
    process.start()
    return process


def _run(folder, variables, log, arguments):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    sys.argv = ["sharprank", *map(str, arguments)]
    # A child would pay for the imports again, and a kill is meant for whoever is writing.
    options.Setup = partial(options.Setup, in_process=True)
    main()
