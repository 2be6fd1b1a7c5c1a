"""A gateway that gives the replies a test sets, to try an adapter by itself."""

import asyncio

from bot.chat.reply import Audience, Button, Card, Reply, Text, notice
from bot.declaration import Access, Argument, Command, Kind
from bot.queries.query import Query


def declared(name, summary, *arguments, **options):
    return Command(type("Asked", (Query,), {"command": name}), summary, None, arguments, **options)


MODEL = Argument("model", "Which model", Kind.MODEL, required=True)
CHOICE = Argument("choice", "Your vote", choices=("sharp", "normal", "nerfed"))
COMMANDS = (
    declared("help", "Show help"),
    declared("rank", "Rank models", Argument("board", "Which board", Kind.BOARD)),
    declared("vote", "Vote on a model", MODEL, CHOICE),
    declared("myvotes", "Your votes", audience=Audience.PRIVATE),
    declared(
        "admin ban",
        "Ban a voter",
        Argument("reason-code", "Why"),
        Argument("person", "Who", Kind.PERSON, required=True),
        access=Access.MODERATOR,
    ),
    declared("admin refresh", "Refresh now", access=Access.OWNER),
)
CARD = Reply(
    "Model",
    [Text("No votes yet")],
    buttons=[[Button("🔥 Sharp", "sharp"), Button("👎 Nerfed", "nerfed")]],
    card=Card(7),
)


class ScriptedGateway:
    commands = COMMANDS

    def __init__(self):
        # A reply, or an async function from the origin to one.
        self.reply = notice("Done", Audience.PUBLIC)
        self.suggestions = []
        self.shared = []
        self.asked = []
        self.questions = []
        self.cards = []
        self.confirmation = None
        self.reactions = []
        self.changes = []

    @property
    def lines(self):
        return [line for line, _ in self.asked]

    @property
    def origin(self):
        return self.asked[-1][1]

    def slowly(self, seconds, reply):
        async def answer(_):
            await asyncio.sleep(seconds)
            return reply

        self.reply = answer

    def audience(self, line):
        return next(
            (each.audience for each in self.commands if line.startswith(each.name)), Audience.QUIET
        )

    async def run(self, line, origin):
        self.asked.append((line, origin))
        return await self.reply(origin) if callable(self.reply) else self.reply

    press = run

    async def ask(self, text, origin, earlier=()):
        self.questions.append((text, list(earlier)))
        return await self.run(text, origin)

    def suggest(self, kind, typed):
        return self.suggestions

    async def share(self, text, origin):
        self.asked.append((text, origin))
        return self.shared

    async def card_posted(self, message, card, origin):
        self.cards.append((message, card.model, origin.community))

    async def react(self, choice, origin, *, added):
        self.reactions.append((choice, origin, added))
        return self.confirmation

    async def welcome(self, origin):
        return Reply("Welcome", [Text("Try /rank")])

    async def left(self, platform, group):
        self.changes.append(("left", group))

    async def blocked(self, platform, user):
        self.changes.append(("blocked", user))

    async def moved(self, platform, old_group, new_group):
        self.changes.append(("moved", old_group, new_group))
