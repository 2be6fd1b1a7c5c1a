"""Bridges the handlers that still take text. It goes with the last of them."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

from bot import declaration
from bot.chat.origin import Origin
from bot.chat.reply import Reply
from bot.declaration import Access, Argument, Kind
from bot.language.terms import Terms
from bot.queries import about, charts, local, models, news, prices, rankings, votes
from bot.queries.query import Part, Query
from bot.services import Services

__all__ = ["Access", "Argument", "Command", "Kind", "Request"]

_TYPED = {
    kind.command: kind
    for module in (about, charts, local, models, news, prices, rankings, votes)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Query) and hasattr(kind, "command")
}


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    origin: Origin


@dataclass(frozen=True)
class _TextQuery(Query):
    text: str

    @classmethod
    def read(cls, terms: Terms) -> Self:
        terms.take_rest()
        return cls(terms.typed)

    def parts(self) -> Iterable[Part]:
        return (self.text,)


def Command(  # noqa: N802
    name: str,
    summary: str,
    handler: Callable[[Services, Request], Awaitable[Reply]],
    *more: Any,
    **options: Any,
) -> declaration.Command[Any]:
    async def on_text(services: Services, query: Query, origin: Origin) -> Reply:
        text = query.line(services.snapshot.on_a_button).removeprefix(name).strip()
        return await handler(services, Request(text, origin))

    kind = _TYPED.get(name) or type("TextQuery", (_TextQuery,), {"command": name})
    return declaration.Command(kind, summary, on_text, *more, **options)
