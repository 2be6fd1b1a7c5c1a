"""sharprank export"""

import csv
import json
import sys
from collections.abc import Sequence
from typing import Any

import click

from bot.cli.options import Options, with_services
from bot.errors import UserError
from bot.services import Services
from bot.views.results import result_data
from storage import questions

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


@click.command()
@click.option("--csv", "as_csv", is_flag=True, help="CSV instead of JSON Lines.")
@click.option("--format", "form", type=click.Choice(["jsonl", "csv"]), help="The same, by name.")
@click.option("--questions", "sent", is_flag=True, help="The questions that members sent instead.")
@click.pass_obj
def export(options: Options, as_csv: bool, form: str | None, sent: bool) -> None:
    """Print every stored source row, as JSON Lines."""

    async def read(services: Services) -> list[dict[str, Any]]:
        if sent:
            found = await questions.latest(services.database, services.clock.now())
            return [question.as_labelled() for question in found]
        return [result_data(result) for result in services.snapshot.catalogue.results]

    rows = with_services(options.setup(), read)
    if as_csv or form == "csv":
        if sent:
            raise UserError("Questions are exported as JSON Lines only.")
        _write_csv(rows)
    else:
        sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
    sys.stdout.flush()


def _write_csv(rows: Sequence[dict[str, Any]]) -> None:
    writer = csv.writer(sys.stdout)
    writer.writerows(rows[:1])
    writer.writerows(map(_as_text, row.values()) for row in rows)


def _as_text(value: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and (
        value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)
    ):
        return f"'{value}"
    return value
