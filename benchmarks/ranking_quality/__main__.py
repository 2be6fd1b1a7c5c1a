"""python -m benchmarks.ranking_quality [--eci FILE] [--mirror DIR [--earlier DIR]]"""

import argparse
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from benchmarks.ranking_quality.agreement import leaders, sweeps
from benchmarks.ranking_quality.datasets import eci_catalogue, mirror_catalogue
from benchmarks.ranking_quality.halves import report_agreement
from benchmarks.ranking_quality.holdout import Trial, duel, run_trials
from benchmarks.ranking_quality.newcomers import (
    WELL_TESTED_FAMILIES,
    Outcome,
    is_set_aside,
    replayed,
    stripped,
    summarise,
)
from benchmarks.ranking_quality.rivals import RIVALS, ability
from benchmarks.ranking_quality.simulation import coverage
from benchmarks.ranking_quality.speed import report_speed
from benchmarks.ranking_quality.verdicts import judged_pairs, share_won
from bot.config.loading import load_config
from scoring.advice.gaps import Gap
from scoring.catalogue.entries import Catalogue
from scoring.methods.settings import OVERALL, RankingSettings
from scoring.methods.tables import count_families

OURS = "ability"
RECENT = timedelta(days=90)
STRONGEST = 30


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ranking_quality")
    parser.add_argument("--eci", type=Path, help="Epoch's eci_benchmarks.csv")
    parser.add_argument("--mirror", type=Path, help="a folder written by `refresh --record`")
    parser.add_argument("--earlier", type=Path, help="such a folder from some months before")
    arguments = parser.parse_args()
    config = load_config()
    report_coverage(config.ranking)
    if arguments.eci:
        catalogue = eci_catalogue(arguments.eci, config)
        report("Epoch's table, siblings hidden", catalogue, config.ranking)
        report("Epoch's table, siblings visible", catalogue, config.ranking, hide_siblings=False)
    if arguments.mirror:
        catalogue = mirror_catalogue(arguments.mirror, config)
        report("Every source, siblings hidden", catalogue, config.ranking)
        report_sweeps(catalogue, config.ranking)
        report_verdicts(catalogue, config.ranking)
        report_agreement(catalogue, config.ranking)
        outcomes = stripped(catalogue, config.ranking)
        if arguments.earlier:
            earlier = mirror_catalogue(arguments.earlier, config)
            outcomes["Replayed"] = replayed(earlier, catalogue, config.ranking)
        report_newcomers(outcomes)
        report_speed(catalogue, config)


def report_coverage(settings: RankingSettings) -> None:
    print("Share of 90% intervals that hold the truth, in 10 simulated worlds\n")
    _print_table(
        ["Noise, against the config's", "Settled rows", "Provisional rows", "All"],
        [
            [f"×{noise:g}", *(f"{share:.1%}" for share in coverage(settings, noise, worlds=10))]
            for noise in (0.75, 1, 1.5)
        ],
    )


def report(
    title: str, catalogue: Catalogue, settings: RankingSettings, *, hide_siblings: bool = True
) -> None:
    methods = {OURS: ability, **RIVALS}
    trials = list(run_trials(catalogue, settings, methods, hide_siblings=hide_siblings))
    rivals = [rival for rival in RIVALS if duel(trials, OURS, rival)]

    def line(
        label: str, chosen: Sequence[Trial], among: Collection[str] | None = None
    ) -> list[str]:
        duels = [duel(chosen, OURS, rival, among) for rival in rivals]
        cells = [f"{100 * d.ours:.1f} / {100 * d.theirs:.1f}" if d else "–" for d in duels]
        return [f"{label} ({max((d.benchmarks for d in duels if d), default=0)})", *cells]

    print(f"{title}: % of pairs in the right order, {OURS} / rival\n")
    lines = [line("All", trials)]
    for board in (*settings.tasks, OVERALL):
        label = "No task" if board == OVERALL else board
        lines.append(line(label, [trial for trial in trials if trial.board == board]))
    lines.append(line("Last 90 days", trials, _recent(catalogue)))
    lines.append(line(f"{STRONGEST} strongest", trials, _strongest(catalogue, settings)))
    _print_table(["Hidden benchmarks", *rivals], lines)
    _print_lead(trials, rivals[0])


def report_sweeps(catalogue: Catalogue, settings: RankingSettings) -> None:
    print("Top-100 pairs in which one model wins every shared test, of three or more\n")
    scores = ability(catalogue, settings)
    best = set(leaders(scores(OVERALL), 20))
    lines = []
    for board in (*settings.task_boards, OVERALL):
        pairs, against = sweeps(catalogue, board, scores(board))
        shared = len(best.intersection(leaders(scores(board), 20)))
        lines.append([board, str(pairs), f"{against / pairs:.1%}" if pairs else "–", str(shared)])
    _print_table(["Board", "Pairs", "Ranked the other way", "Top 20 shared with overall"], lines)


def report_verdicts(catalogue: Catalogue, settings: RankingSettings) -> None:
    print("Verdicts on pairs, against a hidden benchmark\n")
    pairs = list(judged_pairs(catalogue, settings))
    well_tested = [pair.gap for pair in pairs if pair.is_well_tested]
    lines = [
        [gap, f"{share_won(pairs, gap):.0%}", f"{well_tested.count(gap) / len(well_tested):.0%}"]
        for gap in Gap
    ]
    _print_table(["Verdict", "The higher model wins", "Share of well-tested pairs"], lines)


def report_newcomers(outcomes: Mapping[str, Sequence[Outcome]]) -> None:
    print("First scores against later ones, in points, on the half of the models set aside\n")
    lines = []
    for kind, found in outcomes.items():
        if aside := [outcome for outcome in found if is_set_aside(outcome.model)]:
            count, inside, rise, miss, margin = summarise(aside)
            figures = f"{inside:.0%}", f"{rise:+.1f}", f"{miss:.1f}", f"±{margin:.1f}"
            lines.append([f"{kind} ({count})", *figures])
    _print_table(["First results", "Inside", "Mean rise", "Mean miss", "Interval"], lines)


def _strongest(catalogue: Catalogue, settings: RankingSettings) -> list[str]:
    well_tested = {
        model: score
        for model, score in ability(catalogue, settings)(OVERALL).items()
        if count_families(catalogue.by_model[model], catalogue) >= WELL_TESTED_FAMILIES
    }
    return leaders(well_tested, STRONGEST)


def _recent(catalogue: Catalogue) -> set[str]:
    """Counted back from the newest model that is on three benchmarks and has a date."""
    dates = {model: catalogue.models[model].released or date.min for model in catalogue.by_model}
    end = max(dates[model] for model, results in catalogue.by_model.items() if len(results) >= 3)
    return {model for model, released in dates.items() if released >= end - RECENT}


def _print_lead(trials: Sequence[Trial], rival: str) -> None:
    """The standard error is across families, since siblings are not independent."""
    leads = [
        100 * (found.ours - found.theirs)
        for family in sorted({trial.family for trial in trials})
        if (found := duel([trial for trial in trials if trial.family == family], OURS, rival))
    ]
    error = np.std(leads, ddof=1) / len(leads) ** 0.5
    print(f"Lead over {rival}, by family: {np.mean(leads):+.2f}, standard error {error:.2f}\n")


def _print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


if __name__ == "__main__":
    main()
