from datetime import UTC, datetime, timedelta

from scoring.advice.troubles import troubles
from scoring.catalogue.entries import Model
from scoring.incidents import Incident

NOW = datetime(2026, 3, 20, tzinfo=UTC)


def incident(key, ended_days_ago=None, models=()):
    resolved = ended_days_ago and NOW - timedelta(days=ended_days_ago)
    return Incident("Maker", key, key, NOW - timedelta(days=9), resolved, models=models)


def test_the_last_weeks_outages_are_told_only_while_none_is_open():
    ended = [incident("recent", 6), incident("old", 8)]
    assert troubles(ended, ended, [], [], NOW).recent == ended[:1]
    assert troubles([incident("open"), *ended], ended, [], [], NOW).recent == []


def test_other_incidents_count_only_while_open_and_elsewhere_only_if_they_name_the_model():
    outage, billing, named = incident("outage"), incident("billing"), incident("n", models=("a",))
    ended = incident("ended", 1, models=("a",))
    found = troubles(
        [outage], [outage, billing, ended], [billing, named, ended], [Model("a", "A")], NOW
    )
    assert (found.unrelated, found.elsewhere) == ([billing], [named])
