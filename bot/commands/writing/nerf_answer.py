"""/nerfed on one model or on a family."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.alerts.brief import MOST_CHARACTERS, MOST_LINES
from bot.alerts.nerfs import incidents_near
from bot.chat.reply import BLANK, Block, Bold, Button, Reply, Text
from bot.commands.writing import nerf_lines as lines
from bot.commands.writing.nerf_facts import NerfFacts, Viewer, facts_data, facts_on, heard_tallies
from bot.commands.writing.verdict_text import PERCEPTION_ONLY, explanation, headline
from bot.services import Services
from bot.status.reports import Report, incident_data, report_on
from bot.voting.mood import LATELY
from bot.voting.reasons import REASONS
from bot.wording import figures
from bot.wording.tallies import marks, people
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.nerf.assessment import Verdict
from scoring.perception import Choice, Tally
from storage import recent_votes
from storage.recent_votes import Selection

MOVES_SHOWN = 4
INCIDENTS_SHOWN = 4
FAMILY_SHOWN = 4
HIDDEN = Text("This chat hides tallies. Ask in a private chat for the figures.")


async def model_answer(services: Services, viewer: Viewer, model: Model, *, full: bool) -> Reply:
    [facts] = await facts_on(services, viewer, [model])
    reference, hidden = services.snapshot.reference(model.id), services.votes.hidden
    report = await _report(services, [model])
    reply = (
        _full(services, facts, report, hidden) if full else _short(services, facts, report, hidden)
    )
    vote = [
        Button(label, f"vote {reference} {choice.name.lower()}")
        for choice, label in figures.CHOICE_LABELS.items()
    ]
    more = [
        Button("🔔 Follow", f"follow {reference}"),
        Button("📈 Trend", f"chart trend {reference}"),
        depth_button(f"nerfed {reference}", full=full),
    ]
    return replace(reply, buttons=[vote, more], data=facts_data(facts, hidden=hidden))


def _short(services: Services, facts: NerfFacts, report: Report | None, hidden: bool) -> Reply:
    now, catalogue = services.clock.now(), services.snapshot.catalogue
    today = now.date()
    counted: list[Text | None] = [*lines.counts(facts), lines.level_and_change(facts, today)]
    body: list[Text | None] = [
        *(() if hidden else counted),
        lines.trouble(facts.incidents, report, now),
        lines.coincidence(facts),
        lines.surge(facts),
        lines.others(facts, today),
        lines.reasons(facts),
        lines.mentions(facts, today),
        lines.benchmarks(facts, catalogue, today),
    ]
    return fitted(lines.answer(facts, today), body, hidden=hidden)


def _full(services: Services, facts: NerfFacts, report: Report | None, hidden: bool) -> Reply:
    now = services.clock.now()
    lately = [*lines.counts(facts), lines.level_and_change(facts, now.date())]
    trouble: list[Text | None] = [
        Text(*lines.incident(found, now)) for found in facts.incidents[:INCIDENTS_SHOWN]
    ]
    verdict = [
        Text(Bold("Verdict"), f": {headline(facts.view)}"),
        *explanation(facts.view, services.config.nerf),
    ]
    body: list[Block | None] = [
        *([] if hidden else [*lately, lines.reasons(facts, len(REASONS))]),
        *(trouble or [lines.trouble((), report, now)]),
        lines.coincidence(facts),
        BLANK,
        *([Text("The verdict is being worked out. Ask again soon.")] if facts.pending else verdict),
        BLANK,
        *_benchmarks(services, facts),
    ]
    return Reply(
        lines.answer(facts, now.date()),
        [block for block in body if block],
        [PERCEPTION_ONLY, *([HIDDEN] if hidden else [])],
    )


def _benchmarks(services: Services, facts: NerfFacts) -> list[Block]:
    catalogue, moves, since = (
        services.snapshot.catalogue,
        facts.moves,
        figures.day(facts.moves_since),
    )
    if not catalogue.by_model.get(facts.model.id):
        return [Text(Bold("Benchmarks"), ": no source has a score for it.")]
    if not moves:
        unmoved = f": no score has been seen to change since {since}. Few boards retest a model."
        return [Text(Bold("Benchmarks"), unmoved)]
    listed: list[Block] = [
        Text(Bold("Benchmarks"), f": {figures.plural(len(moves), 'change')} since {since}")
    ]
    for move in moves[::-1][:MOVES_SHOWN]:
        benchmark = catalogue.benchmarks[move.benchmark]
        old, new = (figures.measured(value, benchmark.unit) for value in (move.old, move.new))
        listed.append(Text(f"{benchmark.name} {old} → {new}, {figures.day(move.day)}"))
    return listed


async def family_answer(services: Services, viewer: Viewer, family: Family, *, full: bool) -> Reply:
    snapshot, now, hidden = services.snapshot, services.clock.now(), services.votes.hidden
    shown = await _in_use(services, viewer, family)
    if len(shown) == 1:
        return await model_answer(services, viewer, shown[0], full=full)
    members = [snapshot.catalogue.models[model] for model in family.models]
    lately = Selection([snapshot.numbers.get(model.id, 0) for model in shown], now - LATELY, now)
    found, near, report, counted = await asyncio.gather(
        facts_on(services, viewer, shown),
        incidents_near(services, members, lately),
        _report(services, members),
        recent_votes.voters(services.database, viewer.hearing.narrowed(lately)),
    )
    each = sorted(found, key=lambda facts: -_concern(facts))
    lead, voters = each[0], None if hidden else counted
    incidents = list({*lead.incidents, *near})
    incidents.sort(key=lambda incident: (incident.started, incident.id), reverse=True)

    if _concern(lead):
        title = lines.answer(lead, now.date())
    elif ongoing := [incident for incident in incidents if not incident.resolved]:
        title = f"{ongoing[0].maker} reports trouble with {family.name}"
    elif any(facts.view.lead.verdict is Verdict.STEADY for facts in each):
        title = f"No sign that {family.name} is nerfed"
    else:
        title = f"No verdict yet on whether {family.name} is nerfed"
    body = [
        lines.trouble(incidents, report, now),
        lines.coincidence(lead),
        Text(f"Last two days, from {people(voters)}:") if voters else None,
        *(_member(facts, hidden=hidden) for facts in each),
        *(_named(facts, line) for facts in each for line in _signals(services, facts, full=full)),
    ]
    if full:
        notes = [PERCEPTION_ONLY, *([HIDDEN] if hidden else [])]
        reply = Reply(title, [line for line in body if line], notes)
    else:
        reply = fitted(title, body, hidden=hidden)
    references = [snapshot.reference(facts.model.id) for facts in each]
    models = [Button(f.model.name, f"nerfed {r}") for f, r in zip(each, references, strict=True)]
    more = [
        Button("Vote", f"vote {' '.join(references)}"),
        depth_button(f"nerfed {family.name}", full=full),
    ]
    return replace(
        reply,
        buttons=[models[:2], models[2:], more],
        data={
            **facts_data(lead, hidden=hidden),
            "family": family.name,
            "early_sign": any(facts.sign for facts in each),
            "voters": voters,
            "incidents": [incident_data(incident) for incident in incidents],
            "models": [facts_data(facts, hidden=hidden) for facts in each],
        },
    )


async def _in_use(services: Services, viewer: Viewer, family: Family) -> list[Model]:
    """Those that people vote on most, and then today's best."""
    snapshot, heard = services.snapshot, await heard_tallies(services, viewer.hearing)
    voters = {m: heard.get(snapshot.numbers.get(m, 0), Tally()).total for m in family.models}
    voted = sorted(filter(voters.get, family.models), key=lambda model: -voters[model])
    shown = list(dict.fromkeys([*voted, *family.current]))[:FAMILY_SHOWN]
    return [snapshot.catalogue.models[model] for model in shown]


def _concern(facts: NerfFacts) -> int:
    level = facts.mood.level
    if facts.view.lead.verdict is Verdict.NERFED:
        return 3
    return 2 if facts.sign else int(bool(level and level.choice is Choice.NERFED))


def _member(facts: NerfFacts, *, hidden: bool) -> Text:
    mood, name = facts.mood, Bold(facts.model.name)
    if hidden:
        return Text(name, f": {lines.state(facts)}")
    if not mood.recent.total and not mood.earlier.total:
        return Text(name, ": no votes")
    before = f" (before: {marks(mood.earlier)})" if mood.earlier.total else ""
    return Text(name, f": {lines.state(facts)}, {marks(mood.recent)}{before}")


def _signals(services: Services, facts: NerfFacts, *, full: bool) -> list[Text]:
    """In a short list of several models, only what moved is worth a line."""
    today, social = services.clock.now().date(), facts.view.everyone.social
    found = [
        lines.mentions(facts, today) if full or (social and social.moved) else None,
        lines.benchmarks(facts, services.snapshot.catalogue, today)
        if full or facts.moves
        else None,
        lines.reasons(facts),
    ]
    return [line for line in found if line]


def _named(facts: NerfFacts, line: Text) -> Text:
    return Text(f"{facts.model.name}{figures.DOT}", *line.spans)


async def _report(services: Services, models: Sequence[Model]) -> Report | None:
    maker, now = models[0].maker, services.clock.now()
    return await report_on(services.database, services.snapshot, now, maker) if maker else None


def depth_button(command: str, *, full: bool) -> Button:
    if full:
        return Button("Less", command, in_place=True)
    return Button("Details", f"{command} details", in_place=True)


def fitted(title: str, body: Iterable[Text | None], *, hidden: bool) -> Reply:
    """A short reply. The last lines give way, since Details has them."""
    kept, note = [line for line in body if line], HIDDEN if hidden else lines.FEELINGS
    room = MOST_CHARACTERS - len(title) - _length(note)
    while kept and (len(kept) + 2 > MOST_LINES or sum(map(_length, kept)) > room):
        kept.pop()
    return Reply(title, kept, [note])


def _length(line: Text) -> int:
    """With its line break."""
    return 1 + sum(len(span if isinstance(span, str) else span.text) for span in line.spans)
