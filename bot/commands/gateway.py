"""What the adapters may ask of the rest of the bot. The other direction is `bot.chat.outlet`."""

from collections.abc import Sequence
from typing import Any, Protocol

from bot.chat.origin import MessageRef, Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Card, Reply
from bot.declaration import Command, Kind
from scoring.perception import Choice


class Gateway(Protocol):
    """What an adapter may ask. No method raises: a failure comes back as a reply, or is logged."""

    @property
    def commands(self) -> Sequence[Command[Any]]:
        """The commands that belong in a menu."""

    def audience(self, line: str) -> Audience:
        """Who will see the answer to this line."""

    async def run(self, line: str, origin: Origin) -> Reply:
        """Answer a command, such as "rank coding" or "admin ban 123"."""

    async def ask(self, text: str, origin: Origin, earlier: Sequence[str] = ()) -> Reply:
        """Answer plain words. `earlier` are the button tokens of the answer that they reply to."""

    async def press(self, token: str, origin: Origin) -> Reply:
        """Answer a button or a menu choice."""

    def suggest(self, kind: Kind, typed: str) -> Sequence[str]:
        """Completions for an argument, best first."""

    async def share(self, text: str, origin: Origin) -> Sequence[Reply]:
        """Rankings and vote cards that match an inline query."""

    async def card_posted(self, message: MessageRef, card: Card, origin: Origin) -> None:
        """Link a sent vote card to its model, so that reactions count and tallies are updated."""

    async def react(self, choice: Choice, origin: Origin, *, added: bool) -> Reply | None:
        """Count or withdraw a reaction on `origin.message`, if that is a vote card.

        What comes back is for that person alone.
        """

    async def welcome(self, origin: Origin) -> Reply:
        """What to say on joining a group."""

    async def left(self, platform: Platform, group: str) -> None:
        """The bot was removed from a group."""

    async def blocked(self, platform: Platform, user: str) -> None:
        """A person no longer accepts the bot's messages."""

    async def moved(self, platform: Platform, old_group: str, new_group: str) -> None:
        """A group's id changed. Safe to repeat."""
