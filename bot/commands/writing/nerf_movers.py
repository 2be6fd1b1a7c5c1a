"""/nerfed with no name: the models that feel different."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.alerts.nerfs import incidents_near
from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Menu, Reply, Text
from bot.commands.writing import nerf_lines as lines
from bot.commands.writing.nerf_answer import depth_button, fitted
from bot.commands.writing.nerf_facts import (
    Sign,
    Viewer,
    heard_tallies,
    own_tallies,
    sign_of,
    verdict_data,
    visible_view,
)
from bot.commands.writing.verdict_text import PERCEPTION_ONLY, NerfView, headline, movement, reading
from bot.services import Services
from bot.views.paging import page_for
from bot.voting.mood import LATELY, Level, counted_votes, prevailing
from bot.wording import figures
from bot.wording.tallies import marks
from scoring.catalogue.entries import Model
from scoring.incidents import Incident
from scoring.nerf.assessment import Assessment, Verdict
from scoring.perception import Choice, Tally
from storage.recent_votes import Selection

OTHERS_SHOWN = 5
SHORT_SHOWN = 3
# Early signs and low levels are looked for among this many models, those most often voted down.
SUSPECTS = 6
TOO_FEW = "Too few votes yet to tell whether any model is nerfed"

ModelView = tuple[Model, NerfView]


@dataclass(frozen=True)
class _Overview:
    """A model is in the first of `movers`, `signs` and `disliked` that fits it."""

    movers: Sequence[ModelView]
    signs: Sequence[tuple[Model, Sign]]
    disliked: Sequence[tuple[Model, Level]]
    steady: Sequence[Model]
    buzz: Sequence[Text]
    incidents: Sequence[Incident]  # with the models that feel worse
    pending: int
    heard: Mapping[int, Tally]

    @property
    def told(self) -> list[Model]:
        return [model for model, _ in (*self.movers, *self.signs, *self.disliked)]


async def movers_answer(
    services: Services, viewer: Viewer, origin: Origin, number: int | None, *, full: bool
) -> Reply:
    found, hidden = await _overview(services, viewer), services.votes.hidden
    page = page_for(origin, found.movers, number, services.config.bot.page_size)
    full = full or number is not None
    if full:
        title, body = _written(services, viewer, replace(found, movers=page.items), OTHERS_SHOWN)
        reply = Reply(title, body, [PERCEPTION_ONLY, *page.notes()])
    else:
        shown = replace(found, movers=found.movers[:OTHERS_SHOWN])
        reply = fitted(*_written(services, viewer, shown, SHORT_SHOWN), hidden=hidden)
    named = [*replace(found, movers=page.items).told, *found.steady[:OTHERS_SHOWN]]
    options = {m.id: Button(m.name, f"nerfed {services.snapshot.reference(m.id)}") for m in named}
    return replace(
        reply,
        buttons=[
            *([Menu("One model", list(options.values())[:25])] if options else []),
            [
                Button("Vote", "vote"),
                Button("Outages", "status"),
                depth_button("nerfed", full=full),
            ],
            *(page.buttons("nerfed") if full else []),
        ],
        data={
            "movers": [verdict_data(model, view, hidden=hidden) for model, view in page.items],
            "steady": [model.id for model in found.steady],
            "early_signs": [model.id for model, _ in found.signs],
            "rated_nerfed": [model.id for model, _ in found.disliked],
            "pending": found.pending,
        },
    )


async def _overview(services: Services, viewer: Viewer) -> _Overview:
    verdicts, now = services.verdicts, services.clock.now()
    found, pending = (await verdicts.all(), 0) if viewer.waits else await verdicts.latest_of_all()
    readings = [
        (model, visible_view(services, reading(each, viewer.hearing.community, viewer.here)))
        for number, each in found.items()
        if (model := services.snapshot.model(number))
    ]
    movers = sorted(
        (pair for pair in readings if pair[1].lead.moved),
        key=lambda pair: (pair[1].reach, -abs(pair[1].lead.shift), pair[0].name),
    )
    told = {model.id for model, _ in movers}
    heard = await heard_tallies(services, viewer.hearing)
    own = await own_tallies(services, viewer.hearing)
    signs = [p for p in await _signs(services, viewer, heard, own, found) if p[0].id not in told]
    told |= {model.id for model, _ in signs}
    rated = await _disliked(services, viewer, heard, own, found)
    disliked = [pair for pair in rated if pair[0].id not in told]
    steady = [
        model
        for model, view in sorted(readings, key=lambda p: (-p[1].lead.recent.total, p[0].name))
        if view.lead.verdict is Verdict.STEADY
    ]
    worse = [model for model, view in movers if view.lead.verdict is Verdict.NERFED]
    worse += [model for model, _ in signs]
    shown = {n: tally for n in heard if (tally := services.votes.tally(heard[n]))}
    incidents = await incidents_near(services, worse, Selection(None, now - LATELY, now))
    return _Overview(movers, signs, disliked, steady, _buzz(readings), incidents, pending, shown)


def _written(
    services: Services, viewer: Viewer, found: _Overview, most: int
) -> tuple[str, list[Text]]:
    """The answer, and the lines under it."""
    now = services.clock.now()
    news = [
        f"{headline(view)}: {model.name} is {lines.shift(view.lead, now.date())}"
        for model, view in found.movers
    ]
    for model, sign in found.signs[:most]:
        news.append(lines.early_sign(sign, model.name, viewer.here))
    for model, level in found.disliked[:most]:
        news.append(lines.rated_nerfed(level, model.name))
    if found.pending:
        news.append(f"Still working out {figures.plural(found.pending, 'verdict')}. Ask again soon")
    title, *more = news or ["No model has clearly moved" if found.steady else TOO_FEW]
    told = {model.id for model in found.told}
    body = [
        *map(Text, more),
        lines.trouble(found.incidents, None, now),
        *found.buzz[:most],
        _listed("Steady", [model for model in found.steady if model.id not in told], most),
        *(() if found.steady else _most_voted(services, found.heard, told)),
    ]
    return title, [line for line in body if line]


async def _signs(
    services: Services,
    viewer: Viewer,
    heard: Mapping[int, Tally],
    own: Mapping[int, Tally],
    found: Mapping[int, Assessment],
) -> list[tuple[Model, Sign]]:
    fewest = services.config.nerf.few_voters
    suspects = sorted(
        (number for number, tally in heard.items() if tally.total >= fewest),
        key=lambda n: (-own.get(n, Tally()).nerfed, -heard[n].nerfed, -heard[n].normal, n),
    )
    now, suspects = services.clock.now(), suspects[:SUSPECTS]
    lately = (counted_votes(n, found.get(n), viewer.hearing, now) for n in suspects)
    read = await asyncio.gather(*(sign_of(services, viewer, each) for each in lately))
    signs = [
        (model, sign)
        for number, sign in zip(suspects, read, strict=True)
        if sign and (model := services.snapshot.model(number))
    ]
    return sorted(signs, key=lambda pair: (-pair[1].found.evidence, pair[0].name))


def _by_votes(tallies: Mapping[int, Tally]) -> list[tuple[int, Tally]]:
    voted = (pair for pair in tallies.items() if pair[1].total)
    return sorted(voted, key=lambda pair: (-pair[1].total, pair[0]))


async def _disliked(
    services: Services,
    viewer: Viewer,
    heard: Mapping[int, Tally],
    own: Mapping[int, Tally],
    found: Mapping[int, Assessment],
) -> list[tuple[Model, Level]]:
    now, fewest = services.clock.now(), services.config.nerf.few_voters
    suspects = [
        number
        for number, tally in _by_votes(heard)
        if Choice.NERFED
        in (prevailing(tally, fewest), prevailing(own.get(number, Tally()), fewest))
    ]
    disliked = []
    for number in suspects[:SUSPECTS]:
        lately = counted_votes(number, found.get(number), viewer.hearing, now)
        level = services.votes.mood(await services.moods.of(lately, viewer.hearing)).level
        if level and level.choice is Choice.NERFED and (model := services.snapshot.model(number)):
            disliked.append((model, level))
    return disliked


def _most_voted(services: Services, heard: Mapping[int, Tally], told: set[str]) -> list[Text]:
    return [
        Text(Bold(model.name), f" {marks(tally)}")
        for number, tally in _by_votes(heard)[:SHORT_SHOWN]
        if (model := services.snapshot.model(number)) and model.id not in told
    ]


def _listed(label: str, models: Sequence[Model], most: int) -> Text | None:
    names = ", ".join(model.name for model in models[:most])
    more = f" and {len(models) - most:,} more" if len(models) > most else ""
    return Text(Bold(label), f": {names}{more}") if models else None


def _buzz(readings: Sequence[ModelView]) -> list[Text]:
    """Shifts in mentions that votes do not bear out, largest first."""
    shifts = [
        (model, social)
        for model, found in readings
        if (social := found.everyone.social) and social.moved and not found.lead.moved
    ]
    return [
        Text(f"On social networks only: {model.name} is {movement(social)}")
        for model, social in sorted(shifts, key=lambda pair: (-abs(pair[1].shift), pair[0].name))
    ]
