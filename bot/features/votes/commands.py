"""/vote, /myvotes, /week and /follow"""

from dataclasses import replace

from bot.chat.reply import Audience
from bot.declaration import MODEL, Argument, Command, Kind
from bot.features.votes.follow import follow
from bot.features.votes.my_votes import my_votes
from bot.features.votes.vote import give_reason, undo, vote
from bot.features.votes.week import week
from bot.queries.votes import (
    CHOICES,
    FollowQuery,
    MyVotesQuery,
    ReasonQuery,
    UndoQuery,
    VoteQuery,
    WeekQuery,
)

COMMANDS = (
    Command(
        VoteQuery,
        "Say whether a model is Sharp, Normal or Nerfed. With no name, check in on your usual ones",
        vote,
        (
            replace(MODEL, required=False),
            Argument("vote", "Leave out to post a card", choices=tuple(CHOICES)),
        ),
        examples=("vote opus 5", "vote opus 5 sharp", "vote"),
    ),
    Command(UndoQuery, "Undo a vote", undo, audience=Audience.PRIVATE, hidden=True),
    Command(ReasonQuery, "Say why", give_reason, audience=Audience.PRIVATE, hidden=True),
    Command(
        MyVotesQuery,
        "See your votes, and withdraw any",
        my_votes,
        (
            Argument("action", "Leave out to list your votes", choices=("withdraw",)),
            Argument("model", "The model whose vote to withdraw", Kind.MODEL),
        ),
        examples=("myvotes",),
        audience=Audience.PRIVATE,
        anywhere=True,
    ),
    Command(WeekQuery, "How this chat voted in the last seven days", week),
    Command(
        FollowQuery,
        "Get a private message about a model's nerf verdicts, outages, price cuts and retirement",
        follow,
        (
            Argument("model", "A model's name, or nothing to list yours", Kind.MODEL),
            Argument("action", "Leave out to follow it", choices=("stop",)),
        ),
        examples=("follow opus 5", "follow"),
        audience=Audience.PRIVATE,
        anywhere=True,
    ),
)
