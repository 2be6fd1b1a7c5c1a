"""Every feature serves image and video models, and keeps them apart from language models."""

import pytest

from scoring.ranking import boards
from tests.support.alerts import Chats
from tests.support.harness import member, moderator, open_bot, text_of
from tests.support.mirror import write_routes
from tests.support.shared import UPSTREAM_WIDER, needs_shared

CONFIGS = ("text_to_image", "image_edit", "text_to_video", "image_to_video")


async def test_no_board_mixes_the_two_kinds(bot):
    await bot.ask("vote nano banana pro sharp")
    settings, models = bot.services.config.ranking, bot.services.snapshot.catalogue.models
    for board in boards(settings):
        rows = (await bot.data(f"rank {board} legacy"))["rows"]
        assert {bool(models[row["model"]].medium) for row in rows} <= {board in settings.media}
    assert (await bot.data("model gemini"))["model"] == "gemini-3.1-pro"


@pytest.mark.parametrize(
    "line",
    [
        *("rank image", "rank image photos open", "pick video", "pick like veo", "method image"),
        *("model nano banana", "why seedance", "compare veo vs kling", "facts flux 2 dev licence"),
        *("nerfed nano banana pro", "status veo", "new video", "changes image", "vote reve"),
        *("price veo 3.1", "cost veo 3.1 $5", "fits flux 2 dev 24gb", "rank video under $1"),
    ],
)
async def test_each_command_answers_briefly_and_invents_no_price(bot, line):
    reply = await bot.ask(line)
    assert not reply.failed
    assert len(text_of(reply)) <= 650
    assert "per million" not in text_of(reply)


@pytest.mark.parametrize(
    ("question", "task"),
    [
        ("best ai for making logos", "image"),
        ("which model edits photos best", "image-edit"),
        ("best model to turn a photo into a video", "image-to-video"),
        ("best open video generator", "video"),
        ("best model for reading screenshots", "vision"),
    ],
)
async def test_making_pictures_is_not_reading_them(bot, question, task):
    assert (await bot.layer.ask(question, member())).reading["task"] == task


async def test_a_limit_with_no_figures_is_owned_up_to(bot):
    reply = await bot.ask("pick image 12gb")
    assert reply.data["best"]["model"] == "flux-2-dev"
    assert "only the scores and licences" in reply.title


async def test_on_the_video_board_a_bare_name_means_the_makers_video_model(bot):
    compared = await bot.data("compare google vs kling video")
    assert [one["model"] for one in compared["models"]] == ["veo-3.1", "kling-3-pro"]


def arena_mirror(folder, bot, **replaced):
    def body(config):
        return (
            UPSTREAM_WIDER / "arena" / replaced.get(config, "") / f"{config}.latest.parquet"
        ).read_bytes()

    url = bot.services.config.sources.arena.url
    return write_routes(
        folder, {f"{url}/{c}/latest-00000-of-00001.parquet": body(c) for c in CONFIGS}
    )


@needs_shared
@pytest.mark.slow
async def test_real_boards_two_months_apart_raise_only_true_alerts(tmp_path):
    async with open_bot(tmp_path / "data") as bot:
        await bot.ask("admin watch all", moderator())
        chats, earlier = Chats(bot), dict.fromkeys(CONFIGS, "earlier")
        await bot.refresh(arena_mirror(tmp_path / "earlier", bot, **earlier))
        assert await chats.texts() == []
        known, edits = (
            set(bot.services.snapshot.catalogue.models),
            await bot.data("rank multi-image"),
        )

        await bot.refresh(
            arena_mirror(tmp_path / "faulty", bot, **earlier | {"image_edit": "faulty"})
        )
        held = await bot.data("rank multi-image")
        assert [row["score"] for row in held["rows"]] == [row["score"] for row in edits["rows"]]

        bot.clock.advance(days=1)
        await bot.refresh(arena_mirror(tmp_path / "later", bot))
        changes = (await bot.data("changes"))["changes"]
        new = {change["model"] for change in changes if change["kind"] == "arrival"}
        assert {"minimax-h3", "flux-3-video", "reve-2.1"} <= new
        assert new.isdisjoint(known)
        leads = {c["board"]: c["model"] for c in changes if c["kind"] == "lead"}
        assert leads == {"image-to-video": "minimax-h3"}
        [alert] = await chats.texts()
        assert len(alert) <= 650, alert
