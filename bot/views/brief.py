"""The parts that short replies share, and the sizes that they keep to."""

from collections.abc import Iterable

from bot.chat.reply import Button, Text
from bot.leaderboards.snapshot import Snapshot
from bot.queries.models import ModelQuery
from bot.queries.prices import PriceQuery
from bot.queries.query import Browsable
from bot.services import Services
from bot.views.freshness import old_figures
from bot.wording import figures
from bot.wording.boards import task_name
from bot.wording.messages import line, say
from scoring.catalogue.entries import Model, Price
from scoring.methods.settings import MOST_OPINION_POINTS, OVERALL
from scoring.ranking import boards, weights_in_force
from scoring.records import SourceRow
from scoring.rows import Ranking

MOST_IN_A_MENU = 25
FEW_TESTS, ESTIMATE, REPLACED = "🌱", "~", "†"


def per_million() -> str:
    return say("$ per million tokens in/out")


def details_button(query: Browsable) -> Button:
    return Button(say("Details"), query.in_full(), in_place=True)


def shorter_button(query: Browsable) -> Button:
    return Button(say("‹ Short"), query.in_short(), in_place=True)


def depth_button(query: Browsable) -> Button:
    """To the form that is not being shown."""
    return shorter_button(query) if query.details else details_button(query)


def short_name(snapshot: Snapshot, model: Model) -> str:
    """Opus 5.5 for Claude Opus 5.5."""
    first, _, rest = model.name.partition(" ")
    tiers = snapshot.config.catalogue.names.implied_family.get(first.casefold(), ())
    return rest if rest.partition(" ")[0].casefold() in tiers else model.name


def card_button(snapshot: Snapshot, model: Model, command: str = "model") -> Button:
    query = PriceQuery(model) if command == "price" else ModelQuery(model)
    return Button(short_name(snapshot, model), query)


def menu_boards(services: Services, current: str | None) -> list[str]:
    """The many boards for languages and professions are asked for by name."""
    settings = services.config.ranking
    usual = [board for board in boards(settings) if board not in settings.by_name_only]
    if current in settings.media:
        kinds = (b for b in settings.media if settings.whole_of(b) == settings.whole_of(current))
        return list(dict.fromkeys([*(b for b in usual if b in settings.media), *kinds, OVERALL]))
    return list(dict.fromkeys([*usual[: MOST_IN_A_MENU - 1], *filter(None, [current])]))


def why_unplaced(model: Model) -> str:
    if model.retired:
        return say("retired")
    return say("replaced") if model.replaced else say("not on sale")


def weights_line(services: Services, ranking: Ranking) -> str:
    config, board, method = services.config, ranking.board, ranking.method
    if board in config.ranking.media and ranking.moved_by_opinion:
        return say(
            "Arena's ratings (best = 100), then votes add or take up to {most:g}",
            most=MOST_OPINION_POINTS,
        )
    if board in config.ranking.media:
        return say("from Arena's blind votes, best = 100")
    if ranking.moved_by_opinion:
        return say(
            "benchmarks (best = 100), then votes add or take up to {most:g}",
            most=MOST_OPINION_POINTS,
        )
    if method == "ability":
        return say("from benchmarks, best = 100")
    catalogue = services.snapshot.catalogue
    weights = weights_in_force(board, method, config.ranking, catalogue, config.benchmarks)
    if ranking.hides_perception:
        return say(
            "Weights: {weights}. Perception is left out: this chat hides tallies", weights=weights
        )
    return say("Weights: {weights}", weights=weights)


def estimate_key(board: str) -> str:
    return say("{mark} estimated: no {task} test yet", mark=ESTIMATE, task=task_name(board))


def gap_note() -> Text:
    return line(
        "A model 1 point ahead wins about 6 new tests in 10, one 3 ahead about 3 in 4, and one 7 "
        "ahead about 9 in 10."
    )


def data_date(
    services: Services, rows: Iterable[SourceRow], prices: Iterable[Price | None] = ()
) -> str:
    """How recent the figures are, and whether any stand in for newer ones."""
    results, known = list(rows), [price for price in prices if price]
    dates = _newest(services, results, known), old_figures(services, results, known)
    return figures.DOT.join(filter(None, dates))


def _newest(services: Services, rows: Iterable[SourceRow], prices: Iterable[Price]) -> str:
    """Of the results, or with none, of the prices."""
    dated = [(row.as_of, row.starter) for row in rows if row.as_of]
    has_results = bool(dated)
    dated = dated or [(price.observed_at.date(), price.starter) for price in prices]
    if not dated:
        return ""
    newest, today = max(day for day, _ in dated), services.clock.now().date()
    day = figures.short_day(newest, today)
    if any(starter for _, starter in dated):
        said = say("starter snapshot of {day}", day=day)
    else:
        said = say("data to {day}", day=day) if has_results else say("prices of {day}", day=day)
    is_stale = (today - newest).days > services.config.bot.stale_after_days
    return say("{date} (stale)", date=said) if is_stale else said


def small_print(*parts: str) -> list[Text]:
    said = figures.DOT.join(filter(None, parts))
    return [Text(said[0].upper() + said[1:])] if said else []
