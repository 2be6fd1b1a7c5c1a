import pytest

from tests.support.alerts import log_a_price_cut
from tests.support.bot_api import Person
from tests.support.waiting import until

pytestmark = pytest.mark.slow

DAILY = "daily 9:00 UTC"


async def test_digests_reach_their_topic_a_moved_group_and_a_server(
    start, discord, telegram, clock
):
    admin = Person(telegram, 700)
    forum = telegram.group(admins={admin.id}, topics={9})
    small = telegram.group(-123, "group", admins={admin.id})
    async with start(discord) as bot:
        await admin.ask(f"/admin digest {DAILY}", forum, topic=9)
        await admin.ask(f"/admin digest {DAILY}", small)
        await discord.moderator.slash(discord.channel, "admin digest", when=DAILY)
        upgraded = admin.upgrade(small, -100777, announce=False)
        posts = f"/channels/{discord.channel.id}/messages"

        await log_a_price_cut(bot)
        clock.advance(days=1)
        [digest] = await until(lambda: forum.messages[1:])
        assert digest.topic == 9
        [post] = await until(lambda: [r for r in discord.env.http_requests if r.path == posts])
        assert post.json["allowed_mentions"] == {"parse": []}
        assert await until(lambda: upgraded.messages)
        assert "09:00" in (await admin.ask("/admin digest", upgraded)).text
