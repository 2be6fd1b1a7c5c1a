"""A program that follows a release's manual keeps working."""

import json
from pathlib import Path

import pytest

from bot.config.loading import load_config
from tests.promises import surface

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def test_every_command_flag_and_variable_is_there(release):
    assert set(release["flags"]) - set(surface.flags()) == set()


def test_the_whole_config_of_the_release_still_loads(release):
    loaded = load_config(overrides=release["config"]).model_dump(mode="json")
    assert set(surface.fields(release["config"])) - set(surface.fields(loaded)) == set()


async def test_every_json_field_is_there(release, bot):
    now = await surface.json_fields(bot)
    lost = {line: {*then} - {*now[line]} for line, then in release["json"].items()}
    assert {line: fields for line, fields in lost.items() if fields} == {}
