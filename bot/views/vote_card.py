"""The card that people vote on."""

from collections.abc import Sequence

from bot.chat.reply import BLANK, Block, Bold, Button, Card, Reply, Text
from bot.languages import numeral
from bot.queries.votes import VoteQuery
from bot.services import Services
from bot.wording import figures
from bot.wording.messages import line
from bot.wording.tallies import vote_count
from scoring.catalogue.entries import Model
from scoring.perception import Choice, Perception

BAR_WIDTH = 10


def hidden_tally() -> Text:
    return line("The tally is hidden here until you vote.")


def vote_card(services: Services, model: Model) -> Reply:
    number = services.snapshot.numbers.get(model.id)
    perception = services.votes.of(number)
    days = services.config.perception.window_days
    tally = _bars(perception) if perception else [hidden_tally()]
    return Reply(
        title=model.name,
        body=[line("How has it been for you lately?"), BLANK, *tally],
        notes=[
            line(
                "One vote per person, counted for {days} days. Vote again to change it.", days=days
            )
        ],
        buttons=[vote_buttons(model, detailed_card=False)],
        card=Card(number) if number else None,
    )


def vote_buttons(model: Model, *, detailed_card: bool | None = None) -> list[Button]:
    """`detailed_card` is None under a reply that is no card."""
    return [
        Button(figures.choice_label(choice), VoteQuery((model,), choice, detailed_card))
        for choice in Choice
    ]


def _bars(perception: Perception) -> Sequence[Block]:
    votes = perception.votes
    if votes.score is None:
        return [line("No votes yet. Be the first.")]
    lines = []
    for label, count in zip(map(figures.choice_label, Choice), votes, strict=True):
        filled = max(round(BAR_WIDTH * count / votes.total), min(count, 1))
        # The bar leads, so that the bars line up in a proportional font.
        lines.append(
            Text(
                "▰" * filled + "▱" * (BAR_WIDTH - filled), f" {label} ", Bold(numeral(f"{count:,}"))
            )
        )
    score, total = Bold(figures.score(votes.score)), vote_count(votes.total)
    return [*lines, BLANK, line("{score} out of 100, from {votes}", score=score, votes=total)]
