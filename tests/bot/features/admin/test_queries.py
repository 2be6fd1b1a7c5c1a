from datetime import UTC, datetime
from zoneinfo import available_timezones

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.chat.platforms import Platform
from bot.features.admin import chat_queries as chat
from bot.features.admin import owner_queries as owners
from bot.features.admin import people_queries as people
from bot.features.admin.commands import COMMANDS
from bot.language.schedules import When
from bot.queries import admin
from bot.queries.reading import read_query
from scoring.periods import Between, TimeUnit
from tests.bot.queries.test_round_trip import BOARDS, INTERESTS, MODELS, PERIODS, maybe, some
from tests.support.language import TODAY, starter_snapshot

NUMBERS, PAGES = st.integers(1, 9999), maybe(st.integers(1, 99))
ZONES = sorted(zone for zone in available_timezones() if "/" in zone)
CLOCK = {
    "minute": maybe(st.integers(0, 1439)),
    "zone": maybe(st.sampled_from(["UTC", "UTC+05:30", "UTC-03:00"]) | st.sampled_from(ZONES)),
}
WHENS = st.builds(When, st.sampled_from([None, TimeUnit.DAY]), **CLOCK) | st.builds(
    When, st.just(TimeUnit.WEEK), maybe(st.integers(0, 6)), **CLOCK
)
PEOPLE = maybe(
    st.builds(admin.VoterHash, st.integers(1, 2**63 - 1))
    | st.builds(admin.UserAccount, NUMBERS.map(str), maybe(st.sampled_from(Platform)))
    | st.just("Ann Lee")
)
AIM = {
    "community": maybe(NUMBERS | st.sampled_from(["direct", "-1005", "discord:66"])),
    "confirmed": st.booleans(),
}
MOMENTS = st.integers(17 * 10**8, 18 * 10**8).map(lambda at: datetime.fromtimestamp(at, UTC))
VALUES = {
    "board": BOARDS | st.just("default"),
    "method": st.sampled_from(["ability", "zscore", "default"]),
    "channels": st.sampled_from(["add", "remove", "all"]),
    "tallies": st.sampled_from(["live", "hidden"]),
    "age": st.integers(0, 9999),
    "language": st.sampled_from(["en", "ru", "es", "zh"]),
}
SETTINGS = st.just(chat.SettingsQuery()) | st.one_of(
    st.builds(chat.SettingsQuery, st.just(name), VALUES[name]) for name in chat.ChatSetting
)
WATCHES = st.one_of(
    st.builds(chat.WatchQuery, maybe(INTERESTS), st.booleans(), page=PAGES),
    st.builds(chat.WatchQuery, removes=st.just(True), watch_id=NUMBERS),
    st.builds(chat.WatchQuery, removes=st.just(True), places=st.tuples(NUMBERS, NUMBERS)),
)
DIGESTS = st.just(chat.DigestQuery(turns_off=True)) | st.builds(
    chat.DigestQuery, maybe(WHENS), previews=st.booleans()
)
NAMES = st.sampled_from(["gpt", "Foo-2 (high) details", "<@&123>"])
QUERIES = {
    chat.SetupQuery: st.builds(
        chat.SetupQuery,
        st.integers(1, 7),
        maybe(SETTINGS | WATCHES | DIGESTS | st.builds(chat.CheckInQuery, WHENS)),
    ),
    chat.SettingsQuery: SETTINGS,
    chat.WatchQuery: WATCHES,
    chat.DigestQuery: DIGESTS,
    chat.CheckInQuery: st.builds(chat.CheckInQuery, turns_off=st.booleans())
    | st.builds(chat.CheckInQuery, WHENS, models=maybe(some(MODELS, 4))),
    chat.PollQuery: st.builds(chat.PollQuery, MODELS),
    people.BanQuery: st.builds(people.BanQuery, PEOPLE, **AIM),
    people.UnbanQuery: st.builds(people.UnbanQuery, PEOPLE, **AIM),
    admin.VoidQuery: st.builds(admin.VoidQuery, PEOPLE, **AIM)
    | st.builds(admin.VoidQuery, period=PERIODS | st.builds(Between, MOMENTS, MOMENTS), **AIM)
    | st.builds(admin.VoidQuery, burst=NUMBERS),
    people.LogQuery: st.builds(people.LogQuery, PEOPLE, page=PAGES),
    people.CommunitiesQuery: st.builds(people.CommunitiesQuery, PERIODS, page=PAGES),
    owners.RefreshQuery: st.builds(owners.RefreshQuery)
    | st.builds(owners.RefreshQuery, st.just("arena"), maybe(st.just("text"))),
    admin.HeldQuery: st.builds(
        admin.HeldQuery, maybe(st.lists(NUMBERS, max_size=3, unique=True).map(tuple)), page=PAGES
    ),
    owners.UnmatchedQuery: st.builds(owners.UnmatchedQuery, st.just("") | NAMES, page=PAGES),
    owners.AliasQuery: st.builds(owners.AliasQuery, page=PAGES)
    | st.builds(owners.AliasQuery, NAMES, maybe(MODELS)),
}


def read(kind, words):
    return read_query(kind, starter_snapshot(), words, TODAY)


@pytest.mark.parametrize("kind", [command.query for command in COMMANDS])
@settings(max_examples=30, phases=[Phase.generate])
@given(data=st.data())
def test_a_query_reads_back_equal(kind, data):
    snapshot, query = starter_snapshot(), data.draw(QUERIES.get(kind, st.builds(kind)))
    for naming in (snapshot.names.spelling, snapshot.on_a_button):
        words = query.line(naming).removeprefix(kind.command).strip()
        assert read(kind, words) == query, words


@pytest.mark.parametrize(
    ("words", "when", "models"),
    [
        ("opus 5 5:30", When(minute=330), ["claude-opus-5"]),
        ("for kimi k3 daily at 4", When(TimeUnit.DAY, minute=240), ["kimi-k3"]),
        ("weekly for the usual", When(TimeUnit.WEEK), []),
        ("Fridays, 6 p.m.: kimi k3", When(TimeUnit.WEEK, 4, 1080), ["kimi-k3"]),
    ],
)
def test_a_check_in_s_models_and_schedule_are_told_apart(words, when, models):
    query = read(chat.CheckInQuery, words)
    assert (query.when, [model.id for model in query.models]) == (when, models)


@pytest.mark.parametrize(
    ("words", "places"), [("remove #1", (1,)), ("delete 1,2", (1, 2)), ("4 5 off", (4, 5))]
)
def test_watches_are_removed_by_their_places(words, places):
    assert read(chat.WatchQuery, words) == chat.WatchQuery(removes=True, places=places)


def test_only_the_word_all_removes_every_watch():
    assert read(chat.WatchQuery, "remove alerts").interest is None
