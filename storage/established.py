"""Which communities are established, so that other chats hear them.

A community's regulars are those who cast most of their votes of the window there, so a person is
a regular of one at most. It is established when five regulars had voted by some day, and five
voted again 14 days or more after it. One old vote before a crowd of new accounts is not enough,
and neither is one burst that has merely grown old.
"""

import json

from storage.database import Database, Transaction

REGULARS = 5
DAYS = 14
# So that a voter never waits long behind the judging of many communities.
_JUDGED_AT_ONCE = 100
_VOTERS_LOOKED_AT = 1_000


def _fifth_regulars_day(order: str, own_day: str, last_of: str) -> str:
    """Counting from one end of the window. The search stops at the fifth. Null with fewer."""
    return f"""(SELECT iif(count(*) = {REGULARS}, {last_of}(day), NULL) FROM (
        SELECT (SELECT {own_day}(day) FROM vote_days
            WHERE voter = seen.voter AND +community = number AND day >= :first_day) AS day
        FROM (SELECT DISTINCT voter FROM vote_days INDEXED BY vote_days_by_community
            WHERE community = number AND day >= :first_day
            ORDER BY day {order} LIMIT {_VOTERS_LOOKED_AT}) AS seen
        WHERE (SELECT avg(community = number) FROM vote_days
            WHERE voter = seen.voter AND day >= :first_day) > 0.5
        LIMIT {REGULARS}))"""


_QUALIFYING = f"""SELECT number FROM communities
    WHERE number IN (SELECT value FROM json_each(:judged)) AND key != :no_community
        AND {_fifth_regulars_day("DESC", "max", "min")}
            - {_fifth_regulars_day("ASC", "min", "max")} >= :days"""


async def judge_some(
    transaction: Transaction, today: int, window_days: int, no_community: str
) -> dict[int, bool]:
    """Judge some communities whose votes changed. Returns those that won or lost the standing."""
    taken = await transaction.execute_fetchall(
        f"""DELETE FROM unjudged
        WHERE community IN (SELECT community FROM unjudged LIMIT {_JUDGED_AT_ONCE})
        RETURNING community, community IN established"""
    )
    before = {community: bool(was) for community, was in taken}
    if not before:
        return {}
    values = {
        "judged": json.dumps([*before]),
        "no_community": no_community,
        "first_day": today - window_days,
        # A short window cannot hold two weeks.
        "days": min(DAYS, window_days // 2),
    }
    qualifying = {number for (number,) in await transaction.execute_fetchall(_QUALIFYING, values)}
    changed = {number: not was for number, was in before.items() if was != (number in qualifying)}
    for number, is_established in changed.items():
        await transaction.execute(
            "INSERT INTO established VALUES (?)"
            if is_established
            else "DELETE FROM established WHERE community = ?",
            (number,),
        )
    return changed


async def needs_judging(database: Database) -> bool:
    return await database.row("SELECT 1 FROM unjudged LIMIT 1") is not None


async def load(database: Database) -> frozenset[int]:
    return frozenset(number for (number,) in await database.rows("SELECT * FROM established"))
