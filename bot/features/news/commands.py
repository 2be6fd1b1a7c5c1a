"""/new and /changes"""

from dataclasses import replace
from datetime import timedelta

from bot.alerts.summary import changes_in
from bot.chat.origin import Origin
from bot.chat.reply import Reply
from bot.declaration import Argument, Command, Kind
from bot.features.news.changes import Recap, changes_reply
from bot.features.news.releases import releases_reply
from bot.queries.news import ChangesQuery, Interest, NewQuery
from bot.services import Services
from bot.views.listing import listing
from bot.views.lookback import on_record
from bot.wording.messages import line
from scoring.advice.releases import releases
from scoring.changes.topics import Topic
from scoring.methods.settings import OVERALL
from scoring.periods import Lately
from storage import history


async def show_new(services: Services, query: NewQuery, origin: Origin) -> Reply:
    if query.board in services.config.ranking.media:
        kept = Lately(timedelta(days=services.config.alerts.keep_days))
        arrivals = Interest((Topic.MODELS,), services.config.ranking.whole_of(query.board))
        reply = await show_changes(services, ChangesQuery(arrivals, query.period or kept), origin)
        note = line("I know no release dates here, only what Arena has added since I began to look")
        return replace(reply, notes=[note, *reply.notes[-1:]])
    # Places are those on the whole board, whatever limits the releases.
    board = NewQuery(query.board or OVERALL, query.method, here=query.here)
    settled, short = await listing(services, board, origin)
    span = query.period.bounds(services.clock.now()) if query.period else None
    answer = releases(services.survey, query.filters, span)
    query = replace(query, board=settled.board, method=settled.method)
    return releases_reply(services, query, answer, short)


async def show_changes(services: Services, query: ChangesQuery, origin: Origin) -> Reply:
    settings, interest = services.config.alerts, query.interest
    usual = Lately(timedelta(days=min(settings.default_days, settings.keep_days)))
    lookback = on_record(query.period or usual, services.clock.now(), settings.keep_days)
    found = await changes_in(services, origin.community, lookback.span, interest)
    results = []
    if interest.model and not interest.topics and not interest.board:
        number = services.snapshot.numbers.get(interest.model.id, 0)
        moves = await history.benchmark_moves(services.database, number, lookback.start.date())
        results = [move for move in moves if move.day <= lookback.end.date()]
    return changes_reply(services, query, Recap(lookback, found, results), origin)


COMMANDS = (
    Command(
        NewQuery,
        "The latest releases",
        show_new,
        (Argument("options", "Any of: open, a maker or family, this month, in november"),),
        examples=("new", "new open", "new google this month"),
    ),
    Command(
        ChangesQuery,
        "What moved lately, and why",
        show_changes,
        (
            Argument("board", "Only this board", Kind.BOARD),
            Argument("model", "Only this model, family or maker", Kind.MODEL),
            Argument("options", "Any of: models, leader, prices, nerfs, 30 days, details"),
        ),
        examples=("changes", "changes coding", "changes prices 30 days"),
    ),
)
