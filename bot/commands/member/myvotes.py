"""/myvotes"""

from dataclasses import replace
from datetime import timedelta

from bot.alerts.words import find_model, take, take_details
from bot.chat.origin import Origin
from bot.chat.reply import Audience, Bold, Button, Menu, Reply, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.member.vote import voter_of, withdraw
from bot.errors import UserError
from bot.services import Services
from bot.views.paging import page_for, take_page
from bot.wording import figures
from storage import votes

PAGE_SIZE = 8


async def my_votes(services: Services, request: Request) -> Reply:
    page, text = take_page(request.text)
    full, text = take_details(text)
    action, name = take(text, dict.fromkeys(("withdraw", "remove", "delete"), True), "action")
    if not action and not name:
        return await _list(services, request.origin, page, full=full)
    if not action:
        raise UserError("To take a vote back: /myvotes withdraw NAME")
    model = find_model(services.snapshot, name, "myvotes withdraw")
    withdrawn = await withdraw(services, request.origin, model)
    outcome = (
        f"Withdrew your vote on {model.name}."
        if withdrawn
        else f"You have no vote on {model.name}."
    )
    reply = await _list(services, request.origin, page, full=full)
    return replace(reply, title=outcome)


async def _list(services: Services, origin: Origin, number: int | None, *, full: bool) -> Reply:
    snapshot, now = services.snapshot, services.clock.now()
    cast = await votes.cast_by(services.database, voter_of(services, origin))
    found = [(vote, model) for vote in cast if (model := snapshot.model(vote.model))]
    page = page_for(origin, found, number, PAGE_SIZE)
    window = timedelta(days=services.config.perception.window_days)
    command = "myvotes details" if full else "myvotes"
    body, options = [], []
    for vote, model in page.items:
        until = f", counted until {figures.day((vote.cast_at + window).date())}" if full else ""
        line = f": {figures.CHOICE_LABELS[vote.choice]}, {figures.ago(vote.cast_at, now)}{until}"
        body.append(Text(Bold(model.name), line))
        withdrawal = f"{command} withdraw {snapshot.reference(model.id)} p:{page.number}"
        options.append(Button(f"✕ {model.name}", withdrawal, in_place=True))
    buttons = [Button("Vote again" if found else "Vote", "vote")]
    if found and not full:
        buttons.append(Button("Details", f"myvotes details p:{page.number}", in_place=True))
    return Reply(
        title=f"You have {figures.plural(len(found), 'live vote') if found else 'no live votes'}",
        body=body or [Text("Cast one with /vote NAME.")],
        notes=[Text("To take one back: /myvotes withdraw NAME"), *page.notes()] if body else (),
        buttons=[
            *([Menu("Withdraw a vote", options[:25])] if options else []),
            buttons,
            *page.buttons(command),
        ],
        data={
            "votes": [
                {"model": model.id, "vote": vote.choice.name.lower(), "cast_at": vote.cast_at}
                for vote, model in found
            ]
        },
    )


COMMANDS = (
    Command(
        "myvotes",
        "See your votes, and withdraw any",
        my_votes,
        (
            Argument("action", "Leave out to list your votes", choices=("withdraw",)),
            Argument("model", "The model whose vote to withdraw", Kind.MODEL),
        ),
        examples=("myvotes",),
        audience=Audience.PRIVATE,
        anywhere=True,
    ),
)
