"""Turning posts into labels and digests. The text goes no further."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC
from itertools import islice

from bot.social.names.finder import MentionFinder
from bot.social.posts import PostingSpan, SocialPost
from bot.social.sentiment import Label, classify
from scoring.perception import Choice
from storage import mentions
from storage.database import Database
from storage.mentions import LabelledPost, Mention

# Few enough that a vote never waits long for the database.
POSTS_PER_WRITE = 25
# A post that names more is a table of results.
MODELS_PER_POST = 10

_CHOICES = {
    Label.POSITIVE: Choice.SHARP,
    Label.NEUTRAL: Choice.NORMAL,
    Label.NEGATIVE: Choice.NERFED,
}


@dataclass(frozen=True)
class MentionCounter:
    database: Database
    finder: MentionFinder
    numbers: Mapping[str, int]
    digest: Callable[[str], bytes]
    author_cap: int

    async def count(self, network: str, span: PostingSpan, posts: Sequence[SocialPost]) -> None:
        # An older post's digest may be gone, so it could count twice.
        recent = [post for post in posts if post.posted_at >= span.since]
        for start in range(0, len(recent), POSTS_PER_WRITE):
            batch = recent[start : start + POSTS_PER_WRITE]
            if labelled := await asyncio.to_thread(self._label, network, span, batch):
                await mentions.add(self.database, network, labelled, self.author_cap)

    def _label(
        self, network: str, span: PostingSpan, posts: Sequence[SocialPost]
    ) -> list[LabelledPost]:
        labelled = []
        for post in posts:
            posted_at = min(post.posted_at, span.until).astimezone(UTC)
            named = self.finder.find(post.text, post.context)
            found = [
                Mention(
                    number,
                    _CHOICES[classify(post.text, written)],
                    self.digest(f"author {network} {number} {posted_at.date()} {post.author}")
                    if post.author
                    else None,
                )
                for model, written in islice(named.items(), MODELS_PER_POST)
                if (number := self.numbers.get(model)) is not None
            ]
            if found:
                labelled.append(
                    LabelledPost(self.digest(f"post {network} {post.id}"), posted_at, found)
                )
        return labelled
