"""The lists in words.toml."""

import tomllib
from functools import cache
from pathlib import Path

from scoring.catalogue.entries import Catalogue
from scoring.catalogue.settings import CatalogueSettings
from scoring.lookup import ModelFinder
from scoring.names.scanner import NameScanner
from scoring.names.words import NameWords


@cache
def load_vocabulary() -> NameWords:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return NameWords(**{name: frozenset(words.split()) for name, words in lists.items()})


def scanner_for(catalogue: Catalogue, settings: CatalogueSettings) -> NameScanner:
    return NameScanner(ModelFinder(catalogue, settings), catalogue, settings, load_vocabulary())
