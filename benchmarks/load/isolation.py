"""Each measurement gets a fresh process, since a larger heap means longer pauses."""

import asyncio
import multiprocessing
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from typing import TypeVar

from benchmarks.load.figures import Figure
from benchmarks.load.world import World
from tests.support.process import ROOT

Result = TypeVar("Result")

_BUILD = """
import asyncio, pathlib, sys
from benchmarks.load.world import World
asyncio.run(World(*map(pathlib.Path, sys.argv[1:3]), *map(int, sys.argv[3:]), 1).build())
"""


def apart(work: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def build(world: World) -> None:
    """With the baseline's code, if there is one: this code opens its data, but not the reverse."""
    arguments = map(str, (world.folder, world.mirror, world.votes, world.communities))
    subprocess.run(
        [sys.executable, "-c", _BUILD, *arguments], cwd=world.baseline or ROOT, check=True
    )


def measure(name: str, world: World) -> list[Figure]:
    return asyncio.run(import_module(f"benchmarks.load.{name}").measure(world))
