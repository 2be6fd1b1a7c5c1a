from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.origin import Address
from bot.chat.platforms import Platform
from bot.commands.registry import COMMANDS
from bot.declaration import Access
from bot.queries.admin import VoidQuery
from bot.queries.reading import read_query
from tests.support.harness import member, moderator, open_bot, owner, text_of
from tests.support.language import starter_snapshot

NOW = datetime(2026, 12, 1, 12, tzinfo=UTC)


def named(access):
    return [command.name for command in COMMANDS if command.access is access]


def span_of(typed):
    period = read_query(VoidQuery, starter_snapshot(), typed, NOW.date()).period
    return period and period.bounds(NOW)


async def live_votes(bot):
    return sum((await bot.data("model kimi k3"))["votes"].values())


def test_every_admin_command_is_restricted():
    assert not [name for name in named(Access.ANYONE) if name.startswith("admin")]


async def test_a_member_can_run_no_admin_command_by_text_or_by_button(bot):
    for name in named(Access.MODERATOR) + named(Access.OWNER):
        for reply in (await bot.ask(name), await bot.layer.press(name, member())):
            assert reply.failed
            assert f"/{name} is for" in text_of(reply)


async def test_a_moderator_is_no_owner_and_an_owner_no_moderator(bot):
    for name in named(Access.OWNER):
        assert "owners" in await bot.say(name, moderator())
        assert "owners" in await bot.say(name, moderator(None))
    for name in named(Access.MODERATOR):
        assert "moderators" in await bot.say(name, owner(group="10"))
        assert "in a server or group" in await bot.say(name, moderator(group=None))


async def test_a_moderator_s_button_is_checked_for_whoever_presses_it(bot):
    settings = await bot.ask("admin settings", moderator())
    assert (await bot.press(settings, "Hide tallies", member())).failed
    assert "Tallies: live" in await bot.say("admin settings", moderator())


async def test_a_moderator_touches_only_their_own_chat(bot):
    await bot.ask("vote kimi k3 sharp", member("1", "20"))
    for line in ("ban 1", "void 1", "void 30d confirm", "settings board math"):
        assert not (await bot.ask(f"admin {line}", moderator(group="10"))).failed
    assert await live_votes(bot) == 1
    assert not (await bot.ask("vote opus 5 sharp", member("1", "20"))).failed
    assert (await bot.data("rank", member("1", "20")))["board"] == "coding"
    assert "Nothing yet" in await bot.say("admin log", moderator(group="20"))
    assert "0 live votes" in await bot.say("admin stats", moderator(group="10"))


async def test_default_board_and_method_survive_a_restart(data_dir):
    async with open_bot(data_dir) as bot:
        await bot.ask("admin settings Board maths", moderator())
        await bot.ask("admin settings method weighted", moderator())
    async with open_bot(data_dir) as bot:
        assert (await bot.ask("rank details")).title == "Math · weighted"
        assert (await bot.ask("rank agents details")).title == "Agents · ability"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("colour red", "no setting"),
        ("board x", "coding"),
        ("age soon", "in days"),
        ("tallies", "hidden"),
        ("channels remove", "another channel"),
    ],
)
async def test_a_bad_setting_names_the_choices(bot, words, cause):
    assert cause in await bot.say(f"admin settings {words}", moderator())
    assert "Nothing yet" in await bot.say("admin log", moderator())


async def test_allowed_channels_include_their_threads_and_never_block_privacy(bot):
    await bot.ask("admin settings channels add", moderator(channel="100"))
    assert not (await bot.ask("rank", member(channel="100"))).failed
    assert not (await bot.ask("rank", member(channel="101", parent_channel="100"))).failed
    assert "other channels" in await bot.say("rank", member(channel="200"))
    assert not (await bot.ask("forget", member(channel="200"))).failed
    await bot.ask("admin settings channels all", moderator(channel="200"))
    assert not (await bot.ask("rank", member(channel="200"))).failed


async def test_on_telegram_channels_are_topics(bot):
    def in_topic(person, topic):
        address = Address(Platform.TELEGRAM, "-5", topic)
        return person(group="-5", platform=Platform.TELEGRAM, address=address)

    await bot.ask("admin settings channels add", in_topic(moderator, "9"))
    assert not (await bot.ask("rank", in_topic(member, "9"))).failed
    assert "other topics" in await bot.say("rank", in_topic(member, ""))


async def test_hidden_tallies_show_only_to_a_voter(bot):
    await bot.ask("vote kimi k3 sharp", member("5"))
    await bot.ask("admin settings tallies hidden", moderator())
    card = await bot.ask("admin poll kimi k3", moderator())
    for text in (text_of(card), await bot.say("model kimi k3"), await bot.say("vote kimi k3")):
        assert "Sharp 1" not in text
        assert "hidden" in text
    for line in ("rank perception here", "why kimi k3 perception", "chart rank perception"):
        assert "hides tallies" in await bot.say(line)
    assert "Sharp 2" in (await bot.press(card, "Sharp")).toast


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("1", {}),
        ("<@1>", {}),
        ("", {"replied_to": "1"}),
        ("Ann Lee", {"mentioned": {"Ann Lee": "1"}}),
        *((name, {"mentioned": {name: "1"}}) for name in ("2h", "Private Ryan", "7", "Ann !")),
        ("Zoë™  👩‍💻", {"mentioned": {"Zoë™  👩‍💻": "1"}}),
    ],
)
async def test_ban_void_and_unban(bot, words, fields):
    await bot.ask("vote kimi k3 nerfed", member("1"))
    banned = await bot.ask(f"admin ban {words}", moderator(**fields))
    assert "barred" in await bot.say("vote opus 5 nerfed", member("1"))
    assert "Voided 1 vote" in text_of(await bot.press(banned, "Void their votes", moderator()))
    assert await live_votes(bot) == 0
    await bot.ask(f"admin unban {words}", moderator(**fields))
    assert not (await bot.ask("vote opus 5 nerfed", member("1"))).failed
    log = await bot.say("admin log 1", moderator())
    assert (
        log.index(" unbanned member") < log.index("voided 1 vote by") < log.index(" banned member")
    )


async def test_voiding_a_span_asks_first_and_clears_the_daily_totals_too(bot):
    await bot.ask("vote kimi k3 sharp", member("1"))
    bot.clock.advance(hours=3)
    for mob in range(100, 105):
        await bot.ask("vote kimi k3 nerfed", member(mob))
    question = await bot.ask("admin void 2h", moderator())
    assert await live_votes(bot) == 6
    bot.clock.advance(minutes=1)
    await bot.ask("vote kimi k3 sharp", member("3"))
    await bot.press(question, "Void 5 votes", moderator())
    assert await bot.services.database.rows("SELECT sharp, nerfed FROM daily_votes") == [(2, 0)]
    assert "2 live votes from 2 voters" in await bot.say("admin stats", moderator())


@pytest.mark.parametrize(
    ("typed", "hours_before"),
    [
        ("2h", (2, 0)),
        ("last 90 minutes", (1.5, 0)),
        ("the last hour", (1, 0)),
        ("1,5 Days", (36, 0)),
        ("since 2026-12-01", (12, 0)),
        ("2026-12-01 10:00", (2, 0)),
        ("from 2026-12-01T08:00 to 2026-12-01 09:30 UTC", (4, 2.5)),
        ("30m", (0.5, 0)),
        ("2026-12-01 08:00 – 2026-12-01 09:00", (4, 3)),
        ("2026-11-30", (36, 12 + 1 / 3600)),
    ],
)
def test_time_spans(typed, hours_before):
    assert span_of(typed) == tuple(NOW - timedelta(hours=hours) for hours in hours_before)


@pytest.mark.parametrize("typed", ["", "soon", "yesterday", "01/12/2026", "2026-13-45"])
def test_unclear_time_spans_are_not_guessed(typed):
    assert span_of(typed) is None


async def test_a_supergroup_keeps_its_settings_votes_and_bans(bot):
    def there(person, user, group):
        return person(user, group, platform=Platform.TELEGRAM)

    await bot.ask("admin settings board math", there(moderator, "2", "-123"))
    await bot.ask("admin ban 9", there(moderator, "2", "-123"))
    await bot.ask("vote kimi k3 sharp", there(member, "1", "-123"))
    await bot.ask("vote kimi k3 sharp", there(member, "3", "-100123"))
    for _ in range(2):
        await bot.layer.moved(Platform.TELEGRAM, "-123", "-100123")
    assert (await bot.data("rank", there(member, "1", "-100123")))["board"] == "math"
    assert "2 live votes" in await bot.say("admin stats", there(moderator, "2", "-100123"))
    assert "barred" in await bot.say("vote kimi k3 sharp", there(member, "9", "-100123"))


async def test_a_chat_that_removes_the_bot_leaves_no_settings_and_no_id(bot):
    await bot.ask("admin settings board math", moderator())
    await bot.ask("admin ban 9", moderator())
    await bot.ask("vote kimi k3 sharp")
    await bot.layer.left(Platform.DISCORD, "10")
    for table in ("chat_settings", "bans", "audit", "communities WHERE key = 'discord:10'"):
        assert await bot.services.database.rows(f"SELECT * FROM {table}") == []
    assert (await bot.data("rank"))["board"] == "coding"
    assert await live_votes(bot) == 1


async def test_a_poll_outside_the_allowed_channels_takes_votes(bot):
    await bot.ask("admin settings channels add", moderator(channel="100"))
    poll = await bot.ask("admin poll kimi k3", moderator(channel="200"))
    assert not (await bot.press(poll, "Sharp", member(channel="200"))).failed
    assert (await bot.ask("vote kimi k3 sharp", member(channel="200"))).failed


async def test_voiding_redraws_only_the_models_that_lost_votes(bot, monkeypatch):
    await bot.ask("vote kimi k3 sharp", member("1"))
    await bot.ask("vote opus 5 sharp", member("3"))
    touched = []
    monkeypatch.setattr(bot.services.cards, "touch", lambda model, _: touched.append(model))
    await bot.ask("admin void 1", moderator())
    assert touched == [bot.services.snapshot.numbers["kimi-k3"]]


async def test_a_telegram_username_is_explained(bot):
    admin = moderator(group="-5", platform=Platform.TELEGRAM)
    for name in ("ban", "unban", "void", "log"):
        assert "reply to their message" in await bot.say(f"admin {name} @bob", admin)
