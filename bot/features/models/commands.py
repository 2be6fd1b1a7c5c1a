"""/model, /compare and /benchmark"""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Reply
from bot.declaration import BOARD, METHOD, MODEL, Argument, Command, Kind
from bot.features.models import benchmark, card, card_details, comparison, comparison_details
from bot.features.models.facts import facts_reply
from bot.queries.facts import FactsQuery
from bot.queries.models import BenchmarkQuery, CompareQuery, ModelQuery
from bot.services import Services
from bot.views.cautions import cautions_on, with_cautions
from bot.views.comparisons import comparison_of
from bot.views.family_list import as_its_family, family_places
from bot.views.media import as_meant
from bot.wording import figures
from scoring.advice.benchmark_board import benchmark_board
from scoring.advice.fact_sheet import fact_sheet
from scoring.advice.homes import home_board
from scoring.advice.profile import profile, task_or_overall
from scoring.advice.roster import roster
from scoring.families import Family


async def show_model(services: Services, query: ModelQuery, origin: Origin) -> Reply:
    survey = services.survey
    [subject] = as_meant(services, [query.subject], query.board)
    board = home_board(survey, [subject], task_or_overall(survey, query.board))
    if isinstance(subject, Family):
        members = roster(survey, subject, board)
        listing = family_places(services, members)
        if not members.only:
            return listing
        its_card = await show_model(services, replace(query, subject=members.only), origin)
        return as_its_family(its_card, listing)
    found = profile(survey, subject, board)
    if query.scores:
        return card_details.score_sheet(services, found, query.page)
    number = services.snapshot.numbers.get(found.model.id)
    felt, networks = services.votes.of(number), await services.votes.mentions_by_network(number)
    if query.details:
        can_scroll = origin.platform is Platform.TERMINAL
        reply = card_details.full_card(services, found, felt, networks, every_score=can_scroll)
    else:
        reply = card.short_card(services, found, felt)
    reply = replace(reply, data=card.card_data(services, found, felt, networks))
    cautions = await cautions_on(services, origin, [found.model])
    return with_cautions(services, reply, cautions, in_full=query.details)


async def show_facts(services: Services, query: FactsQuery, origin: Origin) -> Reply:
    return facts_reply(services, fact_sheet(services.survey, query.subjects, query.inquiry), query)


async def show_comparison(services: Services, query: CompareQuery, origin: Origin) -> Reply:
    found = await comparison_of(services, query, origin, query.command)
    if query.details:
        reply = comparison_details.full_comparison(services, found, query, origin)
    else:
        reply = comparison.short_comparison(services, found, query)
    reply = replace(reply, data=comparison.comparison_data(services, found))
    cautions = await cautions_on(services, origin, found.models)
    return with_cautions(services, reply, cautions, in_full=query.details)


async def show_benchmark(services: Services, query: BenchmarkQuery, origin: Origin) -> Reply:
    catalogue = services.snapshot.catalogue
    if not query.benchmark:
        return benchmark.every_benchmark(catalogue, query, origin)
    if query.all_efforts:
        catalogue = (await services.rankings.all_efforts()).catalogue
    board = benchmark_board(catalogue, query.benchmark, figures.measured)
    return benchmark.one_benchmark(services, board, query)


COMMANDS = (
    Command(
        ModelQuery,
        "How good a model or a family is, what it costs and what it can do",
        show_model,
        (MODEL, BOARD),
        examples=("model opus 5", "model claude", "model kimi k3 coding"),
    ),
    Command(
        FactsQuery,
        "One fact of a model: its context, inputs, licence, a score or when it retires",
        show_facts,
        (MODEL, Argument("fact", "Such as context, images, licence, retirement or gpqa")),
        examples=("facts opus 5 context", "facts kimi k3 licence", "facts opus 5 gpqa"),
    ),
    Command(
        CompareQuery,
        "Two to four models side by side, with a verdict",
        show_comparison,
        (
            Argument("first", "A model's name", Kind.MODEL, required=True),
            Argument("second", "Another model", Kind.MODEL, required=True),
            Argument("third", "A third model", Kind.MODEL),
            Argument("fourth", "A fourth model", Kind.MODEL),
            BOARD,
            METHOD,
        ),
        examples=(
            "compare claude vs chatgpt",
            "compare opus 5 vs gpt-5.6 sol",
            "compare kimi k3, glm-5.2 coding",
        ),
    ),
    Command(
        BenchmarkQuery,
        "One benchmark's board, and what it measures",
        show_benchmark,
        (Argument("name", "A benchmark. Leave out to list them all", Kind.BENCHMARK),),
        examples=("benchmark gpqa diamond",),
    ),
)
