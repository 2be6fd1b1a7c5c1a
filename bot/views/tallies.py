"""A short reply that tells how people voted."""

from collections.abc import Iterable

from bot.chat.reply import Reply, Text
from bot.voting.visible import VisibleVotes
from bot.wording.messages import line
from bot.wording.room import with_room_for


def about_votes(votes: VisibleVotes, title: str, body: Iterable[Text | None]) -> Reply:
    notes = hidden_note(votes) or [line("Votes are feelings, not a test of the model")]
    return with_room_for(Reply(title, notes=notes), body)


def hidden_note(votes: VisibleVotes) -> list[Text]:
    note = line("This chat hides tallies. Ask in a private chat for the figures.")
    return [note] if votes.hidden else []
