"""The card that people vote on."""

from collections.abc import Sequence

from bot.chat.reply import BLANK, Block, Bold, Button, Card, Reply, Text
from bot.queries.votes import VoteQuery
from bot.services import Services
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.perception import Perception

BAR_WIDTH = 10
# A word in a vote button's command that tells whether its card is the detailed one.
CARD_MARKS = {"c:0": False, "c:1": True}
HIDDEN_TALLY = Text("The tally is hidden here until you vote.")


def vote_card(services: Services, model: Model) -> Reply:
    number = services.snapshot.numbers.get(model.id)
    perception = services.votes.of(number)
    days = services.config.perception.window_days
    tally = _bars(perception) if perception else [HIDDEN_TALLY]
    return Reply(
        title=model.name,
        body=[Text("How has it been for you lately?"), BLANK, *tally],
        notes=[Text(f"One vote per person, counted for {days} days. Vote again to change it.")],
        buttons=[vote_buttons(services, model)],
        card=Card(number) if number else None,
    )


def vote_buttons(services: Services, model: Model, *, detailed: bool = False) -> list[Button]:
    return [
        Button(label, VoteQuery((model,), choice, detailed))
        for choice, label in figures.CHOICE_LABELS.items()
    ]


def _bars(perception: Perception) -> Sequence[Block]:
    votes = perception.votes
    if votes.score is None:
        return [Text("No votes yet. Be the first.")]
    lines = []
    for label, count in zip(figures.CHOICE_LABELS.values(), votes, strict=True):
        filled = max(round(BAR_WIDTH * count / votes.total), min(count, 1))
        # The bar leads, so that the bars line up in a proportional font.
        lines.append(
            Text("▰" * filled + "▱" * (BAR_WIDTH - filled), f" {label} ", Bold(f"{count:,}"))
        )
    summary = f" out of 100, from {figures.plural(votes.total, 'vote')}"
    return [*lines, BLANK, Text(Bold(figures.score(votes.score)), summary)]
