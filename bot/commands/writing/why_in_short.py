"""The few facts that explain a model's place."""

from collections.abc import Sequence

from bot.chat.reply import Bold, Reply, Text
from bot.commands.shortlist import plain_shortlist
from bot.services import Services
from bot.views import brief
from bot.views.rows import opinion_points, points
from bot.wording import figures
from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.methods.explanation import Part
from scoring.methods.settings import OVERALL
from scoring.methods.tables import family_of
from scoring.records import Trust
from scoring.rows import Row

RESULTS_NAMED = 4


def reasons(
    services: Services, model: Model, board: str, method: str, row: Row, inputs: Sequence[Part]
) -> Reply:
    """`inputs` are the parts that rest on results, the weightiest first."""
    catalogue = services.snapshot.catalogue
    short = plain_shortlist(services, board, method)
    results = [result for part in inputs for result in part.results]
    results.sort(key=lambda result: result.row.benchmark not in row.inputs)
    telling: dict[str, Result] = {}
    for result in results:
        telling.setdefault(family_of(result.row.benchmark, catalogue), result)
    # One of each family before a second, among those on the task.
    results.sort(key=lambda r: (r.row.benchmark not in row.inputs, r not in telling.values()))
    body = [_result(catalogue, result) for result in results[:RESULTS_NAMED]]
    task = OVERALL if board == OVERALL else f"on {brief.task_name(board)}"
    if row.on_task == 0:
        body.append(Text(f"It is not yet tested {task}, so this is judged from other tasks"))
    elif row.on_task and (others := (row.independent or 0) - row.on_task):
        count = figures.plural(row.on_task, "test")
        body.append(Text(f"{count} {task}, and {others} on other tasks that count for less"))
    if method == "ability" and model.follows in catalogue.models:
        body.append(Text(f"It also builds on the record of {catalogue.models[model.follows].name}"))
    if row.opinion:
        body.append(Text(f"Votes moved its score by {opinion_points(row.opinion)}"))
    if row.provisional and row.interval:
        low, high = (f"{end:.0f}" for end in row.interval)
        body.append(Text(f"With few tests so far, it could be anywhere from {low} to {high}"))
    if price := model.official if board in {"cost", "value"} else None:
        body.append(Text(f"It costs {figures.price_pair(price)} per million tokens in/out"))
    felt = services.votes.of(services.snapshot.numbers.get(model.id))
    if felt and board == "perception":
        mentions = figures.plural(felt.mentions.total, "mention")
        body.append(Text(f"{figures.tally(felt.votes)}, and {mentions}"))
    # The boards with tiers are renumbered once replaced models are collapsed.
    place = figures.tier(row.tier) if row.tier else f"#{short.place_of(row)}"
    return Reply(
        f"{model.name} scores {points(short.listing.ranking, row)} {task} ({place}). Here is why",
        body,
        brief.small_print(
            brief.weights_line(services, short.listing.ranking),
            brief.data_date(services, (result.row for result in results)),
        ),
    )


def _result(catalogue: Catalogue, result: Result) -> Text:
    row = result.row
    benchmark, board = catalogue.benchmarks[row.benchmark], catalogue.by_benchmark[row.benchmark]
    sign = -1 if benchmark.lower_is_better else 1
    place = 1 + sum(sign * other.row.value > sign * row.value for other in board.values())
    claim = f"{figures.DOT}its maker's claim" * (row.trust is Trust.CLAIM)
    value = figures.measured(row.value, benchmark.unit)
    return Text(Bold(benchmark.name), f": #{place} of {len(board)}{figures.DOT}{value}{claim}")
