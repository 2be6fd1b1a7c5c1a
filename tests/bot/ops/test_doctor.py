import json
import socket
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.ops.doctor import Doctor
from bot.ops.key_check import WRONG_KEY, note_key
from bot.scheduling.retention import delete_expired
from bot.services import DATABASE_FILE
from bot.voting.voter_key import KEY_FILE
from tests.support import bot_api, discord_api, stored
from tests.support.harness import open_bot

pytestmark = pytest.mark.slow


@pytest.fixture
def doctor(sharprank, monkeypatch):
    def no_network(*_):
        pytest.fail("doctor used the network")

    monkeypatch.setattr(socket.socket, "connect", no_network)
    monkeypatch.setattr(socket, "getaddrinfo", no_network)

    def run(*options, **where):
        outcome = sharprank(*options, "doctor", "--json", **where)
        report = json.loads(outcome.stdout)
        found = {
            each["subject"]: f"{each['grade']} {each['detail']}" for each in report["findings"]
        }
        failed = any(line.startswith("fail") for line in found.values())
        assert (outcome.status, report["ok"]) == (int(failed), not failed)
        return found

    return run


def test_a_sound_installation_passes_and_shows_the_invite_link(sharprank, doctor, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", discord_api.TOKEN)
    monkeypatch.setenv("TELEGRAM_TOKEN", bot_api.TOKEN)
    sharprank("vote", "kimi k3", "sharp")
    found = doctor()
    assert "client_id=4242" in found["Discord"]
    assert "1 live vote" in found["database"]
    assert all(found[s].startswith("ok") for s in ("config", "Telegram", "database", "voter key"))
    assert found["Reddit"].startswith("off needs REDDIT_CLIENT_ID")
    assert found["privacy"].startswith("warn")
    plain = sharprank("doctor", "--strict")
    assert plain.status == 1
    assert "never-be-logged" not in plain.stdout


def test_every_fault_is_reported_in_one_run(doctor, data_dir, tmp_path, monkeypatch):
    (tmp_path / "bad.toml").write_text("[ops]\nbackup_hour = 1")
    monkeypatch.setenv("DISCORD_TOKEN", "a-client-secret")
    monkeypatch.setenv("TELEGRAM_TOKEN", "4242")
    (data_dir / DATABASE_FILE).write_bytes(b"rubbish" * 1000)
    (data_dir / KEY_FILE).write_text("")
    found = doctor("--config", "bad.toml")
    failed = {subject for subject, line in found.items() if line.startswith("fail")}
    assert failed == {"config", "Discord", "Telegram", "database", "voter key"}
    assert "did you mean backup_hours" in found["config"]


def test_nothing_is_created_or_changed(doctor, data_dir, tmp_path):
    assert doctor(folder=tmp_path / "new")["database"].startswith("warn none yet")
    assert not (tmp_path / "new").exists()
    before = stored.files(data_dir)
    doctor()
    assert stored.files(data_dir) == before


def test_tallies_that_contradict_the_votes_fail(sharprank, doctor, data_dir):
    sharprank("vote", "kimi k3", "sharp")
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as connection:
        connection.executescript("UPDATE tallies SET sharp = 2 WHERE community = 0")
    assert "do not match" in doctor()["database"]


def test_a_lost_voter_key_fails_until_it_is_back(sharprank, doctor, data_dir, caplog):
    sharprank("vote", "kimi k3", "sharp")
    key = (data_dir / KEY_FILE).read_text()
    (data_dir / KEY_FILE).unlink()
    assert doctor()["voter key"].startswith("fail")
    sharprank("vote", "kimi k3", "nerfed")
    assert WRONG_KEY in caplog.text
    assert doctor()["voter key"].startswith("fail")
    (data_dir / KEY_FILE).write_text(key)
    assert doctor()["voter key"].startswith("ok")


async def test_a_new_key_is_accepted_once_the_old_votes_are_gone(data_dir, clock, caplog):
    async def start_and_vote():
        caplog.clear()
        async with open_bot(data_dir, clock=clock) as bot:
            await delete_expired(bot.services)
            await note_key(bot.services)
            clock.advance(minutes=1)
            await bot.ask("vote kimi k3 sharp")
            clock.advance(days=20)
            await delete_expired(bot.services)
        return WRONG_KEY in caplog.text

    assert not await start_and_vote()
    (data_dir / KEY_FILE).unlink()
    assert [await start_and_vote(), await start_and_vote()] == [True, False]


@pytest.mark.usefixtures("sharprank")
@pytest.mark.parametrize(
    ("hours", "prices", "scores"), [(2, "ok", "ok"), (4, "warn", "ok"), (37, "warn", "warn")]
)
def test_a_source_is_overdue_by_its_own_schedule(data_dir, clock, hours, prices, scores):
    findings = Doctor(None, data_dir, clock.now() + timedelta(hours=hours)).examine()
    found = {finding.subject: finding for finding in findings}
    assert (found["models.dev"].grade, found["Epoch AI"].grade) == (prices, scores)
    assert f"fetched {hours} h ago" in found["Epoch AI"].detail


@pytest.mark.usefixtures("sharprank")
def test_day_one_s_gaps_are_named_before_any_command_has_run(tmp_path, clock):
    (tmp_path / "own.toml").write_text("[sources.models_dev]\nenabled = false")
    doctor = Doctor(tmp_path / "own.toml", tmp_path / "new", clock.now() + timedelta(days=400))
    warnings = {f.subject: f.detail for f in doctor.examine() if f.grade == "warn"}
    assert "no owner is set" in warnings["owners"]
    assert "10 of the 10 leading models have no price" in warnings["prices"]
    assert "stale: Epoch AI (" in warnings["stale data"]


@pytest.mark.usefixtures("sharprank")
def test_an_owner_prices_and_fresh_data_earn_no_warning(data_dir, tmp_path, clock):
    (tmp_path / "own.toml").write_text('[bot]\nowners = ["discord:1"]\nstale_after_days = 9999')
    findings = Doctor(tmp_path / "own.toml", data_dir, clock.now()).examine()
    assert {finding.subject for finding in findings}.isdisjoint({"owners", "prices", "stale data"})
