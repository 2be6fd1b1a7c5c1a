"""/fits: the verdict, a table of quantisations, and what to try next."""

from dataclasses import replace
from typing import Any
from urllib.parse import quote

from bot.chat.reply import Block, Bold, Button, Link, Reply, Table, Text
from bot.language.printing import machine_label
from bot.queries.local import FitsQuery
from bot.queries.rankings import PickQuery, RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.freshness import old_figures
from bot.wording import figures, sizes
from bot.wording.messages import line, say
from bot.wording.sizes import context_size, gigabytes
from scoring.advice.fit_report import (
    BestFit,
    Concession,
    FitReport,
    FitVerdict,
    Sizing,
    WayRound,
    local_limits,
)
from scoring.advice.machines import Machine
from scoring.catalogue.entries import Model
from scoring.memory import MemorySettings
from scoring.methods.settings import OVERALL
from scoring.sizes import is_repository, repositories

_HUB = "https://huggingface.co"
_CARD_GB, _SHARED_GB = (8, 12, 16, 24), (16, 24, 32, 64)


def fits_reply(services: Services, report: FitReport, query: FitsQuery) -> Reply:
    sizing, settings = report.sizing, services.survey.memory
    body: list[Block] = []
    if sizing:
        body.append(_table(report, sizing, in_full=query.details))
        if report.context_limit:
            most = context_size(report.context_limit)
            body.append(line("It takes at most {size} tokens of context", size=most))
    if report.way_round:
        body.append(_way_round(report.way_round, settings))
    if report.instead:
        body.append(_instead(report.instead))
    elif report.usable_gb and not report.fit:
        body.append(line("No ranked model of a known size fits"))
    if report.model.open_weights:
        body.append(_about(report))
    if sizing and query.details:
        body += _working(sizing, settings)
    buttons = _next_steps(services, report, query)
    if sizing:
        buttons.append(brief.depth_button(query))
    return Reply(
        _title(report), body, _small_print(services, report), [buttons], data=_data(report)
    )


def _title(report: FitReport) -> str:
    values = {"model": report.model.name, "machine": machine_label(report.machine)}
    if needs := report.fit or (report.sizing and report.sizing.least):
        values |= {"quantisation": needs.quantisation, "memory": gigabytes(needs.total_gb)}
    match report.verdict:
        case FitVerdict.FITS:
            return say("Yes: {model} fits {machine} at {quantisation}, in about {memory}", **values)
        case FitVerdict.TOO_LARGE:
            return say(
                "No: {model} needs about {memory} at {quantisation}, too much for {machine}",
                **values,
            )
        case FitVerdict.NO_MEMORY_GIVEN:
            return say("{model} needs about {memory} at {quantisation}", **values)
        case FitVerdict.SIZE_UNKNOWN:
            return say("Cannot tell: no source gives the size of {model}", **values)
        case FitVerdict.CLOSED:
            return say("No: the weights of {model} are closed", **values)
        case FitVerdict.NOT_KNOWN_OPEN:
            return say("No: the weights of {model} are not known to be open", **values)


def _table(report: FitReport, sizing: Sizing, *, in_full: bool) -> Table:
    marks = {True: [say("yes")], False: [say("no")], None: []}
    rows = [
        [needs.quantisation, f"{needs.weights_gb:,.1f}", f"{needs.total_gb:,.1f}", *marks[fits]]
        for needs, fits, usual in sizing.options
        if usual or in_full
    ]
    header = [say("GB"), say("File"), say("Needs")]
    return Table([*header, say("Fits")] if report.usable_gb else header, rows)


def _way_round(way: WayRound, settings: MemorySettings) -> Text:
    values = {"quantisation": way.quantisation, "size": context_size(settings.context)}
    match way.concession:
        case Concession.OFFLOADING:
            return line(
                "It runs at {quantisation} if part is offloaded to RAM, but slower", **values
            )
        case Concession.USUAL_CONTEXT:
            return line("It fits at {quantisation} with {size} context", **values)
        case Concession.FEWER_BITS:
            return line("It fits at {quantisation}", **values)
        case Concession.LOWER_QUALITY:
            return line("It fits at {quantisation}, with some loss of quality", **values)


def _instead(best: BestFit) -> Text:
    said = line(
        "Best that fits: {model}, {quantisation}, {memory}",
        model=Bold(best.model.name),
        quantisation=best.fit.quantisation,
        memory=gigabytes(best.fit.total_gb),
    )
    if not best.unsized:
        return said
    return line(
        "{best} ({count} better-ranked left out: size unknown)", best=said, count=best.unsized
    )


def _weights_url(model: Model) -> str | None:
    known = repositories(model) or [hub_id for hub_id in model.hub_ids if is_repository(hub_id)]
    return f"{_HUB}/{known[0]}" if known else None


def _about(report: FitReport) -> Text:
    model, family, sizing = report.model, report.family, report.sizing
    search = Link(say("Search for the weights"), f"{_HUB}/models?search={quote(model.id, safe='')}")
    link = Link(say("Weights"), url) if (url := _weights_url(model)) else search
    chosen = say("Chosen from {family}", family=family.name) if family else ""
    counted = say("Parameters: {count}", count=sizes.parameters(sizing.size)) if sizing else ""
    return Text(*figures.joined([chosen, counted, link]))


def _working(sizing: Sizing, settings: MemorySettings) -> list[Text]:
    size = sizing.size
    lines = [
        line(
            "{count:g} billion parameters, according to {source}.",
            count=size.total_b,
            source=sizes.size_source(size),
        ),
        line(
            "Needs = file + {cache} for the context + {runtime} for the runtime.",
            cache=gigabytes(sizing.cache_gb),
            runtime=gigabytes(settings.overhead_gb),
        ),
        line("The file is the parameters times llama.cpp's bits per weight."),
        line("The context's part is rough: it varies with the model's design."),
    ]
    if active := size.active_b:
        lines.append(
            line("Only {count:g}B work on each token, but all must be in memory.", count=active)
        )
    return lines


def _small_print(services: Services, report: FitReport) -> list[Text]:
    if not (report.sizing or report.instead):
        return []
    assumed = sizes.assumptions(report.machine, report.context, services.survey.memory) or say(
        "{size} context · sizes are estimates", size=context_size(report.context)
    )
    results = services.snapshot.catalogue.by_model
    models = [report.model, report.instead.model] if report.instead else [report.model]
    rows = (result.row for model in models for result in results.get(model.id, {}).values())
    old = old_figures(services, rows, ())
    return brief.small_print(assumed, say("scores were measured at full precision"), old)


def _next_steps(services: Services, report: FitReport, query: FitsQuery) -> list[Button]:
    machine, again = report.machine, FitsQuery(report.model, query.machine, query.context)
    if not (machine.memory_gb or report.sizing):
        best = PickQuery(OVERALL, filters=local_limits(Machine(24), None))
        card = brief.card_button(services.snapshot, report.model)
        return [card, Button(say("Best on 24 GB"), best)]
    if not machine.memory_gb:
        return [
            Button(
                gigabytes(gb), replace(again, machine=replace(machine, memory_gb=gb)), in_place=True
            )
            for gb in (_CARD_GB if machine.kind == "gpu" else _SHARED_GB)
        ]
    buttons = []
    if report.instead:
        other = report.instead.model
        buttons.append(Button(other.name, replace(again, subject=other)))
    if longer := report.longer_context:
        label = say("{size} context", size=context_size(longer))
        buttons.append(Button(label, replace(again, context=longer), in_place=True))
    every = RankQuery(OVERALL, filters=local_limits(machine, query.context))
    return [*buttons, Button(say("All that fit"), every)]


def _data(report: FitReport) -> dict[str, Any]:
    model, sizing, fit = report.model, report.sizing, report.fit
    size = sizing and sizing.size
    return {
        "model": model.id,
        "name": model.name,
        "parameters_b": size and size.total_b,
        "active_parameters_b": size and size.active_b,
        "size_source": size and size.source,
        "memory_gb": report.machine.memory_gb,
        "usable_gb": report.usable_gb and round(report.usable_gb, 2),
        "context": report.context,
        "fit": fit and {"quantisation": fit.quantisation, "total_gb": fit.total_gb},
        "quantisations": [
            {
                "name": needs.quantisation,
                "weights_gb": needs.weights_gb,
                "total_gb": needs.total_gb,
                "fits": fits,
            }
            for needs, fits, _ in (sizing.options if sizing else ())
        ],
        "weights_url": _weights_url(model),
        "best_that_fits": report.instead and report.instead.model.id,
    }
