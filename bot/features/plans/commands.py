"""/plans"""

from dataclasses import replace
from typing import Any

from bot.chat.origin import Origin
from bot.chat.reply import Reply
from bot.declaration import Argument, Command
from bot.features.plans import view
from bot.queries.plans import PlansQuery
from bot.services import Services
from scoring.advice.plans import PlansAnswer, plans_answer
from scoring.methods.settings import OVERALL


async def show_plans(services: Services, query: PlansQuery, origin: Origin) -> Reply:
    is_a_task = query.board in services.config.ranking.task_boards
    board = query.board if query.board and is_a_task else OVERALL
    answer = plans_answer(services.survey, query.wish, board, services.clock.now().date())
    if not answer.plans:
        reply = view.no_plan(services, query, answer)
    elif query.details:
        reply = view.in_full(services, query, answer, origin)
    else:
        reply = view.in_short(services, query, answer)
    return replace(reply, data=_data(answer))


def _data(answer: PlansAnswer) -> dict[str, Any]:
    rows = [
        {
            "plan": plan.name,
            "usd_month": use.row.usd_month,
            "model": use.model.id if use.model else use.row.source_name,
            "monthly_tokens": use.row.monthly_tokens,
            "confidence": use.row.confidence,
            "measured": use.row.measured,
            "place": use.place,
        }
        for plan in answer.plans
        for use in plan.uses
    ]
    return {"board": answer.board, "plans": rows, "unknown": list(answer.unknown)}


COMMANDS = (
    Command(
        PlansQuery,
        "Which subscription buys the best model, how much use it gives, and if it beats the API",
        show_plans,
        (Argument("options", "Any of: a plan or two, a task, a model, under $20, worth"),),
        examples=("plans coding under $20", "plans claude pro vs chatgpt plus", "plans claude max"),
    ),
)
