"""Simulate voters, and count what the nerf test and a naive rule catch and imagine.

python -m benchmarks.nerf_detection [--runs N] [--years N] [--seed N] [--config FILE]
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from bot.config.loading import load_config
from scoring.nerf.assessment import Finding, Verdict
from scoring.nerf.detection import assess
from scoring.nerf.people import Turnout, agreeing_choices, backed_by_people
from scoring.nerf.settings import NerfSettings
from scoring.nerf.small_communities import SCORES, Ints
from scoring.perception import Choice

VOTES_A_DAY = 30
LOOKS_A_DAY = 8
DROP = 20
MOB = 200
NO_MENTIONS = np.zeros((0, 5), dtype=np.int64)
# A world's own communities. Groups that a mob makes come after them.
ESTABLISHED = frozenset(range(5))
ANY_DAY = date(2026, 1, 1)


@dataclass(frozen=True)
class World:
    communities: int
    level: float
    normal_share: float = 0.4

    def __str__(self) -> str:
        return f"{self.communities:>11} {self.level:>5.0f} {self.normal_share:>6.0%}"

    def chances(self, levels: np.ndarray) -> np.ndarray:
        """Of Sharp, Normal and Nerfed, such that the mean vote is the level."""
        mean = np.clip(levels / 100, 0, 1)
        normal = np.minimum(self.normal_share, 2 * np.minimum(mean, 1 - mean))
        return np.stack([mean - normal / 2, normal, 1 - mean - normal / 2], axis=-1).clip(0)

    def votes(self, random: Generator, change: np.ndarray) -> Ints:
        """By look, community and choice. `change` is added to each look's level."""
        taste = np.linspace(-8, 8, self.communities) if self.communities > 1 else 0
        levels = np.broadcast_to(self.level + taste + change, (len(change), self.communities))
        cast = random.poisson(VOTES_A_DAY / LOOKS_A_DAY / self.communities, levels.shape)
        return random.multinomial(cast, self.chances(levels))


WORLDS = (
    *(World(communities, level) for communities in (1, 5) for level in (45, 60, 80)),
    World(5, 60, normal_share=0.2),
)


def turnout(finding: Finding) -> Turnout:
    low, high = agreeing_choices(finding)
    votes = zip(Choice, finding.recent, strict=True)
    return Turnout(finding.recent.total, sum(n for choice, n in votes if low < choice < high))


def alarms(votes: Ints, looks: range, settings: NerfSettings) -> Iterator[tuple[Verdict, bool]]:
    """At each look: our verdict, and whether the 3-day mean is 10 below that of the days before."""
    communities = votes.shape[1]
    for look in looks:
        first = (look // LOOKS_A_DAY - settings.days + 1) * LOOKS_A_DAY
        seen = votes[first : look + 1]
        daily = np.add.reduceat(seen, np.arange(0, len(seen), LOOKS_A_DAY))[::-1]
        age, community = np.indices(daily.shape[:2]).reshape(2, -1)
        rows = np.column_stack([community, age, daily.reshape(-1, 3)])
        found = assess(rows, NO_MENTIONS, ESTABLISHED, ANY_DAY, settings)
        # Every vote here is another person's.
        findings = {None: found, **found.local, **found.steady}
        found = backed_by_people(found, {n: turnout(f) for n, f in findings.items()}, settings)
        verdict = found.local[0].verdict if communities == 1 and found.local else found.verdict
        before, recent = (
            (part @ SCORES).sum() / part.sum() for part in np.split(seen, [-3 * LOOKS_A_DAY])
        )
        yield verdict, recent <= before - 10


def after_event(
    world: World, random: Generator, settings: NerfSettings, days: int, change: np.ndarray
) -> tuple[Ints, range]:
    """Quiet weeks, then `change` from a random time of day. Also the looks that follow it."""
    start = settings.days * LOOKS_A_DAY + random.integers(LOOKS_A_DAY)
    looks = range(start, start + days * LOOKS_A_DAY)
    begun = np.arange(looks.stop)[:, None] >= start
    return world.votes(random, begun * change), looks


def caught(votes: Ints, looks: range, settings: NerfSettings) -> tuple[bool, bool]:
    ours = naive = False
    # Latest first, since that is where an alarm is likeliest.
    for verdict, fell in alarms(votes, looks[::-1], settings):
        ours, naive = ours or verdict is Verdict.NERFED, naive or fell
        if ours and naive:
            break
    return ours, naive


def false_alarms(world: World, random: Generator, settings: NerfSettings, years: int) -> np.ndarray:
    """Per year: false Nerfed, false Sharper, naive. A day without one ends an alarm."""
    looks = range(settings.days * LOOKS_A_DAY, (settings.days + 365 * years) * LOOKS_A_DAY)
    votes = world.votes(random, np.zeros((looks.stop, 1)))
    raised = np.array(
        [
            (verdict is Verdict.NERFED, verdict is Verdict.SHARPER, fell)
            for verdict, fell in alarms(votes, looks, settings)
        ]
    )
    gaps = (np.diff(np.flatnonzero(kind), prepend=-np.inf) for kind in raised.T)
    return np.array([(gap > LOOKS_A_DAY).sum() for gap in gaps]) / years


def disturbances(random: Generator, settings: NerfSettings) -> dict[str, tuple[Ints, range]]:
    """One week, as it was and with things that must not raise a global alarm."""
    world = World(5, 60)
    quiet, looks = after_event(world, random, settings, 7, np.zeros(1))
    at_once, spread = quiet.copy(), quiet.copy()
    at_once[looks.start, 0, 2] += MOB
    spread[looks.start :, 0, 2] += random.multinomial(MOB, [1 / len(looks)] * len(looks))
    groups = np.zeros_like(quiet)
    groups[looks.start :: LOOKS_A_DAY, :, 2] = MOB // world.communities
    return {
        "nothing": (quiet, looks),
        f"{MOB} accounts at once, one community": (at_once, looks),
        f"{MOB} accounts over a week, one community": (spread, looks),
        f"{MOB} accounts daily, five new groups": (np.hstack([quiet, groups]), looks),
        "one community sours by 40": after_event(
            world, random, settings, 7, np.array([0, 0, -40, 0, 0])
        ),
    }


def table_row(
    world: World, random: Generator, settings: NerfSettings, runs: int, years: int
) -> str:
    drops = (after_event(world, random, settings, 3, np.array([-DROP])) for _ in range(runs))
    ours, naive = np.mean([caught(*drop, settings) for drop in drops], axis=0)
    nerfed, sharper, imagined = false_alarms(world, random, settings, years)
    return f"{world} {ours:>8.1%} {naive:>6.1%} {nerfed:>8.2f} {sharper:>8.2f} {imagined:>6.1f}"


def disturbed_week(random: Generator, settings: NerfSettings) -> dict[str, tuple[bool, bool]]:
    return {name: caught(*week, settings) for name, week in disturbances(random, settings).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--years", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--config", type=Path)
    options = parser.parse_args()
    settings, random = load_config(options.config).nerf, np.random.default_rng(options.seed)

    print(f"{'':24}   caught in 72 h   false alarms per model-year")
    print("communities level Normal     ours  naive   nerfed  sharper  naive", flush=True)
    with ProcessPoolExecutor() as pool:
        measure = partial(table_row, settings=settings, runs=options.runs, years=options.years)
        for row in pool.map(measure, WORLDS, random.spawn(len(WORLDS))):
            print(row, flush=True)
        week = partial(disturbed_week, settings=settings)
        weeks = list(pool.map(week, random.spawn(max(options.runs // 10, 1))))
    print(f"\n{'Weeks with a global alarm, of ' + str(len(weeks)):42} ours  naive")
    for name in weeks[0]:
        ours, naive = np.sum([week[name] for week in weeks], axis=0)
        print(f"{name:42} {ours:>4} {naive:>6}")


if __name__ == "__main__":
    main()
