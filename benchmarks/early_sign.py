"""Simulate a small community, and count the drops that an early sign catches and imagines.

python -m benchmarks.early_sign [--runs N] [--years N] [--seed N] [--threshold X]

The threshold was chosen on seeds 101 and 102. Exits 1 if a row marked as a target misses it.
"""

import argparse
import sys
from bisect import bisect
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from benchmarks.nerf_detection import World
from bot.config.loading import load_config
from scoring.nerf.early_sign import AgedVote, sign_for
from scoring.nerf.settings import NerfSettings
from scoring.perception import Choice

VOTES_A_DAY = 5
DROP = 40
LOOK_HOURS = 3
WINDOW_HOURS = 30 * 24
LEAST_CAUGHT, MOST_FALSE = 0.85, 3

Cast = tuple[float, int, int, int]  # the hour, voter, community and choice


@dataclass(frozen=True)
class Community:
    people: int = 40
    level: float = 70
    leaning: float = 15  # the standard deviation of people's own levels
    normal_share: float = 0.4
    chats: int = 1
    past_days: int = 30
    is_target: bool = True

    def __str__(self) -> str:
        return (
            f"{self.people:>6} {self.chats:>5} {self.level:>5.0f} {self.leaning:>7.0f} "
            f"{self.normal_share:>6.0%} {self.past_days:>4}"
        )

    def votes(self, random: Generator, days: int, drop_at: float = np.inf) -> list[Cast]:
        """Some people vote far more often than others, but nobody twice in a day."""
        keenness = random.lognormal(0, 1, self.people)
        levels = self.level + random.normal(0, self.leaning, self.people)
        counts = random.poisson(VOTES_A_DAY, days).clip(max=self.people)
        draw = partial(random.choice, self.people, replace=False, p=keenness / keenness.sum())
        voters = np.concatenate([draw(count) for count in counts])
        hours = 24 * (np.repeat(np.arange(days), counts) + random.random(len(voters)))
        felt = levels[voters] - DROP * (hours >= drop_at)
        chances = World(1, self.level, self.normal_share).chances(felt)
        choices = random.multinomial(1, chances) @ list(Choice)
        columns = hours, voters, voters % self.chats, choices
        return sorted(zip(*(column.tolist() for column in columns), strict=True))


COMMUNITIES = (
    *(Community(level=level) for level in (60, 70, 80)),
    Community(people=15),
    Community(people=150),
    Community(leaning=25),
    Community(chats=3),
    Community(leaning=0, is_target=False),
    Community(normal_share=0.2, is_target=False),
    Community(past_days=7, is_target=False),
)


def signs(votes: list[Cast], start: float, hours: int, settings: NerfSettings) -> Iterator[bool]:
    """At each look, as a member of the first chat sees it. All chats are established."""
    chats = {community for _, _, community, _ in votes}
    for now in np.arange(start + LOOK_HOURS, start + hours + 1, LOOK_HOURS).tolist():
        seen = votes[bisect(votes, (now - WINDOW_HOURS,)) : bisect(votes, (now,))]
        aged = [AgedVote(now - hour, *rest) for hour, *rest in seen]
        yield sign_for(0, aged, chats, settings) is not None


def caught(community: Community, random: Generator, settings: NerfSettings) -> bool:
    drop_at = 24 * (community.past_days + random.random())
    votes = community.votes(random, community.past_days + 4, drop_at)
    return any(signs(votes, drop_at, 72, settings))


def false_signs(community: Community, random: Generator, settings: NerfSettings) -> int:
    """In one quiet year. A day without a sign ends one."""
    votes = community.votes(random, community.past_days + 365)
    shown = list(signs(votes, 24 * community.past_days, 365 * 24, settings))
    return int((np.diff(np.flatnonzero(shown), prepend=-np.inf) > 24 / LOOK_HOURS).sum())


def measure(
    community: Community, random: Generator, settings: NerfSettings, runs: int, years: int
) -> tuple[float, float]:
    return (
        sum(caught(community, random, settings) for _ in range(runs)) / runs,
        sum(false_signs(community, random, settings) for _ in range(years)) / years,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--years", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threshold", type=float)
    options = parser.parse_args()
    settings = load_config().nerf
    if options.threshold:
        settings = settings.model_copy(update={"early_threshold": options.threshold})
    randoms = np.random.default_rng(options.seed).spawn(len(COMMUNITIES))
    row = partial(measure, settings=settings, runs=options.runs, years=options.years)
    print("people chats level leaning Normal past  caught in 72 h  false a year")
    missed = False
    with ProcessPoolExecutor() as pool:
        rows = pool.map(row, COMMUNITIES, randoms)
        for community, (share, false) in zip(COMMUNITIES, rows, strict=True):
            met = share >= LEAST_CAUGHT and false <= MOST_FALSE
            missed |= community.is_target and not met
            outcome = "met" if met else "MISSED" if community.is_target else "below the target"
            print(f"{community} {share:>15.1%} {false:>13.2f}  {outcome}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
