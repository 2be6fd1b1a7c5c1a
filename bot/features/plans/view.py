"""Plans in words. The allowances are rough, so they are rounded hard."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Reply, Span, Text
from bot.languages import numeral
from bot.queries.plans import PlansQuery
from bot.queries.rankings import RankQuery
from bot.services import Services
from bot.sources.credits import CREDITS
from bot.views import brief
from bot.views.paging import page_for
from bot.wording import figures
from bot.wording.boards import task_name
from bot.wording.messages import all_of, any_of, line, say
from bot.wording.room import with_room_for
from scoring.advice.plans import ALIKE, Plan, PlansAnswer, PlanUse
from scoring.methods.settings import OVERALL

PLANS_SHOWN, USES_SHOWN, PLANS_A_PAGE = 4, 4, 4


def in_short(services: Services, query: PlansQuery, answer: PlansAnswer) -> Reply:
    first, shown = answer.plans[0], answer.plans[:PLANS_SHOWN]
    if len(answer.plans) == 1:
        body = [Text(_use(services, use)) for use in first.uses[:USES_SHOWN]]
    else:
        body = [_plan(services, plan, with_more=plan is first) for plan in shown]
    title = _title(services, query, answer)
    if answer.unknown:
        title, body = _no_data_on(answer.unknown), [Text(Bold(title)), *body]
    tools = [brief.depth_button(query)]
    if query != PlansQuery(board=query.board):
        tools.insert(0, Button(say("All plans"), PlansQuery(board=query.board), in_place=True))
    notes = _notes(services, replace(answer, plans=shown), CREDITS["plans"].name)
    # The line on the API stays, and stays last.
    api = list(filter(None, [_against_api(services, query, first)]))
    reply = with_room_for(Reply(title, [*api, *body[:2]], notes, [tools]), body[2:])
    return replace(reply, body=[*reply.body[len(api) :], *api])


def in_full(services: Services, query: PlansQuery, answer: PlansAnswer, origin: Origin) -> Reply:
    page = page_for(origin, answer.plans, query.page, PLANS_A_PAGE)
    body = []
    for plan in page.items:
        body.append(Text(Bold(plan.name), figures.DOT, _fee(plan)))
        body += [Text(_use_in_full(services, use)) for use in plan.uses]
    method = line(
        "A plan's models are alternatives, and do not add up. Only measured ones are listed. "
        "The work is a coding agent's, nearly all cache reads, with every limit used to the full."
    )
    source = figures.linked(CREDITS["plans"].name, CREDITS["plans"].url)
    notes = [method, *_notes(services, answer, source), *page.notes()]
    buttons = [[*page.turners(query), brief.depth_button(query)]]
    return Reply(say("Plans, the best model first"), body, notes, buttons)


def no_plan(services: Services, query: PlansQuery, answer: PlansAnswer) -> Reply:
    body, buttons = [], [Button(say("Best models"), RankQuery(answer.board))]
    if not answer.has_data:
        title = say("I have no data on plans just now")
    elif answer.unknown and not answer.cheapest_over:
        title = _no_data_on(answer.unknown)
    elif over := answer.cheapest_over:
        title = say("No such plan that I know costs {fee} or less", fee=_dollars(query.budget or 0))
        body.append(line("The cheapest: {plan}", plan=_plan(services, over, with_more=False)))
    else:
        title = say("No plan that I know was measured with that model")
    if answer.has_data:
        buttons.insert(0, Button(say("All plans"), PlansQuery(board=query.board), in_place=True))
    if answer.by_token and query.budget:
        model, tokens = answer.by_token
        body.append(_by_the_token(query.budget, tokens, brief.short_name(services.snapshot, model)))
    notes = [line("For a coding agent's work, which is nearly all cache reads")] if body else []
    return Reply(title, body, notes, [buttons])


def _no_data_on(names: Sequence[str]) -> str:
    written = [name.title().replace("Chatgpt", "ChatGPT") for name in names]
    return say("I have no data on that plan: {plans}", plans=any_of(written))


def _title(services: Services, query: PlansQuery, answer: PlansAnswer) -> str:
    first, *others = answer.plans
    best = first.best
    values = {
        "plan": first.name,
        "fee": _dollars(query.budget or first.usd),
        "model": _model(services, best),
        "task": task_name(answer.board),
    }
    if query.against_api and (even := best.tokens_for(first.usd)):
        if even > best.tokens:
            return say("{plan} gives less of {model} than its fee buys by the token", **values)
        return say(
            "{plan} beats the API if you use over about {tokens} tokens of {model} a month",
            tokens=_tokens(even),
            **values,
        )
    if not others:
        values["fee"] = _dollars(first.usd)
        return say("{plan} costs {fee} a month, and its best measured model is {model}", **values)
    rival = others[0].best
    if query.names and rival.model == best.model and others[0].usd == first.usd:
        if best.tokens < ALIKE * rival.tokens:
            plans = all_of([first.name, others[0].name])
            return say("{plans} give about as much of {model}", plans=plans, **values)
        return say("{plan} gives the most of {model}", **values)
    if query.subject and query.budget:
        return say("For {fee} a month, {plan} gives the most of {model}", **values)
    if rival.model == best.model and not query.budget and (query.names or query.unwanted):
        return say("Of these, {plan} is the cheapest way to {model}, at {fee} a month", **values)
    if rival.model == best.model and not query.budget:
        return say("{plan} is the cheapest way to {model}, at {fee} a month", **values)
    if query.budget and answer.board == OVERALL:
        return say("For {fee} a month, {plan} has the best model: {model}", **values)
    if query.budget:
        return say("For {fee} a month, {plan} has the best model for {task}: {model}", **values)
    if answer.board == OVERALL:
        return say("{plan} has the best model: {model}", **values)
    return say("{plan} has the best model for {task}: {model}", **values)


def _against_api(services: Services, query: PlansQuery, plan: Plan) -> Text | None:
    best, usd = plan.best, query.budget or plan.usd
    model = _model(services, best)
    if query.against_api and best.usd_by_the_token:
        cost = _dollars(_rough(best.usd_by_the_token))
        return line("All its {model} would cost about {cost} by the token", model=model, cost=cost)
    tokens = best.tokens_for(usd)
    return _by_the_token(usd, tokens, model) if tokens else None


def _by_the_token(usd: float, tokens: float, model: str) -> Text:
    return line(
        "Paying by the token, {fee} buys about {tokens} of {model}",
        fee=_dollars(usd),
        tokens=_tokens(tokens),
        model=model,
    )


def _plan(services: Services, plan: Plan, *, with_more: bool) -> Text:
    uses = _use(services, plan.best)
    if with_more and plan.roomier:
        uses = say("{first}, or {second}", first=uses, second=_use(services, plan.roomier))
    return Text(Bold(plan.name), figures.DOT, _dollars(plan.usd), figures.DOT, uses)


def _use(services: Services, use: PlanUse) -> str:
    model = _model(services, use) + (f" (#{use.place})" if use.place else "")
    if use.tokens == inf:
        return say("{model} with no limit", model=model)
    doubt = "?" * (use.row.confidence == "low")
    return say("{tokens} of {model}", tokens=_tokens(use.tokens) + doubt, model=model)


def _use_in_full(services: Services, use: PlanUse) -> str:
    row = use.row
    facts = [
        _use(services, use),
        _confidence(row.confidence),
        row.measured and figures.month(row.measured.isoformat()),
        use.usd_by_the_token
        and say("{cost} by the token", cost=_dollars(_rough(use.usd_by_the_token))),
        row.until and say("until {day}", day=figures.day(row.until)),
    ]
    return figures.DOT.join(fact for fact in facts if isinstance(fact, str) and fact)


def _notes(services: Services, answer: PlansAnswer, source: Span) -> list[Text]:
    first, last = answer.measured
    months = dict.fromkeys(figures.month(day.isoformat()) for day in (first, last))
    when, age = "–".join(months), (services.clock.now().date() - last).days
    if age > services.config.bot.stale_after_days:
        when = say("{when} ({days} days old)", when=when, days=age)
    confidence = _confidence(answer.plans[0].best.row.confidence)
    has_doubts = any(use.row.confidence == "low" for plan in answer.plans for use in plan.uses)
    facts = [when, confidence, say("? is a guess") if has_doubts else ""]
    return [
        line("Tokens a month for a coding agent, as users roughly estimate"),
        Text(*figures.joined([*facts, source])),
    ]


def _confidence(level: str | None) -> str:
    return {
        "high": say("high confidence"),
        "medium": say("medium confidence"),
        "low": say("low confidence"),
    }.get(level or "", "")


def _model(services: Services, use: PlanUse) -> str:
    return brief.short_name(services.snapshot, use.model) if use.model else use.name


def _fee(plan: Plan) -> str:
    return say("{fee} a month", fee=_dollars(plan.usd))


def _dollars(usd: float) -> str:
    return figures.dollars(round(usd) if usd >= 5 else usd)


def _rough(figure: float) -> float:
    """One digit, or two where the first is a 1 or a 2."""
    return float(f"{figure:.{1 if f'{figure:e}'[0] in '12' else 0}e}")


def _tokens(count: float) -> str:
    count = _rough(count)
    if count >= 1e9:
        return say("{billions:g}B", billions=count / 1e9)
    return numeral(f"{count / 1e6:g}M")
