"""backup, restore and doctor. None of them needs a bot that is able to start."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from bot.adapters.layout import printable
from bot.cli.options import Options
from bot.clock import Clock
from bot.errors import UserError
from bot.ops import key_check
from bot.services import DATABASE_FILE, database_in
from bot.voting.voter_key import KEY_FILE
from bot.wording.english import counted

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@click.pass_obj
def backup(options: Options, file: Path, force: bool) -> None:
    """Save the database and the voter key as one file, even while the bot runs."""
    from storage import inspection
    from storage.backup import write

    secrets, file = options.secrets(), file.expanduser()
    database = database_in(options.data_dir, secrets)
    if not database.exists():
        raise UserError(f"There is no database in {options.data_dir}. Check --data-dir.")
    _check_target(file, options.data_dir, force=force)
    key = key_check.existing_key(options.data_dir, secrets.sharprank_voter_key)
    contents = write(database, file, key)
    click.echo(f"Saved {file}, with {counted(contents.live_votes, 'live vote')}.")
    with inspection.reading(file) as saved:
        if not key_check.fits(saved, key):
            click.echo(f"sharprank: {key_check.WRONG_KEY} Then back up again.", err=True)


def _check_target(file: Path, data_dir: Path, *, force: bool) -> None:
    real = file.resolve()
    if real.parent == data_dir.resolve() and real.name.startswith((DATABASE_FILE, KEY_FILE)):
        raise UserError(f"{file} is one of the bot's own files. Choose another name.")
    if not file.parent.is_dir():
        raise UserError(f"There is no folder {file.parent}.")
    if file.exists() and not file.is_file():
        raise UserError(f"{file} is not a regular file.")
    if file.exists() and not force:
        raise UserError(f"{file} already exists. Choose another name, or add --force.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace the data that is there, and set it aside.")
@click.pass_obj
def restore(options: Options, file: Path, force: bool) -> None:
    """Put a backup in place. The bot must be stopped."""
    from bot.ops.restore import restore

    key = options.secrets().sharprank_voter_key
    restored = restore(file, options.data_dir, key, Clock().now(), force=force)
    votes = counted(restored.live_votes, "live vote")
    click.echo(f"Restored {options.data_dir}, with {votes}.")
    if restored.set_aside:
        click.echo(f"What was there is now in {restored.set_aside}.")
    if not restored.key_fits:
        click.echo(f"sharprank: {key_check.WRONG_KEY}", err=True)


@click.command(short_help="Check the config, tokens, storage and sources.")
@click.option("--strict", is_flag=True, help="Exit 1 on a warning too.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_obj
def doctor(options: Options, strict: bool, as_json: bool) -> int:
    """Check the config, tokens, storage and sources, offline. Exits 1 if a check fails."""
    from bot.ops.doctor import Doctor
    from bot.ops.findings import Grade

    findings = []
    for finding in Doctor(options.config, options.data_dir).examine():
        findings.append(finding)
        if not as_json:
            grade = click.style(f"{finding.grade:<4}", fg=_COLOURS.get(finding.grade))
            detail = printable(finding.detail).replace("\n", " ")
            click.echo(f"{grade}  {finding.subject}: {detail}")
    failing = {Grade.FAIL, Grade.WARN} if strict else {Grade.FAIL}
    passed = not any(finding.grade in failing for finding in findings)
    if as_json:
        click.echo(json.dumps({"ok": passed, "findings": list(map(asdict, findings))}, indent=2))
    return 0 if passed else 1


COMMANDS = (backup, restore, doctor)
