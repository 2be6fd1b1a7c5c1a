"""Many changes on one phone screen: the main one as the first line, then some of each kind."""

from collections.abc import Sequence
from itertools import chain

from bot.alerts.summary import credit, shows_prices
from bot.alerts.wording import Bulletin, Wording
from bot.chat.reply import Reply, Text
from bot.services import Services
from bot.wording import figures
from bot.wording.messages import line, say
from bot.wording.room import ANSWER, words_of
from scoring.changes.events import Arrival, Change, VerdictChange, of_kind
from scoring.changes.stories import Story, headlines, in_turns
from scoring.changes.topics import Concern

# A long list reads worse than a count, even where it would fit.
MOST_ENTRIES = 8
MOST_CREDITED = 3  # The details credit them all.


def in_brief(
    services: Services,
    changes: Sequence[Change],
    concern: Concern,
    *,
    heading: str = "",
    extra: Sequence[Bulletin] = (),
    notes: Sequence[Text] = (),
    is_past: bool = False,
) -> Reply | None:
    """None if there is nothing to tell. The caller adds the buttons."""
    extras = {Story(()): bulletin for bulletin in extra}
    kinds = [*headlines(services.survey, concern, changes), list(extras)]
    everything, candidates = list(chain(*kinds)), in_turns(kinds)[:MOST_ENTRIES]
    if not everything:
        return None
    wording = Wording(services.snapshot, is_past=is_past)
    bulletins = {story: extras.get(story) or wording.bulletin(story) for story in candidates}

    def written(count: int, joint: str | None = None) -> Reply:
        shown = [story for story in everything if story in candidates[:count]]
        first, *others = (bulletins[story] for story in shown)
        lines = [Text(first.reason)] if first.reason else []
        lines += [other.text(joint) for other in others]
        lines += _the_rest([story for story in everything if story not in shown])
        title = words_of(first.text())
        if heading:
            title = say("{heading}: {news}", heading=heading, news=words_of(first.fact))
        told = [change for story in shown for change in story.changes]
        return Reply(title, lines, [*_small_print(services, told), *notes])

    # More facts are worth more than more reasons.
    most = len(candidates)
    attempts = chain([written(most, figures.INDENT)], map(written, range(most, 0, -1)))
    return next(filter(ANSWER.holds, attempts), None) or written(1)


def _the_rest(stories: Sequence[Story]) -> list[Text]:
    if not stories:
        return []
    if len(stories) > 1 and all(of_kind(Arrival, story.changes) for story in stories):
        return [line("… and {count} more new models in the details", count=len(stories))]
    return [line("… and {count} more in the details", count=len(stories))]


def _small_print(services: Services, changes: Sequence[Change]) -> list[Text]:
    notes = [line("$ per million tokens in/out")] if shows_prices(services, changes) else []
    if of_kind(VerdictChange, changes):
        notes.append(line("Votes are feelings, not a test of the model"))
    return [*notes, *credit(services, changes, MOST_CREDITED)]
