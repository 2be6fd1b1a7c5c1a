"""/method"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.alerts.words import take, take_details
from bot.chat.reply import BLANK, Block, Bold, Button, Code, Menu, Reply, Table, Text
from bot.commands.declaration import Command, Request
from bot.commands.reading.board_choice import BOARD, METHOD, settle
from bot.commands.reading.rank_query import METHOD_WORDS
from bot.config.model import Config
from bot.services import Services
from bot.views import brief
from bot.wording import figures
from scoring.methods.settings import OVERALL, PERCEPTION
from scoring.names.benchmarks import best_known
from scoring.opinion import AGREEING_COMMUNITIES
from scoring.ranking import boards, methods_of
from scoring.rows import Tier


async def show_method(services: Services, request: Request) -> Reply:
    config = services.config
    details, text = take_details(request.text)
    if not text.strip() and details:
        return Reply("How models are ranked", _overview(config), buttons=[_menu(config, None)])
    board, method = await settle(services, text or OVERALL, request.origin, "method")
    chosen, _ = take(text, METHOD_WORDS, "method")
    methods = [method] if chosen else methods_of(board, config.ranking)
    body: list[Block] = []
    for name in methods:
        heading = name + (" (the default)" if name == method and len(methods) > 1 else "")
        body += [BLANK, Text(Bold(heading))] if name != board else [BLANK]
        section, _ = _METHODS[name]
        body += section(config, board)
    command = f"method {board} {chosen or ''}" if text else "method"
    depth = brief.shorter_button if details else brief.details_button
    reply = Reply(
        f"How {board} is scored", body[1:], [Text("Every figure is from the config in force.")]
    )
    return replace(
        reply if details else _in_short(services, board, method),
        buttons=[
            [Button("See the ranking", f"rank {board} {chosen or ''}"), depth(command)],
            _menu(config, board),
        ],
        data={
            "board": board,
            "methods": methods,
            "settings": config.ranking.model_dump(mode="json"),
        },
    )


def _in_short(services: Services, board: str, method: str) -> Reply:
    ranking = services.rankings.get(board, method)
    weights = brief.small_print(brief.weights_line(services, ranking))
    task = brief.task_name(board).capitalize()
    if method != "ability":
        caveats = ranking.caveats[: board != PERCEPTION]
        return Reply(f"{task} is {_METHODS[method][1]}", [*weights, *map(Text, caveats)])
    catalogue = services.snapshot.catalogue
    known = best_known(catalogue, None if board == OVERALL else board)
    names = ", ".join(catalogue.benchmarks[key].name for key in known[:4])
    lines = [
        f"The most widely run: {names}" if names else "",
        "Hard tests count for more than easy ones, and a maker's own claims for less",
        "Results on other tasks fill the gaps" * (board != OVERALL),
        "A model with few tests is held back until it has more",
    ]
    source = figures.plural(len(known), "public benchmark")
    title = f"{task} scores come from {source}"
    if ranking.moved_by_opinion:
        title = f"{task} scores come from {source} and people's votes"
    return Reply(title, [*weights, *map(Text, filter(None, lines))])


def _menu(config: Config, current: str | None) -> Menu:
    options = [
        Button(board, f"method {board}", in_place=True, selected=board == current)
        for board in boards(config.ranking)[:25]
    ]
    return Menu("Weights for a board", options)


def _overview(config: Config) -> list[Block]:
    settings = config.ranking
    lines = [Text(Bold(name), f": {summary}.") for name, (_, summary) in _METHODS.items()]
    tasks = ", ".join((*settings.tasks, OVERALL))
    return [
        Text(f"The task boards ({tasks}) use {settings.default_method} unless you name a method."),
        *lines[:3],
        BLANK,
        Text("The other boards have one method each."),
        *lines[3:],
        BLANK,
        Text("For weights and thresholds, try ", Code(f"/method {boards(settings)[0]}"), "."),
    ]


def _name(config: Config, benchmark: str) -> str:
    known = config.benchmarks.get(benchmark)
    return known.name if known else benchmark.capitalize()


def _weights(config: Config, weights: Mapping[str, float], heading: str = "") -> Table:
    rows = [[_name(config, name), f"{weight:g}"] for name, weight in weights.items() if weight]
    return Table([heading, "Weight"], rows)


def _tiers(tiers: Mapping[Tier, float], unit: str = "") -> Text:
    starts = ", ".join(f"{figures.tier(tier)} from {unit}{at:g}" for tier, at in tiers.items())
    return Text(f"Tiers: {starts}, otherwise very low.")


def _ability(config: Config, board: str) -> list[Block]:
    settings = config.ranking.ability
    tagged = sum(board in b.tasks and not b.composite for b in config.benchmarks.values())
    basis = f"Benchmarks on {board} ({tagged}) move a model up or down from its overall ability."
    trust = ", ".join(f"{figures.TRUST_LABELS[t]} {w:g}" for t, w in settings.trust.items())
    return [
        Text(
            "One fit gives each benchmark a difficulty and each model an ability, the best 100. "
            + ("" if board == OVERALL else f"{basis} ")
            + "Sub-boards of one source share one weight. A release builds on the one before it."
        ),
        Text(f"Results by trust: {trust}."),
        Text(
            f"Each ability loses {settings.caution:g} × its standard error. A model is provisional "
            f"under {settings.settled_benchmarks} independent benchmarks, or with none on the task."
        ),
        *_opinion(config, board),
    ]


def _opinion(config: Config, board: str) -> list[Text]:
    most = config.ranking.opinion_shift(board, 1)
    if not most:
        return []
    return [
        Text(
            f"Opinion can add or take up to {most:.2g} points, when {config.perception.min_voters} "
            "or more people rate a model unlike others, beyond chance. A group hears its own "
            f"members, and other chats only when {AGREEING_COMMUNITIES} established ones agree."
        )
    ]


def _weighted(config: Config, board: str) -> list[Block]:
    return [
        Text("NerfWatch's recipe: the weighted mean of the inputs that a model has."),
        _weights(config, config.ranking.tasks[board]),
        Text("Ratings enter as percentiles, and frontier tests as a share of the best score."),
    ]


def _zscore(config: Config, board: str) -> list[Block]:
    settings = config.ranking.zscore
    lines: list[Block] = [
        Text(
            f"LLMs Tiger's aggregate: {settings.midpoint:g} + {settings.points_per_deviation:g} × "
            f"Σ(w × z) / (Σw + {settings.shrinkage:g}), with z capped at ±{settings.cap:g}. "
            f"A benchmark is ignored under {settings.min_models} models and has w = 1 from "
            f"{settings.full_weight_models}."
        )
    ]
    excluded = [
        benchmark.name
        for name in settings.excluded
        if (benchmark := config.benchmarks.get(name)) and board in {OVERALL, *benchmark.tasks}
    ]
    return [*lines, Text(f"Left out: {', '.join(excluded)}.")] if excluded else lines


def _index(config: Config, _: str) -> list[Block]:
    settings = config.ranking.index
    lines: list[Block] = [
        Text(
            "Artificial Analysis's weighted mean of pass@1 scores. A rating enters as "
            f"(rating − {settings.rating_floor:g}) / {settings.rating_span:g}. A model needs every "
            "component, which takes a Pro key; a Free key gives the published index."
        )
    ]
    for version, categories in settings.versions.items():
        totals = ", ".join(f"{name} {sum(w.values()):g}" for name, w in categories.items())
        weights = {name: w for tests in categories.values() for name, w in tests.items()}
        lines += [Text(Bold(f"Version {version}"), f": {totals}"), _weights(config, weights)]
    return lines


def _intelligence(config: Config, _: str) -> list[Block]:
    settings = config.ranking.intelligence
    livebench = settings.livebench
    metrics = [
        ("AA index", "0", settings.index_weight),
        *((_name(config, name), f"−{m.depth:g}", m.weight) for name, m in settings.arena.items()),
        ("LiveBench 2", f"−{livebench.depth:g}", livebench.weight),
    ]
    rows = [[name, floor, f"{w / settings.total_weight:.1%}"] for name, floor, w in metrics if w]
    return [
        Text(
            "mekiki's mean of the metrics that a model has. Each runs from 0 at its floor to 100 "
            "at its board's leader. A floor with a minus is measured down from the leader."
        ),
        Table(["", "Floor", "Weight"], rows),
        _weights(config, livebench.kept, "LiveBench's part"),
        _tiers(settings.tiers),
        _LISTING,
    ]


def _cost(config: Config, _: str) -> list[Block]:
    blend = config.ranking.cost.blend
    return [
        Text(
            f"mekiki's blend of the official prices: ({blend.cache_read:g} × cache read + "
            f"{blend.input:g} × input + {blend.output:g} × output) / {blend.total:g}, in USD per "
            "million tokens. With no cheaper price for cache reads, they cost as much as input."
        ),
        _tiers(config.ranking.cost.tiers, "$"),
        _LISTING,
    ]


def _value(config: Config, _: str) -> list[Block]:
    settings = config.ranking.value
    return [
        Text(
            f"mekiki's value: intelligence^{settings.intelligence_exponent:g} × "
            f"cheapness^{settings.cheapness_exponent:g}."
        ),
        Text(
            f"Cheapness falls on a log scale from 100 at ${settings.cheapest_price:g} to 0 at "
            f"${settings.dearest_price:g} per million tokens, but never under "
            f"{settings.min_cheapness:g}. The price is the cost of one run of Artificial "
            "Analysis's index over the median model's tokens, or else the blended price."
        ),
        _tiers(settings.tiers),
        _LISTING,
    ]


def _perception(config: Config, _: str) -> list[Block]:
    felt = config.perception
    return [
        Text(
            f"NerfWatch's figure, over the last {felt.window_days} days. Sharp or positive counts "
            "100, Normal or neutral 50, and Nerfed or negative 0."
        ),
        _weights(config, {"votes": felt.vote_weight, "mentions": felt.social_weight}),
        Text(
            "With only one of the two, that one is the score. Under "
            f"{config.ranking.attested_signals} votes and mentions, a model is provisional, and "
            f"follows the others that score {felt.prior_score:g} or more."
        ),
    ]


_LISTING = Text(
    "A model is listed with an official price, a place on one of the Arena boards and an "
    "Artificial Analysis index. With no key, it needs a place on two of the other boards."
)
# Each method's section and summary, the task boards' three first.
_METHODS: dict[str, tuple[Callable[[Config, str], list[Block]], str]] = {
    "ability": (_ability, "one fit over every result, allowing for how hard each benchmark is"),
    "weighted": (_weighted, "a fixed recipe of a few benchmarks for each task"),
    "zscore": (_zscore, "the mean distance above the average model"),
    "index": (_index, "Artificial Analysis's Intelligence Index"),
    "intelligence": (_intelligence, "distance from the leader on a few boards"),
    "cost": (_cost, "the makers' prices, mixed into one figure"),
    "value": (_value, "intelligence for the money"),
    PERCEPTION: (_perception, "votes and social mentions"),
}

COMMANDS = (
    Command(
        "method",
        "How a board is scored: its weights and thresholds",
        show_method,
        (BOARD, METHOD),
        examples=("method", "method coding", "method value"),
    ),
)
