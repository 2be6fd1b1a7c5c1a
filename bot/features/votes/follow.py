"""/follow"""

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Bold, Button, Code, Menu, Reply, Text
from bot.errors import UserError
from bot.language.subjects import stored_number
from bot.queries.votes import FollowQuery
from bot.services import Services
from bot.wording.messages import line, say, say_count
from scoring.catalogue.entries import Model
from storage import follows

MOST_FOLLOWED = 8


async def follow(services: Services, query: FollowQuery, origin: Origin) -> Reply:
    if origin.platform is Platform.TERMINAL:
        raise UserError(say("Following sends private messages, so it works only in a chat."))
    key, model = services.voter_key.follower_key(origin), query.model
    if query.action == "cancel":
        return await _listing(services, key, say("Nothing was stored"))
    if query.action == "stop":
        return await _listing(services, key, await _stop(services, key, model))
    if not model:
        return await _listing(services, key)
    number = stored_number(services.snapshot, model)
    # Someone who follows a model has been asked already.
    if query.action != "confirm" and not await follows.followed(services.database, key):
        return _ask_first(origin, model)
    async with services.database.transaction() as transaction:
        if len({*await follows.followed(services.database, key), number}) > MOST_FOLLOWED:
            raise UserError(
                say("You can follow {most} models. /follow lists them.", most=MOST_FOLLOWED)
            )
        await follows.add(transaction, key, origin.user or "", number)
    await services.chats.adopt(key, origin.language)
    return await _listing(services, key, say("You now follow {model}", model=model.name))


def _ask_first(origin: Origin, model: Model) -> Reply:
    return Reply(
        say("Follow {model}? That stores your id", model=model.name),
        [
            line(
                "I will message you privately about a nerf, an outage, a price cut or retirement."
            ),
            line("For that I keep your account's id, which can tie your votes to you."),
            line(
                "It is deleted when you stop following or block me, or with {command}.",
                command=Code("/forget"),
            ),
        ],
        [line("I can write only if you accept private messages from me.")] if origin.group else [],
        [
            [
                Button(say("Store it and follow"), FollowQuery(model, "confirm"), in_place=True),
                Button(say("Cancel"), FollowQuery(action="cancel"), in_place=True),
            ]
        ],
    )


async def _stop(services: Services, key: str, model: Model | None) -> str:
    """Returns the outcome."""
    number = stored_number(services.snapshot, model) if model else None
    async with services.database.transaction() as transaction:
        stopped = await follows.remove(transaction, key, number)
    await services.database.empty_journal()
    if model and stopped:
        return say("You no longer follow {model}", model=model.name)
    if model:
        return say("You do not follow {model}", model=model.name)
    return say("You no longer follow any model") if stopped else say("You do not follow any model")


async def _listing(services: Services, key: str, outcome: str = "") -> Reply:
    numbers = await follows.followed(services.database, key)
    models = list(filter(None, map(services.snapshot.model, numbers)))
    data = {"following": [model.id for model in models]}
    if not models:
        how = line("Your id is not stored. To follow a model: {how}", how=Code("/follow NAME"))
        return Reply(outcome or say("You follow no model"), [how], data=data)
    stops = [Button(model.name, FollowQuery(model, "stop"), in_place=True) for model in models]
    return Reply(
        outcome or say_count("You follow {count} model", "You follow {count} models", len(models)),
        [
            *(Text(Bold(model.name)) for model in models),
            line("I write about a nerf, an outage, a price cut or retirement."),
        ],
        buttons=[Menu(say("Stop following"), stops)],
        data=data,
    )
