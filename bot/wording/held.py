"""How held data is described, to members and to owners."""

from typing import Any

from bot.wording import figures
from bot.wording.messages import say
from storage.source_holds import Hold, HoldKind


def what_is_held(hold: Hold) -> str:
    board = "" if hold.board == "prices" else f", {hold.board}"
    return f"{figures.source_name(hold.source)}{board}: {hold.detail}"


def until_when(hold: Hold) -> str:
    is_a_price = hold.kind is HoldKind.PRICE
    if hold.due is None and is_a_price:
        return say("The old price stays until a second source or an owner confirms it.")
    if hold.due is None:
        return say("The old figures stay until a second source or an owner confirms it.")
    due = f"{figures.day(hold.due.date())}, {hold.due:%H:%M} UTC"
    if is_a_price:
        return say(
            "The old price stays until a second source or an owner confirms it, "
            "or it lasts to {due}.",
            due=due,
        )
    return say(
        "The old figures stay until a second source or an owner confirms it, or it lasts to {due}.",
        due=due,
    )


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
