"""What the replies of every feature do differently for image and video models."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Bold, Button, Reply, Text
from bot.queries.models import ModelQuery
from bot.services import Services
from bot.wording.messages import line, say
from scoring.advice.filters import Filters
from scoring.advice.homes import medium_of
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.names.scanner import Subject


def as_meant(services: Services, subjects: Sequence[Subject], board: str | None) -> list[Subject]:
    """Beside Veo, or on the video board, "grok" is Grok's video model."""
    snapshot, media = services.snapshot, services.config.ranking.media
    named = (medium_of(snapshot.catalogue, subject) for subject in subjects)
    on_board = board in media and snapshot.config.benchmarks[media[board]].medium
    if not (medium := on_board or next(filter(None, named), None)):
        return list(subjects)

    def counterpart(subject: Subject) -> Subject:
        is_a_version = isinstance(subject, Model) and not subject.name.replace(" ", "").isalpha()
        if is_a_version or medium_of(snapshot.catalogue, subject) or not subject.maker:
            return subject
        models = snapshot.catalogue.models
        whole = snapshot.media_finder.family(subject.maker)
        members = [m for m in whole.models if models[m].medium is medium] if whole else []
        current = [m for m in members if m in snapshot.catalogue.current] or members
        return (
            Family(subject.name, subject.maker, tuple(members), tuple(current))
            if members
            else subject
        )

    return list(map(counterpart, subjects))


def terms_of(model: Model) -> str:
    """In place of a price."""
    if not model.open_weights:
        return model.maker or say("closed")
    if model.commercial_use is False:
        return say("open, non-commercial")
    if model.commercial_use:
        return say("open, {licence}", licence=model.licence)
    return say("open, own licence")


def without_figures(services: Services, subjects: Sequence[Subject]) -> Reply | None:
    """For a question on price or memory, if it is about one of these models."""
    catalogue = services.snapshot.catalogue
    subject = next((one for one in subjects if medium_of(catalogue, one)), None)
    if not subject:
        return None
    body = [line("My sources have none for image and video models. See its maker's site.")]
    if isinstance(subject, Model) and subject.open_weights is not None:
        body.append(
            line("Its weights: {terms}", terms=terms_of(subject))
            if subject.open_weights
            else line("Its weights are closed, so it cannot be run at home.")
        )
    return Reply(
        say("I know no price or memory figure for {name}", name=subject.name),
        body,
        buttons=[[Button(say("How good is it?"), ModelQuery(subject))]],
        data={"name": subject.name, "price": None, "fits": None},
    )


def owning_up_to_limits(reply: Reply, asked: Filters, applied: Filters) -> Reply:
    if asked == applied or not asked.needs_figures:
        return reply
    remark = say("I know only the scores and licences of these models, so this leaves that out")
    return replace(reply, title=remark, body=[Text(Bold(reply.title)), *reply.body])
