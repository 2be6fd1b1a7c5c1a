"""One fact of one model: as a sentence, and as a few words beside its name."""

from datetime import date

from bot.leaderboards.snapshot import Snapshot
from bot.views.endings import ending_sentence
from bot.wording import figures, sizes
from bot.wording.messages import all_of, say
from scoring.advice.facts import FLAGS, KINDS_OF_INPUT, Fact
from scoring.catalogue.entries import Model

MOST_HOSTS = 5


def label(fact: Fact) -> str:
    return {
        Fact.CONTEXT: say("context"),
        Fact.MAX_OUTPUT: say("longest output"),
        Fact.INPUTS: say("input"),
        Fact.MULTIMODAL: say("input beyond text"),
        Fact.IMAGES: say("images"),
        Fact.PDFS: say("PDFs"),
        Fact.AUDIO: say("audio"),
        Fact.VIDEO: say("video"),
        Fact.TOOLS: say("tool calling"),
        Fact.STRUCTURED_OUTPUT: say("structured output"),
        Fact.CUT_OFF: say("knowledge cut-off"),
        Fact.RELEASED: say("release date"),
        Fact.MAKER: say("maker"),
        Fact.API_ID: say("API id"),
        Fact.OPEN: say("open weights"),
        Fact.CLOSED: say("closed weights"),
        Fact.LICENCE: say("licence"),
        Fact.COMMERCIAL_USE: say("commercial use"),
        Fact.SIZE: say("parameters"),
        Fact.EXPERTS: say("mixture of experts"),
        Fact.DENSE: say("dense"),
        Fact.SPEED: say("tokens a second"),
        Fact.HOSTS: say("hosts"),
        Fact.FREE: say("a free API route"),
        Fact.RETIRED: say("retired"),
        Fact.ON_SALE: say("on sale"),
        Fact.RETIREMENT: say("retirement date"),
    }[fact]


def yes_or_no(flag: bool | None) -> str | None:
    return {True: say("yes"), False: say("no"), None: None}[flag]


def value(snapshot: Snapshot, model: Model, fact: Fact, today: date) -> str | None:
    """None if it is not known."""
    if fact in FLAGS:
        return yes_or_no(FLAGS[fact](model))
    size, ending = snapshot.sizes.get(model.id), model.retirement(today)
    values = {
        Fact.CONTEXT: model.context and figures.tokens(model.context),
        Fact.MAX_OUTPUT: model.max_output and figures.tokens(model.max_output),
        Fact.INPUTS: model.images is not None and _inputs(model),
        Fact.CUT_OFF: model.knowledge and figures.month(model.knowledge),
        Fact.RELEASED: model.released and figures.day(model.released),
        Fact.MAKER: model.maker,
        Fact.API_ID: model.api_id,
        Fact.LICENCE: model.licence,
        Fact.SIZE: size and sizes.parameters(size),
        Fact.SPEED: model.speed and f"{model.speed:.0f}",
        Fact.HOSTS: fact is Fact.HOSTS and _hosts(snapshot, model),
        Fact.RETIREMENT: figures.day(ending.day) if ending else say("none announced"),
    }
    return str(values[fact]) if values[fact] else None


def sentence(snapshot: Snapshot, model: Model, fact: Fact, today: date) -> str:
    if fact is Fact.RETIREMENT or (fact is Fact.RETIRED and model.retirement(today)):
        return _retirement(snapshot, model, today)
    if fact is Fact.FREE:
        return _free(model)
    known = value(snapshot, model, fact, today)
    if known is None and fact is Fact.COMMERCIAL_USE and model.open_weights and model.licence:
        return say(
            "It depends: {model} has a licence with terms of its own, {licence}",
            model=model.name,
            licence=model.licence,
        )
    if known is None:
        return say("Not known for {model}: {fact}", model=model.name, fact=label(fact))
    if fact in FLAGS:
        return (_yes if FLAGS[fact](model) else _no)(model, fact)
    values = {"model": model.name, "value": known}
    return {
        Fact.CONTEXT: say("{model} has a context of {value} tokens", **values),
        Fact.MAX_OUTPUT: say("{model} writes up to {value} tokens at a time", **values),
        Fact.INPUTS: say("{model} takes {value}", **values),
        Fact.CUT_OFF: say("{model} has knowledge up to {value}", **values),
        Fact.RELEASED: say("{model} came out on {value}", **values),
        Fact.MAKER: say("{model} is made by {value}", **values),
        Fact.API_ID: say("The API id of {model} is {value}", **values),
        Fact.LICENCE: say("The licence of {model} is {value}", **values),
        Fact.SIZE: say("The size of {model}, in parameters, is {value}", **values),
        Fact.SPEED: say("{model} writes about {value} tokens a second", **values),
        Fact.HOSTS: say("{model} is sold by {value}", **values),
    }[fact]


def _yes(model: Model, fact: Fact) -> str:
    values = {"model": model.name, "inputs": _inputs(model)}
    if fact in {Fact.MULTIMODAL, *KINDS_OF_INPUT}:
        return say("Yes: {model} takes {inputs}", **values)
    return {
        Fact.TOOLS: say("Yes: {model} can call tools", **values),
        Fact.STRUCTURED_OUTPUT: say("Yes: {model} supports structured output", **values),
        Fact.OPEN: say("Yes: the weights of {model} are open", **values),
        Fact.CLOSED: say("Yes: the weights of {model} are closed", **values),
        Fact.COMMERCIAL_USE: say("Yes: the licence of {model} allows commercial use", **values),
        Fact.EXPERTS: say("Yes: {model} is a mixture of experts", **values),
        Fact.DENSE: say("Yes: {model} is dense", **values),
        Fact.RETIRED: say("Yes: {model} is retired", **values),
        Fact.ON_SALE: say("Yes: {model} can still be had", **values),
    }[fact]


def _no(model: Model, fact: Fact) -> str:
    values = {"model": model.name, "inputs": _inputs(model)}
    if fact in {Fact.MULTIMODAL, *KINDS_OF_INPUT}:
        return say("No: {model} takes only {inputs}", **values)
    return {
        Fact.TOOLS: say("No: {model} cannot call tools", **values),
        Fact.STRUCTURED_OUTPUT: say("No: {model} has no structured output", **values),
        Fact.OPEN: say("No: the weights of {model} are closed", **values),
        Fact.CLOSED: say("No: the weights of {model} are open", **values),
        Fact.COMMERCIAL_USE: say("No: the licence of {model} bars commercial use", **values),
        Fact.EXPERTS: say("No: {model} is dense", **values),
        Fact.DENSE: say("No: {model} is a mixture of experts", **values),
        Fact.RETIRED: say("No: {model} can still be had", **values),
        Fact.ON_SALE: say("No: {model} is retired", **values),
    }[fact]


def _free(model: Model) -> str:
    if hosts := all_of(list(dict.fromkeys(route.provider for route in model.free_routes)), 2):
        return say("Yes: {model} has a free API route at {hosts}", model=model.name, hosts=hosts)
    if model.open_weights:
        return say("Only to download: no free API route is known for {model}", model=model.name)
    return say("No free API route is known for {model}. An app may offer it", model=model.name)


def _inputs(model: Model) -> str:
    return all_of([say("text"), *(label(kind) for kind in KINDS_OF_INPUT if FLAGS[kind](model))])


def _hosts(snapshot: Snapshot, model: Model) -> str:
    providers = dict.fromkeys(offer.provider for offer in model.offers if not offer.set_aside)
    well_known = snapshot.config.catalogue.hosts
    names = {provider: name for name, others in well_known.items() for provider in others}
    if model.official:
        names[model.official.provider] = model.maker or model.official.provider
    ordered = sorted(providers, key=lambda one: (names.get(one) != model.maker, one not in names))
    return all_of(list(dict.fromkeys(names.get(one, one) for one in ordered)), MOST_HOSTS)


def _retirement(snapshot: Snapshot, model: Model, today: date) -> str:
    if ending := model.retirement(today):
        return ending_sentence(snapshot, model, ending, today)
    if passed := model.own_ending:
        return say(
            "No new date is known: {model} is still on sale, though {provider} had named {day}",
            model=model.name,
            provider=passed.provider,
            day=figures.day(passed.day),
        )
    if model.retired:
        return say("{model} is already retired", model=model.name)
    return say("No retirement date is known for {model}", model=model.name)
