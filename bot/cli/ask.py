"""sharprank ask"""

from typing import Any, BinaryIO

import click
import msgspec

from bot.adapters.terminal import render, terminal_origin
from bot.cli.json_lines import read_records
from bot.cli.options import Options, with_services
from bot.commands import asking
from bot.commands.layer import CommandLayer
from bot.errors import UserError
from bot.language.text import tidy
from bot.questions.question import Intent, Question
from bot.services import Services


@click.command(
    context_settings={"ignore_unknown_options": True},
    epilog="Example: sharprank ask whats the best coding model rn",
)
@click.argument("words", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print how the question was read.")
@click.option(
    "--file",
    type=click.File("rb"),
    metavar="FILE",
    help="JSON Lines of {text}. Prints how each was read, one to a line.",
)
@click.pass_obj
def ask(options: Options, words: tuple[str, ...], as_json: bool, file: BinaryIO | None) -> None:
    """Ask in plain words."""
    if bool(words) == bool(file):
        raise UserError("Give either a question or --file FILE.")
    texts = [text for (text,) in read_records(file, ["text"])] if file else []
    question = " ".join(words)

    async def work(services: Services) -> None:
        for text in texts:
            click.echo(msgspec.json.encode(_reading(services, text)))
        if file:
            return
        if problem := _too_long(services, question):
            raise UserError(problem)
        if as_json:
            click.echo(msgspec.json.format(msgspec.json.encode(_reading(services, question))))
        else:
            click.echo(render(await CommandLayer(services).answer(question, terminal_origin())))

    with_services(options.setup(), work)


def _reading(services: Services, text: str) -> dict[str, Any]:
    problem = _too_long(services, text)
    question = (
        Question(Intent.UNKNOWN, refusal=problem) if problem else asking.read(services, tidy(text))
    )
    return question.data(services.snapshot.names.spelling, services.clock.now())


def _too_long(services: Services, text: str) -> str | None:
    limit = services.config.limits.command_characters
    return (
        f"That is too long: a question may have {limit} characters." if len(text) > limit else None
    )
