"""/nerfed on a family."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.chat.reply import Bold, Button, Reply, Text
from bot.features.nerfs import headlines, lines
from bot.features.nerfs.data import model_data
from bot.features.nerfs.details import in_full
from bot.features.nerfs.gathering import Retests
from bot.queries.votes import NerfedQuery, VoteQuery
from bot.services import Services
from bot.status.reports import Report, incident_data
from bot.views.brief import depth_button
from bot.views.tallies import about_votes
from bot.wording import figures
from bot.wording.messages import line, say
from bot.wording.tallies import marks, people
from scoring.advice.nerfs import FamilyNerfAnswer, NerfAnswer, NerfHeadline, foremost


def family_reply(
    services: Services,
    answer: FamilyNerfAnswer,
    results: Sequence[Retests],
    report: Report | None,
    query: NerfedQuery,
) -> Reply:
    """`results` are the members', in their order."""
    now, voters = services.clock.now(), answer.voters
    members = list(zip(answer.members, results, strict=True))
    body = [
        lines.trouble(answer.incidents, report, now),
        lines.coincidence(answer.members[0]),
        line("Last two days, from {people}:", people=people(voters)) if voters else None,
        *map(_member, answer.members),
        *(text for member in members for text in _signals(services, *member, full=query.details)),
    ]
    written = in_full if query.details else about_votes
    models = tuple(member.model for member in answer.members)
    buttons = [Button(model.name, NerfedQuery(model)) for model in models]
    each = [model_data(*member) for member in members]
    return replace(
        written(services.votes, _title(answer, now.date()), body),
        buttons=[
            buttons[:2],
            buttons[2:],
            [Button(say("Vote"), VoteQuery(models)), depth_button(query)],
        ],
        data={
            **each[0],
            "family": answer.family.name,
            "early_sign": any(member.sign for member in answer.members),
            "voters": voters,
            "incidents": [incident_data(incident) for incident in answer.incidents],
            "models": each,
        },
    )


def _title(answer: FamilyNerfAnswer, today: date) -> str:
    match answer.headline:
        case None:
            return headlines.headline(answer.members[0], today)
        case NerfHeadline.OUTAGE:
            return headlines.outage(foremost(answer.incidents).maker, answer.family.name)
        case NerfHeadline.STEADY:
            return say("No sign that {family} is nerfed", family=answer.family.name)
        case _:
            return say("No verdict yet on whether {family} is nerfed", family=answer.family.name)


def _member(answer: NerfAnswer) -> Text:
    mood, name = answer.mood, Bold(answer.model.name)
    state = {
        NerfHeadline.MOVED: headlines.verdict_label(answer.findings),
        NerfHeadline.EARLY_SIGN: say("early sign"),
        NerfHeadline.STEADY: say("no change"),
        NerfHeadline.TOO_FEW: say("too few votes"),
    }.get(answer.change, say("no verdict yet"))
    if mood is None:
        return Text(name, f": {state}")
    if not mood.recent.total and not mood.earlier.total:
        return line("{model}: no votes", model=name)
    lately = Text(name, f": {state}, {marks(mood.recent)}")
    if not mood.earlier.total:
        return lately
    return line("{lately} (before: {votes})", lately=lately, votes=marks(mood.earlier))


def _signals(services: Services, answer: NerfAnswer, results: Retests, *, full: bool) -> list[Text]:
    """In a short list of several models, only what moved is worth a line."""
    today, catalogue = services.clock.now().date(), services.snapshot.catalogue
    social = answer.findings.everyone.social
    found = [
        lines.mentions(answer, today) if full or (social and social.moved) else None,
        lines.benchmarks(results, catalogue, today) if full or results.moves else None,
        lines.reasons(answer),
    ]
    return [Text(answer.model.name, figures.DOT, *text.spans) for text in found if text]
