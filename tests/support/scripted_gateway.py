"""A gateway that gives the replies a test sets, to try an adapter by itself."""

import asyncio

from bot.chat.reply import Audience, Button, Card, Reply, Text, notice
from bot.commands.declaration import Access, Argument, Command, Kind

MODEL = Argument("model", "Which model", Kind.MODEL, required=True)
CHOICE = Argument("choice", "Your vote", choices=("sharp", "normal", "nerfed"))
COMMANDS = (
    Command("help", "Show help", None),
    Command("rank", "Rank models", None, (Argument("board", "Which board", Kind.BOARD),)),
    Command("vote", "Vote on a model", None, (MODEL, CHOICE)),
    Command("myvotes", "Your votes", None, audience=Audience.PRIVATE),
    Command(
        "admin ban",
        "Ban a voter",
        None,
        (Argument("reason-code", "Why"), Argument("person", "Who", Kind.PERSON, required=True)),
        access=Access.MODERATOR,
    ),
    Command("admin refresh", "Refresh now", None, access=Access.OWNER),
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

    async def welcome(self):
        return Reply("Welcome", [Text("Try /rank")])

    async def left(self, platform, group):
        self.changes.append(("left", group))

    async def blocked(self, platform, user):
        self.changes.append(("blocked", user))

    async def moved(self, platform, old_group, new_group):
        self.changes.append(("moved", old_group, new_group))
