"""/rank, /pick, /why and /method"""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Reply
from bot.declaration import BOARD, METHOD, MODEL, Argument, Command, Kind
from bot.features.rankings import data, method, pick, rank, rank_details, short_rows, why
from bot.features.rankings.alternatives import alternatives_reply
from bot.features.rankings.extremes import extremes_reply
from bot.features.rankings.memory_question import ask_for_memory
from bot.languages import current_language
from bot.queries.rankings import MethodQuery, PickQuery, RankQuery, WhyQuery
from bot.services import Services
from bot.views.cautions import cautions_on, ongoing_incidents, with_cautions, with_marks
from bot.views.listing import board_and_method, listing
from bot.views.media import owning_up_to_limits
from bot.views.paging import page_of
from bot.wording.messages import line
from scoring.advice.alternatives import alternatives
from scoring.advice.cautions import next_best
from scoring.advice.extremes import extremes
from scoring.advice.homes import home_board
from scoring.advice.machines import Machine
from scoring.advice.picks import pick_answer
from scoring.advice.reasons import lack_of, locate, why_answer
from scoring.advice.shortlist import Shortlist
from scoring.advice.summit import rank_answer
from scoring.advice.tiers import memory_tiers
from scoring.methods.explanation import Question, explain
from scoring.methods.settings import OVERALL, PERCEPTION
from scoring.perception import UNFELT


async def show_ranking(services: Services, asked: RankQuery, origin: Origin) -> Reply:
    query, short = await listing(services, asked, origin)
    config, rankings = services.config, services.rankings
    size = query.limit or config.bot.page_size
    if origin.platform is not Platform.TERMINAL:
        size = min(size, config.bot.page_size)
    if (machine := query.filters.machine) and machine.lacks_memory:
        nothing = data.ranking_data(replace(short, listed=()), page_of((), 1, size))
        return replace(ask_for_memory(query, memory_tiers(short, machine)), data=nothing)
    page = page_of(short.listed, query.page, size)
    counts = {}
    if query.board == PERCEPTION:
        heard = await rankings.heard_here() if query.here else rankings.heard()
        counts = rank.signal_counts(heard.perceptions)
    if query.details and short.listed:
        reply = rank_details.full_ranking(services, query, short, page, counts)
    elif short.rows:
        reply = _short_ranking(services, query, short, size, counts)
    else:
        reply = short_rows.nothing_fits(query, short)
    reply = replace(reply, data=data.ranking_data(short, page))
    hosted = () if query.filters.machine else reply.listed
    reply = with_marks(reply, await cautions_on(services, origin, hosted))
    return owning_up_to_limits(reply, asked.filters, query.filters)


def _short_ranking(
    services: Services, query: RankQuery, short: Shortlist, size: int, counts: Mapping[str, str]
) -> Reply:
    """The reply that is asked for most. Few votes move a ranking, so it is seldom worded again."""

    def worded() -> Reply:
        config = services.config
        answer = rank_answer(short, config.bot.page_size, config.perception.prior_score)
        return rank.short_ranking(services, query, answer, size, counts)

    untested = tuple(model.id for model in short.untested())
    key = "short", query, size, untested, current_language(), services.clock.now().date()
    return services.rankings.remembered_for(short.ranking, key, worded)


async def show_pick(services: Services, asked: PickQuery, origin: Origin) -> Reply:
    if asked.yardstick:
        home = home_board(services.survey, [asked.yardstick.subject], asked.board or OVERALL)
        asked = replace(asked, board=home) if home in services.config.ranking.media else asked
    query, short = await listing(services, asked, origin)
    if query.board in services.config.ranking.media and query.extreme:
        query, asked = replace(query, extreme=None), replace(asked, filters=asked.filters.under(1))
    reply = _pick(services, query, short)
    # Weights on a person's own machine neither go down nor change.
    offered = () if query.filters.machine else reply.listed
    cautions, instead = await cautions_on(services, origin, offered), []
    is_down = any(caution.incident and caution.model is offered[0] for caution in cautions)
    if is_down and (row := next_best(short, await ongoing_incidents(services))):
        instead = [line("Until then: {model}", model=short_rows.entry(short, row))]
    reply = with_cautions(services, reply, cautions, *instead, in_full=query.details)
    return owning_up_to_limits(reply, asked.filters, query.filters)


def _pick(services: Services, query: PickQuery, short: Shortlist) -> Reply:
    machine = query.filters.machine
    is_only_local = machine == Machine() and not (query.yardstick or query.extreme or query.details)
    if machine and (machine.lacks_memory or is_only_local):
        picks = data.pick_data(short, pick_answer(short) if is_only_local else None)
        return replace(ask_for_memory(query, memory_tiers(short, machine)), data=picks)
    if query.yardstick:
        others = alternatives(short, query.yardstick)
        reply = alternatives_reply(services, query, others)
        return replace(reply, data=data.alternatives_data(others))
    if query.extreme:
        found = extremes(short, query.extreme, query.limit)
        reply = (
            extremes_reply(services, query, found)
            if found.rows
            else short_rows.nothing_fits(query, short)
        )
        return replace(reply, data=data.extremes_data(found))
    if answer := pick_answer(short):
        reply = (pick.in_full if query.details else pick.in_short)(services, query, answer)
    else:
        reply = short_rows.nothing_fits(query, short)
    return replace(reply, data=data.pick_data(answer.short if answer else short, answer))


async def show_why(services: Services, query: WhyQuery, origin: Origin) -> Reply:
    snapshot, config, survey = services.snapshot, services.config, services.survey
    home = home_board(survey, [query.subject], query.board or OVERALL)
    wanted = home if home in config.ranking.media else query.board
    board, method = await board_and_method(services, wanted, query.method, origin)
    services.rankings.check_shown(board)
    asked = services.rankings.get(board, method)
    where = locate(survey, query.subject, asked, may_move=not (query.board or query.method))
    model, ranking, row = where.model, where.ranking, where.row
    if row is None:
        reply = why.absent(services, query, where, lack_of(survey, model, ranking))
        return replace(reply, data=data.absence_data(where))
    felt = services.votes.of(snapshot.numbers.get(model.id))
    question = Question(
        model.id,
        ranking.board,
        felt or UNFELT,
        snapshot.standings,
        snapshot.catalogue,
        config.ranking,
        config.perception,
        config.benchmarks,
        row.opinion or 0,
    )
    explanation = await asyncio.to_thread(explain, question, ranking.method)
    answer = why_answer(survey, ranking, row, explanation)
    if query.details:
        reply = why.in_full(services, query, where, answer, origin)
    else:
        reply = why.in_short(services, query, where, answer, felt)
    return replace(reply, data=data.why_data(answer))


async def show_method(services: Services, query: MethodQuery, origin: Origin) -> Reply:
    is_general = not (query.board or query.method)
    if is_general and query.details:
        return method.overview(services)
    board = OVERALL if is_general else query.board
    board, in_use = await board_and_method(services, board, query.method, origin)
    query = query if is_general else replace(query, board=board)
    return method.of_board(services, query, board, in_use)


_TASK = Argument("board", "coding, math, writing, vision, value and more", Kind.BOARD)
_OPTIONS = Argument("options", "Any of: cheap, open, under $2, 24gb, 200k context, not openai")

COMMANDS = (
    Command(
        RankQuery,
        "The best models for a task, with prices",
        show_ranking,
        (_TASK, _OPTIONS),
        examples=("rank coding", "rank writing cheap", "rank coding 24gb", "rank math weighted"),
    ),
    Command(
        PickQuery,
        "Which model to use: the best, a budget choice and an open one, within your limits",
        show_pick,
        (_TASK, _OPTIONS),
        examples=("pick coding under $2", "pick coding like opus cheaper", "pick coding rtx 4090"),
    ),
    Command(
        WhyQuery,
        "Why a model ranks where it does",
        show_why,
        (MODEL, BOARD, METHOD),
        examples=("why opus 5 coding", "why gpt-5.5 knowledge weighted"),
    ),
    Command(
        MethodQuery,
        "How a board is scored: its weights and thresholds",
        show_method,
        (BOARD, METHOD),
        examples=("method", "method coding", "method value"),
    ),
)
