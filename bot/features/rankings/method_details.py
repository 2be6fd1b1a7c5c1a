"""Each method in full, with the weights and thresholds of the config in force."""

from collections.abc import Callable, Mapping

from bot.chat.reply import Block, Bold, Table, Text
from bot.config.model import Config
from bot.wording import figures
from bot.wording.messages import line, say
from scoring.methods.intelligence import ABILITY_DEPTH, NO_INDEX
from scoring.methods.settings import OVERALL, PERCEPTION
from scoring.opinion import AGREEING_COMMUNITIES
from scoring.ranking import COLLAPSING_BOARDS
from scoring.rows import Tier


def _name(config: Config, benchmark: str) -> str:
    known = config.benchmarks.get(benchmark)
    return known.name if known else benchmark.capitalize()


def _weights(config: Config, weights: Mapping[str, float], heading: str = "") -> Table:
    rows = [[_name(config, name), f"{weight:g}"] for name, weight in weights.items() if weight]
    return Table([heading, say("Weight")], rows)


def _tiers(tiers: Mapping[Tier, float], unit: str = "") -> Text:
    starts = ", ".join(
        say("{tier} from {start}", tier=figures.tier(tier), start=f"{unit}{at:g}")
        for tier, at in tiers.items()
    )
    return line("Tiers: {starts}, otherwise very low.", starts=starts)


def _who_is_listed(*, has_index: bool) -> Text:
    if not has_index:
        return line("A model is listed with an official price and an overall score.")
    return line(
        "A model is listed with an official price, a place on one of the Arena boards and an "
        "Artificial Analysis index."
    )


def _ability(config: Config, board: str) -> list[Block]:
    settings = config.ranking.ability
    tagged = sum(board in b.tasks and not b.composite for b in config.benchmarks.values())
    basis = say(
        "Benchmarks on {board} ({count}) move a model up or down from its overall ability.",
        board=board,
        count=tagged,
    )
    sentences = [
        say("One fit gives each benchmark a difficulty and each model an ability, the best 100."),
        "" if board == OVERALL else basis,
        say("Sub-boards of one source share one weight. A release builds on the one before it."),
    ]
    trust = ", ".join(f"{figures.trust_label(t)} {w:g}" for t, w in settings.trust.items())
    lines: list[Block] = [
        Text(" ".join(filter(None, sentences))),
        line("Results by trust: {weights}.", weights=trust),
        line(
            "Each ability loses {caution:g} × its standard error. A model is provisional under "
            "{count} independent benchmarks, or with none on the task.",
            caution=settings.caution,
            count=settings.settled_benchmarks,
        ),
    ]
    if most := config.ranking.opinion_shift(board, 1):
        opinion = line(
            "Opinion can add or take up to {most:.2g} points, when {voters} or more people rate a "
            "model unlike others, beyond chance. A group hears its own members, and other chats "
            "only when {chats} established ones agree.",
            most=most,
            voters=config.perception.min_voters,
            chats=AGREEING_COMMUNITIES,
        )
        lines.append(opinion)
    return lines


def _weighted(config: Config, board: str) -> list[Block]:
    return [
        line("NerfWatch's recipe: the weighted mean of the inputs that a model has."),
        _weights(config, config.ranking.tasks[board]),
        line("Ratings enter as percentiles, and frontier tests as a share of the best score."),
    ]


def _zscore(config: Config, board: str) -> list[Block]:
    settings = config.ranking.zscore
    formula = line(
        "LLMs Tiger's aggregate: {midpoint:g} + {points_per_deviation:g} × Σ(w × z) / "
        "(Σw + {shrinkage:g}), with z capped at ±{cap:g}. A benchmark is ignored under "
        "{min_models} models and has w = 1 from {full_weight_models}.",
        **dict(settings),
    )
    excluded = ", ".join(
        benchmark.name
        for name in settings.excluded
        if (benchmark := config.benchmarks.get(name)) and board in {OVERALL, *benchmark.tasks}
    )
    return [formula, line("Left out: {names}.", names=excluded)] if excluded else [formula]


def _index(config: Config, _: str) -> list[Block]:
    settings = config.ranking.index
    lines: list[Block] = [
        line(
            "Artificial Analysis's weighted mean of pass@1 scores. A rating enters as "
            "(rating − {rating_floor:g}) / {rating_span:g}. A model needs every component, which "
            "takes a Pro key; a Free key gives the published index.",
            **dict(settings),
        )
    ]
    for version, categories in settings.versions.items():
        totals = ", ".join(f"{name} {sum(w.values()):g}" for name, w in categories.items())
        weights = {name: w for tests in categories.values() for name, w in tests.items()}
        heading = Bold(say("Version {version}", version=version))
        lines += [Text(heading, f": {totals}"), _weights(config, weights)]
    return lines


def _intelligence(config: Config, _: str) -> list[Block]:
    settings = config.ranking.intelligence
    livebench = settings.livebench
    metrics = [
        (say("AA index"), "0", settings.index_weight),
        *((_name(config, name), f"−{m.depth:g}", m.weight) for name, m in settings.arena.items()),
        ("LiveBench 2", f"−{livebench.depth:g}", livebench.weight),
    ]
    rows = [[name, floor, f"{w / settings.total_weight:.1%}"] for name, floor, w in metrics if w]
    return [
        line(
            "mekiki's mean of the metrics that a model has. Each runs from 0 at its floor to 100 "
            "at its board's leader. A floor with a minus is measured down from the leader."
        ),
        Table(["", say("Floor"), say("Weight")], rows),
        _weights(config, livebench.kept, say("LiveBench's part")),
        _tiers(settings.tiers),
    ]


def _from_ability(config: Config, _: str) -> list[Block]:
    return [
        line(
            "mekiki's method rests on Artificial Analysis's index, which needs a key. Without one, "
            "intelligence is our overall ability: 100 for the best model, and 0 for one that is "
            "{depth} points behind it.",
            depth=ABILITY_DEPTH,
        ),
        _tiers(config.ranking.intelligence.tiers),
    ]


def _cost(config: Config, _: str) -> list[Block]:
    blend = config.ranking.cost.blend
    return [
        line(
            "mekiki's blend of the official prices: ({cache_read:g} × cache read + {input:g} × "
            "input + {output:g} × output) / {total:g}, in USD per million tokens. With no cheaper "
            "price for cache reads, they cost as much as input.",
            **dict(blend),
            total=blend.total,
        ),
        _tiers(config.ranking.cost.tiers, "$"),
    ]


def _value(config: Config, _: str) -> list[Block]:
    settings = config.ranking.value
    return [
        line(
            "mekiki's value: intelligence^{intelligence_exponent:g} × "
            "cheapness^{cheapness_exponent:g}.",
            **dict(settings),
        ),
        line(
            "Cheapness falls on a log scale from 100 at ${cheapest_price:g} to 0 at "
            "${dearest_price:g} per million tokens, but never under {min_cheapness:g}. The price "
            "is the cost of one run of Artificial Analysis's index over the median model's "
            "tokens, or else the blended price.",
            **dict(settings),
        ),
        _tiers(settings.tiers),
    ]


def _perception(config: Config, _: str) -> list[Block]:
    felt = config.perception
    return [
        line(
            "NerfWatch's figure, over the last {days} days. Sharp or positive counts 100, Normal "
            "or neutral 50, and Nerfed or negative 0.",
            days=felt.window_days,
        ),
        _weights(config, {say("votes"): felt.vote_weight, say("mentions"): felt.social_weight}),
        line(
            "With only one of the two, that one is the score. Under {count} votes and mentions, a "
            "model is provisional, and follows the others that score {neutral:g} or more.",
            count=config.ranking.attested_signals,
            neutral=felt.prior_score,
        ),
    ]


SECTIONS: dict[str, Callable[[Config, str], list[Block]]] = {
    "ability": _ability,
    "weighted": _weighted,
    "zscore": _zscore,
    "index": _index,
    "intelligence": _intelligence,
    "cost": _cost,
    "value": _value,
    PERCEPTION: _perception,
}


def section(config: Config, method: str, board: str, *, has_index: bool) -> list[Block]:
    """`has_index` is whether Artificial Analysis's index is known."""
    write = _from_ability if method == "intelligence" and not has_index else SECTIONS[method]
    blocks = write(config, board)
    if method == "value" and not has_index:
        blocks.append(Text(NO_INDEX))
    if method in COLLAPSING_BOARDS:
        blocks.append(_who_is_listed(has_index=has_index))
    return blocks
