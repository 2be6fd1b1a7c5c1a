"""Which ranking someone asked for, and the rows that answer it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.alerts.words import NoSenseError, UnclearError, board_words, nearest, plain, quoted, take
from bot.chat.origin import Origin
from bot.chat.reply import Button
from bot.commands.reading.filters import Filters, take_filters
from bot.commands.reading.lineups import maker_words
from bot.commands.writing import fitting
from bot.errors import UserError
from bot.services import Services
from bot.views.paging import take_page
from scoring.catalogue.entries import Catalogue
from scoring.ranking import COLLAPSING_BOARDS, boards, methods_of
from scoring.rows import Ranking, Row, rows_where
from storage.chat_settings import ChatSettings

METHOD_WORDS = {
    "ability": "ability",
    "weighted": "weighted",
    "zscore": "zscore",
    "z-score": "zscore",
}
DETAILS = "details"
_SWITCHES = {"here", "legacy", "all-efforts", DETAILS}
_FILLER = {"", *"a ai an and api at best by for from in llm llms model models on the with".split()}  # noqa: SIM905
# Phones turn two hyphens into a dash.
_DASHES = re.compile(r"(?<!\S)[-–—]+(?![\d.$])")
_CHEAP = {"cheap", "cheapest"}
_LIMIT = re.compile(r"(?<!\S)(?:top|limit) ?([0-9]{1,9})(?!\S)")


@dataclass(frozen=True)
class RankQuery:
    board: str
    method: str
    filters: Filters
    switches: frozenset[str] = frozenset()
    limit: int | None = None
    page: int | None = None

    def words(self) -> str:
        """This query as it could be typed, without the page."""
        method = [self.method] if self.method != self.board else []
        limit = [f"top {self.limit}"] if self.limit else []
        parts = [self.board, *method, *self.filters.phrases(), *sorted(self.switches), *limit]
        return " ".join(parts)

    def switched(self, switch: str, *, on: bool) -> "RankQuery":
        return replace(self, switches=self.switches | {switch} if on else self.switches - {switch})


@dataclass(frozen=True)
class Listing:
    """A ranking after filters. A row's place is its position here, not its `rank`."""

    ranking: Ranking
    catalogue: Catalogue
    rows: Sequence[Row]
    collapsed: Sequence[Row] = ()


async def read_query(services: Services, text: str, origin: Origin, command: str) -> RankQuery:
    """`command` is what the "did you mean" buttons run."""
    chat = await services.chats.settings(origin.community)
    return services.rankings.remembered(
        ("query", command, text, chat.board, chat.method),
        lambda: _read_query(services, text, chat, command),
    )


def _read_query(services: Services, text: str, chat: ChatSettings, command: str) -> RankQuery:
    settings = services.config.ranking
    names = board_words(settings)
    page, rest = take_page(_hyphenated(_DASHES.sub("", text.casefold()), {*names, *_SWITCHES}))
    limit = int(match[1]) if (match := _LIMIT.search(rest)) else None
    if limit == 0:
        raise UserError("The limit must be at least 1.")
    reserved = {*names, *METHOD_WORDS, *_SWITCHES, *_FILLER} - _CHEAP
    filters, rest = take_filters(services.snapshot, _LIMIT.sub("", rest), reserved)
    board, filters, rest = _take_board(services, rest, filters)
    if not board and filters.said_cheap and not filters.machine and command != "pick":
        board, filters = names.get("cheap"), replace(filters, max_price=None, price_side="blended")
    method, rest = take(rest, METHOD_WORDS, "method")
    words = [plain(word) for word in rest.split()]
    if unknown := next((word for word in words if word not in reserved), None):
        raise _unknown_word(services, unknown, f"{command} {text.casefold()}")
    # A chat's default may name a task that the operator has since removed.
    board = board or names.get(chat.board or "") or boards(settings)[0]
    available = methods_of(board, settings)
    if method and method not in available:
        offer = f"Use {' or '.join(available)}." if len(available) > 1 else "Leave the method out."
        raise UserError(f"The {board} board has no {method} method. {offer}")
    method = method or (chat.method if chat.method in available else None) or available[0]
    return RankQuery(board, method, filters, frozenset(words) & _SWITCHES, limit, page)


def _hyphenated(text: str, known: set[str]) -> str:
    """ "long context" is the one word "long-context"."""
    words: list[str] = []
    for word in text.split():
        if words and f"{words[-1]}-{plain(word)}" in known:
            words[-1] += f"-{word}"
        else:
            words.append(word)
    return " ".join(words)


def _take_board(services: Services, text: str, filters: Filters) -> tuple[str | None, Filters, str]:
    """Beside another task, vision and long context are limits. Alone, a limit implies its task."""
    names = board_words(services.config.ranking)
    tasks = {word: name for word, name in names.items() if word not in _FILLER}
    named = {tasks.get(plain(word)) for word in text.split()} - {None}
    limits = {
        "long-context": {"min_context": filters.min_context or services.config.advice.long_context},
        "vision": {"images": True},
    }
    for board, limit in limits.items():
        if board in named and len(named) > 1:
            named.remove(board)
            filters = replace(filters, **limit)  # type: ignore[arg-type]
            text = " ".join(word for word in text.split() if tasks.get(plain(word)) != board)
    chosen, text = take(text, tasks, "board")
    chosen = chosen or names.get("agents" if filters.tools else "vision" if filters.images else "")
    if chosen is None:  # "best" names a board only when no other word does.
        chosen, text = take(text, names, "board")
    return chosen, filters, text


async def list_rows(services: Services, query: RankQuery) -> Listing:
    services.rankings.check_shown(query.board)
    rankings, catalogue = services.rankings, services.snapshot.catalogue
    scored = await rankings.all_efforts() if "all-efforts" in query.switches else None
    if "here" in query.switches:
        ranking = rankings.under(await rankings.heard_here(), query.board, query.method, scored)
    elif scored:
        ranking = rankings.under(rankings.heard(), query.board, query.method, scored)
    else:
        ranking = rankings.get(query.board, query.method)
    catalogue = scored.catalogue if scored else catalogue
    rows: Sequence[Row] = ranking.rows
    if query.filters:
        rows = rows_where(rows, admitted(services, query.filters, catalogue).__contains__)
    if query.board in COLLAPSING_BOARDS and "legacy" not in query.switches:
        current = rows_where(rows, lambda id_: not catalogue.models[id_].legacy)
        legacy = rows_where(rows, lambda id_: catalogue.models[id_].legacy)
        return Listing(ranking, catalogue, current, legacy)
    return Listing(ranking, catalogue, rows)


def admitted(services: Services, filters: Filters, catalogue: Catalogue) -> frozenset[str]:
    """The ids of the models within the limits."""

    def find() -> frozenset[str]:
        machine, context = filters.machine, filters.min_context
        return frozenset(
            model.id
            for model in catalogue.models.values()
            if filters.admits(model, services.config.ranking)
            if not machine or fitting.admits(services, model, machine, context)
        )

    return services.rankings.remembered(("admitted", filters, id(catalogue)), find)


def _unknown_word(services: Services, word: str, line: str) -> UnclearError:
    settings = services.config.ranking
    names = board_words(settings)
    similar = nearest(word, {*names, *METHOD_WORDS, *_SWITCHES, "open", "local", "tools"})
    makers = {w: maker for w, maker in maker_words(services.snapshot).items() if w[0] == word[0]}
    similar = similar or nearest(word, makers, limit=1)
    near = list(dict.fromkeys(names.get(found, found) for found in similar))
    hint = (
        f"Did you mean {' or '.join(near)}?" if near else f"Boards: {', '.join(boards(settings))}."
    )
    choices = [Button(found, line.replace(f" {word}", f" {found}", 1)) for found in near]
    error = UnclearError if near else NoSenseError
    return error(f"{quoted(word)} is not a board, a method or a filter. {hint}", choices)
