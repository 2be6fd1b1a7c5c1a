"""The sequential test: a CUSUM for a shift of unknown size from an estimated baseline.

Every day is tried as the first of a shift, and the clearest wins (a generalised likelihood ratio).
Nothing is carried between calls, so a voided vote leaves no trace.
"""

from collections.abc import Callable, Set
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

import numpy as np

from scoring.nerf import evidence
from scoring.nerf.agreement import FEWEST_COMMUNITIES, Course, agree_on_shift
from scoring.nerf.assessment import Assessment, Finding, Verdict
from scoring.nerf.evidence import Consensus, ShiftEvidence
from scoring.nerf.panel import Mask, Panel, Window, ratio
from scoring.nerf.settings import NerfSettings
from scoring.nerf.small_communities import (
    COUNTS,
    DAY,
    SCORES,
    SOURCE,
    Floats,
    Ints,
    SmallCommunities,
)

# With no shift to report, the figures shown are for this many days if they hold enough votes.
USUAL_SPAN = 7

# Takes the baseline's first day, then the end of the baseline and the start of each window.
Test = Callable[[int, Ints, Ints], ShiftEvidence]


class Outcome(NamedTuple):
    verdict: Verdict
    window: Window
    before: float | None
    shift: float


def assess(
    votes: Ints, mentions: Ints, established: Set[int], today: date, settings: NerfSettings
) -> Assessment:
    """Both tables have rows of source, age in days, sharp, normal, nerfed; one per source and day.

    A vote's source is its community's number, and a mention's any number for its network.
    A community that is not `established` has a part in no finding but its own.
    """
    votes = _by_day_index(votes, settings.days)
    is_heard = np.isin(votes[:, SOURCE], list(established))
    numbers, counts, small = _by_source(votes[is_heard], settings.days, settings.regular_votes)
    new_numbers, new_counts, _ = _by_source(votes[~is_heard], settings.days, settings.regular_votes)
    panel = Panel(counts, settings, small)
    _, posts, _ = _by_source(_by_day_index(mentions, settings.days), settings.days, 0)
    # Posts echo each other, so a busy day says little more than a quiet one.
    worth = np.minimum(1, ratio(np.array(settings.mentions_per_day), posts.sum(axis=2)))
    social = Panel(posts * worth[:, :, None], settings)
    judge = _Judge(votes[is_heard], today, settings)

    consensus = Consensus(panel, social, settings)
    outcome = judge.agreed(judge.decide(consensus, settings.threshold))
    outcome = judge.dated(consensus, outcome)
    local = judge.each_community(panel, consensus, outcome)
    if local and outcome.verdict in (Verdict.STEADY, Verdict.UNKNOWN):
        # Only the others can say that all is steady.
        consensus = Consensus(panel.without(list(local)), social, settings)
        outcome = judge.agreed(judge.decide(consensus, np.inf))
        if consensus.counted().voting_since(outcome.window.start) < FEWEST_COMMUNITIES - 1:
            outcome = outcome._replace(verdict=Verdict.UNKNOWN)
    panel = consensus.counted()

    moved = {int(numbers[row]): finding for row, finding in local.items()}
    for number, own in _testable(new_numbers, new_counts, settings).items():
        for finding in judge.each_community(own, consensus, outcome).values():
            moved[number] = finding
    every_number, every_count = np.hstack([numbers, new_numbers]), np.vstack([counts, new_counts])
    steady = {}
    if outcome.verdict is Verdict.UNKNOWN:
        alone = _testable(every_number, every_count, settings)
        steady = judge.steady({n: own for n, own in alone.items() if n not in moved})
    # The established are measured against each other only.
    floods = _floods(every_count, small, settings)
    floods[: len(numbers)] = _floods(counts, small, settings)

    buzz = None
    if posts.size:
        test = partial(evidence.pooled, social, settings)
        heard = judge.dated(test, judge.decide(test, settings.threshold))
        buzz = judge.finding(heard, Panel(posts, settings))
    return Assessment(
        **vars(judge.finding(outcome, panel)),
        communities=panel.voting_since(outcome.window.start),
        local=moved,
        steady=steady,
        social=buzz,
        flooding=frozenset(every_number[floods].tolist()),
    )


def _testable(numbers: Ints, counts: Floats, settings: NerfSettings) -> dict[int, Panel]:
    """Each community that may have enough votes for a test. Votes weigh a quarter at most."""
    rows = np.flatnonzero(counts.sum(axis=(1, 2)) >= 4 * settings.min_votes)
    return {int(numbers[row]): Panel(counts[[row]], settings) for row in rows}


def _floods(counts: Floats, small: SmallCommunities, settings: NerfSettings) -> Mask:
    """Who cast far more votes in two days than ever before, and voted unlike everyone else."""
    recent, past = counts[:, -2:].sum(axis=1), counts[:, :-2].sum(axis=(1, 2))
    votes = recent.sum(axis=1)
    sudden: Mask = votes > settings.surge * np.maximum(past, settings.regular_votes)
    rest = (counts[~sudden].sum(axis=0) + small.counts)[-USUAL_SPAN:].sum(axis=0)
    if rest.sum() < settings.min_votes:
        return np.zeros_like(sudden)
    gap = ratio(recent @ SCORES, votes) - rest @ SCORES / rest.sum()
    floods: Mask = sudden & (np.abs(gap) >= 2 * settings.min_shift)
    return floods


class _Judge:
    def __init__(self, established_votes: Ints, today: date, settings: NerfSettings) -> None:
        self._votes = established_votes
        self._today = today
        self._settings = settings

    def decide(self, test: Test, threshold: float) -> Outcome:
        settings = self._settings
        first = 0
        start = self._clearest(test, first, threshold)
        while start is not None:
            change = self._measure(test, Window(first, start, start), threshold)
            later = self._clearest(test, start, threshold)
            if change.verdict is not Verdict.STEADY and start >= settings.baseline_days:
                if later is None:
                    return change
                # It moved again, perhaps back: judge the latest level by the original one.
                latest = self._measure(test, Window(first, start, later), threshold)
                deepened = latest.shift / change.shift > 1
                return change if deepened else latest
            if later is None and start >= settings.baseline_days:
                return change
            first, start = start, later
        for span in (min(USUAL_SPAN, settings.recent_days), settings.recent_days):
            start = settings.days - span
            outcome = self._measure(test, Window(first, start, start), np.inf)
            if outcome.verdict is Verdict.STEADY:
                break
        return outcome

    def agreed(self, outcome: Outcome) -> Outcome:
        """Unknown, unless enough established communities bear it out."""
        courses, least = self._courses(outcome.window), self._settings.min_shift / 2
        if outcome.verdict in (Verdict.NERFED, Verdict.SHARPER):
            each = map(Course._make, courses.tolist())
            holds = agree_on_shift(each, outcome.before or 0, int(np.sign(outcome.shift)), least)
        else:
            holds = len(courses) >= FEWEST_COMMUNITIES
        return outcome if holds else outcome._replace(verdict=Verdict.UNKNOWN)

    def _courses(self, window: Window) -> Floats:
        """A row with the fields of a `Course` for each community that voted since the start."""
        day, counts = self._votes[:, DAY], self._votes[:, COUNTS]
        old, new = (day >= window.first) & (day < window.until), day >= window.start
        source = self._votes[:, SOURCE]
        sums = [
            np.bincount(source, side * values)
            for side in (old, new)
            for values in (counts.sum(axis=1), counts @ SCORES)
        ]
        return np.column_stack(sums)[np.unique(source[new])].astype(float)

    def steady(self, communities: dict[int, Panel]) -> dict[int, Finding]:
        """Those whose own votes are enough to show that nothing changed."""
        findings = {}
        for number, own in communities.items():
            test = partial(evidence.pooled, own, self._settings)
            outcome = self.decide(test, self._settings.threshold)
            if outcome.verdict is Verdict.STEADY:
                findings[number] = self.finding(outcome, own)
        return findings

    def dated(self, test: Test, outcome: Outcome) -> Outcome:
        """With the likeliest first day. The test itself reaches back for enough votes."""
        if outcome.verdict not in (Verdict.NERFED, Verdict.SHARPER):
            return outcome
        first, until, start = outcome.window
        starts = np.arange(start, self._settings.days)
        ends = starts if until == start else np.full_like(starts, until)
        found = test(first, ends, starts)
        fit = found.shift * np.sign(outcome.shift) * np.sqrt(found.weight)
        # Of equals the latest, since days without a vote show nothing.
        best = np.flatnonzero(fit >= fit.max() - 1e-9)[-1]
        window = Window(first, int(ends[best]), int(starts[best]))
        return Outcome(outcome.verdict, window, float(found.before[best]), float(found.shift[best]))

    def each_community(
        self, panel: Panel, consensus: Consensus, everyone: Outcome
    ) -> dict[int, Finding]:
        """The shifts that communities see and the others do not, by row."""
        settings = self._settings
        starts = np.arange(1, settings.days)
        found = evidence.apart(panel, settings, 0, starts, starts)
        tested = (found.weight >= settings.min_votes).any(axis=1).sum()
        # More communities are more chances of a fluke. This keeps the model's total the same.
        threshold = np.sqrt(settings.threshold**2 + 2 * np.log(max(tested, 1)))
        findings = {}
        for row in np.flatnonzero((found.clarity >= threshold).any(axis=1)).tolist():
            own = panel.only(row)
            test = partial(evidence.pooled, own, settings)
            outcome = self.decide(test, threshold)
            finding = self.finding(self.dated(test, outcome), own)
            differs = finding.moved and finding.verdict is not everyone.verdict
            if differs and not self._shared(outcome, consensus):
                findings[row] = finding
        return findings

    def finding(self, outcome: Outcome, panel: Panel) -> Finding:
        start = outcome.window.start
        recent, baseline = panel.tallies(outcome.window)
        finding = Finding(
            verdict=outcome.verdict,
            since=self._today - timedelta(days=self._settings.days - 1 - start),
            recent=recent,
            baseline=baseline,
        )
        if outcome.verdict is Verdict.UNKNOWN:
            return finding
        return replace(
            finding, before=outcome.before, shift=outcome.shift, surge=panel.surged(start)
        )

    def _shared(self, own: Outcome, consensus: Consensus) -> bool:
        """One community is slower than all together to see that a shared shift is over."""
        everyone = self.agreed(self._measure(consensus, own.window, self._settings.threshold))
        return everyone.verdict is own.verdict and everyone.shift / own.shift > 0.5

    def _clearest(self, test: Test, first: int, threshold: float) -> int | None:
        starts = np.arange(first + 1, self._settings.days)
        if not starts.size or threshold == np.inf:
            return None
        clarity = test(first, starts, starts).clarity
        return int(starts[clarity.argmax()]) if clarity.max() >= threshold else None

    def _measure(self, test: Test, window: Window, threshold: float) -> Outcome:
        found = test(window.first, np.array([window.until]), np.array([window.start]))
        weight, before, shift, clarity = (float(field[0]) for field in found)
        if clarity >= threshold:
            large = abs(shift) >= self._settings.min_shift
            moved = Verdict.NERFED if shift < 0 else Verdict.SHARPER
            return Outcome(moved if large else Verdict.STEADY, window, before, shift)
        enough = weight >= self._settings.min_votes
        return Outcome(Verdict.STEADY if enough else Verdict.UNKNOWN, window, before, shift)


def _by_day_index(rows: Ints, days: int) -> Ints:
    """Those within the days that the test reads, with the first day as 0 in place of the age."""
    rows = rows[(rows[:, DAY] >= 0) & (rows[:, DAY] < days) & rows[:, COUNTS].any(axis=1)]
    rows[:, DAY] = days - 1 - rows[:, DAY]
    return rows


def _by_source(rows: Ints, days: int, least: int) -> tuple[Ints, Floats, SmallCommunities]:
    """The sources with at least so many votes, their counts by day and choice, and the rest."""
    numbers, source = np.unique(rows[:, SOURCE], return_inverse=True)
    large = np.bincount(source, rows[:, COUNTS].sum(axis=1)) >= least
    kept = large[source]
    counts = np.zeros((large.sum(), days, 3))
    counts[large.cumsum()[source[kept]] - 1, rows[kept, DAY]] = rows[kept, COUNTS]
    return numbers[large], counts, SmallCommunities(rows[~kept], days)
