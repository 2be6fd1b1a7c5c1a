"""Voting, and what the votes say."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from bot.errors import UserError
from bot.language.amounts import Amount
from bot.language.subjects import missing, one_model, take_model, take_subject, take_subjects
from bot.language.terms import Terms
from bot.language.text import nearest, quoted
from bot.queries.query import Browsable, Part, Query, joined
from bot.voting.reasons import REASONS
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.names.scanner import Name, Subject
from scoring.perception import Choice

CHOICES = {choice.name.lower(): choice for choice in Choice}
CHOICE_WORDS = CHOICES | {"nerf": Choice.NERFED} | dict(zip("🔥😐👎", Choice, strict=True))
_CARD_MARKS = {"c:0": False, "c:1": True}
FollowAction = Literal["confirm", "cancel", "stop"]
_FOLLOW_ACTIONS: dict[str, FollowAction] = {
    "confirm": "confirm",
    "cancel": "cancel",
    **dict.fromkeys(("stop", "off", "remove", "unfollow"), "stop"),
}


@dataclass(frozen=True)
class VoteQuery(Query):
    """With a choice, a vote on one model. Else a card for one model, or a check-in on several."""

    command: ClassVar[str] = "vote"

    models: tuple[Model, ...] = ()  # none: a check-in on the usual ones
    choice: Choice | None = None
    # On a card's own buttons: whether that is /model's card rather than /vote's.
    detailed_card: bool | None = None

    @classmethod
    def read(cls, terms: Terms) -> Self:
        terms.says("details")
        choice, card = terms.take_one(CHOICE_WORDS, "vote"), terms.take_one(_CARD_MARKS, "card")
        left = terms.unused()
        if choice is None and all(
            isinstance(term.value, Name) or term.text in {"and", ","} for term in left
        ):
            return cls(tuple(one_model(terms.snapshot, one) for one in take_subjects(terms)))
        if choice is None and len(left) == 2 and nearest(left[1].text, CHOICES):
            raise UserError(
                say("{word} is not a vote. Say sharp, normal or nerfed.", word=quoted(left[1].text))
            )
        if not (model := take_model(terms)):
            raise missing(terms.snapshot, cls.command)
        return cls((model,), choice, card)

    @property
    def is_private(self) -> bool:
        return self.choice is not None

    def parts(self) -> Iterable[Part]:
        yield from joined(self.models, "and")
        yield self.choice is not None and self.choice.name.lower()
        yield self.detailed_card is not None and f"c:{self.detailed_card:d}"


@dataclass(frozen=True)
class UndoQuery(Query):
    command: ClassVar[str] = "vote-undo"

    model: Model
    choice: Choice
    day: int  # on which the vote was cast, counted from 1970

    @classmethod
    def read(cls, terms: Terms) -> Self:
        choice, day = (
            terms.take_one(CHOICES, "vote"),
            terms.take(Amount, lambda one: one.value < 1e7),
        )
        if choice is None or day is None or not (model := take_model(terms)):
            raise UserError(say("To take a vote back: /myvotes withdraw NAME"))
        return cls(model, choice, int(day.value))

    def parts(self) -> Iterable[Part]:
        return self.model, self.choice.name.lower(), str(self.day)


@dataclass(frozen=True)
class ReasonQuery(Query):
    command: ClassVar[str] = "vote-reason"

    model: Model
    reason: str  # a key of REASONS

    @classmethod
    def read(cls, terms: Terms) -> Self:
        if not (reason := terms.take_one({key: key for key in REASONS}, "reason")):
            raise UserError(say("The reasons are: {reasons}.", reasons=", ".join(REASONS)))
        if not (model := take_model(terms)):
            raise missing(terms.snapshot, f"{cls.command} {reason}")
        return cls(model, reason)

    def parts(self) -> Iterable[Part]:
        return self.model, self.reason


@dataclass(frozen=True)
class MyVotesQuery(Browsable):
    command: ClassVar[str] = "myvotes"

    withdraw: Model | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        withdraws, model = terms.says("withdraw", "remove", "delete"), take_model(terms)
        if model and not withdraws:
            raise UserError(say("To take a vote back: /myvotes withdraw NAME"))
        if withdraws and not model:
            raise missing(terms.snapshot, "myvotes withdraw")
        return cls(model)

    def own_parts(self) -> Iterable[Part]:
        return self.withdraw is not None and "withdraw", self.withdraw


@dataclass(frozen=True)
class WeekQuery(Query):
    command: ClassVar[str] = "week"


@dataclass(frozen=True)
class FollowQuery(Query):
    command: ClassVar[str] = "follow"

    model: Model | None = None  # None: all that are followed
    action: FollowAction | None = None

    @classmethod
    def read(cls, terms: Terms) -> Self:
        action = terms.take_one(_FOLLOW_ACTIONS, "action")
        terms.says("all", "everything")
        return cls(take_model(terms), action)

    def parts(self) -> Iterable[Part]:
        return self.action, self.model


@dataclass(frozen=True)
class NerfedQuery(Browsable):
    command: ClassVar[str] = "nerfed"

    subject: Subject | None = None  # None: the biggest movers

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        return cls(take_subject(terms))

    def own_parts(self) -> Iterable[Part]:
        return (self.subject,)
