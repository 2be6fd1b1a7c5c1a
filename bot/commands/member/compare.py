"""/compare"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.alerts.words import take_details
from bot.chat.reply import Block, Button, ButtonRow, Menu, Reply, Table, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.reading.board_choice import BOARD, METHOD, settle, take_choice
from bot.commands.reading.model_names import best_of_each, find_subjects, split_names
from bot.commands.writing.compare_details import (
    BENCHMARKS_PER_PAGE,
    MISSING,
    Line,
    full_comparison,
    perception_score,
    rows_of,
    shared_results,
)
from bot.services import Services
from bot.views import brief
from bot.views.paging import page_for, take_page
from bot.views.results import result_data
from bot.views.rows import evidence_of, points, price_data
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.methods.settings import OVERALL
from scoring.ranking import boards, methods_of, too_close_to_call
from scoring.rows import Row

TASKS_SHOWN = 3


@dataclass(frozen=True)
class Contest:
    services: Services
    models: Sequence[Model]
    board: str
    method: str
    rows: Mapping[str, Row]  # best first
    shared: Mapping[str, Line]

    def name(self, model_id: str) -> str:
        snapshot = self.services.snapshot
        return brief.short_name(snapshot, next(m for m in self.models if m.id == model_id))

    @property
    def leaders(self) -> list[Row]:
        """The first row, and any that cannot be told from it. None if only one is listed."""
        rows = list(self.rows.values())
        return [row for row in rows if too_close_to_call(rows[0], row)] if len(rows) > 1 else []


async def compare(services: Services, request: Request) -> Reply:
    snapshot, origin = services.snapshot, request.origin
    number, text = take_page(request.text)
    details, text = take_details(text)

    def understood(names: str) -> bool:
        return all(map(snapshot.finder.fits, split_names(snapshot, names)))

    choice = take_choice(services, text, understood)
    subjects = find_subjects(snapshot, choice.names, "compare", choice.words())
    # The overall board has no weighted method, so that word alone means /rank's usual board.
    words = choice._replace(board=choice.board or (None if choice.method else OVERALL)).words()
    board, method = await settle(services, words, origin)
    services.rankings.check_shown(board)
    models = best_of_each(snapshot, subjects, services.rankings.get(board, method).rows, "compare")
    rows = rows_of(services, models, board, method)
    contest = Contest(
        services, models, board, method, rows, shared_results(snapshot.catalogue, models, board)
    )
    names = " vs ".join(snapshot.reference(model.id) for model in models)
    command = f"compare {names} {'' if method == board else method} {board}"
    tools = [Button("📊 Chart", f"chart compare {names}")]
    if details:
        page = page_for(origin, list(contest.shared.items()), number, BENCHMARKS_PER_PAGE)
        reply = full_comparison(services, models, page, board, method)
        tools = [*page.turners(f"{command} details"), *tools, brief.shorter_button(command)]
    else:
        reply = _in_short(contest, [s for s in subjects if isinstance(s, Family)])
        tools.append(brief.details_button(command))
    again = " vs ".join(
        s.name if isinstance(s, Family) else snapshot.reference(s.id) for s in subjects
    )
    options = [
        Button(other, f"compare {again} {'details ' * details}{other}", True, other == board)
        for other in boards(services.config.ranking)[:25]
    ]
    cards = [] if details else [brief.card_button(snapshot, model) for model in models]
    buttons: list[ButtonRow] = [cards, tools, Menu("Another task", options)]
    return replace(reply, title=verdict(contest), buttons=buttons, data=_data(contest))


def verdict(contest: Contest) -> str:
    board, leaders = contest.board, contest.leaders
    task = OVERALL if board == OVERALL else f"on {brief.task_name(board)}"
    if not leaders:
        absent = [contest.name(m.id) for m in contest.models if m.id not in contest.rows]
        return f"No verdict {task}: no score for {brief.listed(absent, 'or')}"
    if len(leaders) == 1:
        lead = "is cheapest" if board == "cost" else f"is ahead {task}"
        return f"{contest.name(leaders[0].model)} {lead}"
    between = " between " + brief.listed([contest.name(row.model) for row in leaders])
    sentence = f"Too close to call {task}{between * (len(leaders) < len(contest.models))}"
    cheaper = _cheapest([m for m in contest.models if any(r.model == m.id for r in leaders)])
    lower = "cheaper" if len(leaders) == 2 else "cheapest"
    return f"{sentence}. {contest.name(cheaper.id)} is {lower}" if cheaper else sentence


def _cheapest(models: Sequence[Model]) -> Model | None:
    """Only if every price is known, and one is no higher than any other on input or output."""
    prices = [(p.input, p.output) for model in models if (p := model.price_at())]
    if len(prices) < len(models):
        return None
    lowest = min(input_ for input_, _ in prices), min(output for _, output in prices)
    return models[prices.index(lowest)] if prices.count(lowest) == 1 else None


def _in_short(contest: Contest, families: Sequence[Family]) -> Reply:
    services = contest.services
    body: list[Block] = []
    if families:
        chosen = {model.id for model in contest.models}
        kind = "tested" if any(chosen.isdisjoint(f.current) for f in families) else "current"
        each = " of each" * (len(families) > 1)
        body.append(
            Text(f"{brief.listed([f.name for f in families])}: the best {kind} model{each}")
        )
    body += [_table(contest), *_wins(contest)]
    rows = contest.rows.values()
    untested = [contest.name(row.model) for row in rows if row.on_task == 0]
    thin = [contest.name(row.model) for row in rows if row.provisional and row.on_task != 0]
    if untested:
        task = brief.task_name(contest.board)
        body.append(Text(f"Not yet tested on {task}, so estimated: {brief.listed(untested)}"))
    elif thin:
        body.append(Text(f"Few tests so far: {brief.listed(thin)}"))
    prices = [model.price_at() for model in contest.models]
    dated = brief.data_date(services, evidence_of(services.snapshot.catalogue, rows), prices)
    return Reply(body=body, notes=brief.small_print("Prices are per million tokens", dated))


def _table(contest: Contest) -> Table:
    services, models = contest.services, contest.models
    settings = services.config.ranking
    lines = []
    for board in dict.fromkeys((contest.board, OVERALL, *settings.tasks)):
        methods = methods_of(board, settings)
        method = contest.method if contest.method in methods else methods[0]
        rows, ranking = (
            rows_of(services, models, board, method),
            services.rankings.get(board, method),
        )
        tested = {m: row for m, row in rows.items() if row.on_task != 0 or board == contest.board}
        if board == contest.board or len(tested) > 1:
            cells = [points(ranking, tested[m.id]) if m.id in tested else MISSING for m in models]
            lines.append([brief.task_name(board).capitalize(), *cells])
    prices = [model.price_at() for model in models]
    costs = [
        ["$ in", *(figures.dollars(p.input)[1:] if p else MISSING for p in prices)],
        ["$ out", *(figures.dollars(p.output)[1:] if p else MISSING for p in prices)],
    ]
    names = [contest.name(model.id) for model in models]
    for headings in ([names], list(zip(*map(_halves, names), strict=True))):
        header, *more = (["", *line] for line in headings)
        rows_shown = [*more, *lines[: TASKS_SHOWN - len(more)], *costs]
        widths = [max(map(len, column)) for column in zip(header, *rows_shown, strict=True)]
        if sum(widths) + len(models) <= services.config.platforms.table_width:
            return Table(header, rows_shown)
    # Too wide for a phone, so each model takes a row.
    turned = [["", *names], ["Score", *lines[0][1:]], *costs]
    header, *by_model = map(list, zip(*turned, strict=True))
    return Table(header, by_model)


def _halves(name: str) -> tuple[str, str]:
    """Broken where the longer half is shortest."""
    breaks = [at for at, letter in enumerate(name) if letter in " -"]
    at = min(breaks, key=lambda at: max(at, len(name) - at - 1), default=len(name))
    return name[:at], name[at + 1 :]


def _head_to_head(contest: Contest) -> tuple[dict[str, int], int]:
    """Each model's wins on the tests that all took, and how many tests those are."""
    benchmarks = contest.services.snapshot.catalogue.benchmarks
    taken = {key: line for key, line in contest.shared.items() if all(line)}
    on_task = {key: line for key, line in taken.items() if contest.board in benchmarks[key].tasks}
    wins = dict.fromkeys((model.id for model in contest.models), 0)
    is_task = contest.board in contest.services.config.ranking.task_boards
    counted = on_task if is_task else taken
    for key, line in counted.items():
        sign = -1 if benchmarks[key].lower_is_better else 1
        values = [sign * result.row.value for result in line if result]
        if values.count(max(values)) == 1:
            wins[contest.models[values.index(max(values))].id] += 1
    return wins, len(counted)


def _wins(contest: Contest) -> list[Text]:
    wins, count = _head_to_head(contest)
    is_task = contest.board in contest.services.config.ranking.task_boards
    tests = f"{brief.task_name(contest.board)} test" if is_task else "test"
    who = "both" if len(wins) == 2 else "all"
    if not count:
        return [Text(f"There is no {tests} that {who} took")]
    taken = f"the {figures.plural(count, tests)} that {who} took"
    most = max(wins.values())
    ahead = [model for model, won in wins.items() if won == most]
    if len(ahead) > 1:
        names = brief.listed([contest.name(model) for model in ahead])
        return [Text(f"{names} each win {most} of {taken}")]
    share = "" if count == 1 else "all of " if most == count else f"{most} of "
    estimated = next(iter(contest.rows), ahead[0])
    contrary = contest.board not in {"cost", "value", "perception"} and wins[estimated] < most
    remark = f", though the estimate favours {contest.name(estimated)}" if contrary else ""
    return [Text(f"{contest.name(ahead[0])} wins {share}{taken}{remark}")]


def _data(contest: Contest) -> dict[str, Any]:
    rows, leaders = contest.rows, contest.leaders
    wins, count = _head_to_head(contest)
    return {
        "board": contest.board,
        "method": contest.method,
        "winner": leaders[0].model if len(leaders) == 1 else None,
        "shared_tests": count,
        "models": [
            {
                "model": model.id,
                "name": model.name,
                "score": rows[model.id].score if model.id in rows else None,
                "opinion": rows[model.id].opinion if model.id in rows else None,
                "perception": perception_score(contest.services, model),
                "price": price_data(model),
                "wins": wins[model.id],
            }
            for model in contest.models
        ],
        "benchmarks": {
            name: [result and result_data(result) for result in line]
            for name, line in contest.shared.items()
        },
    }


COMMANDS = (
    Command(
        "compare",
        "Two to four models side by side, with a verdict",
        compare,
        (
            Argument("first", "A model's name", Kind.MODEL, required=True),
            Argument("second", "Another model", Kind.MODEL, required=True),
            Argument("third", "A third model", Kind.MODEL),
            Argument("fourth", "A fourth model", Kind.MODEL),
            BOARD,
            METHOD,
        ),
        examples=(
            "compare claude vs chatgpt",
            "compare opus 5 vs gpt-5.6 sol",
            "compare kimi k3, glm-5.2 coding",
        ),
    ),
)
