"""Every command, example and button on both platforms, with the worst names a source could give.

The simulators refuse whatever is past a limit, and the fixtures fail on any such refusal.
"""

import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.declaration import Kind
from scoring.catalogue import build
from tests.support.bot_api import BOT_NAME, Person
from tests.support.harness import OWNER
from tests.support.platforms import score_starter
from tests.support.waiting import until

pytestmark = pytest.mark.slow

HOSTILE = " __x__*b* ``` <@&1> @everyone </b>&[a](https://e.org) 模型😀 $\\frac{$"
SAMPLES = {Kind.MODEL: "claude-opus-5", Kind.BOARD: "coding", Kind.BENCHMARK: "gpqa diamond"}


@pytest.fixture(scope="module")
def scored_starter(tmp_path_factory):
    honest = build.build_catalogue

    def renamed(*arguments):
        catalogue = honest(*arguments)
        models = {
            key: replace(model, name=(model.name + HOSTILE * 2)[:80])
            for key, model in catalogue.models.items()
        }
        return replace(catalogue, models=models)

    with patch.object(build, "build_catalogue", renamed):
        return score_starter(tmp_path_factory.mktemp("hostile"))


@pytest.fixture
async def bot(start, discord, caplog):
    async with start(discord) as bot:
        assert "__x__" in await bot.say("rank")
        config = bot.services.config
        owners = (*config.bot.owners, f"discord:{discord.moderator.id}")
        await bot.services.publish(
            config.model_copy(update={"bot": config.bot.model_copy(update={"owners": owners})})
        )
        yield bot
    assert not [each.message for each in caplog.get_records("call") if "Could not" in each.message]


def uses(bot):
    """Each command with its examples, and with only what it requires."""
    # Reloading would drop the settings that this test runs under, so it comes last.
    for command in sorted(bot.layer.commands, key=lambda each: each.name == "admin reload"):
        required = (each for each in command.arguments if each.required)
        least = " ".join(
            each.choices[0] if each.choices else SAMPLES.get(each.kind, "77") for each in required
        )
        examples = [example.removeprefix(command.name).strip() for example in command.examples]
        for words in dict.fromkeys([*examples, least]):
            yield command, words, words in examples


def options_for(command, words, person):
    """The words, spread over the command's Discord options."""
    options, left = {}, words.split()
    for place, argument in enumerate(command.arguments):
        if argument.kind is Kind.PERSON:
            if "77" in left:
                left.remove("77")
                options[argument.name] = person
        elif argument.choices:
            if left and left[0] in argument.choices:
                options[argument.name] = left.pop(0)
        elif left:
            later = sum(each.required for each in command.arguments[place + 1 :])
            taken = max(1, len(left) - later)
            options[argument.name], left = " ".join(left[:taken]), left[taken:]
    assert not left, f"/{command.name} {words} cannot be typed on Discord"
    return options


def first_of_its_kind(seen, command, label):
    """Buttons that differ only in a number or a model's name do the same thing."""
    kind = (command.name, "model" if "__x__" in label else re.sub(r"\d+", "", label))
    return kind not in seen and not seen.add(kind)


async def test_on_discord(bot, discord):
    moderator, seen = discord.moderator, set()
    for command, words, is_example in uses(bot):
        refused = bot.layer.answered[command.name, "refused"]
        options = options_for(command, words, discord.member)
        result = await moderator.slash(discord.channel, command.name, **options)
        [message] = result.followups or [result.response]
        [embed] = message.embeds
        prose = re.sub(
            r"```\n.*?\n```|(?<!\\)`[^`\n]+`", "", embed.description or "", flags=re.DOTALL
        )
        assert not re.search(r"__x__|``|(?<!\\)<@|@everyone", prose), prose
        assert not is_example or bot.layer.answered[command.name, "refused"] == refused, prose
        for item in [item for row in message.components for item in row["components"]]:
            standing = str(message.components)  # a press may have replaced them
            if (
                "custom_id" in item
                and str(item) in standing
                and first_of_its_kind(seen, command, item.get("label", ""))
            ):
                if "options" in item:
                    values = [item["options"][-1]["value"]]
                    press = await moderator.select(message, values, custom_id=item["custom_id"])
                else:
                    press = await moderator.click(message, custom_id=item["custom_id"])
                assert press.acknowledged


async def test_on_telegram(bot, telegram):
    owner, seen = Person(telegram, int(OWNER)), set()
    group, own = telegram.group(admins={owner.id}), owner.private_chat

    async def ask(text):
        private = len(own.messages)
        asked = owner.send(text, group)["message_id"]
        answers = await until(
            lambda: own.messages[private:] or [m for m in group.messages if m.quoting == asked],
            seconds=60,
        )
        return answers[-1]

    for command, words, is_example in uses(bot):
        answered = bot.layer.answered.copy()
        message = await ask(f"/{command.name} {words} ".replace(" ", f"@{BOT_NAME} ", 1))
        refused = bot.layer.answered[command.name, "refused"] > answered[command.name, "refused"]
        assert not is_example or not refused, message.text
        for key in message.keys:
            if "callback_data" in key and first_of_its_kind(seen, command, key["text"]):
                await owner.press(message, data=key["callback_data"])
    for query in ("", "coding", "opus"):
        assert await owner.search(query)
