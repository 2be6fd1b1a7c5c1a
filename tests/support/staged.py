"""Surveys whose boards are written out by hand, for testing advice without a bot."""

from dataclasses import dataclass, replace

from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.rows import Ranking, Row
from tests.support.boards import catalogue, defaults, price


@dataclass
class StagedBoards:
    rows: dict

    def get(self, board, method):
        rows = [row._replace(rank=rank) for rank, row in enumerate(self.rows.get(board, ()), 1)]
        return Ranking(board, method, rows)

    def remembered(self, _key, compute):
        return compute()


def model(name, cost=(1, 2), **facts):
    return Model(name, name, official=cost and price(*cost), **facts)


def row(name, score, margin=1, **facts):
    return Row(0, name, score, interval=(score - margin, score + margin), **facts)


def family(*members, current=None):
    return Family("Family", None, members, current or members)


def staged(models, boards=None, **measured):
    """`boards` are rows by board, best first. `measured` is as for `catalogue`."""
    config = defaults()
    known = replace(catalogue(**measured), models={one.id: one for one in models})
    settings = config.ranking, config.advice, config.local.memory, config.usage
    return Survey(known, {}, StagedBoards(boards or {}), *settings)
