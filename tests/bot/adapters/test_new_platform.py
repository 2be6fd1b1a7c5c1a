"""The manual's recipe for a platform, followed on a copy of the source."""

import shutil
import signal

import pytest

from tests.support.process import ROOT, Installation

ADAPTER = """
from bot.chat.origin import Address, MessageRef, Origin
from bot.chat.platforms import Platform


class PigeonAdapter:
    platform = Platform.PIGEON
    connected = True

    def __init__(self, gateway, token, settings, database):
        self.gateway = gateway

    async def post(self, address, reply):
        return MessageRef(self.platform, address.channel, "2")

    async def edit(self, message, reply):
        print("edited", message.message, flush=True)

    async def serve(self, stop):
        async def moderates():
            return True

        def origin(user, **fields):
            here = Address(self.platform, "square")
            return Origin(self.platform, user, "town", here, is_moderator=moderates, **fields)

        for line in ("rank coding", "admin watch all", "privacy", "vote opus 5"):
            reply = await self.gateway.run(line, origin("ann"))
            assert not reply.failed, reply
        assert not (await self.gateway.run("admin status", origin("1"))).failed
        message = MessageRef(self.platform, "square", "1")
        await self.gateway.card_posted(message, reply.card, origin("ann"))
        for user in ("ann", "bob"):
            token = reply.buttons[0][0].token
            assert not (await self.gateway.press(token, origin(user, message=message))).failed
        await stop.wait()
"""


def insert(path, before, line):
    text = path.read_text()
    assert before in text
    path.write_text(text.replace(before, f"{line}\n{before}", 1))


@pytest.mark.slow
async def test_a_third_platform_answers_takes_votes_and_updates_its_cards(tmp_path):
    source = tmp_path / "source"
    for package in ("bot", "scoring", "storage"):
        shutil.copytree(ROOT / package, source / package)
    shutil.copy(ROOT / "config.toml", source)
    insert(
        source / "bot/chat/platforms.py", "    TERMINAL =", '    PIGEON = "pigeon", Traits(".+")'
    )
    insert(source / "bot/config/secrets.py", "    aa_api_key", '    pigeon_token: str = ""')
    (source / "bot/adapters/pigeon").mkdir()
    (source / "bot/adapters/pigeon/adapter.py").write_text(ADAPTER)
    environment = {"PYTHONPATH": str(source), "PIGEON_TOKEN": "a-token-for-pigeons"}
    installation = Installation(
        tmp_path / "data", config={"bot.owners": ["pigeon:1"]}, environment=environment
    )
    async with installation.started("run", "--offline") as process:
        await process.until(lambda: "edited 1" in process.stdout)
        process.send_signal(signal.SIGTERM)
        assert await process.ended() == 0
    assert "Traceback" not in process.stderr, process.stderr
