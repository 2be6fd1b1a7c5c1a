"""The questions that the bot offers to someone who does not know what to ask."""

from datetime import date

from bot.languages import later
from bot.leaderboards.snapshot import Snapshot, per_snapshot
from bot.queries.query import Query
from bot.questions.reader import read_question

EXAMPLES = (
    later("What's the best model for coding?"),
    later("Claude or ChatGPT for writing?"),
    later("What can I run on 24 GB?"),
    later("How much is Gemini Flash?"),
    later("Has Opus been nerfed?"),
)


@per_snapshot
def example_questions(snapshot: Snapshot) -> dict[str, Query]:
    """Each with the query that it is read as."""
    readings = ((text, read_question(snapshot, text, date.min).query) for text in EXAMPLES)
    return {text: query for text, query in readings if query}
