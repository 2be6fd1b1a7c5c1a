"""A burst: many people cast their first vote in a chat at once."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import median
from typing import NamedTuple

HOUR, DAY = 3_600, 86_400
FEWEST_NEWCOMERS = 10
# A slow burst shows only in a longer span.
SPANS = (HOUR, 6 * HOUR, DAY)
# A day's newcomers must be this many times the chat's usual number.
UNUSUAL = 3
# Where the bot is new, everyone is a newcomer.
FEWEST_REGULARS, LEAST_PAST = 3, 3 * DAY
# A burst is over after a pause of this many of its usual gaps.
GAPS, SHORTEST_PAUSE = 10, 600


class Burst(NamedTuple):
    """In Unix seconds."""

    first_at: int
    last_at: int
    pause: int

    def continued_by(self, arrivals: Sequence[int]) -> "Burst":
        last_at = self.last_at
        for moment in arrivals:
            if last_at < moment <= last_at + self.pause:
                last_at = moment
        return self._replace(last_at=last_at)


def find_burst(arrivals: Sequence[int], now: int) -> Burst | None:
    """`arrivals` are the times of people's first votes in one chat, in order."""
    for span in SPANS:
        regulars = bisect_right(arrivals, now - span)
        recent = arrivals[regulars:]
        if not recent or regulars < FEWEST_REGULARS or recent[0] - arrivals[0] < LEAST_PAST:
            continue
        usual = regulars * DAY / (recent[0] - arrivals[0])
        # People come in bunches, so an hour may bring much of a day's number.
        needed = max(FEWEST_NEWCOMERS, UNUSUAL * usual * sqrt(span / DAY))
        if len(recent) >= needed:
            return _without_passers_by(recent, needed, span)
    return None


def _without_passers_by(recent: Sequence[int], needed: float, span: int) -> Burst:
    longest_pause = max(SHORTEST_PAUSE, round(span * GAPS / 2 / needed))
    gap = median(later - earlier for earlier, later in pairwise(recent))
    pause = min(max(SHORTEST_PAUSE, round(GAPS * gap)), longest_pause)
    runs = [[recent[0]]]
    for earlier, later in pairwise(recent):
        if later - earlier > pause:
            runs.append([])
        runs[-1].append(later)
    run = max(runs, key=len)
    if len(run) < FEWEST_NEWCOMERS:  # They come in small waves.
        return Burst(recent[0], recent[-1], longest_pause)
    return Burst(run[0], run[-1], pause)
