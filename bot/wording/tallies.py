"""Votes and voters in few characters."""

from bot.languages import numeral
from bot.wording.figures import DOT
from bot.wording.messages import say, say_count
from scoring.advice.week import Trend
from scoring.perception import Choice, Tally

MARKS = {Choice.SHARP: "🔥", Choice.NORMAL: "😐", Choice.NERFED: "👎"}


def marks(votes: Tally) -> str:
    return DOT.join(
        numeral(f"{mark} {count:,}") for mark, count in zip(MARKS.values(), votes, strict=True)
    )


def people(count: int) -> str:
    return say_count("{count} person", "{count} people", count)


def vote_count(count: int) -> str:
    return say_count("{count} vote", "{count} votes", count)


def against_last_week(trend: Trend | None) -> str:
    return {
        "down": say("down on last week"),
        "up": say("up on last week"),
        "level": say("as last week"),
        None: "",
    }[trend]
