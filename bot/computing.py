"""The thread for the serving process's long computations."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

# One, since more would only take the GIL from the event loop in turns, and each thread keeps
# as much memory as its largest computation needed.
_THREAD = ThreadPoolExecutor(1, "computing")


async def compute(
    work: Callable[Arguments, Value], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Value:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_THREAD, partial(work, *arguments, **named))
