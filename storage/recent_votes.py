"""Who said what lately: reading each person's last word on a model on each day."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from scoring.nerf.early_sign import AgedVote
from scoring.nerf.mood import Activity
from scoring.nerf.people import Turnout
from scoring.perception import Choice, Tally
from storage.database import Database
from storage.votes import SECONDS_PER_DAY

Span = tuple[datetime, datetime]
# No community has this number.
NOWHERE = 0

_TALLY = ", ".join(f"count(*) FILTER (WHERE choice = {choice.value})" for choice in Choice)
# The plus keeps SQLite from looking up each of thousands of communities on each day.
_HEARD = "(+community IN established OR +community = :heard_in)"
_STANDING = "EXISTS (SELECT 1 FROM votes WHERE (voter, model) = (vote_days.voter, vote_days.model))"
_IN_SPANS = """EXISTS (SELECT 1 FROM spans WHERE cast_at BETWEEN spans.start AND spans.finish)"""
_SPANS = """WITH spans AS MATERIALIZED (
    SELECT json_extract(value, '$[0]') AS start, json_extract(value, '$[1]') AS finish
    FROM json_each(:spans))"""


@dataclass(frozen=True)
class Selection:
    """The votes cast after `start`, and until `end`."""

    models: Collection[int] | None  # None: all
    start: datetime
    end: datetime
    community: int | None = None  # None: all
    without: Collection[int] = ()  # communities
    heard_in: int | None = None  # only this community's, and those of the established
    standing: bool = False  # leave out a person's votes on a model once they withdrew their last

    def sql(self) -> str:
        # The days are listed, so that the index finds one community within each.
        models = "number FROM models" if self.models is None else "value FROM json_each(:models)"
        return f"""FROM vote_days INDEXED BY vote_days_by_model
            WHERE model IN (SELECT {models}) AND day IN (SELECT value FROM json_each(:days))
            {"" if self.community is None else "AND community = :community"}
            {"AND community NOT IN (SELECT value FROM json_each(:without))" * bool(self.without)}
            {"" if self.heard_in is None else f"AND {_HEARD}"}
            {f"AND {_STANDING}" if self.standing else ""}
            AND cast_at > :start AND cast_at <= :end"""

    def values(self, **more: object) -> dict[str, Any]:
        start, end = int(self.start.timestamp()), int(self.end.timestamp())
        days = range(start // SECONDS_PER_DAY, end // SECONDS_PER_DAY + 1)
        lists = {"models": self.models or (), "days": days, "without": self.without}
        packed = {name: json.dumps([*items]) for name, items in lists.items()}
        communities = {"community": self.community, "heard_in": self.heard_in}
        return {"start": start, "end": end, **communities, **packed, **more}


async def tally(database: Database, chosen: Selection) -> Tally:
    return Tally(*await database.row(f"SELECT {_TALLY} {chosen.sql()}", chosen.values()))


async def last_words(database: Database, chosen: Selection) -> Tally:
    """People, by their latest vote."""
    latest = f"SELECT choice, max(cast_at) {chosen.sql()} GROUP BY voter"
    return Tally(*await database.row(f"SELECT {_TALLY} FROM ({latest})", chosen.values()))


async def last_words_of_established(database: Database, chosen: Selection) -> list[Tally]:
    """For each established community, the people whose latest vote was cast there."""
    latest = f"SELECT choice, community, max(cast_at) {chosen.sql()} GROUP BY voter"
    rows = await database.rows(
        f"SELECT {_TALLY} FROM ({latest}) WHERE community IN established GROUP BY community",
        chosen.values(),
    )
    return [Tally(*counts) for counts in rows]


async def exceed(database: Database, chosen: Selection, count: int) -> bool:
    """Whether they are more than `count`, without counting them all."""
    beyond = f"SELECT 1 {chosen.sql()} LIMIT 1 OFFSET :count"
    return await database.row(beyond, chosen.values(count=count)) is not None


async def live_in(database: Database, community: int) -> dict[int, Tally]:
    """By model."""
    rows = await database.rows(
        "SELECT model, sharp, normal, nerfed FROM tallies WHERE community = ?", (community,)
    )
    return {model: Tally(*counts) for model, *counts in rows}


async def live_in_established(database: Database) -> dict[int, Tally]:
    """By model."""
    rows = await database.rows(
        """SELECT model, sum(sharp * communities), sum(normal * communities),
            sum(nerfed * communities) FROM established_tallies GROUP BY model"""
    )
    return {model: Tally(*counts) for model, *counts in rows}


async def voters(database: Database, chosen: Selection) -> int:
    (count,) = await database.row(f"SELECT count(DISTINCT voter) {chosen.sql()}", chosen.values())
    return int(count)


async def by_day(database: Database, chosen: Selection) -> dict[date, Tally]:
    """Newest first. Days without a vote are absent."""
    rows = await database.rows(f"SELECT day, {_TALLY} {chosen.sql()} GROUP BY day", chosen.values())
    return {
        datetime.fromtimestamp(day * SECONDS_PER_DAY, UTC).date(): Tally(*counts)
        for day, *counts in sorted(rows, reverse=True)
    }


async def by_model(database: Database, chosen: Selection) -> list[Activity]:
    """Those that most people voted on first."""
    rows = await database.rows(
        f"""SELECT model, count(DISTINCT voter) AS people, {_TALLY} {chosen.sql()}
        GROUP BY model ORDER BY people DESC, count(*) DESC, model""",
        chosen.values(),
    )
    return [Activity(model, Tally(*counts), people) for model, people, *counts in rows]


async def by_community(database: Database, span: Span) -> list[tuple[int, str, int, int]]:
    """Each one's number, key, people and votes. Those with most people come first."""
    rows = await database.rows(
        """SELECT community, key, count(DISTINCT voter) AS people, count(*)
        FROM vote_days INDEXED BY vote_days_by_age CROSS JOIN communities ON number = community
        WHERE cast_at BETWEEN ? AND ? AND model > 0
        GROUP BY community ORDER BY people DESC, community""",
        [int(moment.timestamp()) for moment in span],
    )
    return [(number, key, people, votes) for number, key, people, votes in rows]


async def aged(database: Database, chosen: Selection, most: int) -> list[AgedVote]:
    """Nothing if there are over `most`."""
    # As one value, since each row costs the reading thread a wait for the GIL.
    (packed,) = await database.row(
        f"""SELECT json_group_array(json_array(:end - cast_at, voter, community, choice))
        FROM (SELECT cast_at, voter, community, choice {chosen.sql()} LIMIT :limit)""",
        chosen.values(limit=most + 1),
    )
    rows = json.loads(packed)
    return [AgedVote(age / 3600, *rest) for age, *rest in rows] if len(rows) <= most else []


async def turnout(
    database: Database, chosen: Selection, agreeing: tuple[float, float], enough: int
) -> Turnout:
    """Counting stops at `enough`. A vote agrees if it lies between the two scores."""
    people = f"SELECT count(*) FROM (SELECT DISTINCT voter {chosen.sql()} {{}} LIMIT :enough)"
    both = f"({people.format('')}), ({people.format('AND choice > :low AND choice < :high')})"
    values = chosen.values(enough=enough, low=agreeing[0], high=agreeing[1])
    return Turnout(*await database.row(f"SELECT {both}", values))


async def complaints_within(database: Database, chosen: Selection, spans: Sequence[Span]) -> int:
    (count,) = await database.row(
        f"{_SPANS} SELECT count(*) {chosen.sql()} AND choice = {Choice.NERFED:d} AND {_IN_SPANS}",
        chosen.values(spans=_packed(spans)),
    )
    return int(count)


async def outside(
    database: Database, chosen: Selection, spans: Sequence[Span]
) -> tuple[Tally, int]:
    """The votes cast in none of the spans, and how many people cast them."""
    people, *counts = await database.row(
        f"{_SPANS} SELECT count(DISTINCT voter), {_TALLY} {chosen.sql()} AND NOT {_IN_SPANS}",
        chosen.values(spans=_packed(spans)),
    )
    return Tally(*counts), people


async def reasons(database: Database, chosen: Selection) -> dict[str, int]:
    """How many people gave each, the commonest first."""
    rows = await database.rows(
        f"""SELECT reason, count(DISTINCT voter) AS people {chosen.sql()} AND reason IS NOT NULL
        GROUP BY reason ORDER BY people DESC, reason""",
        chosen.values(),
    )
    return dict(rows)


def _packed(spans: Sequence[Span]) -> str:
    return json.dumps([[int(moment.timestamp()) for moment in span] for span in spans])
