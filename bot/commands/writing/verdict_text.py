"""An assessment as one community sees it. Of another community's own finding it sees nothing."""

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any

from bot.chat.reply import BLANK, Block, Bold, Text
from bot.wording import figures
from scoring.nerf.assessment import Assessment, Finding, Verdict
from scoring.nerf.settings import NerfSettings
from scoring.rounding import round_half_up

PERCEPTION_ONLY = Text(
    "This measures perception: how people say a model feels, against its own earlier weeks. "
    "It does not show that the model changed."
)
_LABELS = {
    Verdict.SHARPER: "🔥 Sharper",
    Verdict.STEADY: "😐 Steady",
    Verdict.NERFED: "👎 Likely nerfed",
    Verdict.UNKNOWN: "Not enough votes",
}


class Reach(IntEnum):
    """Whose finding leads the answer, the most telling first."""

    EVERYONE = auto()
    OWN = auto()


@dataclass(frozen=True)
class NerfView:
    everyone: Assessment
    own: Finding | None
    here: str

    @property
    def reach(self) -> Reach:
        return Reach.OWN if self.own and not self.everyone.moved else Reach.EVERYONE

    @property
    def lead(self) -> Finding:
        return self.own if self.own and self.reach is Reach.OWN else self.everyone


def reading(assessment: Assessment, community: int | None, here: str) -> NerfView:
    if steady := assessment.steady.get(community or 0):
        assessment = replace(assessment, **vars(steady), communities=1)
    return NerfView(assessment, assessment.local.get(community or 0), here)


def headline(found: NerfView) -> str:
    label = _LABELS[found.lead.verdict]
    return f"{label} {found.here}" if found.reach is Reach.OWN else label


def direction(finding: Finding) -> str:
    return "down" if finding.verdict is Verdict.NERFED else "up"


def movement(finding: Finding) -> str:
    """Such as "down 21.5 points since 3 Dec 2026"."""
    size = f" {figures.score(abs(finding.shift))} points" if finding.shift else ""
    return f"{direction(finding)}{size} since {figures.day(finding.since)}"


def explanation(found: NerfView, settings: NerfSettings) -> list[Block]:
    lead = found.lead
    lines = [_summary(lead, settings)]
    if lead.recent.total or lead.baseline.total:
        voters = found.everyone.communities if found.reach is Reach.EVERYONE else 0
        spread = f" in {voters:,} communities" if voters > 1 else ""
        recent = f"Since {figures.day(lead.since)}: {figures.plural(lead.recent.total, 'vote')}"
        earlier = f"Before: {figures.plural(lead.baseline.total, 'vote')}"
        lines += [
            BLANK,
            Text(f"{recent}{spread}\n{figures.tally(lead.recent)}"),
            Text(f"{earlier}\n{figures.tally(lead.baseline)}"),
        ]
    if lead.moved and lead.surge:
        lines.append(Text("⚠️ Votes came far faster than usual: a real problem, or a campaign."))
    context = [*_other_views(found), *_mentions(found.everyone.social)]
    return [*lines, BLANK, *context] if context else [*lines]


def _summary(finding: Finding, settings: NerfSettings) -> Text:
    if finding.verdict is Verdict.UNKNOWN:
        days = figures.plural(settings.min_baseline_days, "day")
        return Text(
            f"A verdict takes about {2 * settings.min_votes} recent votes from "
            f"{settings.min_voters} people, and as many from {days} or more before them."
        )
    if finding.before is None:
        return Text(f"It is {movement(finding)}." if finding.moved else "No clear shift.")
    change = f"{figures.score(finding.before)} → {figures.score(finding.before + finding.shift)}"
    if finding.moved:
        return Text(f"{change} out of 100, {movement(finding)}.")
    large = abs(finding.shift) >= settings.min_shift
    return Text(f"{change} out of 100: {'it could be chance' if large else 'no real change'}.")


def _other_views(found: NerfView) -> list[Text]:
    lines = []
    if found.reach is not Reach.EVERYONE:
        steady = found.everyone.verdict is Verdict.STEADY
        rest = "steady" if steady else "not enough votes to confirm it"
        lines.append(Text(Bold("Everyone else"), f": {rest}."))
    elif found.own:
        lines.append(Text(Bold(found.here.capitalize()), f": {movement(found.own)}."))
    return lines


def _mentions(social: Finding | None) -> list[Text]:
    if social is None:
        return []
    trend = "too few to judge" if social.verdict is Verdict.UNKNOWN else "steady"
    trend = movement(social) if social.moved else trend
    since = "Since then" if social.moved else f"Since {figures.day(social.since)}"
    counts = "{:,} positive, {:,} neutral, {:,} negative".format(*social.recent)
    return [
        Text(Bold("Social mentions"), f": {trend}.", f"\n{since}: {counts}" * any(social.recent))
    ]


def finding_data(finding: Finding, *, hidden: bool) -> dict[str, Any]:
    data = {"verdict": finding.verdict, "since": finding.since}
    if hidden:
        return data
    before = finding.before
    return data | {
        "shift": None if before is None else round_half_up(finding.shift),
        "before": None if before is None else round_half_up(before),
        "recent": finding.recent._asdict(),
        "baseline": finding.baseline._asdict(),
        "surge": finding.surge,
    }
