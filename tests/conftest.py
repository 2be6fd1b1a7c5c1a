import shutil
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, settings

from bot.config.loading import load_config
from storage.database import Database
from tests.support.clock import FakeClock
from tests.support.harness import open_bot, refreshed
from tests.support.mirror import write_mirror
from tests.support.shared import UPSTREAM_WIDER

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def config():
    return load_config()


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def database(tmp_path):
    async with Database.open(tmp_path / "test.sqlite3") as opened:
        yield opened


@pytest.fixture(scope="session")
def fixture_mirror(tmp_path_factory):
    return write_mirror(tmp_path_factory.mktemp("mirror"))


@pytest.fixture(scope="session")
def refreshed_folder(tmp_path_factory, fixture_mirror):
    return refreshed(tmp_path_factory.mktemp("refreshed"), fixture_mirror)


@pytest.fixture
def data_dir(tmp_path, refreshed_folder):
    """A data folder after one refresh from the project's own fixture mirror."""
    return shutil.copytree(refreshed_folder, tmp_path / "data")


@pytest.fixture
async def bot(data_dir, clock):
    async with open_bot(data_dir, clock=clock) as opened:
        yield opened


@pytest.fixture(scope="session")
def wider_folder(tmp_path_factory):
    return refreshed(tmp_path_factory.mktemp("wider"), UPSTREAM_WIDER)


@pytest.fixture
async def wider_bot(wider_folder, tmp_path):
    """On the newest real payloads, a week after they were captured."""
    folder = shutil.copytree(wider_folder, tmp_path / "wider")
    async with open_bot(folder, clock=FakeClock(datetime(2026, 11, 25, 12, tzinfo=UTC))) as bot:
        await bot.services.prepare()
        yield bot
