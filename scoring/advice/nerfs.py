"""Whether a model, or a family, is nerfed: what to tell one chat first, and what beside it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.incidents import Incident
from scoring.nerf.assessment import Assessment, Finding, Verdict
from scoring.nerf.early_sign import EarlySign
from scoring.nerf.mood import Level, Mood
from scoring.perception import Choice, Tally

FAMILY_SHOWN = 4


class NerfHeadline(Enum):
    """What the first line says, the most telling first."""

    MOVED = auto()
    EARLY_SIGN = auto()
    RATED_NERFED = auto()
    OUTAGE = auto()
    STEADY = auto()
    PENDING = auto()
    TOO_EARLY = auto()  # enough people for a level, and too little past for a verdict
    TOO_FEW = auto()


@dataclass(frozen=True)
class ChatFindings:
    """An assessment as one community sees it. Of another's own finding it sees nothing."""

    everyone: Assessment
    own: Finding | None = None

    @classmethod
    def of(cls, assessment: Assessment, community: int | None) -> Self:
        if steady := assessment.steady.get(community or 0):
            assessment = replace(assessment, **vars(steady), communities=1)
        return cls(assessment, assessment.local.get(community or 0))

    @property
    def lead(self) -> Finding:
        return self.own if self.own and not self.everyone.moved else self.everyone

    @property
    def only_here(self) -> bool:
        return self.lead is not self.everyone


class HeardSign(NamedTuple):
    """An early sign in the votes that a chat hears."""

    found: EarlySign
    people: Tally | None  # since it began, by their latest vote; None where tallies are hidden
    only_here: bool = False  # other communities are heard, and do not show it
    in_private: bool = False  # "here" is the votes of all private chats

    @property
    def days(self) -> int:
        return int(self.found.hours // 24) + 1

    @property
    def most_say_nerfed(self) -> bool:
        return self.people is not None and 2 * self.people.nerfed > self.people.total


@dataclass(frozen=True)
class NerfAnswer:
    model: Model
    findings: ChatFindings
    mood: Mood | None = None  # None where tallies are hidden
    sign: HeardSign | None = None
    pending: bool = False  # the first verdict is still being worked out
    incidents: Sequence[Incident] = ()  # newest first
    # Whether the complaints coincide with those.
    coincides: bool = False
    left_out: int = 0  # other communities, whose votes are not in the counts
    # Whether other recent votes are not in the counts, since the chat does not hear them.
    unheard: bool = False
    mentions: int = 0  # in the whole window

    @property
    def level(self) -> Level | None:
        return self.mood.level if self.mood else None

    @property
    def headline(self) -> NerfHeadline:
        if self.change in (NerfHeadline.MOVED, NerfHeadline.EARLY_SIGN):
            return self.change
        if is_rated_nerfed(self.level):
            return NerfHeadline.RATED_NERFED
        return NerfHeadline.OUTAGE if _any_open(self.incidents) else self.change

    @property
    def change(self) -> NerfHeadline:
        """What the votes show of a change, apart from the level and from outages."""
        if self.findings.lead.moved:
            return NerfHeadline.MOVED
        if self.sign:
            return NerfHeadline.EARLY_SIGN
        if self.findings.lead.verdict is Verdict.STEADY:
            return NerfHeadline.STEADY
        if self.pending:
            return NerfHeadline.PENDING
        return NerfHeadline.TOO_EARLY if self.level else NerfHeadline.TOO_FEW

    @property
    def level_beside(self) -> Level | None:
        """The level, where the first line does not already tell as much."""
        is_told = is_rated_nerfed(self.level) and self.headline is not NerfHeadline.MOVED
        return None if is_told else self.level

    @property
    def may_be_a_campaign(self) -> bool:
        return self.findings.lead.moved and self.findings.lead.surge


@dataclass(frozen=True)
class FamilyNerfAnswer:
    family: Family
    members: Sequence[NerfAnswer]  # the most worrying first
    incidents: Sequence[Incident]  # with any of its models, newest first
    voters: int | None  # in the last two days; None where tallies are hidden
    # OUTAGE, STEADY or TOO_FEW, of the whole family. None: its first member is the news.
    headline: NerfHeadline | None


def family_nerf_answer(
    family: Family, members: Iterable[NerfAnswer], near: Iterable[Incident], people: Tally | None
) -> FamilyNerfAnswer:
    each = sorted(members, key=_concern, reverse=True)
    incidents = sorted(
        {*each[0].incidents, *near}, key=lambda one: (one.started, one.id), reverse=True
    )
    if _concern(each[0]):
        headline = None
    elif _any_open(incidents):
        headline = NerfHeadline.OUTAGE
    elif any(member.findings.lead.verdict is not Verdict.UNKNOWN for member in each):
        headline = NerfHeadline.STEADY
    else:
        headline = NerfHeadline.TOO_FEW
    return FamilyNerfAnswer(family, each, incidents, people.total if people else None, headline)


def members_in_use(family: Family, voters: Mapping[str, int]) -> list[str]:
    """Those that people vote on most, and then today's best."""
    voted = sorted(filter(voters.get, family.models), key=lambda model: -voters[model])
    return list(dict.fromkeys([*voted, *family.current]))[:FAMILY_SHOWN]


def is_rated_nerfed(level: Level | None) -> bool:
    return level is not None and level.choice is Choice.NERFED


def coincide(complaints: int, during_incidents: int) -> bool:
    return during_incidents > 1 and 2 * during_incidents >= complaints


def foremost(incidents: Sequence[Incident]) -> Incident:
    """The newest that is open, or else the newest."""
    return min(incidents, key=lambda incident: incident.resolved is not None)


def could_be_chance(finding: Finding, min_shift: float) -> bool:
    """Whether a shift that is no verdict was large enough to be one."""
    return not finding.moved and abs(finding.shift) >= min_shift


def _any_open(incidents: Iterable[Incident]) -> bool:
    return any(not incident.resolved for incident in incidents)


def _concern(answer: NerfAnswer) -> int:
    if answer.findings.lead.verdict is Verdict.NERFED:
        return 3
    return {NerfHeadline.EARLY_SIGN: 2, NerfHeadline.RATED_NERFED: 1}.get(answer.headline, 0)
