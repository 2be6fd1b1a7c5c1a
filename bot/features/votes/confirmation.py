"""What a voter is told, and offered, once the vote is on disk."""

from bot.chat.reply import Audience, Button, ButtonRow, Menu, Reply, Text
from bot.languages import translated
from bot.queries.votes import NerfedQuery, ReasonQuery, UndoQuery
from bot.voting.reasons import REASONS
from bot.wording import figures
from bot.wording.messages import say
from bot.wording.tallies import marks
from scoring.perception import Choice, Tally


def confirmation(
    undo: UndoQuery, everyone: Tally, others: Tally | None, *, in_group: bool
) -> Reply:
    """`undo` names the vote. `others` voted in the same chat today, where that may be told."""
    model, label = undo.model, figures.choice_label(undo.choice)
    title = say("Your vote on {model}: {vote}.", model=model.name[:80], vote=label)
    lines = [
        *([] if others is None else [_others_today(others, in_group=in_group)]),
        say("Everyone: {votes}", votes=figures.tally(everyone)),
        say("Vote again tomorrow: each day counts."),
    ]
    buttons: list[ButtonRow] = [
        [Button(say("Undo"), undo, in_place=True), Button(say("Is it nerfed?"), NerfedQuery(model))]
    ]
    if undo.choice is Choice.NERFED:
        reasons = [
            Button(translated(reason), ReasonQuery(model, key)) for key, reason in REASONS.items()
        ]
        buttons.append(Menu(say("Why? (optional)"), reasons))
    return Reply(
        title,
        list(map(Text, lines)),
        buttons=buttons,
        audience=Audience.PRIVATE,
        toast=f"{title}\n{lines[0]}\n{lines[-1]}"[:200],
        data={
            "model": model.id,
            "vote": undo.choice.name.lower(),
            "votes": everyone._asdict(),
            "others_today": others and others._asdict(),
        },
    )


def _others_today(others: Tally, *, in_group: bool) -> str:
    if not others.total and in_group:
        return say("You are the first here today.")
    if not others.total:
        return say("You are the first in private chats today.")
    if in_group:
        return say("Others here today: {votes}", votes=marks(others))
    return say("Others in private chats today: {votes}", votes=marks(others))
