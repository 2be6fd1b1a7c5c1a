"""/pick like MODEL: each choice against the named model, in points and price."""

from dataclasses import replace

from bot.chat.reply import Bold, Button, Reply, Text
from bot.features.rankings import rank_details, short_rows
from bot.queries.models import CompareQuery
from bot.queries.rankings import PickQuery
from bot.services import Services
from bot.views import brief
from bot.views.endings import ending_soon
from bot.views.headlines import warnings, with_limits
from bot.views.rows import points
from bot.wording import figures
from bot.wording.boards import task_name
from bot.wording.messages import line, say, say_count
from scoring.advice.alternatives import Aim, Alternatives, Option
from scoring.advice.filters import NO_FILTERS
from scoring.advice.picks import Merit
from scoring.methods.settings import OVERALL

# A price within this share of another reads as the same.
_SAME_PRICE = 0.05


def alternatives_reply(services: Services, query: PickQuery, answer: Alternatives) -> Reply:
    short, best = answer.short, answer.options.get(Merit.BEST)
    labels = {
        Merit.NO_DEARER: say("No dearer"),
        Merit.BUDGET: say("Much cheaper"),
        Merit.OPEN: say("Open weights"),
    }
    shown = list(answer.options.values()) or list(filter(None, [answer.nearest]))
    body = [
        line("{label}: {model}", label=labels[merit], model=_entry(answer, option))
        for merit, option in answer.options.items()
        if merit in labels
    ]
    if best:
        body[:0] = [_entry(answer, best), *ending_soon(services, best.model)]
    elif answer.nearest:
        body.append(line("Next best: {model}", model=_entry(answer, answer.nearest)))
    body += [_yardstick(answer), *warnings(short)]
    if best and not answer.is_sure:
        body.append(line("Too few tests so far to be sure of the gap"))
    rows = [option.row for option in shown]
    if query.details:
        body += [rank_details.row_text(short, row) for row in rows]
    tools = [brief.depth_button(query)]
    if shown:
        models = (answer.named, *(option.model for option in shown))[:4]
        tools.insert(0, Button(say("Compare"), CompareQuery(models, query.board)))
    elif query.filters:
        tools.insert(0, Button(say("No limits"), replace(query, filters=NO_FILTERS), in_place=True))
    return Reply(
        _title(services, query, answer),
        body,
        (rank_details.notes if query.details else short_rows.notes)(services, short, rows),
        [[brief.card_button(services.snapshot, option.model) for option in shown], tools],
        listed=[option.model for option in shown],
    )


def _title(services: Services, query: PickQuery, answer: Alternatives) -> str:
    board, best = answer.short.ranking.board, answer.options.get(Merit.BEST)
    named = brief.short_name(services.snapshot, answer.named)
    values = {"named": named, "task": task_name(board)}
    if not best:
        return with_limits(_none(answer, named), query, task=board)
    lead = say("Instead of {named} for {task}", **values)
    if board == OVERALL:
        lead = say("Instead of {named}", **values)
    title = say("{lead}, use {model}", lead=with_limits(lead, query), model=best.model.name)
    against = ", ".join(filter(None, (_gap(best), _price(answer, best))))
    return f"{title}: {against}" if against else title


def _none(answer: Alternatives, named: str) -> str:
    if answer.aim is Aim.BETTER:
        return say("No model scores higher than {named}", named=named)
    if answer.aim is Aim.CHEAPER and not answer.named.price_at():
        return say("No price is known for {named}, so I cannot tell what is cheaper", named=named)
    if answer.aim is Aim.CHEAPER:
        return say("No ranked model is much cheaper than {named}", named=named)
    return say("No other model than {named} fits those limits", named=named)


def _entry(answer: Alternatives, option: Option) -> Text:
    short = answer.short
    score = points(short.ranking, option.row)
    if option.model.id != option.row.model:
        score = say("replaces {model}", model=short.model(option.row).name)
    gap = "" if option is answer.options.get(Merit.BEST) else _gap(option)
    facts = figures.DOT.join(filter(None, (score, gap, short_rows.terms(short, option.model))))
    if option.model.id == option.row.model:
        facts = short_rows.marked(facts, short, option.row)
    return Text(Bold(option.model.name), figures.DOT + facts)


def _yardstick(answer: Alternatives) -> Text:
    row, price = answer.named_row, answer.named.price_at()
    facts = [
        answer.named.name,
        points(answer.short.ranking, row) if row else say("not yet tested"),
        figures.price_pair(price) if price else say("no price"),
    ]
    return line("Against {model}", model=figures.DOT.join(facts))


def _gap(option: Option) -> str:
    if not option.points:
        return "" if option.points is None else say("the same score")
    if option.points > 0:
        return say_count("{count} point ahead", "{count} points ahead", option.points)
    return say_count("{count} point behind", "{count} points behind", -option.points)


def _price(answer: Alternatives, option: Option) -> str:
    share = option.price_share
    if share is None or answer.short.filters.machine:
        return ""
    if not share:
        return say("for nothing")
    if abs(share - 1) <= _SAME_PRICE:
        return say("at the same price")
    if share < 1:
        return say("at {share:.0%} of the price", share=max(share, 0.01))
    return say("at {times:g} times the price", times=round(share, 1))
