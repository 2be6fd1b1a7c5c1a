"""What a voter is told, and offered, once the vote is on disk."""

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Button, ButtonRow, Menu, Reply, Text
from bot.services import Services
from bot.voting.reasons import REASONS
from bot.wording import figures
from bot.wording.tallies import marks
from scoring.catalogue.entries import Model
from scoring.perception import Choice, Tally
from storage.errors import StorageError
from storage.votes import SECONDS_PER_DAY

AGAIN = "Vote again tomorrow: each day counts."


async def confirmation(
    services: Services, origin: Origin, model: Model, number: int, choice: Choice
) -> Reply:
    word, day = choice.name.lower(), int(services.clock.now().timestamp()) // SECONDS_PER_DAY
    tally = services.votes.for_voter(number)
    others = await _others_today(services, origin, number, choice)
    title = f"Your vote on {model.name[:80]}: {figures.CHOICE_LABELS[choice]}."
    lines = [f"Everyone: {figures.tally(tally)}"]
    if others is not None:
        where = "here " if origin.group else "in private chats "
        first = f"You are the first {where}today."
        lines.insert(0, f"Others {where}today: {marks(others)}" if others.total else first)
    buttons: list[ButtonRow] = [
        [
            Button("Undo", f"vote-undo m:{number} {word} {day}", in_place=True),
            Button("Is it nerfed?", f"nerfed m:{number}"),
        ]
    ]
    if choice is Choice.NERFED:
        reasons = [Button(label, f"vote-reason m:{number} {key}") for key, label in REASONS.items()]
        buttons.append(Menu("Why? (optional)", reasons))
    return Reply(
        title,
        [*map(Text, lines), Text(AGAIN)],
        buttons=buttons,
        audience=Audience.PRIVATE,
        toast=f"{title}\n{lines[0]}\n{AGAIN}"[:200],
        data={
            "model": model.id,
            "vote": word,
            "votes": tally._asdict(),
            "others_today": others and others._asdict(),
        },
    )


async def _others_today(
    services: Services, origin: Origin, number: int, own: Choice
) -> Tally | None:
    """None where tallies are hidden."""
    try:
        view = await services.seen_from(origin.community)  # a reaction is no command
        here = await view.votes.on_day(number, services.clock.now().date(), origin.community)
    except StorageError:
        return None  # The vote is saved, and must be confirmed as such.
    if here is None:
        return None
    return Tally(*(max(0, n - (choice is own)) for choice, n in zip(Choice, here, strict=True)))
