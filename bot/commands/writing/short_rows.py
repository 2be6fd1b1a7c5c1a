"""The lines that the short forms of /rank and /pick share."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Bold, Button, Reply, Text
from bot.commands.reading.filters import Filters
from bot.commands.reading.rank_query import DETAILS, RankQuery, admitted
from bot.commands.shortlist import Shortlist, plain_shortlist
from bot.commands.writing import fitting
from bot.views import brief
from bot.views.rows import evidence_of, points
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL, PERCEPTION, SINGLE_METHOD_BOARDS
from scoring.rows import Row, rows_where

MOST_UNTESTED = 3


def purpose(query: RankQuery, overall: str = OVERALL) -> str:
    """As in "best for coding on 24 GB (not Meta)"."""
    board = brief.task_name(query.board)
    task = f"on {board}" if board in SINGLE_METHOD_BOARDS else f"for {board}"
    machine = query.filters.machine
    hardware = machine.phrases()[0] if machine and machine.label else ""
    where = f" on {hardware}" if hardware else ""
    return (overall if board == OVERALL else task) + where + limits(query, but=hardware)


def limits(query: RankQuery, but: str = "") -> str:
    said = [phrase for phrase in query.filters.phrases() if phrase != but]
    said += ["votes from here"] * ("here" in query.switches)
    said += [f"{query.method} method"] * (query.method not in {"ability", query.board})
    return f" ({', '.join(said)})" if said else ""


def entry(short: Shortlist, row: Row, lead: str = "", remark: str = "") -> Text:
    """One line: the name, the score, and what it takes to use the model."""
    model = short.model(row)
    score = "" if short.query.board == "cost" else points(short.listing.ranking, row)
    facts = figures.DOT.join(filter(None, (score, remark or terms(short, model))))
    return Text(lead, Bold(model.name), f"{figures.DOT}{facts}{marks(model, row)}")


def terms(short: Shortlist, model: Model) -> str:
    filters = short.query.filters
    if filters.machine:
        fit = fitting.fit_of(short.services, model, filters.machine, filters.min_context)
        size = fitting.size_of(short.services, model.id)
        if fit:
            return f"{fit.quantisation}, {fitting.gigabytes(fit.total_gb)}"
        return fitting.parameters(size) if size else "size unknown"
    price = filters.price_for(model)
    if price is None:
        return "retired" if model.retired else "no price"
    if filters.max_price == 0:
        return f"free at {price.provider}"
    speed = filters.min_speed and model.speed and f"{figures.DOT}{model.speed:.0f} tokens/s"
    return f"{figures.price_pair(price)} {price.number_format or ''}".strip() + (speed or "")


def marks(model: Model, row: Row) -> str:
    if model.replaced:
        return f" {brief.REPLACED}"
    return f" {brief.FEW_TESTS}" if row.provisional else ""


def notes(short: Shortlist, shown: Sequence[Row]) -> list[Text]:
    """Two lines: what the marks mean, then the weights and the date."""
    services, query, filters = short.services, short.query, short.query.filters
    used = {marks(short.model(row), row).strip() for row in shown}
    thin = "few votes" if query.board == PERCEPTION else "few tests"
    if filters.machine:
        units = fitting.assumptions(services, filters.machine, filters.min_context)
    elif filters.max_price == 0:
        units = "free routes have tight limits"
    else:
        units = "" if query.board == PERCEPTION else brief.PER_MILLION
    legend = brief.small_print(
        f"{brief.FEW_TESTS} {thin} so far" * (brief.FEW_TESTS in used),
        f"{brief.REPLACED} has a newer version" * (brief.REPLACED in used),
        units,
    )
    prices = [short.model(row).price_at() for row in shown if query.board != PERCEPTION]
    return legend + brief.small_print(
        brief.weights_line(services, short.listing.ranking),
        brief.data_date(services, evidence_of(short.listing.catalogue, shown), prices),
    )


def warnings(short: Shortlist) -> list[Text]:
    """Where the answer is not quite to what was asked."""
    filters, lines = short.query.filters, []
    if filters.foreign_currency:
        limit = figures.dollars(filters.max_price or 0)
        lines.append(f"Prices are in US dollars, so your limit was read as {limit}")
    if filters.speeds_unknown:
        lines.append("Speeds need an Artificial Analysis key, so “fast” was ignored")
    if short.query.board != PERCEPTION:
        lines += short.listing.ranking.caveats[:1]
    return [Text(line) for line in lines]


def untested(short: Shortlist) -> Text | None:
    names = [model.name for model in short.untested()[:MOST_UNTESTED]]
    task = brief.task_name(short.query.board)
    return Text(f"Not yet tested on {task}: {', '.join(names)}") if names else None


def unsized(short: Shortlist, best: Row) -> Text | None:
    """How many open models above `best` may fit too, for all that is known."""
    services, filters = short.services, short.query.filters
    if not filters.machine or not (filters.machine.memory_gb or filters.machine.max_parameters_b):
        return None
    catalogue, rest = short.listing.catalogue, replace(filters, machine=None)

    def find() -> set[str]:
        others = (catalogue.models[model] for model in admitted(services, rest, catalogue))
        return {model.id for model in fitting.unsized(services, others)}

    lacking = services.rankings.remembered(("unsized", rest, id(catalogue)), find)
    rows = rows_where(short.listing.ranking.rows, lacking.__contains__)
    count = bisect_left(rows, best.rank, key=lambda row: row.rank)
    left_out = figures.plural(count, "better-ranked open model")
    return Text(f"Left out for lack of a known size: {left_out}") if count else None


def offloading(short: Shortlist, best: Row) -> Text | None:
    services, filters = short.services, short.query.filters
    larger = filters.machine and fitting.with_offloading(services, filters.machine)
    if not larger:
        return None
    whole = replace(short, listing=replace(short.listing, rows=short.listing.ranking.rows))
    roomier = whole.within(replace(filters, machine=larger))
    better = roomier.best()
    if not better or better.rank >= best.rank:
        return Text("Offloading to RAM would add no better model")
    return entry(roomier, better, "Slower, offloading to RAM: ")


def nothing_fits(short: Shortlist, command: str) -> Reply:
    """What is known, and a way on."""
    query, listing, filters = short.query, short.listing, short.query.filters

    def looser(label: str, wider: Filters) -> Button:
        words = replace(query, filters=wider).switched(DETAILS, on=False).words()
        return Button(label, f"{command} {words}", in_place=True)

    if not listing.ranking.rows:
        reason = " ".join(listing.ranking.caveats) or "/sources shows what has been fetched."
        overall = Button("Best overall", f"{command} {OVERALL}", in_place=True)
        title = f"No model is on the {query.board} board yet"
        return Reply(title, [Text(reason)], buttons=[[overall]])
    buttons = [looser("No limits", Filters())]
    title = (
        f"No model {purpose(replace(query, filters=Filters()))} fits those limits{limits(query)}"
    )
    whole = plain_shortlist(short.services, query.board, query.method)
    body = [entry(whole, row, "Best with no limits: ") for row in whole.rows[:1]]
    if listing.collapsed:
        title = "Only models with a newer version fit those limits"
        legacy = query.switched("legacy", on=True).words()
        buttons.insert(0, Button("Show them", f"{command} {legacy}", in_place=True))
    elif filters.max_price == 0:
        body.insert(0, Text("Nobody lists one as free. Open weights are free to run at home."))
        cheap = filters.under(short.services.config.advice.cheap_price)
        buttons[:0] = [looser("Cheap", cheap), looser("Open", Filters(open_weights=True))]
    return Reply(title, [*warnings(short), *body], buttons=[buttons])
