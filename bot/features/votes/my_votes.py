"""/myvotes"""

from dataclasses import replace
from datetime import timedelta

from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, Menu, Reply, Text
from bot.features.votes.casting import withdraw
from bot.queries.votes import MyVotesQuery, VoteQuery
from bot.services import Services
from bot.views.paging import page_for
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from storage import votes

PAGE_SIZE = 8


async def my_votes(services: Services, query: MyVotesQuery, origin: Origin) -> Reply:
    if not (model := query.withdraw):
        return await _listing(services, query, origin)
    if await withdraw(services, origin, model):
        outcome = say("Withdrew your vote on {model}.", model=model.name)
    else:
        outcome = say("You have no vote on {model}.", model=model.name)
    return replace(await _listing(services, replace(query, withdraw=None), origin), title=outcome)


async def _listing(services: Services, query: MyVotesQuery, origin: Origin) -> Reply:
    cast = await votes.cast_by(services.database, services.voter_key.voter_of(origin))
    found = [(vote, model) for vote in cast if (model := services.snapshot.model(vote.model))]
    if not found:
        return Reply(
            say("You have no live votes"),
            [line("Cast one with /vote NAME.")],
            buttons=[[Button(say("Vote"), VoteQuery())]],
            data={"votes": []},
        )
    page = page_for(origin, found, query.page, PAGE_SIZE)
    query = replace(query, page=page.number)
    options = [
        Button(f"✕ {model.name}", replace(query, withdraw=model), in_place=True)
        for _, model in page.items[:25]
    ]
    buttons = [Button(say("Vote again"), VoteQuery())]
    if not query.details:
        buttons.append(Button(say("Details"), replace(query, details=True), in_place=True))
    return Reply(
        say_count("You have {count} live vote", "You have {count} live votes", len(found)),
        [_entry(services, model.name, vote, details=query.details) for vote, model in page.items],
        [line("To take one back: /myvotes withdraw NAME"), *page.notes()],
        [Menu(say("Withdraw a vote"), options), buttons, *page.buttons(query)],
        data={
            "votes": [
                {"model": model.id, "vote": vote.choice.name.lower(), "cast_at": vote.cast_at}
                for vote, model in found
            ]
        },
    )


def _entry(services: Services, name: str, vote: votes.Vote, *, details: bool) -> Text:
    ago = figures.ago(vote.cast_at, services.clock.now())
    values = {"model": Bold(name), "vote": figures.choice_label(vote.choice), "ago": ago}
    if not details:
        return line("{model}: {vote}, {ago}", **values)
    end = vote.cast_at + timedelta(days=services.config.perception.window_days)
    return line(
        "{model}: {vote}, {ago}, counted until {day}", day=figures.day(end.date()), **values
    )
