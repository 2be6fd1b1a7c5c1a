"""The first line of /nerfed, and the same news as a line in a list."""

from datetime import date

from bot.wording import figures
from bot.wording.messages import say, say_count
from bot.wording.tallies import people
from scoring.advice.nerfs import ChatFindings, HeardSign, NerfAnswer, NerfHeadline
from scoring.nerf.assessment import Finding, Verdict
from scoring.nerf.mood import Level
from scoring.perception import Choice, Tally


def headline(answer: NerfAnswer, today: date) -> str:
    name = answer.model.name
    match answer.headline:
        case NerfHeadline.MOVED:
            news = verdict(answer.findings, name, today)
        case NerfHeadline.EARLY_SIGN if answer.sign:
            news = early_sign(answer.sign, name)
        case NerfHeadline.RATED_NERFED if answer.level:
            news = rated_nerfed(answer.level, name)
        case NerfHeadline.OUTAGE:
            return outage(answer.model.maker, name)
        case NerfHeadline.STEADY:
            return say("Steady: votes show no change in {model}", model=name)
        case NerfHeadline.PENDING:
            return say("The verdict on {model} is being worked out. So far:", model=name)
        case NerfHeadline.TOO_EARLY:
            return say("Too early to tell whether {model} is nerfed", model=name)
        case _:
            return say("Too few votes to tell whether {model} is nerfed", model=name)
    return say("{news}, during an outage", news=news) if answer.coincides else news


def outage(maker: str | None, name: str) -> str:
    return say("{maker} reports trouble with {name}", maker=maker, name=name)


def verdict(findings: ChatFindings, name: str, today: date) -> str:
    return f"{verdict_label(findings)}: {model_moved(name, findings.lead, today)}"


def verdict_label(findings: ChatFindings) -> str:
    here = findings.only_here
    match findings.lead.verdict:
        case Verdict.NERFED:
            return say("👎 Likely nerfed here") if here else say("👎 Likely nerfed")
        case Verdict.SHARPER:
            return say("🔥 Sharper here") if here else say("🔥 Sharper")
        case Verdict.STEADY:
            return say("😐 Steady")
        case Verdict.UNKNOWN:
            return say("Not enough votes")


def model_moved(name: str, finding: Finding, today: date) -> str:
    day, points = figures.short_day(finding.since, today), abs(finding.shift)
    values = {"model": name, "points": f"{points:.0f}", "day": day}
    if finding.verdict is Verdict.NERFED:
        if points:
            return say("{model} is down {points} points since {day}", **values)
        return say("{model} is down since {day}", **values)
    if points:
        return say("{model} is up {points} points since {day}", **values)
    return say("{model} is up since {day}", **values)


def early_sign(sign: HeardSign, name: str) -> str:
    label = say("Early sign")
    if sign.only_here:
        label = say("Early sign in direct votes") if sign.in_private else say("Early sign here")
    if sign.people is None:
        news = say("{model} has felt worse in the last {days}", model=name, days=days(sign.days))
    elif sign.most_say_nerfed:
        values = {"share": _share(sign.people, Choice.NERFED), "span": _span(sign.days)}
        news = say("{share} who voted in {span} say {model} is nerfed", model=name, **values)
    else:
        news = say(
            "{model} feels worse to the {people} who voted in the last {days}",
            model=name,
            people=people(sign.people.total),
            days=days(sign.days),
        )
    return f"{label}: {news}"


def rated_nerfed(level: Level, name: str) -> str:
    values = {"share": _share(level.people, level.choice), "span": _span(level.days)}
    if level.only_here:
        news = say("{share} who voted here in {span} rate {model} Nerfed", model=name, **values)
    else:
        news = say("{share} who voted in {span} rate {model} Nerfed", model=name, **values)
    return news[0].upper() + news[1:]


def rated(level: Level) -> str:
    values = {"share": _share(level.people, level.choice), "span": _span(level.days)}
    choice = figures.choice_label(level.choice).partition(" ")[2]
    if level.only_here:
        return say("Rated {choice} by {share} who voted here in {span}", choice=choice, **values)
    return say("Rated {choice} by {share} who voted in {span}", choice=choice, **values)


def _share(voters: Tally, choice: Choice) -> str:
    count, everyone = getattr(voters, choice.name.lower()), people(voters.total)
    if count == voters.total:
        return say("all {people}", people=everyone)
    return say("{count:,} of {people}", count=count, people=everyone)


def _span(count: int) -> str:
    return {1: say("the last day"), 7: say("the last week")}.get(count) or days(count)


def days(count: int) -> str:
    in_words = {2: say("two days"), 3: say("three days"), 4: say("four days"), 5: say("five days")}
    return (
        say("week") if count == 7 else in_words.get(count, say_count("day", "{count} days", count))
    )
