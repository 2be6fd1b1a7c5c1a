"""A family's current models, for /model and /price."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Bold, Button, Reply, Text
from bot.language.lineups import lineup_of
from bot.queries.rankings import RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.media import terms_of
from bot.views.rows import evidence_of, points, price_data
from bot.wording import figures
from bot.wording.boards import task_name
from bot.wording.messages import say
from scoring.advice.filters import Filters
from scoring.advice.roster import Roster
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Name
from scoring.records import SourceRow

CARD_BUTTONS = 5


def family_places(services: Services, roster: Roster) -> Reply:
    body = [
        _entry(
            model, f"#{place}" if place else brief.why_unplaced(model), points(roster.ranking, row)
        )
        if row
        else _entry(model)
        for model, row, place in roster.entries
    ]
    rows = (entry.row for entry in roster.entries if entry.row)
    evidence = evidence_of(services.snapshot.catalogue, rows)
    return _reply(services, roster, _best_of(roster), body, "model", evidence)


def family_prices(services: Services, roster: Roster) -> Reply:
    body = [_entry(entry.model) for entry in roster.entries]
    return _reply(services, roster, _price_range(roster), body, "price")


def as_its_family(of_one: Reply, listing: Reply) -> Reply:
    """For scripts, a family's name always gives the family's fields."""
    return replace(of_one, data={**(of_one.data or {}), **(listing.data or {})})


def _best_of(roster: Roster) -> str:
    family, best, board = roster.family.name, roster.best, roster.ranking.board
    if not best:
        return say("{family} models", family=family)
    if board == OVERALL:
        return say("The best {family} model overall is {model}", family=family, model=best.name)
    return say(
        "The best {family} model for {task} is {model}",
        family=family,
        task=task_name(board),
        model=best.name,
    )


def _price_range(roster: Roster) -> str:
    family, inputs = roster.family.name, [figures.dollars(price.input) for price in roster.prices]
    if not inputs:
        return say("No price is known for {family}", family=family)
    if inputs[0] == inputs[-1]:
        return say(
            "{family} models cost {price} per million input tokens", family=family, price=inputs[0]
        )
    return say(
        "{family} models cost {lowest} to {highest} per million input tokens",
        family=family,
        lowest=inputs[0],
        highest=inputs[-1],
    )


def _entry(model: Model, *facts: str) -> Text:
    price = model.price_at()
    unpriced = say("retired") if model.retired else say("no price")
    unpriced = terms_of(model) if model.medium and not model.retired else unpriced
    cost = figures.price_pair(price) if price else unpriced
    return Text(*figures.joined([Bold(model.name), *facts, cost]))


def _reply(
    services: Services,
    roster: Roster,
    title: str,
    body: Sequence[Text],
    command: str,
    evidence: Sequence[SourceRow] = (),
) -> Reply:
    snapshot, family = services.snapshot, roster.family
    notes = brief.small_print(
        say("{count} more not shown", count=roster.left_out) if roster.left_out else "",
        brief.estimate_key(roster.ranking.board) if evidence and roster.has_estimates else "",
        brief.per_million() if roster.prices else brief.weights_line(services, roster.ranking),
        brief.data_date(services, evidence, roster.prices),
    )
    cards = [brief.card_button(snapshot, entry.model, command) for entry in roster.entries]
    lineup = lineup_of(snapshot, Name(0, 0, family.name, family), negated=False)
    members = Filters(wanted=(lineup,) if lineup else ())
    everyone = RankQuery(roster.ranking.board, filters=members, legacy=True)
    current = (snapshot.catalogue.models[model] for model in family.current)
    return Reply(
        title,
        body,
        notes,
        [cards[:CARD_BUTTONS], [Button(say("All of them"), everyone)]],
        listed=[entry.model for entry in roster.entries],
        data={
            "family": family.name,
            "maker": family.maker,
            "models": [{"model": m.id, "name": m.name, "price": price_data(m)} for m in current],
        },
    )
