"""What explains a model's place: a few facts, or every figure."""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Block, Bold, Button, ButtonRow, Menu, Reply, Text
from bot.features.rankings.arithmetic import arithmetic
from bot.queries.rankings import WhyQuery
from bot.services import Services
from bot.views import brief
from bot.views.freshness import data_notes
from bot.views.paging import page_for
from bot.views.results import result_text
from bot.views.rows import headline, opinion_points, points
from bot.wording import figures
from bot.wording.boards import board_name, task_name
from bot.wording.messages import line, say, say_count
from scoring.advice.benchmark_board import Mark
from scoring.advice.reasons import Lack, Whereabouts, WhyAnswer
from scoring.catalogue.efforts import mixes_efforts
from scoring.catalogue.entries import Catalogue
from scoring.methods.settings import OVERALL, PERCEPTION
from scoring.perception import Perception
from scoring.ranking import methods_of
from scoring.records import Trust

INPUTS_PER_PAGE = 6


def in_short(
    services: Services,
    query: WhyQuery,
    where: Whereabouts,
    answer: WhyAnswer,
    felt: Perception | None,
) -> Reply:
    model, ranking, row = answer.model, answer.ranking, answer.row
    body = [_result(services.snapshot.catalogue, placed) for placed in answer.telling]
    if tests := _tests(answer):
        body.append(Text(tests))
    if answer.builds_on:
        body.append(line("It also builds on the record of {model}", model=answer.builds_on.name))
    if row.opinion:
        body.append(line("Votes moved its score by {points}", points=opinion_points(row.opinion)))
    if row.provisional and row.interval:
        low, high = row.interval
        body.append(
            line(
                "With few tests so far, it could be anywhere from {low:.0f} to {high:.0f}",
                low=low,
                high=high,
            )
        )
    if answer.price:
        pair = figures.price_pair(answer.price)
        body.append(line("It costs {price} per million tokens in/out", price=pair))
    if felt and ranking.board == PERCEPTION:
        heard = say_count(
            "{votes}, and {count} mention",
            "{votes}, and {count} mentions",
            felt.mentions.total,
            votes=figures.tally(felt.votes),
        )
        body.append(Text(heard))
    evidence = (result.row for part in answer.inputs for result in part.results)
    notes = brief.weights_line(services, ranking), brief.data_date(services, evidence)
    query = _settled(query, where)
    tools = [brief.card_button(services.snapshot, model), brief.depth_button(query)]
    buttons = [tools, *_switches(services, query, where)]
    return Reply(_title(answer), body, brief.small_print(*notes), buttons)


def _title(answer: WhyAnswer) -> str:
    values = {
        "model": answer.model.name,
        "score": points(answer.ranking, answer.row),
        "task": task_name(answer.ranking.board),
        "place": _place(answer),
    }
    if answer.ranking.board == OVERALL:
        return say("{model} scores {score} overall ({place}). Here is why", **values)
    return say("{model} scores {score} on {task} ({place}). Here is why", **values)


def _place(answer: WhyAnswer) -> str:
    return f"#{answer.place}" if answer.place else brief.why_unplaced(answer.model)


def _result(catalogue: Catalogue, placed: Mark) -> Text:
    row = placed.result.row
    benchmark = catalogue.benchmarks[row.benchmark]
    facts = [
        say("#{place} of {count}", place=placed.place, count=placed.out_of),
        figures.measured(row.value, benchmark.unit),
        say("its maker's claim") if row.trust is Trust.CLAIM else "",
    ]
    return Text(Bold(benchmark.name), ": ", figures.DOT.join(filter(None, facts)))


def _tests(answer: WhyAnswer) -> str:
    on_task, task = answer.row.on_task, task_name(answer.ranking.board)
    if on_task == 0:
        return say("It is not yet tested on {task}, so this is judged from other tasks", task=task)
    if not (on_task and answer.off_task):
        return ""
    return say_count(
        "{count} test on {task}, and {others} on other tasks that count for less",
        "{count} tests on {task}, and {others} on other tasks that count for less",
        on_task,
        task=task,
        others=answer.off_task,
    )


def in_full(
    services: Services, query: WhyQuery, where: Whereabouts, answer: WhyAnswer, origin: Origin
) -> Reply:
    ranking, benchmarks = answer.ranking, services.snapshot.catalogue.benchmarks
    page = page_for(origin, answer.inputs, query.page, INPUTS_PER_PAGE)
    body: list[Block] = [_summary(answer), arithmetic(answer, page.items)]
    body += map(Text, answer.explanation.workings)
    if page.items:
        body += [BLANK, Text(Bold(say("Measured results")))]
    for result in (result for part in page.items for result in part.results):
        benchmark = benchmarks[result.row.benchmark]
        body.append(result_text(benchmark.name, result, benchmark))
    results = [result for part in answer.explanation.parts for result in part.results]
    notes = [line("These results mix reasoning efforts.")] if mixes_efforts(results) else []
    notes += [Text(figures.confirm_prices())] if answer.price else []
    notes += data_notes(services, (result.row for result in results), [answer.price])
    query = _settled(query, where)
    return Reply(
        figures.DOT.join(dict.fromkeys((answer.model.name, ranking.board, ranking.method))),
        body,
        [*notes, *page.notes()],
        [[*page.turners(query), brief.depth_button(query)], *_switches(services, query, where)],
    )


def _summary(answer: WhyAnswer) -> Text:
    row, facts = answer.row, [_place(answer)]
    if row.tier:
        facts.append(figures.tier(row.tier))
    if row.interval:
        low, high = map(figures.score, row.interval)
        facts.append(say("likely {low}–{high}", low=low, high=high))
    if row.provisional:
        facts.append(say("provisional"))
    return Text(Bold(headline(answer.ranking.board, row)), figures.DOT, figures.DOT.join(facts))


def absent(services: Services, query: WhyQuery, where: Whereabouts, lack: Lack | None) -> Reply:
    needs = {
        None: " ".join(where.ranking.caveats),
        Lack.RESULT_ON_TASK: say("That needs a result on this task."),
        Lack.ANY_RESULTS: say("That needs a result on this task, or two on others."),
        Lack.RECIPE_RESULT: say("That needs a result on one of the recipe's benchmarks."),
        Lack.COUNTED_RESULT: say("That needs a result on one of the benchmarks that count here."),
        Lack.INDEX: say(
            "That needs an index from Artificial Analysis, with every component if the key is Pro."
        ),
        Lack.VOTE: say("That needs a vote or a mention."),
        Lack.OFFICIAL_PRICE: say("That needs an official price, and none is known."),
        Lack.PLACES: say("That needs an Artificial Analysis index and an Arena place."),
        Lack.OVERALL_SCORE: say("That needs an overall score, and a model that is still sold."),
    }
    return Reply(
        say(
            "{model} is not on the {board} board", model=where.model.name, board=where.ranking.board
        ),
        [Text(needs[lack])],
        buttons=_switches(services, _settled(query, where), where),
    )


def _settled(query: WhyQuery, where: Whereabouts) -> WhyQuery:
    """So that its buttons stay on this model, board and method."""
    return _on(replace(query, subject=where.model), where.ranking.board, where.ranking.method)


def _on(query: WhyQuery, board: str, method: str) -> WhyQuery:
    return replace(query, board=board, method=None if method == board else method, page=None)


def _switches(services: Services, query: WhyQuery, where: Whereabouts) -> list[ButtonRow]:
    board, method = where.ranking.board, where.ranking.method

    def switch(label: str, other: WhyQuery) -> Button:
        return Button(board_name(label), other, in_place=True, selected=label in {board, method})

    rows: list[ButtonRow] = []
    methods = methods_of(board, services.config.ranking)
    if query.details and len(methods) > 1:
        rows.append([switch(other, _on(query, board, other)) for other in methods])
    options = [
        switch(name, _on(query, name, on.method))
        for name in brief.menu_boards(services, board)
        if (on := where.listed_on.get(name))
    ]
    return [*rows, Menu(say("Another task"), options)] if options else rows
