"""The first line of a ranking, in a message or on a chart, and the limits that it holds for."""

from bot.chat.reply import Text
from bot.language.printing import filter_phrases, machine_label, machine_phrases
from bot.languages import translated
from bot.queries.rankings import ListQuery
from bot.wording.boards import task_name
from bot.wording.messages import say
from scoring.advice.shortlist import Shortlist
from scoring.advice.summit import Summit, SummitKind
from scoring.methods.settings import OVERALL, PERCEPTION, SINGLE_METHOD_BOARDS


def with_limits(title: str, query: ListQuery, but: str = "", task: str = OVERALL) -> str:
    """With the limits in brackets, less one that the title has named."""
    said = [phrase for phrase in filter_phrases(query.filters) if phrase != but]
    if task != OVERALL:
        said.insert(0, task_name(task))
    if query.here:
        said.append(say("votes from here"))
    if query.method not in {None, "ability", query.board}:
        said.append(say("{method} method", method=query.method))
    return f"{title} ({', '.join(said)})" if said else title


def hardware_of(query: ListQuery) -> str:
    """What a sentence about a task names as the place to run a model. Empty if nothing."""
    machine = query.filters.machine
    if machine and machine_label(machine) and query.board not in SINGLE_METHOD_BOARDS:
        return machine_phrases(machine)[0]
    return ""


def summit_sentence(summit: Summit, query: ListQuery) -> str:
    """`query` has its board filled in."""
    name, board, hardware = summit.model.name, query.board or OVERALL, hardware_of(query)
    match summit.kind:
        case SummitKind.FAVOURITE:
            title = say("{model} is the favourite", model=name)
        case SummitKind.NO_FAVOURITE:
            title = say("No clear favourite yet")
        case SummitKind.CHEAPEST:
            title = say("{model} is the cheapest of the rated models", model=name)
        case SummitKind.BEST:
            title = _best(name, board, hardware)
        case SummitKind.NARROWLY | SummitKind.LIKELY | SummitKind.OUTDATED | SummitKind.REPLACED:
            return _hedged(summit, with_limits(_heading(board, hardware), query, but=hardware))
        case SummitKind.TOO_CLOSE:
            return say(
                "{heading}: the top {count} are too close to call",
                heading=with_limits(_heading(board, hardware), query, but=hardware),
                count=summit.level,
            )
    return with_limits(title, query, but=hardware)


def _hedged(summit: Summit, heading: str) -> str:
    values = {"heading": heading, "model": summit.model.name}
    match summit.kind:
        case SummitKind.NARROWLY:
            return say("{heading}: {model}, narrowly", **values)
        case SummitKind.OUTDATED:
            return say("{heading}: {model}, in tests older than the newest models", **values)
        case SummitKind.REPLACED:
            return say(
                "{heading}: try {model}. The tests are older than it, and it replaced their leader",
                **values,
            )
    return say("{heading}: probably {model}, with too few tests to be sure", **values)


def _best(model: str, board: str, hardware: str) -> str:
    values = {"model": model, "task": task_name(board), "hardware": hardware}
    if board == "value":
        return say("{model} is the best value", **values)
    if board in SINGLE_METHOD_BOARDS:
        return say("{model} is the best on {task}", **values)
    if board == OVERALL and hardware:
        return say("{model} is the best overall on {hardware}", **values)
    if board == OVERALL:
        return say("{model} is the best overall", **values)
    if hardware:
        return say("{model} is the best for {task} on {hardware}", **values)
    return say("{model} is the best for {task}", **values)


def _heading(board: str, hardware: str) -> str:
    values = {"task": task_name(board), "hardware": hardware}
    if board == "value":
        return say("Best value")
    if board in SINGLE_METHOD_BOARDS:
        return say("Best on {task}", **values)
    if board == OVERALL:
        return say("Best overall on {hardware}", **values) if hardware else say("Best overall")
    if hardware:
        return say("Best for {task} on {hardware}", **values)
    return say("Best for {task}", **values)


def warnings(short: Shortlist) -> list[Text]:
    """Where the answer is not quite to what was asked."""
    filters, lines = short.filters, []
    if monthly := filters.monthly:
        lines.append(
            say(
                "Paying by the token, for {count:,} messages a day of {tokens:,} tokens each",
                count=monthly.messages_a_day,
                tokens=monthly.message.tokens,
            )
        )
    if short.ranking.board != PERCEPTION:
        lines += map(translated, short.ranking.caveats[:1])
    return [Text(line) for line in lines]
