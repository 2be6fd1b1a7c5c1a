"""How long scoring takes, per refresh and per vote."""

from collections.abc import Callable
from time import process_time
from timeit import repeat

from bot.config.model import Config
from scoring.catalogue.entries import Catalogue
from scoring.methods.settings import OVERALL
from scoring.ranking import NO_VOTES, rank
from scoring.standings import compute_standings


def report_speed(catalogue: Catalogue, config: Config) -> None:
    settings, prior = config.ranking, config.perception.prior_score
    standings = compute_standings(catalogue, settings)
    everything = _best_time(lambda: compute_standings(catalogue, settings), 3)
    results = sum(result.used for result in catalogue.results)
    print(f"Every board, from {results:,} results: {everything:.2f} s of CPU")

    def one_board() -> object:
        return rank(standings, catalogue, settings, OVERALL, "ability", NO_VOTES, prior)

    rows = len(standings.tables[OVERALL]["ability"].standings)
    seconds = _best_time(one_board, 200)
    print(f"One board of {rows} rows after a vote: {1000 * seconds:.1f} ms of CPU", end="")
    print(f" (1/{everything / seconds:.0f} of the above)")


def _best_time(work: Callable[[], object], times: int) -> float:
    return min(repeat(work, timer=process_time, number=1, repeat=times))
