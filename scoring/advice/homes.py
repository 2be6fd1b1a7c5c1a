"""The board on which to show a model, since image and video models are on none of the usual."""

from collections.abc import Sequence

from scoring.advice.survey import Survey
from scoring.catalogue.entries import Catalogue, Model
from scoring.families import Family
from scoring.records import Medium


def first_of(catalogue: Catalogue, subject: Model | Family) -> Model:
    return subject if isinstance(subject, Model) else catalogue.models[subject.current[0]]


def medium_of(catalogue: Catalogue, subject: Model | Family) -> Medium | None:
    return first_of(catalogue, subject).medium


def home_board(survey: Survey, subjects: Sequence[Model | Family], board: str) -> str:
    """`board`, unless they are all image or video models and it is for language models."""
    catalogue, media = survey.catalogue, survey.ranking.media
    if board in media or not subjects or not all(medium_of(catalogue, one) for one in subjects):
        return board
    members = [{one.id} if isinstance(one, Model) else set(one.models) for one in subjects]

    def listed(other: str) -> tuple[int, int]:
        on_it = catalogue.by_benchmark.get(media[other], {})
        return sum(not ids.isdisjoint(on_it) for ids in members), sum(
            len(ids & on_it.keys()) > len(ids) / 2 for ids in members
        )

    return max(media, key=listed, default=board)
