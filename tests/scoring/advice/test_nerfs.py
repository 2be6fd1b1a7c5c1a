from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from scoring.advice.nerf_movers import level_suspects, movers_answer, sign_suspects
from scoring.advice.nerfs import (
    ChatFindings,
    HeardSign,
    NerfAnswer,
    NerfHeadline,
    coincide,
    could_be_chance,
    family_nerf_answer,
    foremost,
    members_in_use,
)
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.incidents import Incident
from scoring.nerf.assessment import Assessment, Finding, Verdict
from scoring.nerf.early_sign import EarlySign
from scoring.nerf.mood import Level, Mood
from scoring.perception import Choice, Tally

NOW = datetime(2026, 12, 1, tzinfo=UTC)
OPEN = Incident("Lab", "open", "Errors", NOW - timedelta(hours=9))
ENDED = Incident("Lab", "ended", "Errors", NOW - timedelta(hours=2), NOW)
LOW, HIGH = Level(Choice.NERFED, Tally(0, 0, 9), 2), Level(Choice.SHARP, Tally(9, 0, 0), 2)
FAMILY = Family("Fox", "Lab", tuple("abcdef"), ("a", "b"))


def assessed(verdict, **more):
    return Assessment(verdict=Verdict(verdict), since=date(2026, 11, 27), **more)


def found(verdict, own=None, **more):
    return ChatFindings(assessed(verdict, **more), own)


def sign(evidence=5.0, people=None, hours=30):
    return HeardSign(EarlySign(hours, Tally(), Tally(), 9, evidence), people)


def answer(verdict="unknown", level=None, name="a", **more):
    mood = Mood(Tally(), Tally(), Tally(), 5, level, {})
    return NerfAnswer(Model(name, name), found(verdict), mood, **more)


def each(**facts):
    return [(Model(name, name), fact) for name, fact in facts.items()]


def ids(pairs):
    return [model.id for model, _ in pairs]


@pytest.mark.parametrize(
    ("given", "headline", "change"),
    [
        (answer("nerfed", LOW, sign=sign(), incidents=[OPEN]), "MOVED", "MOVED"),
        (answer("sharper", incidents=[OPEN]), "MOVED", "MOVED"),
        (answer("steady", LOW, sign=sign(), incidents=[OPEN]), "EARLY_SIGN", "EARLY_SIGN"),
        (answer("steady", LOW, incidents=[OPEN]), "RATED_NERFED", "STEADY"),
        (answer("steady", HIGH, incidents=[ENDED, OPEN]), "OUTAGE", "STEADY"),
        (answer("steady", HIGH, incidents=[ENDED]), "STEADY", "STEADY"),
        (answer(level=HIGH, pending=True), "PENDING", "PENDING"),
        (answer(level=HIGH), "TOO_EARLY", "TOO_EARLY"),
        (answer(), "TOO_FEW", "TOO_FEW"),
        (replace(answer(level=LOW), mood=None), "TOO_FEW", "TOO_FEW"),
    ],
)
def test_the_first_line_is_the_most_telling_fact(given, headline, change):
    assert (given.headline.name, given.change.name) == (headline, change)


def test_the_level_stands_beside_a_first_line_that_does_not_tell_it():
    assert answer("nerfed", LOW).level_beside is LOW
    assert answer("steady", HIGH).level_beside is HIGH
    assert answer("steady", LOW).level_beside is None
    assert answer("steady", LOW, sign=sign()).level_beside is None


def test_a_chat_is_led_by_its_own_shift_unless_everyone_has_one():
    own = Finding(verdict=Verdict.NERFED, since=date(2026, 11, 29))
    steady, sharper = (assessed(verdict, local={7: own}) for verdict in ("steady", "sharper"))
    assert ChatFindings.of(steady, 7).lead is own
    assert ChatFindings.of(steady, 7).only_here
    assert ChatFindings.of(sharper, 7).lead is sharper
    assert not ChatFindings.of(sharper, 7).only_here
    assert ChatFindings.of(steady, 8).own is None


def test_a_chat_whose_own_votes_are_steady_alone_is_told_so():
    own = Finding(verdict=Verdict.STEADY, since=date(2026, 11, 29))
    whole = assessed("unknown", steady={7: own})
    verdicts = [ChatFindings.of(whole, chat).lead.verdict for chat in (7, 8, None)]
    assert verdicts == ["steady", "unknown", "unknown"]


def test_only_a_verdict_is_suspected_of_being_a_campaign():
    for verdict, surge, suspected in (("nerfed", 1, 1), ("nerfed", 0, 0), ("steady", 1, 0)):
        given = replace(answer(), findings=found(verdict, surge=surge))
        assert given.may_be_a_campaign == suspected


def test_a_sign_speaks_for_a_majority_only():
    people = (Tally(0, 4, 5), Tally(0, 5, 5), None)
    assert [sign(people=some).most_say_nerfed for some in people] == [True, False, False]
    assert [sign(hours=hours).days for hours in (3, 30)] == [1, 2]


def test_complaints_coincide_when_half_of_them_and_two_came_during_incidents():
    assert [coincide(10, 5), coincide(10, 4), coincide(2, 1)] == [True, False, False]


def test_an_open_incident_goes_before_a_newer_one_that_ended():
    assert foremost([ENDED, OPEN]) is OPEN


def test_a_large_shift_without_a_verdict_could_be_chance():
    assert [could_be_chance(assessed("steady", shift=s), 10) for s in (-10, 9)] == [True, False]
    assert not could_be_chance(assessed("nerfed", shift=-30), 10)


def test_a_family_is_led_by_its_most_worrying_model():
    members = [
        answer("sharper", name="a"),
        answer("steady", name="b"),
        answer(level=LOW, name="c"),
        answer(sign=sign(), name="d"),
        answer("nerfed", name="e", incidents=[OPEN]),
    ]
    family = family_nerf_answer(FAMILY, members, [OPEN, ENDED], Tally(1, 2, 3))
    assert [member.model.id for member in family.members] == list("edcab")
    assert (family.headline, family.voters, family.incidents) == (None, 6, [ENDED, OPEN])


@pytest.mark.parametrize(
    ("verdict", "incidents", "headline"),
    [
        ("steady", [OPEN], NerfHeadline.OUTAGE),
        ("steady", [ENDED], NerfHeadline.STEADY),
        ("sharper", [], NerfHeadline.STEADY),
        ("unknown", [], NerfHeadline.TOO_FEW),
    ],
)
def test_a_family_with_no_worrying_model_is_answered_as_a_whole(verdict, incidents, headline):
    family = family_nerf_answer(FAMILY, [answer(), answer(verdict)], incidents, None)
    assert (family.headline, family.voters) == (headline, None)


def test_a_family_is_shown_by_its_most_voted_models_and_then_its_current_ones():
    assert members_in_use(FAMILY, {"c": 0, "d": 1, "e": 2, "f": 9}) == list("feda")


def test_everyones_movers_come_before_the_chats_own_and_the_largest_first():
    own = Finding(verdict=Verdict.NERFED, since=date(2026, 11, 29), shift=-90)
    findings = each(
        a=found("steady", own), b=found("sharper", shift=20), c=found("nerfed", shift=-30)
    )
    movers = movers_answer(findings, each(d=sign()))
    assert ids(movers.movers) == list("cba")
    assert [model.id for model in movers.worse] == list("cad")


def test_each_model_is_told_of_once():
    movers = movers_answer(
        each(a=found("nerfed"), d=found("steady"), e=found("steady", recent=Tally(5))),
        each(a=sign(), b=sign(3), c=sign(8)),
        each(a=LOW, b=LOW, d=LOW, e=HIGH),
    )
    assert (ids(movers.signs), ids(movers.disliked)) == (["c", "b"], ["d"])
    assert [model.id for model in movers.steady] == ["e", "d"]
    assert [model.id for model in movers.calm] == ["e"]


def test_plain_tallies_stand_in_only_while_no_model_is_steady():
    tallies = each(a=Tally(9), b=Tally(8), c=Tally(7), d=Tally(6))
    assert ids(movers_answer([], each(a=sign()), (), tallies).most_voted) == ["b", "c"]
    assert movers_answer(each(e=found("steady")), (), (), tallies).most_voted == []


def test_mentions_are_news_only_where_they_moved_and_votes_did_not():
    down, level = assessed("nerfed"), assessed("steady")
    findings = each(
        a=found("nerfed", social=down),
        b=found("steady", social=down),
        c=found("steady", social=level),
        d=found("unknown", social=assessed("sharper", shift=40)),
    )
    assert ids(movers_answer(findings).buzz) == ["d", "b"]


def test_a_chats_own_complaints_make_a_model_a_suspect():
    heard = {1: Tally(40, 0, 5), 2: Tally(0, 0, 20), 3: Tally(0, 0, 4), 4: Tally(5, 0, 0)}
    own = {1: Tally(0, 0, 5)}
    assert sign_suspects(heard, own, 5) == [1, 2, 4]
    assert level_suspects(heard, own, 5) == [1, 2]
    assert level_suspects(heard, {}, 5) == [2]


def test_only_the_six_most_voted_down_are_looked_into():
    heard = {number: Tally(0, 0, 10 + number) for number in range(8)}
    assert sign_suspects(heard, {}, 5) == level_suspects(heard, {}, 5) == [7, 6, 5, 4, 3, 2]
