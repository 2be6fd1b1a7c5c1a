import asyncio
import time
from collections import Counter
from itertools import pairwise

import pytest

from bot.chat.origin import DIRECT, MessageRef
from bot.chat.outlet import BlockedError, GoneError, OutageError, RetryLaterError
from bot.chat.platforms import Platform
from bot.chat.reply import Card, Reply
from bot.voting.cards import Cards
from tests.support.waiting import running, until

QUICK = {"telegram_chat_seconds": 0.1, "edits_per_second": 200, "others_per_second": 200}


def card(chat, message="1"):
    return MessageRef(Platform.TELEGRAM, f"-{chat}", message)


class Board:
    """Cards, with the votes that they show and the platform that they are edited on."""

    def __init__(self, database, clock, settings):
        self.cards = Cards(database, clock, settings, {Platform.TELEGRAM: self}, self.render)
        self.votes = Counter()
        self.shown = {}
        self.attempts = []
        self.errors = []
        self.delays = {}

    def vote(self, model, message):
        self.votes[model] += 1
        self.cards.touch(model, message)

    async def render(self, linked, community):
        return Reply(str(self.votes[linked.model]))

    async def edit(self, message, reply):
        self.attempts.append((message, time.monotonic()))
        if self.errors:
            raise self.errors.pop(0)
        await asyncio.sleep(self.delays.get(message, 0))
        self.shown[message] = int(reply.title)

    def gaps(self):
        return [later - earlier for (_, earlier), (_, later) in pairwise(self.attempts)]


@pytest.fixture
def make_board(config, database, clock):
    def make(**changes):
        cards = config.platforms.cards.model_copy(update=QUICK | {"others_seconds": 0.1} | changes)
        return Board(database, clock, config.platforms.model_copy(update={"cards": cards}))

    return make


async def test_a_burst_during_slow_edits_is_batched_and_ends_on_the_true_total(make_board):
    board = make_board()
    await board.cards.link(card(1), Card(7), "a")
    board.delays[card(1)] = 0.1
    async with running(board.cards.run):
        for _ in range(50):
            board.vote(7, card(1))
            await asyncio.sleep(0.004)
        await until(lambda: board.shown.get(card(1)) == 50)
    assert len(board.attempts) < 25
    assert min(board.gaps()) >= 0.19


async def test_a_flood_wait_holds_up_only_its_own_chat(make_board):
    board = make_board(others=0)
    for chat in (1, 2):
        await board.cards.link(card(chat), Card(chat), "a")
    board.errors.append(RetryLaterError(0.5))
    async with running(board.cards.run):
        board.vote(1, card(1))
        board.vote(2, card(2))
        await until(lambda: board.attempts)
        board.vote(1, card(1))
        await until(lambda: board.shown.get(card(1)) == 2)
    assert [message for message, _ in board.attempts] == [card(1), card(2), card(1)]
    assert sum(board.gaps()) >= 0.5


async def test_edits_across_chats_keep_to_the_platforms_rate(make_board):
    board = make_board(edits_per_second=20)
    for chat in range(6):
        await board.cards.link(card(chat), Card(chat), "a")
        board.vote(chat, card(chat))
    async with running(board.cards.run):
        await until(lambda: len(board.shown) == 6)
    assert sum(board.gaps()) >= 0.2


async def test_the_pressed_card_comes_first_then_a_few_recent_ones(make_board, clock):
    board = make_board(others=3)
    for chat in range(6):
        await board.cards.link(card(chat), Card(7), "a")
        clock.advance(hours=1)
    await board.cards.link(card(9), Card(8), "a")
    async with running(board.cards.run):
        board.vote(7, card(0))
        await until(lambda: len(board.shown) >= 3)
        await asyncio.sleep(0.1)
    assert board.attempts[0][0] == card(0)
    assert {card(4), card(5)} <= board.shown.keys() <= {card(0), card(3), card(4), card(5)}


async def test_two_cards_voted_on_in_turn_both_end_on_the_total(make_board):
    board = make_board()
    for chat in (1, 2):
        await board.cards.link(card(chat), Card(7), "a")
    async with running(board.cards.run):
        for chat in (1, 2):
            board.vote(7, card(chat))
            await until(lambda: card(chat) in board.shown)  # noqa: B023
        await until(lambda: board.shown == {card(1): 2, card(2): 2})


async def test_a_deleted_card_is_forgotten_and_another_message_left_alone(make_board):
    board = make_board()
    await board.cards.link(card(1), Card(7), "a")
    board.errors.append(GoneError())
    board.vote(7, card(1))
    board.vote(7, card(2))
    async with running(board.cards.run):
        await until(lambda: board.attempts)
    assert await board.cards.card_of(card(1)) is None
    assert not board.shown


@pytest.mark.parametrize("error", [BlockedError("thread is archived"), OutageError(5)])
async def test_a_passing_refusal_is_retried_a_few_times_and_keeps_the_card(
    make_board, monkeypatch, caplog, error
):
    monkeypatch.setattr("bot.voting.cards.RETRY_SECONDS", (0.01, 0.01))
    board = make_board(telegram_chat_seconds=0.01, others=0)
    await board.cards.link(card(1), Card(7), "a")
    board.errors += [error] * 3
    async with running(board.cards.run):
        board.vote(7, card(1))
        await until(lambda: "Gave up" in caplog.text)
        assert await board.cards.card_of(card(1)) == Card(7)
        board.vote(7, card(1))
        await until(lambda: board.shown == {card(1): 2})
    assert len(board.attempts) == 4


async def test_stopping_shows_the_last_votes_without_waiting_for_the_chats_turn(make_board):
    board = make_board(telegram_chat_seconds=600)
    await board.cards.link(card(1), Card(7), "a")
    async with running(board.cards.run):
        board.vote(7, card(1))
        await until(lambda: board.shown)
        board.vote(7, card(1))
    assert board.shown == {card(1): 2}


async def test_links_last_until_they_are_old_surplus_or_their_community_is_gone(make_board, clock):
    cards = make_board(keep_most=2).cards

    async def linked():
        await cards.prune(clock.now())
        return [chat for chat in range(3) if await cards.card_of(card(chat)) == Card(7)]

    for chat in range(3):
        await cards.link(card(chat), Card(7), f"group {chat}")
        clock.advance(days=100)
    assert await linked() == [1, 2]
    clock.advance(days=201)
    assert await linked() == [2]
    await cards.forget("group 2")
    assert await linked() == []


async def test_a_private_card_is_not_taken_for_a_groups_message_with_its_number(make_board):
    cards, private = make_board().cards, MessageRef(Platform.TELEGRAM, "501", "1")
    await cards.link(private, Card(7), DIRECT)
    assert await cards.card_of(private) == Card(7)
    assert not any([await cards.card_of(card(chat)) for chat in range(1000)])
