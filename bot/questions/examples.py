"""The questions that the bot offers to someone who does not know what to ask."""

from datetime import date

from bot.leaderboards.snapshot import Snapshot, per_snapshot
from bot.queries.query import Query
from bot.questions.reader import read_question

EXAMPLES = (
    "What's the best model for coding?",
    "Claude or ChatGPT for writing?",
    "What can I run on 24 GB?",
    "How much is Gemini Flash?",
    "Has Opus been nerfed?",
)


@per_snapshot
def example_questions(snapshot: Snapshot) -> dict[str, Query]:
    """Each with the query that it is read as."""
    readings = ((text, read_question(snapshot, text, date.min).query) for text in EXAMPLES)
    return {text: query for text, query in readings if query}
