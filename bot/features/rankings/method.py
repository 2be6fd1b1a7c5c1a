"""How a board is scored, in short, and the methods side by side."""

from dataclasses import replace

from bot.chat.reply import BLANK, Block, Bold, Button, Code, Menu, Reply, Text
from bot.features.rankings.method_details import SECTIONS, section
from bot.queries.rankings import MethodQuery, RankQuery
from bot.services import Services
from bot.views import brief
from bot.wording.boards import board_name, task_name
from bot.wording.messages import capitalised, line, say, say_count
from scoring.methods.arena_ratings import RATING_A_POINT
from scoring.methods.index import published_edition
from scoring.methods.settings import OVERALL, PERCEPTION, SINGLE_METHOD_BOARDS
from scoring.names.benchmarks import best_known
from scoring.ranking import boards, methods_of

BENCHMARKS_NAMED = 4


def of_board(services: Services, query: MethodQuery, board: str, in_use: str) -> Reply:
    config = services.config
    methods = (in_use,) if query.method else methods_of(board, config.ranking)
    if board in config.ranking.media:
        reply = _of_ratings(board)
    elif query.details:
        reply = _in_full(services, board, methods, in_use)
    else:
        reply = _in_short(services, board, in_use)
    ranking = Button(say("See the ranking"), RankQuery(board, query.method))
    settings = config.ranking.model_dump(mode="json")
    return replace(
        reply,
        buttons=[[ranking, brief.depth_button(query)], _menu(services, board)],
        data={"board": board, "methods": list(methods), "settings": settings},
    )


def _of_ratings(board: str) -> Reply:
    return Reply(
        say("Scores for {task} come from Arena's blind votes", task=task_name(board)),
        [
            line("People see two models' results for one prompt, and choose the better"),
            line(
                "The best rating is 100, and {rating} of a rating is a point", rating=RATING_A_POINT
            ),
            line("A model with several settings or sizes of output counts at its best"),
            line("Scores compare within this board only"),
        ],
    )


def _in_full(services: Services, board: str, methods: tuple[str, ...], in_use: str) -> Reply:
    body: list[Block] = []
    for name in methods:
        body.append(BLANK)
        if name == in_use and len(methods) > 1:
            body.append(Text(Bold(say("{method} (the default)", method=name))))
        elif name != board:
            body.append(Text(Bold(name)))
        body += section(services.config, name, board, has_index=_has_index(services))
    notes = [line("Every figure is from the config in force.")]
    return Reply(say("How {board} is scored", board=board), body[1:], notes)


def _has_index(services: Services) -> bool:
    return published_edition(services.snapshot.catalogue) is not None


def _in_short(services: Services, board: str, method: str) -> Reply:
    ranking, catalogue = services.rankings.get(board, method), services.snapshot.catalogue.language
    body = brief.small_print(brief.weights_line(services, ranking))
    task = capitalised(task_name(board))
    if method != "ability":
        caveats = () if board == PERCEPTION else ranking.caveats[:1]
        return Reply(_definition(services, method, task), [*body, *map(Text, caveats)])
    known = best_known(catalogue, None if board == OVERALL else board)
    if names := ", ".join(catalogue.benchmarks[key].name for key in known[:BENCHMARKS_NAMED]):
        body.append(line("The most widely run: {benchmarks}", benchmarks=names))
    body.append(line("Hard tests count for more than easy ones, and a maker's own claims for less"))
    if board != OVERALL:
        body.append(line("Results on other tasks fill the gaps"))
    body.append(line("A model with few tests is held back until it has more"))
    if ranking.moved_by_opinion:
        title = say_count(
            "{task} scores come from {count} public benchmark and people's votes",
            "{task} scores come from {count} public benchmarks and people's votes",
            len(known),
            task=task,
        )
    else:
        title = say_count(
            "{task} scores come from {count} public benchmark",
            "{task} scores come from {count} public benchmarks",
            len(known),
            task=task,
        )
    return Reply(title, body)


def _definition(services: Services, method: str, name: str) -> str:
    """`name` is the method's, or that of a board that it scores."""
    if method == "intelligence" and not _has_index(services):
        return say("{name} is how near a model is to the best overall", name=name)
    return {
        "ability": say(
            "{name} is one fit over every result, allowing for how hard each benchmark is",
            name=name,
        ),
        "weighted": say("{name} is a fixed recipe of a few benchmarks for each task", name=name),
        "zscore": say("{name} is the mean distance above the average model", name=name),
        "index": say("{name} is Artificial Analysis's Intelligence Index", name=name),
        "intelligence": say("{name} is distance from the leader on a few boards", name=name),
        "cost": say("{name} is the makers' prices, mixed into one figure", name=name),
        "value": say("{name} is intelligence for the money", name=name),
        PERCEPTION: say("{name} is votes and social mentions", name=name),
    }[method]


def overview(services: Services) -> Reply:
    config = services.config
    settings = config.ranking
    defined = {name: Text(_definition(services, name, f"“{name}”"), ".") for name in SECTIONS}
    body = [
        line(
            "The task boards ({tasks}) use {method} unless you name a method.",
            tasks=", ".join((*settings.tasks, OVERALL)),
            method=settings.default_method,
        ),
        *(text for name, text in defined.items() if name not in SINGLE_METHOD_BOARDS),
        BLANK,
        line("The other boards have one method each."),
        *(text for name, text in defined.items() if name in SINGLE_METHOD_BOARDS),
        BLANK,
        line(
            "For weights and thresholds, try {command}.",
            command=Code(f"/method {boards(settings)[0]}"),
        ),
    ]
    return Reply(say("How models are ranked"), body, buttons=[_menu(services, None)])


def _menu(services: Services, current: str | None) -> Menu:
    options = [
        Button(board_name(board), MethodQuery(board), in_place=True, selected=board == current)
        for board in brief.menu_boards(services, current)
    ]
    return Menu(say("Weights for a board"), options)
