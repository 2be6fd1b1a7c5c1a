"""A pick, in short and in full."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import BLANK, Block, Button, ButtonRow, Reply, Text
from bot.features.rankings import rank_details, short_rows
from bot.queries.rankings import PickQuery, RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.endings import ending_soon
from bot.views.headlines import hardware_of, warnings, with_limits
from bot.views.rows import points
from bot.views.weights import weights_line
from bot.wording import figures, sizes
from bot.wording.boards import task_name
from bot.wording.messages import all_of, line, say, say_count
from bot.wording.room import with_room_for
from scoring.advice.machines import Machine
from scoring.advice.picks import Merit, PickAnswer
from scoring.advice.shortlist import Shortlist
from scoring.advice.tiers import memory_tiers
from scoring.methods.settings import OVERALL, SINGLE_METHOD_BOARDS
from scoring.ranking import is_advised
from scoring.rows import Row

MOST_AT_HOME = 3


def in_short(services: Services, query: PickQuery, answer: PickAnswer) -> Reply:
    short, best = answer.short, answer.best
    if answer.next_that_fit is None:
        others = _other_picks(answer)
    else:
        others = dict(zip((say("Next"), say("Then")), answer.next_that_fit, strict=False))
    body = [
        _standing(answer),
        *ending_soon(services, answer.model),
        *(
            line("{label}: {model}", label=label, model=short_rows.entry(short, row))
            for label, row in others.items()
        ),
        *warnings(short),
    ]
    shown = [best, *others.values()]
    reply = Reply(
        _title(query, answer),
        body,
        short_rows.notes(services, short, shown),
        _buttons(services, query, answer, shown),
        listed=[answer.model, *map(short.model, shown[1:])],
    )
    if not short.filters.machine:
        return with_room_for(reply, _extras(services, answer))
    # What to do next stays the last line.
    weights = weights_line(answer.model)
    fuller = with_room_for(replace(reply, body=[weights, *body]), _extras(services, answer))
    return replace(fuller, body=[*fuller.body[1:], weights])


def _title(query: PickQuery, answer: PickAnswer) -> str:
    short, method = answer.short, answer.short.ranking.method
    purpose = _purpose(replace(query, method=None), short.ranking.board)
    values = {"purpose": purpose, "model": answer.model.name}
    if not is_advised(short.ranking):
        return say(
            "{purpose}, {model} is only the {method} method's leader", method=method, **values
        )
    if answer.heir:
        return say(
            "{purpose}, use {model}. The tests are older than it, and it replaced their leader",
            **values,
        )
    if short.untested():
        return say("{purpose}, use {model}, by tests older than the newest models", **values)
    if short.filters.machine:
        return say("{purpose}, run {model}", **values)
    return say("{purpose}, use {model}", **values)


def _purpose(query: PickQuery, board: str) -> str:
    hardware = hardware_of(query)
    values = {"task": task_name(board), "hardware": hardware}
    if board in SINGLE_METHOD_BOARDS:
        purpose = say("On {task}", **values)
    elif board == OVERALL and hardware:
        purpose = say("For general use on {hardware}", **values)
    elif board == OVERALL:
        purpose = say("For general use")
    elif hardware:
        purpose = say("For {task} on {hardware}", **values)
    else:
        purpose = say("For {task}", **values)
    return with_limits(purpose, query, but=hardware)


def _other_picks(answer: PickAnswer) -> dict[str, Row]:
    """By label."""
    labels = {
        Merit.AS_GOOD: say("About as good for less"),
        Merit.BUDGET: say("On a budget"),
        Merit.OPEN: say("Open weights"),
    }
    return {
        all_of([labels[merit] for merit in merits]).capitalize(): row
        for row, merits in answer.others.items()
    }


def _standing(answer: PickAnswer) -> Text:
    short, best, facts = answer.short, answer.best, []
    score = points(short.ranking, best)
    if answer.heir:
        return line(
            "{terms} · {leader} scored {score}",
            terms=short_rows.terms(short, answer.heir),
            leader=short.model(best).name,
            score=score,
        )
    if answer.behind:
        facts.append(
            say("{score} points, {gap} behind the best of all", score=score, gap=answer.behind)
        )
    elif short.ranking.board != "cost":
        facts.append(say("{score} points", score=score))
    facts.append(short_rows.terms(short, short.model(best)))
    is_unsaid = not short.filters.open_weights and not short.model(best).medium
    if short.model(best).open_weights and is_unsaid:
        facts.append(say("open weights"))
    return Text(short_rows.marked(figures.DOT.join(facts), short, best))


def _extras(services: Services, answer: PickAnswer) -> list[Text]:
    short, lines = answer.short, short_rows.machine_lines(answer.short, answer.left_out)
    if short.filters.max_price == 0:
        lines += _to_run_at_home(short)
    if rivals := [brief.short_name(services.snapshot, short.model(row)) for row in answer.rivals]:
        lines.append(line("Too close to call against {models}", models=all_of(rivals)))
    return lines + short_rows.left_out_lines(answer.left_out, short.ranking.board)


def _to_run_at_home(short: Shortlist) -> list[Text]:
    tiers = memory_tiers(short.within(replace(short.filters, max_price=None)), Machine())
    smallest = {tier.best: tier for tier in reversed(tiers) if tier.best}
    return [
        line(
            "Or at home, with {memory}: {model}",
            memory=sizes.gigabytes(tier.machine.memory_gb or 0),
            model=short_rows.entry(tier.short, best),
        )
        for best, tier in list(reversed(smallest.items()))[:MOST_AT_HOME]
    ]


def in_full(services: Services, query: PickQuery, answer: PickAnswer) -> Reply:
    short = answer.short
    labelled = {say("Best"): answer.best, **_other_picks(answer)}
    body: list[Block] = []
    for label, row in labelled.items():
        body += [BLANK, Text(label), rank_details.row_text(short, row)]
    if answer.heir:
        body.insert(3, line("Use {model}, which replaced it.", model=answer.heir.name))
    if not answer.best.interval:
        body.append(line("This method has no intervals, so it cannot tell what else is as good."))
    elif answer.none_cheaper:
        body.append(line("No well-tested model with a known, lower price is as good."))
    shown = list(labelled.values())
    counted = say_count("Out of {count} model.", "Out of {count} models.", len(short.listed))
    return Reply(
        say("Pick: {ranking}", ranking=rank_details.title(query, short)),
        body[1:],
        [Text(counted), *rank_details.notes(services, short, shown)],
        _buttons(services, query, answer, shown),
        listed=[answer.model, *map(short.model, shown[1:])],
    )


def _buttons(
    services: Services, query: PickQuery, answer: PickAnswer, shown: Sequence[Row]
) -> list[ButtonRow]:
    short = answer.short
    models = [answer.model, *map(short.model, shown[1:])]
    whole = say("All that fit") if query.filters else say("Whole ranking")
    tools = [
        Button(whole, RankQuery.like(query.in_short()), in_place=True),
        brief.depth_button(query),
    ]
    if not is_advised(short.ranking):
        tools[0] = Button(say("Our pick"), replace(query, method=None), in_place=True)
    return [
        [brief.card_button(services.snapshot, model) for model in models],
        tools,
        rank_details.board_menu(services, query),
    ]
