"""Results that are kept for a while, to save working them out again."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable, Sequence
from operator import is_
from typing import Any, TypeVar, cast

Value = TypeVar("Value")


class Memo:
    """Holds at most so many results. The least recently used is forgotten."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: dict[Hashable, tuple[Sequence[object], Any]] = {}

    def get(
        self, key: Hashable, compute: Callable[[], Value], made_from: Sequence[object] = ()
    ) -> Value:
        """It is worked out again unless `made_from` holds the very same objects as last time."""
        known = self._known
        kept = known.pop(key, None)
        if kept is None or not all(map(is_, kept[0], made_from)):
            kept = made_from, compute()
        known[key] = kept
        if len(known) > self._most:
            del known[next(iter(known))]
        return cast("Value", kept[1])


class SharedWork:
    """Those who ask together wait for one result. It is kept until forgotten, unless it failed."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[Any]] = {}

    async def get(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, Value]]) -> Value:
        task = self._tasks.get(key)
        if task is None or (task.done() and task.exception()):
            task = self._tasks[key] = asyncio.create_task(work())
        return cast("Value", await asyncio.shield(task))

    def forget(self) -> None:
        self._tasks.clear()
