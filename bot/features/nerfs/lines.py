"""One line for each thing that /nerfed knows, under its first."""

from collections.abc import Sequence
from datetime import date, datetime

from bot.chat.reply import Text
from bot.features.nerfs.gathering import Retests
from bot.features.nerfs.headlines import days, rated
from bot.languages import translated
from bot.status.reports import Report
from bot.voting.reasons import REASONS
from bot.wording import figures
from bot.wording.incidents import incident_time, incident_title
from bot.wording.messages import line, say, say_count
from bot.wording.tallies import marks, people
from scoring.advice.nerfs import NerfAnswer, NerfHeadline, foremost
from scoring.catalogue.entries import Catalogue
from scoring.incidents import Incident
from scoring.nerf.assessment import Finding, Verdict
from storage.history import BenchmarkMove

REASONS_SHOWN = 3


def shift(finding: Finding, today: date) -> str:
    """What follows a label, such as "Social mentions"."""
    values = {"points": f"{abs(finding.shift):.0f}", "day": figures.short_day(finding.since, today)}
    if finding.verdict is Verdict.NERFED:
        if finding.shift:
            return say("down {points} points since {day}", **values)
        return say("down since {day}", **values)
    if finding.shift:
        return say("up {points} points since {day}", **values)
    return say("up since {day}", **values)


def counts(answer: NerfAnswer) -> list[Text]:
    if (mood := answer.mood) is None:
        return []
    if mood.recent.total:
        votes, voters = marks(mood.recent), people(mood.people.total)
        recent = line("Last two days: {votes}, from {people}", votes=votes, people=voters)
    elif mood.earlier.total:
        recent = line("No votes in the last two days")
    else:
        recent = line("No recent votes")
    span, earlier = days(mood.earlier_days), marks(mood.earlier)
    before = line("The {days} before: {votes}", days=span, votes=earlier)
    return [recent, before] if mood.earlier.total else [recent]


def level_and_change(answer: NerfAnswer, today: date) -> Text | None:
    """Whichever of the two the first line did not give."""
    if answer.level_beside:
        return Text(rated(answer.level_beside))
    if answer.headline is not NerfHeadline.RATED_NERFED or not answer.level:
        return None
    if not answer.level.since:
        return None
    day = figures.short_day(answer.level.since, today)
    if answer.change is NerfHeadline.STEADY:
        return line("Rated Nerfed since {day}, with no recent change", day=day)
    if answer.change is NerfHeadline.PENDING:
        return line("Rated Nerfed since {day}", day=day)
    return line("Rated Nerfed since {day}; too few earlier votes to call it a change", day=day)


def others(answer: NerfAnswer, today: date) -> Text | None:
    findings = answer.findings
    if findings.only_here and findings.everyone.verdict is Verdict.STEADY:
        return line("Everyone else: steady")
    if findings.only_here:
        return line("Everyone else: too few votes to confirm it")
    if findings.own:
        return line("Here: {shift}", shift=shift(findings.own, today))
    if answer.left_out:
        left_out = say_count(
            "One other community is out of line with the rest, and not counted",
            "{count} other communities are out of line with the rest, and not counted",
            answer.left_out,
        )
        return Text(left_out)
    if answer.unheard:
        return line("Other chats count here only through three or more established communities")
    return None


def surge(answer: NerfAnswer) -> Text | None:
    warning = line("⚠️ Far more votes than usual: a real problem, or a campaign")
    return warning if answer.may_be_a_campaign else None


def reasons(answer: NerfAnswer, most: int = REASONS_SHOWN) -> Text | None:
    counted = answer.mood.reasons if answer.mood else {}
    given = [
        f"{translated(REASONS.get(key, key)).lower()} {count:,}" for key, count in counted.items()
    ]
    return line("Why: {reasons}", reasons=figures.DOT.join(given[:most])) if given else None


def trouble(incidents: Sequence[Incident], report: Report | None, now: datetime) -> Text | None:
    """A feed that is not read never says that all is well."""
    if incidents:
        return _and_more(incident(foremost(incidents), now), len(incidents) - 1)
    if report is None or report.page is None:
        return None
    if report.doubt:
        page = figures.linked(say("{maker}’s status", maker=report.maker), report.page.page)
        return line("{status_page} is unknown", status_page=page)
    return line("{maker} reports no incident in the last two days", maker=report.maker)


def incident(found: Incident, now: datetime) -> Text:
    title, time = incident_title(found, 60), incident_time(found, now)
    if found.resolved:
        return line("{maker} reported {title} {time}", maker=found.maker, title=title, time=time)
    return line("{maker} reports {title} {time}", maker=found.maker, title=title, time=time)


def coincidence(answer: NerfAnswer) -> Text | None:
    return line("The complaints coincide with it, so they may pass") if answer.coincides else None


def mentions(answer: NerfAnswer, today: date) -> Text | None:
    social = answer.findings.everyone.social
    if social and social.moved:
        return line("Social mentions: {shift}", shift=shift(social, today))
    if social and social.verdict is Verdict.STEADY:
        if not social.recent.total:
            return line("Social mentions: no change")
        return line("Social mentions: no change in {posts}", posts=_posts(social.recent.total))
    if not answer.mentions:
        return None
    if answer.pending:
        return line("Social mentions: {posts}", posts=_posts(answer.mentions))
    return line("Social mentions: {posts}, too few for a trend", posts=_posts(answer.mentions))


def benchmarks(results: Retests, catalogue: Catalogue, today: date) -> Text | None:
    if not results.moves:
        return line("No change seen in its test results") if results.is_compared else None
    return _and_more(retest(results.moves[-1], catalogue, today), len(results.moves) - 1)


def retest(move: BenchmarkMove, catalogue: Catalogue, today: date) -> Text:
    benchmark, day = catalogue.benchmarks[move.benchmark], figures.short_day(move.day, today)
    old, new = (figures.measured(value, benchmark.unit) for value in (move.old, move.new))
    return line("{test} {old} → {new} on {day}", test=benchmark.name, old=old, new=new, day=day)


def _and_more(first: Text, more: int) -> Text:
    return line("{first}, and {more} more", first=first, more=more) if more else first


def _posts(count: int) -> str:
    return say_count("{count} post", "{count} posts", count)
