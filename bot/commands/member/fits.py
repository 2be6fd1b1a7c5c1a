"""/fits"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from bot.alerts.words import take_details
from bot.chat.reply import Block, Bold, Button, Link, Reply, Table, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.reading.fit_question import MOST_CONTEXT, FitQuestion, read_fit_question
from bot.commands.writing import fitting
from bot.commands.writing.fitting import context_size, gigabytes
from bot.services import Services
from bot.views import brief
from bot.wording import figures
from scoring import memory
from scoring.catalogue.entries import Model
from scoring.memory import Fit
from scoring.methods.settings import OVERALL
from scoring.sizes import Size, is_repository, repositories

_HUB = "https://huggingface.co"
_SHORT_ROWS = 5
_LONGER = 4  # times the context, for the button
_CARD_GB, _SHARED_GB = (8, 12, 16, 24), (16, 24, 32, 64)


async def fits(services: Services, request: Request) -> Reply:
    details, text = take_details(request.text)
    question = read_fit_question(services, text.casefold())
    model, machine = question.model, question.machine
    size = fitting.size_of(services, model.id)
    command = f"fits {services.snapshot.reference(model.id)} {question.words()}".strip()
    fit = fitting.fit_of(services, model, machine, question.context)
    instead, skipped = (None, 0) if fit else _best_that_fits(services, question)
    body: list[Block] = []
    notes = []
    if size:
        title = _verdict(services, question, size, fit)
        body += [
            _table(services, question, size, fit, details),
            *_ways_round(services, question, fit),
        ]
        tokens = question.context or services.config.local.memory.context
        assumed = fitting.assumptions(services, machine, question.context)
        assumed = assumed or f"{context_size(tokens)} context{figures.DOT}sizes are estimates"
        notes = brief.small_print(assumed, "scores were measured at full precision")
    elif model.open_weights:
        title = f"Cannot tell: no source gives the size of {model.name}"
    else:
        doubt = "closed" if model.open_weights is False else "not known to be open"
        title = f"No: the weights of {model.name} are {doubt}"
    if instead:
        body.append(_instead_line(services, question, instead, skipped))
    elif machine.memory_gb and not fit:
        body.append(Text("No ranked model of a known size fits"))
    if model.open_weights:
        body.append(_about(question, size))
    if details and size:
        body += _working(services, question, size)
    last = brief.shorter_button(command) if details else brief.details_button(command)
    buttons = [*_buttons(services, question, instead), *([last] if size else [])]
    return Reply(title, body, notes, [buttons], data=_data(services, question, size, fit, instead))


def _options(
    services: Services, question: FitQuestion, size: Size, names: Sequence[str]
) -> list[Fit]:
    settings = services.config.local.memory
    tokens = question.context or settings.context
    return [memory.needs(size, name, tokens, settings) for name in names]


def _allowed(services: Services, question: FitQuestion) -> list[str]:
    settings = services.config.local.memory
    lowest = memory.lowest_quantisation(question.machine.quantisation, settings)
    return memory.quantisations(question.model.id, lowest, settings)


def _verdict(services: Services, question: FitQuestion, size: Size, fit: Fit | None) -> str:
    name, machine = question.model.name, question.machine
    if fit:
        how = f"at {fit.quantisation}, in about {gigabytes(fit.total_gb)}"
        return f"Yes: {name} fits {machine.label} {how}"
    least = _options(services, question, size, _allowed(services, question))[-1]
    needs = f"{name} needs about {gigabytes(least.total_gb)} at {least.quantisation}"
    return f"No: {needs}, too much for {machine.label}" if machine.memory_gb else needs


def _table(
    services: Services, question: FitQuestion, size: Size, fit: Fit | None, details: bool
) -> Table:
    settings = services.config.local.memory
    names = memory.every_quantisation(question.model.id, settings)
    if not details:
        # The largest and the smallest are for few people, so they show only when they matter.
        common = [name for name in names if name in settings.common]
        usual = common[1 : 1 + _SHORT_ROWS] if len(common) > _SHORT_ROWS else common
        wanted = {_allowed(services, question)[-1], *([fit.quantisation] if fit else [])}
        kept = [*wanted, *(name for name in usual if name not in wanted)][:_SHORT_ROWS]
        names = [name for name in names if name in kept]
    room = fitting.usable_gb(question.machine, settings)
    rows = [
        [one.quantisation, f"{one.weights_gb:,.1f}", f"{one.total_gb:,.1f}"]
        + (["yes" if one.total_gb <= room else "no"] if room else [])
        for one in _options(services, question, size, names)
    ]
    return Table(["GB", "File", "Needs", *(["Fits"] if room else [])], rows)


def _ways_round(services: Services, question: FitQuestion, fit: Fit | None) -> list[Text]:
    """At most one line: a context that it cannot take, or what would make it fit."""
    model, machine, context = question.model, question.machine, question.context
    settings = services.config.local.memory
    if context and model.context and context > model.context:
        return [Text(f"It takes at most {context_size(model.context)} tokens of context")]
    if fit or not machine.memory_gb:
        return []
    larger = fitting.with_offloading(services, machine)
    if larger and fitting.fit_of(services, model, larger, context):
        lowest = _allowed(services, question)[-1]
        return [Text(f"It runs at {lowest} if part is offloaded to RAM, but slower")]
    if context and (found := fitting.fit_of(services, model, machine, None)):
        return [
            Text(f"It fits at {found.quantisation} with {context_size(settings.context)} context")
        ]
    smallest = min(settings.common, key=settings.bits.__getitem__)
    if found := fitting.fit_of(services, model, replace(machine, quantisation=smallest), context):
        worse = ", with some loss of quality" * (
            settings.bits[found.quantisation] < settings.bits[settings.lowest]
        )
        return [Text(f"It fits at {found.quantisation}{worse}")]
    return []


def _best_that_fits(services: Services, question: FitQuestion) -> tuple[Model | None, int]:
    """Also how many better-ranked open models have no size."""
    if not question.machine.memory_gb:
        return None, 0
    models, context = services.snapshot.catalogue.models, question.context or 0
    better: list[Model] = []
    for row in services.rankings.get(OVERALL, "ability").rows:
        model = models[row.model]
        runs = fitting.admits(services, model, question.machine, question.context)
        if runs and (model.context or context) >= context:
            return model, len(fitting.unsized(services, better))
        better.append(model)
    return None, 0


def _instead_line(services: Services, question: FitQuestion, model: Model, skipped: int) -> Text:
    fit = fitting.fit_of(services, model, question.machine, question.context)
    how = f", {fit.quantisation}, {gigabytes(fit.total_gb)}" if fit else ""
    left_out = f" ({skipped} better-ranked left out: size unknown)" if skipped else ""
    return Text("Best that fits: ", Bold(model.name), how + left_out)


def _weights_url(model: Model) -> str | None:
    known = repositories(model) or [hub_id for hub_id in model.hub_ids if is_repository(hub_id)]
    return f"{_HUB}/{known[0]}" if known else None


def _about(question: FitQuestion, size: Size | None) -> Text:
    model = question.model
    search = Link("Search for the weights", f"{_HUB}/models?search={quote(model.id, safe='')}")
    link = Link("Weights", url) if (url := _weights_url(model)) else search
    chosen = f"Chosen from {question.family}" if question.family else ""
    counted = f"Parameters: {fitting.parameters(size)}" if size else ""
    return Text(*figures.joined([chosen, counted, link]))


def _working(services: Services, question: FitQuestion, size: Size) -> list[Text]:
    settings = services.config.local.memory
    cache = memory.cache_gb(size, question.context or settings.context, settings)
    runtime = gigabytes(settings.overhead_gb)
    source = fitting.size_source(size)
    lines = [
        f"{size.total_b:g} billion parameters, according to {source}.",
        f"Needs = file + {gigabytes(cache)} for the context + {runtime} for the runtime.",
        "The file is the parameters times llama.cpp's bits per weight.",
        "The context's part is rough: it varies with the model's design.",
    ]
    if size.active_b:
        lines.append(f"Only {size.active_b:g}B work on each token, but all must be in memory.")
    return [Text(line) for line in lines]


def _buttons(services: Services, question: FitQuestion, instead: Model | None) -> list[Button]:
    snapshot, model, machine = services.snapshot, question.model, question.machine

    def again(label: str, changed: FitQuestion) -> Button:
        line = f"fits {snapshot.reference(changed.model.id)} {changed.words()}"
        return Button(label, line, in_place=changed.model is model)

    if model.id not in snapshot.sizes and not machine.memory_gb:
        return [brief.card_button(snapshot, model), Button("Best on 24 GB", "pick overall 24gb")]
    if not machine.memory_gb:
        typical = _CARD_GB if machine.kind == "gpu" else _SHARED_GB
        sized = (replace(machine, memory_gb=gb) for gb in typical)
        return [again(f"{one.memory_gb:g} GB", replace(question, machine=one)) for one in sized]
    buttons = [Button("All that fit", f"rank overall {question.words()}")]
    context = question.context or services.config.local.memory.context
    longer = min(context * _LONGER, model.context or MOST_CONTEXT)
    if instead:
        return [again(instead.name, replace(question, model=instead)), *buttons]
    if longer > context and model.id in snapshot.sizes:
        return [
            again(f"{context_size(longer)} context", replace(question, context=longer)),
            *buttons,
        ]
    return buttons


def _data(
    services: Services,
    question: FitQuestion,
    size: Size | None,
    fit: Fit | None,
    instead: Model | None,
) -> dict[str, Any]:
    settings, model = services.config.local.memory, question.model
    room = fitting.usable_gb(question.machine, settings)
    names = memory.every_quantisation(model.id, settings)
    return {
        "model": model.id,
        "name": model.name,
        "parameters_b": size and size.total_b,
        "active_parameters_b": size and size.active_b,
        "size_source": size and size.source,
        "memory_gb": question.machine.memory_gb,
        "usable_gb": room and round(room, 2),
        "context": question.context or settings.context,
        "fit": fit and {"quantisation": fit.quantisation, "total_gb": fit.total_gb},
        "quantisations": [
            {
                "name": one.quantisation,
                "weights_gb": one.weights_gb,
                "total_gb": one.total_gb,
                "fits": one.total_gb <= room if room else None,
            }
            for one in (_options(services, question, size, names) if size else ())
        ],
        "weights_url": _weights_url(model),
        "best_that_fits": instead and instead.id,
    }


COMMANDS = (
    Command(
        "fits",
        "Whether an open model runs on your machine, and at which quantisation",
        fits,
        (
            Argument("model", "An open model, such as gemma 4 31b", Kind.MODEL, required=True),
            Argument(
                "hardware", "Such as 24gb, rtx 4090, m4 mac 64gb or 16gb ram; also 32k context"
            ),
        ),
        examples=("fits gemma 4 31b rtx 4090", "fits qwen m4 mac 64gb 32k context"),
    ),
)
