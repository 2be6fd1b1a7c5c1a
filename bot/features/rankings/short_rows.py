"""The lines that the short forms of /rank and /pick share."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Bold, Button, Reply, Text
from bot.queries.rankings import ListQuery
from bot.services import Services
from bot.views import brief, media
from bot.views.headlines import warnings, with_limits
from bot.views.rows import evidence_of, points
from bot.wording import figures, sizes
from bot.wording.boards import task_name
from bot.wording.messages import line, say, say_count
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.shortlist import Shortlist
from scoring.advice.summit import LeftOut
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL, PERCEPTION, SINGLE_METHOD_BOARDS
from scoring.rows import Row


def entry(short: Shortlist, row: Row, remark: str = "") -> Text:
    """One line: the name, the score, and what it takes to use the model."""
    score = "" if short.ranking.board == "cost" else points(short.ranking, row)
    facts = figures.DOT.join(filter(None, (score, remark or terms(short, short.model(row)))))
    return Text(Bold(short.model(row).name), figures.DOT + marked(facts, short, row))


def terms(short: Shortlist, model: Model) -> str:
    filters = short.filters
    if model.medium:
        return media.terms_of(model)
    if run := short.run_of(model):
        return sizes.run_terms(run)
    if filters.machine:
        size = short.survey.size_of(model.id)
        return sizes.parameters(size) if size else say("size unknown")
    price = filters.price_for(model)
    if price is None:
        return say("retired") if model.retired else say("no price")
    if filters.max_price == 0:
        return say("free at {provider}", provider=price.provider)
    offer = f"{figures.price_pair(price)} {price.number_format or ''}".strip()
    if filters.min_speed and model.speed:
        return offer + figures.DOT + say("{speed:.0f} tokens/s", speed=model.speed)
    return offer


def marked(facts: str, short: Shortlist, row: Row) -> str:
    return f"{facts} {_mark(short, row)}".rstrip()


def _mark(short: Shortlist, row: Row) -> str:
    if short.is_replaced(row):
        return brief.REPLACED
    return brief.FEW_TESTS if row.provisional and row.on_task != 0 else ""


def notes(
    services: Services, short: Shortlist, shown: Sequence[Row], *, with_places: bool = False
) -> list[Text]:
    """Two lines: what the marks mean, then the weights and the date."""
    filters, of_votes = short.filters, short.ranking.board == PERCEPTION
    is_voted = of_votes or short.ranking.board in short.survey.ranking.media
    meanings = {
        brief.FEW_TESTS: say("few votes so far") if is_voted else say("few tests so far"),
        brief.REPLACED: say("has a newer version"),
    }
    used = {_mark(short, row) for row in shown}
    legend = [say("# place among all models")] if with_places and filters else []
    legend += [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in used]
    if short.ranking.method == "ability" and any(row.on_task == 0 for row in shown):
        legend.append(brief.estimate_key(short.ranking.board))
    if filters.machine:
        legend.append(sizes.assumptions(filters.machine, filters.min_context, short.survey.memory))
    elif filters.max_price == 0:
        legend.append(say("free routes have tight limits"))
    elif not is_voted:
        legend.append(brief.per_million())
    prices = [] if of_votes else [filters.price_for(short.model(row)) for row in shown]
    return brief.small_print(*legend) + brief.small_print(
        brief.weights_line(services, short.ranking),
        brief.data_date(services, evidence_of(short.survey.catalogue, shown), prices),
    )


def machine_lines(short: Shortlist, left_out: LeftOut) -> list[Text]:
    lines = []
    if (offloading := left_out.offloading) and offloading.better:
        better = entry(offloading.roomier, offloading.better)
        lines.append(line("Better, partly in RAM: {model}", model=better))
    elif offloading:
        lines.append(line("Offloading to RAM would add no better model at a usable speed"))
    if left_out.too_slow:
        lines.append(
            line("Better, but it would crawl: {model}", model=entry(short, left_out.too_slow))
        )
    if left_out.unsized:
        unsized = say_count(
            "Left out for lack of a known size: {count} better-ranked open model",
            "Left out for lack of a known size: {count} better-ranked open models",
            left_out.unsized,
        )
        lines.append(Text(unsized))
    return lines


def left_out_lines(left_out: LeftOut, board: str) -> list[Text]:
    lines = []
    if names := ", ".join(model.name for model in left_out.untested):
        task = task_name(board)
        untested = line("Not yet tested on {task}: {models}", task=task, models=names)
        is_a_task = board not in {OVERALL, *SINGLE_METHOD_BOARDS}
        lines.append(untested if is_a_task else line("Not yet tested: {models}", models=names))
    if names := ", ".join(model.name for model in left_out.not_on_offer):
        lines.append(line("Higher, but not on sale: {models}", models=names))
    if left_out.unknown:
        unknown = say_count(
            "No source says whether {count} higher model meets those limits",
            "No source says whether {count} higher models meet those limits",
            left_out.unknown,
        )
        lines.append(Text(unknown))
    return lines


def nothing_fits(query: ListQuery, short: Shortlist) -> Reply:
    """What is known, and a way on."""
    ranking, filters = short.ranking, short.filters

    def looser(label: str, wider: Filters) -> Button:
        return Button(label, replace(query, filters=wider).in_short(), in_place=True)

    if not ranking.rows:
        return Reply(
            say("No model is on the {board} board yet", board=ranking.board),
            [Text(" ".join(ranking.caveats) or say("/sources shows what has been fetched."))],
            buttons=[[Button(say("Best overall"), type(query)(OVERALL), in_place=True)]],
        )
    title = with_limits(_none_within_limits(ranking.board), query)
    buttons = [looser(say("No limits"), NO_FILTERS)]
    whole = short.within(NO_FILTERS)
    body = [line("Best with no limits: {model}", model=entry(whole, row)) for row in whole.rows[:1]]
    if short.collapsed:
        title = say("Only models with a newer version fit those limits")
        legacy = replace(query, legacy=True, page=None)
        buttons.insert(0, Button(say("Show them"), legacy, in_place=True))
    elif filters.max_price == 0:
        body.insert(0, line("Nobody lists one as free. Open weights are free to run at home."))
        buttons[:0] = [
            looser(say("Cheap"), filters.under(short.survey.advice.cheap_price)),
            looser(say("Open"), Filters(open_weights=True)),
        ]
    return Reply(title, [*warnings(short), *body], buttons=[buttons])


def _none_within_limits(board: str) -> str:
    if board == OVERALL:
        return say("No model fits those limits")
    if board in SINGLE_METHOD_BOARDS:
        return say("No model on {task} fits those limits", task=task_name(board))
    return say("No model for {task} fits those limits", task=task_name(board))
