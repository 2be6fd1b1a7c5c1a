from datetime import UTC, datetime

from msgspec.structs import replace

from scoring.changes.events import Cause, Move, Outage, Rates, Repricing, Revision, Why
from scoring.changes.news import boards_led, is_owed, totals, untold, worth_an_alert, worth_listing
from scoring.changes.topics import Concern
from scoring.incidents import Incident
from tests.support.staged import model, row, staged

SURVEY = staged([model("a")])
OPEN = Incident("Maker", "1", "Errors", datetime(2026, 1, 1, tzinfo=UTC))
ENDED = replace(OPEN, resolved=datetime(2026, 1, 2, tzinfo=UTC))


def test_a_move_below_the_top_is_listed_only_for_its_own_model():
    edge, low = (Move("a", "math", old, 12, Why(Cause.UNCLEAR)) for old in (10, 11))
    assert worth_listing(SURVEY, Concern(), [edge, low], top=10) == [edge]
    assert worth_listing(SURVEY, Concern(subjects=(model("a"),)), [low], top=10) == [low]


def test_a_boards_revisions_leave_out_those_of_other_boards():
    aime = Revision(Cause.NEW_EDITION, ("AIME",), ("math",))
    swe = Revision(Cause.NEW_EDITION, ("SWE",), ("coding",))
    assert totals(Concern(board="math"), [aime, swe]) == [aime]


def test_a_cut_that_was_more_than_undone_is_no_alert():
    low, usual, high = (Rates(dollars, dollars, None) for dollars in (1, 2, 3))
    cut, blend = Repricing("a", usual, low), SURVEY.ranking.cost.blend
    assert worth_an_alert([cut], blend) == [cut]
    assert worth_an_alert([cut, Repricing("a", low, high)], blend) == []


def test_a_channel_hears_of_an_incident_once_and_of_its_end_only_if_it_did():
    other = replace(OPEN, title="Billing")

    def owed(incident, *earlier):
        return is_owed(Outage(incident, earlier), lambda found: found.title == "Errors")

    assert [owed(OPEN), owed(OPEN, other), owed(ENDED, OPEN)] == [True] * 3
    assert [owed(other), owed(OPEN, OPEN), owed(ENDED, other)] == [False] * 3


def test_an_incident_that_is_over_before_it_is_told_is_not_told():
    second = replace(OPEN, id="2")
    assert untold([OPEN, ENDED]) == []
    assert untold([ENDED, second]) == [second, ENDED]


def test_a_chats_own_leaders_are_those_that_differ_from_everyones():
    a, b = row("a", 90), row("b", 80)
    models = [model("a"), model("b")]
    shared = staged(models, {"coding": [a, b], "math": [a, b], "cost": [b, a]})
    assert boards_led(shared) == {"a": ["coding", "math"]}
    assert boards_led(staged(models, {"coding": [a, b], "math": [b, a]}), shared) == {"b": ["math"]}
