"""How held data is described, to members and to owners."""

from typing import Any

from bot.wording import figures
from storage.source_holds import Hold, HoldKind


def what_is_held(hold: Hold) -> str:
    board = "" if hold.board == "prices" else f", {hold.board}"
    return f"{figures.source_name(hold.source)}{board}: {hold.detail}"


def until_when(hold: Hold) -> str:
    kept = "price stays" if hold.kind is HoldKind.PRICE else "figures stay"
    if hold.due is None:
        return f"The old {kept} until a second source or an owner confirms it."
    due = f"{figures.day(hold.due.date())}, {hold.due:%H:%M} UTC"
    return f"The old {kept} until a second source or an owner confirms it, or it lasts to {due}."


def held_data(hold: Hold) -> dict[str, Any]:
    return {
        "number": hold.number,
        "source": hold.source,
        "board": hold.board,
        "kind": hold.kind,
        "detail": hold.detail,
        "since": hold.since,
        "until": hold.due,
    }
