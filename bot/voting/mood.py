"""What people say of a model just now. It takes only cheap counts, and no verdict."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.chat.origin import DIRECT, Origin
from bot.chat.platforms import Platform
from bot.voting.verdicts import VerdictInputs
from scoring.nerf.agreement import FEWEST_COMMUNITIES, agree_on_level
from scoring.nerf.assessment import Assessment
from scoring.nerf.early_sign import EarlySign, sign_for
from scoring.nerf.mood import Level, Mood, prevailing
from scoring.perception import Choice, Tally
from storage import communities, recent_votes
from storage.recent_votes import NOWHERE, Selection

LATELY = timedelta(days=2)
WEEK = timedelta(days=7)
# With fewer votes than this in the rest of the week, "before" is the whole window.
THIN = 5
# Past this many votes in the window, a verdict comes as soon as an early sign would.
SIGN_VOTES = 900
# The counts of a model with this many voters in two days are kept for a while.
BUSY_PEOPLE, KEEP_SECONDS = 500, 60


class Hearing(NamedTuple):
    """Whose votes a chat hears: in private everyone's, in a group its own and the established."""

    community: int | None
    # None in private. Empty while there are too few to agree.
    established: frozenset[int] | None

    @classmethod
    def in_group(cls, community: int | None, established: frozenset[int]) -> "Hearing":
        return cls(
            community, established if len(established) >= FEWEST_COMMUNITIES else frozenset()
        )

    def narrowed(self, chosen: Selection) -> Selection:
        if self.established is None:
            return chosen
        own = self.community or NOWHERE
        if not self.established:
            return replace(chosen, community=own)
        return replace(chosen, heard_in=NOWHERE if own in self.established else own)


class Viewer(NamedTuple):
    hearing: Hearing
    in_private: bool
    # A terminal command has no earlier result to answer from.
    waits: bool


async def viewer_of(services: VerdictInputs, origin: Origin) -> Viewer:
    in_terminal, established = origin.platform is Platform.TERMINAL, services.ballot_box.established
    community = await communities.number_of(services.database, origin.community)
    if origin.group:
        hearing = Hearing.in_group(community, established)
    elif origin.address or in_terminal:
        hearing = Hearing(community, None)
    else:  # An inline answer can be posted in any group.
        hearing = Hearing.in_group(None, established)
    return Viewer(hearing, origin.community == DIRECT, in_terminal)


def counted_votes(
    model: int, found: Assessment | None, hearing: Hearing, now: datetime
) -> Selection:
    """Those heard in the last two days, less any other community that moved against the rest."""
    heard = hearing.established
    apart = tuple(
        number
        for number in (found.apart if found else ())
        if number != hearing.community and (heard is None or number in heard)
    )
    return hearing.narrowed(Selection((model,), now - LATELY, now, without=apart))


class Moods:
    """Counting afresh is quick, except where so many vote that a minute changes nothing."""

    def __init__(self, services: VerdictInputs) -> None:
        self._services = services
        self._kept: dict[tuple[object, ...], tuple[float, Mood]] = {}

    async def of(self, lately: Selection, hearing: Hearing) -> Mood:
        if lately.heard_in is None:
            return await self._counted(lately)
        # Where so many vote, one new group adds nothing, and all groups can share one count.
        mood = await self._counted(replace(lately, heard_in=NOWHERE))
        if lately.heard_in != NOWHERE and mood.people.total < BUSY_PEOPLE:
            mood = await self._counted(lately)
        if mood.level or not hearing.community:
            return mood
        own = replace(lately, community=hearing.community, heard_in=None)
        people = await recent_votes.last_words(self._services.database, own)
        level = await _level(self._services, own, people)
        return replace(mood, level=level and replace(level, only_here=True))

    def forget(self) -> None:
        self._kept.clear()

    async def _counted(self, lately: Selection) -> Mood:
        now = self._services.clock.monotonic()
        key = lately.models, lately.without, lately.community, lately.heard_in
        self._kept = {other: kept for other, kept in self._kept.items() if now < kept[0]}
        if key in self._kept:
            return self._kept[key][1]
        mood = await _read_mood(self._services, lately)
        if mood.people.total >= BUSY_PEOPLE:
            self._kept[key] = now + KEEP_SECONDS, mood
        return mood


async def _read_mood(services: VerdictInputs, lately: Selection) -> Mood:
    database, window_start = services.database, services.ballot_box.window_start
    week = replace(lately, start=lately.end - WEEK)
    before = replace(week, end=lately.start)
    earlier = await recent_votes.tally(database, before)
    if earlier.total < THIN and window_start < before.start:
        longer = replace(before, start=window_start)
        if (more := await recent_votes.tally(database, longer)) != earlier:
            before, earlier = longer, more
    recent = await recent_votes.tally(database, lately)
    people = await recent_votes.last_words(database, lately)
    return Mood(
        recent,
        people,
        earlier,
        round((before.end - before.start) / timedelta(days=1)),
        await _level(services, lately, people),
        await recent_votes.reasons(database, week) if recent.nerfed + earlier.nerfed else {},
    )


async def _level(services: VerdictInputs, chosen: Selection, people: Tally) -> Level | None:
    """From the shortest span in which enough people voted."""
    database, fewest = services.database, services.config.nerf.few_voters
    window = replace(chosen, start=services.ballot_box.window_start)
    for longer in (replace(chosen, start=chosen.end - WEEK), window):
        if people.total < fewest:
            chosen, people = longer, await recent_votes.last_words(database, longer)
    choice = prevailing(people, fewest)
    if choice is None:
        return None
    if chosen.heard_in is not None:
        each = await recent_votes.last_words_of_established(database, chosen)
        if not agree_on_level(each, choice):
            return None
    since = None
    if choice is Choice.NERFED:
        for day, tally in (await recent_votes.by_day(database, window)).items():
            if since and tally.nerfed <= max(tally.sharp, tally.normal):
                break
            since = day if tally.nerfed else since
    return Level(choice, people, round((chosen.end - chosen.start) / timedelta(days=1)), since)


async def read_sign(
    services: VerdictInputs, lately: Selection, hearing: Hearing
) -> tuple[EarlySign, Selection] | None:
    """Among those heard, or in the reader's community. Also the votes that show it."""
    database, settings, box = services.database, services.config.nerf, services.ballot_box
    window, community = replace(lately, start=box.window_start), hearing.community
    people = sum(box.totals.of(model).votes.total for model in lately.models or ())
    if people < settings.few_voters:
        return None
    votes = await recent_votes.aged(database, window, SIGN_VOTES)
    if not votes and community and window.community is None:
        window = replace(window, community=community)
        votes = await recent_votes.aged(database, window, SIGN_VOTES)
    if not (found := sign_for(community, votes, hearing.established, settings)):
        return None
    sign, only_here = found
    start = lately.end - timedelta(hours=sign.hours, seconds=1)
    window = replace(window, start=start, community=community if only_here else window.community)
    return sign, window
