"""All the benchmark work for every board, done once per refresh."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scoring.catalogue.entries import Catalogue
from scoring.methods.ability import ability_table
from scoring.methods.ability_estimates import estimate_abilities
from scoring.methods.ability_types import Abilities
from scoring.methods.arena_ratings import ratings_table
from scoring.methods.index import index_table
from scoring.methods.intelligence import intelligence_table
from scoring.methods.settings import OVERALL, RankingSettings
from scoring.methods.tables import Table
from scoring.methods.value import cost_table, value_table
from scoring.methods.weighted import weighted_table
from scoring.methods.zscore import zscore_table


@dataclass(frozen=True, slots=True)
class Standings:
    """Plain data, so that it can be cached."""

    # Board, then method.
    tables: Mapping[str, Mapping[str, Table]] = field(default_factory=dict)
    abilities: Abilities = field(default_factory=Abilities)


def compute_standings(whole: Catalogue, settings: RankingSettings) -> Standings:
    catalogue = whole.language
    abilities = estimate_abilities(catalogue, settings)
    tables = {
        board: {
            "ability": ability_table(abilities, catalogue, board, settings),
            "zscore": zscore_table(catalogue, board, settings),
        }
        for board in abilities.boards
    }
    for task, weights in settings.tasks.items():
        if weights:
            tables[task]["weighted"] = weighted_table(catalogue, weights)
    intelligence = intelligence_table(catalogue, tables[OVERALL]["ability"], settings.intelligence)
    single = {
        "index": index_table(catalogue, settings.index),
        "intelligence": intelligence,
        "cost": cost_table(catalogue, intelligence, settings),
        "value": value_table(catalogue, intelligence, settings),
    }
    tables |= {board: {board: table} for board, table in single.items()}
    for board, benchmark in settings.media.items():
        tables[board] = {"ability": ratings_table(whole, benchmark)}
    return Standings(tables, abilities)
