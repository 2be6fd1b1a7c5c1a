"""What can be asked of a model, or required of it. None always means "not known"."""

from collections.abc import Callable, Container
from enum import StrEnum
from typing import NamedTuple

from scoring.catalogue.entries import Model
from scoring.catalogue.licences import is_permissive

PERMISSIVE = "permissive"


class Fact(StrEnum):
    """Each value is the words that ask for it in a command."""

    CONTEXT = "context"
    MAX_OUTPUT = "max output"
    INPUTS = "input types"
    MULTIMODAL = "multimodal"
    IMAGES = "images"
    PDFS = "PDF input"
    AUDIO = "audio input"
    VIDEO = "video input"
    TOOLS = "tools"
    STRUCTURED_OUTPUT = "structured output"
    CUT_OFF = "cut-off"
    RELEASED = "release date"
    MAKER = "maker"
    API_ID = "API id"
    OPEN = "open weights"
    CLOSED = "closed weights"
    LICENCE = "licence"
    COMMERCIAL_USE = "commercial use"
    SIZE = "size"
    EXPERTS = "MoE"
    DENSE = "dense"
    SPEED = "speed"
    HOSTS = "hosts"
    FREE = "free"
    RETIRED = "retired"
    ON_SALE = "on sale"
    RETIREMENT = "retirement"


class Seller(NamedTuple):
    """A well-known host."""

    name: str
    providers: frozenset[str]

    def lists(self, model: Model) -> bool:
        there = model.sold_by(self.providers)
        return bool(there.cheapest or there.free_routes)


def _opposite(flag: bool | None) -> bool | None:
    return None if flag is None else not flag


def _is_multimodal(model: Model) -> bool | None:
    return True if model.audio or model.video else model.images


def _is_retired(model: Model) -> bool | None:
    """That no feed has it says nothing: it may never have been sold."""
    return model.retired or (False if model.available else None)


# The facts that are a yes or a no.
FLAGS: dict[Fact, Callable[[Model], bool | None]] = {
    Fact.MULTIMODAL: _is_multimodal,
    Fact.IMAGES: lambda model: model.images,
    Fact.PDFS: lambda model: model.pdfs,
    Fact.AUDIO: lambda model: model.audio,
    Fact.VIDEO: lambda model: model.video,
    Fact.TOOLS: lambda model: model.tools,
    Fact.STRUCTURED_OUTPUT: lambda model: model.structured_output,
    Fact.OPEN: lambda model: model.open_weights,
    Fact.CLOSED: lambda model: _opposite(model.open_weights),
    Fact.COMMERCIAL_USE: lambda model: model.commercial_use,
    Fact.EXPERTS: lambda model: model.experts,
    Fact.DENSE: lambda model: _opposite(model.experts),
    Fact.FREE: lambda model: bool(model.free_routes) or None,
    Fact.RETIRED: _is_retired,
    Fact.ON_SALE: lambda model: _opposite(_is_retired(model)),
}
KINDS_OF_INPUT = (Fact.IMAGES, Fact.PDFS, Fact.AUDIO, Fact.VIDEO)


def is_under(model: Model, licences: Container[str]) -> bool | None:
    """Any one of them. Each is a name, or PERMISSIVE."""
    if not model.licence:
        return None
    return model.licence in licences or (PERMISSIVE in licences and is_permissive(model.licence))
