"""The figures behind a verdict, for /nerfed's details."""

from collections.abc import Iterable
from datetime import date

from bot.chat.reply import BLANK, Block, Bold, Reply, Text
from bot.features.nerfs import lines
from bot.features.nerfs.gathering import Retests
from bot.features.nerfs.headlines import verdict_label
from bot.views.tallies import hidden_note
from bot.voting.visible import VisibleVotes
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from bot.wording.tallies import vote_count
from scoring.advice.nerfs import NerfAnswer, could_be_chance
from scoring.catalogue.entries import Catalogue
from scoring.nerf.assessment import Finding, Verdict
from scoring.nerf.settings import NerfSettings

MOVES_SHOWN = 4


def in_full(votes: VisibleVotes, title: str, body: Iterable[Block | None]) -> Reply:
    caveat = line(
        "This measures perception: how people say a model feels, against its own earlier weeks. "
        "It does not show that the model changed."
    )
    return Reply(title, list(filter(None, body)), [caveat, *hidden_note(votes)])


def explanation(answer: NerfAnswer, settings: NerfSettings, today: date) -> list[Block | None]:
    if answer.pending:
        return [line("The verdict is being worked out. Ask again soon.")]
    findings, lead = answer.findings, answer.findings.lead
    blocks: list[Block | None] = [
        _section(say("Verdict"), verdict_label(findings)),
        _summary(lead, settings, today),
    ]
    if lead.recent.total or lead.baseline.total:
        blocks += [
            BLANK,
            *_counts(lead, 0 if findings.only_here else findings.everyone.communities),
        ]
    context = [lines.others(answer, today), *_mentions(findings.everyone.social, today)]
    return [*blocks, lines.surge(answer), BLANK if any(context) else None, *context]


def _summary(finding: Finding, settings: NerfSettings, today: date) -> Text:
    if finding.verdict is Verdict.UNKNOWN:
        return line(
            "A verdict takes about {votes} recent votes from {people} people, "
            "and as many from {days} or more before them.",
            votes=2 * settings.min_votes,
            people=settings.min_voters,
            days=say_count("{count} day", "{count} days", settings.min_baseline_days),
        )
    if finding.before is None:
        if finding.moved:
            return line("Votes: {shift}.", shift=lines.shift(finding, today))
        return line("No clear shift.")
    change = f"{figures.score(finding.before)} → {figures.score(finding.before + finding.shift)}"
    if finding.moved:
        shift = lines.shift(finding, today)
        return line("{change} out of 100: {shift}.", change=change, shift=shift)
    if could_be_chance(finding, settings.min_shift):
        return line("{change} out of 100: it could be chance.", change=change)
    return line("{change} out of 100: no real change.", change=change)


def _counts(finding: Finding, communities: int) -> list[Text]:
    values = {"day": figures.day(finding.since), "votes": vote_count(finding.recent.total)}
    recent = say("Since {day}: {votes}", **values)
    if communities > 1:
        recent = say("Since {day}: {votes} in {count:,} communities", count=communities, **values)
    earlier = say("Before: {votes}", votes=vote_count(finding.baseline.total))
    return [
        Text(f"{recent}\n{figures.tally(finding.recent)}"),
        Text(f"{earlier}\n{figures.tally(finding.baseline)}"),
    ]


def _mentions(social: Finding | None, today: date) -> list[Text]:
    if social is None:
        return []
    trend = say("too few to judge") if social.verdict is Verdict.UNKNOWN else say("steady")
    section = _section(
        say("Social mentions"), lines.shift(social, today) if social.moved else trend
    )
    counts = line(
        "Since {day}: {sharp:,} positive, {normal:,} neutral, {nerfed:,} negative",
        day=figures.day(social.since),
        **social.recent._asdict(),
    )
    return [section, counts] if social.recent.total else [section]


def benchmarks(results: Retests, catalogue: Catalogue, today: date) -> list[Text]:
    since, moves = figures.day(results.since), results.moves
    if not results.is_tested:
        return [_section(say("Benchmarks"), say("no source has a score for it."))]
    if moves:
        summary = say_count(
            "{count} change since {day}", "{count} changes since {day}", len(moves), day=since
        )
    elif not results.is_compared:
        summary = say("there is no earlier reading of its scores to compare with.")
    else:
        summary = say(
            "no score has been seen to change since {day}. Few boards retest a model.", day=since
        )
    newest = (lines.retest(move, catalogue, today) for move in moves[::-1][:MOVES_SHOWN])
    return [_section(say("Benchmarks"), summary), *newest]


def _section(heading: str, summary: str) -> Text:
    return Text(Bold(heading), f": {summary}")
