"""Save a backup in today's stored format, for the tests of later migrations.

python -m scripts.build_format_fixture

Run it after adding a migration. Once a format is released, its fixture must not be made again.
Its figures, accounts and chats are invented.
"""

import asyncio
import gzip
import tempfile
from pathlib import Path

from bot.alerts.bursts import look_for_bursts
from bot.alerts.tracking import record_opinion
from bot.chat.origin import MessageRef
from bot.chat.platforms import Platform
from bot.config.secrets import Secrets
from bot.ops.key_check import note_key
from bot.scheduling.backups import back_up
from scoring.incidents import Incident
from scoring.perception import Choice
from storage import incidents, long_buttons, mentions, paid_posts, questions, source_requests
from storage.schema import SCHEMA_VERSION
from tests.support.fixture_sources import MODELS
from tests.support.harness import Bot, member, moderator, open_bot, owner
from tests.support.mirror import write_mirror

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures" / "formats"
VOTER_KEY = "a key for the fixture alone"
REGULARS = 40


async def build(folder: Path) -> bytes:
    async with open_bot(folder / "data", secrets=Secrets(sharprank_voter_key=VOTER_KEY)) as bot:
        await note_key(bot.services)
        await bot.refresh(write_mirror(folder / "before"))
        await _set_up_a_chat(bot)
        await _vote_until_nerfed(bot)
        changed = [m._replace(strength=0.3, input=1) if m.id == "kimi-k3" else m for m in MODELS]
        await bot.refresh(write_mirror(folder / "after", changed))
        mispriced = [m._replace(input=0.01) if m.id == "glm-5.2" else m for m in changed]
        await bot.refresh(write_mirror(folder / "held", mispriced))
        await _store_what_needs_a_network(bot)
        await _raid_and_ban(bot)
        path, _ = await back_up(bot.services)
    return gzip.compress(path.read_bytes(), mtime=0)


async def _set_up_a_chat(bot: Bot) -> None:
    schedules = ("digest daily 9:00 Berlin", "checkin daily 10:00 Berlin for kimi k3")
    for words in (
        "settings board math",
        "watch all",
        "watch outages",
        "ban 666",
        *schedules,
    ):
        await bot.data(f"admin {words}", moderator())
    await bot.data("admin alias Moonshot Next = kimi k3", owner())
    card = (await bot.ask("vote kimi k3")).card
    await bot.layer.card_posted(MessageRef(Platform.DISCORD, "10", "500"), card, member())
    await bot.data("vote kimi k3 sharp")


async def _vote_until_nerfed(bot: Bot) -> None:
    for choice in ["sharp"] * 14 + ["nerfed"] * 4:
        bot.clock.advance(days=1)
        for user in range(100, 100 + REGULARS):
            await bot.data(f"vote claude opus 5 {choice}", member(user))
    await record_opinion(bot.services)


async def _raid_and_ban(bot: Bot) -> None:
    for user in range(500, 500 + REGULARS):
        await bot.data("vote glm-5.2 nerfed", member(user))
    await look_for_bursts(bot.services)
    await bot.data("vote glm-5.2 nerfed", member(700, group="20"))
    await bot.data("admin ban discord:777 confirm", owner())
    await bot.data("admin ban community discord:20 confirm", owner())


async def _store_what_needs_a_network(bot: Bot) -> None:
    database, now = bot.services.database, bot.clock.now()
    mention = mentions.Mention(bot.services.snapshot.numbers["kimi-k3"], Choice.SHARP, b"author")
    await mentions.add(database, "hackernews", [mentions.LabelledPost(b"post", now, [mention])], 3)
    await paid_posts.reserve(database, now.date(), posts=10, limit=100)
    await questions.save(database, 1, now, "best model for haiku poems", {"intent": "unknown"})
    await long_buttons.save(database, {"0" * 24: "rank coding"})
    await source_requests.spend_quota(database, "artificial_analysis", 10, now)
    download = source_requests.Download('"etag"', None, gzip.compress(b"{}", mtime=0))
    async with database.transaction() as transaction:
        await source_requests.cache(transaction, {"https://example.com/board": download}, now)
        incident = Incident("Anthropic", "1", "Elevated errors", now, resolved=now)
        await incidents.save(
            transaction, [incidents.IncidentRecord(incident, incidents.Announced.END)]
        )
        await incidents.note_reading(transaction, "Anthropic", now, "")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        content = asyncio.run(build(Path(folder)))
    FIXTURES.mkdir(parents=True, exist_ok=True)
    path = FIXTURES / f"{SCHEMA_VERSION}.backup.gz"
    path.write_bytes(content)
    print(f"Wrote {path}, {len(content) / 1000:.0f} KB")


if __name__ == "__main__":
    main()
