"""A model's card in full: every rank, the votes and mentions, and its scores with their sources."""

from collections.abc import Mapping, Sequence

from bot.chat.reply import BLANK, Block, Bold, Button, Reply, Table, Text
from bot.features.models.card import related_buttons, yes_or_no
from bot.queries.models import ModelQuery
from bot.queries.rankings import WhyQuery
from bot.services import Services
from bot.social.status import NETWORK_NAMES
from bot.views import offers
from bot.views.freshness import data_notes
from bot.views.paging import page_of
from bot.views.results import result_data, result_text
from bot.views.rows import headline
from bot.views.try_links import try_links
from bot.views.vote_card import hidden_tally
from bot.wording import figures, sizes
from bot.wording.boards import board_name
from bot.wording.messages import capitalised, line, say, say_count
from scoring.advice.offers import undercut
from scoring.advice.profile import Placing, Profile
from scoring.catalogue.efforts import mixes_efforts
from scoring.catalogue.entries import Catalogue, Model, Price, Result
from scoring.perception import Perception, Tally
from scoring.ranking import COLLAPSING_BOARDS

SCORES_ON_CARD = 5
# With the headings that let the table fit a phone.
_METHODS = {"ability": "ability", "weighted": "wtd.", "zscore": "zscore"}


def full_card(
    services: Services,
    found: Profile,
    felt: Perception | None,
    networks: Mapping[str, Tally],
    *,
    every_score: bool,
) -> Reply:
    model, results = found.model, found.results
    shown = results if every_score else results[:SCORES_ON_CARD]
    heading = say("Scores")
    if len(shown) < len(results):
        heading = say("Scores ({shown} of {count})", shown=len(shown), count=len(results))
    sections: list[Sequence[Block]] = [
        [_facts(services, model), *_prices(model)],
        _ranks(found.placings),
        _perception(felt, networks) if felt else [hidden_tally()],
    ]
    tools = related_buttons(model)
    if results:
        sections.append([Text(Bold(heading)), *_score_lines(services.snapshot.catalogue, shown)])
        every = Button(say("All scores"), ModelQuery(model, scores=True))
        tools = [Button(say("Why?"), WhyQuery(model)), every, *tools]
    notes = [line("Places count current models.")]
    notes += [line("These scores mix reasoning efforts.")] if mixes_efforts(results) else []
    notes += [Text(figures.confirm_prices())] if model.price_at() else []
    notes += data_notes(services, (result.row for result in shown), [model.price_at()])
    body = [block for section in sections if section for block in (BLANK, *section)][1:]
    return Reply(model.name, body, notes, [tools, try_links(services, model)])


def score_sheet(services: Services, found: Profile, number: int | None) -> Reply:
    model, results = found.model, found.results
    page = page_of(results, number, services.config.bot.page_size)
    body = _score_lines(services.snapshot.catalogue, page.items)
    return Reply(
        say_count(
            "{model}: {count} score", "{model}: {count} scores", len(results), model=model.name
        ),
        body or [line("No source has a score for it yet.")],
        notes=[*data_notes(services, (result.row for result in page.items)), *page.notes()],
        buttons=page.buttons(ModelQuery(model, scores=True)),
        data={"model": model.id, "scores": [result_data(result) for result in results]},
    )


def _score_lines(catalogue: Catalogue, results: Sequence[Result]) -> list[Block]:
    benchmarks = [catalogue.benchmarks[result.row.benchmark] for result in results]
    return [
        result_text(benchmark.name, result, benchmark)
        for result, benchmark in zip(results, benchmarks, strict=True)
    ]


def _facts(services: Services, model: Model) -> Text:
    size = services.snapshot.sizes.get(model.id)
    counted = size and say(
        "{size} (size from {source})", size=sizes.parameters(size), source=sizes.size_source(size)
    )
    facts = [
        model.maker,
        say("released {day}", day=figures.day(model.released)),
        yes_or_no(model.open_weights, say("open weights"), say("closed weights")),
        model.context and say("{size} context", size=figures.tokens(model.context)),
        counted,
        yes_or_no(model.images, say("image input"), say("no image input")),
        yes_or_no(model.tools, say("tool calling"), say("no tool calling")),
        model.knowledge and say("knowledge to {date}", date=model.knowledge),
        model.api_id and say("API id {id}", id=model.api_id),
        model.legacy and say("legacy"),
        model.retired and say("retired"),
    ]
    return Text(figures.DOT.join(str(fact) for fact in facts if fact))


def _prices(model: Model) -> list[Text]:
    def facts(price: Price) -> dict[str, object]:
        return {"price": Bold(figures.price_pair(price)), "host": offers.host(model, price)}

    lines = [line("{price} official, at {host}", **facts(model.official))] if model.official else []
    lower = undercut(model)
    if lower and lower.throughout:
        lines.append(line("{price} cheapest, at {host}", **facts(lower.price)))
    elif model.cheapest and (lower or not model.official):
        lines.append(line("{price} lowest input price, at {host}", **facts(model.cheapest)))
    return lines


def _ranks(placings: Sequence[Placing]) -> list[Block]:
    by_task: dict[str, dict[str, str]] = {}
    others = []
    for board, method, row, place in placings:
        name, score = capitalised(board_name(board)), headline(board, row)
        if method in _METHODS:
            by_task.setdefault(board, {})[method] = f"#{place}" if place else "–"
        elif board in COLLAPSING_BOARDS and row.tier:
            tier = Bold(figures.tier(row.tier))
            others.append(line("{board} {tier} ({score})", board=name, tier=tier, score=score))
        elif board == "index":
            others.append(line("{board} {score}", board=name, score=Bold(score)))
    table = [
        [board, *(places.get(method, "–") for method in _METHODS)]
        for board, places in by_task.items()
        if set(places.values()) != {"–"}
    ]
    blocks: list[Block] = [Table([say("Place by"), *_METHODS.values()], table)] if table else []
    return [*blocks, Text(*figures.joined(list(one.spans) for one in others))] if others else blocks


def _perception(felt: Perception, networks: Mapping[str, Tally]) -> list[Block]:
    votes = figures.tally(felt.votes)
    if felt.score is None:
        return [
            line("{heading}: no votes yet\n{votes}", heading=Bold(say("Perception")), votes=votes)
        ]
    heading = Bold(say("Perception {score}", score=figures.score(felt.score)))
    mentions = [
        line(
            "{network}: {sharp:,} positive, {normal:,} neutral, {nerfed:,} negative",
            network=NETWORK_NAMES.get(network, network),
            **tally._asdict(),
        )
        for network, tally in networks.items()
    ]
    return [Text(heading, "\n", votes), *mentions]
