import asyncio

import pytest

from bot.chat.reply import Audience, Bold, Code, Image, Link, Reply, Table, Text, notice
from bot.errors import UserError
from tests.support.bot_api import BOT_NAME, Person
from tests.support.bot_api.people import ANONYMOUS_ADMIN, CHANNEL_STAND_IN
from tests.support.scripted_gateway import CARD
from tests.support.waiting import until

SECRET = Reply("Your votes", [Text("secret")], audience=Audience.PRIVATE)
CHART = Reply("Chart", image=Image(b"png", "chart.png", "Bars of scores"))


async def test_admin_is_only_in_the_admins_menu(api, adapter):
    names = ["help", "rank", "vote", "myvotes"]
    for language in (None, "ru", "es", "zh"):
        assert list(api.menus["default", language]) == names
        assert list(api.menus["all_chat_administrators", language]) == [*names, "admin"]


async def test_a_group_gets_answers_only_to_commands_meant_for_this_bot(gateway, member, group):
    for ignored in ["rank coding", "/rank@other_bot coding", "/weather", "/"]:
        member.send(ignored, group)
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Someone"}
    member.send("/vote x nerfed", group, forward_origin=origin)
    for text in ["/rank coding", f"/RANK@{BOT_NAME.upper()} math", f"/rnak@{BOT_NAME}", "/start"]:
        await member.ask(text, group)
    await member.ask("/admin ban 5", group)
    assert gateway.lines == ["rank coding", "rank math", "rnak", "help", "admin ban 5"]
    assert (gateway.origin.user, gateway.origin.group) == ("501", str(group.id))


async def test_a_private_chat_needs_no_slash_and_belongs_to_no_group(gateway, member):
    await member.ask("rank coding")
    assert gateway.lines == ["rank coding"]
    assert gateway.origin.group is None
    assert not await gateway.origin.is_moderator()


async def test_a_deep_link_cannot_carry_a_command(gateway, member):
    await member.ask("/start admin_ban_5")
    assert gateway.lines == ["help"]


async def test_editing_a_command_does_not_run_it_again(api, gateway, member, group):
    api.push(edited_message=member.message("/admin ban 5", group, edit_date=1))
    await member.ask("/help", group)
    assert gateway.lines == ["help"]


async def test_markup_in_names_arrives_as_text(gateway, member):
    name = "gpt_4 <preview> a<b&c </b> &amp;"
    spans = [name, Bold(name), Code(name), Link(name, 'https://e.org/?a=1&b="<')]
    gateway.reply = Reply(name, [Text(*spans), Table(["<", "&"], [["</pre>", ">"]])], [Text(name)])
    answer = await member.ask("/rank")
    assert answer.text.count(name) == 6
    assert "</pre> >" in answer.text


async def test_echoed_input_neither_pings_nor_links_to_an_app(gateway, member):
    gateway.reply = Reply(body=[Text("@someone ", Link("tap", "tg://user?id=1"))])
    answer = await member.ask("/rank")
    assert "@someone" not in answer.text
    assert "href" not in answer.html


@pytest.mark.parametrize("image", [None, CHART.image])
async def test_a_long_reply_is_cut_at_whole_entries_and_keeps_its_notes(gateway, member, image):
    rows = [Text(Bold("😀<" * 40), Link(" end", "https://e.org")) for _ in range(200)]
    gateway.reply = Reply("Long", rows, [Text(Link("Credit", "https://e.org"))], image=image)
    answer = await member.ask("/rank")
    kept = answer.text.count("😀<" * 40 + " end\n")
    assert kept > 5
    assert answer.text.endswith(f"… and {200 - kept} more\n\nCredit")


async def test_links_past_the_entity_limit_go_plain_but_credits_keep_theirs(gateway, member):
    rows = [Text(Link(str(number), "https://e.org")) for number in range(150)]
    gateway.reply = Reply(body=rows, notes=[Text(Link("Credit", "https://credit.org"))])
    answer = await member.ask("/rank")
    assert "149" in answer.text
    assert "https://credit.org" in answer.html


async def test_answers_stay_in_their_topic_but_a_reply_chain_is_no_topic(gateway, member, group):
    assert (await member.ask("/rank", group, topic=9)).topic == 9
    assert (gateway.origin.address.topic, gateway.origin.replied_to) == ("9", None)
    quoted = Person(member.api, 502).message("hello", group)
    answer = await member.ask("/rank", group, message_thread_id=33, reply_to_message=quoted)
    assert answer.topic is None
    assert (gateway.origin.address.topic, gateway.origin.replied_to) == ("", "502")


async def test_people_named_without_a_username_are_passed_on(api, gateway, member, group):
    mention = {"type": "text_mention", "offset": 14, "length": 6, "user": Person(api, 7).user}
    await member.ask("/admin ban 😀 Jo Doe", group, entities=[mention])
    assert gateway.origin.mentioned == {"Jo Doe": "7"}


@pytest.mark.parametrize("bot_is_admin", [True, False])
async def test_admins_are_found_whether_or_not_the_bot_is_one(
    api, gateway, member, group, bot_is_admin
):
    group.bot_is_admin = bot_is_admin
    await member.ask("/admin ban 5", group)
    assert not await gateway.origin.is_moderator()
    await Person(api, 900).ask("/admin ban 5", group)
    assert await gateway.origin.is_moderator()
    group.admins.clear()
    assert not await gateway.origin.is_moderator()


async def test_a_check_for_admins_that_fails_says_so(api, gateway, adapter, group):
    await Person(api, 900).ask("/admin ban 5", group)
    for method in ("getChatMember", "getChatAdministrators"):
        api.fail(method, 502, "Bad Gateway")
    with pytest.raises(UserError, match="check failed"):
        await gateway.origin.is_moderator()


async def test_only_the_group_itself_is_an_anonymous_admin(api, gateway, adapter, group):
    await Person(api, ANONYMOUS_ADMIN).ask("/admin ban 5", group, sender_chat=group.wire())
    assert gateway.origin.user is None
    assert await gateway.origin.is_moderator()
    for stand_in in (ANONYMOUS_ADMIN, CHANNEL_STAND_IN, 777000):
        channel = {"id": -100999, "type": "channel"}
        await Person(api, stand_in).ask("/admin ban 5", group, sender_chat=channel)
        assert gateway.origin.user is None
        assert not await gateway.origin.is_moderator()


async def test_a_private_answer_goes_to_the_askers_own_chat(gateway, member, group):
    gateway.reply, own = SECRET, member.private_chat
    member.send("/myvotes", group)
    await until(lambda: group.reactions)
    assert "secret" in own.messages[0].text
    assert not group.messages


async def test_a_stranger_collects_a_private_answer_through_a_link(api, gateway, member, group):
    gateway.reply = SECRET
    pointer = await member.ask("/myvotes", group)
    assert "secret" not in pointer.text
    start = "/start " + pointer.key("Open")["url"].partition("?start=")[2]
    assert "someone else" in (await Person(api, 502).ask(start)).text
    assert "secret" in (await member.ask(start)).text
    assert "expired" in (await member.ask(start)).text


async def test_an_anonymous_admin_never_gets_a_private_answer_in_the_group(
    api, gateway, adapter, group
):
    gateway.reply = SECRET
    answer = await Person(api, ANONYMOUS_ADMIN).ask("/myvotes", group, sender_chat=group.wire())
    assert "secret" not in answer.text


async def test_a_typed_vote_is_confirmed_by_a_reaction_alone(gateway, member, group):
    gateway.reply = notice("Counted", Audience.PRIVATE)
    vote = member.send("/vote x nerfed", group)
    assert await until(lambda: group.reactions) == {vote["message_id"]: "✍"}
    assert not group.messages


async def test_a_refused_vote_does_not_look_confirmed(gateway, member, group):
    gateway.reply = notice("Not saved", Audience.PRIVATE, failed=True)
    assert (await member.ask("/vote x nerfed", group)).key("Open")
    assert not group.reactions


async def test_a_group_that_forbids_photos_gets_the_alt_text(gateway, member, group):
    gateway.reply = CHART
    assert (await member.ask("/rank", group)).photo == b"png"
    group.photos_allowed = False
    answer = await member.ask("/rank", group)
    assert answer.photo is None
    assert "Bars of scores" in answer.text


async def test_progress_is_thinned_and_gives_way_to_the_answer(api, gateway, member):
    async def refresh(origin):
        for step in range(50):
            await origin.progress(f"Step {step}")
        return notice("Refreshed")

    gateway.reply = refresh
    assert (await member.ask("/admin refresh")).text == "Step 0"
    await until(lambda: [each.text for each in member.private_chat.messages] == ["Refreshed"])
    assert not api.called("editMessageText")


async def test_a_slow_command_delays_no_other(gateway, member, group):
    release = asyncio.Event()

    async def answer(origin):
        if origin.group:
            await release.wait()
        return notice("Done")

    gateway.reply = answer
    member.send("/rank", group)
    await member.ask("/help")
    assert not group.messages
    release.set()
    await until(lambda: group.messages)


@pytest.mark.slow
async def test_a_flood_wait_is_sat_out_without_stalling_other_chats(api, member, group):
    api.flood("sendMessage", 1)
    member.send("/rank", group)
    await until(lambda: api.called("sendMessage"))
    await member.ask("/help")
    assert not group.messages
    await until(lambda: group.messages)
    refused, _, retried = api.called("sendMessage")
    assert retried.at - refused.at >= 1


async def test_an_answer_follows_a_group_that_has_just_moved(api, gateway, member):
    old = api.group(-123, "group")
    new = member.upgrade(old, -100777, announce=False)
    gateway.reply = CARD
    member.send("/vote x", old)
    [(card, _, community)] = await until(lambda: gateway.cards)
    assert gateway.changes == [("moved", "-123", "-100777")]
    assert (card.message, community) == (str(new.messages[0].id), "telegram:-100777")
