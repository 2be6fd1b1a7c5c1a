"""The sentences of /nerfed: the answer, and one line for each thing that is known."""

from collections.abc import Sequence
from datetime import date, datetime

from bot.chat.reply import Span, Text
from bot.commands.writing.nerf_facts import NerfFacts, Sign
from bot.commands.writing.verdict_text import Reach, direction, headline
from bot.status.reports import Report
from bot.voting.mood import Level
from bot.voting.reasons import REASONS
from bot.wording import figures
from bot.wording.incidents import incident_time, incident_title
from bot.wording.tallies import marks, people
from scoring.catalogue.entries import Catalogue
from scoring.incidents import Incident
from scoring.nerf.assessment import Finding, Verdict
from scoring.perception import Choice, Tally

FEELINGS = Text("Votes are feelings, not a test of the model")
UNHEARD = Text("Other chats count here only through three or more established communities")
REASONS_SHOWN = 3
_DAYS = {1: "day", 2: "two days", 3: "three days", 4: "four days", 5: "five days", 7: "week"}


def answer(facts: NerfFacts, today: date) -> str:
    name, lead, level = facts.model.name, facts.view.lead, facts.mood.level
    during = ", during an outage" if facts.coincides else ""
    if lead.moved:
        return f"{headline(facts.view)}: {name} is {shift(lead, today)}{during}"
    if facts.sign:
        return early_sign(facts.sign, name, facts.view.here) + during
    if level and level.choice is Choice.NERFED:
        who = _raters(level)
        return f"{who[0].upper()}{who[1:]} rate {name} Nerfed{during}"
    if any(not incident.resolved for incident in facts.incidents):
        return f"{facts.model.maker} reports trouble with {name}"
    if lead.verdict is Verdict.STEADY:
        return f"Steady: votes show no change in {name}"
    if facts.pending:
        return f"The verdict on {name} is being worked out. So far:"
    return f"Too {'early' if level else 'few votes'} to tell whether {name} is nerfed"


def early_sign(sign: Sign, name: str, here: str) -> str:
    label = f"Early sign {here}" if sign.only_here else "Early sign"
    days = int(sign.found.hours // 24) + 1
    if sign.people is None:
        return f"{label}: {name} has felt worse in the last {_days(days)}"
    if 2 * sign.people.nerfed > sign.people.total:
        return f"{label}: {_who(sign.people, Choice.NERFED, days)} say {name} is nerfed"
    who = f"the {people(sign.people.total)} who voted in the last {_days(days)}"
    return f"{label}: {name} feels worse to {who}"


def shift(finding: Finding, today: date) -> str:
    size = f" {abs(finding.shift):.0f} points" if finding.shift else ""
    return f"{direction(finding)}{size} since {_day(finding.since, today)}"


def counts(facts: NerfFacts) -> list[Text]:
    mood = facts.mood
    if mood.recent.total:
        lines = [f"Last two days: {marks(mood.recent)}, from {people(mood.people.total)}"]
    else:
        lines = ["No votes in the last two days" if mood.earlier.total else "No recent votes"]
    if mood.earlier.total:
        lines.append(f"The {_days(mood.earlier_days)} before: {marks(mood.earlier)}")
    return list(map(Text, lines))


def level_and_change(facts: NerfFacts, today: date) -> Text | None:
    """Whichever of the two the answer did not give."""
    level, verdict = facts.mood.level, facts.view.lead.verdict
    if level is None:
        return None
    rated = f"Rated {level.choice.name.title()}"
    if level.choice is not Choice.NERFED or facts.view.lead.moved:
        return Text(f"{rated} by {_raters(level)}")
    if facts.sign or not level.since:
        return None
    change = {
        Verdict.STEADY: ", with no recent change",
        Verdict.UNKNOWN: "" if facts.pending else "; too few earlier votes to call it a change",
    }[verdict]
    return Text(f"{rated} since {_day(level.since, today)}{change}")


def others(facts: NerfFacts, today: date) -> Text | None:
    view = facts.view
    if view.reach is not Reach.EVERYONE:
        steady = view.everyone.verdict is Verdict.STEADY
        return Text(f"Everyone else: {'steady' if steady else 'too few votes to confirm it'}")
    if view.own:
        return Text(f"{view.here.capitalize()}: {shift(view.own, today)}")
    if not facts.left_out:
        return UNHEARD if facts.unheard else None
    many = facts.left_out > 1
    who = f"{facts.left_out:,} other communities are" if many else "One other community is"
    return Text(f"{who} out of line with the rest, and not counted")


def surge(facts: NerfFacts) -> Text | None:
    lead = facts.view.lead
    warning = "⚠️ Far more votes than usual: a real problem, or a campaign"
    return Text(warning) if lead.moved and lead.surge else None


def reasons(facts: NerfFacts, most: int = REASONS_SHOWN) -> Text | None:
    given = [f"{REASONS.get(key, key).lower()} {n:,}" for key, n in facts.mood.reasons.items()]
    return Text(f"Why: {figures.DOT.join(given[:most])}") if given else None


def trouble(incidents: Sequence[Incident], report: Report | None, now: datetime) -> Text | None:
    """The open one, or else the newest. A feed that is not read never says that all is well."""
    if incidents:
        first = min(incidents, key=lambda incident: incident.resolved is not None)
        more = f", and {len(incidents) - 1} more" if len(incidents) > 1 else ""
        return Text(*incident(first, now), more)
    if report is None or report.page is None:
        return None
    if report.doubt:
        return Text(figures.linked(f"{report.maker}’s status", report.page.page), " is unknown")
    return Text(f"{report.maker} reports no incident in the last two days")


def incident(found: Incident, now: datetime) -> list[Span]:
    verb = "reported" if found.resolved else "reports"
    return [f"{found.maker} {verb} ", incident_title(found, 60), f" {incident_time(found, now)}"]


def coincidence(facts: NerfFacts) -> Text | None:
    return Text("The complaints coincide with it, so they may pass") if facts.coincides else None


def mentions(facts: NerfFacts, today: date) -> Text | None:
    social = facts.view.everyone.social
    if social and social.moved:
        return Text(f"Social mentions: {shift(social, today)}")
    if social and social.verdict is Verdict.STEADY:
        if not social.recent.total:
            return Text("Social mentions: no change")
        return Text(f"Social mentions: no change in {social.recent.total:,} posts")
    if not facts.mentions:
        return None
    posts = figures.plural(facts.mentions, "post")
    return Text(f"Social mentions: {posts}{'' if facts.pending else ', too few for a trend'}")


def benchmarks(facts: NerfFacts, catalogue: Catalogue, today: date) -> Text | None:
    if not facts.moves:
        tested = catalogue.by_model.get(facts.model.id)
        return Text("No change seen in its test results") if tested else None
    move = facts.moves[-1]
    benchmark = catalogue.benchmarks[move.benchmark]
    old, new = (figures.measured(value, benchmark.unit) for value in (move.old, move.new))
    more = f", and {len(facts.moves) - 1} more" if len(facts.moves) > 1 else ""
    return Text(f"{benchmark.name} {old} → {new} on {_day(move.day, today)}{more}")


def state(facts: NerfFacts) -> str:
    """In a word or two, for a list."""
    level = facts.mood.level
    if facts.view.lead.moved:
        return headline(facts.view)
    if facts.sign:
        return "early sign"
    if facts.view.lead.verdict is Verdict.STEADY:
        return "no change"
    return "no verdict yet" if facts.pending or level else "too few votes"


def rated_nerfed(level: Level, name: str) -> str:
    return f"{name} is rated Nerfed by {_raters(level)}"


def _raters(level: Level) -> str:
    return _who(level.people, level.choice, level.days, here=level.only_here)


def _who(voters: Tally, choice: Choice, days: int, *, here: bool = False) -> str:
    count = getattr(voters, choice.name.lower())
    share = "all" if count == voters.total else f"{count:,} of"
    span = {1: "the last day", 7: "the last week"}.get(days) or _days(days)
    if here:
        return f"{share} {people(voters.total)} who voted here in {span}"
    return f"{share} {people(voters.total)} who voted in {span}"


def _days(count: int) -> str:
    return _DAYS.get(count, f"{count} days")


def _day(day: date, today: date) -> str:
    return figures.day(day).removesuffix(f" {today.year}")
