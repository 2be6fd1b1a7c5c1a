"""Which of all models feel different to one chat."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from scoring.advice.nerfs import ChatFindings, HeardSign, is_rated_nerfed
from scoring.catalogue.entries import Model
from scoring.nerf.assessment import Finding, Verdict
from scoring.nerf.mood import Level, prevailing
from scoring.perception import Choice, Tally

# Early signs and low levels are looked for among this many models.
SUSPECTS = 6
MOST_VOTED = 3


@dataclass(frozen=True)
class MoversAnswer:
    """A model is in the first of `movers`, `signs` and `disliked` that fits it."""

    movers: Sequence[tuple[Model, ChatFindings]]
    signs: Sequence[tuple[Model, HeardSign]]
    disliked: Sequence[tuple[Model, Level]]
    steady: Sequence[Model]
    calm: Sequence[Model]  # those of the steady of which there is nothing else to tell
    buzz: Sequence[tuple[Model, Finding]]  # shifts in mentions that votes do not bear out
    most_voted: Sequence[tuple[Model, Tally]]  # for want of any steady model
    pending: int  # verdicts still being worked out

    @property
    def worse(self) -> list[Model]:
        down = [model for model, found in self.movers if found.lead.verdict is Verdict.NERFED]
        return [*down, *(model for model, _ in self.signs)]


def movers_answer(
    findings: Sequence[tuple[Model, ChatFindings]],
    signs: Iterable[tuple[Model, HeardSign]] = (),
    levels: Iterable[tuple[Model, Level]] = (),
    tallies: Sequence[tuple[Model, Tally]] = (),
    pending: int = 0,
) -> MoversAnswer:
    """`levels` and `tallies` come most voted first."""
    movers = sorted(
        ((model, found) for model, found in findings if found.lead.moved),
        key=lambda pair: (pair[1].only_here, -abs(pair[1].lead.shift), pair[0].name),
    )
    told = {model.id for model, _ in movers}
    early = sorted(
        ((model, sign) for model, sign in signs if model.id not in told),
        key=lambda pair: (-pair[1].found.evidence, pair[0].name),
    )
    told |= {model.id for model, _ in early}
    disliked = [(m, level) for m, level in levels if is_rated_nerfed(level) and m.id not in told]
    told |= {model.id for model, _ in disliked}

    busiest = sorted(findings, key=lambda pair: (-pair[1].lead.recent.total, pair[0].name))
    steady = [model for model, found in busiest if found.lead.verdict is Verdict.STEADY]
    calm = [model for model in steady if model.id not in told]
    voted = [] if steady else [pair for pair in tallies[:MOST_VOTED] if pair[0].id not in told]
    return MoversAnswer(movers, early, disliked, steady, calm, _buzz(findings), voted, pending)


def by_votes(tallies: Mapping[int, Tally]) -> list[int]:
    voted = (number for number, tally in tallies.items() if tally.total)
    return sorted(voted, key=lambda number: (-tallies[number].total, number))


def sign_suspects(heard: Mapping[int, Tally], own: Mapping[int, Tally], fewest: int) -> list[int]:
    """Those most often voted down, in the chat itself first."""
    return sorted(
        (number for number, tally in heard.items() if tally.total >= fewest),
        key=lambda n: (-own.get(n, Tally()).nerfed, -heard[n].nerfed, -heard[n].normal, n),
    )[:SUSPECTS]


def level_suspects(heard: Mapping[int, Tally], own: Mapping[int, Tally], fewest: int) -> list[int]:
    """Those whose live votes are mostly Nerfed, among all that are heard or in the chat itself."""

    def is_low(tallies: Mapping[int, Tally], number: int) -> bool:
        return prevailing(tallies.get(number, Tally()), fewest) is Choice.NERFED

    return [n for n in by_votes(heard) if is_low(heard, n) or is_low(own, n)][:SUSPECTS]


def _buzz(findings: Iterable[tuple[Model, ChatFindings]]) -> list[tuple[Model, Finding]]:
    shifts = [
        (model, social)
        for model, found in findings
        if (social := found.everyone.social) and social.moved and not found.lead.moved
    ]
    return sorted(shifts, key=lambda pair: (-abs(pair[1].shift), pair[0].name))
