"""Whether a new first place is news, or only what a few votes do by chance."""

from collections.abc import Mapping
from math import hypot

from scoring.changes.observation import Place, ShownBoard
from scoring.changes.settings import ChangeSettings
from scoring.methods.settings import PERCEPTION, RankingSettings
from scoring.perception import Perception
from scoring.ranking import COUNT_EVERY_VOTE, perception_of
from scoring.rows import Ranking

# Scores closer than this differ by rounding error.
_EQUAL = 1e-9


def opinion_doubts(
    ranking: Ranking, perceptions: Mapping[str, Perception], settings: RankingSettings
) -> dict[str, float]:
    """By model: how far chance in votes and mentions moves its score on this board."""
    if ranking.method not in COUNT_EVERY_VOTE:
        return {}  # an opinion shift is beyond chance already
    share = 1 if ranking.method == PERCEPTION else settings.perception_share(ranking.board)
    return {
        row.model: share * felt.score_doubt / (row.coverage or 1)
        for row in ranking.rows
        if (felt := perception_of(row.model, perceptions))
    }


def has_taken_over(
    board: ShownBoard, places: Mapping[str, Place], former: str, settings: ChangeSettings
) -> bool:
    """Whether the first of `places` is ahead of `former` without opinion, or beyond chance.

    Where every vote counts, established communities must also favour it.
    """
    leader, *others = places
    method, doubts, lean = board.ranking.method, board.doubts, board.leans.get(leader, 0)
    if method == PERCEPTION:
        # Models come and go here as votes expire, so the one to beat is whoever is second.
        if not others or lean <= 0 or lean < max(board.leans.values()):
            return False
        former = others[0]
    elif former not in places or leads_unvoted(places, leader, former):
        return True
    elif method in COUNT_EVERY_VOTE and lean <= board.leans.get(former, 0):
        return False
    chance = hypot(doubts.get(leader, 0), doubts.get(former, 0))
    return abs(places[leader].score - places[former].score) >= settings.vote_lead_clarity * chance


def leads_unvoted(places: Mapping[str, Place], model: str, rival: str) -> bool:
    if model not in places or rival not in places:
        return False
    return places[model].unvoted > places[rival].unvoted + _EQUAL
