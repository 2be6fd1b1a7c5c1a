"""/follow"""

from bot.alerts.words import find_model, plain, take
from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Bold, Button, Code, Menu, Reply, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.member.vote import voter_of
from bot.errors import UserError
from bot.services import Services
from bot.wording import figures
from scoring.catalogue.entries import Model
from storage import follows

MOST_FOLLOWED = 8
_ACTIONS = {"confirm": "confirm", "cancel": "cancel"} | dict.fromkeys(
    ("stop", "off", "remove", "unfollow"), "stop"
)
_NEWS = "a nerf verdict, an outage or a price cut"


async def follow(services: Services, request: Request) -> Reply:
    origin = request.origin
    if origin.platform is Platform.TERMINAL:
        raise UserError("Following sends private messages, so it works only in a chat.")
    action, name = take(request.text, _ACTIONS, "action")
    key = follower_key(services, origin)
    if action == "cancel":
        return await _listing(services, key, "Nothing was stored")
    if action == "stop":
        every = plain(name) in {"", "all", "everything"}
        return await _stop(services, key, None if every else _model(services, name, "follow stop"))
    if not name:
        return await _listing(services, key)
    model = _model(services, name, "follow")
    # Someone who follows a model has been asked already.
    if action != "confirm" and not await follows.followed(services.database, key):
        return _ask_first(services, origin, model)
    number = services.snapshot.numbers[model.id]
    async with services.database.transaction() as transaction:
        if len({*await follows.followed(services.database, key), number}) > MOST_FOLLOWED:
            raise UserError(f"You can follow {MOST_FOLLOWED} models. /follow lists them.")
        await follows.add(transaction, key, origin.user or "", number)
    return await _listing(services, key, f"You now follow {model.name}")


def follower_key(services: Services, origin: Origin) -> str:
    return follows.key_of(origin.platform, voter_of(services, origin))


def _model(services: Services, name: str, command: str) -> Model:
    model = find_model(services.snapshot, name, command)
    if model.id not in services.snapshot.numbers:
        raise UserError("That model has not been stored yet. Try again after the next refresh.")
    return model


def _ask_first(services: Services, origin: Origin, model: Model) -> Reply:
    reference = services.snapshot.reference(model.id)
    reachable = [Text("I can write only if you accept private messages from me.")]
    return Reply(
        f"Follow {model.name}? That stores your id",
        [
            Text(f"I will message you privately about {_NEWS}."),
            Text("For that I keep your account's id, which can tie your votes to you."),
            Text(
                "It is deleted when you stop following or block me, or with ", Code("/forget"), "."
            ),
        ],
        reachable if origin.group else [],
        [
            [
                Button("Store it and follow", f"follow {reference} confirm", in_place=True),
                Button("Cancel", "follow cancel", in_place=True),
            ]
        ],
    )


async def _stop(services: Services, key: str, model: Model | None) -> Reply:
    number = services.snapshot.numbers[model.id] if model else None
    async with services.database.transaction() as transaction:
        stopped = await follows.remove(transaction, key, number)
    await services.database.empty_journal()
    name = model.name if model else "any model"
    return await _listing(
        services, key, f"You {'no longer' if stopped else 'do not'} follow {name}"
    )


async def _listing(services: Services, key: str, outcome: str = "") -> Reply:
    snapshot = services.snapshot
    models = list(filter(None, map(snapshot.model, await follows.followed(services.database, key))))
    stops = [Button(m.name, f"follow stop {snapshot.reference(m.id)}", True) for m in models]
    if models:
        body = [*(Text(Bold(model.name)) for model in models), Text(f"I write about {_NEWS}.")]
    else:
        body = [Text("Your id is not stored. To follow a model: ", Code("/follow NAME"))]
    return Reply(
        outcome or f"You follow {figures.plural(len(models), 'model') if models else 'no model'}",
        body,
        buttons=[Menu("Stop following", stops)] if stops else [],
        data={"following": [model.id for model in models]},
    )


COMMANDS = (
    Command(
        "follow",
        "Get a private message about a model's nerf verdicts, outages and price cuts",
        follow,
        (
            Argument("model", "A model's name, or nothing to list yours", Kind.MODEL),
            Argument("action", "Leave out to follow it", choices=("stop",)),
        ),
        examples=("follow opus 5", "follow"),
        audience=Audience.PRIVATE,
        anywhere=True,
    ),
)
