import asyncio
from dataclasses import replace

import pytest

from bot.chat.reply import Audience, Image, Reply, Text, notice
from scoring.perception import Choice
from tests.support.bot_api import Person
from tests.support.scripted_gateway import CARD
from tests.support.waiting import until

PAGE = Reply("Page 2", buttons=CARD.buttons, replaces=True)
SECRET = Reply("Your votes", [Text("secret")], audience=Audience.PRIVATE)


@pytest.fixture
async def card(gateway, member, group):
    gateway.reply = CARD
    message = await member.ask("/vote x", group, topic=9)
    await until(lambda: gateway.cards)
    return message


async def test_a_card_is_linked_and_a_vote_is_only_a_toast(gateway, member, group, card):
    [(linked, model, community)] = gateway.cards
    assert (linked.message, model, community) == (str(card.id), 7, f"telegram:{group.id}")
    gateway.reply = notice("Counted", Audience.PRIVATE)
    assert (await member.press(card, "Nerfed"))["text"] == "Counted"
    assert (gateway.lines[-1], gateway.origin.message) == ("nerfed", linked)
    assert group.messages == [card]


async def test_a_press_on_a_message_too_old_to_read_still_counts(gateway, member, group, card):
    gateway.reply = notice("Counted")
    assert (await member.press(card, "Sharp", accessible=False))["text"] == "Counted"
    assert gateway.origin.group == str(group.id)


async def test_a_press_too_old_to_answer_is_still_served(api, gateway, member, card):
    api.fail("answerCallbackQuery", 400, "Bad Request: query is too old")
    gateway.reply = PAGE
    press = asyncio.create_task(member.press(card, "Sharp"))
    await until(lambda: card.text == "Page 2")
    press.cancel()
    assert gateway.lines.count("sharp") == 1


async def test_an_edit_that_changes_nothing_is_a_success(api, gateway, member, group, card):
    gateway.reply = PAGE
    await member.press(card, "Sharp")
    await member.press(card, "Sharp")
    await until(lambda: len(api.called("editMessageText")) == 2)
    await member.ask("/help")
    assert (group.messages, card.edits) == ([card], 1)


async def test_an_answer_that_replaces_nothing_arrives_in_the_same_topic(
    gateway, member, group, card
):
    gateway.reply = replace(PAGE, replaces=False)
    await member.press(card, "Sharp")
    [answer] = await until(lambda: group.messages[1:])
    assert (answer.text, answer.topic, card.edits) == ("Page 2", 9, 0)


async def test_text_becomes_a_photo_and_back(gateway, member, group, card):
    gateway.reply = replace(PAGE, image=Image(b"png", "chart.png", "Bars"))
    await member.press(card, "Sharp")
    await until(lambda: card.photo == b"png")
    gateway.reply = PAGE
    await member.press(card, "Sharp")
    await until(lambda: card not in group.messages)
    assert [(each.text, each.photo) for each in group.messages] == [("Page 2", None)]


@pytest.mark.parametrize("replaces", [False, True])
async def test_a_private_answer_to_a_press_never_shows_in_the_group(
    gateway, member, group, card, replaces
):
    gateway.reply = replace(SECRET, replaces=replaces)
    await member.press(card, "Sharp")
    [aside] = group.ephemerals
    assert (aside.receiver, aside.text) == (member.id, "Your votes\nsecret")
    member.api.knows_ephemerals = False
    link = (await member.press(card, "Sharp"))["url"]
    assert "secret" in (await member.ask("/start " + link.partition("=")[2])).text
    assert "private message" in (await member.press(card, "Sharp"))["text"]
    assert len(member.private_chat.messages) == 2
    assert (group.messages, card.edits) == ([card], 0)


async def test_a_shared_card_can_be_pressed_and_edited(gateway, adapter, member):
    gateway.shared = [CARD] * 60
    results = await member.search("model")
    assert len(results) == 50
    card = member.share(results[0])
    gateway.reply = notice("Counted")
    assert (await member.press(card, "Sharp"))["text"] == "Counted"
    assert (gateway.origin.group, gateway.origin.can_attach) == (None, False)
    await adapter.edit(gateway.origin.message, replace(CARD, body=[Text("1 vote")]))
    assert "1 vote" in card.text
    gateway.reply = replace(PAGE, replaces=False)
    assert "start=" in (await member.press(card, "Sharp"))["url"]


async def test_the_latest_reaction_held_is_the_vote(gateway, member, card):
    for held in [["🔥"], ["🔥", "👀"], ["👎", "🔥"], ["🔥"], ["👍"], ["😐"], []]:
        member.react(card, *held)
    await member.ask("/help")
    assert [(choice, added) for choice, _, added in gateway.reactions] == [
        (Choice.SHARP, True),
        (Choice.NERFED, True),
        (Choice.SHARP, True),
        (Choice.NORMAL, True),
        (Choice.NORMAL, False),
    ]
    assert gateway.reactions[0][1].message == gateway.cards[0][0]


async def test_an_anonymous_reaction_is_no_vote(api, gateway, member, group, card):
    fire = [{"type": "emoji", "emoji": "🔥"}]
    where = {"chat": group.wire(), "actor_chat": group.wire(), "message_id": card.id, "date": 1}
    api.push(message_reaction=where | {"old_reaction": [], "new_reaction": fire})
    await member.ask("/help")
    assert not gateway.reactions


async def test_data_that_is_on_no_key_gives_no_hold_on_the_message(gateway, member, group, card):
    gateway.reply = PAGE
    await member.press(card, data="made up")
    assert gateway.origin.message is None
    await member.ask("/help")
    assert (group.messages, card.edits) == ([card], 0)


async def test_a_bystanders_answer_is_theirs_alone_and_pages_in_place(api, gateway, group, card):
    bystander = Person(api, 502)
    gateway.reply = replace(PAGE, replaces=False)
    await bystander.press(card, "Sharp")
    [aside] = group.ephemerals
    gateway.reply = replace(PAGE, title="Page 3")
    await bystander.press(aside, "Sharp")
    await until(lambda: aside.text == "Page 3")
    assert (aside.receiver, group.messages, card.edits) == (502, [card], 0)


async def test_a_reply_that_the_group_cannot_see_is_answered_likewise(api, gateway, group, card):
    bystander, group.bot_is_admin = Person(api, 502), False
    gateway.reply = replace(PAGE, replaces=False)
    await bystander.press(card, "Sharp")
    unseen = {"message_id": 0, "ephemeral_message_id": 77}
    bystander.send("and math?", group, reply_to_message=group.ephemerals[0].wire(), **unseen)
    [answer] = await until(lambda: group.ephemerals[1:])
    assert (answer.receiver, group.messages) == (502, [card])


async def test_a_vote_by_reaction_is_confirmed_only_in_private(api, gateway, member, group, card):
    gateway.confirmation, own = notice("Counted", Audience.PRIVATE), member.private_chat
    Person(api, 502).react(card, "🔥")  # who has never written to the bot
    member.react(card, "🔥")
    await until(lambda: own.messages)
    gateway.reply = SECRET
    await member.press(card, "Sharp")  # which shows that the server has ephemeral messages
    Person(api, 503).react(card, "🔥")
    [confirmation] = await until(lambda: group.ephemerals[1:])
    assert (confirmation.receiver, confirmation.text) == (503, "Counted")
    assert ([each.text for each in own.messages], group.messages) == (["Counted"], [card])


async def tap_without_a_chat(person, aside, shape, **fields):
    unplaced = {key: value for key, value in aside.wire().items() if key != "chat"}
    own_chat = {"id": person.id, "type": "private"}
    messages = {"no chat": unplaced, "own chat": unplaced | {"chat": own_chat}}
    query = {"id": str(next(person.api.ids)), "from": person.user, "data": "sharp", **fields}
    if shape in messages:
        query["message"] = messages[shape]
    answered = person.api.expect(query["id"])
    person.api.push(callback_query=query)
    person.api.taps[query["id"]] = query | {"message": aside.wire()}  # Telegram still knows.
    answer = await asyncio.wait_for(answered, 5)
    # The spec's copy is older than such taps.
    person.api.faults[:] = [fault for fault in person.api.faults if ".callback_query." not in fault]
    return answer


@pytest.mark.parametrize("shape", ["no message", "no chat", "own chat"])
async def test_a_tap_that_names_no_chat_belongs_to_its_group_or_is_refused(
    api, gateway, group, card, shape
):
    bystander = Person(api, 502)
    gateway.reply = replace(PAGE, replaces=False)
    await bystander.press(card, "Sharp")
    [aside] = group.ephemerals
    gateway.reply = replace(PAGE, title="Page 3")
    await tap_without_a_chat(bystander, aside, shape, chat_instance="1")
    assert (gateway.origin.group, gateway.origin.user) == (str(group.id), "502")
    assert (group.ephemerals[-1].text, group.messages, card.edits) == ("Page 3", [card], 0)
    taken = len(gateway.asked)
    for unknown in ({"chat_instance": "2"}, {}):
        assert (await tap_without_a_chat(bystander, aside, shape, **unknown))["show_alert"]
    assert len(gateway.asked) == taken
