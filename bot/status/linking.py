"""Which models an incident names, and whether it stops any from answering."""

import re
import tomllib
from pathlib import Path

from msgspec.structs import replace

from bot.status.feeds import COMPONENT_PREFIX, MAINTENANCE
from bot.status.names import Affected, affected_by
from scoring.identity.words import fold
from scoring.incidents import Incident, Reach
from scoring.names.scanner import NameScanner

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_MODEL_PRODUCTS = {
    maker: re.compile("|".join(patterns))
    for maker, patterns in _LISTS.pop("model_products").items()
}
_WORDS = {
    name: re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])")
    for name, patterns in _LISTS.items()
}
# What follows adds to the trouble, or is spared by it.
_ASIDE = re.compile(r"\b(?:including|but)\b.*")
_LIST_JOINT = re.compile(r",|&|\band\b")
_OF_ANY_MODEL = re.compile(r"\b(?:all|multiple|many|several|other) models\b")


class Linker:
    """Belongs to one catalogue."""

    def __init__(self, scanner: NameScanner) -> None:
        self._scanner = scanner

    def link(self, incident: Incident) -> Incident:
        prefix = COMPONENT_PREFIX.match(incident.title)
        if prefix and _is_other_product(incident.maker, fold(prefix[1])):
            named, reach = self._in_other_product(incident.maker, incident.title[prefix.end() :])
        else:
            named, reach = self._in_title_and_components(incident)
        if _is_planned(incident):
            reach = Reach.SIDE
        models, implied = (tuple(dict.fromkeys(ids)) for ids in (named.models, named.implied))
        return replace(incident, reach=reach, models=models, implied=implied)

    def _in_title_and_components(self, incident: Incident) -> tuple[Affected, Reach]:
        title = _ASIDE.sub("", fold(incident.title))
        parts = [fold(component) for component in incident.components]
        named = affected_by(self._scanner, incident.title, incident.maker)
        reach = _reach(incident.maker, title, parts, named)
        if not named.makers and parts:
            in_parts = [
                affected_by(self._scanner, part, incident.maker) for part in incident.components
            ]
            named.models += [model for each in in_parts for model in each.models]
            if reach is Reach.ALL and all(each.models for each in in_parts):
                reach = Reach.NAMED
        return named, reach

    def _in_other_product(self, maker: str, title: str) -> tuple[Affected, Reach]:
        """A name needs a version here, since "Grok Build" is a product and a line of models."""
        named = affected_by(self._scanner, title, maker)
        if maker not in named.makers:
            return named, Reach.OTHERS if named.makers else Reach.SIDE
        if not any(map(str.isdigit, title)):
            return Affected(), Reach.SIDE
        return named, Reach.SIDE if _WORDS["side_matters"].search(fold(title)) else Reach.NAMED


def _is_other_product(maker: str, product: str) -> bool:
    if maker not in _MODEL_PRODUCTS or _WORDS["third_party"].search(product):
        return False
    return not _MODEL_PRODUCTS[maker].fullmatch(product)


def _is_planned(incident: Incident) -> bool:
    title = fold(incident.title)
    announced = _WORDS["maintenance"].search(title) and not _WORDS["unplanned"].search(title)
    return incident.impact == MAINTENANCE or bool(announced)


def _reach(maker: str, title: str, components: list[str], named: Affected) -> Reach:
    if _WORDS["side_matters"].search(title):
        return Reach.SIDE
    if maker in named.makers and named.models:
        return Reach.ALL if _OF_ANY_MODEL.search(title) else Reach.NAMED
    if _is_side_product(title) or (components and all(map(_is_side_component, components))):
        return Reach.SIDE
    if maker in named.makers:
        return Reach.NAMED
    if named.makers or (components and all(map(_WORDS["third_party"].search, components))):
        return Reach.OTHERS
    return Reach.ALL


def _is_side_product(title: str) -> bool:
    """ "Console and API" lists a main service too; "Batch API" does not."""
    items = _LIST_JOINT.split(title)
    others = [item for item in items if not _WORDS["side_products"].search(item)]
    return len(others) < len(items) and not any(map(_WORDS["main_services"].search, others))


def _is_side_component(name: str) -> bool:
    return bool(_WORDS["side_matters"].search(name)) or _is_side_product(name)
