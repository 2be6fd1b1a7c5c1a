"""Two to four models side by side, and the verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.advice.gaps import Gap, gap_between
from scoring.advice.head_to_head import HeadToHead, SideBySide, contest, shared_results
from scoring.advice.members import members_on
from scoring.advice.survey import Survey
from scoring.advice.workload import Workload, everyday_message
from scoring.catalogue.entries import Catalogue, Model, Price
from scoring.families import Family
from scoring.methods.settings import COST, OVERALL, SINGLE_METHOD_BOARDS
from scoring.ranking import methods_of
from scoring.rows import Ranking, Row, rows_where


class BoardScores(NamedTuple):
    ranking: Ranking
    rows: Mapping[str, Row]  # the compared models', by id, best first

    @property
    def tested(self) -> dict[str, Row]:
        """Without the scores that rest on other tasks alone."""
        return {model: row for model, row in self.rows.items() if row.on_task != 0}


@dataclass(frozen=True)
class Comparison:
    models: Sequence[Model]  # in the order given
    families: Sequence[Family]  # those that were named in place of a model
    asked: BoardScores
    # Overall and the main tasks. One that lacks the method asked for has its own default.
    others: Sequence[BoardScores]
    # Between the first two. None unless two have a score.
    gap: Gap | None
    # The first, and any that it is not clearly ahead of.
    leaders: Sequence[Model]
    cheapest_leader: Model | None
    shared: Mapping[str, SideBySide]
    head_to_head: HeadToHead
    message: Workload  # what prices are compared on

    @property
    def board(self) -> str:
        return self.asked.ranking.board

    @property
    def method(self) -> str:
        return self.asked.ranking.method

    @property
    def by_price(self) -> list[tuple[Model, Price]]:
        """The cheapest first, less those with no price."""
        priced = ((model, price) for model in self.models if (price := model.price_at()))
        return sorted(priced, key=lambda pair: self.message.usd(pair[1]))

    @property
    def winner(self) -> Model | None:
        return self.leaders[0] if self.gap is Gap.CLEAR else None

    @property
    def alike(self) -> list[BoardScores]:
        """The board asked for, and the others that are scored by one method."""
        if self.method == self.board:
            return [self.asked, *self.others]
        return [self.asked, *(one for one in self.others if one.ranking.method == self.method)]

    @property
    def contested(self) -> list[BoardScores]:
        """The other boards, if at least two of the models were tested on them."""
        return [scores for scores in self.others if len(scores.tested) > 1]

    @property
    def has_stand_in(self) -> bool:
        """Whether an older model stands for a family whose current ones have no score."""
        chosen = {model.id for model in self.models}
        return any(chosen.isdisjoint(family.current) for family in self.families)

    @property
    def unscored(self) -> list[Model]:
        return [model for model in self.models if model.id not in self.asked.rows]

    @property
    def estimated(self) -> list[Model]:
        """Those with a score, but no test of the task."""
        return [self.model(id_) for id_, row in self.asked.rows.items() if row.on_task == 0]

    @property
    def little_tested(self) -> list[Model]:
        return [self.model(id_) for id_, row in self.asked.tested.items() if row.provisional]

    def model(self, model_id: str) -> Model:
        return next(model for model in self.models if model.id == model_id)


def compare(
    survey: Survey, subjects: Sequence[Model | Family], board: str, method: str
) -> Comparison | None:
    """None unless the subjects are at least two different models."""
    catalogue, settings = survey.catalogue, survey.ranking
    # A family's cheapest model is not what its name stands for.
    order = survey.boards.get(*((OVERALL, "ability") if board == COST else (board, method)))
    models = _best_of_each(catalogue, subjects, order.rows)
    if len(models) < 2:
        return None

    def scores_on(board: str) -> BoardScores:
        methods = methods_of(board, settings)
        ranking = survey.boards.get(board, method if method in methods else methods[0])
        return BoardScores(
            ranking, {row.model: row for row in rows_where(ranking.rows, models.__contains__)}
        )

    asked, chosen = scores_on(board), list(models.values())
    rows = list(asked.rows.values()) if len(asked.rows) > 1 else []
    tests = contest(catalogue, list(models), board)
    gaps = {row.model: gap_between(catalogue, asked.ranking, rows[0], row) for row in rows[1:]}
    gap = next(iter(gaps.values()), None)
    # Among three or four, the most wins can go to a third.
    is_outvoted = bool(rows) and rows[0].model not in tests.winners
    if gap in {Gap.CLEAR, Gap.SLIGHT} and is_outvoted and board not in SINGLE_METHOD_BOARDS:
        gap = Gap.MIXED
    level = [models[model] for model, its in gaps.items() if its is gap and gap is not Gap.CLEAR]
    leaders = [models[row.model] for row in rows[:1]] + level
    main_media = [other for other in settings.media if other not in settings.by_name_only]
    besides = main_media if board in settings.media else (OVERALL, *settings.tasks)
    return Comparison(
        chosen,
        [subject for subject in subjects if isinstance(subject, Family)],
        asked,
        [scores_on(other) for other in besides if other != board],
        gap,
        leaders,
        _cheapest(leaders) if len(leaders) > 1 else None,
        shared_results(catalogue, chosen, board),
        tests,
        everyday_message(survey.usage),
    )


def _best_of_each(
    catalogue: Catalogue, subjects: Sequence[Model | Family], ranked: Sequence[Row]
) -> dict[str, Model]:
    """By id. A family gives its best in `ranked`, leaving out any model that is named anyway."""
    taken = {subject.id for subject in subjects if isinstance(subject, Model)}
    models: dict[str, Model] = {}
    for subject in subjects:
        if isinstance(subject, Family):
            members = [*members_on(catalogue, subject, ranked), *subject.current, *subject.models]
            best = next((model for model in members if model not in taken), members[0])
            models[best] = catalogue.models[best]
        else:
            models[subject.id] = subject
    return models


def _cheapest(models: Sequence[Model]) -> Model | None:
    """Only if every price is known, and one is no higher than any other on input or output."""
    prices = [(p.input, p.output) for model in models if (p := model.price_at())]
    if len(prices) < len(models):
        return None
    lowest = min(input_ for input_, _ in prices), min(output for _, output in prices)
    return models[prices.index(lowest)] if prices.count(lowest) == 1 else None
