"""/fits: the verdict, a table of quantisations, and what to try next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.chat.reply import Block, Bold, Button, Reply, Table, Text
from bot.language.printing import machine_label
from bot.languages import numeral
from bot.queries.local import FitsQuery
from bot.queries.rankings import PickQuery, RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.freshness import old_figures
from bot.views.rows import speed_data
from bot.views.weights import weights_line, weights_url
from bot.wording import sizes
from bot.wording.messages import any_of, line, say
from bot.wording.sizes import context_size, gigabytes
from scoring.advice.fit_report import (
    BestFit,
    Concession,
    FitOption,
    FitReport,
    FitVerdict,
    Sizing,
    WayRound,
    local_limits,
)
from scoring.advice.machines import Machine
from scoring.advice.tiers import usual_sizes
from scoring.memory import MemorySettings
from scoring.methods.settings import OVERALL
from scoring.sizes import Size


def fits_reply(services: Services, report: FitReport, query: FitsQuery) -> Reply:
    sizing, settings = report.sizing, services.survey.memory
    body: list[Block] = [*_how_it_runs(report)]
    if sizing:
        body.append(_table(report, sizing, in_full=query.details))
        if report.context_limit:
            most = context_size(report.context_limit)
            body.append(line("It takes at most {size} tokens of context", size=most))
    if report.way_round:
        body.append(_way_round(report.way_round, settings))
    if report.instead and report.instead.model != report.model:
        body.append(_instead(report.instead))
    elif report.usable_gb and not report.run:
        body.append(line("No ranked model of a known size fits"))
    if sizing and query.details:
        body += _working(sizing)
    if report.model.open_weights:
        body.append(weights_line(report.model))
    buttons = _next_steps(services, report, query)
    if sizing:
        buttons.append(brief.depth_button(query))
    return Reply(
        _title(report), body, _small_print(services, report), [buttons], data=_data(report)
    )


def _title(report: FitReport) -> str:
    values = {"model": report.model.name, "machine": machine_label(report.machine)}
    if needs := report.run.fit if report.run else report.sizing and report.sizing.least:
        values |= {"quantisation": needs.quantisation, "memory": gigabytes(needs.total_gb)}
    match report.verdict:
        case FitVerdict.FITS | FitVerdict.ON_CPU | FitVerdict.OFFLOADS:
            return _with_speed(_yes(report, values), report)
        case FitVerdict.TOO_LARGE if report.is_doubtful:
            return say("Probably not: {model} needs about {memory} at {quantisation}", **values)
        case FitVerdict.TOO_LARGE:
            return say(
                "No: {model} needs about {memory} at {quantisation}, too much for {machine}",
                **values,
            )
        case FitVerdict.NO_MEMORY_GIVEN if report.machine.lacks_memory:
            return say(
                "{model} needs about {memory} at {quantisation}. How much memory do you have?",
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


def _yes(report: FitReport, values: Mapping[str, object]) -> str:
    if report.verdict is FitVerdict.OFFLOADS:
        return say("Yes, partly in RAM: {model} runs at {quantisation}", **values)
    if report.verdict is FitVerdict.ON_CPU:
        return say("Yes, on the CPU: {model} fits {machine} at {quantisation}", **values)
    if report.is_doubtful:
        return say("Probably: {model} fits {machine} at {quantisation}", **values)
    return say("Yes: {model} fits {machine} at {quantisation}", **values)


def _with_speed(verdict: str, report: FitReport) -> str:
    assert report.run
    if not report.run.speed:
        total = gigabytes(report.run.fit.total_gb)
        return say("{verdict}, in about {memory}", verdict=verdict, memory=total)
    low, high = sizes.speed_range(report.run.speed)
    values = {"verdict": verdict, "low": low, "high": high}
    if report.run.crawls:
        return say("{verdict}, but slowly: about {low} to {high} tokens a second", **values)
    return say("{verdict}, at about {low} to {high} tokens a second", **values)


def _how_it_runs(report: FitReport) -> list[Text]:
    lines, run = [], report.run
    if run and report.verdict is FitVerdict.OFFLOADS:
        total, in_ram = gigabytes(run.fit.total_gb), gigabytes(run.ram_gb)
        lines.append(line("It takes {total}, of which {in_ram} in RAM", total=total, in_ram=in_ram))
    if report.verdict is not FitVerdict.NO_MEMORY_GIVEN:
        return lines
    card, mac = report.suited
    places = [card.name or ""] if card else []
    places += [say("a Mac with {memory:g} GB", memory=mac.memory_gb)] if mac else []
    if not places:
        return [line("That takes a server with several large cards")]
    return [line("That fits {machines}", machines=any_of(places))]


def _table(report: FitReport, sizing: Sizing, *, in_full: bool) -> Table:
    def verdict(option: FitOption) -> list[str]:
        if option.speed:
            return ["–".join(sizes.speed_range(option.speed))]
        return {True: [say("yes")], False: [say("no")], None: []}[option.fits]

    shown = [option for option in sizing.options if option.usual or in_full]
    rows = [
        [
            one.needs.quantisation,
            numeral(f"{one.needs.weights_gb:,.1f}"),
            numeral(f"{one.needs.total_gb:,.1f}"),
            *verdict(one),
        ]
        for one in shown
    ]
    header = [say("GB"), say("File"), say("Needs")]
    last = say("Tok/s") if any(option.speed for option in shown) else say("Fits")
    return Table([*header, last] if report.usable_gb else header, rows)


def _way_round(way: WayRound, settings: MemorySettings) -> Text:
    values = {"quantisation": way.quantisation, "size": context_size(settings.context)}
    match way.concession:
        case Concession.SMALLER_CACHE:
            return line("It fits at {quantisation} with a q8 cache", **values)
        case Concession.USUAL_CONTEXT:
            return line("It fits at {quantisation} with {size} context", **values)
        case Concession.FEWER_BITS:
            return line("It fits at {quantisation}", **values)
        case Concession.LOWER_QUALITY:
            return line("It fits at {quantisation}, with some loss of quality", **values)


def _instead(best: BestFit) -> Text:
    return line(
        "Best that fits: {model}, {terms}",
        model=Bold(best.model.name),
        terms=sizes.run_terms(best.run),
    )


def _working(sizing: Sizing) -> list[Text]:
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
            runtime=gigabytes(sizing.least.total_gb - sizing.least.weights_gb - sizing.cache_gb),
        ),
        line("The file is the parameters times llama.cpp's bits per weight."),
        line("The context's part follows from the model's design, where that is known."),
        line("A speed follows from the memory's bandwidth and the weights that a token reads."),
    ]
    if active := size.active_b:
        lines.append(
            line("Only {count:g}B work on each token, but all must be in memory.", count=active)
        )
    return lines


def _cache_basis(size: Size) -> str:
    if size.borrowed_from:
        return say("cache as for {model}", model=size.borrowed_from)
    return "" if size.shape else say("the cache is a guess")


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
    chosen = say("chosen from {family}", family=report.family.name) if report.family else ""
    size = report.sizing and report.sizing.size
    facts = (sizes.parameters(size), _cache_basis(size)) if size else ()
    return brief.small_print(chosen, *facts, assumed, old)


def _next_steps(services: Services, report: FitReport, query: FitsQuery) -> list[Button]:
    machine, again = report.machine, FitsQuery(report.model, query.machine, query.context)
    if not (machine.memory_gb or report.sizing):
        best = PickQuery(OVERALL, filters=local_limits(Machine(24), None))
        card = brief.card_button(services.snapshot, report.model)
        return [card, Button(say("Best on 24 GB"), best)]
    if not machine.memory_gb:
        return [
            Button(gigabytes(one.memory_gb or 0), replace(again, machine=one), in_place=True)
            for one in usual_sizes(machine)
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
                "cache_gb": round(sizing.cache_gb, 2),
                "tokens_per_s": speed_data(speed),
            }
            for needs, fits, _, speed in sizing.options
        ]
        if sizing
        else [],
        "runs": report.runs,
        "cache_basis": size
        and ("guess" if not size.shape else "relative" if size.borrowed_from else "design"),
        "licence": model.licence,
        "weights_url": weights_url(model),
        "best_that_fits": report.instead and report.instead.model.id,
    }
